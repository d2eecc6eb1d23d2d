// Choosing who plays an action, with what, and against whom.
#include <tuple>

#include "review/lacks.h"
#include "review/moves.h"
#include "review/reach.h"
#include "review/rehearsal.h"
#include "riposte/scene.h"

namespace riposte::review {
namespace {

template <class T>
Status respell(std::string& name, std::string_view kind, const std::map<std::string, T>& table) {
    std::vector<std::string_view> valid;
    valid.reserve(table.size());
    for (const auto& entry : table) valid.push_back(entry.first);
    const Result<std::string> spelt = resolveName(kind, name, valid);
    if (spelt) name = *spelt;
    return spelt.status();
}

/// Lowest is likeliest. The tests are in the order of their weight.
using Doubts = std::tuple<bool, std::size_t, bool, bool, bool>;

Result<Doubts> doubtsOf(const Library& library, const Matchup& matchup) {
    const CombatDef& def = library.def();
    const auto lacks = findLacks(library, matchup.action, attackerOf(def, matchup));
    if (!lacks) return lacks.status();
    const RigDef& rig = def.rigs.at(matchup.rig);
    const std::string& clip = def.actions.at(matchup.action).clip;
    const bool armed = !matchup.weapon.empty();
    return Doubts{!clip.empty() && !clipOf(rig, clip), lacks->size(),
                  !movesOf(def, armed ? matchup.weapon : rig.unarmed).contains(matchup.action),
                  armed, armed && !def.weapons.at(matchup.weapon).base.empty()};
}

/// `given`, or else every name in `table` after those of `choices`.
template <class T>
std::vector<std::string> choicesOf(const std::string& given, const std::map<std::string, T>& table,
                                   std::vector<std::string> choices = {}) {
    if (!given.empty()) return {given};
    for (const auto& entry : table) choices.push_back(entry.first);
    return choices;
}

}  // namespace

Result<Matchup> completeMatchup(const Library& library, Matchup wanted) {
    const CombatDef& def = library.def();
    Status spelt = respell(wanted.action, "action", def.actions);
    if (spelt && !wanted.rig.empty()) spelt = respell(wanted.rig, "rig", def.rigs);
    if (spelt && !wanted.weapon.empty()) spelt = respell(wanted.weapon, "weapon", def.weapons);
    if (spelt && !wanted.targetRig.empty()) spelt = respell(wanted.targetRig, "rig", def.rigs);
    if (!spelt) return spelt;

    Result<Matchup> best = Status{ErrorCode::unknownName, "there is no rig to play the action"};
    std::optional<Doubts> fewest;
    for (const std::string& rig : choicesOf(wanted.rig, def.rigs)) {
        for (const std::string& weapon : choicesOf(wanted.weapon, def.weapons, {""})) {
            const Matchup tried{wanted.action, rig, weapon,
                                wanted.targetRig.empty() ? rig : wanted.targetRig};
            const Result<Doubts> doubts = doubtsOf(library, tried);
            if (!doubts && !fewest) best = doubts.status();
            if (!doubts || (fewest && *fewest <= *doubts)) continue;
            fewest = *doubts;
            best = tried;
        }
    }
    return best;
}

}  // namespace riposte::review
