// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable
using System;

namespace Riposte
{
    /// <summary>One of the game's own values, handed back with a hit.</summary>
    public unsafe struct DataEntry
    {
        public string? Key;
        public DataKind Kind;
        public bool Flag;
        public double Number;
        public string? Text;

        internal DataEntry(rp_data_entry c, Results results)
        {
            Key = results.Text(c.key);
            Kind = c.kind;
            Flag = c.flag != 0;
            Number = c.number;
            Text = results.Text(c.text);
        }

        internal rp_data_entry ToNative(ref Scratch scratch)
        {
            rp_data_entry c = default;
            c.key = scratch.Text(Key);
            c.kind = Kind;
            c.flag = Native.Flag(Flag);
            c.number = Number;
            c.text = scratch.Text(Text);
            return c;
        }
    }

    /// <summary>A bone of a model.</summary>
    public sealed unsafe class BoneDef
    {
        public string? Name;
        /// <summary>Its index, or -1. Bones may come in any order.</summary>
        public int Parent;
        /// <summary>In the parent's space.</summary>
        public BoneTransform Rest;

        public BoneDef() : this(Native.Defaults<rp_bone_def>("rp_bone_def")) { }

        internal BoneDef(rp_bone_def c)
        {
            Parent = c.parent;
            Rest = c.rest;
        }

        internal rp_bone_def ToNative(ref Scratch scratch)
        {
            rp_bone_def c = default;
            c.struct_size = (nuint)sizeof(rp_bone_def);
            c.name = scratch.Text(Name);
            c.parent = Parent;
            c.rest = Rest;
            return c;
        }
    }

    /// <summary>The keys of one property of one bone, laid out as in glTF.</summary>
    public sealed unsafe class ChannelDef
    {
        public int Bone;
        public ChannelProperty Property;
        public Interpolation Interpolation;
        /// <summary>Seconds, from 0 up, strictly rising.</summary>
        public float[]? Times;
        /// <summary>Three a key, or four for a rotation. A cubic key has in-tangent, value and out-
        /// tangent.</summary>
        public float[]? Values;

        public ChannelDef() : this(Native.Defaults<rp_channel_def>("rp_channel_def")) { }

        internal ChannelDef(rp_channel_def c)
        {
            Bone = c.bone;
            Property = c.property;
            Interpolation = c.interpolation;
        }

        internal rp_channel_def ToNative(ref Scratch scratch)
        {
            rp_channel_def c = default;
            c.struct_size = (nuint)sizeof(rp_channel_def);
            c.bone = Bone;
            c.property = Property;
            c.interpolation = Interpolation;
            c.time_count = (nuint)(Times?.Length ?? 0);
            c.times = scratch.List(Times);
            c.value_count = (nuint)(Values?.Length ?? 0);
            c.values = scratch.List(Values);
            return c;
        }
    }

    /// <summary>An animation.</summary>
    public sealed unsafe class ClipDef
    {
        public string? Name;
        public ChannelDef[]? Channels;

        public ClipDef() : this(Native.Defaults<rp_clip_def>("rp_clip_def")) { }

        internal ClipDef(rp_clip_def c)
        {
        }

        internal rp_clip_def ToNative(ref Scratch scratch)
        {
            rp_clip_def c = default;
            c.struct_size = (nuint)sizeof(rp_clip_def);
            c.name = scratch.Text(Name);
            c.channel_count = (nuint)(Channels?.Length ?? 0);
            c.channels = scratch.Room<rp_channel_def>(Channels);
            for (int i = 0; i < (int)c.channel_count; ++i) c.channels[i] = Scratch.Item(Channels!, i).ToNative(ref scratch);
            return c;
        }
    }

    /// <summary>A skeleton and its clips.</summary>
    public sealed unsafe class ModelDef
    {
        public BoneDef[]? Bones;
        public ClipDef[]? Clips;

        public ModelDef() : this(Native.Defaults<rp_model_def>("rp_model_def")) { }

        internal ModelDef(rp_model_def c)
        {
        }

        internal rp_model_def ToNative(ref Scratch scratch)
        {
            rp_model_def c = default;
            c.struct_size = (nuint)sizeof(rp_model_def);
            c.bone_count = (nuint)(Bones?.Length ?? 0);
            c.bones = scratch.Room<rp_bone_def>(Bones);
            for (int i = 0; i < (int)c.bone_count; ++i) c.bones[i] = Scratch.Item(Bones!, i).ToNative(ref scratch);
            c.clip_count = (nuint)(Clips?.Length ?? 0);
            c.clips = scratch.Room<rp_clip_def>(Clips);
            for (int i = 0; i < (int)c.clip_count; ++i) c.clips[i] = Scratch.Item(Clips!, i).ToNative(ref scratch);
            return c;
        }
    }

    /// <summary>A segment with a radius. It starts at <c>offset</c> from <c>bone</c>, and runs
    /// either <c>length</c> along <c>axis</c>, or to the origin of <c>toBone</c> and
    /// <c>extra</c> further.</summary>
    public unsafe struct Capsule
    {
        /// <summary>A socket or bone. Null: the grip for a hitbox, the actor for a
        /// hurtbox.</summary>
        public string? Bone;
        public string? ToBone;
        public Vec3 Offset;
        public Axis Axis;
        public float Length;
        public float Extra;
        public float Radius;

        internal rp_capsule ToNative(ref Scratch scratch)
        {
            rp_capsule c = default;
            c.bone = scratch.Text(Bone);
            c.to_bone = scratch.Text(ToBone);
            c.offset = Offset;
            c.axis = Axis;
            c.length = Length;
            c.extra = Extra;
            c.radius = Radius;
            return c;
        }
    }

    /// <summary>A part that can be hit.</summary>
    public sealed unsafe class HurtboxDef
    {
        /// <summary>Null: the bone's name.</summary>
        public string? Name;
        public Capsule Capsule;
        /// <summary>Half sizes of a box centred on the capsule's start, in its place.</summary>
        public Vec3? Box;
        public double Multiplier;
        public int Rank;
        public DataEntry[]? Data;

        public HurtboxDef() : this(Native.Defaults<rp_hurtbox_def>("rp_hurtbox_def")) { }

        internal HurtboxDef(rp_hurtbox_def c)
        {
            Multiplier = c.multiplier;
            Rank = c.rank;
        }

