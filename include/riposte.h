// Riposte's C API, in C99: the shared library riposte::c. docs/c-api.md is its manual.
//
// - Units are metres, seconds and degrees. Axes are glTF's: right-handed, +Y up; yaw 0 faces +Z.
// - A call that fails returns a code, leaves a message in rp_last_error(), and writes no result.
// - Text is UTF-8 and ends in a zero. What is passed in is copied, unless the call says otherwise.
// - A struct that begins with `struct_size` is a definition. Start from its rp_default_ function.
//   Null text in one means the default. Fields are the keys in docs/files.md.
// - A list that a call gives belongs to the handle. It and its text last until the same function
//   is next called on that handle, or the handle is destroyed. Its text is never null.
// - `size` and `item_size` are the caller's sizeof a struct that later releases may lengthen.
#ifndef RIPOSTE_H
#define RIPOSTE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(RP_BUILDING)
#define RP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RP_API __attribute__((visibility("default")))
#else
#define RP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Errors and handles ------------------------------------------------------------------------

/// 0 is false, and anything else true.
typedef uint8_t rp_bool;

/// Success, or the kind of failure.
typedef int32_t rp_result;
enum {
    RP_OK,
    RP_ERROR_INVALID_ARGUMENT,  ///< A value is null, NaN, out of range or malformed.
    RP_ERROR_UNKNOWN_NAME,      ///< No rig, weapon, action, row, bone or the like has that name.
    RP_ERROR_STALE_HANDLE,      ///< The handle is null, of another kind, or its thing is gone.
    RP_ERROR_LIMIT,             ///< A stated limit was reached, or a buffer is too small.
    RP_ERROR_OUT_OF_MEMORY,
    RP_ERROR_BAD_FILE,  ///< A file or snapshot cannot be read.
    RP_ERROR_IN_USE,    ///< Another call has the handle, or it belongs to a server or a client.
    RP_ERROR_INTERNAL   ///< A callback threw a C++ exception, or Riposte has a fault.
};

/// The release, such as "0.1.0".
RP_API const char* rp_version(void);
/// Why this thread's last failed call failed. It lasts until the next one fails.
RP_API const char* rp_last_error(void);
/// For a fault in a definition, the keys that lead to it: "action.slash.windows.0.to". Or empty.
RP_API const char* rp_last_error_field(void);

// These are numbers that are looked up, not addresses. One that is destroyed stays stale.

/// A skeleton and its clips. It never changes, and any threads may share it.
typedef struct rp_model rp_model;
/// Checked combat data. It never changes, and any worlds on any threads may share it.
typedef struct rp_library rp_library;
/// A fight: give it inputs, step it, read its events. One thread at a time may use it.
typedef struct rp_world rp_world;
/// The authority over one world, as datagrams in and out. See docs/network.md.
typedef struct rp_server rp_server;
/// One player of a server's world, as datagrams in and out.
typedef struct rp_client rp_client;

/// An actor of one world. All zeros is nobody.
typedef struct rp_actor_id {
    uint32_t index;
    uint32_t generation;
} rp_actor_id;

/// A window that the host opened.
typedef struct rp_window_id {
    rp_actor_id actor;
    uint32_t serial;
} rp_window_id;

/// A piece of the level.
typedef struct rp_piece_id {
    uint32_t serial;
} rp_piece_id;

/// A connection to one server. Zero is none.
typedef struct rp_client_id {
    uint32_t serial;
} rp_client_id;

// ---- Values ------------------------------------------------------------------------------------

/// As the world time `when` at which an input acts: the start of the next step.
#define RP_NOW (-1e300)

/// A direction, an offset or a velocity.
typedef struct rp_vec3 {
    float x, y, z;
} rp_vec3;

/// A place in the world.
typedef struct rp_position {
    double x, y, z;
} rp_position;

/// A rotation. It need not be of unit length, but may not be zero.
typedef struct rp_quat {
    float x, y, z, w;
} rp_quat;

/// Scales, then rotates, then translates.
typedef struct rp_transform {
    rp_quat rotation;
    rp_vec3 translation;
    rp_vec3 scale;
} rp_transform;

/// Turns about the fixed X axis, then Y, then Z: a file's `rotate`.
RP_API rp_result rp_rotation_from_degrees(rp_vec3 degrees, rp_quat* rotation);

/// What an action's time counts.
typedef int32_t rp_unit;
enum { RP_UNIT_NONE, RP_UNIT_SECONDS, RP_UNIT_FRAMES };

/// A time on an action's clock. All zeros leaves it out.
typedef struct rp_action_time {
    double value;
    rp_unit unit;
} rp_action_time;

/// Which field of a data entry counts.
typedef int32_t rp_data_kind;
enum { RP_DATA_NUMBER, RP_DATA_FLAG, RP_DATA_TEXT };

/// One of the game's own values, handed back with a hit.
typedef struct rp_data_entry {
    const char* key;
    rp_data_kind kind;
    rp_bool flag;
    double number;
    const char* text;
} rp_data_entry;

// ---- What the host may lend --------------------------------------------------------------------
// Each `user` must outlive what it is lent to. A callback must return: no longjmp.

/// Memory for a world and its lists. With a job system it is called from the jobs too.
typedef struct rp_allocator {
    void* user;
    /// Aligned for any fundamental type. Null is a failure, which the world reports.
    void* (*allocate)(void* user, size_t bytes);
    void (*release)(void* user, void* block, size_t bytes);
} rp_allocator;

typedef void (*rp_job)(void* context, int32_t index);

/// Threads for a world's forecasts, walks and sweeps. They change no result.
typedef struct rp_job_system {
    void* user;
    /// Calls job(context, i) for each i below `count`, on any threads, and waits for them all.
    void (*run)(void* user, int32_t count, rp_job job, void* context);
    int32_t threads;  ///< How many jobs can usefully run at once.
} rp_job_system;

/// Where a cast first touches the level.
typedef struct rp_level_hit {
    rp_position point;
    rp_vec3 normal;       ///< Out of the level.
    float fraction;       ///< Of the cast, 0 to 1.
    const char* surface;  ///< May be null. It is copied before the next cast.
} rp_level_hit;

/// The host's physics as the level: walls and floors, never fighters. A cast that touches fills
/// in `hit` and returns true. They are called on the thread that called the world.
typedef struct rp_level {
    void* user;
    rp_bool (*cast_ray)(void* user, const rp_position* from, const rp_position* to,
                        rp_level_hit* hit);
    /// Moves the capsule around `a`..`b` by `travel`, without turning it. `a` may equal `b`.
    rp_bool (*cast_capsule)(void* user, const rp_position* a, const rp_position* b, float radius,
                            const rp_vec3* travel, rp_level_hit* hit);
} rp_level;

/// The host's files, in place of the disk.
typedef struct rp_file_reader {
    void* user;
    /// False if there is no such file. The bytes are copied before the next read.
    rp_bool (*read)(void* user, const char* path, const void** bytes, size_t* count);
} rp_file_reader;

// ---- Models ------------------------------------------------------------------------------------

/// A bone of a model.
typedef struct rp_bone_def {
    size_t struct_size;
    const char* name;
    int32_t parent;     ///< Its index, or -1. Bones may come in any order.
    rp_transform rest;  ///< In the parent's space.
} rp_bone_def;

/// What a channel moves.
typedef int32_t rp_property;
enum { RP_PROPERTY_TRANSLATION, RP_PROPERTY_ROTATION, RP_PROPERTY_SCALE };

