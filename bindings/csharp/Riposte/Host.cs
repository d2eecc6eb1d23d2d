// What a game may lend to Riposte.
#nullable enable

namespace Riposte
{
    /// <summary>The game's files, in place of the disk.</summary>
    public interface IFileReader
    {
        /// <summary>Null if there is no such file. Paths have forward slashes.</summary>
        byte[]? Read(string path);
    }

    /// <summary>Where a cast first touches the level.</summary>
    public struct LevelHit
    {
        public Position Point;
        /// <summary>Out of the level.</summary>
        public Vec3 Normal;
        /// <summary>Of the cast, 0 to 1.</summary>
        public float Fraction;
        public string? Surface;
    }

    /// <summary>
    /// The game's physics as the level: walls and floors, never fighters. It is called on the thread
    /// that called the world, and may not call that world.
    /// </summary>
    public interface ILevel
    {
        bool CastRay(Position origin, Position destination, out LevelHit hit);

        /// <summary>Moves the capsule around a..b without turning it. The two may be equal.</summary>
        bool CastCapsule(Position a, Position b, float radius, Vec3 travel, out LevelHit hit);
    }
}