        internal rp_hurtbox_def ToNative(ref Scratch scratch)
        {
            rp_hurtbox_def c = default;
            c.struct_size = (nuint)sizeof(rp_hurtbox_def);
            c.name = scratch.Text(Name);
            c.capsule = Capsule.ToNative(ref scratch);
            c.has_box = Native.Flag(Box.HasValue);
            c.box = Box.GetValueOrDefault();
            c.multiplier = Multiplier;
            c.rank = Rank;
            c.data_count = (nuint)(Data?.Length ?? 0);
            c.data = scratch.Room<rp_data_entry>(Data);
            for (int i = 0; i < (int)c.data_count; ++i) c.data[i] = Scratch.Item(Data!, i).ToNative(ref scratch);
            return c;
        }
    }

    /// <summary>A named frame: a rig's slot or socket, on a bone, or a weapon's socket, in its
    /// grip.</summary>
    public sealed unsafe class SocketDef
    {
        public string? Name;
        public string? Bone;
        public Vec3 At;
        public Quat Rotation;

        public SocketDef() : this(Native.Defaults<rp_socket_def>("rp_socket_def")) { }

        internal SocketDef(rp_socket_def c)
        {
            At = c.at;
            Rotation = c.rotation;
        }

        internal rp_socket_def ToNative(ref Scratch scratch)
        {
            rp_socket_def c = default;
            c.struct_size = (nuint)sizeof(rp_socket_def);
            c.name = scratch.Text(Name);
            c.bone = scratch.Text(Bone);
            c.at = At;
            c.rotation = Rotation;
            return c;
        }
    }

    /// <summary>A kind of body.</summary>
    public sealed unsafe class RigDef
    {
        public string? Name;
        /// <summary>Null: a bare body.</summary>
        public Model? Model;
        /// <summary>Metres to one of the model's units.</summary>
        public float Scale;
        public float BodyRadius;
        public float BodyHeight;
        public float Eye;
        public string? Idle;
        /// <summary>Degrees a second. Without one it turns at once.</summary>
        public double? TurnRate;
        public string? AimBone;
        public string[]? LockPoints;
        public string? Unarmed;
        public SocketDef[]? Slots;
        public SocketDef[]? Sockets;
        /// <summary>None: the body, named "body".</summary>
        public HurtboxDef[]? Hurtboxes;

        public RigDef() : this(Native.Defaults<rp_rig_def>("rp_rig_def")) { }

        internal RigDef(rp_rig_def c)
        {
            Scale = c.scale;
            BodyRadius = c.body_radius;
            BodyHeight = c.body_height;
            Eye = c.eye;
        }

        internal rp_rig_def ToNative(ref Scratch scratch)
        {
            rp_rig_def c = default;
            c.struct_size = (nuint)sizeof(rp_rig_def);
            c.name = scratch.Text(Name);
            c.model = Model?.Handle.DangerousGetHandle() ?? IntPtr.Zero;
            c.scale = Scale;
            c.body_radius = BodyRadius;
            c.body_height = BodyHeight;
            c.eye = Eye;
            c.idle = scratch.Text(Idle);
            c.has_turn_rate = Native.Flag(TurnRate.HasValue);
            c.turn_rate = TurnRate.GetValueOrDefault();
            c.aim_bone = scratch.Text(AimBone);
            c.lock_point_count = (nuint)(LockPoints?.Length ?? 0);
            c.lock_points = scratch.List(LockPoints);
            c.unarmed = scratch.Text(Unarmed);
            c.slot_count = (nuint)(Slots?.Length ?? 0);
            c.slots = scratch.Room<rp_socket_def>(Slots);
            for (int i = 0; i < (int)c.slot_count; ++i) c.slots[i] = Scratch.Item(Slots!, i).ToNative(ref scratch);
            c.socket_count = (nuint)(Sockets?.Length ?? 0);
            c.sockets = scratch.Room<rp_socket_def>(Sockets);
            for (int i = 0; i < (int)c.socket_count; ++i) c.sockets[i] = Scratch.Item(Sockets!, i).ToNative(ref scratch);
            c.hurtbox_count = (nuint)(Hurtboxes?.Length ?? 0);
            c.hurtboxes = scratch.Room<rp_hurtbox_def>(Hurtboxes);
            for (int i = 0; i < (int)c.hurtbox_count; ++i) c.hurtboxes[i] = Scratch.Item(Hurtboxes!, i).ToNative(ref scratch);
            return c;
        }
    }

    /// <summary>A shape that strikes.</summary>
    public sealed unsafe class HitboxDef
    {
        public Capsule Capsule;
        /// <summary>Casts a sphere of the capsule's radius this far from the eye.</summary>
        public float? View;
        public bool ThroughWalls;

        public HitboxDef() : this(Native.Defaults<rp_hitbox_def>("rp_hitbox_def")) { }

        internal HitboxDef(rp_hitbox_def c)
        {
            ThroughWalls = c.through_walls != 0;
        }

        internal rp_hitbox_def ToNative(ref Scratch scratch)
        {
            rp_hitbox_def c = default;
            c.struct_size = (nuint)sizeof(rp_hitbox_def);
            c.capsule = Capsule.ToNative(ref scratch);
            c.has_view = Native.Flag(View.HasValue);
            c.view = View.GetValueOrDefault();
            c.through_walls = Native.Flag(ThroughWalls);
            return c;
        }
    }

    /// <summary>The shapes of one of a weapon's attacks.</summary>
    public sealed unsafe class HitboxRowDef
    {
        public string? Name;
        public HitboxDef[]? Strike;
        public Capsule[]? Rebound;
        public Capsule[]? Spark;
        public Policy Policy;
        public Teammates Teammates;
        public ActionTime Rehit;
        /// <summary>Null: all.</summary>
        public string[]? Layers;
        public bool Clash;

        public HitboxRowDef() : this(Native.Defaults<rp_hitbox_row_def>("rp_hitbox_row_def")) { }

        internal HitboxRowDef(rp_hitbox_row_def c)
        {
            Policy = c.policy;
            Teammates = c.teammates;
            Rehit = c.rehit;
            Clash = c.clash != 0;
        }