/// How a channel goes from key to key.
typedef int32_t rp_interpolation;
enum { RP_INTERPOLATION_LINEAR, RP_INTERPOLATION_STEP, RP_INTERPOLATION_CUBIC };

/// The keys of one property of one bone, laid out as in glTF.
typedef struct rp_channel_def {
    size_t struct_size;
    int32_t bone;
    rp_property property;
    rp_interpolation interpolation;
    const float* times;  ///< Seconds, from 0 up, strictly rising.
    size_t time_count;
    /// Three a key, or four for a rotation. A cubic key has in-tangent, value and out-tangent.
    const float* values;
    size_t value_count;
} rp_channel_def;

/// An animation.
typedef struct rp_clip_def {
    size_t struct_size;
    const char* name;
    const rp_channel_def* channels;
    size_t channel_count;
} rp_clip_def;

/// A skeleton and its clips.
typedef struct rp_model_def {
    size_t struct_size;
    const rp_bone_def* bones;
    size_t bone_count;
    const rp_clip_def* clips;
    size_t clip_count;
} rp_model_def;

/// What a pose's transforms are relative to.
typedef int32_t rp_space;
enum { RP_SPACE_PARENT, RP_SPACE_MODEL };

/// A bone as a model has it. Its name lasts as long as the handle.
typedef struct rp_bone_info {
    const char* name;
    int32_t parent;
    rp_transform rest;
} rp_bone_info;

/// A clip as a model has it. Its name lasts as long as the handle.
typedef struct rp_clip_info {
    const char* name;
    double seconds;
} rp_clip_info;

/// Checks a skeleton and its clips.
RP_API rp_result rp_model_create(const rp_model_def* def, rp_model** model);
/// Reads a glTF or GLB file. A null `reader` is the disk.
RP_API rp_result rp_model_load(const char* path, const rp_file_reader* reader, rp_model** model);
/// Libraries that use it are not affected. Here and below, destroying null does nothing.
RP_API rp_result rp_model_destroy(rp_model* model);
/// How many transforms a pose has.
RP_API rp_result rp_model_bone_count(rp_model* model, int32_t* count);
/// The bone at `index`.
RP_API rp_result rp_model_bone(rp_model* model, int32_t index, rp_bone_info* bone, size_t size);
/// How many clips it has.
RP_API rp_result rp_model_clip_count(rp_model* model, int32_t* count);
/// The clip at `index`.
RP_API rp_result rp_model_clip(rp_model* model, int32_t index, rp_clip_info* clip, size_t size);
/// Writes a transform for each bone, as the clip at index `clip` has it at `seconds`.
RP_API rp_result rp_model_sample(rp_model* model, int32_t clip, double seconds, rp_space space,
                                 rp_transform* bones, size_t bone_count);

// ---- Combat data -------------------------------------------------------------------------------

/// The way a capsule runs.
typedef int32_t rp_axis;
enum { RP_AXIS_Y, RP_AXIS_X, RP_AXIS_Z, RP_AXIS_MINUS_Y, RP_AXIS_MINUS_X, RP_AXIS_MINUS_Z };

/// A segment with a radius. It starts at `offset` from `bone`, and runs either `length` along
/// `axis`, or to the origin of `to_bone` and `extra` further.
typedef struct rp_capsule {
    const char* bone;  ///< A socket or bone. Null: the grip for a hitbox, the actor for a hurtbox.
    const char* to_bone;
    rp_vec3 offset;
    rp_axis axis;
    float length;
    float extra;
    float radius;
} rp_capsule;

/// A part that can be hit.
typedef struct rp_hurtbox_def {
    size_t struct_size;
    const char* name;  ///< Null: the bone's name.
    rp_capsule capsule;
    rp_bool has_box;
    rp_vec3 box;  ///< Half sizes of a box centred on the capsule's start, in its place.
    double multiplier;
    int32_t rank;
    const rp_data_entry* data;
    size_t data_count;
} rp_hurtbox_def;

/// A named frame: a rig's slot or socket, on a bone, or a weapon's socket, in its grip.
typedef struct rp_socket_def {
    size_t struct_size;
    const char* name;
    const char* bone;
    rp_vec3 at;
    rp_quat rotation;
} rp_socket_def;

/// A kind of body.
typedef struct rp_rig_def {
    size_t struct_size;
    const char* name;
    rp_model* model;  ///< Null: a bare body.
    float scale;      ///< Metres to one of the model's units.
    float body_radius;
    float body_height;
    float eye;
    const char* idle;
    rp_bool has_turn_rate;
    double turn_rate;  ///< Degrees a second. Without one it turns at once.
    const char* aim_bone;
    const char* const* lock_points;
    size_t lock_point_count;
    const char* unarmed;
    const rp_socket_def* slots;
    size_t slot_count;
    const rp_socket_def* sockets;
    size_t socket_count;
    const rp_hurtbox_def* hurtboxes;  ///< None: the body, named "body".
    size_t hurtbox_count;
} rp_rig_def;

/// A shape that strikes.
typedef struct rp_hitbox_def {
    size_t struct_size;
    rp_capsule capsule;
    rp_bool has_view;
    float view;  ///< Casts a sphere of the capsule's radius this far from the eye.
    rp_bool through_walls;
} rp_hitbox_def;

/// How often a swing may hit.
typedef int32_t rp_policy;
enum {
    RP_POLICY_ONCE_PER_TARGET,
    RP_POLICY_FIRST_HIT_ONLY,
    RP_POLICY_REHIT_AFTER_DELAY,
    RP_POLICY_UNLIMITED
};

/// What a swing does to its own team.
typedef int32_t rp_teammates;
enum { RP_TEAMMATES_PUSH, RP_TEAMMATES_IGNORE, RP_TEAMMATES_HURT };

/// The shapes of one of a weapon's attacks.
typedef struct rp_hitbox_row_def {
    size_t struct_size;
    const char* name;
    const rp_hitbox_def* strike;
    size_t strike_count;
    const rp_capsule* rebound;
    size_t rebound_count;
    const rp_capsule* spark;
    size_t spark_count;
    rp_policy policy;
    rp_teammates teammates;
    rp_action_time rehit;
    const char* const* layers;  ///< Null: all.
    size_t layer_count;
    rp_bool clash;
} rp_hitbox_row_def;

/// The way a blow pushes.
typedef int32_t rp_knockback_along;
enum { RP_KNOCKBACK_FACING, RP_KNOCKBACK_AWAY, RP_KNOCKBACK_BLADE };

/// The effects of one of a weapon's attacks.
typedef struct rp_damage_row_def {
    size_t struct_size;
    const char* name;
    double amount;
    float knockback;  ///< m/s, horizontal.
    rp_knockback_along knockback_along;
    float lift;  ///< m/s, upward.
    rp_bool blockable;
    rp_bool parryable;
    double hit_stop;  ///< Seconds.
    double backstab;
    double cleave;
    const rp_data_entry* data;
    size_t data_count;
} rp_damage_row_def;

/// How a weapon's lunges slide.
typedef struct rp_lunge_def {
    size_t struct_size;
    float speed;  ///< m/s with no target. 0 turns lunging off.
    float target_speed;
    float range;
    float radius;
    rp_bool ledge_guard;
    rp_bool wait;
} rp_lunge_def;

/// The action that an input requests in a stance.
typedef struct rp_move {
    const char* stance;  ///< Null: "default".
    const char* input;
    const char* action;
} rp_move;

/// A weapon.
typedef struct rp_weapon_def {
    size_t struct_size;
    const char* name;
    const char* base;
    const rp_socket_def* sockets;
    size_t socket_count;
    const rp_move* moveset;
    size_t move_count;
    const rp_lunge_def* lunge;  ///< Null: the base's, or the defaults.
    const rp_hitbox_row_def* hitboxes;
    size_t hitbox_count;
    const rp_damage_row_def* damage;
    size_t damage_count;
} rp_weapon_def;

