// Chooses the ways in which each action is played, and gathers what the checks find.
#include "review/check.h"

#include <fmt/format.h>

#include <algorithm>

#include "review/checks.h"
#include "review/lacks.h"
#include "review/moves.h"

namespace riposte::review {
namespace {

struct Player {
    Matchup matchup;
    std::vector<Lack> lacks;

    [[nodiscard]] bool serves(int window) const {
        return std::ranges::count(lacks, window, &Lack::window) == 0;
    }
};

/// Each rig that has the clip, with an empty hand and with each weapon that it can hold.
std::vector<Player> playersOf(const Library& library, const std::string& action) {
    const CombatDef& def = library.def();
    const std::string& clip = def.actions.at(action).clip;
    std::vector<std::string> weapons = {""};
    for (const auto& weapon : def.weapons) weapons.push_back(weapon.first);
    std::vector<Player> players;
    for (const std::string& weapon : weapons) {
        for (const auto& [name, rig] : def.rigs) {
            if (!clip.empty() && !clipOf(rig, clip)) continue;
            const Matchup matchup{action, name, weapon, name};
            if (auto lacks = findLacks(library, action, attackerOf(def, matchup)))
                players.push_back({matchup, *std::move(lacks)});
        }
    }
    return players;
}

/// Those of `players` who can open the window, and lack the least for the others.
std::vector<const Player*> ablest(const std::vector<const Player*>& players, int window) {
    std::vector<const Player*> able;
    for (const Player* player : players) {
        if (!player->serves(window)) continue;
        if (!able.empty() && player->lacks.size() < able[0]->lacks.size()) able.clear();
        if (able.empty() || player->lacks.size() == able[0]->lacks.size()) able.push_back(player);
    }
    return able;
}

class ActionCheck {
public:
    ActionCheck(const Library& library, std::string action)
        : library_(library), action_(std::move(action)), players_(playersOf(library, action_)) {}

    /// Adds to `findings`, which has what checkRows found.
    Status run(std::vector<Finding>& findings) {
        const std::vector<WindowDef>& windows = library_.def().actions.at(action_).windows;
        const std::vector<std::vector<const Player*>> parties = partiesOf();
        int window = 0;
        for (int index = 0; index < std::ssize(windows); ++index) {
            if (windows[index].kind != WindowKind::damage) continue;
            noteIfNobodyCan(index, findings);
            for (const std::vector<const Player*>& party : parties) {
                if (Status judged = judge(ablest(party, index), window, findings); !judged)
                    return judged;
            }
            ++window;
        }
        return {};
    }

private:
    /// One party for each weapon that has the action as a move. If none has, anyone might play it.
    [[nodiscard]] std::vector<std::vector<const Player*>> partiesOf() const {
        const CombatDef& def = library_.def();
        std::map<std::string, std::vector<const Player*>> byWeapon;
        std::vector<const Player*> all;
        for (const Player& player : players_) {
            const Matchup& who = player.matchup;
            const std::string& weapon =
                who.weapon.empty() ? def.rigs.at(who.rig).unarmed : who.weapon;
            if (movesOf(def, weapon).contains(action_)) byWeapon[weapon].push_back(&player);
            all.push_back(&player);
        }
        if (byWeapon.empty()) return {all};
        std::vector<std::vector<const Player*>> parties;
        parties.reserve(byWeapon.size());
        for (auto& party : byWeapon) parties.push_back(std::move(party.second));
        return parties;
    }

