#include "combat/beat/mover.h"

#include "combat/beat/prefetching.h"
#include "combat/rules/targeting.h"

namespace riposte::detail {
namespace {

void glide(Simulation& sim, Actor& actor) {
    Timeline& timeline = actor.timeline;
    beginTravels(sim, actor, std::max(sim.beat.begin, actor.spawnedAt));
    for (int i = actor.notes.firstGait; i < actor.notes.gaitEnd; ++i) {
        const Gait& gait = sim.beat.gaits[i];
        const Travel& last = timeline.travels.back();
        if (!gait.teleport && gait.velocity == last.velocity) continue;
        sim.beat.glances[sim.indexOf(actor)].until = Glance::kStale;
        extend(sim, timeline,
               {.since = gait.since,
                .origin = gait.teleport.value_or(last.at(gait.since)),
                .velocity = gait.velocity,
                .jump = gait.teleport.has_value()});
    }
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

void beginTravels(const Simulation& sim, Actor& actor, Ticks time) {
    Array<Travel>& travels = actor.timeline.travels;
    trimKeys(travels, sim.horizon(), time + 1);
    if (!sim.keepsPast()) travels.relax(Timeline::usualTravels(actor.movement));
}

void extend(const Simulation& sim, Timeline& timeline, Travel travel) {
    if (Travel& last = timeline.travels.back(); last.since == travel.since) {
        travel.jump |= last.jump;
        last = travel;
    } else if (sim.keepsPast() || timeline.travels.stretch()) {
        timeline.travels.push(travel);
    }
}

void teleportAtMark(Simulation& sim, Actor& actor, Position to) {
    trimKeys(actor.timeline.travels, sim.horizon(), sim.time + 1);
    extend(sim, actor.timeline, {.since = sim.time, .origin = to, .jump = true});
    actor.footing = {.at = to};
    sim.beat.bodies.forget();
    sim.beat.glances[sim.indexOf(actor)].until = Glance::kStale;
}

void moveAll(Simulation& sim) {
    constexpr int kLookAhead = 4;
    bool anyMoves = false;
    sim.beat.bodies.forget();
    for (Walk& walk : sim.beat.walks) {
        if (sim.beat.walks.end() - &walk > 2 * kLookAhead) {
            prefetch(&sim.actors[(&walk)[2 * kLookAhead].actor], kActorHeadBytes);
            const Actor& later = sim.actors[(&walk)[kLookAhead].actor];
            prefetchEnd(later.timeline.travels, 3);
            if (later.movement == Movement::walking) prefetchWalker(later);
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
    if (anyMoves) stopAtBodies(sim);
}

}  // namespace riposte::detail
