#include "combat/beat/mover.h"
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
        if (!looks.reserveMore(1)) return;
        trimKeys(looks, sim_.horizon(), now);
        notes_.shapeSince = kNever;
        if (looks.empty() || !(looks.back().look == fighter.look)) looks.push({now, fighter.look});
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
    void addStrike(const Fighter& fighter, const OpenWindow& open, int shapes, Ticks now) {
        const bool ofAction = open.opener == Opener::action;
        Ticks tracedFrom = now;
        for (int i = oldFirst_; i < oldEnd_; ++i) {
            if (beat_.strikes[i].window == open.serial)
                tracedFrom = std::min(tracedFrom, beat_.strikes[i].tracedFrom);
        }
        const HitboxRow* row = sim_.hitboxRow(open.hitboxes);
        if (row && row->def->clash) notes_.shapeSince = kNever;
        const Swing* swing = fighter.swing(open.swing);
        const HostWindow* own = ofAction ? nullptr : actor_.hostWindow(open.source);
        if (!swing || (!ofAction && !own)) return;  // Only where memory has run out.
        beat_.strikes.push({.actor = sim_.indexOf(actor_),
                            .window = open.serial,
                            .swing = open.swing,
                            .shapes = shapes,
                            .from = now,
                            .to = beat_.end,
                            .viewDelay = swing->viewDelay,
                            .rank = sim_.windowOf(actor_, open).rank,
                            .group = sim_.windowOf(actor_, open).group,
                            .order = open.source,
                            .row = row,
                            .profile = open.profile,
                            .early = open.early,
                            .ignore = own ? own->ignore : fighter.running.ignore,
                            .tracedFrom = tracedFrom});
    }

    Simulation& sim_;
    Beat& beat_;
    Actor& actor_;
    BeatNotes& notes_;
    int oldFirst_, oldEnd_;  ///< The strikes of this beat's last plan.
};

}  // namespace

void forecast(Simulation& sim, Actor& actor, Ticks from) {
    Recorder record(sim, actor);
    BeatNotes& notes = actor.notes;
    const auto inputTime = [&](int input) {
        return input == kNone ? kNever : sim.inputs.items[input].time;
    };
    const bool eventful = std::min(actor.fighter.due, inputTime(notes.firstInput)) < sim.beat.end;
    if (std::exchange(notes.changed, sim.beat.planned) || eventful) {
        record.look(actor.fighter, from);
        record.gait(gaitOf(sim, actor, actor.fighter, from));
    }
    record.strikes(actor.fighter, from);
    notes.striking = notes.strikeEnd > notes.firstStrike;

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