/// What a window does while it is open.
typedef int32_t rp_window_kind;
enum {
    RP_WINDOW_DAMAGE,
    RP_WINDOW_IFRAMES,
    RP_WINDOW_PARRY,
    RP_WINDOW_BLOCK,
    RP_WINDOW_ARMOR,
    RP_WINDOW_TAGS,
    RP_WINDOW_BUFFER,
    RP_WINDOW_CANCEL
};

/// The action that an input requests within a window.
typedef struct rp_follow_up {
    const char* input;
    const char* action;
} rp_follow_up;

/// A stretch of an action, or one that the host opens (which has no `from`, `to` or `at`).
typedef struct rp_window_def {
    size_t struct_size;
    rp_window_kind kind;
    rp_action_time from;
    rp_action_time to;
    rp_action_time at;
    const char* hitboxes;
    const char* profile;
    const char* damage;
    const char* slot;  ///< Null: "right".
    int32_t group;
    int32_t rank;
    double multiplier;
    rp_bool final;
    rp_bool has_policy;
    rp_policy policy;
    rp_action_time rehit;
    const rp_data_entry* data;
    size_t data_count;
    float arc;
    double absorb;
    const char* const* tags;
    size_t tag_count;
    const char* const* into;  ///< None: any action.
    size_t into_count;
    const rp_follow_up* next;
    size_t next_count;
    rp_bool on_move;
} rp_window_def;

/// An attack, a dodge, a guard or the like.
typedef struct rp_action_def {
    size_t struct_size;
    const char* name;
    const char* clip;
    rp_action_time duration;  ///< Left out: the clip's length.
    double rate;
    double fps;
    rp_action_time blend_in;
    rp_action_time blend_out;
    const char* root_motion;
    rp_bool follow_aim;
    rp_bool lunge;
    rp_action_time loop_from;
    rp_action_time loop_to;
    const char* loop_while;  ///< The input that keeps it looping.
    const char* on_hit;
    double cost;
    rp_action_time cooldown;
    const char* const* tags;
    size_t tag_count;
    const char* const* blocked_by;
    size_t blocked_by_count;
    rp_action_time tie;
    const char* start_shake;
    const char* hit_shake;
    const char* wall_shake;
    const rp_window_def* windows;
    size_t window_count;
    const rp_data_entry* data;
    size_t data_count;
} rp_action_def;

/// The kind of a trace's or a query's shape.
typedef int32_t rp_shape_kind;
enum { RP_SHAPE_LINE, RP_SHAPE_SPHERE, RP_SHAPE_CAPSULE, RP_SHAPE_BOX };

/// The shape of a trace or a query.
typedef struct rp_shape {
    rp_shape_kind kind;
    float radius;       ///< Of a sphere or capsule.
    float half_height;  ///< Of a capsule along +Y, caps included.
    rp_vec3 half_size;  ///< Of a box.
    rp_quat rotation;   ///< Of a query's box. All zeros: none.
} rp_shape;

/// Which sockets a trace joins.
typedef int32_t rp_trace_method;
enum { RP_TRACE_SAME_SOCKET, RP_TRACE_BETWEEN_SOCKETS, RP_TRACE_ACROSS_SOCKETS };

/// A trace along sockets.
typedef struct rp_profile_def {
    size_t struct_size;
    const char* name;  ///< Its tag.
    const char* on;    ///< A slot, or "body". Null: "right".
    const char* const* sockets;
    size_t socket_count;
    const char* include;
    const char* skip;
    rp_trace_method method;
    rp_shape shape;
    float min_speed;
    rp_bool exact;
    rp_bool complex_collision;  ///< The file's `complex`.
    rp_bool ignore_self;
} rp_profile_def;

/// How a query is shown. Colours are 0xRRGGBB.
typedef struct rp_draw_def {
    size_t struct_size;
    uint32_t color;
    uint32_t hit_color;
    double seconds;
} rp_draw_def;

/// A way to find a target.
typedef struct rp_targeting_def {
    size_t struct_size;
    const char* name;  ///< Only a library's needs one.
    rp_shape shape;
    float range;
    float angle_weight;
    const char* tag;            ///< What a target must hold. It is required.
    const char* const* layers;  ///< Null: "pawn".
    size_t layer_count;
    rp_bool sight;
    rp_bool has_lose_range;
    float lose_range;
    double lose_hidden;
    const rp_draw_def* draw;  ///< Null: it is not drawn.
} rp_targeting_def;

/// The curve of a shake.
typedef int32_t rp_wave;
enum { RP_WAVE_SINE, RP_WAVE_NOISE };

/// One axis of a shake.
typedef struct rp_oscillation {
    float amplitude;
    float hertz;
} rp_oscillation;

/// A camera shake. Turns are in degrees, and moves in metres.
typedef struct rp_shake_def {
    size_t struct_size;
    const char* name;
    double duration;
    double blend_in;
    double blend_out;
    float rotation_scale;
    float location_scale;
    rp_wave wave;
    rp_oscillation pitch, yaw, roll, fov, forward, side, up;
} rp_shake_def;

/// Triangles that pieces of the level can share. They block from both sides.
typedef struct rp_mesh_def {
    size_t struct_size;
    const char* name;
    const rp_vec3* vertices;
    size_t vertex_count;
    const uint32_t* indices;  ///< Three a triangle.
    size_t index_count;
} rp_mesh_def;

/// Whose view of a guard counts under rewind.
typedef int32_t rp_favor;
enum { RP_FAVOR_DEFENDER, RP_FAVOR_ATTACKER };

/// A file's `[world]`.
typedef struct rp_world_settings {
    size_t struct_size;
    double beat;  ///< Beats a second. 0: each step is one beat.
    float gravity;
    float braking;
    double max_rewind;
    rp_favor favor;
    rp_bool apply_health, apply_interrupt, apply_hit_stop, apply_launch;
    float rebound_angle;
    float rebound_height;
    double parry_grace;
} rp_world_settings;

/// What a server accepts in a client's query.
typedef struct rp_limits {
    size_t struct_size;
    float max_distance;
    float min_size;
    float max_size;
    float max_origin;
} rp_limits;

/// A model that stands for a file that the TOML names.
typedef struct rp_model_file {
    const char* path;  ///< Relative to the library's own file.
    rp_model* model;
} rp_model_file;

/// Combat data: a TOML file, definitions from code, or both. The file must be sound alone. A
/// definition from code is added to it, and replaces the file's of the same name.
typedef struct rp_library_def {
    size_t struct_size;
    const char* path;              ///< Of the TOML file. With `text` it is only a name.
    const char* text;              ///< The TOML itself, in place of reading `path`.
    const rp_file_reader* reader;  ///< Null: the disk.
    const rp_model_file* models;
    size_t model_count;
    const rp_world_settings* world;  ///< Null: the file's, or the defaults.
    const rp_limits* limits;         ///< Likewise.
    const rp_rig_def* rigs;
    size_t rig_count;
    const rp_weapon_def* weapons;
    size_t weapon_count;
    const rp_action_def* actions;
    size_t action_count;
    const rp_profile_def* profiles;
    size_t profile_count;
    const rp_targeting_def* targeting;
    size_t targeting_count;
    const rp_shake_def* shakes;
    size_t shake_count;
    const rp_mesh_def* meshes;
    size_t mesh_count;
} rp_library_def;

