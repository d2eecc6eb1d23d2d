// The part of an actor that its own inputs and clocks decide. A beat copies it and runs the copy
// ahead, to learn how the actor will move and which windows will be open; see beat/forecast.cpp.
#pragma once

#include "combat/state/timeline.h"
#include "riposte/actor.h"

namespace riposte::detail {

inline constexpr int kMostIgnored = 8;
using IgnoreList = SmallList<ActorId, kMostIgnored>;

/// Who opened a window.
enum class Opener : std::uint8_t { action, host, trace };

/// A row of one of the library's weapons.
struct RowRef {
    int weapon = kNone;
    int row = kNone;
};

struct OpenWindow {
    std::uint32_t serial = 0;  ///< Counts the actor's openings.
    WindowKind kind = WindowKind::damage;
    Opener opener = Opener::action;
    int action = kNone;
    /// Its place in the action's windows, or a HostWindow's serial.
    std::uint32_t source = 0;
    Ticks openedAt = 0;
    Ticks closesAt = kNever;  ///< World time. Set where it would otherwise close as it opens.
    /// It stands for the action's last instant, and so opened one tick early.
    bool early = false;

    // What was looked up as it opened.
    NameId slot = kNone;
    RowRef hitboxes;
    RowRef damage;
    int profile = kNone;
    int shapes = kNone;  ///< In the world's ShapeCache.
    int viewShapes = kNone;
    std::uint32_t swing = 0;
};

struct Swing {
    std::uint32_t number = 0;
    Opener opener = Opener::action;
    int group = 0;  ///< For a trace, the profile's NameId.
    Ticks viewDelay = 0;
    int targets = 0;  ///< Met so far, props left out.
    bool touchedAnyone = false;
    bool sparked = false;
};

/// A wish to start an action.
struct Request {
    int action = kNone;
    bool hostClock = false;
    std::optional<ActorId> lungeTarget;
    IgnoreList ignore;
};

struct Running {
    int action = kNone;
    Clock clock;
    double rate = 1;  ///< When nothing holds the clock.
    Ticks duration = 0;
    int nextEdge = 0;
    Ticks skipped = 0;  ///< Added to the clock, it undoes loops and seeks.
    Ticks looped = 0;
    bool hostClock = false;
    bool waitsForSlide = false;
    bool waiting = false;
};

/// A lunge or a knockback, which braking slows.
struct Slide {
    bool active = false;
    bool knockback = false;
    bool ledgeGuard = false;
    Vec3 direction;
    float speed = 0;
    Clock clock;
    Ticks length = 0;  ///< On its clock. kNever: until the host says.
};

struct HeldTag {
    NameId tag;
    int count;
};

struct Cooldown {
    int action;
    Ticks until;
};

struct Equipped {
    NameId slot;
    int weapon;
};

/// A change to the library's set of profiles.
struct OwnProfile {
    NameId tag;
    int profile;  ///< In Simulation::profiles. kNone: unregistered.
    NameId on;
};

/// The fields that a plain assignment copies.
struct FighterFields {
    Ticks due = kNever;  ///< When its clocks next need attention.
    unsigned flags = 0;  ///< TagFlags.
    bool removed = false;
    bool libraryProfiles = true;
    std::optional<double> health;
    double shield = 0;
    std::optional<double> stamina;
    NameId stance = kNone;
    Vec3 walk;
    Ticks viewDelay = 0;
    Ticks idlePhase = 0;
    Slide slide;
    Ticks frozenUntil = 0;  ///< 0: not in hit-stop.
    Running running;
    Ticks endedAt = -1;  ///< When the last action that had a clip did.
    /// Where the host says that its clock will be, and when.
    Ticks playbackTo = 0;
    Ticks playbackBy = kNever;
    std::uint32_t windowsOpened = 0;
    std::uint32_t swingsBegun = 0;
    Look look;
};

struct Fighter : FighterFields {
    explicit Fighter(Memory& memory)
        : windows(memory),
          swings(memory),
          weapons(memory),
          tags(memory),
          cooldowns(memory),
          heldInputs(memory),
          profiles(memory),
          ignore(memory),
          buffered(memory),
          released(memory) {}

    bool copyFrom(const Fighter& other) {
        static_cast<FighterFields&>(*this) = other;
        bool whole = true;
        forEachList([&](auto list) { whole &= (this->*list).copyFrom(other.*list); });
        return whole;
    }
    void matchRoom(const Fighter& other) {
        forEachList([&](auto list) { (this->*list).matchRoom(other.*list); });
    }
    /// Calls visit with a pointer to each member that is a list.
    template <class Visit>
    static void forEachList(Visit visit) {
        [&](auto... lists) { (visit(lists), ...); }(
            &Fighter::windows, &Fighter::swings, &Fighter::weapons, &Fighter::tags,
            &Fighter::cooldowns, &Fighter::heldInputs, &Fighter::profiles, &Fighter::ignore,
            &Fighter::buffered, &Fighter::released);
    }

    [[nodiscard]] IgnoreList ignoredByAction() const {
        IgnoreList list;
        for (const ActorId actor : ignore) list.push(actor);
        return list;
    }
    [[nodiscard]] bool dead() const { return (flags & kDead) != 0; }
    [[nodiscard]] bool acting() const { return running.action != kNone; }
    [[nodiscard]] const Swing* swing(std::uint32_t number) const {
        return findIf(swings, [number](const Swing& s) { return s.number == number; });
    }
    [[nodiscard]] const OpenWindow* window(std::uint32_t serial) const {
        return findIf(windows, [serial](const OpenWindow& w) { return w.serial == serial; });
    }
    /// The clock that a swing's tie and rehit are on. It never goes back.
    [[nodiscard]] Clock clockOf(const Swing& swing) const {
        if (swing.opener != Opener::action) return {};
        return {running.clock.anchor, running.clock.position + running.skipped, running.clock.rate};
    }

    ThinList<OpenWindow> windows;
    ThinList<Swing> swings;
    ThinList<Equipped> weapons;
    /// The host's own. Those of the action and its windows are not stored, so they cannot leak.
    ThinList<HeldTag> tags;
    ThinList<Cooldown> cooldowns;
    ThinList<NameId> heldInputs;
    ThinList<OwnProfile> profiles;
    ThinList<ActorId> ignore;  ///< By the running action.
    // One, or none.
    ThinList<Request> buffered;  ///< It waits on the running action.
    ThinList<Request> released;  ///< That of an action that has ended in this instant.
};

}  // namespace riposte::detail