        internal rp_hitbox_row_def ToNative(ref Scratch scratch)
        {
            rp_hitbox_row_def c = default;
            c.struct_size = (nuint)sizeof(rp_hitbox_row_def);
            c.name = scratch.Text(Name);
            c.strike_count = (nuint)(Strike?.Length ?? 0);
            c.strike = scratch.Room<rp_hitbox_def>(Strike);
            for (int i = 0; i < (int)c.strike_count; ++i) c.strike[i] = Scratch.Item(Strike!, i).ToNative(ref scratch);
            c.rebound_count = (nuint)(Rebound?.Length ?? 0);
            c.rebound = scratch.Room<rp_capsule>(Rebound);
            for (int i = 0; i < (int)c.rebound_count; ++i) c.rebound[i] = Scratch.Item(Rebound!, i).ToNative(ref scratch);
            c.spark_count = (nuint)(Spark?.Length ?? 0);
            c.spark = scratch.Room<rp_capsule>(Spark);
            for (int i = 0; i < (int)c.spark_count; ++i) c.spark[i] = Scratch.Item(Spark!, i).ToNative(ref scratch);
            c.policy = Policy;
            c.teammates = Teammates;
            c.rehit = Rehit;
            c.layer_count = (nuint)(Layers?.Length ?? 0);
            c.layers = scratch.List(Layers);
            c.clash = Native.Flag(Clash);
            return c;
        }
    }

    /// <summary>The effects of one of a weapon's attacks.</summary>
    public sealed unsafe class DamageRowDef
    {
        public string? Name;
        public double Amount;
        /// <summary>m/s, horizontal.</summary>
        public float Knockback;
        public KnockbackAlong KnockbackAlong;
        /// <summary>m/s, upward.</summary>
        public float Lift;
        public bool Blockable;
        public bool Parryable;
        /// <summary>Seconds.</summary>
        public double HitStop;
        public double Backstab;
        public double Cleave;
        public DataEntry[]? Data;

        public DamageRowDef() : this(Native.Defaults<rp_damage_row_def>("rp_damage_row_def")) { }

        internal DamageRowDef(rp_damage_row_def c)
        {
            Amount = c.amount;
            Knockback = c.knockback;
            KnockbackAlong = c.knockback_along;
            Lift = c.lift;
            Blockable = c.blockable != 0;
            Parryable = c.parryable != 0;
            HitStop = c.hit_stop;
            Backstab = c.backstab;
            Cleave = c.cleave;
        }

        internal rp_damage_row_def ToNative(ref Scratch scratch)
        {
            rp_damage_row_def c = default;
            c.struct_size = (nuint)sizeof(rp_damage_row_def);
            c.name = scratch.Text(Name);
            c.amount = Amount;
            c.knockback = Knockback;
            c.knockback_along = KnockbackAlong;
            c.lift = Lift;
            c.blockable = Native.Flag(Blockable);
            c.parryable = Native.Flag(Parryable);
            c.hit_stop = HitStop;
            c.backstab = Backstab;
            c.cleave = Cleave;
            c.data_count = (nuint)(Data?.Length ?? 0);
            c.data = scratch.Room<rp_data_entry>(Data);
            for (int i = 0; i < (int)c.data_count; ++i) c.data[i] = Scratch.Item(Data!, i).ToNative(ref scratch);
            return c;
        }
    }

    /// <summary>How a weapon's lunges slide.</summary>
    public sealed unsafe class LungeDef
    {
        /// <summary>m/s with no target. 0 turns lunging off.</summary>
        public float Speed;
        public float TargetSpeed;
        public float Range;
        public float Radius;
        public bool LedgeGuard;
        public bool Wait;

        public LungeDef() : this(Native.Defaults<rp_lunge_def>("rp_lunge_def")) { }

        internal LungeDef(rp_lunge_def c)
        {
            Speed = c.speed;
            TargetSpeed = c.target_speed;
            Range = c.range;
            Radius = c.radius;
            LedgeGuard = c.ledge_guard != 0;
            Wait = c.wait != 0;
        }

        internal rp_lunge_def ToNative(ref Scratch scratch)
        {
            rp_lunge_def c = default;
            c.struct_size = (nuint)sizeof(rp_lunge_def);
            c.speed = Speed;
            c.target_speed = TargetSpeed;
            c.range = Range;
            c.radius = Radius;
            c.ledge_guard = Native.Flag(LedgeGuard);
            c.wait = Native.Flag(Wait);
            return c;
        }
    }

    /// <summary>The action that an input requests in a stance.</summary>
    public unsafe struct Move
    {
        /// <summary>Null: "default".</summary>
        public string? Stance;
        public string? Input;
        public string? Action;

        internal rp_move ToNative(ref Scratch scratch)
        {
            rp_move c = default;
            c.stance = scratch.Text(Stance);
            c.input = scratch.Text(Input);
            c.action = scratch.Text(Action);
            return c;
        }
    }

    /// <summary>A weapon.</summary>
    public sealed unsafe class WeaponDef
    {
        public string? Name;
        public string? Base;
        public SocketDef[]? Sockets;
        public Move[]? Moveset;
        /// <summary>Null: the base's, or the defaults.</summary>
        public LungeDef? Lunge;
        public HitboxRowDef[]? Hitboxes;
        public DamageRowDef[]? Damage;

        public WeaponDef() : this(Native.Defaults<rp_weapon_def>("rp_weapon_def")) { }

        internal WeaponDef(rp_weapon_def c)
        {
        }

        internal rp_weapon_def ToNative(ref Scratch scratch)
        {
            rp_weapon_def c = default;
            c.struct_size = (nuint)sizeof(rp_weapon_def);
            c.name = scratch.Text(Name);
            c.@base = scratch.Text(Base);
            c.socket_count = (nuint)(Sockets?.Length ?? 0);
            c.sockets = scratch.Room<rp_socket_def>(Sockets);
            for (int i = 0; i < (int)c.socket_count; ++i) c.sockets[i] = Scratch.Item(Sockets!, i).ToNative(ref scratch);
            c.move_count = (nuint)(Moveset?.Length ?? 0);
            c.moveset = scratch.Room<rp_move>(Moveset);
            for (int i = 0; i < (int)c.move_count; ++i) c.moveset[i] = Scratch.Item(Moveset!, i).ToNative(ref scratch);
            c.lunge = Lunge is null ? null : scratch.Keep(Lunge.ToNative(ref scratch));
            c.hitbox_count = (nuint)(Hitboxes?.Length ?? 0);
            c.hitboxes = scratch.Room<rp_hitbox_row_def>(Hitboxes);
            for (int i = 0; i < (int)c.hitbox_count; ++i) c.hitboxes[i] = Scratch.Item(Hitboxes!, i).ToNative(ref scratch);
            c.damage_count = (nuint)(Damage?.Length ?? 0);
            c.damage = scratch.Room<rp_damage_row_def>(Damage);
            for (int i = 0; i < (int)c.damage_count; ++i) c.damage[i] = Scratch.Item(Damage!, i).ToNative(ref scratch);
            return c;
        }
    }

