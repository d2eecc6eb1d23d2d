#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>An actor at one of the host's frames, with a pose that is not copied.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_lent_pose")]
    public struct LentPose
    {
        public ActorId Actor;
        public Position At;
        public double Yaw;
        /// <summary>
        /// The address of a BoneTransform for each needed bone, in native or pinned memory that stays
        /// as it is until the second step from now has returned. Nothing can check this.
        /// </summary>
        public IntPtr Bones;
        private nuint _boneCount;
        /// <summary>A corner of a box that holds the hurtboxes from the last frame to this one.</summary>
        public Vec3 Low;
        public Vec3 High;
        private byte _placeCut;
        private byte _poseCut;

        public int BoneCount { readonly get => (int)_boneCount; set => _boneCount = (nuint)value; }
        public bool PlaceCut { readonly get => _placeCut != 0; set => _placeCut = Native.Flag(value); }
        public bool PoseCut { readonly get => _poseCut != 0; set => _poseCut = Native.Flag(value); }
    }
}
