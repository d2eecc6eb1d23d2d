#include "combat/beat/mover.h"

#include <numeric>

#include "combat/beat/prefetching.h"
#include "combat/rules/targeting.h"

namespace riposte::detail {
namespace {

void glide(Simulation& sim, Actor& actor) {
    Timeline& timeline = actor.timeline;
    beginTravels(sim, actor, std::max(sim.beat.begin, actor.spawnedAt), true);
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

/// `due` are in Beat::walks. Each that is done becomes kNone.
void walkSome(Simulation& sim, std::span<int> due, bool alone) {
    const auto actorAt = [&](int i) -> Actor& { return sim.actors[sim.beat.walks[due[i]].actor]; };
    forEachAhead(
        static_cast<int>(due.size()), 4, [&](int i) { prefetch(&actorAt(i), kActorHeadBytes); },
        [&](int i) {
            prefetchEnd(actorAt(i).timeline.travels, 3);
            if (actorAt(i).movement == Movement::walking) prefetchWalker(actorAt(i));
        },
        [&](int i) {
            Walk& walk = sim.beat.walks[due[i]];
            if (actorAt(i).movement == Movement::kinematic) {
                if (alone) glide(sim, actorAt(i));
                return;
            }
            sim.beat.glances[walk.actor].until = Glance::kStale;
            walk.stale = true;
            if (walkThroughBeat(sim, walk, alone)) due[i] = kNone;
        });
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

bool beginTravels(const Simulation& sim, Actor& actor, Ticks time, bool alone) {
    Array<Travel>& travels = actor.timeline.travels;
    trimKeys(travels, sim.horizon(), time + 1);
    const int usual = Timeline::usualTravels(actor.movement);
    if (sim.keepsPast() || !travels.mayRelax(usual)) return true;
    if (alone) travels.relax(usual);
    return alone;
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

void walkThoseDue(Simulation& sim) {
    constexpr int kWalksInATask = 32;
    Array<int>& due = sim.beat.walksDue;
    const int tasks = due.size() / kWalksInATask;
    // The host's physics is called on the stepping thread alone.
    if (const int threads = sim.hostLevel ? 1 : sim.threadsFor(tasks / 2); threads > 1) {
        sim.deal(threads, tasks, [&](int /*thread*/, int task) {
            const auto [first, end] = partOf(due.size(), task, tasks);
            walkSome(sim, {due.data() + first, due.data() + end}, false);
        });
        due.eraseIf([](int walk) { return walk == kNone; });
    }
    walkSome(sim, {due.begin(), due.end()}, true);
    due.clear();
}

void moveAll(Simulation& sim) {
    Beat& beat = sim.beat;
    beat.bodies.forget();
    if (!beat.walksDue.resize(beat.walks.size())) return;
    std::iota(beat.walksDue.begin(), beat.walksDue.end(), 0);
    walkThoseDue(sim);
    if (std::ranges::any_of(beat.walks, &Walk::moves)) stopAtBodies(sim);
}

}  // namespace riposte::detail