    /// <summary>The action that an input requests within a window.</summary>
    public unsafe struct FollowUp
    {
        public string? Input;
        public string? Action;

        internal rp_follow_up ToNative(ref Scratch scratch)
        {
            rp_follow_up c = default;
            c.input = scratch.Text(Input);
            c.action = scratch.Text(Action);
            return c;
        }
    }

    /// <summary>A stretch of an action, or one that the host opens (which has no <c>from</c>,
    /// <c>to</c> or <c>at</c>).</summary>
    public sealed unsafe class WindowDef
    {
        public WindowKind Kind;
        public ActionTime From;
        public ActionTime To;
        public ActionTime At;
        public string? Hitboxes;
        public string? Profile;
        public string? Damage;
        /// <summary>Null: "right".</summary>
        public string? Slot;
        public int Group;
        public int Rank;
        public double Multiplier;
        public bool Final;
        public Policy? Policy;
        public ActionTime Rehit;
        public DataEntry[]? Data;
        public float Arc;
        public double Absorb;
        public string[]? Tags;
        /// <summary>None: any action.</summary>
        public string[]? Into;
        public FollowUp[]? Next;
        public bool OnMove;

        public WindowDef() : this(Native.Defaults<rp_window_def>("rp_window_def")) { }

        internal WindowDef(rp_window_def c)
        {
            Kind = c.kind;
            From = c.from;
            To = c.to;
            At = c.at;
            Group = c.group;
            Rank = c.rank;
            Multiplier = c.multiplier;
            Final = c.final != 0;
            Rehit = c.rehit;
            Arc = c.arc;
            Absorb = c.absorb;
            OnMove = c.on_move != 0;
        }

        internal rp_window_def ToNative(ref Scratch scratch)
        {
            rp_window_def c = default;
            c.struct_size = (nuint)sizeof(rp_window_def);
            c.kind = Kind;
            c.from = From;
            c.to = To;
            c.at = At;
            c.hitboxes = scratch.Text(Hitboxes);
            c.profile = scratch.Text(Profile);
            c.damage = scratch.Text(Damage);
            c.slot = scratch.Text(Slot);
            c.group = Group;
            c.rank = Rank;
            c.multiplier = Multiplier;
            c.final = Native.Flag(Final);
            c.has_policy = Native.Flag(Policy.HasValue);
            c.policy = Policy.GetValueOrDefault();
            c.rehit = Rehit;
            c.data_count = (nuint)(Data?.Length ?? 0);
            c.data = scratch.Room<rp_data_entry>(Data);
            for (int i = 0; i < (int)c.data_count; ++i) c.data[i] = Scratch.Item(Data!, i).ToNative(ref scratch);
            c.arc = Arc;
            c.absorb = Absorb;
            c.tag_count = (nuint)(Tags?.Length ?? 0);
            c.tags = scratch.List(Tags);
            c.into_count = (nuint)(Into?.Length ?? 0);
            c.into = scratch.List(Into);
            c.next_count = (nuint)(Next?.Length ?? 0);
            c.next = scratch.Room<rp_follow_up>(Next);
            for (int i = 0; i < (int)c.next_count; ++i) c.next[i] = Scratch.Item(Next!, i).ToNative(ref scratch);
            c.on_move = Native.Flag(OnMove);
            return c;
        }
    }

    /// <summary>An attack, a dodge, a guard or the like.</summary>
    public sealed unsafe class ActionDef
    {
        public string? Name;
        public string? Clip;
        /// <summary>Left out: the clip's length.</summary>
        public ActionTime Duration;
        public double Rate;
        public double Fps;
        public ActionTime BlendIn;
        public ActionTime BlendOut;
        public string? RootMotion;
        public bool FollowAim;
        public bool Lunge;
        public ActionTime LoopFrom;
        public ActionTime LoopTo;
        /// <summary>The input that keeps it looping.</summary>
        public string? LoopWhile;
        public string? OnHit;
        public double Cost;
        public ActionTime Cooldown;
        public string[]? Tags;
        public string[]? BlockedBy;
        public ActionTime Tie;
        public string? StartShake;
        public string? HitShake;
        public string? WallShake;
        public WindowDef[]? Windows;
        public DataEntry[]? Data;

        public ActionDef() : this(Native.Defaults<rp_action_def>("rp_action_def")) { }

        internal ActionDef(rp_action_def c)
        {
            Duration = c.duration;
            Rate = c.rate;
            Fps = c.fps;
            BlendIn = c.blend_in;
            BlendOut = c.blend_out;
            FollowAim = c.follow_aim != 0;
            Lunge = c.lunge != 0;
            LoopFrom = c.loop_from;
            LoopTo = c.loop_to;
            Cost = c.cost;
            Cooldown = c.cooldown;
            Tie = c.tie;
        }

        internal rp_action_def ToNative(ref Scratch scratch)
        {
            rp_action_def c = default;
            c.struct_size = (nuint)sizeof(rp_action_def);
            c.name = scratch.Text(Name);
            c.clip = scratch.Text(Clip);
            c.duration = Duration;
            c.rate = Rate;
            c.fps = Fps;
            c.blend_in = BlendIn;
            c.blend_out = BlendOut;
            c.root_motion = scratch.Text(RootMotion);
            c.follow_aim = Native.Flag(FollowAim);
            c.lunge = Native.Flag(Lunge);
            c.loop_from = LoopFrom;
            c.loop_to = LoopTo;
            c.loop_while = scratch.Text(LoopWhile);
            c.on_hit = scratch.Text(OnHit);
            c.cost = Cost;
            c.cooldown = Cooldown;
            c.tag_count = (nuint)(Tags?.Length ?? 0);
            c.tags = scratch.List(Tags);
            c.blocked_by_count = (nuint)(BlockedBy?.Length ?? 0);
            c.blocked_by = scratch.List(BlockedBy);
            c.tie = Tie;
            c.start_shake = scratch.Text(StartShake);
            c.hit_shake = scratch.Text(HitShake);
            c.wall_shake = scratch.Text(WallShake);
            c.window_count = (nuint)(Windows?.Length ?? 0);
            c.windows = scratch.Room<rp_window_def>(Windows);
            for (int i = 0; i < (int)c.window_count; ++i) c.windows[i] = Scratch.Item(Windows!, i).ToNative(ref scratch);
            c.data_count = (nuint)(Data?.Length ?? 0);
            c.data = scratch.Room<rp_data_entry>(Data);
            for (int i = 0; i < (int)c.data_count; ++i) c.data[i] = Scratch.Item(Data!, i).ToNative(ref scratch);
            return c;
        }
    }

