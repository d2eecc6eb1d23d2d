// Kinematic actors, and walkers against each other.
#include "combat/beat/mover.h"

#include "combat/rules/targeting.h"

namespace riposte::detail {
namespace {

void glide(Simulation& sim, Actor& actor) {
    Timeline& timeline = actor.timeline;
    trimKeys(timeline.travels, sim.horizon(), std::max(sim.beat.begin, actor.spawnedAt) + 1);
    for (int i = actor.notes.firstGait; i < actor.notes.gaitEnd; ++i) {
        const Gait& gait = sim.beat.gaits[i];
        const Travel& last = timeline.travels.back();
        if (!gait.teleport && gait.velocity == last.velocity) continue;
        sim.beat.glances[sim.indexOf(actor)].until = Glance::kStale;
        extend(timeline, {.since = gait.since,
                          .origin = gait.teleport.value_or(last.at(gait.since)),
                          .velocity = gait.velocity,
                          .jump = gait.teleport.has_value()});
    }
}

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

void findEncounters(Simulation& sim) {
    Beat& beat = sim.beat;
    const auto sweptBody = [&](const Actor& actor) {
        return travelBounds(sim, actor, beat.begin, beat.end,
                            actor.rig().body.chain.frameBounds.scaled(actor.scale));
    };
    beat.encounters.clear();
    if (!beat.walkOf.assign(sim.actors.size(), kNone)) return;
    for (int i = 0; i < beat.walks.size(); ++i) {
        if (beat.walks[i].moves) beat.walkOf[beat.walks[i].actor] = i;
    }
    beat.grid.clear();
    for (const Actor& actor : sim.actors) {
        if (isSolid(actor)) beat.grid.add(sweptBody(actor));
    }
    beat.grid.build();
    for (const Walk& walk : beat.walks) {
        const Actor& actor = sim.actors[walk.actor];
        if (!walk.moves || !isSolid(actor)) continue;
        const auto [at, bounds, self] = sweptBody(actor);
        const Box box{{-bounds.radius, bounds.bottom, -bounds.radius},
                      {bounds.radius, bounds.top, bounds.radius}};
        beat.grid.query(at, box, [&](const Grid::Item& other) {
            const bool isFirst = actor.rank < sim.actors[other.id].rank;
            if (other.id == walk.actor || (beat.walkOf[other.id] != kNone && !isFirst)) return;
            beat.encounters.push(
                {{walk.actor, other.id}, {beat.walkOf[walk.actor], beat.walkOf[other.id]}});
        });
    }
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
    for (Encounter& encounter : beat.encounters) {
        bool stale = false;
        forEachWalk(encounter, [&](const Walk& walk, bool) { stale |= walk.stale; });
        if (stale) findBump(sim, encounter);
        forEachWalk(encounter, [&](Walk& walk, bool stops) {
            if (stops) walk.firstBump = std::min(walk.firstBump, encounter.bump);
        });
    }
    for (Walk& walk : beat.walks) walk.stale = false;
    for (const Encounter& encounter : beat.encounters) {
        bool certain = encounter.bump != kNever;
        forEachWalk(encounter,
                    [&](const Walk& walk, bool) { certain &= walk.firstBump >= encounter.bump; });
        forEachWalk(encounter, [&](Walk& walk, bool stops) {
            if (!certain || !stops) return;
            walk.stopAt = encounter.bump;
            walk.stale = true;
        });
    }
    bool any = false;
    for (Walk& walk : beat.walks) {
        walk.firstBump = kNever;
        if (walk.stale) walkThroughBeat(sim, walk);
        any |= walk.stale;
    }
    return any;
}

}  // namespace

Gait gaitOf(const Simulation& sim, const Actor& actor, const Fighter& fighter, Ticks now) {
    Gait gait{.since = now};
    const Slide& slide = fighter.slide;
    if (actor.movement == Movement::kinematic) {
        gait.velocity = fighter.walk;
    } else if (fighter.frozenUntil > 0) {
        gait.frozen = true;
    } else if (slide.active) {
        gait.sliding = true;
        gait.ledgeGuard = slide.ledgeGuard;
        gait.velocity = slide.direction *
                        (slide.speed - sim.settings.braking * toShortSeconds(slide.clock.at(now)));
        gait.acceleration = slide.direction * -sim.settings.braking;
    } else if ((fighter.flags & (kLockMove | kDead)) == 0) {
        gait.velocity = level(fighter.walk);
    }
    // A lunge's guard holds its root motion too, which may outlast the slide.
    if (fighter.acting() && fighter.look.rootMotion && !slide.knockback &&
        sim.catalog->actions[fighter.running.action].def->lunge) {
        gait.ledgeGuard = lungeDefOf(sim, actor, fighter).ledgeGuard;
    }
    return gait;
}

void extend(Timeline& timeline, Travel travel) {
    if (Travel& last = timeline.travels.back(); last.since == travel.since) {
        travel.jump |= last.jump;
        last = travel;
    } else {
        timeline.travels.push(travel);
    }
}

void teleportAtMark(Simulation& sim, Actor& actor, Position to) {
    trimKeys(actor.timeline.travels, sim.horizon(), sim.time + 1);
    extend(actor.timeline, {.since = sim.time, .origin = to, .jump = true});
    actor.footing = {.at = to};
    sim.beat.glances[sim.indexOf(actor)].until = Glance::kStale;
}

void moveAll(Simulation& sim) {
    constexpr int kLookAhead = 4;
    bool anyMoves = false;
    for (Walk& walk : sim.beat.walks) {
        if (sim.beat.walks.end() - &walk > 2 * kLookAhead) {
            prefetch(&sim.actors[(&walk)[2 * kLookAhead].actor], kActorHeadBytes);
            prefetchEnd(sim.actors[(&walk)[kLookAhead].actor].timeline.travels, 2);
        }
        if (Actor& actor = sim.actors[walk.actor]; actor.movement == Movement::kinematic) {
            glide(sim, actor);
            continue;
        }
        walkThroughBeat(sim, walk);
        sim.beat.glances[walk.actor].until = Glance::kStale;
        walk.stale = true;
        anyMoves |= walk.moves;
    }
    if (!anyMoves) return;
    findEncounters(sim);
    while (!sim.memory.failed && stopBumpers(sim)) {
    }
}

}  // namespace riposte::detail
