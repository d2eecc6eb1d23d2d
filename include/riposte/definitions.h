// Combat data as a program or a file writes it. Each field is the file key of the same name, and
// docs/files.md describes them. Library::build checks a CombatDef and makes it ready to run.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "riposte/math.h"
#include "riposte/motion.h"

namespace riposte {

/// The game's own values, handed back with a hit.
using Data = std::map<std::string, std::variant<double, bool, std::string>>;

/// A time on an action's clock: seconds, or frames at the action's `fps`.
struct ActionTime {
    constexpr ActionTime(double seconds = 0) : value(seconds) {}
    static constexpr ActionTime frames(double count) {
        ActionTime time(count);
        time.inFrames = true;
        return time;
    }
    double value;
    bool inFrames = false;
};

enum class Axis { x, y, z, minusX, minusY, minusZ };

/// A segment with a radius. It starts at `offset` from `bone`, and runs either `length` along
/// `axis`, or to the origin of `toBone` and `extra` further.
struct CapsuleDef {
    std::string bone;  ///< A socket or bone. Empty: the grip for a hitbox, the actor for a hurtbox.
    Vec3 offset;
    Axis axis = Axis::y;
    float length = 0;
    std::string toBone;
    float extra = 0;
    float radius = 0;
};

struct HurtboxDef {
    std::string name;  ///< Empty: the bone's name.
    CapsuleDef capsule;
    std::optional<Vec3> box;  ///< Half sizes of a box centred on the capsule's start, in its place.
    double multiplier = 1;
    int rank = 0;
    Data data;
};

/// A named frame: a rig's slot or socket, on a bone, or a weapon's socket, in its grip.
struct SocketDef {
    std::string name;
    std::string bone;
    Vec3 at;
    Quat rotation;
};

/// An upright capsule standing on the actor's position.
struct BodyDef {
    float radius = 0.35F;
    float height = 1.8F;
};

struct RigDef {
    std::shared_ptr<const Model> model;  ///< None: a bare body.
    float scale = 1;                     ///< Metres to one of the model's units.
    std::string idle;
    BodyDef body;
    float eye = 1.6F;
    std::optional<double> turnRate;  ///< Degrees a second. None: at once.
    std::string aimBone;
    std::vector<std::string> lockPoints;
    std::string unarmed;
    std::vector<SocketDef> slots;
    std::vector<SocketDef> sockets;
    std::vector<HurtboxDef> hurtboxes;  ///< None: the body, named "body".
};

struct HitboxDef {
    CapsuleDef capsule;
    std::optional<float> view;  ///< Casts a sphere of the capsule's radius this far from the eye.
    bool throughWalls = false;
};

enum class Policy { oncePerTarget, firstHitOnly, rehitAfterDelay, unlimited };
enum class Teammates { push, ignore, hurt };

struct HitboxRowDef {
    std::vector<HitboxDef> strike;
    std::vector<CapsuleDef> rebound;
    std::vector<CapsuleDef> spark;
    Policy policy = Policy::oncePerTarget;
    ActionTime rehit = 0.5;
    std::optional<std::vector<std::string>> layers;  ///< None: all.
    Teammates teammates = Teammates::push;
    bool clash = false;
};

enum class KnockbackAlong { facing, away, blade };

struct DamageRowDef {
    double amount = 0;
    float knockback = 0;  ///< m/s, horizontal.
    KnockbackAlong knockbackAlong = KnockbackAlong::facing;
    float lift = 0;      ///< m/s, upward.
    double hitStop = 0;  ///< Seconds.
    double backstab = 1;
    double cleave = 1;
    bool blockable = true;
    bool parryable = true;
    Data data;
};

struct LungeDef {
    float speed = 6;  ///< m/s with no target. 0 turns lunging off.
    float targetSpeed = 16;
    float range = 5;
    float radius = 0.9F;
    bool ledgeGuard = false;
    bool wait = false;
};

struct WeaponDef {
    std::string base;
    std::vector<SocketDef> sockets;
    std::map<std::string, std::map<std::string, std::string>> moveset;  ///< Stance, input, action.
    std::optional<LungeDef> lunge;  ///< None: the base's, or the defaults.
    std::map<std::string, HitboxRowDef> hitboxes;
    std::map<std::string, DamageRowDef> damage;
};

enum class WindowKind { damage, iframes, parry, block, armor, tags, buffer, cancel };

/// A stretch of an action, or one that the host opens (which has no `from`, `to` or `at`).
struct WindowDef {
    WindowKind kind = WindowKind::damage;
    std::optional<ActionTime> from;
    std::optional<ActionTime> to;
    std::optional<ActionTime> at;