    void noteIfNobodyCan(int index, std::vector<Finding>& findings) const {
        const bool told = std::ranges::any_of(findings, [&](const Finding& finding) {
            return finding.action == action_ && finding.window == index;
        });
        if (told || std::ranges::any_of(players_, [&](const Player& p) { return p.serves(index); }))
            return;
        // Whoever has the hitboxes comes nearest.
        const Player* nearest = nullptr;
        std::string what;
        for (const Player& player : players_) {
            if (nearest && !what.starts_with("a weapon with the hitboxes") &&
                !what.starts_with("a weapon in")) {
                break;
            }
            nearest = &player;
            what = std::ranges::find(player.lacks, index, &Lack::window)->what;
        }
        if (!nearest) return;
        const Matchup& who = nearest->matchup;
        findings.push_back(
            {Finding::Kind::lacks, action_, index, who.weapon,
             fmt::format(
                 R"(Nobody has all that this window of action "{}" needs: rig "{}"{} lacks {}.)",
                 action_, who.rig,
                 who.weapon.empty() ? "" : fmt::format(R"(, holding "{}",)", who.weapon), what),
             adviceForLack(what, who.weapon)});
    }

    Result<const Performance*> performanceOf(const Player* player) {
        if (const auto known = performances_.find(player); known != performances_.end())
            return &known->second;
        Result<Rehearsal> rehearsal = rehearse(library_, player->matchup);
        if (!rehearsal) return rehearsal.status();
        auto tracks =
            trackHitboxes(library_, player->matchup, kSampleRate * rehearsal->action().rate);
        if (!tracks) return tracks.status();
        return &performances_
                    .emplace(player, Performance{library_, player->matchup, *std::move(rehearsal),
                                                 *std::move(tracks)})
                    .first->second;
    }

    /// Nothing says which of a party is meant, so a finding counts only if it holds for them all.
    Status judge(const std::vector<const Player*>& party, int window,
                 std::vector<Finding>& findings) {
        std::optional<Finding> timing, contact;
        for (const Player* player : party) {
            const bool first = player == party.front();
            if (!first && !timing && !contact) break;
            const Result<const Performance*> performance = performanceOf(player);
            if (!performance) return performance.status();
            const auto agree = [&](std::optional<Finding>& all, const std::optional<Finding>& one) {
                if (first || !one) all = one;
            };
            if (!library_.def().actions.at(action_).clip.empty())
                agree(timing, checkTiming(**performance, window));
            if (!first && !contact) continue;
            const auto found = checkContact(**performance, window);
            if (!found) return found.status();
            agree(contact, *found);
        }
        // A window's timing is one mistake, however many weapons show it.
        const auto told = [&](const Finding& other) {
            return other.action == action_ && other.window == timing->window &&
                   other.kind <= Finding::Kind::recovery;
        };
        if (timing && std::ranges::none_of(findings, told)) findings.push_back(*timing);
        if (contact) findings.push_back(*contact);
        return {};
    }

    const Library& library_;
    std::string action_;
    std::vector<Player> players_;
    std::map<const Player*, Performance> performances_;
};

}  // namespace

std::string Performance::nameOf(int index) const {
    const WindowDef& window = action().windows[index];
    return fmt::format(R"({} "{}" of action "{}")", window.profile.empty() ? "Hitbox" : "Profile",
                       hitboxesOf(matchup.action, window), matchup.action);
}

std::string Performance::withWeapon() const {
    return matchup.weapon.empty() ? "" : fmt::format(R"( with weapon "{}")", matchup.weapon);
}

std::vector<std::string> keysOf(const Finding& finding) {
    if (!finding.keys.empty()) return finding.keys;
    return {"action", finding.action, "windows", std::to_string(finding.window)};
}

Review check(const Library& library, std::span<const ActorDef> cast,
             const std::function<void(double)>& onProgress) {
    Review review{.findings = checkRows(library, cast)};
    double done = 0;
    for (const auto& action : library.def().actions) {
        if (Status ran = ActionCheck(library, action.first).run(review.findings); !ran)
            review.skipped.push_back(ran.message);
        if (onProgress) onProgress(++done / static_cast<double>(library.def().actions.size()));
    }
    std::ranges::stable_sort(review.findings, [](const Finding& a, const Finding& b) {
        return std::tie(a.action, a.window) < std::tie(b.action, b.window);
    });
    return review;
}

}  // namespace riposte::review
