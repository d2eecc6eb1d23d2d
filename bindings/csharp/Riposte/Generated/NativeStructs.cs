// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    [StructLayout(LayoutKind.Sequential), NativeType("rp_data_entry")]
    internal unsafe struct rp_data_entry
    {
        public byte* key;
        public DataKind kind;
        public byte flag;
        public double number;
        public byte* text;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_level_hit")]
    internal unsafe struct rp_level_hit
    {
        public Position point;
        public Vec3 normal;
        public float fraction;
        public byte* surface;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_level")]
    internal unsafe struct rp_level
    {
        public void* user;
        public void* cast_ray;
        public void* cast_capsule;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_file_reader")]
    internal unsafe struct rp_file_reader
    {
        public void* user;
        public void* read;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_bone_def")]
    internal unsafe struct rp_bone_def
    {
        public nuint struct_size;
        public byte* name;
        public int parent;
        public BoneTransform rest;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_channel_def")]
    internal unsafe struct rp_channel_def
    {
        public nuint struct_size;
        public int bone;
        public ChannelProperty property;
        public Interpolation interpolation;
        public float* times;
        public nuint time_count;
        public float* values;
        public nuint value_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_clip_def")]
    internal unsafe struct rp_clip_def
    {
        public nuint struct_size;
        public byte* name;
        public rp_channel_def* channels;
        public nuint channel_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_model_def")]
    internal unsafe struct rp_model_def
    {
        public nuint struct_size;
        public rp_bone_def* bones;
        public nuint bone_count;
        public rp_clip_def* clips;
        public nuint clip_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_bone_info")]
    internal unsafe struct rp_bone_info
    {
        public byte* name;
        public int parent;
        public BoneTransform rest;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_clip_info")]
    internal unsafe struct rp_clip_info
    {
        public byte* name;
        public double seconds;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_capsule")]
    internal unsafe struct rp_capsule
    {
        public byte* bone;
        public byte* to_bone;
        public Vec3 offset;
        public Axis axis;
        public float length;
        public float extra;
        public float radius;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_hurtbox_def")]
    internal unsafe struct rp_hurtbox_def
    {
        public nuint struct_size;
        public byte* name;
        public rp_capsule capsule;
        public byte has_box;
        public Vec3 box;
        public double multiplier;
        public int rank;
        public rp_data_entry* data;
        public nuint data_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_socket_def")]
    internal unsafe struct rp_socket_def
    {
        public nuint struct_size;
        public byte* name;
        public byte* bone;
        public Vec3 at;
        public Quat rotation;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_rig_def")]
    internal unsafe struct rp_rig_def
    {
        public nuint struct_size;
        public byte* name;
        public IntPtr model;
        public float scale;
        public float body_radius;
        public float body_height;
        public float eye;
        public byte* idle;
        public byte has_turn_rate;
        public double turn_rate;
        public byte* aim_bone;
        public byte** lock_points;
        public nuint lock_point_count;
        public byte* unarmed;
        public rp_socket_def* slots;
        public nuint slot_count;
        public rp_socket_def* sockets;
        public nuint socket_count;
        public rp_hurtbox_def* hurtboxes;
        public nuint hurtbox_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_hitbox_def")]
    internal unsafe struct rp_hitbox_def
    {
        public nuint struct_size;
        public rp_capsule capsule;
        public byte has_view;
        public float view;
        public byte through_walls;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_hitbox_row_def")]
    internal unsafe struct rp_hitbox_row_def
    {
        public nuint struct_size;
        public byte* name;
        public rp_hitbox_def* strike;
        public nuint strike_count;
        public rp_capsule* rebound;
        public nuint rebound_count;
        public rp_capsule* spark;
        public nuint spark_count;
        public Policy policy;
        public Teammates teammates;
        public ActionTime rehit;
        public byte** layers;
        public nuint layer_count;
        public byte clash;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_damage_row_def")]
    internal unsafe struct rp_damage_row_def
    {
        public nuint struct_size;
        public byte* name;
        public double amount;
        public float knockback;
        public KnockbackAlong knockback_along;
        public float lift;
        public byte blockable;
        public byte parryable;
        public double hit_stop;
        public double backstab;
        public double cleave;
        public rp_data_entry* data;
        public nuint data_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_lunge_def")]
    internal unsafe struct rp_lunge_def
    {
        public nuint struct_size;
        public float speed;
        public float target_speed;
        public float range;
        public float radius;
        public byte ledge_guard;
        public byte wait;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_move")]
    internal unsafe struct rp_move
    {
        public byte* stance;
        public byte* input;
        public byte* action;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_weapon_def")]
    internal unsafe struct rp_weapon_def
    {
        public nuint struct_size;
        public byte* name;
        public byte* @base;
        public rp_socket_def* sockets;
        public nuint socket_count;
        public rp_move* moveset;
        public nuint move_count;
        public rp_lunge_def* lunge;
        public rp_hitbox_row_def* hitboxes;
        public nuint hitbox_count;
        public rp_damage_row_def* damage;
        public nuint damage_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_follow_up")]
    internal unsafe struct rp_follow_up
    {
        public byte* input;
        public byte* action;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_window_def")]
    internal unsafe struct rp_window_def
    {
        public nuint struct_size;
        public WindowKind kind;
        public ActionTime from;
        public ActionTime to;
        public ActionTime at;
        public byte* hitboxes;
        public byte* profile;
        public byte* damage;
        public byte* slot;
        public int group;
        public int rank;
        public double multiplier;
        public byte final;
        public byte has_policy;
        public Policy policy;
        public ActionTime rehit;
        public rp_data_entry* data;
        public nuint data_count;
        public float arc;
        public double absorb;
        public byte** tags;
        public nuint tag_count;
        public byte** into;
        public nuint into_count;
        public rp_follow_up* next;
        public nuint next_count;
        public byte on_move;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_action_def")]
    internal unsafe struct rp_action_def
    {
        public nuint struct_size;
        public byte* name;
        public byte* clip;
        public ActionTime duration;
        public double rate;
        public double fps;
        public ActionTime blend_in;
        public ActionTime blend_out;
        public byte* root_motion;
        public byte follow_aim;
        public byte lunge;
        public ActionTime loop_from;
        public ActionTime loop_to;
        public byte* loop_while;
        public byte* on_hit;
        public double cost;
        public ActionTime cooldown;
        public byte** tags;
        public nuint tag_count;
        public byte** blocked_by;
        public nuint blocked_by_count;
        public ActionTime tie;
        public byte* start_shake;
        public byte* hit_shake;
        public byte* wall_shake;
        public rp_window_def* windows;
        public nuint window_count;
        public rp_data_entry* data;
        public nuint data_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_profile_def")]
    internal unsafe struct rp_profile_def
    {
        public nuint struct_size;
        public byte* name;
        public byte* on;
        public byte** sockets;
        public nuint socket_count;
        public byte* include;
        public byte* skip;
        public TraceMethod method;
        public Shape shape;
        public float min_speed;
        public byte exact;
        public byte complex_collision;
        public byte ignore_self;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_draw_def")]
    internal unsafe struct rp_draw_def
    {
        public nuint struct_size;
        public uint color;
        public uint hit_color;
        public double seconds;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_targeting_def")]
    internal unsafe struct rp_targeting_def
    {
        public nuint struct_size;
        public byte* name;
        public Shape shape;
        public float range;
        public float angle_weight;
        public byte* tag;
        public byte** layers;
        public nuint layer_count;
        public byte sight;
        public byte has_lose_range;
        public float lose_range;
        public double lose_hidden;
        public rp_draw_def* draw;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_shake_def")]
    internal unsafe struct rp_shake_def
    {
        public nuint struct_size;
        public byte* name;
        public double duration;
        public double blend_in;
        public double blend_out;
        public float rotation_scale;
        public float location_scale;
        public Wave wave;
        public Oscillation pitch;
        public Oscillation yaw;
        public Oscillation roll;
        public Oscillation fov;
        public Oscillation forward;
        public Oscillation side;
        public Oscillation up;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_mesh_def")]
    internal unsafe struct rp_mesh_def
    {
        public nuint struct_size;
        public byte* name;
        public Vec3* vertices;
        public nuint vertex_count;
        public uint* indices;
        public nuint index_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_world_settings")]
    internal unsafe struct rp_world_settings
    {
        public nuint struct_size;
        public double beat;
        public float gravity;
        public float braking;
        public double max_rewind;
        public Favor favor;
        public byte apply_health;
        public byte apply_interrupt;
        public byte apply_hit_stop;
        public byte apply_launch;
        public float rebound_angle;
        public float rebound_height;
        public double parry_grace;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_limits")]
    internal unsafe struct rp_limits
    {
        public nuint struct_size;
        public float max_distance;
        public float min_size;
        public float max_size;
        public float max_origin;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_model_file")]
    internal unsafe struct rp_model_file
    {
        public byte* path;
        public IntPtr model;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_library_def")]
    internal unsafe struct rp_library_def
    {
        public nuint struct_size;
        public byte* path;
        public byte* text;
        public rp_file_reader* reader;
        public rp_model_file* models;
        public nuint model_count;
        public rp_world_settings* world;
        public rp_limits* limits;
        public rp_rig_def* rigs;
        public nuint rig_count;
        public rp_weapon_def* weapons;
        public nuint weapon_count;
        public rp_action_def* actions;
        public nuint action_count;
        public rp_profile_def* profiles;
        public nuint profile_count;
        public rp_targeting_def* targeting;
        public nuint targeting_count;
        public rp_shake_def* shakes;
        public nuint shake_count;
        public rp_mesh_def* meshes;
        public nuint mesh_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_world_def")]
    internal unsafe struct rp_world_def
    {
        public nuint struct_size;
        public rp_world_settings* settings;
        public byte* simd;
        public IntPtr allocator;
        public IntPtr jobs;
        public rp_level* level;
        public double history;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_event")]
    internal unsafe struct rp_event
    {
        public EventKind kind;
        public Reason reason;
        public double t;
        public ActorId actor;
        public ActorId target;
        public byte* actor_key;
        public byte* target_key;
        public byte* action;
        public uint swing;
        public int group;
        public int rank;
        public byte final;
        public byte backstab;
        public byte* weapon;
        public byte* slot;
        public byte* hitboxes;
        public byte* profile;
        public byte* damage_row;
        public byte* hurtbox;
        public byte* bone;
        public byte* surface;
        public Position point;
        public Vec3 normal;
        public Vec3 velocity;
        public double damage;
        public double hit_stop;
        public double held;
        public Vec3 launch;
        public float speed;
        public Vec3 direction;
        public rp_data_entry* data;
        public nuint data_count;
        public byte* shake;
        public byte* message;
        public Standing standing;
        public byte overtaken;
        public ulong prediction;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_equipment")]
    internal unsafe struct rp_equipment
    {
        public byte* slot;
        public byte* weapon;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_actor_def")]
    internal unsafe struct rp_actor_def
    {
        public nuint struct_size;
        public byte* key;
        public byte* rig;
        public Position at;
        public double yaw;
        public double pitch;
        public float scale;
        public Movement movement;
        public Vec3 velocity;
        public rp_equipment* weapons;
        public nuint weapon_count;
        public byte* stance;
        public byte has_health;
        public double health;
        public double shield;
        public byte has_stamina;
        public double stamina;
        public byte has_team;
        public int team;
        public byte prop;
        public byte* layer;
        public byte** tags;
        public nuint tag_count;
        public double view_delay;
        public double idle_phase;
        public ulong user_data;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_actor_state")]
    internal unsafe struct rp_actor_state
    {
        public fixed byte key[64];
        public byte* rig;
        public byte* action;
        public byte* stance;
        public ulong user_data;
        public Position at;
        public Vec3 velocity;
        public int open_windows;
        public double yaw;
        public double aim_yaw;
        public double pitch;
        public byte dead;
        public byte airborne;
        public byte frozen;
        public byte has_health;
        public double health;
        public double shield;
        public byte has_stamina;
        public double stamina;
        public double action_time;
        public ActorId lock_target;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_start_options")]
    internal unsafe struct rp_start_options
    {
        public nuint struct_size;
        public byte host_clock;
        public byte has_lunge_target;
        public ActorId lunge_target;
        public ActorId* ignore;
        public nuint ignore_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_query_options")]
    internal unsafe struct rp_query_options
    {
        public nuint struct_size;
        public byte has_start;
        public Position start;
        public byte has_end;
        public Position end;
        public ActorId* ignore;
        public nuint ignore_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_piece_def")]
    internal unsafe struct rp_piece_def
    {
        public nuint struct_size;
        public Position at;
        public double yaw;
        public Vec3 size;
        public float scale;
        public byte* mesh;
        public byte* surface;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_explanation")]
    internal unsafe struct rp_explanation
    {
        public ActorId actor;
        public ActorId target;
        public byte* actor_key;
        public byte* target_key;
        public byte* action;
        public uint swing;
        public Outcome outcome;
        public byte* cause;
        public double t;
        public float gap;
        public int shape;
        public byte* hitboxes;
        public byte* hurtbox;
        public Position point;
        public Position hitbox_point;
        public double action_time;
        public double frame;
        public double window_from;
        public double window_to;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_notice")]
    internal unsafe struct rp_notice
    {
        public NoticeKind kind;
        public ClientId client;
        public Cause cause;
        public byte* message;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_datagram")]
    internal unsafe struct rp_datagram
    {
        public ClientId client;
        public byte* bytes;
        public nuint byte_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_server_def")]
    internal unsafe struct rp_server_def
    {
        public nuint struct_size;
        public double snapshot_rate;
        public double timeout;
        public int max_clients;
        public byte rewind;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_player_def")]
    internal unsafe struct rp_player_def
    {
        public nuint struct_size;
        public rp_actor_def* actor;
        public float max_speed;
        public float max_jump;
        public byte** actions;
        public nuint action_count;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_client_def")]
    internal unsafe struct rp_client_def
    {
        public nuint struct_size;
        public double timeout;
        public byte debug_lunges;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_sighting")]
    internal unsafe struct rp_sighting
    {
        public double time;
        public Position at;
        public double yaw;
        public double pitch;
        public byte* clip;
        public double clip_time;
        public byte* action;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_lunge_version")]
    internal unsafe struct rp_lunge_version
    {
        public double t;
        public Position from;
        public Position to;
        public Lunge lunge;
        public byte* target_key;
    }

    [StructLayout(LayoutKind.Sequential), NativeType("rp_lunge_comparison")]
    internal unsafe struct rp_lunge_comparison
    {
        public byte has_client;
        public rp_lunge_version client;
        public byte has_server;
        public rp_lunge_version server;
        public byte* description;
    }
}
