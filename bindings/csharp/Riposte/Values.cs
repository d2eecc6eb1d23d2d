// Ways to make the values that Generated/Values.cs declares.
#nullable enable

namespace Riposte
{
    public partial struct ActorId
    {
        public readonly bool IsNobody => Generation == 0;
    }

    public partial struct Quat
    {
        public static Quat Identity => new(0, 0, 0, 1);

        /// <summary>Turns about the fixed X axis, then Y, then Z: a file's <c>rotate</c>.</summary>
        public static unsafe Quat FromDegrees(float x, float y, float z)
        {
            Quat rotation;
            Native.Check(Native.rp_rotation_from_degrees(new Vec3(x, y, z), &rotation));
            return rotation;
        }
    }

    public partial struct BoneTransform
    {
        /// <summary>With a scale of 1.</summary>
        public BoneTransform(Quat rotation, Vec3 translation)
            : this(rotation, translation, new Vec3(1, 1, 1)) { }
    }

    public partial struct ActionTime
    {
        public static ActionTime Seconds(double count) => new(count, TimeUnit.Seconds);

        public static ActionTime Frames(double count) => new(count, TimeUnit.Frames);
    }
}
