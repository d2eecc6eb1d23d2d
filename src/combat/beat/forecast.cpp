// Runs one actor's own rules ahead, to the end of the beat.
#include "combat/beat/mover.h"
#include "combat/rules/conduct.h"

namespace riposte::detail {
namespace {

/// Writes down how a Fighter stands, each time that it may have changed.
class Recorder {
public:
    Recorder(Simulation& sim, Actor& actor, const Desk& desk)
        : sim_(sim),
          beat_(sim.beat),
          strikes_(desk.strikes),
          gaits_(desk.gaits),
          alone_(desk.alone),
          actor_(actor),
          notes_(actor.notes),
          oldFirst_(notes_.firstStrike),
          oldEnd_(notes_.strikeEnd) {
        notes_.firstStrike = notes_.strikeEnd = strikes_.size();
    }

    /// False where that takes memory of the world's, which only a thread that is alone may ask for.
    [[nodiscard]] bool look(const Fighter& fighter, Ticks now) {
        Array<LookKey>& looks = actor_.timeline.looks;
        const bool wasAhead = looks.back().since >= now;
        trimKeys(looks, sim_.horizon(), now);
        const bool differs = looks.empty() || !(looks.back().look == fighter.look);
        if (differs || wasAhead) reshape();
        if (!differs) return true;
        if (!alone_ && looks.room() == 0) return false;
        if (sim_.keepsPast() || looks.stretch())
            looks.pushMade([&] { return LookKey{now, fighter.look}; });
        return true;
    }

    void gait(const Gait& gait) {
        // The mover runs once a beat. What a verdict changes, it takes up from the next mark.
        if (beat_.planned || actor_.movement == Movement::host) return;
        if (notes_.gaitEnd == 0) notes_.firstGait = gaits_.size();
        gaits_.push(gait);
        notes_.gaitEnd = gaits_.size();
    }

    void strikes(const Fighter& fighter, Ticks now) {
        const int known = notes_.strikeEnd;
        for (int i = notes_.firstStrike; i < known; ++i) {
            Strike& strike = strikes_[i];
            if (strike.to > now && !fighter.window(strike.window)) strike.to = now;
        }
        for (const OpenWindow& open : fighter.windows) {
            if (open.kind != WindowKind::damage) continue;
            const auto isIts = [&](const Strike& strike) { return strike.window == open.serial; };
            if (std::any_of(strikes_.begin() + notes_.firstStrike, strikes_.begin() + known, isIts))
                continue;
            for (const int shapes : {open.shapes, open.viewShapes}) {
                if (shapes != kNone) addStrike(fighter, open, shapes, now);
            }
        }
        notes_.strikeEnd = strikes_.size();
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
            if (strikes_[i].window == open.serial)
                tracedFrom = std::min(tracedFrom, strikes_[i].tracedFrom);
        }
        const HitboxRow* row = sim_.hitboxRow(open.hitboxes);
        if (row && row->def->clash) reshape();
        const Swing* swing = fighter.swing(open.swing);
        const HostWindow* own = ofAction ? nullptr : actor_.hostWindow(open.source);
        if (!swing || (!ofAction && !own)) return;  // Only where memory has run out.
        const bool added = strikes_.pushMade([&] {
            return Strike{.actor = sim_.indexOf(actor_),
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
                          .ignore = own ? own->ignore : fighter.ignoredByAction()};
        });
        if (added) listDone(strikes_.back());
    }

    Simulation& sim_;
    Beat& beat_;
    Array<Strike>& strikes_;
    Array<Gait>& gaits_;
    bool alone_;
    Actor& actor_;
    BeatNotes& notes_;
    int oldFirst_, oldEnd_;  ///< The strikes of this beat's last plan.
};

}  // namespace

void finishWith(Simulation& sim, const Actor& attacker, std::uint32_t swing, const Actor& target) {
    if (!sim.beat.planned) return;
    for (int i = attacker.notes.firstStrike; i < attacker.notes.strikeEnd; ++i) {
        if (sim.beat.strikes[i].swing == swing) sim.beat.strikes[i].finishWith(sim.indexOf(target));
    }
}

bool forecast(Simulation& sim, Actor& actor, Ticks from, const Desk& desk) {
    if (actor.remote) return true;
    Recorder record(sim, actor, desk);
    BeatNotes& notes = actor.notes;
    const auto inputTime = [&](int input) {
        return input == kNone ? kNever : sim.inputs.items[input].time;
    };
    const bool eventful = std::min(actor.fighter.due, inputTime(notes.firstInput)) < sim.beat.end;
    if ((sim.beat.wakes[sim.indexOf(actor)] & kChanged) != 0 || eventful) {
        if (!record.look(actor.fighter, from)) return false;
        record.gait(gaitOf(sim, actor, actor.fighter, from));
    }
    record.strikes(actor.fighter, from);

    Fighter& ghost = desk.ghost;
    if (!eventful || !ghost.copyFrom(actor.fighter)) return true;
    for (int input = notes.firstInput; !ghost.removed;) {
        const Ticks now = std::max(std::min(ghost.due, inputTime(input)), from);
        if (now >= sim.beat.end) break;
        Conduct conduct(sim, actor, ghost, now);
        conduct.alone = desk.alone;
        conduct.runClocks();
        for (; inputTime(input) <= now; input = sim.inputs.items[input].nextOfActor)
            conduct.apply(sim.inputs.items[input].order);
        conduct.settle();
        if (conduct.missed || !record.look(ghost, now)) return false;
        record.strikes(ghost, now);
        Gait gait = gaitOf(sim, actor, ghost, now);
        gait.teleport = conduct.teleported;
        gait.jump = conduct.jumped;
        record.gait(gait);
    }
    return true;
}

}  // namespace riposte::detail
