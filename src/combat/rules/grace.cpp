#include "combat/rules/grace.h"

#include "combat/rules/conduct.h"
#include "combat/rules/decisions.h"
#include "combat/rules/guards.h"

namespace riposte::detail {
namespace {

bool isUndecided(const HeldBlow& held) {
    return !held.dropped && held.blow.outcome == EventKind::hit;
}

/// Returns whether a guard in `look` has turned the hit into a parry or a block.
bool tryGuards(const Simulation& sim, const Actor& target, const Look& look, Ticks at,
               HeldBlow& held) {
    if (look.guards.empty()) return false;
    Blow& blow = held.blow;
    const double bearing =
        held.cameFrom ? std::fabs(wrapDegrees(*held.cameFrom - target.timeline.yawAt(look, at)))
                      : 0;
    // The blade has gone by, so there is nothing to try a guard's own capsules against.
    const Guard* guard =
        bestGuard(sim.damageRow(blow.window.damage), look, nullptr,
                  [&](const Guard& g) { return g.shapes == kNone && covers(g, bearing); });
    if (!guard) return false;
    blow.outcome = guard->parries ? EventKind::parried : EventKind::blocked;
    blow.damage *= guard->parries ? 0 : 1 - guard->absorb;
    blow.launch = {};
    return true;
}

std::optional<double> yawToAttacker(const Actor& attacker, const Actor& target, Ticks at) {
    const Vec3 way = level(attacker.timeline.positionAt(at) - target.timeline.positionAt(at));
    if (length(way) < 1e-6F) return std::nullopt;
    return yawOf(way);
}

/// Makes each blow that waits on the target due now, if `decides` says so. They land in their
/// attacker's own turn, since that may be in the middle of a rule.
template <class Decide>
void decideEarly(Simulation& sim, const Actor& target, Ticks now, Decide decides) {
    const ActorId id = sim.idOf(target);
    for (const int slot : sim.byKey) {
        Actor& attacker = sim.actors[slot];
        for (HeldBlow& held : attacker.heldBlows) {
            if (held.target != id || held.dropped || !decides(attacker, held)) continue;
            held.until = now;
            schedule(sim, attacker, now);
        }
    }
}

void land(Simulation& sim, Actor& attacker, Actor& target, HeldBlow& held, Ticks now) {
    // It may have turned a guard that was already open.
    if (isUndecided(held)) tryGuards(sim, target, target.fighter.look, now, held);
    const Blow& blow = held.blow;
    const OpenWindow& open = blow.window;
    sim.observer.revise(sim, attacker, target, blow, Outcome::landed);
    landBlow(sim, attacker, target, blow, held.actionRuns, now);
    const bool runs = open.opener == Opener::action ? held.actionRuns
                                                    : attacker.fighter.swing(open.swing) != nullptr;
    if (!runs || !endsSwing(blow, target)) return;
    cutShort(sim, attacker, open, blow.time);
    Conduct(sim, attacker, now)
        .stop(open.opener, open.swing,
              blow.outcome == EventKind::parried ? Reason::parried : Reason::hit);
}

}  // namespace

bool holdForGuard(Simulation& sim, Actor& attacker, Actor& target, Blow& blow, Ticks now) {
    const Ticks grace = std::min(toTicks(sim.settings.parryGrace), target.fighter.viewDelay);
    const DamageRow* row = sim.damageRow(blow.window.damage);
    if (grace == 0 || blow.outcome != EventKind::hit || &target == &attacker ||
        (row && !row->def->parryable && !row->def->blockable))
        return false;

    // A tie on a stopped clock can outlast the past that is sure to be kept.
    const Ticks since = std::max({blow.time, now - sim.maxRewind(), sim.rewindFrom});
    HeldBlow held{.target = sim.idOf(target),
                  .until = blow.time + grace,
                  .cameFrom = yawToAttacker(attacker, target, std::min(since, now)),
                  .actionRuns = blow.window.opener == Opener::action,
                  .blow = blow};
    forEachLook(target.timeline, since, std::min(now, held.until + 1),
                [&](const Look& look, Ticks from, Ticks /*to*/) {
                    return !tryGuards(sim, target, look, from, held);
                });
    const bool timeIsLeft = now <= held.until;
    if (timeIsLeft && isUndecided(held)) tryGuards(sim, target, target.fighter.look, now, held);
    blow = held.blow;
    // Without memory it lands as it would with no grace.
    if (!timeIsLeft || !isUndecided(held) || !attacker.heldBlows.push(held)) return false;
    target.blowsWaitUntil = std::max(target.blowsWaitUntil, held.until);
    return true;
}

bool awaitsFirstHit(const Simulation& sim, const Actor& attacker, const OpenWindow& open) {
    return std::ranges::any_of(attacker.heldBlows, [&](const HeldBlow& held) {
        const Actor* target = sim.find(held.target);
        return target && endsSwing(held.blow, *target) &&
               (held.blow.window.swing == open.swing ||
                (held.actionRuns && open.opener == Opener::action));
    });
}

void guardHeldBlows(Simulation& sim, const Actor& target, Ticks now) {
    const auto isNewGuard = [now](const OpenWindow& open) {
        return open.openedAt == now &&
               (open.kind == WindowKind::parry || open.kind == WindowKind::block);
    };
    if (now > target.blowsWaitUntil || !findIf(target.fighter.windows, isNewGuard)) return;
    decideEarly(sim, target, now, [&](const Actor& /*attacker*/, HeldBlow& held) {
        return isUndecided(held) && tryGuards(sim, target, target.fighter.look, now, held);
    });
}

void dropHeldBlows(Simulation& sim, const Actor& target, Ticks now) {
    if (now > target.blowsWaitUntil) return;
    decideEarly(sim, target, now, [&](const Actor& attacker, HeldBlow& held) {
        sim.observer.revise(sim, attacker, target, held.blow, Outcome::filtered);
        held.dropped = true;
        return true;
    });
}

void landHeldBlows(Simulation& sim, Actor& attacker, Ticks now) {
    const auto isDue = [&](const HeldBlow& held) {
        return held.until <= now || attacker.fighter.removed;
    };
    while (const HeldBlow* due = findIf(attacker.heldBlows, isDue)) {
        HeldBlow held = *due;
        attacker.heldBlows.erase(static_cast<int>(due - attacker.heldBlows.begin()));
        Actor* target = sim.find(held.target);
        if (target && !held.dropped) land(sim, attacker, *target, held, now);
        // Its action has ended, or else is free to hit those whom it was kept from.
        if (held.blow.policy == Policy::firstHitOnly || held.blow.outcome == EventKind::parried)
            diverge(sim, attacker);
    }
}

}  // namespace riposte::detail