/// What to add to the camera. Turns are in degrees, and moves in metres.
typedef struct rp_shake_offset {
    float pitch, yaw, roll, fov, forward, side, up;
} rp_shake_offset;

/// Checks every value and name.
RP_API rp_result rp_library_create(const rp_library_def* def, rp_library** library);
/// Reads a TOML file from the disk, with all that it includes and names.
RP_API rp_result rp_library_load(const char* path, rp_library** library);
/// Worlds and clients that use it are not affected.
RP_API rp_result rp_library_destroy(rp_library* library);
/// Equal for two libraries whose data is the same, on any machine.
RP_API rp_result rp_library_fingerprint(rp_library* library, uint64_t* fingerprint);
/// Its `[world]`, to change and give to a world. `settings` must be a valid definition already.
RP_API rp_result rp_library_settings(rp_library* library, rp_world_settings* settings);
/// A new handle to a rig's model, which the caller destroys. A bare body's has no bones.
RP_API rp_result rp_library_rig_model(rp_library* library, const char* rig, rp_model** model);
/// The offset `seconds` after a shake began; zero before it and after its end.
RP_API rp_result rp_library_shake_offset(rp_library* library, const char* shake, double seconds,
                                         rp_shake_offset* offset);

// ---- A world and its time ----------------------------------------------------------------------

/// A fight's settings, and what the host lends it.
typedef struct rp_world_def {
    size_t struct_size;
    const rp_world_settings* settings;  ///< Null: the library's.
    const char* simd;                   ///< Null: the best that the CPU runs.
    const rp_allocator* allocator;      ///< Null: malloc.
    const rp_job_system* jobs;          ///< Null: all work is on the stepping thread.
    const rp_level* level;              ///< Used beside any pieces that are added.
    double history;  ///< Seconds of the past to keep for reading poses and jumps.
} rp_world_def;

/// What happened. Later releases may add kinds.
typedef int32_t rp_event_kind;
enum {
    RP_EVENT_STARTED,
    RP_EVENT_ENDED,
    RP_EVENT_REFUSED,
    RP_EVENT_HIT,
    RP_EVENT_BLOCKED,
    RP_EVENT_PARRIED,
    RP_EVENT_DODGED,
    RP_EVENT_CLASH,
    RP_EVENT_REBOUND,
    RP_EVENT_SPARK,
    RP_EVENT_DIED,
    RP_EVENT_LUNGE,
    RP_EVENT_TARGET_STARTED,
    RP_EVENT_TARGET_STOPPED,
    RP_EVENT_TARGET_FAILED,
    RP_EVENT_SHAKE,
    RP_EVENT_WARNING
};

/// Why an action ended or was refused, or why a lock stopped or failed.
typedef int32_t rp_reason;
enum {
    RP_REASON_NONE,
    RP_REASON_FINISHED,
    RP_REASON_CANCELLED,
    RP_REASON_INTERRUPTED,
    RP_REASON_HIT,
    RP_REASON_REBOUND,
    RP_REASON_PARRIED,
    RP_REASON_CLASH,
    RP_REASON_DIED,
    RP_REASON_DEAD,
    RP_REASON_BLOCKED,
    RP_REASON_COOLDOWN,
    RP_REASON_BUSY,
    RP_REASON_STAMINA,
    RP_REASON_INVALID,
    RP_REASON_RELEASED,
    RP_REASON_SWITCHED,
    RP_REASON_REMOVED,
    RP_REASON_RANGE,
    RP_REASON_HIDDEN
};

/// Where an event stands on a client. Play effects for predicted and reported; each plays once.
typedef int32_t rp_standing;
enum {
    RP_STANDING_REPORTED,   ///< The authority's, and not predicted. A world's events are all this.
    RP_STANDING_PREDICTED,  ///< The client's own guess. Exactly one of the next two follows.
    RP_STANDING_CONFIRMED,  ///< The server's version of a prediction.
    RP_STANDING_REJECTED    ///< A prediction again, which did not happen.
};

/// Something that a step decided. docs/command-line.md lists the fields that each kind fills.
typedef struct rp_event {
    rp_event_kind kind;
    rp_reason reason;
    double t;            ///< World seconds.
    rp_actor_id actor;   ///< The one who acted, or who died. It may have been removed since.
    rp_actor_id target;  ///< For a death, the killer.
    const char* actor_key;
    const char* target_key;
    const char* action;
    uint32_t swing;  ///< Counts the actor's swings from 1.
    int32_t group;
    int32_t rank;
    rp_bool final;
    rp_bool backstab;
    const char* weapon;
    const char* slot;
    const char* hitboxes;
    const char* profile;
    const char* damage_row;
    const char* hurtbox;
    const char* bone;
    const char* surface;  ///< Of the level, for a rebound or a spark.
    rp_position point;    ///< On the hurtbox or the level.
    rp_vec3 normal;       ///< Out of it.
    rp_vec3 velocity;     ///< Of the hitbox there, m/s.
    double damage;
    double hit_stop;            ///< Seconds.
    double held;                ///< Seconds that the action has looped.
    rp_vec3 launch;             ///< Knockback and lift, m/s.
    float speed;                ///< Of a lunge, m/s.
    rp_vec3 direction;          ///< Of a lunge.
    const rp_data_entry* data;  ///< Sorted by key.
    size_t data_count;
    const char* shake;
    const char* message;
    rp_standing standing;
    /// A rejected blow that no rewind could save: its attacker had been stopped, or its target
    /// killed, before the news could arrive.
    rp_bool overtaken;
    uint64_t prediction;  ///< Ties a client's prediction to its outcome, or is 0.
} rp_event;

/// The spelling in files and JSON, such as "target_started". Empty for what is no kind.
RP_API const char* rp_event_kind_name(rp_event_kind kind);
/// As above: "finished".
RP_API const char* rp_reason_name(rp_reason reason);

/// A null `def` is the defaults, here and wherever a definition is called `options`.
RP_API rp_result rp_world_create(rp_library* library, const rp_world_def* def, rp_world** world);
/// Its server must be destroyed first.
RP_API rp_result rp_world_destroy(rp_world* world);
/// Moves the clock on by `seconds`, and runs the whole beats that are due.
RP_API rp_result rp_world_step(rp_world* world, double seconds);
/// Runs what is left as a short beat, in place of a step: for the end of a fight.
RP_API rp_result rp_world_flush(rp_world* world);
/// The sum of the steps.
RP_API rp_result rp_world_now(rp_world* world, double* seconds);
/// Where the last beat ended; less than a beat before now.
RP_API rp_result rp_world_simulated(rp_world* world, double* seconds);
/// What the last step decided, in that order.
RP_API rp_result rp_world_events(rp_world* world, const rp_event** events, size_t* count,
                                 size_t item_size);
/// Of every event so far and the actors' present state.
RP_API rp_result rp_world_hash(rp_world* world, uint64_t* hash);

// ---- Actors ------------------------------------------------------------------------------------

/// Who moves an actor.
typedef int32_t rp_movement;
enum {
    RP_MOVEMENT_HOST,       ///< The engine places it. Launches and lunges are only reported.
    RP_MOVEMENT_KINEMATIC,  ///< It follows its velocity and nothing else, and stops nobody.
    RP_MOVEMENT_WALKING     ///< The built-in mover: gravity, walls, knockback, lunges, root motion.
};

/// A weapon in a slot.
typedef struct rp_equipment {
    const char* slot;
    const char* weapon;
} rp_equipment;

