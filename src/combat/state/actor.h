#pragma once

#include "combat/state/fighter.h"
#include "riposte/events.h"

namespace riposte::detail {

inline constexpr std::size_t kLongestKey = 63;

/// A contact's `part` for the body, where a trace meets that in place of the hurtboxes.
inline constexpr int kBodyPart = -1;
/// And for a guard's capsule.
inline constexpr int kGuardPart = -2;

struct HostWindow {
    std::uint32_t serial;
    Opener opener;
    bool closed;
    IgnoreList ignore;
    Window window;
};

/// What a swing remembers of a target.
struct Mark {
    std::uint32_t swing = 0;
    ActorId target;
    int order = kNone;      ///< Among the swing's targets, by first contact.
    Ticks asleepUntil = 0;  ///< On the swing's clock. kNever: for the rest of the swing.
    Ticks askedFrom = -1;   ///< World time of the last second look, which is not repeated.
    bool dodged = false;
    /// The guards whose capsules it has touched, as Guard::shapes.
    SmallList<int, kMostGuards> guardsTouched;
};

/// A pair of shapes whose contact was void, and that is not tried again before `until`.
struct Retry {
    std::uint32_t window;
    int shape;
    ActorId target;
    int part;
    Ticks until;
};

/// A contact with all that was read at its time: what the hit will be, if it wins.
struct Blow {
    EventKind outcome = EventKind::hit;
    OpenWindow window;
    int rank = 0;
    int part = 0;
    int partRank = 0;
    int shape = 0;
    Ticks time = 0;
    Ticks reportedTime = 0;
    Ticks swingTime = 0;
    Position point;
    Vec3 normal, velocity, launch;
    double damage = 0;  ///< Before cleave, until it has won its tie.
    bool backstab = false;
    bool armored = false;
    Policy policy = Policy::oncePerTarget;
    Ticks rehit = 0;
    Ticks held = 0;
};

/// A hit that waits for its tie to run out. An actor's are in the order of their first contacts.
struct Pending {
    std::uint32_t swing;
    ActorId target;
    Ticks firstContact;
    Ticks deadline;  ///< On the swing's clock.
    Blow best;
};

/// A hit that has won its tie, and waits out the parry grace for its target's guard.
struct HeldBlow {
    ActorId target;
    Ticks until = 0;  ///< World time. It is brought forward once the outcome is known.
    std::optional<double>
        cameFrom;             ///< The yaw from target to attacker, unless they were too near.
    bool actionRuns = false;  ///< The playing of the action that made it has not ended.
    bool dropped = false;
    Blow blow;
};

/// What hits have left for the next mark.
struct Aftermath {
    bool due = false;
    Reason end = Reason::none;
    int followUp = kNone;  ///< An `on_hit` action.
    int followsFrom = kNone;
    Vec3 launch;
    Ticks hitStop = 0;
};

/// The built-in mover's own state.
struct Footing {
    Position at;
    bool settled =
        false;  ///< Whether it has been found to stand on something since the level changed.
    bool airborne = false;
    bool launched = false;  ///< In the air from a blow: it goes at `carried`, and does not walk.
    float verticalSpeed = 0;
    Vec3 carried;
};

/// A targeting query with all that it needs to be asked again.
struct Query {
    Targeting targeting;
    std::optional<Position> start;
    std::optional<Position> end;
    IgnoreList ignore;
};

struct Lock {
    ActorId target;
    int point = 0;
    Ticks hiddenSince = kNever;
    Query query;
};

/// What the running beat knows of an actor. It is no part of the world's state.
struct BeatNotes {
    bool diverged = false;
    bool touched = false;  ///< It has yet to settle at this instant.
    int firstInput = kNone;
    int firstStrike = 0, strikeEnd = 0;
    int firstGait = 0, gaitEnd = 0;
    std::uint32_t plan = 0;  ///< Counts its forecasts, so that contacts from an old one are known.
    Ticks replannedAt = -1;
    /// What its looks can fill, for any stretch that begins at `shapeSince` or later.
    Ticks shapeSince = kNever;
    Cylinder shape;
};

struct Actor {
    explicit Actor(Memory& memory)
        : timeline(memory),
          fighter(memory),
          marks(memory),
          retries(memory),
          pendings(memory),
          hostWindows(memory),
          lock(memory),
          heldBlows(memory) {}

