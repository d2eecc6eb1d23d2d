#include "review/moves.h"

#include <deque>

#include "review/rehearsal.h"

namespace riposte::review {

std::map<std::string, std::string> movesOf(const CombatDef& def, const std::string& weapon) {
    std::map<std::string, std::string> moves;
    std::deque<std::string> unfollowed;
    const auto add = [&](const std::string& name, const std::string& way) {
        const auto* action = entryNamed(def.actions, name);
        if (action && moves.emplace(action->first, way).second) unfollowed.push_back(action->first);
    };

    // A weapon's own move hides its base's for the same stance and input.
    std::map<std::string, std::map<std::string, bool>> taken;
    for (const auto* held = entryNamed(def.weapons, weapon); held;
         held = entryNamed(def.weapons, held->second.base)) {
        for (const auto& [stance, inputs] : held->second.moveset) {
            const auto* spelt = entryNamed(taken, stance);
            auto& takenInputs = taken[spelt ? spelt->first : stance];
            for (const auto& [input, action] : inputs) {
                if (entryNamed(takenInputs, input)) continue;
                takenInputs[input] = true;
                add(action,
                    '"' + input + '"' +
                        (sameName(stance, "default") ? "" : " in stance \"" + stance + '"'));
            }
        }
    }
    for (; !unfollowed.empty(); unfollowed.pop_front()) {
        const ActionDef& action = def.actions.at(unfollowed.front());
        const std::string& way = moves.at(unfollowed.front());
        add(action.onHit, way + ", then a hit");
        for (const WindowDef& window : action.windows) {
            for (const auto& [input, next] : window.next)
                add(next, std::string(way).append(", then \"").append(input).append("\""));
        }
    }
    return moves;
}

}  // namespace riposte::review
