// What the Explainer has gathered on one attacker, and has yet to report.
#pragma once

#include "combat/beat/plan.h"
#include "riposte/debug.h"

namespace riposte::detail {

inline constexpr std::size_t kOutcomes = static_cast<std::size_t>(Outcome::cutShort) + 1;

/// An actor's handle and key, which may outlive it.
struct Identity {
    ActorId id;
    std::uint8_t keyLength = 0;
    std::array<char, kLongestKey> keyText{};

    [[nodiscard]] std::string_view key() const { return {keyText.data(), keyLength}; }
};

/// The latest hit of a swing on a target.
struct Landing {
    Ticks time = 0;
    Ticks wakesAt = kNever;  ///< World time from which the swing can hit it again.
    std::uint32_t window = 0;
    bool fromView = false;
    int part = 0;
    bool parted = false;  ///< Whether the hitboxes have left it since.
};

/// All that has happened between a swing and a target.
struct TargetLog {
    Identity target;
    std::array<std::optional<Explanation>, kOutcomes> lines{};
    std::array<bool, kOutcomes> reported{};
    std::optional<Landing> landing;
    std::uint32_t outrankedWindow = 0;

    [[nodiscard]] const std::optional<Explanation>& line(Outcome outcome) const {
        return lines[static_cast<std::size_t>(outcome)];
    }
    /// Keeps the earliest of each outcome, and the nearest miss.
    void add(const Explanation& found) {
        std::optional<Explanation>& known = lines[static_cast<std::size_t>(found.outcome)];
        if (!known || std::pair(found.gap, found.t) < std::pair(known->gap, known->t))
            known = found;
    }
    /// Whether the swing has met it, and a rule other than `but` has spoken.
    [[nodiscard]] bool hasVerdict(Outcome but = Outcome::missed) const {
        return std::ranges::any_of(lines, [but](const std::optional<Explanation>& l) {
            return l && l->outcome != Outcome::missed && l->outcome != Outcome::windowShut &&
                   l->outcome != but;
        });
    }
};

/// One of a swing's windows.
struct Opening {
    OpenWindow window;
    std::string_view hitboxes;
    IgnoreList ignore;  ///< Of one of the host's.
};

/// One playing of an action.
struct RunLog {
    std::uint32_t serial = 0;
    int action = kNone;
    bool seenFromItsStart = true;
    Ticks endedAt = kNever;
    std::string_view cause;  ///< Why it ended early.
};

struct SwingLog {
    explicit SwingLog(Memory& memory) : openings(memory), targets(memory) {}

    std::uint32_t number = 0;  ///< 0: it stands for the windows of a run that never opened.
    std::uint32_t run = 0;     ///< 0: the host's.
    Ticks viewDelay = 0;
    Ticks endedAt = kNever;
    Ticks watchedUntil = kNever;  ///< Shut windows are watched until then.
    std::string_view cause;       ///< Why its action's end cut it short.
    Array<Opening> openings;
    Array<TargetLog> targets;
};

/// The hitboxes of a window that is not open. Strike::shapes is in the Explainer's own cache.
struct ShutWindow {
    Strike strike;
    std::string_view hitboxes;
    std::uint32_t run;  ///< 0: the host's, of Strike::swing. Otherwise Strike::order is the window.
    int action;
};

/// A touch by the hitboxes of an action's shut window, whose swing is not known yet.
struct ShutTouch {
    std::uint32_t run;
    std::uint32_t window;  ///< Its place in the action.
    bool early;            ///< Before it opened, and not after it closed.
    Ticks time;
    Identity target;
    Explanation line;
};

struct ClockKey {
    Ticks since;
    Clock clock;
};

struct Dossier {
    explicit Dossier(Memory& memory)
        : runs(memory), swings(memory), clocks(memory), shut(memory), touches(memory) {}

    Identity actor;
    Ticks removedAt = kNever;
    std::uint32_t runsBegun = 0;
    Array<RunLog> runs;
    Array<SwingLog> swings;
    Array<ClockKey> clocks;  ///< The running action's, through the present beat.
    Array<ShutWindow> shut;
    Array<ShutTouch> touches;

    SwingLog* swing(std::uint32_t number) {
        return findIf(swings, [number](const SwingLog& s) { return s.number == number; });
    }
    [[nodiscard]] Ticks actionTimeAt(Ticks time) const {
        return clocks.empty() ? 0 : clocks[keyIndexAt(clocks, time)].clock.at(time);
    }
};

/// Null without memory.
inline TargetLog* logOf(SwingLog& swing, const Identity& target) {
    TargetLog* log =
        findIf(swing.targets, [&](const TargetLog& t) { return t.target.id == target.id; });
    if (log) return log;
    return swing.targets.push({.target = target}) ? &swing.targets.back() : nullptr;
}

}  // namespace riposte::detail
