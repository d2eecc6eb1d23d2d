// What a beat works out before any verdict: which hitboxes are live when, and what they touch.
#pragma once

#include <tuple>

#include "collide/grid.h"
#include "combat/state/actor.h"

namespace riposte::detail {

/// One set of hitboxes, live from `from` up to `to`, within one beat.
struct Strike {
    // What the screen reads comes first.
    int actor;
    int shapes;  ///< In the ShapeCache.
    Ticks from;
    Ticks to;
    Ticks tracedFrom;  ///< Before `from` where it carries on a strike that a new plan cut short.
    Ticks viewDelay;
    const HitboxRow* row;  ///< Null for a trace.
    int profile;

    /// Some of the actors that it can do nothing more to.
    Footprints::Exceptions done{kNone, kNone, kNone, kNone, kNone, kNone, kNone, kNone};
    bool doneWithMore = false;

    // Cleared by the screen in each beat, and found by it or the first sweep.
    bool rough = false;   ///< It, or a target, needed a great many pieces.
    bool vetted = false;  ///< The screen has found the bones that carry it sound.
    Position origin;
    Box reach;

    std::uint32_t window;  ///< OpenWindow::serial.
    std::uint32_t swing;
    int rank;
    int group;
    std::uint32_t order;  ///< Its window's place in the file, or among the host's.
    bool early;
    IgnoreList ignore;

    [[nodiscard]] bool clashes() const { return row && row->def->clash; }
    void finishWith(int target) {
        int* free = findIf(done, [](int slot) { return slot == kNone; });
        if (free) *free = target;
        doneWithMore |= free == nullptr;
    }
};

/// How an actor means to move, from `since` until its next Gait.
struct Gait {
    Ticks since = 0;
    Vec3 velocity;
    Vec3 acceleration;
    bool frozen = false;
    bool sliding = false;
    bool ledgeGuard = false;
    float jump = 0;  ///< It leaves the ground at this speed.
    std::optional<Position> teleport;
};

/// A walker's beat, which becomes its state only when the beat is sure to run.
struct Walk {
    Walk(int slot, const Footing& start) : footing(start), actor(slot) {}

    Footing footing;
    Ticks stopAt = kNever;  ///< Another body stops it then.
    Ticks firstBump = kNever;
    int actor;
    bool moves = false;
    bool slideStopped = false;
    bool stale = false;  ///< It has changed since its bumps were looked for.
};

/// An actor over all of the past that this beat's strikes look into.
struct Past {
    Cylinder shape;       ///< At a scale of 1.
    Ticks unbrokenSince;  ///< No view that begins then or later is held back by a jump.
    Grid::Item bounds;
};

/// Where an actor is over a stretch of time: within `slack` of the line `middle` ± `half`.
struct Drift {
    Position middle;
    Vec3 half;
    float slack;
};

inline constexpr std::uint64_t kAllParts = ~std::uint64_t{0};

/// A request for the first touches of a strike from a time on.
struct Ask {
    int strike;
    Ticks from;
    int target = kNone;  ///< One actor, or everything.
    /// The hurtboxes that are worth trying.
    std::uint64_t parts = kAllParts;
    bool levelOnly = false;
    bool vetted = false;  ///< The screen has found the bones that carry the hurtboxes sound.
};

/// In the order that they are judged at one instant.
enum class ContactKind : std::uint8_t { clash, guard, actor, rebound, spark };

/// A fact: two shapes first touch. What follows from it is for the verdicts.
struct Contact {
    Ticks time = 0;
    ContactKind kind = ContactKind::actor;
    int attacker = kNone;
    int target = kNone;  ///< kNone: the level.
    int strike = 0;
    std::uint32_t window = 0;
    std::uint32_t otherWindow = 0;  ///< Of a clash.
    int guard = kNone;              ///< Guard::shapes.
    int shape = 0;                  ///< In the row's list.
    int part = 0;                   ///< A hurtbox, kBodyPart or kGuardPart.
    bool throughWalls = false;
    bool fromView = false;
    bool early = false;  ///< It stands for the next tick.
    float along = 0;     ///< How far along a view's cast, 0 to 1.
    Position point;
    Vec3 normal;
    Vec3 velocity;
    std::string_view surface;

    // For the order.
    int attackerRank = 0;
    int targetRank = 0;
    int windowRank = 0;
    int partRank = 0;
    std::uint32_t windowOrder = 0;
    int otherShape = 0;
    int sweep = 0;  ///< Counts the beat's sweeps.
    std::uint32_t attackerPlan = 0;
    std::uint32_t targetPlan = 0;

    /// No two contacts have the same, and none of it depends on handles.
    [[nodiscard]] auto order() const {
        return std::tie(time, kind, attackerRank, targetRank, windowRank, partRank, along,
                        windowOrder, window, shape, part, otherWindow, otherShape, sweep);
    }
};

}  // namespace riposte::detail
