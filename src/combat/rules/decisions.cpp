#include "combat/rules/decisions.h"

#include "combat/rules/conduct.h"
#include "combat/rules/grace.h"

namespace riposte::detail {
namespace {

Ticks tieOf(const Simulation& sim, const OpenWindow& window) {
    return window.opener == Opener::action ? sim.catalog->actions[window.action].tie
                                           : toTicks(1 / kDefaultFps);
}

bool lowerRankCanCome(const Simulation& sim, const Actor& attacker, const Actor& target,
                      const Pending& pending, Ticks clockNow) {
    const Blow& best = pending.best;
    if (best.part >= 0 && best.partRank > target.rig().lowestHurtboxRank) return true;
    if (best.rank == 0 || best.window.opener == Opener::trace) return false;
    // There is no telling what the host will open.
    if (best.window.opener == Opener::host) return true;
    const Action& action = sim.catalog->actions[best.window.action];
    const int group = action.windows[best.window.source].group;
    const Running& running = attacker.fighter.running;
    const Ticks position = clockNow - running.skipped;
    const Ticks deadline = pending.deadline - running.skipped;
    const bool mayLoop =
        action.loopInput != kNone && position < action.loopTo && action.loopTo < deadline;
    return std::ranges::any_of(action.windows, [&](const Window& window) {
        const bool inTime =
            window.from < deadline && (window.to > position || window.from >= position);
        return window.kind == WindowKind::damage && window.group == group &&
               window.rank < best.rank && (inTime || mayLoop);
    });
}

/// Whether an earlier contact of the swing, still waiting, could void this one.
bool waitsOnEarlier(const Simulation& sim, const Actor& attacker, int index) {
    const Pending& pending = attacker.pendings[index];
    return std::any_of(attacker.pendings.begin(), &pending, [&](const Pending& earlier) {
        const Actor* target = sim.find(earlier.target);
        if (earlier.swing != pending.swing || !target) return false;
        return endsSwing(earlier.best, *target) ||
               (pending.best.policy == Policy::firstHitOnly && !target->prop);
    });
}

void applyEffects(Simulation& sim, Actor& attacker, Actor& target, const Blow& blow, double damage,
                  bool mayFollowUp, Ticks now) {
    const Apply& apply = sim.settings.apply;
    const DamageRow* row = sim.damageRow(blow.window.damage);
    const Action* action =
        blow.window.opener == Opener::action ? &sim.catalog->actions[blow.window.action] : nullptr;
    if (action && !action->hitShake.empty())
        sim.emit(EventKind::shake, attacker, blow.reportedTime).shake = action->hitShake;
    if (apply.hitStop && row && row->def->hitStop > 0 && !target.prop) {
        for (Actor* frozen : {&attacker, &target}) {
            Ticks& hitStop = aftermathOf(sim, *frozen).hitStop;
            hitStop = std::max(hitStop, toTicks(row->def->hitStop));
        }
    }
    if (blow.outcome == EventKind::hit) {
        if (apply.launch && blow.launch != Vec3{}) {
            // Two blows in one beat add up, so neither attacker is favoured.
            Vec3& launch = aftermathOf(sim, target).launch;
            launch = launch + blow.launch;
        }
        if (apply.interrupt && damage > 0 && !blow.armored) {
            Reason& end = aftermathOf(sim, target).end;
            if (end != Reason::died) end = Reason::interrupted;
        }
        if (mayFollowUp && action && action->onHit != kNone && !target.prop) {
            Aftermath& aftermath = aftermathOf(sim, attacker);
            aftermath.followUp = action->onHit;
            aftermath.followsFrom = blow.window.action;
            diverge(sim, attacker);
        }
    }
    if (apply.health && damage > 0)
        Conduct(sim, target, now).wound(damage, &attacker, blow.reportedTime);
}

/// Returns why the swing should stop, if it should.
Reason decide(Simulation& sim, Actor& attacker, int index, Ticks now) {
    Pending pending = attacker.pendings[index];
    attacker.pendings.erase(index);
    Blow& blow = pending.best;
    Actor* target = sim.find(pending.target);
    Mark* mark = markOf(attacker, pending.swing, pending.target);
    if (!target || !mark) return Reason::none;
    if (target->fighter.dead()) {
        sim.observer.note(sim, attacker, *target, blow, Outcome::filtered);
        return Reason::none;
    }
    const bool repeats = blow.policy == Policy::rehitAfterDelay || blow.policy == Policy::unlimited;
    mark->asleepUntil = repeats ? blow.swingTime + blow.rehit : kNever;
    mark->guardsTouched.clear();
    if (!repeats) finishWith(sim, attacker, pending.swing, *target);

    if (const DamageRow* row = sim.damageRow(blow.window.damage); row && !target->prop) {
        for (int earlier = 0; earlier < mark->order; ++earlier)
            blow.damage = std::min(blow.damage * row->def->cleave, 1e300);
    }
    const bool held =
        sim.settings.parryGrace > 0 && holdForGuard(sim, attacker, *target, blow, now);
    sim.observer.note(sim, attacker, *target, blow, Outcome::landed);
    if (!held) landBlow(sim, attacker, *target, blow, true, now);

    if (!endsSwing(blow, *target)) {
        if (const Swing* swing = attacker.fighter.swing(pending.swing); swing && repeats) {
            const Ticks wakes = attacker.fighter.clockOf(*swing).timeOf(mark->asleepUntil);
            askAgain(sim, attacker, pending.swing, *target, std::max(wakes, now + 1));
        }
        return Reason::none;
    }
    const bool parried = blow.outcome == EventKind::parried;
    cutShort(sim, attacker, blow.window, parried ? blow.time : pending.firstContact);
    if (held) return Reason::none;
    diverge(sim, attacker);
    return parried ? Reason::parried : Reason::hit;
}

}  // namespace

bool endsSwing(const Blow& blow, const Actor& target) {
    return blow.outcome == EventKind::parried ||
           (blow.outcome == EventKind::hit && blow.policy == Policy::firstHitOnly && !target.prop);
}

void landBlow(Simulation& sim, Actor& attacker, Actor& target, const Blow& blow, bool mayFollowUp,
              Ticks now) {
    const double damage = roundAmount(blow.damage);
    reportBlow(sim, attacker, target, blow, damage);
    if (blow.outcome != EventKind::parried)
        applyEffects(sim, attacker, target, blow, damage, mayFollowUp, now);
}

void cutShort(Simulation& sim, Actor& attacker, const OpenWindow& ended, Ticks from) {
    attacker.pendings.eraseIf([&](const Pending& other) {
        const bool sameBlow =
            other.swing == ended.swing ||
            (ended.opener == Opener::action && other.best.window.opener == Opener::action);
        const bool cut = sameBlow && other.firstContact >= from;
        if (const Actor* spared = cut ? sim.find(other.target) : nullptr) {
            sim.observer.note(sim, attacker, *spared, other.best, Outcome::cutShort);
        }
        return cut;
    });
}

Mark* markOf(Actor& attacker, std::uint32_t swing, ActorId target) {
    Mark* mark = findIf(attacker.marks,
                        [&](const Mark& m) { return m.swing == swing && m.target == target; });
    if (mark) return mark;
    return attacker.marks.push({swing, target}) ? &attacker.marks.back() : nullptr;
}

void compete(Simulation& sim, Actor& attacker, const Actor& target, const Blow& blow) {
    const ActorId id = sim.idOf(target);
    const std::uint32_t number = blow.window.swing;
    if (Pending* tie = findIf(attacker.pendings, [&](const Pending& p) {
            return p.swing == number && p.target == id;
        })) {
        Blow loser = blow;
        if (std::pair(blow.rank, blow.partRank) < std::pair(tie->best.rank, tie->best.partRank))
            std::swap(loser, tie->best);
        if (std::pair(loser.rank, loser.partRank) !=
            std::pair(tie->best.rank, tie->best.partRank)) {
            sim.observer.note(sim, attacker, target, loser, Outcome::outranked);
        }
        return;
    }
    Mark* mark = markOf(attacker, number, id);
    Swing* swing =
        findIf(attacker.fighter.swings, [number](const Swing& s) { return s.number == number; });
    if (!mark || !swing) return;
    swing->touchedAnyone = true;
    if (mark->order == kNone && !target.prop) mark->order = swing->targets++;
    attacker.pendings.pushMade([&] {
        return Pending{number, id, blow.time, blow.swingTime + tieOf(sim, blow.window), blow};
    });
}

void decideDue(Simulation& sim, Actor& attacker, Ticks now) {
    for (int i = 0; i < attacker.pendings.size();) {
        const Pending& pending = attacker.pendings[i];
        const Swing* swing = attacker.fighter.swing(pending.swing);
        const Actor* target = sim.find(pending.target);
        if (swing && target) {
            const Ticks clockNow = attacker.fighter.clockOf(*swing).at(now);
            const bool waits = clockNow < pending.deadline &&
                               lowerRankCanCome(sim, attacker, *target, pending, clockNow);
            if (waits || waitsOnEarlier(sim, attacker, i)) {
                ++i;
                continue;
            }
        }
        const OpenWindow window = pending.best.window;
        if (const Reason reason = decide(sim, attacker, i, now); reason != Reason::none) {
            Conduct(sim, attacker, now).stop(window.opener, window.swing, reason);
        }
        i = 0;
    }
}

Ticks nextDecision(const Actor& attacker, Ticks now) {
    Ticks next = kNever;
    for (const Pending& pending : attacker.pendings) {
        const Swing* swing = attacker.fighter.swing(pending.swing);
        const Ticks due =
            swing ? attacker.fighter.clockOf(*swing).timeOf(pending.deadline) : kNever;
        if (due > now) next = std::min(next, due);
    }
    for (const HeldBlow& held : attacker.heldBlows)
        next = std::min(next, std::max(held.until, now));
    return next;
}

Reason endSwing(Simulation& sim, Actor& attacker, const Swing& swing, Ticks now) {
    Reason verdict = Reason::none;
    while (const Pending* pending = findIf(
               attacker.pendings, [&](const Pending& p) { return p.swing == swing.number; })) {
        const Reason reason =
            decide(sim, attacker, static_cast<int>(pending - attacker.pendings.begin()), now);
        if (verdict == Reason::none) verdict = reason;
    }
    attacker.marks.eraseIf([&](const Mark& mark) { return mark.swing == swing.number; });
    return verdict;
}

void forgetTarget(Simulation& sim, Actor& attacker, std::uint32_t swing, ActorId target) {
    const Mark* mark = attacker.mark(swing, target);
    if (!mark) return;
    const int order = mark->order;
    attacker.marks.erase(static_cast<int>(mark - attacker.marks.begin()));
    attacker.pendings.eraseIf(
        [&](const Pending& p) { return p.swing == swing && p.target == target; });
    if (order != kNone) {
        for (Mark& later : attacker.marks)
            later.order -= later.swing == swing && later.order > order ? 1 : 0;
        for (Swing& own : attacker.fighter.swings) own.targets -= own.number == swing ? 1 : 0;
    }
    diverge(sim, attacker);
}

}  // namespace riposte::detail
