#include "combat/beat/mover.h"
#include "combat/beat/prefetching.h"
#include "combat/rules/conduct.h"
#include "combat/rules/decisions.h"
#include "combat/rules/grace.h"
#include "combat/rules/targeting.h"
#include "combat/rules/verdicts.h"

namespace riposte::detail {
namespace {

constexpr int kTurnsAhead = 3;

void touch(Simulation& sim, Actor& actor) {
    if (actor.live && !actor.notes.touched)
        actor.notes.touched = sim.beat.touched.push({actor.rank, sim.indexOf(actor)});
}

void prefetchForInstant(const Simulation& sim, int slot) {
    prefetchWhole(sim.actors[slot]);
    sim.beat.agenda.prefetchFor(slot);
}

void prefetchForInputs(const Simulation& sim) {
    const std::span<const Input> waiting = sim.inputs.waiting();
    const auto slotOf = [&](std::size_t ahead) {
        const bool isDue = ahead < waiting.size() && waiting[ahead].time < sim.beat.end;
        const std::uint32_t slot = isDue ? waiting[ahead].actor.index : UINT32_MAX;
        return std::cmp_less(slot, sim.actors.size()) ? static_cast<int>(slot) : kNone;
    };
    if (const int later = slotOf(kTurnsAhead); later != kNone) prefetchForInstant(sim, later);
    if (const int next = slotOf(1); next != kNone) prefetchRulesLists(sim.actors[next]);
}

/// Of an actor that is due at this same time, only its rank is wanted yet.
void touchThoseDue(Simulation& sim, Ticks now) {
    Agenda& agenda = sim.beat.agenda;
    for (int turns = 0; const Agenda::Appointment* due = agenda.due().ahead(turns); ++turns) {
        if (due->time > now) break;
        prefetchFields(sim.actors[due->slot].live, sim.actors[due->slot].notes.touched);
    }
    while (agenda.due().nextTime() <= now) {
        const Agenda::Appointment* later = agenda.due().ahead(kTurnsAhead);
        if (later && later->time > now) prefetchForInstant(sim, later->slot);
        if (const int slot = agenda.takeNext(); slot != kNone) touch(sim, sim.actors[slot]);
    }
}

/// Everything at one time but contacts: the clocks, then the inputs in the order given.
void runInstant(Simulation& sim, Ticks now) {
    Beat& beat = sim.beat;
    int sorted = 0;
    const auto sortTouched = [&] {
        if (std::exchange(sorted, beat.touched.size()) != beat.touched.size())
            std::ranges::sort(beat.touched, {}, &RankedSlot::rank);
    };
    const auto speaker = [&](int i) -> Actor& {
        sim.log.speaking(beat.touched[i].rank);
        return sim.actors[beat.touched[i].slot];
    };
    sim.log.beginInstant();
    touchThoseDue(sim, now);
    sortTouched();
    forEachAhead(
        beat.touched.size(), kTurnsAhead,
        [&](int i) { prefetchWhole(sim.actors[beat.touched[i].slot]); },
        [&](int i) { prefetchRulesLists(sim.actors[beat.touched[i].slot]); },
        [&](int i) { Conduct(sim, speaker(i), now).runClocks(); });
    while (sim.inputs.nextTime() <= now) {
        const Input& input = sim.inputs.items[sim.inputs.next++];
        prefetchForInputs(sim);
        Actor* actor = sim.find(input.actor);
        if (!actor) continue;
        actor->notes.firstInput = beat.planned ? input.nextOfActor : kNone;
        touch(sim, *actor);
        sim.log.speaking(actor->rank);
        Conduct(sim, *actor, now).apply(input.order);
    }
    sortTouched();
    for (int i = 0; i < beat.touched.size(); ++i) {
        Actor& actor = speaker(i);
        actor.notes.touched = false;
        if (!actor.heldBlows.empty()) landHeldBlows(sim, actor, now);
        if (actor.live) settleForReal(sim, actor, now);
        // Now, while they are in the cache.
        actor.shed();
        if (!sim.keepsPast()) actor.timeline.looks.relax(Timeline::kUsualLooks);
    }
    beat.touched.clear();
    sim.log.endInstant();
}

/// Chains the beat's inputs by actor.
void linkInputs(Simulation& sim) {
    Array<Input>& items = sim.inputs.items;
    for (const Input& input : sim.inputs.waiting()) {
        if (input.time >= sim.beat.end) break;
        if (std::cmp_less(input.actor.index, sim.actors.size()))
            prefetchLine(&sim.actors[static_cast<int>(input.actor.index)]);
    }
    int end = sim.inputs.next;
    for (; end < items.size() && items[end].time < sim.beat.end; ++end) {
        Actor* actor = sim.find(items[end].actor);
        if (!actor) continue;
        actor->notes.firstInput = kNone;
        sim.beat.wakes[sim.indexOf(*actor)] |= kEventful;
        // So that a lunge later in the beat, which comes before the mover, knows of it.
        if (const auto* teleport = std::get_if<order::Teleport>(&items[end].order)) {
            sim.beat.bodies.forget();
            trimKeys(actor->timeline.travels, sim.horizon(), items[end].time + 1);
            extend(sim, actor->timeline,
                   {.since = items[end].time, .origin = teleport->to, .jump = true});
        }
    }
    for (int i = end - 1; i >= sim.inputs.next; --i) {
        if (Actor* actor = sim.find(items[i].actor))
            items[i].nextOfActor = std::exchange(actor->notes.firstInput, i);
    }
}

void plan(Simulation& sim) {
    Beat& beat = sim.beat;
    beat.gaits.clear();
    // A lunge is aimed before the mover runs, so a second try must not aim it again.
    if (std::exchange(beat.postponedAt, -1) != beat.begin) beat.lunges.clear();
    beat.walks.clear();
    beat.replanned.clear();
    beat.contacts.clear();
    beat.queue.clear();
    beat.sweeps = 0;
    beat.mayWarn = false;
    beat.placedFor = -1;
    linkInputs(sim);
    forecastAll(sim);
    if (sim.memory.failed) return;
    moveAll(sim);
    if (!sim.memory.failed && !beat.strikes.empty()) sweepAll(sim);
    if (!sim.memory.failed) beat.crew.evenOut();
}

void playOut(Simulation& sim) {
    Beat& beat = sim.beat;
    while (true) {
        const Ticks instant = std::min(beat.agenda.due().nextTime(), sim.inputs.nextTime());
        const Ticks now = std::min(instant, beat.queue.nextTime());
        if (now >= beat.end) return;
        if (instant == now) {
            runInstant(sim, now);
        } else if (const auto contact = takeContact(sim)) {
            judge(sim, *contact);
        }
        if (!beat.diverged.empty()) replan(sim, now);
    }
}

void freeRemoved(Simulation& sim) {
    if (sim.beat.removed.empty()) return;
    const auto isGone = [&](int index) { return !sim.actors[index].live; };
    sim.byKey.eraseIf(isGone);
    sim.beat.struck.eraseIf(isGone);
    sim.beat.misposed.eraseIf(isGone);
    for (const int index : sim.beat.removed) {
        const std::uint32_t generation = sim.actors[index].generation;
        sim.actors[index] = Actor(sim.memory);
        sim.actors[index].generation = generation;
        sim.beat.welcome(index, Movement::host);
        // A slot whose generations have run out is never used again.
        if (generation != UINT32_MAX) sim.freeSlots.push(index);
    }
    sim.beat.removed.clear();
    // Strike::done may name their slots.
    for (const Strike& strike : sim.beat.strikes) sim.beat.wakes[strike.actor] |= kChanged;
    sim.ranksStale = true;
}

/// An appointment may have been lost with the memory, which would leave an action running for ever.
void wakeEveryone(Simulation& sim) {
    for (Actor& actor : sim.actors) {
        if (!actor.live) continue;
        actor.fighter.due = std::max(sim.time, actor.spawnedAt);
        schedule(sim, actor, sim.time);
    }
}

void finish(Simulation& sim) {
    Beat& beat = sim.beat;
    sim.observer.endBeat(sim);
    sim.time = beat.end;
    beat.planned = false;
    beat.agenda.endBeat();
    sim.log.beginInstant();
    for (const Walk& walk : beat.walks) {
        Actor& actor = sim.actors[walk.actor];
        actor.footing = walk.footing;
        if (!walk.slideStopped || !actor.live) continue;
        sim.log.speaking(actor.rank);
        Conduct(sim, actor, sim.time).endSlide();
        // Its clocks run as the next beat begins, after any blow has had its effect.
        actor.fighter.due = sim.time;
        schedule(sim, actor, sim.time);
    }
    sim.log.endInstant();
    applyAftermaths(sim);
    checkLocks(sim);
    freeRemoved(sim);
}

}  // namespace

Beat::Beat(Memory& memory, Simd simd)
    : agenda(memory),
      struck(memory),
      touched(memory),
      diverged(memory),
      removed(memory),
      aftermaths(memory),
      wakes(memory),
      glances(memory),
      handles(memory),
      busy(memory),
      ghost(memory),
      strikes(memory),
      gaits(memory),
      lunges(memory),
      walks(memory),
      walksDue(memory),
      walkOf(memory),
      solids(memory),
      grid(memory, simd),
      encounters(memory),
      posed(memory),
      stale(memory),
      middles(memory),
      pasts(memory),
      footprints(memory, simd),
      replanned(memory),
      outlines(memory, simd),
      strikeOrder(memory),
      strikeTiles(memory),
      crew(memory, simd, outlines),
      misposed(memory),
      asks(memory),
      contacts(memory),
      queue(memory),
      data(memory),
      bodies(memory, simd),
      matches(memory) {
    posed.reserveMore(4 * kMostLanes);
}

void Beat::makeRoom(int slots) {
    while (agenda.slots() < slots && wakes.reserveMore(1) && glances.reserveMore(1) &&
           handles.reserveMore(1) && agenda.addSlot()) {
        wakes.push(kChanged);
        glances.push({});
        handles.push({});
    }
}

void Beat::welcome(int slot, Movement movement) {
    wakes[slot] = movement == Movement::walking ? kChanged | kWalks : kChanged;
    glances[slot] = {};
    handles[slot] = {};
    agenda.set(slot, kNever);
    bodies.forget();
}

void schedule(Simulation& sim, Actor& actor, Ticks now) {
    sim.beat.agenda.set(sim.indexOf(actor), std::min(actor.fighter.due, nextDecision(actor, now)));
}

void settleForReal(Simulation& sim, Actor& actor, Ticks now) {
    decideDue(sim, actor, now);
    Conduct(sim, actor, now).settle();
    if (sim.settings.parryGrace > 0) guardHeldBlows(sim, actor, now);
    schedule(sim, actor, now);
}

void diverge(Simulation& sim, Actor& actor) {
    sim.beat.wakes[sim.indexOf(actor)] |= kChanged;
    if (sim.beat.planned && !actor.notes.diverged)
        actor.notes.diverged = sim.beat.diverged.push(sim.indexOf(actor));
}

void prepareLevel(Simulation& sim) {
    if (sim.levelChangesAt <= sim.time) {
        sim.level.pieces.eraseIf([&](const LevelPiece& piece) { return piece.until <= sim.time; });
        sim.levelChangesAt = kNever;
        for (const LevelPiece& piece : sim.level.pieces) {
            sim.levelChangesAt =
                std::min(sim.levelChangesAt, piece.from > sim.time ? piece.from : piece.until);
        }
        for (Actor& actor : sim.actors) actor.footing.settled = false;
        sim.levelStale = true;
    }
    if (!sim.levelStale) return;
    sim.level.rebuild();
    sim.levelStale = sim.memory.failed;
}

bool runBeat(Simulation& sim, Ticks end) {
    Beat& beat = sim.beat;
    beat.begin = sim.time;
    beat.end = end;
    sim.rankActors();
    prepareLevel(sim);
    if (beat.lossy) wakeEveryone(sim);
    // These are short, but a thread that sleeps is then awake by the time that it has more to do.
    const int threads = sim.threadsForCrowd(sim.actors.size());
    sim.deal(threads, 2, [&](int /*thread*/, int task) {
        if (task == 0) sim.inputs.sort();
        if (task == 1) beat.agenda.beginBeat(end);
    });
    reserveForMark(sim);
    if (sim.memory.failed) return true;
    // No contact can come before what is on the mark, so that needs no forecast.
    runInstant(sim, beat.begin);
    beat.lossy = sim.memory.failed;
    if (!beat.lossy) plan(sim);
    if (sim.memory.failed) {
        beat.postponedAt = beat.begin;
        for (std::uint8_t& wake : beat.wakes) wake |= kChanged;
        for (Glance& glance : beat.glances) glance.until = Glance::kStale;
        freeRemoved(sim);
        return !beat.lossy;
    }
    beat.planned = true;
    warnOfSweeps(sim);
    playOut(sim);
    finish(sim);
    beat.lossy = sim.memory.failed;
    return !beat.lossy;
}

}  // namespace riposte::detail
