// Opening and closing windows, the swings that they make up, and what they make of an actor.
#include "combat/rules/conduct.h"
#include "combat/rules/decisions.h"
#include "math/trig.h"

namespace riposte::detail {

RowRef Conduct::findRow(NameId slot, NameId name, bool damage) const {
    for (const int weapon : {sim_.weaponIn(actor_, f_, slot), actor_.rig().unarmed}) {
        if (weapon == kNone) continue;
        const Weapon& held = sim_.catalog->weapons[weapon];
        const int row = damage ? findName(held.damage, sim_.names[name])
                               : findName(held.hitboxes, sim_.names[name]);
        if (row != kNone) return {weapon, row};
    }
    return {};
}

OwnProfile Conduct::profileFor(NameId tag) const {
    if (const OwnProfile* own =
            findIf(f_.profiles, [tag](const OwnProfile& p) { return p.tag == tag; }))
        return *own;
    const std::vector<NameId>& tags = sim_.catalog->profileTags;
    const auto index = static_cast<int>(std::ranges::find(tags, tag) - tags.begin());
    if (!f_.libraryProfiles || index == std::ssize(tags)) return {tag, kNone, kNone};
    return {tag, index, sim_.profiles[index].on};
}

// Looks its rows up in what the actor now holds. Whatever is missing gives one warning in all.
void Conduct::bind(OpenWindow& open, const Window& window) {
    std::string lack;
    const auto lacks = [&](std::string_view what, std::string_view name) {
        if (real_ && lack.empty()) lack = std::string(what) + " " + inQuotes(name);
    };
    const auto shapesFor = [&](ShapeKey key) {
        key.rig = actor_.rigIndex;
        const int index =
            alone ? sim_.shapes.find(key, *sim_.catalog, sim_.names, sim_.profiles.span())
                  : sim_.shapes.known(key);
        missed |= index == kNone && !alone;
        if (index == kNone) return kNone;
        const ShapeSet& set = sim_.shapes[index];
        if (!set.missing.empty()) lacks("bone or socket", set.missing);
        return set.shapes.empty() ? kNone : index;
    };
    open.serial = ++f_.windowsOpened;
    open.slot = window.slot;
    open.shapes = kNone;
    if (window.profile != kNone) {
        const OwnProfile own = profileFor(window.profile);
        open.profile = own.profile;
        open.slot = own.on;
        open.hitboxes.weapon = own.on == kNone ? kNone : sim_.weaponIn(actor_, f_, own.on);
        if (own.profile == kNone) {
            lacks("profile", sim_.names[window.profile]);
        } else if (own.on != kNone && open.hitboxes.weapon == kNone) {
            lacks("a weapon in slot", sim_.names[own.on]);
        } else {
            open.shapes =
                shapesFor({.weapon = open.hitboxes.weapon, .slot = own.on, .profile = own.profile});
            if (open.shapes == kNone) {
                lacks(
                    "enough sockets (two, to draw between them) that pass include and skip, for "
                    "profile",
                    sim_.names[window.profile]);
            }
        }
    } else if (window.hitboxes != kNone) {
        open.hitboxes = findRow(window.slot, window.hitboxes, false);
        if (const HitboxRow* row = sim_.hitboxRow(open.hitboxes)) {
            ShapeKey key{
                .weapon = open.hitboxes.weapon, .slot = window.slot, .row = open.hitboxes.row};
            open.shapes = shapesFor(key);
            key.fromEye = true;
            if (row->hasView) open.viewShapes = shapesFor(key);
            if (open.shapes == kNone && open.viewShapes == kNone)
                lacks("any shape in the hitboxes row", row->name);
        } else {
            lacks("a weapon with the hitboxes row", sim_.names[window.hitboxes]);
        }
    }
    if (window.damage != kNone) {
        open.damage = findRow(open.slot == kNone ? window.slot : open.slot, window.damage, true);
        if (open.damage.row == kNone)
            lacks("a weapon with the damage row", sim_.names[window.damage]);
    }
    if (lack.empty()) return;
    warn((open.opener == Opener::action ? "a window of action " + inQuotes(action().name)
                                        : "a window of the host's") +
         " opened, but the actor lacks " + lack);
}

void Conduct::joinSwing(OpenWindow& open, const Window& window) {
    const int group = open.opener == Opener::trace ? window.profile : window.group;
    const Swing* swing = findIf(
        f_.swings, [&](const Swing& s) { return s.opener == open.opener && s.group == group; });
    if (swing) {
        open.swing = swing->number;
    } else if (f_.swings.push({f_.swingsBegun + 1, open.opener, group, f_.viewDelay})) {
        open.swing = ++f_.swingsBegun;
    }
}

void Conduct::openWindow(OpenWindow open) {
    const Window& window = sim_.windowOf(actor_, open);
    open.kind = window.kind;
    open.openedAt = now_;
    if (window.to == window.from) open.closesAt = now_ + 1;
    bind(open, window);
    const auto guards = [](const OpenWindow& w) {
        return w.kind == WindowKind::parry || w.kind == WindowKind::block;
    };
    if (guards(open) && std::ranges::count_if(f_.windows, guards) >= kMostGuards) {
        warn("only " + std::to_string(kMostGuards) +
             " guards count at once; this one waits until another closes");
    }
    if (open.kind == WindowKind::damage) {
        joinSwing(open, window);
        if (open.swing == 0) return;
    }
    if (f_.windows.push(open) && real_ && open.opener == Opener::host)
        sim_.beat.handles[sim_.indexOf(actor_)].openWindow = open.source;
}

void Conduct::closeSoon(int index) {
    if (f_.windows[index].openedAt == now_) {
        f_.windows[index].closesAt = now_ + 1;
    } else {
        closeWindow(index);
    }
}

void Conduct::closeWindow(int index) {
    const OpenWindow open = f_.windows[index];
    f_.windows.erase(index);
    if (!real_) return;
    actor_.retries.eraseIf([&](const Retry& retry) { return retry.window == open.serial; });
    if (open.opener == Opener::action) return;
    KnownHandles& known = sim_.beat.handles[sim_.indexOf(actor_)];
    if (known.openWindow == open.source) known.openWindow = 0;
    for (HostWindow& own : actor_.hostWindows) own.closed |= own.serial == open.source;
}

void Conduct::closeHostWindows(bool damageOnly) {
    closeWindowsIf([damageOnly](const OpenWindow& open) {
        return open.opener != Opener::action && (!damageOnly || open.kind == WindowKind::damage);
    });
}

void Conduct::rebindProfile(NameId tag) {
    const auto usesIt = [&](const OpenWindow& open) {
        return sim_.windowOf(actor_, open).profile == tag;
    };
    if (profileFor(tag).profile == kNone) {
        closeWindowsIf(usesIt);
        return;
    }
    for (OpenWindow& open : f_.windows) {
        if (usesIt(open)) bind(open, sim_.windowOf(actor_, open));
    }
}

Reason Conduct::endIdleSwings(bool ofAction) {
    Reason verdict = Reason::none;
    for (int i = 0; i < f_.swings.size();) {
        const Swing swing = f_.swings[i];
        const bool idle = std::ranges::count(f_.windows, swing.number, &OpenWindow::swing) == 0;
        if (!idle || (ofAction && swing.opener != Opener::action)) {
            ++i;
            continue;
        }
        if (real_) {
            const Reason reason = endSwing(sim_, actor_, swing, now_);
            if (swing.opener == Opener::action && verdict == Reason::none) verdict = reason;
        }
        f_.swings.erase(i);
    }
    return verdict;
}

void Conduct::refresh() {
    unsigned flags = 0;
    sim_.forEachTag(actor_, f_, [&](NameId tag) { flags |= sim_.names.flagsOf(tag); });
    f_.look.guards.clear();
    for (const OpenWindow& open : f_.windows) {
        if (open.kind == WindowKind::iframes) flags |= kInvulnerable;
        if (open.kind == WindowKind::armor) flags |= kArmor;
        if (open.kind != WindowKind::parry && open.kind != WindowKind::block) continue;
        const Window& window = sim_.windowOf(actor_, open);
        // A guard whose capsules are missing can never be touched.
        if (window.hitboxes != kNone && open.shapes == kNone) continue;
        f_.look.guards.push(
            {window.absorb, window.arc, open.shapes, open.kind == WindowKind::parry});
    }
    f_.flags = flags;
    f_.look.invulnerable = (flags & kInvulnerable) != 0;
    turnToAim();
}

void Conduct::turnToAim() {
    Look& look = f_.look;
    if (actor_.movement == Movement::host || !look.aimYaw) return;
    const bool turning = now_ < look.turnUntil;
    const bool held = (f_.flags & (kLockTurn | kDead)) != 0 || f_.frozenUntil > 0;
    if (held ? !turning : look.turnTo == *look.aimYaw) return;
    look.yaw = wrapDegrees(look.yawAt(now_));
    look.turnFrom = look.turnUntil = now_;
    look.turnRate = 0;
    look.turnTo = held ? look.yaw : *look.aimYaw;
    const double change = wrapDegrees(look.turnTo - look.yaw);
    const std::optional<double>& rate = actor_.rig().def->turnRate;
    if (const Ticks wait = rate ? toTicks(std::fabs(change) / *rate) : 0; wait > 0) {
        look.turnUntil = now_ + wait;
        look.turnRate = change / static_cast<double>(wait);
    } else if (change != 0) {
        look.yaw = look.turnTo;
        ++look.turnJumps;
    }
}

}  // namespace riposte::detail
