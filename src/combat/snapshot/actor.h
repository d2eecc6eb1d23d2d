// One whole actor. It needs only the library, and the world's settings and times.
#pragma once

#include "combat/snapshot/fighter.h"

namespace riposte::detail::snapshot {

template <class Io>
void transfer(Io& io, Subject<Io, Datum> datum) {
    name(io, datum.key, NameKind::text);
    keyword(io, datum.type, kDatumTypes);
    io.number(datum.number, -kAnyDouble, kAnyDouble);
    name(io, datum.text, NameKind::text);
}

/// A host's window has no times.
template <class Io>
void transfer(Io& io, Subject<Io, Window> window) {
    keyword(io, window.kind, kWindowKinds);
    name(io, window.hitboxes, NameKind::text);
    name(io, window.profile, NameKind::profile);
    name(io, window.damage, NameKind::text);
    name(io, window.slot, NameKind::slot);
    io.number(window.group, 0, kMostCounted);
    io.number(window.rank, 0, kMostCounted);
    io.number(window.multiplier, 0, kLargestAmount);
    io.flag(window.final);
    optional(io, window.policy, [&](auto& policy) { keyword(io, policy, kPolicies); });
    optional(io, window.rehit, [&](auto& rehit) { duration(io, rehit); });
    list(io, window.data, [&](auto& datum) { transfer(io, datum); });
    io.number(window.arc, 0, 360);
    io.number(window.absorb, 0, 1);
    names(io, window.tags, NameKind::tag);
    list(io, window.into, [&](auto& action) { item(io, action, io.catalog.actions); });
    list(io, window.next, [&](auto& combo) {
        name(io, combo.input, NameKind::input);
        item(io, combo.action, io.catalog.actions);
    });
    io.flag(window.onMove);
}

template <class Io>
void transfer(Io& io, Subject<Io, ThinList<HostWindow>> windows) {
    int count = windows.size();
    io.count(count);
    for (int i = 0; i < count && io.ok(); ++i) {
        if constexpr (Io::kReads) {
            if (!windows.push({0, Opener::host, false, {}, Window(io.memory)})) return;
        }
        auto& own = windows[i];
        io.number(own.serial);
        keyword(io, own.opener, kOpeners);
        io.flag(own.closed);
        transfer(io, own.ignore);
        transfer(io, own.window);
    }
}

template <class Io>
void transfer(Io& io, Subject<Io, Mark> mark) {
    io.number(mark.swing);
    transfer(io, mark.target);
    reading(io, mark.asleepUntil);
    deadline(io, mark.askedFrom);
    io.number(mark.order, kNone, kMostTargets);
    io.flag(mark.dodged);
    list(io, mark.guardsTouched, [&](auto& guard) { shapes(io, guard); });
}

template <class Io>
void transfer(Io& io, Subject<Io, Retry> retry) {
    io.number(retry.window);
    io.number(retry.shape);
    transfer(io, retry.target);
    io.number(retry.part);
    deadline(io, retry.until);
}

template <class Io>
void transfer(Io& io, Subject<Io, Blow> blow) {
    keyword(io, blow.outcome, kOutcomes);
    transfer(io, blow.window);
    io.number(blow.rank);
    io.number(blow.part, kGuardPart, kMostHurtboxes - 1);
    io.number(blow.partRank);
    io.number(blow.shape, 0, kMostCounted);
    moment(io, blow.time);
    moment(io, blow.reportedTime);
    moment(io, blow.swingTime);
    transfer(io, blow.point);
    vector(io, blow.normal, 2);
    vector(io, blow.velocity, kAnyFloat);
    vector(io, blow.launch, kMostSpeed);
    amount(io, blow.damage);
    io.flag(blow.backstab);
    io.flag(blow.armored);
    keyword(io, blow.policy, kPolicies);
    duration(io, blow.rehit);
    duration(io, blow.held);
}

template <class Io>
void transfer(Io& io, Subject<Io, Pending> pending) {
    io.number(pending.swing);
    transfer(io, pending.target);
    moment(io, pending.firstContact);
    moment(io, pending.deadline);
    transfer(io, pending.best);
}

template <class Io>
void transfer(Io& io, Subject<Io, HeldBlow> held) {
    transfer(io, held.target);
    moment(io, held.until);
    optional(io, held.cameFrom, [&](auto& yaw) { io.number(yaw, -360, 360); });
    io.flag(held.actionRuns);
    io.flag(held.dropped);
    transfer(io, held.blow);
}

template <class Io>
void transfer(Io& io, Subject<Io, Aftermath> aftermath) {
    io.flag(aftermath.due);
    if (!aftermath.due) return;
    keyword(io, aftermath.end, kEndings);
    itemOrNone(io, aftermath.followUp, io.catalog.actions);
    itemOrNone(io, aftermath.followsFrom, io.catalog.actions);
    vector(io, aftermath.launch, kMostSpeed);
    duration(io, aftermath.hitStop);
}

template <class Io>
void transfer(Io& io, Subject<Io, Footing> footing) {
    transfer(io, footing.at);
    io.flag(footing.settled);
    io.flag(footing.airborne);
    io.flag(footing.launched);
    io.number(footing.verticalSpeed, -kMostSpeed, kMostSpeed);
    vector(io, footing.carried, kMostSpeed);
}

/// Only the sizes of its kind, since the others have never been checked.
template <class Io>
void transfer(Io& io, Subject<Io, ShapeDef> shape) {
    keyword(io, shape.kind, kShapeKinds);
    if (shape.kind == ShapeKind::box) {
        sizes(io, shape.halfSize);
        transfer(io, shape.rotation);
        return;
    }
    io.number(shape.radius, 0, kLargestSize);
    if (shape.kind == ShapeKind::capsule) io.number(shape.halfHeight, 0, kLargestSize);
}

template <class Io>
void transfer(Io& io, Subject<Io, Query> query) {
    auto& targeting = query.targeting;
    transfer(io, targeting.shape);
    io.number(targeting.range, 0, 4 * kMostMetres);
    name(io, targeting.tag, NameKind::tag);
    names(io, targeting.layers, NameKind::layer);
    io.flag(targeting.sight);
    io.number(targeting.angleWeight, 0, kLargestSize);
    io.number(targeting.loseRange, 0, kInfinity);
    duration(io, targeting.loseHidden);
    io.number(targeting.draw.color);
    io.number(targeting.draw.hitColor);
    io.number(targeting.draw.seconds, 0, kLongestAction);
    optional(io, query.start, [&](auto& start) { transfer(io, start); });
    optional(io, query.end, [&](auto& end) { transfer(io, end); });
    transfer(io, query.ignore);
}

template <class Io>
void transfer(Io& io, Subject<Io, Lock> lock) {
    transfer(io, lock.target);
    io.number(lock.point, 0, kMostCounted);
    deadline(io, lock.hiddenSince);
    transfer(io, lock.query);
}

/// All of a live actor but its handle. What is read must then pass checkActor.
template <class Io>
void transferActor(Io& io, Subject<Io, Actor> actor) {
    std::string_view key = actor.key();
    io.text(key);
    io.require(!key.empty() && key.size() <= kLongestKey, "an actor's key is empty or too long");
    if (!item(io, actor.rigIndex, io.catalog.rigs)) return;
    keyword(io, actor.movement, kMovements);
    if constexpr (Io::kReads) {
        actor.live = true;
        actor.keyLength = static_cast<std::uint8_t>(key.copy(actor.keyText.data(), kLongestKey));
        actor.timeline.rig = &io.catalog.rigs[actor.rigIndex];
        actor.timeline.hostMoved = actor.movement == Movement::host;
    }
    io.flag(actor.leaving);
    io.number(actor.scale, 0.001F, 1000);
    io.number(actor.spawnedAt, 0, io.state.now);
    optional(io, actor.team, [&](auto& team) { io.number(team); });
    io.flag(actor.prop);
    name(io, actor.layer, NameKind::layer);
    io.number(actor.userData);
    transfer(io, actor.timeline);
    transfer(io, actor.fighter, actor.rig());
    transfer(io, actor.footing);
    transfer(io, actor.aftermath);

    const auto each = [&](auto& one) { transfer(io, one); };
    list(io, actor.marks, each);
    list(io, actor.retries, each);
    list(io, actor.pendings, each);
    io.number(actor.hostWindowsMade);
    transfer(io, actor.hostWindows);
    io.number(actor.staleWarnedUpTo);
    io.number(actor.roughWarnedUpTo);
    list(io, actor.lock, each);
    if (io.version >= 2) list(io, actor.heldBlows, each);
}

}  // namespace riposte::detail::snapshot
