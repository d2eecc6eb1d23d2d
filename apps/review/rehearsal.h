// One action cut out of a library, to be played by itself.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "review/reach.h"
#include "riposte/world.h"

namespace riposte::review {

/// Whether two names differ at most in letter case.
bool sameName(std::string_view a, std::string_view b);

/// The entry that `name` means, as the library reads names, or null.
template <class T>
const std::pair<const std::string, T>* entryNamed(const std::map<std::string, T>& table,
                                                  const std::string& name) {
    if (const auto exact = table.find(name); exact != table.end()) return &*exact;
    for (const auto& entry : table) {
        if (sameName(entry.first, name)) return &entry;
    }
    return nullptr;
}

/// Null if the rig has no such clip.
const Clip* clipOf(const RigDef& rig, std::string_view name);

/// The hitbox row that a damage window names, or else its profile.
const std::string& hitboxesOf(const std::string& action, const WindowDef& window);

/// Seconds of world time from an action's start.
struct Span {
    double from = 0, to = 0;
};

/// The slot whose weapon a window uses.
const std::string& slotOf(const CombatDef& def, const WindowDef& window);

/// The matchup's attacker, at the origin.
ActorDef attackerOf(const CombatDef& def, const Matchup& matchup);

struct Rehearsal {
    /// Has only the one action, with only its damage windows. Nothing that a hit does changes the
    /// attacker's motion or another hit, and no layer is passed through.
    CombatDef def;
    ActorDef attacker;
    double length = 0;  ///< Seconds of world time.
    struct Window {
        int index = 0;  ///< In the original action's list.
        Span open;
    };
    std::vector<Window> windows;  ///< In the order of the action's in `def`.

    [[nodiscard]] ActionDef& action() { return def.actions.begin()->second; }
    [[nodiscard]] const ActionDef& action() const { return def.actions.begin()->second; }
    /// From the first opening to the last closing. With no window, the action's end.
    [[nodiscard]] Span active() const;
    /// Drops all but one of `windows`.
    void keepOnly(int window);
    /// Spawns the attacker at `at`, and starts the action.
    Result<ActorId> begin(World& world, std::string key, Position at = {}) const;
};

Result<Rehearsal> rehearse(const Library& library, const Matchup& matchup);

/// Which of Rehearsal::windows gave a hit.
int windowOf(const Event& hit);

}  // namespace riposte::review