    /// <summary>A trace along sockets.</summary>
    public sealed unsafe class ProfileDef
    {
        /// <summary>Its tag.</summary>
        public string? Name;
        /// <summary>A slot, or "body". Null: "right".</summary>
        public string? On;
        public string[]? Sockets;
        public string? Include;
        public string? Skip;
        public TraceMethod Method;
        public Shape Shape;
        public float MinSpeed;
        public bool Exact;
        /// <summary>The file's <c>complex</c>.</summary>
        public bool ComplexCollision;
        public bool IgnoreSelf;

        public ProfileDef() : this(Native.Defaults<rp_profile_def>("rp_profile_def")) { }

        internal ProfileDef(rp_profile_def c)
        {
            Method = c.method;
            Shape = c.shape;
            MinSpeed = c.min_speed;
            Exact = c.exact != 0;
            ComplexCollision = c.complex_collision != 0;
            IgnoreSelf = c.ignore_self != 0;
        }

        internal rp_profile_def ToNative(ref Scratch scratch)
        {
            rp_profile_def c = default;
            c.struct_size = (nuint)sizeof(rp_profile_def);
            c.name = scratch.Text(Name);
            c.on = scratch.Text(On);
            c.socket_count = (nuint)(Sockets?.Length ?? 0);
            c.sockets = scratch.List(Sockets);
            c.include = scratch.Text(Include);
            c.skip = scratch.Text(Skip);
            c.method = Method;
            c.shape = Shape;
            c.min_speed = MinSpeed;
            c.exact = Native.Flag(Exact);
            c.complex_collision = Native.Flag(ComplexCollision);
            c.ignore_self = Native.Flag(IgnoreSelf);
            return c;
        }
    }

    /// <summary>How a query is shown. Colours are 0xRRGGBB.</summary>
    public sealed unsafe class DrawDef
    {
        public uint Color;
        public uint HitColor;
        public double Seconds;

        public DrawDef() : this(Native.Defaults<rp_draw_def>("rp_draw_def")) { }

        internal DrawDef(rp_draw_def c)
        {
            Color = c.color;
            HitColor = c.hit_color;
            Seconds = c.seconds;
        }

        internal rp_draw_def ToNative(ref Scratch scratch)
        {
            rp_draw_def c = default;
            c.struct_size = (nuint)sizeof(rp_draw_def);
            c.color = Color;
            c.hit_color = HitColor;
            c.seconds = Seconds;
            return c;
        }
    }

    /// <summary>A way to find a target.</summary>
    public sealed unsafe class TargetingDef
    {
        /// <summary>Only a library's needs one.</summary>
        public string? Name;
        public Shape Shape;
        public float Range;
        public float AngleWeight;
        /// <summary>What a target must hold. It is required.</summary>
        public string? Tag;
        /// <summary>Null: "pawn".</summary>
        public string[]? Layers;
        public bool Sight;
        public float? LoseRange;
        public double LoseHidden;
        /// <summary>Null: it is not drawn.</summary>
        public DrawDef? Draw;

        public TargetingDef() : this(Native.Defaults<rp_targeting_def>("rp_targeting_def")) { }

        internal TargetingDef(rp_targeting_def c)
        {
            Shape = c.shape;
            Range = c.range;
            AngleWeight = c.angle_weight;
            Sight = c.sight != 0;
            LoseHidden = c.lose_hidden;
        }

        internal rp_targeting_def ToNative(ref Scratch scratch)
        {
            rp_targeting_def c = default;
            c.struct_size = (nuint)sizeof(rp_targeting_def);
            c.name = scratch.Text(Name);
            c.shape = Shape;
            c.range = Range;
            c.angle_weight = AngleWeight;
            c.tag = scratch.Text(Tag);
            c.layer_count = (nuint)(Layers?.Length ?? 0);
            c.layers = scratch.List(Layers);
            c.sight = Native.Flag(Sight);
            c.has_lose_range = Native.Flag(LoseRange.HasValue);
            c.lose_range = LoseRange.GetValueOrDefault();
            c.lose_hidden = LoseHidden;
            c.draw = Draw is null ? null : scratch.Keep(Draw.ToNative(ref scratch));
            return c;
        }
    }

    /// <summary>A camera shake. Turns are in degrees, and moves in metres.</summary>
    public sealed unsafe class ShakeDef
    {
        public string? Name;
        public double Duration;
        public double BlendIn;
        public double BlendOut;
        public float RotationScale;
        public float LocationScale;
        public Wave Wave;
        public Oscillation Pitch;
        public Oscillation Yaw;
        public Oscillation Roll;
        public Oscillation Fov;
        public Oscillation Forward;
        public Oscillation Side;
        public Oscillation Up;

        public ShakeDef() : this(Native.Defaults<rp_shake_def>("rp_shake_def")) { }

        internal ShakeDef(rp_shake_def c)
        {
            Duration = c.duration;
            BlendIn = c.blend_in;
            BlendOut = c.blend_out;
            RotationScale = c.rotation_scale;
            LocationScale = c.location_scale;
            Wave = c.wave;
            Pitch = c.pitch;
            Yaw = c.yaw;
            Roll = c.roll;
            Fov = c.fov;
            Forward = c.forward;
            Side = c.side;
            Up = c.up;
        }

        internal rp_shake_def ToNative(ref Scratch scratch)
        {
            rp_shake_def c = default;
            c.struct_size = (nuint)sizeof(rp_shake_def);
            c.name = scratch.Text(Name);
            c.duration = Duration;
            c.blend_in = BlendIn;
            c.blend_out = BlendOut;
            c.rotation_scale = RotationScale;
            c.location_scale = LocationScale;
            c.wave = Wave;
            c.pitch = Pitch;
            c.yaw = Yaw;
            c.roll = Roll;
            c.fov = Fov;
            c.forward = Forward;
            c.side = Side;
            c.up = Up;
            return c;
        }
    }

