// What is inside a Library: its definitions with names resolved, clips baked and times in ticks.
#pragma once

#include <vector>

#include "collide/level.h"
#include "combat/catalog/shape_set.h"
#include "motion/baked_clip.h"

namespace riposte::detail {

inline constexpr int kMostHurtboxes = 64;

struct RigClip {
    const Clip* source;  ///< Null: the rest pose.
    int rootMotionBone;  ///< A kept bone, or kNone.
    BakedClip baked;
    Cylinder bounds;  ///< Of the hurtboxes and the body through the whole clip, at a scale of 1.
};

/// How one rig plays one action.
struct RigAction {
    int clip = kNone;  ///< In Rig::clips. kNone: the pose stays idle.
    Ticks duration = 0;
    std::string_view missing;  ///< A clip or bone that the action names and this rig lacks.
};

struct Rig {
    explicit Rig(Memory& memory) : hurt(memory), body(memory), lockPoints(memory) {}

    std::string_view name;
    const RigDef* def = nullptr;
    const Model* model = nullptr;  ///< Empty for a bare body, never null.
    Skeleton skeleton;
    std::vector<Transform> restPose;  ///< Of the kept bones.
    /// MotionKernels::isSoundPose, which answers alike on every SIMD path.
    bool (*isSoundPose)(const Transform* bones, int count) = nullptr;
    int aimBone = kNone;
    int unarmed = kNone;
    std::vector<RigClip> clips;  ///< The first is the idle.
    std::vector<RigAction> actions;
    std::vector<HurtboxDef> hurtboxes;  ///< Each with a name.
    HurtboxDef bodyHurtbox;
    int lowestHurtboxRank = 0;
    ShapeSet hurt;
    ShapeSet body;
    Chain lockPoints;  ///< One group for each.
    /// View hitboxes ride a skeleton of one bone, at the eye, that the aim turns.
    const Skeleton* eyeSkeleton = nullptr;
    Transform eyePose;
    /// Metres at a scale of 1 that no kept bone at its rest length gets from the actor's position.
    float boneReach = 0;
};

struct HitboxRow {
    std::string_view name;
    const HitboxRowDef* def;
    Layers layers;  ///< Empty: all.
    bool hasView;
};

struct DamageRow {
    std::string_view name;
    const DamageRowDef* def;
};

struct Move {
    NameId stance;
    NameId input;
    int action;
};

/// With all that it takes from its base.
struct Weapon {
    std::string_view name;
    std::vector<SocketDef> sockets;
    std::vector<HitboxRow> hitboxes;
    std::vector<DamageRow> damage;
    std::vector<Move> moves;
    LungeDef lunge;
};

/// Something that happens at a time on an action's clock.
struct Edge {
    /// In the order that they happen at one time.
    enum class Kind : std::uint8_t { loop, close, open };
    Ticks time;
    Kind kind;
    int window;
};

struct Action {
    std::string_view name;
    const ActionDef* def = nullptr;
    std::vector<Window> windows;
    std::vector<Edge> edges;  ///< Sorted.
    int firstDamageEdge = kNone;
    Ticks longestDuration = 0;  ///< On any rig.
    Ticks frame = 0;
    Ticks tie = 0;
    Ticks cooldown = 0;
    Ticks blendIn = 0;
    Ticks blendOut = 0;
    Ticks loopFrom = 0;
    Ticks loopTo = 0;
    NameId loopInput = kNone;
    int onHit = kNone;
    std::vector<NameId> tags;
    std::vector<NameId> blockedBy;
    std::string_view startShake, hitShake, wallShake;
};

template <class T>
struct Named {
    std::string_view name;
    T value;
};

/// A name that at least one weapon has a row for.
struct RowName {
    std::string_view name;
    NameId id;
};

/// Weapons may spell one row in different cases; each then finds its own.
const RowName* findRow(const std::vector<RowName>& rows, std::string_view name);

struct Catalog {
    explicit Catalog(CombatDef source);
    Catalog(const Catalog&) = delete;
    Catalog& operator=(const Catalog&) = delete;
    ~Catalog() = default;

    const CombatDef def;
    Memory memory;
    NameTable names;
    NameId rightSlot;
    NameId defaultStance;
    NameId deadTag;
    const Model noModel;
    Skeleton eyeSkeleton;

    std::vector<Rig> rigs;
    std::vector<Weapon> weapons;
    std::vector<Action> actions;
    std::vector<RowName> hitboxRows;
    std::vector<RowName> damageRows;
    std::vector<Profile> profiles;
    std::vector<NameId> profileTags;  ///< One for each profile.
    std::vector<Named<Targeting>> targeting;
    std::vector<Named<ShakeDef>> shakes;
    std::vector<Named<Mesh>> meshes;
    /// Metres that no hitbox, guard or trace of the library reaches beyond the bone that it is on.
    float weaponReach = 0;
    std::uint64_t fingerprint = 0;
};

// The passes of Library::build, in their order. Before them, every definition is listed by name.
void checkSettings(Checker& check, const WorldSettings& settings);
void checkRigs(Checker& check, Catalog& catalog);
void buildWeapons(Checker& check, Catalog& catalog);
void buildShakes(Checker& check, Catalog& catalog);
void buildActions(Checker& check, Catalog& catalog);
void bakeRigs(Checker& check, Catalog& catalog);

std::uint64_t fingerprintOf(const CombatDef& def);

void checkCapsule(Checker& check, const CapsuleDef& capsule);
/// Checks a list of sockets' values, and that no two share a name.
void checkSockets(Checker& check, std::string_view key, const std::vector<SocketDef>& sockets);
/// A fault unless some weapon or rig has a socket or bone of that name.
void checkFrameName(Checker& check, const Catalog& catalog, std::string_view key,
                    std::string_view name);

}  // namespace riposte::detail
