// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable
using System;

namespace Riposte
{
    /// <summary>A bone as a model has it. Its name lasts as long as the handle.</summary>
    public readonly unsafe struct BoneInfo
    {
        public readonly string Name;
        public readonly int Parent;
        public readonly BoneTransform Rest;

        internal BoneInfo(rp_bone_info c, Results results)
        {
            Name = results.Text(c.name);
            Parent = c.parent;
            Rest = c.rest;
        }
    }

    /// <summary>A clip as a model has it. Its name lasts as long as the handle.</summary>
    public readonly unsafe struct ClipInfo
    {
        public readonly string Name;
        public readonly double Seconds;

        internal ClipInfo(rp_clip_info c, Results results)
        {
            Name = results.Text(c.name);
            Seconds = c.seconds;
        }
    }

    /// <summary>Something that a step decided. docs/command-line.md lists the fields that each
    /// kind fills.</summary>
    public readonly unsafe struct CombatEvent
    {
        public readonly EventKind Kind;
        public readonly Reason Reason;
        /// <summary>World seconds.</summary>
        public readonly double T;
        /// <summary>The one who acted, or who died. It may have been removed since.</summary>
        public readonly ActorId Actor;
        /// <summary>For a death, the killer.</summary>
        public readonly ActorId Target;
        public readonly string ActorKey;
        public readonly string TargetKey;
        public readonly string Action;
        /// <summary>Counts the actor's swings from 1.</summary>
        public readonly uint Swing;
        public readonly int Group;
        public readonly int Rank;
        public readonly bool Final;
        public readonly bool Backstab;
        public readonly string Weapon;
        public readonly string Slot;
        public readonly string Hitboxes;
        public readonly string Profile;
        public readonly string DamageRow;
        public readonly string Hurtbox;
        public readonly string Bone;
        /// <summary>Of the level, for a rebound or a spark.</summary>
        public readonly string Surface;
        /// <summary>On the hurtbox or the level.</summary>
        public readonly Position Point;
        /// <summary>Out of it.</summary>
        public readonly Vec3 Normal;
        /// <summary>Of the hitbox there, m/s.</summary>
        public readonly Vec3 Velocity;
        public readonly double Damage;
        /// <summary>Seconds.</summary>
        public readonly double HitStop;
        /// <summary>Seconds that the action has looped.</summary>
        public readonly double Held;
        /// <summary>Knockback and lift, m/s.</summary>
        public readonly Vec3 Launch;
        /// <summary>Of a lunge, m/s.</summary>
        public readonly float Speed;
        /// <summary>Of a lunge.</summary>
        public readonly Vec3 Direction;
        /// <summary>Sorted by key.</summary>
        public readonly ReadOnlyMemory<DataEntry> Data;
        public readonly string Shake;
        public readonly string Message;
        public readonly Standing Standing;
        /// <summary>A rejected blow that no rewind could save: its attacker had been stopped, or
        /// its target killed, before the news could arrive.</summary>
        public readonly bool Overtaken;
        /// <summary>Ties a client's prediction to its outcome, or is 0.</summary>
        public readonly ulong Prediction;

        internal CombatEvent(rp_event c, Results results)
        {
            Kind = c.kind;
            Reason = c.reason;
            T = c.t;
            Actor = c.actor;
            Target = c.target;
            ActorKey = results.Text(c.actor_key);
            TargetKey = results.Text(c.target_key);
            Action = results.Text(c.action);
            Swing = c.swing;
            Group = c.group;
            Rank = c.rank;
            Final = c.final != 0;
            Backstab = c.backstab != 0;
            Weapon = results.Text(c.weapon);
            Slot = results.Text(c.slot);
            Hitboxes = results.Text(c.hitboxes);
            Profile = results.Text(c.profile);
            DamageRow = results.Text(c.damage_row);
            Hurtbox = results.Text(c.hurtbox);
            Bone = results.Text(c.bone);
            Surface = results.Text(c.surface);
            Point = c.point;
            Normal = c.normal;
            Velocity = c.velocity;
            Damage = c.damage;
            HitStop = c.hit_stop;
            Held = c.held;
            Launch = c.launch;
            Speed = c.speed;
            Direction = c.direction;
            Data = results.List(c.data, c.data_count);
            Shake = results.Text(c.shake);
            Message = results.Text(c.message);
            Standing = c.standing;
            Overtaken = c.overtaken != 0;
            Prediction = c.prediction;
        }
    }

    /// <summary>An actor as of the last beat. Its text lasts as long as the world.</summary>
    public readonly unsafe struct ActorState
    {
        public readonly string Key;
        public readonly string Rig;
        /// <summary>Empty: none is running.</summary>
        public readonly string Action;
        public readonly string Stance;
        public readonly ulong UserData;
        public readonly Position At;
        public readonly Vec3 Velocity;
        /// <summary>Of every kind, the host's included.</summary>
        public readonly int OpenWindows;
        /// <summary>Of the body, -180 to 180.</summary>
        public readonly double Yaw;
        public readonly double AimYaw;
        public readonly double Pitch;
        public readonly bool Dead;
        public readonly bool Airborne;
        /// <summary>By hit-stop.</summary>
        public readonly bool Frozen;
        public readonly double? Health;
        public readonly double Shield;
        public readonly double? Stamina;
        /// <summary>Seconds on the action's clock.</summary>
        public readonly double ActionTime;
        public readonly ActorId LockTarget;

        internal ActorState(rp_actor_state c, Results results)
        {
            Key = results.Text(c.key);
            Rig = results.Text(c.rig);
            Action = results.Text(c.action);
            Stance = results.Text(c.stance);
            UserData = c.user_data;
            At = c.at;
            Velocity = c.velocity;
            OpenWindows = c.open_windows;
            Yaw = c.yaw;
            AimYaw = c.aim_yaw;
            Pitch = c.pitch;
            Dead = c.dead != 0;
            Airborne = c.airborne != 0;
            Frozen = c.frozen != 0;
            Health = c.has_health != 0 ? c.health : null;
            Shield = c.shield;
            Stamina = c.has_stamina != 0 ? c.stamina : null;
            ActionTime = c.action_time;
            LockTarget = c.lock_target;
        }
    }