    /// <summary>Triangles that pieces of the level can share. They block from both
    /// sides.</summary>
    public sealed unsafe class MeshDef
    {
        public string? Name;
        public Vec3[]? Vertices;
        /// <summary>Three a triangle.</summary>
        public uint[]? Indices;

        public MeshDef() : this(Native.Defaults<rp_mesh_def>("rp_mesh_def")) { }

        internal MeshDef(rp_mesh_def c)
        {
        }

        internal rp_mesh_def ToNative(ref Scratch scratch)
        {
            rp_mesh_def c = default;
            c.struct_size = (nuint)sizeof(rp_mesh_def);
            c.name = scratch.Text(Name);
            c.vertex_count = (nuint)(Vertices?.Length ?? 0);
            c.vertices = scratch.List(Vertices);
            c.index_count = (nuint)(Indices?.Length ?? 0);
            c.indices = scratch.List(Indices);
            return c;
        }
    }

    /// <summary>A file's <c>[world]</c>.</summary>
    public sealed unsafe class WorldSettings
    {
        /// <summary>Beats a second. 0: each step is one beat.</summary>
        public double Beat;
        public float Gravity;
        public float Braking;
        public double MaxRewind;
        public Favor Favor;
        public bool ApplyHealth;
        public bool ApplyInterrupt;
        public bool ApplyHitStop;
        public bool ApplyLaunch;
        public float ReboundAngle;
        public float ReboundHeight;
        public double ParryGrace;

        public WorldSettings() : this(Native.Defaults<rp_world_settings>("rp_world_settings")) { }

        internal WorldSettings(rp_world_settings c)
        {
            Beat = c.beat;
            Gravity = c.gravity;
            Braking = c.braking;
            MaxRewind = c.max_rewind;
            Favor = c.favor;
            ApplyHealth = c.apply_health != 0;
            ApplyInterrupt = c.apply_interrupt != 0;
            ApplyHitStop = c.apply_hit_stop != 0;
            ApplyLaunch = c.apply_launch != 0;
            ReboundAngle = c.rebound_angle;
            ReboundHeight = c.rebound_height;
            ParryGrace = c.parry_grace;
        }

        internal rp_world_settings ToNative(ref Scratch scratch)
        {
            rp_world_settings c = default;
            c.struct_size = (nuint)sizeof(rp_world_settings);
            c.beat = Beat;
            c.gravity = Gravity;
            c.braking = Braking;
            c.max_rewind = MaxRewind;
            c.favor = Favor;
            c.apply_health = Native.Flag(ApplyHealth);
            c.apply_interrupt = Native.Flag(ApplyInterrupt);
            c.apply_hit_stop = Native.Flag(ApplyHitStop);
            c.apply_launch = Native.Flag(ApplyLaunch);
            c.rebound_angle = ReboundAngle;
            c.rebound_height = ReboundHeight;
            c.parry_grace = ParryGrace;
            return c;
        }
    }

    /// <summary>What a server accepts in a client's query.</summary>
    public sealed unsafe class Limits
    {
        public float MaxDistance;
        public float MinSize;
        public float MaxSize;
        public float MaxOrigin;

        public Limits() : this(Native.Defaults<rp_limits>("rp_limits")) { }

        internal Limits(rp_limits c)
        {
            MaxDistance = c.max_distance;
            MinSize = c.min_size;
            MaxSize = c.max_size;
            MaxOrigin = c.max_origin;
        }

        internal rp_limits ToNative(ref Scratch scratch)
        {
            rp_limits c = default;
            c.struct_size = (nuint)sizeof(rp_limits);
            c.max_distance = MaxDistance;
            c.min_size = MinSize;
            c.max_size = MaxSize;
            c.max_origin = MaxOrigin;
            return c;
        }
    }

    /// <summary>A model that stands for a file that the TOML names.</summary>
    public unsafe struct ModelFile
    {
        /// <summary>Relative to the library's own file.</summary>
        public string? Path;
        public Model? Model;

        internal rp_model_file ToNative(ref Scratch scratch)
        {
            rp_model_file c = default;
            c.path = scratch.Text(Path);
            c.model = Model?.Handle.DangerousGetHandle() ?? IntPtr.Zero;
            return c;
        }
    }

    /// <summary>Combat data: a TOML file, definitions from code, or both. The file must be
    /// sound alone. A definition from code is added to it, and replaces the file's of the same
    /// name.</summary>
    public sealed unsafe class LibraryDef
    {
        /// <summary>Of the TOML file. With <c>text</c> it is only a name.</summary>
        public string? Path;
        /// <summary>The TOML itself, in place of reading <c>path</c>.</summary>
        public string? Text;
        /// <summary>Null: the disk.</summary>
        public IFileReader? Reader;
        public ModelFile[]? Models;
        /// <summary>Null: the file's, or the defaults.</summary>
        public WorldSettings? World;
        /// <summary>Likewise.</summary>
        public Limits? Limits;
        public RigDef[]? Rigs;
        public WeaponDef[]? Weapons;
        public ActionDef[]? Actions;
        public ProfileDef[]? Profiles;
        public TargetingDef[]? Targeting;
        public ShakeDef[]? Shakes;
        public MeshDef[]? Meshes;

        public LibraryDef() : this(Native.Defaults<rp_library_def>("rp_library_def")) { }

        internal LibraryDef(rp_library_def c)
        {
        }

