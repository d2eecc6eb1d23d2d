// Who needs a forecast in a beat, and sharing those among the host's threads.
#include "combat/beat/prefetching.h"
#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// Fewer forecasts than this are not worth waking a thread for.
constexpr int kLeastForecasts = 64;

constexpr unsigned kBusy = kChanged | kEventful;

/// A strike goes on as it is while nothing happens to its actor. To move one is to look at that
/// actor, so a gap is filled from the end where that parts no actor's strikes. It touches no busy
/// actor, so other threads may forecast those meanwhile. Returns how many go on.
int carryStrikes(Simulation& sim) {
    Beat& beat = sim.beat;
    Array<Strike>& strikes = beat.strikes;
    const auto isBusy = [&](const Strike& strike) {
        return (beat.wakes[strike.actor] & kBusy) != 0;
    };
    const auto goesOn = [&](int index) {
        return !isBusy(strikes[index]) && strikes[index].to >= beat.begin;
    };
    for (const Strike& strike : strikes) prefetch(&strike, offsetof(Strike, viewDelay));
    for (const Strike& strike : strikes) {
        if (strike.to >= beat.begin || isBusy(strike)) continue;
        // Its actor's others have ended too.
        BeatNotes& notes = sim.actors[strike.actor].notes;
        notes.firstStrike = notes.strikeEnd = 0;
    }
    int kept = 0;
    for (int i = 0, end = strikes.size(), first = 0; i < end; ++i) {
        int source = i;
        if (!goesOn(i)) {
            while (end > i && !goesOn(end - 1)) --end;
            if (end == i || strikes[end - 2].actor == strikes[end - 1].actor) continue;
            source = --end;
        }
        const int actor = strikes[source].actor;
        if (kept == 0 || strikes[kept - 1].actor != actor) first = kept;
        Strike& strike = strikes[kept];
        if (source != kept++) {
            strike = strikes[source];
            sim.actors[actor].notes.firstStrike = first;
            sim.actors[actor].notes.strikeEnd = kept;
        }
        strike.from = strike.tracedFrom = beat.begin;
        strike.to = beat.end;
    }
    strikes.truncate(kept);
    return kept;
}

/// Fills Beat::busy, and starts a Walk for each walker.
void listAwake(Simulation& sim) {
    Beat& beat = sim.beat;
    const int slots = sim.actors.size();
    beat.busy.clear();
    if (!beat.busy.resize(slots)) return;
    const std::uint8_t* wakes = beat.wakes.data();
    int* busy = beat.busy.data();
    unsigned any = 0;
    for (int slot = 0; slot < slots; ++slot) {
        *busy = slot;
        busy += (wakes[slot] & kBusy) != 0 ? 1 : 0;
        any |= wakes[slot];
    }
    beat.busy.truncate(static_cast<int>(busy - beat.busy.data()));
    for (int slot = 0; slot < slots && (any & kWalks) != 0; ++slot) {
        if ((wakes[slot] & kWalks) == 0 || !sim.actors[slot].live) continue;
        sim.actors[slot].notes.firstGait = sim.actors[slot].notes.gaitEnd = 0;
        beat.walks.push({slot, sim.actors[slot].footing});
    }
}

/// False, with nothing added to the desk, if it must be done again alone.
bool forecastAnew(Simulation& sim, int slot, const Desk& desk) {
    Actor& actor = sim.actors[slot];
    BeatNotes& notes = actor.notes;
    const int strikes = desk.strikes.size(), gaits = desk.gaits.size();
    notes.firstStrike = notes.strikeEnd = notes.firstGait = notes.gaitEnd = 0;
    if (actor.live && !forecast(sim, actor, std::max(sim.beat.begin, actor.spawnedAt), desk)) {
        desk.strikes.truncate(strikes);
        desk.gaits.truncate(gaits);
        return false;
    }
    return true;
}

/// The next beat can carry on all of an actor's strikes or none, but not some.
void wakeThoseWithMixedStrikes(Beat& beat, int first) {
    for (int i = first + 1; i < beat.strikes.size(); ++i) {
        const Strike& one = beat.strikes[i - 1];
        const Strike& next = beat.strikes[i];
        if (one.actor == next.actor && (one.to < beat.end) != (next.to < beat.end))
            beat.wakes[one.actor] |= kChanged;
    }
}

/// Whether it is kinematic, and the mover has anything to write for it.
bool changesCourse(const Actor& actor, const Desk& desk) {
    if (actor.movement != Movement::kinematic || actor.notes.gaitEnd == 0) return false;
    const Gait* gaits = desk.gaits.data();
    const Travel& last = actor.timeline.travels.back();
    return std::any_of(
        gaits + actor.notes.firstGait, gaits + actor.notes.gaitEnd, [&](const Gait& gait) {
            return gait.teleport || gait.velocity != last.velocity || gait.since < last.since;
        });
}

template <class Act>
void forEachBusy(const Simulation& sim, std::span<const int> slots, Act act) {
    const auto actorAt = [&](int i) -> const Actor& { return sim.actors[slots[i]]; };
    forEachAhead(
        static_cast<int>(slots.size()), 3, [&](int i) { prefetchWhole(actorAt(i)); },
        [&](int i) {
            if (!actorAt(i).live) return;
            prefetchRulesLists(actorAt(i));
            actorAt(i).timeline.prefetchLook();
            if (!actorAt(i).timeline.hostMoved) prefetchEnd(actorAt(i).timeline.travels, 2);
            if (actorAt(i).timeline.poseCount > 0) return;
            // A new clip's look is likely, which drops the first and goes after the last.
            prefetch(actorAt(i).timeline.looks.data(), sizeof(LookKey));
            prefetchRoom(actorAt(i).timeline.looks);
        },
        [&](int i) { act(slots[i]); });
}

