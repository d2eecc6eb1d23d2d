// Walkers against each other, and against the host's actors.
#include "combat/beat/mover.h"
#include "combat/beat/prefetching.h"

namespace riposte::detail {
namespace {

bool isSolid(const Actor& actor) {
    return actor.live && actor.movement != Movement::kinematic && !actor.fighter.dead();
}

/// The first share, 0 to 1, of a straight move at which two upright bodies touch while closing.
std::optional<float> firstPress(const Hull& a, Vec3 moveA, const Hull& b, Vec3 moveB) {
    const Vec3 move = moveA - moveB;
    const auto heightGap = [&](float rise) {
        return std::max(
            {a.points[0].y + rise - b.points[1].y, b.points[0].y - a.points[1].y - rise, 0.0F});
    };
    // Their gap in height narrows the circle in which they touch.
    const float gap = std::min({heightGap(0), heightGap(move.y / 2), heightGap(move.y)});
    const float radii = a.radius + b.radius;
    const Vec3 apart = level(a.points[0] - b.points[0]);
    const float closing = -dot(apart, level(move));
    if (gap >= radii || closing <= 1e-9F) return std::nullopt;
    const float clearance = dot(apart, apart) - (radii * radii - gap * gap);
    if (clearance <= 0) return 0.0F;
    const float discriminant = closing * closing - dot(level(move), level(move)) * clearance;
    if (discriminant < 0) return std::nullopt;
    const float share = clearance / (closing + std::sqrt(discriminant));
    return share < 1 ? std::optional(share) : std::nullopt;
}

void findBump(const Simulation& sim, Encounter& encounter) {
    const Actor& a = sim.actors[encounter.actors[0]];
    const Actor& b = sim.actors[encounter.actors[1]];
    const auto keyEnd = [](const Timeline& timeline, Ticks time) {
        return endOfKey(timeline.travels, keyIndexAt(timeline.travels, time));
    };
    encounter.bump = kNever;
    for (Ticks from = std::max({sim.beat.begin, a.spawnedAt, b.spawnedAt}), to = 0;
         from < sim.beat.end; from = to) {
        to = std::min({keyEnd(a.timeline, from), keyEnd(b.timeline, from), sim.beat.end});
        const Travel& ofA = a.timeline.travelAt(from);
        const Travel& ofB = b.timeline.travelAt(from);
        const std::array moves{ofA.at(to) - ofA.at(from), ofB.at(to) - ofB.at(from)};
        const Vec3 apart = ofA.at(from) - ofB.at(from);
        const auto share = firstPress(a.bodyAt(apart), moves[0], b.bodyAt({}), moves[1]);
        if (!share) continue;
        const Ticks time = from + static_cast<Ticks>(static_cast<double>(to - from) * *share);
        const Vec3 towardsA = level(apart + (moves[0] - moves[1]) * *share);
        for (std::size_t side = 0; side < 2; ++side) {
            const int walk = encounter.walks[side];
            const float pressing = dot(moves[side], side == 0 ? -towardsA : towardsA);
            encounter.stops[side] =
                walk != kNone && pressing > 0 && time < sim.beat.walks[walk].stopAt;
        }
        if (encounter.stops[0] || encounter.stops[1]) {
            encounter.bump = time;
            return;
        }
    }
}

/// Fills the grid with what each solid body sweeps. An item's id is its place in Beat::solids.
bool listSolids(Simulation& sim) {
    constexpr int kLookAhead = 6;
    Beat& beat = sim.beat;
    beat.grid.clear();
    beat.solids.clear();
    if (!beat.walkOf.assign(sim.actors.size(), kNone)) return false;
    for (int i = 0; i < beat.walks.size(); ++i) {
        if (beat.walks[i].moves) beat.walkOf[beat.walks[i].actor] = i;
    }
    for (int slot = 0; slot < sim.actors.size(); ++slot) {
        if (slot + 2 * kLookAhead < sim.actors.size()) {
            const Actor& later = sim.actors[slot + 2 * kLookAhead];
            prefetchFields(later.live, later.fighter.flags);
            prefetchEnd(sim.actors[slot + kLookAhead].timeline.travels, 3);
        }
        const Actor& actor = sim.actors[slot];
        if (!isSolid(actor)) continue;
        Grid::Item body = travelBounds(sim, actor, beat.begin, beat.end,
                                       actor.rig().body.chain.frameBounds.scaled(actor.scale));
        body.id = beat.solids.size();
        beat.solids.push({slot, actor.rank, beat.walkOf[slot]});
        beat.grid.add(body);
    }
    beat.grid.build();
    return !sim.memory.failed;
}

void findEncounters(Simulation& sim) {
    constexpr float kRounding = 0.01F;
    Beat& beat = sim.beat;
    beat.encounters.clear();
    if (!listSolids(sim)) return;
    const auto moves = [&](const Grid::Item& body) { return beat.solids[body.id].walk != kNone; };
    beat.grid.queryAround(moves, [&](const Grid::Item& body, const Grid::Item& found) {
        const Solid& self = beat.solids[body.id];
        const Solid& other = beat.solids[found.id];
        const bool isFirst = other.walk == kNone || self.rank < other.rank;
        const Vec3 apart = level(found.at - body.at);
        const float reach = (body.bounds.radius + found.bounds.radius) * 1.0001F + kRounding;
        if (isFirst && dot(apart, apart) <= reach * reach)
            beat.encounters.push({{self.actor, other.actor}, {self.walk, other.walk}});
    });
}

void prefetchForBumps(const Simulation& sim, int turn) {
    constexpr int kLookAhead = 4;
    const Array<Encounter>& encounters = sim.beat.encounters;
    if (turn + 2 * kLookAhead >= encounters.size()) return;
    for (const int slot : encounters[turn + 2 * kLookAhead].actors)
        prefetch(&sim.actors[slot], kActorHeadBytes);
    for (const int slot : encounters[turn + kLookAhead].actors)
        prefetchEnd(sim.actors[slot].timeline.travels, 3);
}

/// Stops those whose first bump nothing earlier can change. Says whether there were any.
bool stopBumpers(Simulation& sim) {
    Beat& beat = sim.beat;
    const auto forEachWalk = [&](const Encounter& encounter, auto visit) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (encounter.walks[side] != kNone)
                visit(beat.walks[encounter.walks[side]], encounter.stops[side]);
        }
    };
    for (int turn = 0; turn < beat.encounters.size(); ++turn) {
        Encounter& encounter = beat.encounters[turn];
        bool stale = false;
        forEachWalk(encounter, [&](const Walk& walk, bool) { stale |= walk.stale; });
        if (stale) {
            prefetchForBumps(sim, turn);
            findBump(sim, encounter);
        }
        forEachWalk(encounter, [&](Walk& walk, bool stops) {
            if (stops) walk.firstBump = std::min(walk.firstBump, encounter.bump);
        });
    }
    for (Walk& walk : beat.walks) walk.stale = false;
    for (const Encounter& encounter : beat.encounters) {
        if (encounter.bump == kNever) continue;
        bool certain = true;
        forEachWalk(encounter,
                    [&](const Walk& walk, bool) { certain &= walk.firstBump >= encounter.bump; });
        forEachWalk(encounter, [&](Walk& walk, bool stops) {
            if (!certain || !stops) return;
            walk.stopAt = encounter.bump;
            walk.stale = true;
        });
    }
    for (int i = 0; i < beat.walks.size(); ++i) {
        beat.walks[i].firstBump = kNever;
        if (beat.walks[i].stale) beat.walksDue.push(i);
    }
    const bool any = !beat.walksDue.empty();
    walkThoseDue(sim);
    return any;
}

}  // namespace

void stopAtBodies(Simulation& sim) {
    findEncounters(sim);
    while (!sim.memory.failed && stopBumpers(sim)) {
    }
}

}  // namespace riposte::detail