    // What every beat reads comes first.
    bool live = false;
    bool leaving = false;  ///< Its removal has been asked for, so its key is free.
    bool remote = false;   ///< On a client: snapshots write its timeline, and no forecast may.
    Movement movement = Movement::host;
    std::uint32_t generation = 0;
    float scale = 1;
    int rank = 0;  ///< Its place in the order of keys.
    Ticks spawnedAt = 0;
    BeatNotes notes;
    Timeline timeline;
    Fighter fighter;

    int rigIndex = 0;
    std::optional<int> team;
    bool prop = false;
    NameId layer = kNone;
    std::uint64_t userData = 0;
    std::uint8_t keyLength = 0;
    std::array<char, kLongestKey> keyText{};

    Footing footing;
    Aftermath aftermath;
    ThinList<Mark> marks;
    ThinList<Retry> retries;
    ThinList<Pending> pendings;
    ThinList<HostWindow> hostWindows;
    ThinList<Lock> lock;           ///< One, or none.
    ThinList<HeldBlow> heldBlows;  ///< Its own, in the order held.
    Ticks blowsWaitUntil = -1;     ///< Nobody holds a blow on it past this, which saves a search.
    std::uint32_t hostWindowsMade = 0;
    std::uint32_t staleWarnedUpTo = 0;  ///< Swing numbers: each warns once.
    std::uint32_t roughWarnedUpTo = 0;
    /// Of a player's: whom its client says that its next lunge finds. Not in snapshots.
    std::optional<ActorId> claimedTarget;

    [[nodiscard]] std::string_view key() const { return {keyText.data(), keyLength}; }
    [[nodiscard]] const Rig& rig() const { return *timeline.rig; }
    [[nodiscard]] Position centreAt(Ticks time) const {
        return timeline.positionAt(time) + Vec3{0, rig().def->body.height * scale / 2, 0};
    }
    [[nodiscard]] Position eyeAt(Ticks time) const {
        return timeline.positionAt(time) + Vec3{0, rig().def->eye * scale, 0};
    }
    /// Standing at `feet`.
    [[nodiscard]] Hull bodyAt(Vec3 feet) const {
        const float radius = rig().def->body.radius * scale;
        return {2,
                radius,
                {feet + Vec3{0, radius, 0},
                 feet + Vec3{0, rig().def->body.height * scale - radius, 0}}};
    }
    [[nodiscard]] const Mark* mark(std::uint32_t swing, ActorId target) const {
        return findIf(marks, [&](const Mark& m) { return m.swing == swing && m.target == target; });
    }
    [[nodiscard]] const HostWindow* hostWindow(std::uint32_t serial) const {
        return findIf(hostWindows, [serial](const HostWindow& w) { return w.serial == serial; });
    }
    /// A hit that waits on its tie or for a guard may still need a window that has closed.
    void dropSpentWindows() {
        if (!pendings.empty()) return;
        hostWindows.eraseIf([this](const HostWindow& old) {
            return old.closed && std::ranges::none_of(heldBlows, [&](const HeldBlow& held) {
                       return held.blow.window.opener != Opener::action &&
                              held.blow.window.source == old.serial;
                   });
        });
    }
    /// Gives back the room that it does not use now.
    void shed() {
        dropSpentWindows();
        Fighter::forEachList([this](auto list) { (fighter.*list).shed(); });
        [](auto&... lists) { (lists.shed(), ...); }(marks, retries, pendings, hostWindows,
                                                    heldBlows);
    }
    [[nodiscard]] const HurtboxDef& hurtbox(int part) const {
        return part < 0 ? rig().bodyHurtbox : rig().hurtboxes[part];
    }
};

/// The part of an Actor that every beat reads.
inline constexpr std::size_t kActorHeadBytes = 24 + sizeof(BeatNotes) + sizeof(Timeline);

inline bool areTeammates(const Actor& a, const Actor& b) { return a.team && a.team == b.team; }

}  // namespace riposte::detail
