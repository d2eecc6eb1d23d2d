// Opens each window of each weapon's moves, and hears what the World says is missing.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "review/checks.h"
#include "review/lacks.h"
#include "review/moves.h"

namespace riposte::review {
namespace {

/// A weapon in one slot of one rig. With `bare`, it is the rig's `unarmed`, and nothing is held.
struct Grip {
    std::string weapon, rig, slot;
    bool bare = false;
};

struct Fit {
    std::vector<Finding> findings;
    int served = 0;      ///< Windows that work with the weapon, and not without it.
    int unplayable = 0;  ///< Moves whose clip the rig lacks.
};

/// Windows in other slots are the business of whatever is held there. None: it cannot be held so.
std::optional<Fit> fitOf(const Library& library, const Grip& grip) {
    const CombatDef& def = library.def();
    const ActorDef bare{.key = "holder", .rig = grip.rig};
    ActorDef holder = bare;
    if (!grip.bare) holder.weapons[grip.slot] = grip.weapon;
    Fit fit;
    for (const auto& [name, way] : movesOf(def, grip.weapon)) {
        const ActionDef& action = def.actions.at(name);
        const auto lacks = findLacks(library, name, holder);
        const auto bareLacks = findLacks(library, name, bare);
        if (!lacks || !bareLacks) return std::nullopt;
        fit.unplayable += !action.clip.empty() && !clipOf(def.rigs.at(grip.rig), action.clip);
        for (const Lack& lack : *bareLacks)
            fit.served += std::ranges::count(*lacks, lack.window, &Lack::window) == 0;
        for (const Lack& lack : *lacks) {
            if (!sameName(slotOf(def, action.windows[lack.window]), grip.slot)) continue;
            fit.findings.push_back(
                {Finding::Kind::lacks,
                 name,
                 lack.window,
                 grip.weapon,
                 fmt::format(
                     R"(Weapon "{}" leads to action "{}" (by {}), but rig "{}" then lacks {}.)",
                     grip.weapon, name, way, grip.rig, lack.what),
                 adviceForLack(lack.what, grip.weapon),
                 {"weapon", grip.weapon}});
        }
    }
    return fit;
}

/// How the weapon fares in the rig and slot that suit it best.
std::vector<Finding> checkBestGrip(const Library& library, const std::string& weapon) {
    const CombatDef& def = library.def();
    std::set<std::string> slots;
    for (const auto& move : movesOf(def, weapon)) {
        for (const WindowDef& window : def.actions.at(move.first).windows) {
            if (window.kind == WindowKind::damage || !window.hitboxes.empty())
                slots.insert(slotOf(def, window));
        }
    }
    std::vector<Finding> findings;
    std::optional<std::tuple<int, int, bool, std::size_t>> fewest;
    for (const auto& rig : def.rigs) {
        for (const std::string& slot : slots) {
            std::optional<Fit> fit = fitOf(library, {weapon, rig.first, slot});
            if (!fit) continue;
            const std::tuple doubts(fit->unplayable, -fit->served, !sameName(slot, "right"),
                                    fit->findings.size());
            if (fewest && *fewest <= doubts) continue;
            fewest = doubts;
            findings = std::move(fit->findings);
        }
    }
    return findings;
}

/// The grips that the files state: each rig's `unarmed`, and what the cast holds.
std::vector<Grip> knownGrips(const CombatDef& def, std::span<const ActorDef> cast) {
    std::vector<Grip> grips;
    for (const auto& [name, rig] : def.rigs) {
        if (const auto* weapon = entryNamed(def.weapons, rig.unarmed))
            grips.push_back({weapon->first, name, "right", true});
    }
    for (const ActorDef& actor : cast) {
        for (const auto& [slot, held] : actor.weapons) {
            const auto* rig = entryNamed(def.rigs, actor.rig);
            const auto* weapon = entryNamed(def.weapons, held);
            if (rig && weapon) grips.push_back({weapon->first, rig->first, slot});
        }
    }
    return grips;
}

/// A base with no hitboxes of its own is there to share a moveset, and not to be held.
bool isOnlyABase(const CombatDef& def, const std::string& weapon) {
    return def.weapons.at(weapon).hitboxes.empty() &&
           std::ranges::any_of(
               def.weapons, [&](const auto& other) { return sameName(other.second.base, weapon); });
}

}  // namespace

std::string adviceForLack(std::string_view lack, const std::string& weapon) {
    const std::string whom = weapon.empty() ? "a weapon" : fmt::format("\"{}\"", weapon);
    if (lack.starts_with("a weapon with"))
        return fmt::format("Try adding that row to {}, or to the rig's unarmed weapon.", whom);
    if (lack.starts_with("bone"))
        return fmt::format("Try adding that socket to {} or the rig, or naming another.", whom);
    return fmt::format("Try adding that to {}, or naming another row or profile in the window.",
                       whom);
}

std::vector<Finding> checkRows(const Library& library, std::span<const ActorDef> cast) {
    const CombatDef& def = library.def();
    std::vector<Finding> findings;
    std::set<std::tuple<std::string, std::string, std::string>> told;
    const auto add = [&](const std::vector<Finding>& more) {
        for (const Finding& finding : more) {
            if (told.emplace(finding.weapon, finding.action, finding.problem).second)
                findings.push_back(finding);
        }
    };
    std::set<std::string> placed;
    std::set<std::tuple<std::string, std::string, std::string, bool>> tried;
    for (const Grip& grip : knownGrips(def, cast)) {
        placed.insert(grip.weapon);
        if (!tried.emplace(grip.weapon, grip.rig, grip.slot, grip.bare).second) continue;
        if (const std::optional<Fit> fit = fitOf(library, grip)) add(fit->findings);
    }
    for (const auto& weapon : def.weapons) {
        if (!placed.contains(weapon.first) && !isOnlyABase(def, weapon.first))
            add(checkBestGrip(library, weapon.first));
    }
    return findings;
}

}  // namespace riposte::review