void forecastAlone(Simulation& sim, std::span<const int> slots) {
    forEachBusy(sim, slots, [&](int slot) {
        forecastAnew(sim, slot, sim.beat.desk());
        if (changesCourse(sim.actors[slot], sim.beat.desk()))
            sim.beat.walks.push({slot, sim.actors[slot].footing});
    });
}

void forecastShare(Simulation& sim, std::span<const int> slots, int thread) {
    Beat& beat = sim.beat;
    Forecaster& own = beat.crew[thread].forecaster;
    // The first writes straight to the beat's lists, which no other thread reads.
    const bool isFirst = thread == 0;
    const Desk desk{own.ghost, isFirst ? beat.strikes : own.strikes,
                    isFirst ? beat.gaits : own.gaits, false};
    forEachBusy(sim, slots, [&](int slot) {
        if (!forecastAnew(sim, slot, desk)) {
            own.putOff.push(slot);
            return;
        }
        if (!isFirst) own.finished.push(slot);
        if (changesCourse(sim.actors[slot], desk)) own.walks.push({slot, sim.actors[slot].footing});
    });
}

/// Moves a thread's strikes and gaits to the end of the beat's, and tells their actors.
void gather(Simulation& sim, Forecaster& own) {
    Beat& beat = sim.beat;
    for (const int slot : own.finished) prefetchLine(&sim.actors[slot].notes.strikeEnd);
    const int strikes = beat.strikes.size(), gaits = beat.gaits.size();
    const bool fits =
        beat.strikes.append(own.strikes.span()) && beat.gaits.append(own.gaits.span());
    own.strikes.clear();
    own.gaits.clear();
    for (const int slot : own.finished) {
        BeatNotes& notes = sim.actors[slot].notes;
        notes.firstStrike = fits ? notes.firstStrike + strikes : 0;
        notes.strikeEnd = fits ? notes.strikeEnd + strikes : 0;
        if (notes.gaitEnd == 0) continue;
        notes.firstGait = fits ? notes.firstGait + gaits : 0;
        notes.gaitEnd = fits ? notes.gaitEnd + gaits : 0;
    }
    own.finished.clear();
}

/// So that no thread can lose track of an actor, however many it comes to take.
bool makeRoom(Simulation& sim, int threads) {
    Beat& beat = sim.beat;
    if (!beat.crew.hire(threads)) return false;
    for (int thread = 0; thread < threads; ++thread) {
        Worker& worker = beat.crew[thread];
        worker.forecaster.finished.reserveMore(beat.busy.size());
        worker.forecaster.putOff.reserveMore(beat.busy.size());
        sim.memory.failed |= std::exchange(worker.memory.failed, false);
    }
    return !sim.memory.failed;
}

/// Returns how many strikes were carried on.
int forecastOnThreads(Simulation& sim, int threads) {
    Beat& beat = sim.beat;
    const int parts = beat.busy.size() / (kLeastForecasts / 2);
    const int walkers = beat.walks.size();
    int carried = 0;
    sim.deal(threads, parts, [&](int thread, int part) {
        if (part == 0) carried = carryStrikes(sim);
        const auto [first, end] = partOf(beat.busy.size(), part, parts);
        forecastShare(sim, {beat.busy.data() + first, beat.busy.data() + end}, thread);
    });
    for (int thread = 0; thread < threads; ++thread) {
        Worker& worker = beat.crew[thread];
        sim.memory.failed |= std::exchange(worker.memory.failed, false);
        gather(sim, worker.forecaster);
        beat.walks.append(worker.forecaster.walks.span());
        worker.forecaster.walks.clear();
    }
    for (int thread = 0; thread < threads; ++thread) {
        // Next time, any one of them may make them all.
        Forecaster& own = beat.crew[thread].forecaster;
        own.walks.reserveMore(beat.walks.size() - walkers);
        if (thread == 0) continue;
        own.strikes.reserveMore(beat.strikes.size() - carried);
        own.gaits.reserveMore(beat.gaits.size());
    }
    // In the order of one thread's, so that the world's shapes come to be numbered alike.
    Array<int>& putOff = beat.crew[0].forecaster.putOff;
    for (int thread = 1; thread < threads; ++thread) {
        Array<int>& others = beat.crew[thread].forecaster.putOff;
        putOff.append(others.span());
        others.clear();
    }
    std::ranges::sort(putOff);
    forecastAlone(sim, putOff.span());
    putOff.clear();
    return carried;
}

}  // namespace

void forecastAll(Simulation& sim) {
    Beat& beat = sim.beat;
    beat.agenda.due().forEachWaiting(
        [&](Agenda::Appointment due) { beat.wakes[due.slot] |= kEventful; });
    listAwake(sim);
    const int threads = sim.threadsFor(beat.busy.size() / kLeastForecasts);
    int carried = 0;
    if (threads > 1 && makeRoom(sim, threads)) {
        carried = forecastOnThreads(sim, threads);
    } else {
        carried = carryStrikes(sim);
        forecastAlone(sim, beat.busy.span());
    }
    for (const int slot : beat.busy) beat.wakes[slot] &= kWalks;
    wakeThoseWithMixedStrikes(beat, carried);
}

}  // namespace riposte::detail