    /// <summary>One thing that happened between a swing and an actor who came within a metre of
    /// it.</summary>
    public readonly unsafe struct Explanation
    {
        public readonly ActorId Actor;
        public readonly ActorId Target;
        public readonly string ActorKey;
        public readonly string TargetKey;
        public readonly string Action;
        /// <summary>0: the action ended before the window opened.</summary>
        public readonly uint Swing;
        public readonly Outcome Outcome;
        /// <summary>Which filter it was, or why the action ended early.</summary>
        public readonly string Cause;
        /// <summary>Of the closest approach, or the first contact with this outcome.</summary>
        public readonly double T;
        /// <summary>Metres between the surfaces; 0 where they touched.</summary>
        public readonly float Gap;
        /// <summary>Its place in the row, from 0.</summary>
        public readonly int Shape;
        /// <summary>The row or profile.</summary>
        public readonly string Hitboxes;
        public readonly string Hurtbox;
        /// <summary>On the hurtbox.</summary>
        public readonly Position Point;
        /// <summary>On the hitbox, <c>gap</c> away.</summary>
        public readonly Position HitboxPoint;
        /// <summary>Seconds on the action's clock at <c>t</c>.</summary>
        public readonly double ActionTime;
        /// <summary>The same in frames at the action's <c>fps</c>.</summary>
        public readonly double Frame;
        /// <summary>Seconds on the action's clock.</summary>
        public readonly double WindowFrom;
        public readonly double WindowTo;

        internal Explanation(rp_explanation c, Results results)
        {
            Actor = c.actor;
            Target = c.target;
            ActorKey = results.Text(c.actor_key);
            TargetKey = results.Text(c.target_key);
            Action = results.Text(c.action);
            Swing = c.swing;
            Outcome = c.outcome;
            Cause = results.Text(c.cause);
            T = c.t;
            Gap = c.gap;
            Shape = c.shape;
            Hitboxes = results.Text(c.hitboxes);
            Hurtbox = results.Text(c.hurtbox);
            Point = c.point;
            HitboxPoint = c.hitbox_point;
            ActionTime = c.action_time;
            Frame = c.frame;
            WindowFrom = c.window_from;
            WindowTo = c.window_to;
        }
    }

    /// <summary>News of a connection. Rules of the fight give the world's own refused events
    /// instead.</summary>
    public readonly unsafe struct Notice
    {
        public readonly NoticeKind Kind;
        /// <summary>Zero on a client.</summary>
        public readonly ClientId Client;
        public readonly Cause Cause;
        /// <summary>One line. Any text of the peer's in it is quoted and escaped.</summary>
        public readonly string Message;

        internal Notice(rp_notice c, Results results)
        {
            Kind = c.kind;
            Client = c.client;
            Cause = c.cause;
            Message = results.Text(c.message);
        }
    }

    /// <summary>Bytes to send. They may be lost, repeated or reordered.</summary>
    public readonly unsafe struct Datagram
    {
        /// <summary>Whom it is for. Zero on a client.</summary>
        public readonly ClientId Client;
        public readonly ReadOnlyMemory<byte> Bytes;

        internal Datagram(rp_datagram c, Results results)
        {
            Client = c.client;
            Bytes = results.List(c.bytes, c.byte_count);
        }
    }

    /// <summary>How to draw an actor now. Its text lasts as long as the client.</summary>
    public readonly unsafe struct Sighting
    {
        /// <summary>At which to read its pose from the client's world.</summary>
        public readonly double Time;
        public readonly Position At;
        public readonly double Yaw;
        public readonly double Pitch;
        /// <summary>Empty: the rest pose.</summary>
        public readonly string Clip;
        public readonly double ClipTime;
        /// <summary>The newest that is known.</summary>
        public readonly string Action;

        internal Sighting(rp_sighting c, Results results)
        {
            Time = c.time;
            At = c.at;
            Yaw = c.yaw;
            Pitch = c.pitch;
            Clip = results.Text(c.clip);
            ClipTime = c.clip_time;
            Action = results.Text(c.action);
        }
    }

    /// <summary>One side's version of a lunge.</summary>
    public readonly unsafe struct LungeVersion
    {
        public readonly double T;
        public readonly Position From;
        /// <summary>Where the slide ends if nothing stops it.</summary>
        public readonly Position To;
        public readonly Lunge Lunge;
        public readonly string TargetKey;

        internal LungeVersion(rp_lunge_version c, Results results)
        {
            T = c.t;
            From = c.from;
            To = c.to;
            Lunge = c.lunge;
            TargetKey = results.Text(c.target_key);
        }
    }

    /// <summary>One lunge, as the client predicted it and as the server ran it.</summary>
    public readonly unsafe struct LungeComparison
    {
        public readonly LungeVersion? Client;
        public readonly LungeVersion? Server;
        /// <summary>One line for a log.</summary>
        public readonly string Description;

        internal LungeComparison(rp_lunge_comparison c, Results results)
        {
            Client = c.has_client != 0 ? new LungeVersion(c.client, results) : null;
            Server = c.has_server != 0 ? new LungeVersion(c.server, results) : null;
            Description = results.Text(c.description);
        }
    }
}
