// Stands every rig all around an attacker, to see whether a window's hitboxes ever give a hit.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "review/checks.h"
#include "review/trial.h"

namespace riposte::review {
namespace {

/// Nearly every window gives a hit in the first search. Only a suspect pays for the others.
struct Search {
    double cell = 0;  ///< Metres.
    std::optional<double> targetYaw;
};
constexpr std::array kSearches = {Search{0.15, std::nullopt}, Search{0.03, std::nullopt},
                                  Search{0.07, 0}, Search{0.07, 90}, Search{0.07, -90}};
/// A giant is searched with larger cells than those.
constexpr double kMostCellsAcross = 250;
/// Spots that are played before looking whether to stop.
constexpr std::size_t kHandful = 256;

/// Where a target may be hit, with its body clear of the attacker's.
std::vector<Position> spotsOf(const Footprint& footprint, double cell, double clearance) {
    const Footprint::Box box = footprint.bounds();
    cell = std::max(cell, std::max(box.right - box.left, box.front - box.back) / kMostCellsAcross);
    std::vector<Position> spots;
    for (auto row = std::lround(box.front / cell); row >= std::lround(box.back / cell); --row) {
        for (auto column = std::lround(box.left / cell); column <= std::lround(box.right / cell);
             ++column) {
            const Position at{static_cast<double>(column) * cell, 0,
                              static_cast<double>(row) * cell};
            if (std::hypot(at.x, at.z) >= clearance && footprint.mayHit(at.x, at.z))
                spots.push_back(at);
        }
    }
    return spots;
}

struct Tally {
    bool hasShapes = true;
    std::vector<int> hits;  ///< For each of the rehearsal's windows.
};

/// Plays until `window` gives a hit, or nowhere is left to stand.
Result<Tally> seekHit(const Rehearsal& rehearsal, int window) {
    Tally tally{.hits = std::vector<int>(rehearsal.windows.size())};
    const double ownRadius = rehearsal.def.rigs.at(rehearsal.attacker.rig).body.radius;
    for (const Search& search : kSearches) {
        for (const auto& [name, rig] : rehearsal.def.rigs) {
            const Result<Trial> trial = Trial::prepare(rehearsal, name, search.targetYaw);
            if (!trial) return trial.status();
            if (trial->footprint().boxes.empty()) return Tally{false, tally.hits};
            const std::vector<Position> spots =
                spotsOf(trial->footprint(), search.cell, ownRadius + rig.body.radius);
            for (std::size_t first = 0; first < spots.size(); first += kHandful) {
                const auto hits = trial->play(
                    std::span(spots).subspan(first, std::min(kHandful, spots.size() - first)));
                if (!hits) return hits.status();
                for (const Trial::Hit& hit : *hits) ++tally.hits[hit.window];
                if (tally.hits[window] > 0) return tally;
            }
        }
    }
    return tally;
}

/// The rows, of every weapon, that a window may be given.
std::vector<const HitboxRowDef*> rowsOf(const Performance& performance, int window) {
    const WindowDef& def = performance.rehearsal.action().windows[window];
    std::vector<const HitboxRowDef*> rows;
    for (const auto& weapon : performance.library.def().weapons) {
        const auto* row =
            entryNamed(weapon.second.hitboxes, hitboxesOf(performance.matchup.action, def));
        if (row && def.profile.empty()) rows.push_back(&row->second);
    }
    return rows;
}

/// With only this window, and only the hitbox at this place in its row.
Rehearsal isolate(Rehearsal rehearsal, int window, int shape) {
    rehearsal.keepOnly(window);
    for (auto& weapon : rehearsal.def.weapons) {
        for (auto& [name, row] : weapon.second.hitboxes) {
            row.strike = shape < std::ssize(row.strike) ? std::vector{row.strike[shape]}
                                                        : std::vector<HitboxDef>();
        }
    }
    return rehearsal;
}

/// Without a clip, an engine may be what poses the attacker, and its hitboxes may go anywhere.
bool isUnposed(const Performance& performance, int window, std::optional<int> shape = {}) {
    const int index = performance.rehearsal.windows[window].index;
    const bool profile = !performance.action().windows[index].profile.empty();
    return performance.action().clip.empty() &&
           std::ranges::any_of(performance.tracks, [&](const Track& track) {
               return track.window == index &&
                      (profile || track.shape == shape.value_or(track.shape));
           });
}

Result<std::optional<Finding>> checkReach(const Performance& performance, int window) {
    int most = 1;
    for (const HitboxRowDef* row : rowsOf(performance, window))
        most = std::max(most, static_cast<int>(row->strike.size()));
    std::vector<std::string> idle;
    bool anyHits = false;
    for (int shape = 0; shape < most; ++shape) {
        if (isUnposed(performance, window, shape)) continue;
        const Result<Tally> tally = seekHit(isolate(performance.rehearsal, window, shape), 0);
        if (!tally) return tally.status();
        anyHits |= tally->hits[0] > 0;
        if (tally->hasShapes && tally->hits[0] == 0)
            idle.push_back(fmt::format("strike[{}]", shape));
    }
    if (idle.empty()) return std::optional<Finding>();
    const int index = performance.rehearsal.windows[window].index;
    return std::optional(Finding{
        Finding::Kind::reachesNobody, performance.matchup.action, index, performance.matchup.weapon,
        fmt::format(
            "{} reaches nobody{}{}: no rig is hit wherever it stands, with its body clear of "
            "the attacker's.",
            performance.nameOf(index),
            anyHits ? fmt::format(" with its {}", fmt::join(idle, " or ")) : "",
            anyHits ? "" : performance.withWeapon()),
        "Try a greater length or radius, and see that its bone, offset and axis point it outward "
        "at a body's height."});
}

/// Whether its group has other windows open for all of its time. At any other time it would be
/// alone, and hit whoever walked in.
bool isCovered(const Performance& performance, int window) {
    constexpr double kTouching = 1e-6;
    const Rehearsal& rehearsal = performance.rehearsal;
    const std::vector<WindowDef>& defs = rehearsal.action().windows;
    std::vector<Span> others;
    for (int other = 0; other < std::ssize(defs); ++other) {
        if (other == window || defs[other].group != defs[window].group) continue;
        // A rival that passes through some layers leaves those to this window.
        if (std::ranges::none_of(rowsOf(performance, other),
                                 [](const HitboxRowDef* row) { return row->layers.has_value(); })) {
            others.push_back(rehearsal.windows[other].open);
        }
    }
    std::ranges::sort(others, {}, &Span::from);
    const Span open = rehearsal.windows[window].open;
    double covered = open.from;
    for (const Span other : others) {
        if (other.from > covered + kTouching) break;
        if (other.to + kTouching >= open.to) return true;
        covered = std::max(covered, other.to);
    }
    return false;
}

Result<std::optional<Finding>> checkRank(const Performance& performance, int window) {
    if (!isCovered(performance, window) || isUnposed(performance, window))
        return std::optional<Finding>();
    const Result<Tally> tally = seekHit(performance.rehearsal, window);
    if (!tally) return tally.status();
    const std::vector<WindowDef>& defs = performance.rehearsal.action().windows;
    int rival = window;
    for (int other = 0; other < std::ssize(defs); ++other) {
        if (defs[other].group == defs[window].group && tally->hits[other] > tally->hits[rival])
            rival = other;
    }
    if (tally->hits[window] > 0 || rival == window) return std::optional<Finding>();

    const int index = performance.rehearsal.windows[window].index;
    const std::string& other = hitboxesOf(performance.matchup.action, defs[rival]);
    return std::optional(Finding{
        Finding::Kind::neverWins, performance.matchup.action, index, performance.matchup.weapon,
        fmt::format(
            R"({} never wins group {}{}: wherever it touches a target at rank {}, "{}" at rank {} has the hit.)",
            performance.nameOf(index), defs[window].group, performance.withWeapon(),
            defs[window].rank, other, defs[rival].rank),
        fmt::format(
            R"(Try {}, making it reach past "{}", or a group of its own.)",
            defs[window].rank >= defs[rival].rank ? "giving it the lower rank" : "a longer tie",
            other)});
}

}  // namespace

Result<std::optional<Finding>> checkContact(const Performance& performance, int window) {
    Result<std::optional<Finding>> reach = checkReach(performance, window);
    return !reach || *reach ? reach : checkRank(performance, window);
}

}  // namespace riposte::review