/// A fighter or a prop.
typedef struct rp_actor_def {
    size_t struct_size;
    const char* key;  ///< Unique, 1 to 63 bytes. Exact ties and the hash go by it.
    const char* rig;
    rp_position at;
    double yaw;
    double pitch;
    float scale;
    rp_movement movement;
    rp_vec3 velocity;
    const rp_equipment* weapons;
    size_t weapon_count;
    const char* stance;  ///< Null: "default".
    rp_bool has_health;
    double health;  ///< Without it the actor is hit all the same, and keeps no account.
    double shield;
    rp_bool has_stamina;
    double stamina;  ///< Without it the actor pays no costs.
    rp_bool has_team;
    int32_t team;
    rp_bool prop;
    const char* layer;  ///< Null: "pawn".
    const char* const* tags;
    size_t tag_count;
    double view_delay;
    double idle_phase;  ///< Seconds into the idle clip at world time 0.
    uint64_t user_data;
} rp_actor_def;

/// An actor as of the last beat. Its text lasts as long as the world.
typedef struct rp_actor_state {
    char key[64];
    const char* rig;
    const char* action;  ///< Empty: none is running.
    const char* stance;
    uint64_t user_data;
    rp_position at;
    rp_vec3 velocity;
    int32_t open_windows;  ///< Of every kind, the host's included.
    double yaw;            ///< Of the body, -180 to 180.
    double aim_yaw;
    double pitch;
    rp_bool dead;
    rp_bool airborne;
    rp_bool frozen;  ///< By hit-stop.
    rp_bool has_health;
    double health;
    double shield;
    rp_bool has_stamina;
    double stamina;
    double action_time;  ///< Seconds on the action's clock.
    rp_actor_id lock_target;
} rp_actor_state;

/// The actor can be given inputs at once, and is in the fight from now.
RP_API rp_result rp_world_spawn(rp_world* world, const rp_actor_def* def, rp_actor_id* actor);
/// Takes it out of the fight.
RP_API rp_result rp_world_remove(rp_world* world, rp_actor_id actor, double when);
/// Whether the id names an actor.
RP_API rp_result rp_world_contains(rp_world* world, rp_actor_id actor, rp_bool* contains);
/// All zeros if no actor has that key.
RP_API rp_result rp_world_find(rp_world* world, const char* key, rp_actor_id* actor);
/// In the order of their keys.
RP_API rp_result rp_world_actors(rp_world* world, const rp_actor_id** actors, size_t* count);
/// An actor as of the last beat.
RP_API rp_result rp_world_state(rp_world* world, rp_actor_id actor, rp_actor_state* state,
                                size_t size);
/// An empty name empties the slot. Windows that are open on the slot close.
RP_API rp_result rp_world_equip(rp_world* world, rp_actor_id actor, const char* slot,
                                const char* weapon, double when);
/// Chooses which of its weapon's movesets its presses use.
RP_API rp_result rp_world_set_stance(rp_world* world, rp_actor_id actor, const char* stance,
                                     double when);
/// Switches the hurtboxes of that name on or off.
RP_API rp_result rp_world_enable_hurtbox(rp_world* world, rp_actor_id actor, const char* hurtbox,
                                         rp_bool enabled, double when);
/// How old the world on this actor's screen is. Each swing keeps the delay it began with.
RP_API rp_result rp_world_set_view_delay(rp_world* world, rp_actor_id actor, double seconds,
                                         double when);

// ---- Movement and poses ------------------------------------------------------------------------

/// An actor at one of the host's frames, with a pose that is not copied.
typedef struct rp_lent_pose {
    rp_actor_id actor;
    rp_position at;
    double yaw;
    /// One for each needed bone, in parent space, unscaled, with rotations of unit length.
    const rp_transform* bones;
    size_t bone_count;
    /// The corners of a box that holds the hurtboxes from the last frame to this one, in the
    /// actor's frame and before its scale. Hits outside it are lost.
    rp_vec3 low, high;
    rp_bool place_cut;
    rp_bool pose_cut;
} rp_lent_pose;

/// Where an actor that the host moves is at `time`. It goes straight there, or with `cut` jumps.
RP_API rp_result rp_world_place(rp_world* world, rp_actor_id actor, double time, rp_position at,
                                double yaw, rp_bool cut);
/// Nothing is swept on the way.
RP_API rp_result rp_world_teleport(rp_world* world, rp_actor_id actor, rp_position to, double when);
/// For a kinematic or walking actor, in m/s.
RP_API rp_result rp_world_set_velocity(rp_world* world, rp_actor_id actor, rp_vec3 velocity,
                                       double when);
/// The body follows the yaw, unless the host moves it.
RP_API rp_result rp_world_aim_yaw(rp_world* world, rp_actor_id actor, double yaw, double when);
/// From -90 to 90.
RP_API rp_result rp_world_aim_pitch(rp_world* world, rp_actor_id actor, double pitch, double when);
/// Leaves the ground at `speed` m/s, unless airborne, sliding or holding `Lock.Jump`.
RP_API rp_result rp_world_jump(rp_world* world, rp_actor_id actor, float speed, double when);
/// The host's pose at `time`, one transform for each bone of the rig's model. Times may not go
/// back. With `cut` the last pose holds until this one, and nothing between them is swept.
RP_API rp_result rp_world_set_pose(rp_world* world, rp_actor_id actor, double time,
                                   const rp_transform* bones, size_t bone_count, rp_space space,
                                   rp_bool cut);
/// Places and poses a crowd. The bones must stay as they are until the second step from now has
/// returned. A pose with a fault is left out, and the error names the first such.
RP_API rp_result rp_world_lend_poses(rp_world* world, double time, const rp_lent_pose* poses,
                                     size_t pose_count);
/// The bones that the library's shapes need on this actor's rig, as indices in its model.
RP_API rp_result rp_world_needed_bones(rp_world* world, rp_actor_id actor, const int32_t** bones,
                                       size_t* count);
/// Those who could hit or be hit in a step of `seconds`. The others can go without a pose.
RP_API rp_result rp_world_actors_needing_poses(rp_world* world, double seconds,
                                               const rp_actor_id** actors, size_t* count);
/// Writes a clip-driven actor's bones in parent space, at a time in the kept past.
RP_API rp_result rp_world_read_pose(rp_world* world, rp_actor_id actor, double time,
                                    rp_transform* bones, size_t bone_count);
/// The times in (from, to] of the kept past at which a clip-driven actor's bones jump.
RP_API rp_result rp_world_jumps(rp_world* world, rp_actor_id actor, double from, double to,
                                const double** times, size_t* count);

// ---- Actions, windows and traces ---------------------------------------------------------------

/// How to start an action.
typedef struct rp_start_options {
    size_t struct_size;
    rp_bool host_clock;  ///< The clock moves only by setting the playback and by seeking.
    rp_bool has_lunge_target;
    rp_actor_id lunge_target;   ///< Replaces the lunge's own query. Nobody gives the plain slide.
    const rp_actor_id* ignore;  ///< At most 8 actors that its swings pass through.
    size_t ignore_count;
} rp_start_options;

/// Gives a started or a refused event.
RP_API rp_result rp_world_start(rp_world* world, rp_actor_id actor, const char* action,
                                const rp_start_options* options, double when);
/// Holds an input, and requests the action that the moveset gives it.
RP_API rp_result rp_world_press(rp_world* world, rp_actor_id actor, const char* input, double when);
/// Lets go of an input.
RP_API rp_result rp_world_release(rp_world* world, rp_actor_id actor, const char* input,
                                  double when);
