#include "combat/beat/mover.h"
#include "combat/beat/prefetching.h"
#include "combat/rules/conduct.h"

namespace riposte::detail {
namespace {

/// Writes down how a Fighter stands, each time that it may have changed.
class Recorder {
public:
    Recorder(Simulation& sim, Actor& actor)
        : sim_(sim),
          beat_(sim.beat),
          actor_(actor),
          notes_(actor.notes),
          oldFirst_(notes_.firstStrike),
          oldEnd_(notes_.strikeEnd) {
        notes_.firstStrike = notes_.strikeEnd = beat_.strikes.size();
    }

    void look(const Fighter& fighter, Ticks now) {
        Array<LookKey>& looks = actor_.timeline.looks;
        const bool wasAhead = looks.back().since >= now;
        trimKeys(looks, sim_.horizon(), now);
        const bool differs = looks.empty() || !(looks.back().look == fighter.look);
        if (differs) looks.push({now, fighter.look});
        if (differs || wasAhead) reshape();
    }

    void gait(const Gait& gait) {
        // The mover runs once a beat. What a verdict changes, it takes up from the next mark.
        if (beat_.planned || actor_.movement == Movement::host) return;
        if (notes_.gaitEnd == 0) notes_.firstGait = beat_.gaits.size();
        beat_.gaits.push(gait);
        notes_.gaitEnd = beat_.gaits.size();
    }

    void strikes(const Fighter& fighter, Ticks now) {
        const int known = notes_.strikeEnd;
        for (int i = notes_.firstStrike; i < known; ++i) {
            Strike& strike = beat_.strikes[i];
            if (strike.to > now && !fighter.window(strike.window)) strike.to = now;
        }
        for (const OpenWindow& open : fighter.windows) {
            if (open.kind != WindowKind::damage) continue;
            const auto isIts = [&](const Strike& strike) { return strike.window == open.serial; };
            if (std::any_of(beat_.strikes.begin() + notes_.firstStrike,
                            beat_.strikes.begin() + known, isIts))
                continue;
            for (const int shapes : {open.shapes, open.viewShapes}) {
                if (shapes != kNone) addStrike(fighter, open, shapes, now);
            }
        }
        notes_.strikeEnd = beat_.strikes.size();
    }

private:
    void reshape() {
        notes_.shapeSince = kNever;
        beat_.glances[sim_.indexOf(actor_)].until = Glance::kStale;
    }

    void listDone(Strike& strike) const {
        if (strike.profile == kNone) strike.finishWith(strike.actor);
        for (const Mark& mark : actor_.marks) {
            if (mark.swing == strike.swing && mark.asleepUntil == kNever &&
                holdsItsSlot(sim_, mark.target))
                strike.finishWith(static_cast<int>(mark.target.index));
        }
    }

    void addStrike(const Fighter& fighter, const OpenWindow& open, int shapes, Ticks now) {
        const bool ofAction = open.opener == Opener::action;
        Ticks tracedFrom = now;
        for (int i = oldFirst_; i < oldEnd_; ++i) {
            if (beat_.strikes[i].window == open.serial)
                tracedFrom = std::min(tracedFrom, beat_.strikes[i].tracedFrom);
        }
        const HitboxRow* row = sim_.hitboxRow(open.hitboxes);
        if (row && row->def->clash) reshape();
        const Swing* swing = fighter.swing(open.swing);
        const HostWindow* own = ofAction ? nullptr : actor_.hostWindow(open.source);
        if (!swing || (!ofAction && !own)) return;  // Only where memory has run out.
        Strike* room = beat_.strikes.extend(1);
        if (!room) return;
        listDone(*new (room) Strike{.actor = sim_.indexOf(actor_),
                                    .shapes = shapes,
                                    .from = now,
                                    .to = beat_.end,
                                    .tracedFrom = tracedFrom,
                                    .viewDelay = swing->viewDelay,
                                    .row = row,
                                    .profile = open.profile,
                                    .window = open.serial,
                                    .swing = open.swing,
                                    .rank = sim_.windowOf(actor_, open).rank,
                                    .group = sim_.windowOf(actor_, open).group,
                                    .order = open.source,
                                    .early = open.early,
                                    .ignore = own ? own->ignore : fighter.running.ignore});
    }