        internal rp_library_def ToNative(ref Scratch scratch)
        {
            rp_library_def c = default;
            c.struct_size = (nuint)sizeof(rp_library_def);
            c.path = scratch.Text(Path);
            c.text = scratch.Text(Text);
            c.reader = scratch.Lend(Reader);
            c.model_count = (nuint)(Models?.Length ?? 0);
            c.models = scratch.Room<rp_model_file>(Models);
            for (int i = 0; i < (int)c.model_count; ++i) c.models[i] = Scratch.Item(Models!, i).ToNative(ref scratch);
            c.world = World is null ? null : scratch.Keep(World.ToNative(ref scratch));
            c.limits = Limits is null ? null : scratch.Keep(Limits.ToNative(ref scratch));
            c.rig_count = (nuint)(Rigs?.Length ?? 0);
            c.rigs = scratch.Room<rp_rig_def>(Rigs);
            for (int i = 0; i < (int)c.rig_count; ++i) c.rigs[i] = Scratch.Item(Rigs!, i).ToNative(ref scratch);
            c.weapon_count = (nuint)(Weapons?.Length ?? 0);
            c.weapons = scratch.Room<rp_weapon_def>(Weapons);
            for (int i = 0; i < (int)c.weapon_count; ++i) c.weapons[i] = Scratch.Item(Weapons!, i).ToNative(ref scratch);
            c.action_count = (nuint)(Actions?.Length ?? 0);
            c.actions = scratch.Room<rp_action_def>(Actions);
            for (int i = 0; i < (int)c.action_count; ++i) c.actions[i] = Scratch.Item(Actions!, i).ToNative(ref scratch);
            c.profile_count = (nuint)(Profiles?.Length ?? 0);
            c.profiles = scratch.Room<rp_profile_def>(Profiles);
            for (int i = 0; i < (int)c.profile_count; ++i) c.profiles[i] = Scratch.Item(Profiles!, i).ToNative(ref scratch);
            c.targeting_count = (nuint)(Targeting?.Length ?? 0);
            c.targeting = scratch.Room<rp_targeting_def>(Targeting);
            for (int i = 0; i < (int)c.targeting_count; ++i) c.targeting[i] = Scratch.Item(Targeting!, i).ToNative(ref scratch);
            c.shake_count = (nuint)(Shakes?.Length ?? 0);
            c.shakes = scratch.Room<rp_shake_def>(Shakes);
            for (int i = 0; i < (int)c.shake_count; ++i) c.shakes[i] = Scratch.Item(Shakes!, i).ToNative(ref scratch);
            c.mesh_count = (nuint)(Meshes?.Length ?? 0);
            c.meshes = scratch.Room<rp_mesh_def>(Meshes);
            for (int i = 0; i < (int)c.mesh_count; ++i) c.meshes[i] = Scratch.Item(Meshes!, i).ToNative(ref scratch);
            return c;
        }
    }

    /// <summary>A fight's settings, and what the host lends it.</summary>
    public sealed unsafe class WorldDef
    {
        /// <summary>Null: the library's.</summary>
        public WorldSettings? Settings;
        /// <summary>Null: the best that the CPU runs.</summary>
        public string? Simd;
        /// <summary>Used beside any pieces that are added.</summary>
        public ILevel? Level;
        /// <summary>Seconds of the past to keep for reading poses and jumps.</summary>
        public double History;

        public WorldDef() : this(Native.Defaults<rp_world_def>("rp_world_def")) { }

        internal WorldDef(rp_world_def c)
        {
            History = c.history;
        }

        internal rp_world_def ToNative(ref Scratch scratch)
        {
            rp_world_def c = default;
            c.struct_size = (nuint)sizeof(rp_world_def);
            c.settings = Settings is null ? null : scratch.Keep(Settings.ToNative(ref scratch));
            c.simd = scratch.Text(Simd);
            c.level = scratch.Lend(Level);
            c.history = History;
            return c;
        }
    }

    /// <summary>A weapon in a slot.</summary>
    public unsafe struct Equipment
    {
        public string? Slot;
        public string? Weapon;

        internal rp_equipment ToNative(ref Scratch scratch)
        {
            rp_equipment c = default;
            c.slot = scratch.Text(Slot);
            c.weapon = scratch.Text(Weapon);
            return c;
        }
    }

    /// <summary>A fighter or a prop.</summary>
    public sealed unsafe class ActorDef
    {
        /// <summary>Unique, 1 to 63 bytes. Exact ties and the hash go by it.</summary>
        public string? Key;
        public string? Rig;
        public Position At;
        public double Yaw;
        public double Pitch;
        public float Scale;
        public Movement Movement;
        public Vec3 Velocity;
        public Equipment[]? Weapons;
        /// <summary>Null: "default".</summary>
        public string? Stance;
        /// <summary>Without it the actor is hit all the same, and keeps no account.</summary>
        public double? Health;
        public double Shield;
        /// <summary>Without it the actor pays no costs.</summary>
        public double? Stamina;
        public int? Team;
        public bool Prop;
        /// <summary>Null: "pawn".</summary>
        public string? Layer;
        public string[]? Tags;
        public double ViewDelay;
        /// <summary>Seconds into the idle clip at world time 0.</summary>
        public double IdlePhase;
        public ulong UserData;

        public ActorDef() : this(Native.Defaults<rp_actor_def>("rp_actor_def")) { }

        internal ActorDef(rp_actor_def c)
        {
            At = c.at;
            Yaw = c.yaw;
            Pitch = c.pitch;
            Scale = c.scale;
            Movement = c.movement;
            Velocity = c.velocity;
            Shield = c.shield;
            Prop = c.prop != 0;
            ViewDelay = c.view_delay;
            IdlePhase = c.idle_phase;
            UserData = c.user_data;
        }

        internal rp_actor_def ToNative(ref Scratch scratch)
        {
            rp_actor_def c = default;
            c.struct_size = (nuint)sizeof(rp_actor_def);
            c.key = scratch.Text(Key);
            c.rig = scratch.Text(Rig);
            c.at = At;
            c.yaw = Yaw;
            c.pitch = Pitch;
            c.scale = Scale;
            c.movement = Movement;
            c.velocity = Velocity;
            c.weapon_count = (nuint)(Weapons?.Length ?? 0);
            c.weapons = scratch.Room<rp_equipment>(Weapons);
            for (int i = 0; i < (int)c.weapon_count; ++i) c.weapons[i] = Scratch.Item(Weapons!, i).ToNative(ref scratch);
            c.stance = scratch.Text(Stance);
            c.has_health = Native.Flag(Health.HasValue);
            c.health = Health.GetValueOrDefault();
            c.shield = Shield;
            c.has_stamina = Native.Flag(Stamina.HasValue);
            c.stamina = Stamina.GetValueOrDefault();
            c.has_team = Native.Flag(Team.HasValue);
            c.team = Team.GetValueOrDefault();
            c.prop = Native.Flag(Prop);
            c.layer = scratch.Text(Layer);
            c.tag_count = (nuint)(Tags?.Length ?? 0);
            c.tags = scratch.List(Tags);
            c.view_delay = ViewDelay;
            c.idle_phase = IdlePhase;
            c.user_data = UserData;
            return c;
        }
    }