/// Ends the running action.
RP_API rp_result rp_world_cancel(rp_world* world, rp_actor_id actor, double when);
/// Replaces the running action's rate. 0 pauses it.
RP_API rp_result rp_world_set_rate(rp_world* world, rp_actor_id actor, double rate, double when);
/// For an action on the host's clock: over the step of `seconds` that comes next, it plays to
/// `position`. Every window on the way counts.
RP_API rp_result rp_world_set_playback(rp_world* world, rp_actor_id actor, double position,
                                       double seconds);
/// Moves the running action's clock, crossing no window on the way.
RP_API rp_result rp_world_seek(rp_world* world, rp_actor_id actor, double position, double when);
/// Opens a window of the host's own. Its swing passes through the actors in `ignore`, 8 at most.
RP_API rp_result rp_world_open(rp_world* world, rp_actor_id actor, const rp_window_def* def,
                               const rp_actor_id* ignore, size_t ignore_count, double when,
                               rp_window_id* window);
/// A window that a rule or a change of weapon has closed already is a stale handle.
RP_API rp_result rp_world_close(rp_world* world, rp_window_id window, double when);
/// Lets a swing hit `target` again, as if it never had.
RP_API rp_result rp_world_forget(rp_world* world, rp_actor_id actor, uint32_t swing,
                                 rp_actor_id target, double when);
/// Adds a profile to this actor's set, or replaces the one with that tag.
RP_API rp_result rp_world_register_profile(rp_world* world, rp_actor_id actor,
                                           const rp_profile_def* def, double when);
/// Takes a profile out of this actor's set.
RP_API rp_result rp_world_unregister_profile(rp_world* world, rp_actor_id actor, const char* tag,
                                             double when);
/// Moves a profile to another slot's weapon, or to "body". A live trace goes on there.
RP_API rp_result rp_world_set_profile_mesh(rp_world* world, rp_actor_id actor, const char* tag,
                                           const char* on, double when);
/// Unregisters all of this actor's profiles, the library's included.
RP_API rp_result rp_world_clear_profiles(rp_world* world, rp_actor_id actor, double when);
/// Switches a profile on, as a new swing, or off. With an empty row its hits do no damage.
RP_API rp_result rp_world_trace(rp_world* world, rp_actor_id actor, const char* tag, rp_bool on,
                                const char* damage_row, double when);

// ---- Tags and health ---------------------------------------------------------------------------

/// Holds a tag once more.
RP_API rp_result rp_world_add_tag(rp_world* world, rp_actor_id actor, const char* tag, double when);
/// Releases one of the host's own holds.
RP_API rp_result rp_world_remove_tag(rp_world* world, rp_actor_id actor, const char* tag,
                                     double when);
/// Whether it holds `tag` or one below it. False for an actor that is gone.
RP_API rp_result rp_world_has_tag(rp_world* world, rp_actor_id actor, const char* tag,
                                  rp_bool* holds);
/// Sorted.
RP_API rp_result rp_world_tags(rp_world* world, rp_actor_id actor, const char* const** tags,
                               size_t* count);
/// Damage from outside the fight: shield first, and it can kill, but does not interrupt.
RP_API rp_result rp_world_hurt(rp_world* world, rp_actor_id actor, double amount, rp_actor_id by,
                               double when);
/// Adds health to a living actor. The host keeps its own maximum.
RP_API rp_result rp_world_heal(rp_world* world, rp_actor_id actor, double amount, double when);
/// Brings it back with that health.
RP_API rp_result rp_world_revive(rp_world* world, rp_actor_id actor, double health, double when);
/// Replaces its shield.
RP_API rp_result rp_world_set_shield(rp_world* world, rp_actor_id actor, double shield,
                                     double when);
/// Adds stamina.
RP_API rp_result rp_world_restore_stamina(rp_world* world, rp_actor_id actor, double amount,
                                          double when);

// ---- Targeting ---------------------------------------------------------------------------------

/// The parts of a query that are not in its definition.
typedef struct rp_query_options {
    size_t struct_size;
    rp_bool has_start;
    rp_position start;  ///< Without it, the asker's eye.
    rp_bool has_end;
    rp_position end;            ///< Without it, `range` from the start along the aim.
    const rp_actor_id* ignore;  ///< At most 8.
    size_t ignore_count;
} rp_query_options;

/// An actor that a query found.
typedef struct rp_target_match {
    rp_actor_id actor;
    double score;  ///< Metres between positions, plus the angle's weight. Lowest first.
} rp_target_match;

/// What a lunge would do.
typedef struct rp_lunge {
    rp_actor_id target;  ///< All zeros: none.
    float speed;
    rp_vec3 direction;
} rp_lunge;

/// The way to move a lock.
typedef int32_t rp_side;
enum { RP_SIDE_LEFT, RP_SIDE_RIGHT };

/// Writes the best matches as of the last beat, as many as fit, and gives how many there are.
RP_API rp_result rp_world_query(rp_world* world, rp_actor_id asker, const rp_targeting_def* def,
                                rp_target_match* matches, size_t match_count,
                                const rp_query_options* options, int32_t* found);
/// Locks on by one of the library's ways. Gives a target-started or a target-failed event.
RP_API rp_result rp_world_lock(rp_world* world, rp_actor_id actor, const char* targeting,
                               const rp_query_options* options, double when);
/// As above. Numbers in `def` that are not valid give a target-failed event, which says why.
RP_API rp_result rp_world_lock_with(rp_world* world, rp_actor_id actor, const rp_targeting_def* def,
                                    const rp_query_options* options, double when);
/// Moves the lock to the next target on that side.
RP_API rp_result rp_world_switch_target(rp_world* world, rp_actor_id actor, rp_side side,
                                        double when);
/// Moves the lock to the next of its target's lock points.
RP_API rp_result rp_world_next_lock_point(rp_world* world, rp_actor_id actor, double when);
/// Lets go of the target.
RP_API rp_result rp_world_unlock(rp_world* world, rp_actor_id actor, double when);
/// Where this actor's lock aims, as of the last beat. It fails if there is no lock.
RP_API rp_result rp_world_lock_point(rp_world* world, rp_actor_id actor, rp_position* point);
/// What a lunge would do, as of the last beat.
RP_API rp_result rp_world_find_lunge(rp_world* world, rp_actor_id actor, rp_lunge* lunge);
/// The host's slide is over, so a lunge that waits may strike.
RP_API rp_result rp_world_end_slide(rp_world* world, rp_actor_id actor, double when);

// ---- The level, snapshots and debugging --------------------------------------------------------

/// A box, or a mesh of the library.
typedef struct rp_piece_def {
    size_t struct_size;
    rp_position at;  ///< A box's centre, or a mesh's origin.
    double yaw;
    rp_vec3 size;      ///< Full sizes of a box.
    float scale;       ///< Of a mesh.
    const char* mesh;  ///< Null: a box.
    const char* surface;
} rp_piece_def;

/// What a debug shape shows.
typedef int32_t rp_debug_role;
enum {
    RP_DEBUG_HITBOX,
    RP_DEBUG_HURTBOX,
    RP_DEBUG_GUARD,
    RP_DEBUG_TRAIL,
    RP_DEBUG_CONTACT,
    RP_DEBUG_CAST
};

/// A capsule around `a`..`b`. With radius 0 it is a line; boxes come as their edges.
typedef struct rp_debug_shape {
    rp_debug_role role;
    rp_actor_id actor;
    float radius;
    rp_position a, b;
    uint32_t color;  ///< 0xRRGGBB.
    double t;        ///< The world time that it shows.
    double seconds;  ///< How long from `t` the world lists it. 0: until the next beat.
} rp_debug_shape;

