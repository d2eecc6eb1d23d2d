// What a World is told about its actors and level, and what it answers.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "riposte/definitions.h"
#include "riposte/handles.h"

namespace riposte {

/// The world time at which an input acts, even inside a beat. None: World::now(). A time that
/// has already been simulated acts at once.
using When = std::optional<double>;

/// Who moves an actor.
enum class Movement {
    host,       ///< The engine, through World::place. Launches and lunges are only reported.
    kinematic,  ///< It follows its velocity and nothing else, and stops nobody.
    walking,    ///< The built-in mover: gravity, walls, bodies, knockback, lunges, root motion.
};

struct ActorDef {
    std::string key;  ///< Unique, 1 to 63 bytes. Exact ties and the hash go by it.
    std::string rig;
    Position at;
    double yaw = 0;
    double pitch = 0;
    float scale = 1;
    Movement movement = Movement::host;
    Vec3 velocity;
    std::map<std::string, std::string> weapons;  ///< Slot to weapon.
    std::string stance = "default";
    std::optional<double> health;  ///< None: it is hit all the same, and keeps no account.
    double shield = 0;
    std::optional<double> stamina;  ///< None: it pays no costs.
    std::optional<int> team;
    bool prop = false;
    std::string layer = "pawn";
    std::vector<std::string> tags;
    double viewDelay = 0;
    double idlePhase = 0;  ///< Seconds into the idle clip at world time 0.
    std::uint64_t userData = 0;
};

/// An actor as of World::simulated(). Its text lasts until the next call that changes the world.
struct ActorState {
    std::string_view key;
    std::string_view rig;
    std::uint64_t userData = 0;
    Position at;
    Vec3 velocity;
    double yaw = 0;  ///< Of the body, -180 to 180.
    double aimYaw = 0;
    double pitch = 0;
    std::optional<double> health;
    double shield = 0;
    std::optional<double> stamina;
    bool dead = false;
    bool airborne = false;
    bool frozen = false;      ///< By hit-stop.
    std::string_view action;  ///< Empty: none is running.
    double actionTime = 0;    ///< Seconds on the action's clock.
    int openWindows = 0;      ///< Of every kind, the host's included.
    std::string_view stance;
    ActorId lockTarget;
};

struct PoseOptions {
    Space space = Space::parent;
    bool cut = false;  ///< The last pose holds until this one, and nothing is swept between them.
};

/// An actor at one of the host's frames, for World::lendPoses.
struct LentPose {
    ActorId actor;
    Position at;
    double yaw = 0;
    /// One for each of World::neededBones, in parent space. Rotations must be of unit length,
    /// and scales count as 1.
    std::span<const Transform> bones;
    /// The corners of a box that holds the hurtboxes from the last frame to this one, in the
    /// actor's frame and before its scale. Hits outside it are lost.
    Vec3 low, high;
    bool placeCut = false;  ///< As World::place's `cut`.
    bool poseCut = false;   ///< As PoseOptions::cut.
};

struct StartOptions {
    /// The clock moves only as World::setPlayback and World::seek say.
    bool hostClock = false;
    /// Replaces the lunge's own query. A null or stale handle gives the plain slide.
    std::optional<ActorId> lungeTarget;
    /// Actors that this action's swings pass through. At most 8; a stale one is nobody.
    std::span<const ActorId> ignore;
};

/// What a lunge would do.
struct Lunge {
    ActorId target;  ///< Null: none.
    float speed = 0;
    Vec3 direction;
};

/// The parts of a targeting query that are not in its TargetingDef.
struct QueryOptions {
    std::optional<Position> start;    ///< None: the asker's eye.
    std::optional<Position> end;      ///< None: `range` from the start along the aim.
    std::span<const ActorId> ignore;  ///< At most 8; a stale one is nobody.
};

struct TargetMatch {
    ActorId actor;
    double score = 0;  ///< Metres between positions, plus the angle's weight. Lowest first.
};

enum class Side { left, right };

/// A box, or a mesh of the library.
struct PieceDef {
    Position at;  ///< A box's centre, or a mesh's origin.
    double yaw = 0;
    Vec3 size;         ///< Full sizes of a box.
    std::string mesh;  ///< Empty: a box.
    float scale = 1;   ///< Of a mesh.
    std::string surface;
};

}  // namespace riposte