    Simulation& sim_;
    Beat& beat_;
    Actor& actor_;
    BeatNotes& notes_;
    int oldFirst_, oldEnd_;  ///< The strikes of this beat's last plan.
};

/// The agenda is a heap, so those that are due are a tree at its top.
void wakeThoseDue(Beat& beat, int entry) {  // NOLINT(misc-no-recursion)
    if (entry >= beat.agenda.size() || beat.agenda[entry].time >= beat.end) return;
    beat.wakes[beat.agenda[entry].actor] |= kEventful;
    wakeThoseDue(beat, 2 * entry + 1);
    wakeThoseDue(beat, 2 * entry + 2);
}

/// A strike goes on as it is while nothing happens to its actor. To move one is to look at that
/// actor, so a gap is filled from the end where that parts no actor's strikes.
void carryStrikes(Simulation& sim) {
    Beat& beat = sim.beat;
    Array<Strike>& strikes = beat.strikes;
    const auto goesOn = [&](int index) {
        return (beat.wakes[strikes[index].actor] & (kChanged | kEventful)) == 0 &&
               strikes[index].to >= beat.begin;
    };
    for (const Strike& strike : strikes) prefetch(&strike, offsetof(Strike, window));
    for (const Strike& strike : strikes) {
        if (strike.to >= beat.begin) continue;
        // Its actor's others have ended too, unless that is about to be forecast.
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
        strike.reach = {};
        strike.rough = strike.vetted = false;
    }
    strikes.truncate(kept);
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
        busy += (wakes[slot] & (kChanged | kEventful)) != 0 ? 1 : 0;
        any |= wakes[slot];
    }
    beat.busy.truncate(static_cast<int>(busy - beat.busy.data()));
    for (int slot = 0; slot < slots && (any & kWalks) != 0; ++slot) {
        if ((wakes[slot] & kWalks) == 0 || !sim.actors[slot].live) continue;
        sim.actors[slot].notes.firstGait = sim.actors[slot].notes.gaitEnd = 0;
        beat.walks.push({slot, sim.actors[slot].footing});
    }
}

void prefetchAhead(const Simulation& sim, int turn) {
    constexpr int kLookAhead = 3;
    const Array<int>& busy = sim.beat.busy;
    if (turn + 2 * kLookAhead < busy.size()) prefetchWhole(sim.actors[busy[turn + 2 * kLookAhead]]);
    if (turn + kLookAhead < busy.size() && sim.actors[busy[turn + kLookAhead]].live)
        prefetchAllLists(sim.actors[busy[turn + kLookAhead]]);
}

}  // namespace

void forecastAll(Simulation& sim) {
    Beat& beat = sim.beat;
    wakeThoseDue(beat, 0);
    carryStrikes(sim);
    listAwake(sim);
    const int count = beat.busy.size();
    for (int turn = 0; turn < count; ++turn) {
        prefetchAhead(sim, turn);
        const int slot = beat.busy[turn];
        Actor& actor = sim.actors[slot];
        BeatNotes& notes = actor.notes;
        notes.firstStrike = notes.strikeEnd = notes.firstGait = notes.gaitEnd = 0;
        if (actor.live) forecast(sim, actor, std::max(beat.begin, actor.spawnedAt));
        beat.wakes[slot] &= kWalks;
        if (actor.movement == Movement::kinematic && actor.notes.gaitEnd > 0)
            beat.walks.push({slot, actor.footing});
    }
}

bool forecastHolds(const Simulation& sim, const Actor& actor, Ticks now) {
    const Beat& beat = sim.beat;
    const Fighter& fighter = actor.fighter;
    const LookKey& last = actor.timeline.looks.back();
    if (!beat.planned || last.since > now || !(last.look == fighter.look)) return false;
    if (actor.movement == Movement::kinematic &&
        actor.timeline.travels.back().velocity != fighter.walk)
        return false;
    const std::span strikes(beat.strikes.begin() + actor.notes.firstStrike,
                            beat.strikes.begin() + actor.notes.strikeEnd);
    auto next = strikes.begin();
    for (const OpenWindow& open : fighter.windows) {
        for (const int shapes : {open.shapes, open.viewShapes}) {
            if (open.kind != WindowKind::damage || shapes == kNone) continue;
            if (next == strikes.end() || next->window != open.serial || next->swing != open.swing ||
                next->shapes != shapes || next->from > now || next->to < beat.end)
                return false;
            ++next;
        }
    }
    if (next != strikes.begin()) return next == strikes.end();
    return std::ranges::all_of(strikes, [now](const Strike& strike) { return strike.to <= now; });
}

void finishWith(Simulation& sim, const Actor& attacker, std::uint32_t swing, const Actor& target) {
    if (!sim.beat.planned) return;
    for (int i = attacker.notes.firstStrike; i < attacker.notes.strikeEnd; ++i) {
        if (sim.beat.strikes[i].swing == swing) sim.beat.strikes[i].finishWith(sim.indexOf(target));
    }
}

void forecast(Simulation& sim, Actor& actor, Ticks from) {
    if (actor.remote) return;
    Recorder record(sim, actor);
    BeatNotes& notes = actor.notes;
    const auto inputTime = [&](int input) {
        return input == kNone ? kNever : sim.inputs.items[input].time;
    };
    const bool eventful = std::min(actor.fighter.due, inputTime(notes.firstInput)) < sim.beat.end;
    if ((sim.beat.wakes[sim.indexOf(actor)] & kChanged) != 0 || eventful) {
        record.look(actor.fighter, from);
        record.gait(gaitOf(sim, actor, actor.fighter, from));
    }
    record.strikes(actor.fighter, from);

    Fighter& ghost = sim.beat.ghost;
    if (!eventful || !ghost.copyFrom(actor.fighter)) return;
    for (int input = notes.firstInput; !ghost.removed;) {
        const Ticks now = std::max(std::min(ghost.due, inputTime(input)), from);
        if (now >= sim.beat.end) break;
        Conduct conduct(sim, actor, ghost, now);
        conduct.runClocks();
        for (; inputTime(input) <= now; input = sim.inputs.items[input].nextOfActor)
            conduct.apply(sim.inputs.items[input].order);
        conduct.settle();
        record.look(ghost, now);
        record.strikes(ghost, now);
        Gait gait = gaitOf(sim, actor, ghost, now);
        gait.teleport = conduct.teleported;
        gait.jump = conduct.jumped;
        record.gait(gait);
    }
}

}  // namespace riposte::detail
