#include "review/reach.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "review/trial.h"

namespace riposte::review {
namespace {

constexpr double kSmallestCell = 0.001, kLargestCell = 100;  // Metres.
constexpr double kMostCells = 1'000'000;

/// Cells are centred on multiples of their size, so one is under the attacker.
Status layOut(ReachMap& map, const Footprint::Box& bounds) {
    const double left = std::floor(bounds.left / map.cell);
    const double back = std::floor(bounds.back / map.cell);
    const double columns = std::ceil(bounds.right / map.cell) - left + 1;
    const double rows = std::ceil(bounds.front / map.cell) - back + 1;
    if (columns * rows > kMostCells) {
        return {ErrorCode::limit,
                fmt::format("a map of {:.1f} by {:.1f} m has more than a million cells of {} m; "
                            "use a larger cell",
                            columns * map.cell, rows * map.cell, map.cell)};
    }
    map.left = left * map.cell;
    map.back = back * map.cell;
    map.columns = static_cast<int>(columns);
    map.rows = static_cast<int>(rows);
    map.cells.assign(static_cast<std::size_t>(columns * rows), -1);
    return {};
}

Position centreOf(const ReachMap& map, int cell) {
    const int row = cell / map.columns;
    return {map.left + cell % map.columns * map.cell, 0, map.back + row * map.cell};
}

void describeAction(ReachMap& map, const Rehearsal& rehearsal) {
    const ActionDef& action = rehearsal.action();
    for (std::size_t i = 0; i < action.windows.size(); ++i) {
        const WindowDef& window = action.windows[i];
        map.winners.push_back({rehearsal.windows[i].index, hitboxesOf(map.matchup.action, window),
                               window.rank, window.group, hitboxColor(window.rank, window.group)});
    }
    // A clip's length is a float, whose last digits are noise.
    const auto frames = [&](double seconds) {
        return std::round(seconds * action.fps * 1e3) / 1e3;
    };
    const Span active = rehearsal.active();
    map.fps = action.fps;
    map.startUp = frames(active.from);
    map.active = frames(active.to - active.from);
    map.recovery = frames(rehearsal.length - active.to);
}

/// Stands a target on each of `cells`, and notes whose hit on it is the earliest.
Status fill(ReachMap& map, const Trial& trial, const std::vector<int>& cells,
            const std::function<void(double)>& onProgress) {
    std::vector<Position> spots;
    spots.reserve(cells.size());
    for (const int cell : cells) spots.push_back(centreOf(map, cell));
    const Result<std::vector<Trial::Hit>> hits = trial.play(spots, onProgress);
    if (!hits) return hits.status();
    std::vector<double> earliest(cells.size(), HUGE_VAL);
    for (const Trial::Hit& hit : *hits) {
        if (hit.t >= earliest[hit.spot]) continue;
        earliest[hit.spot] = hit.t;
        map.cells[cells[hit.spot]] = hit.window;
    }
    return {};
}

void measureReach(ReachMap& map) {
    for (int cell = 0; cell < std::ssize(map.cells); ++cell) {
        if (map.cells[cell] < 0) continue;
        const Position at = centreOf(map, cell);
        const double metres = std::round(std::hypot(at.x, at.z) * 1e6) / 1e6;
        map.nearest = std::min(map.nearest.value_or(metres), metres);
        map.furthest = std::max(map.furthest.value_or(metres), metres);
    }
}

}  // namespace

Result<ReachMap> mapReach(const Library& library, const Matchup& matchup,
                          const ReachOptions& options) {
    if (!(options.cell >= kSmallestCell && options.cell <= kLargestCell)) {
        return Status{ErrorCode::invalidArgument,
                      fmt::format("the cell must be from {} to {} m", kSmallestCell, kLargestCell)};
    }
    Result<Rehearsal> rehearsal = rehearse(library, matchup);
    if (!rehearsal) return rehearsal.status();
    const Result<Trial> trial =
        Trial::prepare(*std::move(rehearsal), matchup.targetRig, options.targetYaw);
    if (!trial) return trial.status();

    ReachMap map{.matchup = matchup, .cell = options.cell, .warnings = trial->footprint().warnings};
    map.attackerRadius = entryNamed(library.def().rigs, matchup.rig)->second.body.radius;
    map.targetRadius = entryNamed(library.def().rigs, matchup.targetRig)->second.body.radius;
    describeAction(map, trial->rehearsal());
    if (Status laid = layOut(map, trial->footprint().bounds()); !laid) return laid;
    std::vector<int> cells;
    for (int cell = 0; cell < std::ssize(map.cells); ++cell) {
        const Position at = centreOf(map, cell);
        if (trial->footprint().mayHit(at.x, at.z)) cells.push_back(cell);
    }
    if (Status filled = fill(map, *trial, cells, options.onProgress); !filled) return filled;
    measureReach(map);
    return map;
}

}  // namespace riposte::review
