// What an actor is doing, and what it holds.
#pragma once

#include "combat/snapshot/timeline.h"

namespace riposte::detail::snapshot {

/// Cleave multiplies once for each earlier target.
inline constexpr int kMostTargets = 1 << 24;
inline constexpr std::array kTagFlags{kDead,     kInvulnerable, kArmor,
                                      kLockMove, kLockTurn,     kLockJump};

template <class Io>
void viewDelay(Io& io, Subject<Io, Ticks> delay) {
    io.number(delay, 0, toTicks(io.state.settings.maxRewind));
}

template <class Io>
void transfer(Io& io, Subject<Io, OpenWindow> open) {
    io.number(open.serial);
    keyword(io, open.kind, kWindowKinds);
    keyword(io, open.opener, kOpeners);
    if (open.opener == Opener::action) item(io, open.action, io.catalog.actions);
    io.number(open.source);
    io.number(open.openedAt, 0, io.state.time);
    deadline(io, open.closesAt);
    io.flag(open.early);
    name(io, open.slot, NameKind::slot);
    row(io, open.hitboxes, &Weapon::hitboxes);
    row(io, open.damage, &Weapon::damage);
    profile(io, open.profile);
    shapes(io, open.shapes);
    shapes(io, open.viewShapes);
    io.number(open.swing);
}

template <class Io>
void transfer(Io& io, Subject<Io, Swing> swing) {
    io.number(swing.number);
    keyword(io, swing.opener, kOpeners);
    if (swing.opener == Opener::trace) {
        name(io, swing.group, NameKind::profile);
    } else {
        io.number(swing.group);
    }
    viewDelay(io, swing.viewDelay);
    io.number(swing.targets, 0, kMostTargets);
    io.flag(swing.touchedAnyone);
    io.flag(swing.sparked);
}

template <class Io>
void transfer(Io& io, Subject<Io, Request> request) {
    if (!itemOrNone(io, request.action, io.catalog.actions)) return;
    io.flag(request.hostClock);
    optional(io, request.lungeTarget, [&](auto& target) { transfer(io, target); });
    transfer(io, request.ignore);
}

/// One, or none.
template <class Io>
void transfer(Io& io, Subject<Io, ThinList<Request>> waiting) {
    Request request = waiting.empty() ? Request() : waiting[0];
    transfer(io, request);
    if constexpr (Io::kReads) waiting.assign(request.action == kNone ? 0 : 1, request);
}

template <class Io>
void runningAction(Io& io, Subject<Io, Fighter> fighter, const Rig& rig) {
    auto& running = fighter.running;
    if (!itemOrNone(io, running.action, io.catalog.actions)) return;
    if constexpr (Io::kReads) running.duration = rig.actions[running.action].duration;
    transfer(io, running.clock, io.state.time);
    io.flag(running.hostClock);
    const double fastest = running.hostClock ? static_cast<double>(kMostTicks) : kHighestRate;
    io.number(running.rate, 0, fastest);
    io.require(running.clock.rate <= fastest, "an action plays too fast");
    edge(io, running.nextEdge, io.catalog.actions[running.action]);
    moment(io, running.skipped);
    duration(io, running.looped);
    io.flag(running.waitsForSlide);
    io.flag(running.waiting);
    transfer(io, fighter.buffered);
    IgnoreList ignore = fighter.ignoredByAction();
    transfer(io, ignore);
    if constexpr (Io::kReads) fighter.ignore.append(ignore);
}

template <class Io>
void transfer(Io& io, Subject<Io, Slide> slide) {
    io.flag(slide.active);
    if (!slide.active) return;
    io.flag(slide.knockback);
    io.flag(slide.ledgeGuard);
    vector(io, slide.direction, 2);
    io.number(slide.speed, 0, kMostSpeed);
    transfer(io, slide.clock, io.state.time);
    reading(io, slide.length);
}

template <class Io>
void transfer(Io& io, Subject<Io, Equipped> held) {
    name(io, held.slot, NameKind::slot);
    item(io, held.weapon, io.catalog.weapons);
}

template <class Io>
void transfer(Io& io, Subject<Io, HeldTag> held) {
    name(io, held.tag, NameKind::tag);
    io.number(held.count, 1, kMostCounted);
}

template <class Io>
void transfer(Io& io, Subject<Io, Cooldown> cooldown) {
    item(io, cooldown.action, io.catalog.actions);
    deadline(io, cooldown.until);
}

template <class Io>
void transfer(Io& io, Subject<Io, OwnProfile> own) {
    name(io, own.tag, NameKind::profile);
    profile(io, own.profile);
    name(io, own.on, NameKind::slot);
}

template <class Io>
void transfer(Io& io, Subject<Io, Fighter> fighter, const Rig& rig) {
    deadline(io, fighter.due);
    for (const TagFlag flag : kTagFlags) {
        [[maybe_unused]] const bool set = present(io, (fighter.flags & flag) != 0);
        if constexpr (Io::kReads) fighter.flags |= set ? flag : 0U;
    }
    optional(io, fighter.health, [&](auto& health) { amount(io, health); });
    amount(io, fighter.shield);
    optional(io, fighter.stamina, [&](auto& stamina) { amount(io, stamina); });
    name(io, fighter.stance, NameKind::stance);
    viewDelay(io, fighter.viewDelay);
    duration(io, fighter.idlePhase);
    vector(io, fighter.walk, kFastest);
    transfer(io, fighter.slide);
    duration(io, fighter.frozenUntil);
    runningAction(io, fighter, rig);
    transfer(io, fighter.released);
    moment(io, fighter.endedAt);
    duration(io, fighter.playbackTo);
    deadline(io, fighter.playbackBy);
    io.flag(fighter.libraryProfiles);
    io.number(fighter.windowsOpened);
    io.number(fighter.swingsBegun);
    transfer(io, fighter.look, rig, io.state.time);

    const auto each = [&](auto& one) { transfer(io, one); };
    list(io, fighter.windows, each);
    list(io, fighter.swings, each);
    list(io, fighter.weapons, each);
    if constexpr (Io::kReads) std::ranges::sort(fighter.weapons, {}, &Equipped::slot);
    list(io, fighter.tags, each);
    list(io, fighter.cooldowns, each);
    names(io, fighter.heldInputs, NameKind::input);
    list(io, fighter.profiles, each);
}

}  // namespace riposte::detail::snapshot