    std::string hitboxes;
    std::string profile;
    std::string damage;
    std::string slot = "right";
    int group = 0;
    int rank = 0;
    double multiplier = 1;
    bool final = false;
    std::optional<Policy> policy;
    std::optional<ActionTime> rehit;
    Data data;

    float arc = 180;
    double absorb = 1;
    std::vector<std::string> tags;

    std::vector<std::string> into;            ///< Empty: any action.
    std::map<std::string, std::string> next;  ///< Input to action.
    bool onMove = false;
};

struct LoopDef {
    ActionTime from;
    ActionTime to;
    std::string input;  ///< The file's `while`.
};

struct ActionShakes {
    std::string start;
    std::string hit;
    std::string wall;
};

struct ActionDef {
    std::string clip;
    std::optional<ActionTime> duration;  ///< None: the clip's length.
    double rate = 1;
    double fps = 60;
    ActionTime blendIn;
    ActionTime blendOut;
    std::string rootMotion;
    bool followAim = false;
    std::optional<LoopDef> loop;
    std::string onHit;
    double cost = 0;
    ActionTime cooldown;
    std::vector<std::string> tags;
    std::vector<std::string> blockedBy;
    ActionTime tie = ActionTime::frames(1);
    bool lunge = false;
    ActionShakes shakes;
    std::vector<WindowDef> windows;
    Data data;
};

enum class ShapeKind { line, sphere, capsule, box };

/// The shape of a trace or a query.
struct ShapeDef {
    ShapeKind kind = ShapeKind::sphere;
    float radius = 0.1F;   ///< Of a sphere or capsule.
    float halfHeight = 0;  ///< Of a capsule along +Y, caps included.
    Vec3 halfSize;         ///< Of a box.
    Quat rotation;         ///< Of a query's box.
};

enum class TraceMethod { sameSocket, betweenSockets, acrossSockets };

struct ProfileDef {
    std::string on = "right";  ///< A slot, or "body".
    std::vector<std::string> sockets;
    std::string include;
    std::string skip;
    TraceMethod method = TraceMethod::sameSocket;
    ShapeDef shape;
    bool exact = true;
    float minSpeed = 0;
    bool complex = true;
    bool ignoreSelf = true;
};

struct DrawDef {
    std::uint32_t color = 0xffff00;  ///< 0xRRGGBB.
    std::uint32_t hitColor = 0xff0000;
    double seconds = 1;
};

struct TargetingDef {
    ShapeDef shape;
    float range = 0;
    std::string tag;
    std::vector<std::string> layers{"pawn"};
    bool sight = true;
    float angleWeight = 0;
    std::optional<float> loseRange;
    double loseHidden = 1;
    std::optional<DrawDef> draw;
};

/// What a server accepts in a client's query.
struct Limits {
    float maxDistance = 50;
    float minSize = 0.01F;
    float maxSize = 5;
    float maxOrigin = 3;
};

enum class Wave { sine, noise };

struct Oscillation {
    float amplitude = 0;
    float hertz = 0;
};

struct ShakeDef {
    double duration = 0;
    double blendIn = 0;
    double blendOut = 0;
    float rotationScale = 1;
    float locationScale = 1;
    Wave wave = Wave::sine;
    Oscillation pitch, yaw, roll, fov;  ///< Degrees.
    Oscillation forward, side, up;      ///< Metres.
};

/// Triangles that pieces of the level can share. They block from both sides.
struct MeshDef {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

enum class Favor { defender, attacker };

/// The effects that the world applies. The rest are only reported.
struct Apply {
    bool health = true;
    bool interrupt = true;
    bool hitStop = true;
    bool launch = true;
};

/// A file's `[world]`.
struct WorldSettings {
    double beat = 60;  ///< Beats a second. 0: each step is one beat.
    float gravity = 19.6F;
    float braking = 40;
    double maxRewind = 0.3;
    Favor favor = Favor::defender;
    Apply apply;
    float reboundAngle = 30;
    float reboundHeight = 0.5F;
    /// The most seconds for which a hit on an actor with a view delay waits for its guard.
    double parryGrace = 0;
};

struct CombatDef {
    WorldSettings world;
    Limits limits;
    std::map<std::string, RigDef> rigs;
    std::map<std::string, WeaponDef> weapons;
    std::map<std::string, ActionDef> actions;
    std::map<std::string, ProfileDef> profiles;
    std::map<std::string, TargetingDef> targeting;
    std::map<std::string, ShakeDef> shakes;
    std::map<std::string, MeshDef> meshes;
};

}  // namespace riposte
