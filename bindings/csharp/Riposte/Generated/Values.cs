// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>An actor of one world. All zeros is nobody.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_actor_id")]
    public partial struct ActorId : IEquatable<ActorId>
    {
        public uint Index;
        public uint Generation;

        public ActorId(uint index, uint generation)
        {
            Index = index;
            Generation = generation;
        }

        public static bool operator ==(ActorId a, ActorId b) => a.Equals(b);
        public static bool operator !=(ActorId a, ActorId b) => !a.Equals(b);
        public readonly bool Equals(ActorId other) => Index == other.Index && Generation == other.Generation;
        public override readonly bool Equals(object? obj) => obj is ActorId it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Index, Generation);
        public override readonly string ToString() => FormattableString.Invariant($"({Index}, {Generation})");
    }

    /// <summary>A window that the host opened.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_window_id")]
    public partial struct WindowId : IEquatable<WindowId>
    {
        public ActorId Actor;
        public uint Serial;

        public WindowId(ActorId actor, uint serial)
        {
            Actor = actor;
            Serial = serial;
        }

        public static bool operator ==(WindowId a, WindowId b) => a.Equals(b);
        public static bool operator !=(WindowId a, WindowId b) => !a.Equals(b);
        public readonly bool Equals(WindowId other) => Actor == other.Actor && Serial == other.Serial;
        public override readonly bool Equals(object? obj) => obj is WindowId it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Actor, Serial);
        public override readonly string ToString() => FormattableString.Invariant($"({Actor}, {Serial})");
    }

    /// <summary>A piece of the level.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_piece_id")]
    public partial struct PieceId : IEquatable<PieceId>
    {
        public uint Serial;

        public PieceId(uint serial)
        {
            Serial = serial;
        }

        public static bool operator ==(PieceId a, PieceId b) => a.Equals(b);
        public static bool operator !=(PieceId a, PieceId b) => !a.Equals(b);
        public readonly bool Equals(PieceId other) => Serial == other.Serial;
        public override readonly bool Equals(object? obj) => obj is PieceId it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Serial);
        public override readonly string ToString() => FormattableString.Invariant($"({Serial})");
    }

    /// <summary>A connection to one server. Zero is none.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_client_id")]
    public partial struct ClientId : IEquatable<ClientId>
    {
        public uint Serial;

        public ClientId(uint serial)
        {
            Serial = serial;
        }

        public static bool operator ==(ClientId a, ClientId b) => a.Equals(b);
        public static bool operator !=(ClientId a, ClientId b) => !a.Equals(b);
        public readonly bool Equals(ClientId other) => Serial == other.Serial;
        public override readonly bool Equals(object? obj) => obj is ClientId it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Serial);
        public override readonly string ToString() => FormattableString.Invariant($"({Serial})");
    }

    /// <summary>A direction, an offset or a velocity.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_vec3")]
    public partial struct Vec3 : IEquatable<Vec3>
    {
        public float X;
        public float Y;
        public float Z;

        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public static bool operator ==(Vec3 a, Vec3 b) => a.Equals(b);
        public static bool operator !=(Vec3 a, Vec3 b) => !a.Equals(b);
        public readonly bool Equals(Vec3 other) => X == other.X && Y == other.Y && Z == other.Z;
        public override readonly bool Equals(object? obj) => obj is Vec3 it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A place in the world.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_position")]
    public partial struct Position : IEquatable<Position>
    {
        public double X;
        public double Y;
        public double Z;

        public Position(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public static bool operator ==(Position a, Position b) => a.Equals(b);
        public static bool operator !=(Position a, Position b) => !a.Equals(b);
        public readonly bool Equals(Position other) => X == other.X && Y == other.Y && Z == other.Z;
        public override readonly bool Equals(object? obj) => obj is Position it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rotation. It need not be of unit length, but may not be zero.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_quat")]
    public partial struct Quat : IEquatable<Quat>
    {
        public float X;
        public float Y;
        public float Z;
        public float W;

        public Quat(float x, float y, float z, float w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        public static bool operator ==(Quat a, Quat b) => a.Equals(b);
        public static bool operator !=(Quat a, Quat b) => !a.Equals(b);
        public readonly bool Equals(Quat other) => X == other.X && Y == other.Y && Z == other.Z && W == other.W;
        public override readonly bool Equals(object? obj) => obj is Quat it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z, W);
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }

    /// <summary>Scales, then rotates, then translates.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_transform")]
    public partial struct BoneTransform : IEquatable<BoneTransform>
    {
        public Quat Rotation;
        public Vec3 Translation;
        public Vec3 Scale;

        public BoneTransform(Quat rotation, Vec3 translation, Vec3 scale)
        {
            Rotation = rotation;
            Translation = translation;
            Scale = scale;
        }

        public static bool operator ==(BoneTransform a, BoneTransform b) => a.Equals(b);
        public static bool operator !=(BoneTransform a, BoneTransform b) => !a.Equals(b);
        public readonly bool Equals(BoneTransform other) => Rotation == other.Rotation && Translation == other.Translation && Scale == other.Scale;
        public override readonly bool Equals(object? obj) => obj is BoneTransform it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Rotation, Translation, Scale);
        public override readonly string ToString() => FormattableString.Invariant($"({Rotation}, {Translation}, {Scale})");
    }

    /// <summary>A time on an action's clock. All zeros leaves it out.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_action_time")]
    public partial struct ActionTime : IEquatable<ActionTime>
    {
        public double Value;
        public TimeUnit Unit;

        public ActionTime(double value, TimeUnit unit)
        {
            Value = value;
            Unit = unit;
        }

        public static bool operator ==(ActionTime a, ActionTime b) => a.Equals(b);
        public static bool operator !=(ActionTime a, ActionTime b) => !a.Equals(b);
        public readonly bool Equals(ActionTime other) => Value == other.Value && Unit == other.Unit;
        public override readonly bool Equals(object? obj) => obj is ActionTime it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Value, Unit);
        public override readonly string ToString() => FormattableString.Invariant($"({Value}, {Unit})");
    }

    /// <summary>The shape of a trace or a query.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_shape")]
    public partial struct Shape : IEquatable<Shape>
    {
        public ShapeKind Kind;
        /// <summary>Of a sphere or capsule.</summary>
        public float Radius;
        /// <summary>Of a capsule along +Y, caps included.</summary>
        public float HalfHeight;
        /// <summary>Of a box.</summary>
        public Vec3 HalfSize;
        /// <summary>Of a query's box. All zeros: none.</summary>
        public Quat Rotation;

        public Shape(ShapeKind kind, float radius, float halfHeight, Vec3 halfSize, Quat rotation)
        {
            Kind = kind;
            Radius = radius;
            HalfHeight = halfHeight;
            HalfSize = halfSize;
            Rotation = rotation;
        }

        public static bool operator ==(Shape a, Shape b) => a.Equals(b);
        public static bool operator !=(Shape a, Shape b) => !a.Equals(b);
        public readonly bool Equals(Shape other) => Kind == other.Kind && Radius == other.Radius && HalfHeight == other.HalfHeight && HalfSize == other.HalfSize && Rotation == other.Rotation;
        public override readonly bool Equals(object? obj) => obj is Shape it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Kind, Radius, HalfHeight, HalfSize, Rotation);
        public override readonly string ToString() => FormattableString.Invariant($"({Kind}, {Radius}, {HalfHeight}, {HalfSize}, {Rotation})");
    }

    /// <summary>One axis of a shake.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_oscillation")]
    public partial struct Oscillation : IEquatable<Oscillation>
    {
        public float Amplitude;
        public float Hertz;

        public Oscillation(float amplitude, float hertz)
        {
            Amplitude = amplitude;
            Hertz = hertz;
        }

        public static bool operator ==(Oscillation a, Oscillation b) => a.Equals(b);
        public static bool operator !=(Oscillation a, Oscillation b) => !a.Equals(b);
        public readonly bool Equals(Oscillation other) => Amplitude == other.Amplitude && Hertz == other.Hertz;
        public override readonly bool Equals(object? obj) => obj is Oscillation it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Amplitude, Hertz);
        public override readonly string ToString() => FormattableString.Invariant($"({Amplitude}, {Hertz})");
    }

    /// <summary>What to add to the camera. Turns are in degrees, and moves in metres.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_shake_offset")]
    public partial struct ShakeOffset : IEquatable<ShakeOffset>
    {
        public float Pitch;
        public float Yaw;
        public float Roll;
        public float Fov;
        public float Forward;
        public float Side;
        public float Up;

        public ShakeOffset(float pitch, float yaw, float roll, float fov, float forward, float side, float up)
        {
            Pitch = pitch;
            Yaw = yaw;
            Roll = roll;
            Fov = fov;
            Forward = forward;
            Side = side;
            Up = up;
        }

        public static bool operator ==(ShakeOffset a, ShakeOffset b) => a.Equals(b);
        public static bool operator !=(ShakeOffset a, ShakeOffset b) => !a.Equals(b);
        public readonly bool Equals(ShakeOffset other) => Pitch == other.Pitch && Yaw == other.Yaw && Roll == other.Roll && Fov == other.Fov && Forward == other.Forward && Side == other.Side && Up == other.Up;
        public override readonly bool Equals(object? obj) => obj is ShakeOffset it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Pitch, Yaw, Roll, Fov, Forward, Side, Up);
        public override readonly string ToString() => FormattableString.Invariant($"({Pitch}, {Yaw}, {Roll}, {Fov}, {Forward}, {Side}, {Up})");
    }

    /// <summary>An actor that a query found.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_target_match")]
    public partial struct TargetMatch : IEquatable<TargetMatch>
    {
        public ActorId Actor;
        /// <summary>Metres between positions, plus the angle's weight. Lowest first.</summary>
        public double Score;

        public TargetMatch(ActorId actor, double score)
        {
            Actor = actor;
            Score = score;
        }

        public static bool operator ==(TargetMatch a, TargetMatch b) => a.Equals(b);
        public static bool operator !=(TargetMatch a, TargetMatch b) => !a.Equals(b);
        public readonly bool Equals(TargetMatch other) => Actor == other.Actor && Score == other.Score;
        public override readonly bool Equals(object? obj) => obj is TargetMatch it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Actor, Score);
        public override readonly string ToString() => FormattableString.Invariant($"({Actor}, {Score})");
    }

    /// <summary>What a lunge would do.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_lunge")]
    public partial struct Lunge : IEquatable<Lunge>
    {
        /// <summary>All zeros: none.</summary>
        public ActorId Target;
        public float Speed;
        public Vec3 Direction;

        public Lunge(ActorId target, float speed, Vec3 direction)
        {
            Target = target;
            Speed = speed;
            Direction = direction;
        }

        public static bool operator ==(Lunge a, Lunge b) => a.Equals(b);
        public static bool operator !=(Lunge a, Lunge b) => !a.Equals(b);
        public readonly bool Equals(Lunge other) => Target == other.Target && Speed == other.Speed && Direction == other.Direction;
        public override readonly bool Equals(object? obj) => obj is Lunge it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Target, Speed, Direction);
        public override readonly string ToString() => FormattableString.Invariant($"({Target}, {Speed}, {Direction})");
    }

    /// <summary>A capsule around <c>a</c>..<c>b</c>. With radius 0 it is a line; boxes come as
    /// their edges.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_debug_shape")]
    public partial struct DebugShape : IEquatable<DebugShape>
    {
        public DebugRole Role;
        public ActorId Actor;
        public float Radius;
        public Position A;
        public Position B;
        /// <summary>0xRRGGBB.</summary>
        public uint Color;
        /// <summary>The world time that it shows.</summary>
        public double T;
        /// <summary>How long from <c>t</c> the world lists it. 0: until the next beat.</summary>
        public double Seconds;

        public DebugShape(DebugRole role, ActorId actor, float radius, Position a, Position b, uint color, double t, double seconds)
        {
            Role = role;
            Actor = actor;
            Radius = radius;
            A = a;
            B = b;
            Color = color;
            T = t;
            Seconds = seconds;
        }

        public static bool operator ==(DebugShape a, DebugShape b) => a.Equals(b);
        public static bool operator !=(DebugShape a, DebugShape b) => !a.Equals(b);
        public readonly bool Equals(DebugShape other) => Role == other.Role && Actor == other.Actor && Radius == other.Radius && A == other.A && B == other.B && Color == other.Color && T == other.T && Seconds == other.Seconds;
        public override readonly bool Equals(object? obj) => obj is DebugShape it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(Role, Actor, Radius, A, B, Color, T, Seconds);
        public override readonly string ToString() => FormattableString.Invariant($"({Role}, {Actor}, {Radius}, {A}, {B}, {Color}, {T}, {Seconds})");
    }

    /// <summary>How a connection is doing.</summary>
    [StructLayout(LayoutKind.Sequential), NativeType("rp_link_stats")]
    public partial struct LinkStats : IEquatable<LinkStats>
    {
        /// <summary>Seconds, smoothed.</summary>
        public double RoundTrip;
        /// <summary>Seconds that the player's swings are rewound by.</summary>
        public double ViewDelay;
        public ulong BytesSent;
        public ulong BytesReceived;
        public ulong DatagramsSent;

        public LinkStats(double roundTrip, double viewDelay, ulong bytesSent, ulong bytesReceived, ulong datagramsSent)
        {
            RoundTrip = roundTrip;
            ViewDelay = viewDelay;
            BytesSent = bytesSent;
            BytesReceived = bytesReceived;
            DatagramsSent = datagramsSent;
        }

        public static bool operator ==(LinkStats a, LinkStats b) => a.Equals(b);
        public static bool operator !=(LinkStats a, LinkStats b) => !a.Equals(b);
        public readonly bool Equals(LinkStats other) => RoundTrip == other.RoundTrip && ViewDelay == other.ViewDelay && BytesSent == other.BytesSent && BytesReceived == other.BytesReceived && DatagramsSent == other.DatagramsSent;
        public override readonly bool Equals(object? obj) => obj is LinkStats it && this == it;
        public override readonly int GetHashCode() => HashCode.Combine(RoundTrip, ViewDelay, BytesSent, BytesReceived, DatagramsSent);
        public override readonly string ToString() => FormattableString.Invariant($"({RoundTrip}, {ViewDelay}, {BytesSent}, {BytesReceived}, {DatagramsSent})");
    }
}