/// What came of a swing at an actor. docs/debugging.md describes each.
typedef int32_t rp_outcome;
enum {
    RP_OUTCOME_LANDED,
    RP_OUTCOME_MISSED,
    RP_OUTCOME_WINDOW_SHUT,
    RP_OUTCOME_ALREADY_HIT,
    RP_OUTCOME_OUTRANKED,
    RP_OUTCOME_WALL,
    RP_OUTCOME_DODGED,
    RP_OUTCOME_TOO_SLOW,
    RP_OUTCOME_NOT_NEAREST,
    RP_OUTCOME_FILTERED,
    RP_OUTCOME_CUT_SHORT
};

/// One thing that happened between a swing and an actor who came within a metre of it.
typedef struct rp_explanation {
    rp_actor_id actor;
    rp_actor_id target;
    const char* actor_key;
    const char* target_key;
    const char* action;
    uint32_t swing;  ///< 0: the action ended before the window opened.
    rp_outcome outcome;
    const char* cause;     ///< Which filter it was, or why the action ended early.
    double t;              ///< Of the closest approach, or the first contact with this outcome.
    float gap;             ///< Metres between the surfaces; 0 where they touched.
    int32_t shape;         ///< Its place in the row, from 0.
    const char* hitboxes;  ///< The row or profile.
    const char* hurtbox;
    rp_position point;         ///< On the hurtbox.
    rp_position hitbox_point;  ///< On the hitbox, `gap` away.
    double action_time;        ///< Seconds on the action's clock at `t`.
    double frame;              ///< The same in frames at the action's `fps`.
    double window_from;        ///< Seconds on the action's clock.
    double window_to;
} rp_explanation;

/// Such as "window_shut". Empty for what is no outcome.
RP_API const char* rp_outcome_name(rp_outcome outcome);

/// Adds a wall, a floor or the like.
RP_API rp_result rp_world_add_piece(rp_world* world, const rp_piece_def* def, double when,
                                    rp_piece_id* piece);
/// Takes a piece out of the level.
RP_API rp_result rp_world_remove_piece(rp_world* world, rp_piece_id piece, double when);
/// Bytes that saving would write now.
RP_API rp_result rp_world_snapshot_size(rp_world* world, size_t* bytes);
/// Writes the whole world, and gives the bytes used. Too small a buffer is left untouched.
RP_API rp_result rp_world_save(rp_world* world, void* buffer, size_t byte_count, size_t* used);
/// Becomes the saved world, whose ids are valid again. It needs the same library.
RP_API rp_result rp_world_restore(rp_world* world, const void* snapshot, size_t byte_count);
/// It is off at first, costs nothing while off, and changes no result.
RP_API rp_result rp_world_set_debug_draw(rp_world* world, rp_bool on);
/// All that there is to draw now.
RP_API rp_result rp_world_debug_shapes(rp_world* world, const rp_debug_shape** shapes,
                                       size_t* count, size_t item_size);
/// It is off at first, costs nothing while off, and changes no result.
RP_API rp_result rp_world_set_explain(rp_world* world, rp_bool on);
/// For the swings that the last step saw the end of.
RP_API rp_result rp_world_explanations(rp_world* world, const rp_explanation** explanations,
                                       size_t* count, size_t item_size);

// ---- The network layer -------------------------------------------------------------------------

/// Bytes. Neither side sends more in one datagram, or accepts more.
#define RP_LARGEST_DATAGRAM 1200

/// Why a request was refused or a connection ended. docs/network.md describes each.
typedef int32_t rp_cause;
enum {
    RP_CAUSE_NONE,
    RP_CAUSE_CLOSED,
    RP_CAUSE_TIMEOUT,
    RP_CAUSE_VERSION,
    RP_CAUSE_LIBRARY,
    RP_CAUSE_MALFORMED,
    RP_CAUSE_TOO_LARGE,
    RP_CAUSE_FLOOD,
    RP_CAUSE_NOT_YOURS,
    RP_CAUSE_BAD_VALUE,
    RP_CAUSE_TOO_FAST,
    RP_CAUSE_TOO_EARLY,
    RP_CAUSE_NOT_ALLOWED,
    RP_CAUSE_LIMITS,
    RP_CAUSE_LUNGE_TARGET
};

/// What has happened to a connection.
typedef int32_t rp_notice_kind;
enum { RP_NOTICE_JOINED, RP_NOTICE_REFUSED, RP_NOTICE_DROPPED };

/// News of a connection. Rules of the fight give the world's own refused events instead.
typedef struct rp_notice {
    rp_notice_kind kind;
    rp_client_id client;  ///< Zero on a client.
    rp_cause cause;
    const char* message;  ///< One line. Any text of the peer's in it is quoted and escaped.
} rp_notice;

/// Bytes to send. They may be lost, repeated or reordered.
typedef struct rp_datagram {
    rp_client_id client;  ///< Whom it is for. Zero on a client.
    const uint8_t* bytes;
    size_t byte_count;
} rp_datagram;

/// How a connection is doing.
typedef struct rp_link_stats {
    double round_trip;  ///< Seconds, smoothed.
    double view_delay;  ///< Seconds that the player's swings are rewound by.
    uint64_t bytes_sent;
    uint64_t bytes_received;
    uint64_t datagrams_sent;
} rp_link_stats;

/// A server's settings.
typedef struct rp_server_def {
    size_t struct_size;
    double snapshot_rate;  ///< A second, 5 to 120.
    double timeout;        ///< Seconds.
    int32_t max_clients;
    rp_bool rewind;  ///< False judges every swing against the present.
} rp_server_def;

/// A client's actor, and what the client may do with it.
typedef struct rp_player_def {
    size_t struct_size;
    const rp_actor_def* actor;  ///< It always walks.
    float max_speed;
    float max_jump;
    const char* const* actions;  ///< What it may start by name. Presses reach only the moveset.
    size_t action_count;
} rp_player_def;

/// A client's settings.
typedef struct rp_client_def {
    size_t struct_size;
    double timeout;        ///< Seconds.
    rp_bool debug_lunges;  ///< Keeps both sides' versions of each lunge.
} rp_client_def;

/// How far a client has come.
typedef int32_t rp_client_phase;
enum { RP_CLIENT_JOINING, RP_CLIENT_PLAYING, RP_CLIENT_CLOSED };

/// How to draw an actor now. Its text lasts as long as the client.
typedef struct rp_sighting {
    double time;  ///< At which to read its pose from the client's world.
    rp_position at;
    double yaw;
    double pitch;
    const char* clip;  ///< Empty: the rest pose.
    double clip_time;
    const char* action;  ///< The newest that is known.
} rp_sighting;

/// One side's version of a lunge.
typedef struct rp_lunge_version {
    double t;
    rp_position from;
    rp_position to;  ///< Where the slide ends if nothing stops it.
    rp_lunge lunge;
    const char* target_key;
} rp_lunge_version;

/// One lunge, as the client predicted it and as the server ran it.
typedef struct rp_lunge_comparison {
    rp_bool has_client;
    rp_lunge_version client;
    rp_bool has_server;
    rp_lunge_version server;
    const char* description;  ///< One line for a log.
} rp_lunge_comparison;

/// The spelling in logs, such as "too_fast". Empty for what is no cause.
RP_API const char* rp_cause_name(rp_cause cause);

/// The world needs a fixed beat. The game may use it as usual, but while the server lives it is
/// refused a step, a flush, a restore and a second server. A null `def` is the defaults.
RP_API rp_result rp_server_create(rp_world* world, const rp_server_def* def, rp_server** server);
/// Removes the clients' actors.
RP_API rp_result rp_server_destroy(rp_server* server);
/// For a peer that the transport has let in. Its actor is spawned once it has joined.
RP_API rp_result rp_server_connect(rp_server* server, const rp_player_def* player,
                                   rp_client_id* client);