    /// <summary>How to start an action.</summary>
    public sealed unsafe class StartOptions
    {
        /// <summary>The clock moves only by setting the playback and by seeking.</summary>
        public bool HostClock;
        /// <summary>Replaces the lunge's own query. Nobody gives the plain slide.</summary>
        public ActorId? LungeTarget;
        /// <summary>At most 8 actors that its swings pass through.</summary>
        public ActorId[]? Ignore;

        public StartOptions() : this(Native.Defaults<rp_start_options>("rp_start_options")) { }

        internal StartOptions(rp_start_options c)
        {
            HostClock = c.host_clock != 0;
        }

        internal rp_start_options ToNative(ref Scratch scratch)
        {
            rp_start_options c = default;
            c.struct_size = (nuint)sizeof(rp_start_options);
            c.host_clock = Native.Flag(HostClock);
            c.has_lunge_target = Native.Flag(LungeTarget.HasValue);
            c.lunge_target = LungeTarget.GetValueOrDefault();
            c.ignore_count = (nuint)(Ignore?.Length ?? 0);
            c.ignore = scratch.List(Ignore);
            return c;
        }
    }

    /// <summary>The parts of a query that are not in its definition.</summary>
    public sealed unsafe class QueryOptions
    {
        /// <summary>Without it, the asker's eye.</summary>
        public Position? Start;
        /// <summary>Without it, <c>range</c> from the start along the aim.</summary>
        public Position? End;
        /// <summary>At most 8.</summary>
        public ActorId[]? Ignore;

        public QueryOptions() : this(Native.Defaults<rp_query_options>("rp_query_options")) { }

        internal QueryOptions(rp_query_options c)
        {
        }

        internal rp_query_options ToNative(ref Scratch scratch)
        {
            rp_query_options c = default;
            c.struct_size = (nuint)sizeof(rp_query_options);
            c.has_start = Native.Flag(Start.HasValue);
            c.start = Start.GetValueOrDefault();
            c.has_end = Native.Flag(End.HasValue);
            c.end = End.GetValueOrDefault();
            c.ignore_count = (nuint)(Ignore?.Length ?? 0);
            c.ignore = scratch.List(Ignore);
            return c;
        }
    }

    /// <summary>A box, or a mesh of the library.</summary>
    public sealed unsafe class PieceDef
    {
        /// <summary>A box's centre, or a mesh's origin.</summary>
        public Position At;
        public double Yaw;
        /// <summary>Full sizes of a box.</summary>
        public Vec3 Size;
        /// <summary>Of a mesh.</summary>
        public float Scale;
        /// <summary>Null: a box.</summary>
        public string? Mesh;
        public string? Surface;

        public PieceDef() : this(Native.Defaults<rp_piece_def>("rp_piece_def")) { }

        internal PieceDef(rp_piece_def c)
        {
            At = c.at;
            Yaw = c.yaw;
            Size = c.size;
            Scale = c.scale;
        }

        internal rp_piece_def ToNative(ref Scratch scratch)
        {
            rp_piece_def c = default;
            c.struct_size = (nuint)sizeof(rp_piece_def);
            c.at = At;
            c.yaw = Yaw;
            c.size = Size;
            c.scale = Scale;
            c.mesh = scratch.Text(Mesh);
            c.surface = scratch.Text(Surface);
            return c;
        }
    }

    /// <summary>A server's settings.</summary>
    public sealed unsafe class ServerDef
    {
        /// <summary>A second, 5 to 120.</summary>
        public double SnapshotRate;
        /// <summary>Seconds.</summary>
        public double Timeout;
        public int MaxClients;
        /// <summary>False judges every swing against the present.</summary>
        public bool Rewind;

        public ServerDef() : this(Native.Defaults<rp_server_def>("rp_server_def")) { }

        internal ServerDef(rp_server_def c)
        {
            SnapshotRate = c.snapshot_rate;
            Timeout = c.timeout;
            MaxClients = c.max_clients;
            Rewind = c.rewind != 0;
        }

        internal rp_server_def ToNative(ref Scratch scratch)
        {
            rp_server_def c = default;
            c.struct_size = (nuint)sizeof(rp_server_def);
            c.snapshot_rate = SnapshotRate;
            c.timeout = Timeout;
            c.max_clients = MaxClients;
            c.rewind = Native.Flag(Rewind);
            return c;
        }
    }

    /// <summary>A client's actor, and what the client may do with it.</summary>
    public sealed unsafe class PlayerDef
    {
        /// <summary>It always walks.</summary>
        public ActorDef? Actor;
        public float MaxSpeed;
        public float MaxJump;
        /// <summary>What it may start by name. Presses reach only the moveset.</summary>
        public string[]? Actions;

        public PlayerDef() : this(Native.Defaults<rp_player_def>("rp_player_def")) { }

        internal PlayerDef(rp_player_def c)
        {
            MaxSpeed = c.max_speed;
            MaxJump = c.max_jump;
        }

        internal rp_player_def ToNative(ref Scratch scratch)
        {
            rp_player_def c = default;
            c.struct_size = (nuint)sizeof(rp_player_def);
            c.actor = Actor is null ? null : scratch.Keep(Actor.ToNative(ref scratch));
            c.max_speed = MaxSpeed;
            c.max_jump = MaxJump;
            c.action_count = (nuint)(Actions?.Length ?? 0);
            c.actions = scratch.List(Actions);
            return c;
        }
    }

    /// <summary>A client's settings.</summary>
    public sealed unsafe class ClientDef
    {
        /// <summary>Seconds.</summary>
        public double Timeout;
        /// <summary>Keeps both sides' versions of each lunge.</summary>
        public bool DebugLunges;

        public ClientDef() : this(Native.Defaults<rp_client_def>("rp_client_def")) { }

        internal ClientDef(rp_client_def c)
        {
            Timeout = c.timeout;
            DebugLunges = c.debug_lunges != 0;
        }

        internal rp_client_def ToNative(ref Scratch scratch)
        {
            rp_client_def c = default;
            c.struct_size = (nuint)sizeof(rp_client_def);
            c.timeout = Timeout;
            c.debug_lunges = Native.Flag(DebugLunges);
            return c;
        }
    }
}
