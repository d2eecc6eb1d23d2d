// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable

namespace Riposte
{
    /// <summary>Success, or the kind of failure.</summary>
    public enum ErrorCode
    {
        Ok,
        /// <summary>A value is null, NaN, out of range or malformed.</summary>
        InvalidArgument,
        /// <summary>No rig, weapon, action, row, bone or the like has that name.</summary>
        UnknownName,
        /// <summary>The handle is null, of another kind, or its thing is gone.</summary>
        StaleHandle,
        /// <summary>A stated limit was reached, or a buffer is too small.</summary>
        Limit,
        OutOfMemory,
        /// <summary>A file or snapshot cannot be read.</summary>
        BadFile,
        /// <summary>Another call has the handle, or it belongs to a server or a client.</summary>
        InUse,
        /// <summary>A callback threw a C++ exception, or Riposte has a fault.</summary>
        Internal,
    }

    /// <summary>What an action's time counts.</summary>
    public enum TimeUnit
    {
        None,
        Seconds,
        Frames,
    }

    /// <summary>Which field of a data entry counts.</summary>
    public enum DataKind
    {
        Number,
        Flag,
        Text,
    }

    /// <summary>What a channel moves.</summary>
    public enum ChannelProperty
    {
        Translation,
        Rotation,
        Scale,
    }

    /// <summary>How a channel goes from key to key.</summary>
    public enum Interpolation
    {
        Linear,
        Step,
        Cubic,
    }

    /// <summary>What a pose's transforms are relative to.</summary>
    public enum PoseSpace
    {
        Parent,
        Model,
    }

    /// <summary>The way a capsule runs.</summary>
    public enum Axis
    {
        Y,
        X,
        Z,
        MinusY,
        MinusX,
        MinusZ,
    }

    /// <summary>How often a swing may hit.</summary>
    public enum Policy
    {
        OncePerTarget,
        FirstHitOnly,
        RehitAfterDelay,
        Unlimited,
    }

    /// <summary>What a swing does to its own team.</summary>
    public enum Teammates
    {
        Push,
        Ignore,
        Hurt,
    }

    /// <summary>The way a blow pushes.</summary>
    public enum KnockbackAlong
    {
        Facing,
        Away,
        Blade,
    }

    /// <summary>What a window does while it is open.</summary>
    public enum WindowKind
    {
        Damage,
        Iframes,
        Parry,
        Block,
        Armor,
        Tags,
        Buffer,
        Cancel,
    }

    /// <summary>The kind of a trace's or a query's shape.</summary>
    public enum ShapeKind
    {
        Line,
        Sphere,
        Capsule,
        Box,
    }

    /// <summary>Which sockets a trace joins.</summary>
    public enum TraceMethod
    {
        SameSocket,
        BetweenSockets,
        AcrossSockets,
    }

    /// <summary>The curve of a shake.</summary>
    public enum Wave
    {
        Sine,
        Noise,
    }

    /// <summary>Whose view of a guard counts under rewind.</summary>
    public enum Favor
    {
        Defender,
        Attacker,
    }

    /// <summary>What happened. Later releases may add kinds.</summary>
    public enum EventKind
    {
        Started,
        Ended,
        Refused,
        Hit,
        Blocked,
        Parried,
        Dodged,
        Clash,
        Rebound,
        Spark,
        Died,
        Lunge,
        TargetStarted,
        TargetStopped,
        TargetFailed,
        Shake,
        Warning,
    }

    /// <summary>Why an action ended or was refused, or why a lock stopped or failed.</summary>
    public enum Reason
    {
        None,
        Finished,
        Cancelled,
        Interrupted,
        Hit,
        Rebound,
        Parried,
        Clash,
        Died,
        Dead,
        Blocked,
        Cooldown,
        Busy,
        Stamina,
        Invalid,
        Released,
        Switched,
        Removed,
        Range,
        Hidden,
    }

    /// <summary>Where an event stands on a client. Play effects for predicted and reported;
    /// each plays once.</summary>
    public enum Standing
    {
        /// <summary>The authority's, and not predicted. A world's events are all this.</summary>
        Reported,
        /// <summary>The client's own guess. Exactly one of the next two follows.</summary>
        Predicted,
        /// <summary>The server's version of a prediction.</summary>
        Confirmed,
        /// <summary>A prediction again, which did not happen.</summary>
        Rejected,
    }

    /// <summary>Who moves an actor.</summary>
    public enum Movement
    {
        /// <summary>The engine places it. Launches and lunges are only reported.</summary>
        Host,
        /// <summary>It follows its velocity and nothing else, and stops nobody.</summary>
        Kinematic,
        /// <summary>The built-in mover: gravity, walls, knockback, lunges, root motion.</summary>
        Walking,
    }

    /// <summary>The way to move a lock.</summary>
    public enum Side
    {
        Left,
        Right,
    }

    /// <summary>What a debug shape shows.</summary>
    public enum DebugRole
    {
        Hitbox,
        Hurtbox,
        Guard,
        Trail,
        Contact,
        Cast,
    }

    /// <summary>What came of a swing at an actor. docs/debugging.md describes each.</summary>
    public enum Outcome
    {
        Landed,
        Missed,
        WindowShut,
        AlreadyHit,
        Outranked,
        Wall,
        Dodged,
        TooSlow,
        NotNearest,
        Filtered,
        CutShort,
    }

    /// <summary>Why a request was refused or a connection ended. docs/network.md describes
    /// each.</summary>
    public enum Cause
    {
        None,
        Closed,
        Timeout,
        Version,
        Library,
        Malformed,
        TooLarge,
        Flood,
        NotYours,
        BadValue,
        TooFast,
        TooEarly,
        NotAllowed,
        Limits,
        LungeTarget,
    }

    /// <summary>What has happened to a connection.</summary>
    public enum NoticeKind
    {
        Joined,
        Refused,
        Dropped,
    }

    /// <summary>How far a client has come.</summary>
    public enum ClientPhase
    {
        Joining,
        Playing,
        Closed,
    }
}