/// Removes its actor, and tells it `why`, which may be empty. One that is gone is ignored.
RP_API rp_result rp_server_disconnect(rp_server* server, rp_client_id client, const char* why);
/// Any bytes at all. Those for a client that is gone are ignored.
RP_API rp_result rp_server_receive(rp_server* server, rp_client_id client, const void* datagram,
                                   size_t byte_count);
/// Steps the world, whose events can then be read.
RP_API rp_result rp_server_step(rp_server* server, double seconds);
/// What the last step made, to send.
RP_API rp_result rp_server_outgoing(rp_server* server, const rp_datagram** datagrams, size_t* count,
                                    size_t item_size);
/// Of the last step. Each client gets one dropped notice; send that step's datagrams first.
RP_API rp_result rp_server_notices(rp_server* server, const rp_notice** notices, size_t* count,
                                   size_t item_size);
/// All zeros until it has joined, and after it is dropped.
RP_API rp_result rp_server_actor_of(rp_server* server, rp_client_id client, rp_actor_id* actor);
/// How a client's connection is doing.
RP_API rp_result rp_server_stats(rp_server* server, rp_client_id client, rp_link_stats* stats,
                                 size_t size);

/// A null `def` is the defaults.
RP_API rp_result rp_client_create(rp_library* library, const rp_client_def* def,
                                  rp_client** client);
/// Its world goes with it.
RP_API rp_result rp_client_destroy(rp_client* client);
/// Any bytes at all. They take effect in the next step.
RP_API rp_result rp_client_receive(rp_client* client, const void* datagram, size_t byte_count);
/// Moves the client on by `seconds`.
RP_API rp_result rp_client_step(rp_client* client, double seconds);
/// Says goodbye in the next step's datagrams.
RP_API rp_result rp_client_disconnect(rp_client* client);
/// What the last step made, to send.
RP_API rp_result rp_client_outgoing(rp_client* client, const rp_datagram** datagrams, size_t* count,
                                    size_t item_size);
/// Of the last step.
RP_API rp_result rp_client_notices(rp_client* client, const rp_notice** notices, size_t* count,
                                   size_t item_size);
/// Of the last step, each with its standing.
RP_API rp_result rp_client_events(rp_client* client, const rp_event** events, size_t* count,
                                  size_t item_size);
/// If it debugs lunges, those that the last step settled.
RP_API rp_result rp_client_lunges(rp_client* client, const rp_lunge_comparison** lunges,
                                  size_t* count, size_t item_size);
/// Whether it is joining, playing or closed.
RP_API rp_result rp_client_state(rp_client* client, rp_client_phase* phase);
/// How the connection is doing.
RP_API rp_result rp_client_stats(rp_client* client, rp_link_stats* stats, size_t size);
/// Its own. All zeros unless it is playing.
RP_API rp_result rp_client_actor(rp_client* client, rp_actor_id* actor);
/// A world to ask about health, tags and poses. It is the client's, and refuses any change.
RP_API rp_result rp_client_world(rp_client* client, rp_world** world);
/// How to draw an actor now.
RP_API rp_result rp_client_see(rp_client* client, rp_actor_id actor, rp_sighting* sighting,
                               size_t size);

// Requests, as a world's. Each acts on the client at once. It fails unless the client has an actor,
// or if the server would refuse it.

/// Too fast a velocity is shortened.
RP_API rp_result rp_client_set_velocity(rp_client* client, rp_vec3 velocity);
/// The body follows the yaw.
RP_API rp_result rp_client_aim(rp_client* client, double yaw, double pitch);
/// Leaves the ground at `speed` m/s.
RP_API rp_result rp_client_jump(rp_client* client, float speed);
/// Holds an input, and requests the action that the moveset gives it.
RP_API rp_result rp_client_press(rp_client* client, const char* input);
/// Lets go of an input.
RP_API rp_result rp_client_release(rp_client* client, const char* input);
/// One of the actions that the server allows it by name.
RP_API rp_result rp_client_start(rp_client* client, const char* action);
/// Locks on by one of the library's ways.
RP_API rp_result rp_client_lock(rp_client* client, const char* targeting,
                                const rp_query_options* options);
/// Locks on by a way of its own, within the library's limits.
RP_API rp_result rp_client_lock_with(rp_client* client, const rp_targeting_def* def,
                                     const rp_query_options* options);
/// Moves the lock to the next target on that side.
RP_API rp_result rp_client_switch_target(rp_client* client, rp_side side);
/// Moves the lock to the next of its target's lock points.
RP_API rp_result rp_client_next_lock_point(rp_client* client);
/// Lets go of the target.
RP_API rp_result rp_client_unlock(rp_client* client);

// ---- Defaults ----------------------------------------------------------------------------------

/// Fills the first `size` bytes of the definition whose type is named, such as "rp_actor_def".
/// It is for other languages; C has the functions below, which carry this header's sizes.
RP_API rp_result rp_defaults(const char* type, void* def, size_t size);

#define RP_DEFAULT(type, function)            \
    static inline type function(void) {       \
        type def;                             \
        rp_defaults(#type, &def, sizeof def); \
        return def;                           \
    }
RP_DEFAULT(rp_bone_def, rp_default_bone_def)
RP_DEFAULT(rp_channel_def, rp_default_channel_def)
RP_DEFAULT(rp_clip_def, rp_default_clip_def)
RP_DEFAULT(rp_model_def, rp_default_model_def)
RP_DEFAULT(rp_hurtbox_def, rp_default_hurtbox_def)
RP_DEFAULT(rp_socket_def, rp_default_socket_def)
RP_DEFAULT(rp_rig_def, rp_default_rig_def)
RP_DEFAULT(rp_hitbox_def, rp_default_hitbox_def)
RP_DEFAULT(rp_hitbox_row_def, rp_default_hitbox_row_def)
RP_DEFAULT(rp_damage_row_def, rp_default_damage_row_def)
RP_DEFAULT(rp_lunge_def, rp_default_lunge_def)
RP_DEFAULT(rp_weapon_def, rp_default_weapon_def)
RP_DEFAULT(rp_window_def, rp_default_window_def)
RP_DEFAULT(rp_action_def, rp_default_action_def)
RP_DEFAULT(rp_profile_def, rp_default_profile_def)
RP_DEFAULT(rp_draw_def, rp_default_draw_def)
RP_DEFAULT(rp_targeting_def, rp_default_targeting_def)
RP_DEFAULT(rp_shake_def, rp_default_shake_def)
RP_DEFAULT(rp_mesh_def, rp_default_mesh_def)
RP_DEFAULT(rp_world_settings, rp_default_world_settings)
RP_DEFAULT(rp_limits, rp_default_limits)
RP_DEFAULT(rp_library_def, rp_default_library_def)
RP_DEFAULT(rp_world_def, rp_default_world_def)
RP_DEFAULT(rp_actor_def, rp_default_actor_def)
RP_DEFAULT(rp_start_options, rp_default_start_options)
RP_DEFAULT(rp_query_options, rp_default_query_options)
RP_DEFAULT(rp_piece_def, rp_default_piece_def)
RP_DEFAULT(rp_server_def, rp_default_server_def)
RP_DEFAULT(rp_player_def, rp_default_player_def)
RP_DEFAULT(rp_client_def, rp_default_client_def)
#undef RP_DEFAULT

#ifdef __cplusplus
}
#endif
#endif
