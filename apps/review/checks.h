// The separate checks that `check` runs.
#pragma once

#include "review/check.h"
#include "review/rehearsal.h"
#include "review/tracks.h"

namespace riposte::review {

/// Samples a second of the action's own clock, in the tracks that the checks are given.
inline constexpr double kSampleRate = 240;

/// One way of playing an action.
struct Performance {
    const Library& library;
    Matchup matchup;
    Rehearsal rehearsal;
    std::vector<Track> tracks;

    [[nodiscard]] const ActionDef& action() const {
        return library.def().actions.at(matchup.action);
    }
    /// The action's own `windows[index]`, as in `"blade" of action "slash"`.
    [[nodiscard]] std::string nameOf(int index) const;
    /// ` with weapon "sword"`, or nothing.
    [[nodiscard]] std::string withWeapon() const;
};

// check_timing.cpp

/// A window, of Rehearsal::windows, that is open on the wind-up, the recovery or a still blade.
std::optional<Finding> checkTiming(const Performance& performance, int window);

// check_contact.cpp

/// A window with a hitbox that reaches nobody, or that another in its group always beats.
Result<std::optional<Finding>> checkContact(const Performance& performance, int window);

// check_rows.cpp

/// Each window that a move opens and whose weapon lacks something for it.
std::vector<Finding> checkRows(const Library& library, std::span<const ActorDef> cast);

/// Says what to do about a Lack.
std::string adviceForLack(std::string_view lack, const std::string& weapon);

}  // namespace riposte::review
