// What each input does to its actor.
#include "combat/beat/mover.h"
#include "combat/rules/conduct.h"
#include "combat/rules/decisions.h"
#include "combat/rules/grace.h"
#include "combat/rules/targeting.h"

namespace riposte::detail {

void Conduct::apply(const Order& order) {
    if (f_.removed) return;
    std::visit([this](const auto& which) { obey(which); }, order);
    runClocks();
}

void Conduct::obey(const order::Start& start) { request(start); }

void Conduct::obey(const order::Press& press) {
    if (std::ranges::count(f_.heldInputs, press.input) == 0) f_.heldInputs.push(press.input);
    if (const int move = moveFor(press.input); move != kNone) request({move});
}

void Conduct::obey(const order::Release& release) {
    f_.heldInputs.eraseIf([&](NameId input) { return input == release.input; });
}

void Conduct::obey(const order::Cancel& /*cancel*/) {
    endAction(Reason::cancelled);
    if (!real_ || !owesFollowUp()) return;
    actor_.aftermath.followUp = actor_.aftermath.followsFrom = kNone;
    diverge(sim_, actor_);
}

void Conduct::obey(const order::SetRate& set) {
    if (!f_.acting() || f_.running.hostClock) return;
    f_.running.rate = set.rate;
    retime();
}

void Conduct::obey(const order::SetPlayback& set) {
    f_.playbackTo = set.position;
    f_.playbackBy = std::max(set.by, now_ + 1);
    followPlayback();
}

void Conduct::obey(const order::Seek& seek) {
    if (!f_.acting()) return;
    const Ticks position = std::min(seek.position, f_.running.duration);
    moveClock(position, position + 1);
    // A playback that was given first would otherwise undo the seek.
    if (f_.playbackBy != kNever) f_.playbackTo = std::max(f_.playbackTo, position);
    followPlayback();
}

void Conduct::obey(const order::Open& open) {
    const HostWindow* own = actor_.hostWindow(open.serial);
    if (!own) return;
    if (own->opener == Opener::trace) {
        // Switching a trace on is a new swing, even where it was on until now.
        for (Swing& swing : f_.swings) {
            if (swing.opener == Opener::trace && swing.group == own->window.profile)
                swing.group = kNone;
        }
        closeWindowsIf([&](const OpenWindow& w) {
            return w.opener == Opener::trace &&
                   sim_.windowOf(actor_, w).profile == own->window.profile;
        });
    }
    openWindow({.opener = own->opener, .source = open.serial});
    if (f_.dead()) closeHostWindows(true);
}

void Conduct::obey(const order::Close& close) {
    for (int i = f_.windows.size() - 1; i >= 0; --i) {
        if (f_.windows[i].opener == Opener::host && f_.windows[i].source == close.serial)
            closeSoon(i);
    }
}

void Conduct::obey(const order::StopTrace& stop) {
    for (int i = f_.windows.size() - 1; i >= 0; --i) {
        const OpenWindow& open = f_.windows[i];
        if (open.opener == Opener::trace && sim_.windowOf(actor_, open).profile == stop.tag)
            closeSoon(i);
    }
}

void Conduct::obey(const order::Forget& forget) {
    if (real_) forgetTarget(sim_, actor_, forget.swing, forget.target);
}

void Conduct::obey(const order::SetProfile& set) {
    f_.profiles.eraseIf([&](const OwnProfile& own) { return own.tag == set.tag; });
    f_.profiles.push(
        {set.tag, set.profile, set.profile == kNone ? kNone : sim_.profiles[set.profile].on});
    rebindProfile(set.tag);
}

void Conduct::obey(const order::SetMesh& set) {
    const OwnProfile own = profileFor(set.tag);
    if (own.profile == kNone) {
        warn("the actor has no profile " + inQuotes(sim_.names[set.tag]) +
             " to move to another mesh");
        return;
    }
    f_.profiles.eraseIf([&](const OwnProfile& p) { return p.tag == set.tag; });
    f_.profiles.push({set.tag, own.profile, set.on});
    rebindProfile(set.tag);
}

void Conduct::obey(const order::ClearProfiles& /*clear*/) {
    f_.profiles.clear();
    f_.libraryProfiles = false;
    closeWindowsIf(
        [&](const OpenWindow& open) { return sim_.windowOf(actor_, open).profile != kNone; });
}

void Conduct::obey(const order::Equip& equip) {
    const auto inSlot = [&](const Equipped& held) { return held.slot == equip.slot; };
    const Equipped* held = findIf(f_.weapons, inSlot);
    if ((held ? held->weapon : kNone) == equip.weapon) return;
    f_.weapons.eraseIf(inSlot);
    if (equip.weapon != kNone) {
        // In the library's order of slots, so that it does not matter which was filled first.
        const auto place = std::ranges::lower_bound(f_.weapons, equip.slot, {}, &Equipped::slot) -
                           f_.weapons.begin();
        f_.weapons.insert(static_cast<int>(place), {equip.slot, equip.weapon});
    }
    closeWindowsIf([&](const OpenWindow& open) {
        const bool usesWeapon =
            open.kind == WindowKind::damage || sim_.windowOf(actor_, open).hitboxes != kNone;
        return usesWeapon && open.slot == equip.slot;
    });
}

void Conduct::obey(const order::SetStance& set) { f_.stance = set.stance; }

void Conduct::obey(const order::EnableHurtboxes& enable) {
    std::uint64_t& off = f_.look.hurtboxesOff;
    off = enable.enabled ? off & ~enable.which : off | enable.which;
}

void Conduct::obey(const order::SetViewDelay& set) {
    f_.viewDelay = set.delay;
    if (set.delay <= 0 || sim_.rewindFrom <= sim_.time) return;
    missed |= !alone;
    if (alone) sim_.rewindFrom = sim_.time;
}

void Conduct::obey(const order::Teleport& teleport) {
    teleported = teleport.to;
    if (real_ && !sim_.beat.planned) teleportAtMark(sim_, actor_, teleport.to);
    endSlide();
}

void Conduct::obey(const order::SetVelocity& set) { f_.walk = set.velocity; }

void Conduct::obey(const order::Aim& aim) {
    Look& look = f_.look;
    if (aim.yaw) look.aimYaw = aim.yaw;
    if (!aim.pitch || *aim.pitch == look.pitch) return;
    look.pitch = *aim.pitch;
    if (look.playing.followsAim || (look.blendsAt(now_) && look.fading.followsAim))
        ++look.poseJumps;
}

void Conduct::obey(const order::Jump& jump) {
    if ((f_.flags & (kLockJump | kDead)) != 0 || f_.slide.active) return;
    jumped = jump.speed;
    if (real_ && !sim_.beat.planned) jumpAtMark(sim_, actor_, jump.speed);
}

void Conduct::obey(const order::HoldTag& hold) {
    const bool wasDead = f_.dead();
    if (HeldTag* held = findIf(f_.tags, [&](const HeldTag& t) { return t.tag == hold.tag; })) {
        held->count += hold.change;
        f_.tags.eraseIf([](const HeldTag& t) { return t.count <= 0; });
    } else if (hold.change > 0) {
        f_.tags.push({hold.tag, hold.change});
    }
    refresh();
    if (wasDead || !f_.dead()) return;
    // The host has its own account of this death, so there is no event and no waiting for a mark.
    endAction(Reason::died);
    closeHostWindows(false);
    if (!real_) return;
    breakLocks(sim_, actor_, Reason::died, now_);
    dropHeldBlows(sim_, actor_, now_);
}

void Conduct::wound(double amount, const Actor* by, Ticks at) {
    if (f_.dead()) return;
    const double shielded = std::min(amount, f_.shield);
    f_.shield = roundAmount(f_.shield - shielded);
    if (!f_.health) return;
    f_.health = std::max(roundAmount(*f_.health - (amount - shielded)), 0.0);
    if (*f_.health > 0) return;
    refresh();
    if (!real_) return;
    Event& event = sim_.emit(EventKind::died, actor_, at);
    if (by) sim_.setTarget(event, *by);
    aftermathOf(sim_, actor_).end = Reason::died;
    breakLocks(sim_, actor_, Reason::died, at);
    dropHeldBlows(sim_, actor_, now_);
    diverge(sim_, actor_);
}

void Conduct::obey(const order::Hurt& hurt) { wound(hurt.amount, sim_.find(hurt.by), now_); }

void Conduct::obey(const order::Heal& heal) {
    if (f_.health && !f_.dead()) f_.health = roundAmount(*f_.health + heal.amount);
}

void Conduct::obey(const order::Revive& revive) {
    // A death that has yet to reach its mark ends now, so that it ends nothing of the new life.
    if (f_.health && *f_.health <= 0) {
        endAction(Reason::died);
        if (real_ && actor_.aftermath.end == Reason::died) {
            closeHostWindows(false);
            actor_.aftermath = {.due = true};
            diverge(sim_, actor_);
        }
    }
    f_.health = revive.health;
}

void Conduct::obey(const order::SetShield& set) { f_.shield = set.shield; }

void Conduct::obey(const order::RestoreStamina& restore) {
    if (f_.stamina) f_.stamina = roundAmount(*f_.stamina + restore.amount);
}

void Conduct::obey(const order::LockOn& lock) {
    if (real_) lockOn(sim_, actor_, lock, now_);
}

void Conduct::obey(const order::SwitchTarget& change) {
    if (real_) switchTarget(sim_, actor_, change.side, now_);
}

void Conduct::obey(const order::NextLockPoint& /*next*/) {
    if (real_) nextLockPoint(sim_, actor_);
}

void Conduct::obey(const order::Unlock& /*unlock*/) {
    if (real_) stopLock(sim_, actor_, Reason::released, now_);
}

void Conduct::obey(const order::EndSlide& /*end*/) { endSlide(); }

void Conduct::obey(const order::Remove& /*remove*/) {
    f_.removed = true;
    endAction(Reason::cancelled);
    closeHostWindows(false);
    endIdleSwings(false);
    if (!real_) return;
    // Once it has gone there is nobody to report them of.
    landHeldBlows(sim_, actor_, now_);
    dropHeldBlows(sim_, actor_, now_);
    breakLocks(sim_, actor_, Reason::removed, now_);
    actor_.live = false;
    sim_.beat.handles[sim_.indexOf(actor_)] = {};
    sim_.beat.wakes[sim_.indexOf(actor_)] |= kChanged;  // Or its strikes would be carried on.
    sim_.beat.removed.push(sim_.indexOf(actor_));
    sim_.observer.follow(sim_, actor_, now_);
}

}  // namespace riposte::detail
