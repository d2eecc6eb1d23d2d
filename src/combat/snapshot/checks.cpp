#include "combat/snapshot/checks.h"

namespace riposte::detail::snapshot {
namespace {

/// The slot that a handle names or once named. Null for one that was never given out.
const Actor* slotOf(const State& state, ActorId id) {
    if (id.index >= static_cast<std::uint32_t>(state.actors.size())) return nullptr;
    const Actor& slot = state.actors[static_cast<int>(id.index)];
    return id.generation <= slot.generation ? &slot : nullptr;
}

const Actor* liveActor(const State& state, ActorId id) {
    const Actor* slot = slotOf(state, id);
    return slot && slot->live && slot->generation == id.generation ? slot : nullptr;
}

template <class Items, class Key>
bool rises(const Items& items, Key key) {
    return std::ranges::adjacent_find(items, std::greater_equal(), key) == items.end();
}

void checkShapes(Reader& io, const Actor& actor, int shapes, bool fromEye) {
    if (shapes == kNone) return;
    const ShapeKey& key = io.state.shapes.keys()[static_cast<std::size_t>(shapes)];
    io.require(key.rig == actor.rigIndex && key.fromEye == fromEye,
               "a hitbox is on another rig than its actor's");
}

void checkGuards(Reader& io, const Actor& actor, const Look& look) {
    for (const Guard& guard : look.guards) checkShapes(io, actor, guard.shapes, false);
}

void checkTimeline(Reader& io, const Actor& actor) {
    const Timeline& timeline = actor.timeline;
    const Ticks present = std::max(io.state.time, actor.spawnedAt);
    io.require(!timeline.looks.empty() && timeline.looks[0].since <= present &&
                   !timeline.travels.empty() && timeline.travels[0].since <= present,
               "an actor has no place or pose");
    io.require(rises(timeline.looks, &LookKey::since) && rises(timeline.travels, &Travel::since) &&
                   std::ranges::is_sorted(timeline.poseKeys, {}, &PoseKey::since),
               "an actor's past is out of order");
    for (const LookKey& key : timeline.looks) checkGuards(io, actor, key.look);
}

/// Of a window that is open, or that a waiting hit came from.
void checkSource(Reader& io, const Actor& actor, const OpenWindow& open) {
    const Window* window = nullptr;
    if (open.opener == Opener::action) {
        const std::vector<Window>& windows = io.catalog.actions[open.action].windows;
        if (open.source < windows.size()) window = &windows[open.source];
    } else if (const HostWindow* own = actor.hostWindow(open.source)) {
        if (own->opener == open.opener) window = &own->window;
    }
    io.require(window && window->kind == open.kind, "a window has no definition");
    checkShapes(io, actor, open.shapes, false);
    checkShapes(io, actor, open.viewShapes, true);
}

int timesOpen(const Actor& actor, std::uint32_t serial) {
    return static_cast<int>(std::ranges::count_if(actor.fighter.windows, [&](const OpenWindow& w) {
        return w.opener != Opener::action && w.source == serial;
    }));
}

void checkWindows(Reader& io, const Actor& actor) {
    const Fighter& fighter = actor.fighter;
    io.require(rises(actor.hostWindows, &HostWindow::serial) &&
                   rises(fighter.swings, &Swing::number) &&
                   (fighter.swings.empty() || fighter.swings.back().number <= fighter.swingsBegun),
               "an actor's windows or swings are out of order");
    for (const HostWindow& own : actor.hostWindows) {
        // A closed one may be dropped at any time.
        io.require(own.opener != Opener::action && own.serial <= actor.hostWindowsMade &&
                       timesOpen(actor, own.serial) <= (own.closed ? 0 : 1),
                   "a window of the host's is open twice, or after it closed");
    }
    for (const OpenWindow& open : fighter.windows) {
        checkSource(io, actor, open);
        io.require(open.opener != Opener::action || open.action == fighter.running.action,
                   "a window has outlived its action");
        io.require(open.serial <= fighter.windowsOpened && fighter.window(open.serial) == &open,
                   "two windows share a number");
        const Swing* swing = fighter.swing(open.swing);
        io.require(open.kind != WindowKind::damage || (swing && swing->opener == open.opener),
                   "a damage window is in no swing");
    }
}

void checkBlow(Reader& io, const Actor& actor, ActorId struck, const Blow& blow) {
    checkSource(io, actor, blow.window);
    const Actor* target = liveActor(io.state, struck);
    io.require(target ? blow.part < std::ssize(target->rig().hurtboxes)
                      : slotOf(io.state, struck) != nullptr,
               "a hit is on a hurtbox that does not exist");
}

void checkTargets(Reader& io, const Actor& actor) {
    for (const Pending& pending : actor.pendings) {
        checkBlow(io, actor, pending.target, pending.best);
        io.require(pending.best.window.swing == pending.swing && pending.best.rehit > 0,
                   "a hit is not of its swing");
    }
    for (const HeldBlow& held : actor.heldBlows) {
        checkBlow(io, actor, held.target, held.blow);
        const OpenWindow& open = held.blow.window;
        io.require(!held.actionRuns || (open.opener == Opener::action &&
                                        open.action == actor.fighter.running.action),
                   "a held hit is not of the running action");
    }
    for (const Lock& lock : actor.lock) {
        const Actor* target = liveActor(io.state, lock.target);
        io.require(actor.lock.size() == 1 && target &&
                       lock.point < std::max(target->rig().lockPoints.groups.size(), 1),
                   "a lock is on something that does not exist");
    }
}

void checkSlots(Reader& io) {
    const State& state = io.state;
    io.require(
        std::ranges::is_sorted(state.byKey, {}, [&](int slot) { return state.actors[slot].key(); }),
        "the actors are out of order");
    Array<bool> listed(io.memory);
    if (!listed.assign(state.actors.size(), false)) return;
    for (const int slot : state.freeSlots) {
        io.require(!std::exchange(listed[slot], true) && !state.actors[slot].live &&
                       state.actors[slot].generation != UINT32_MAX,
                   "a handle is both free and in use");
    }
}

void checkInputs(Reader& io) {
    Array<std::pair<std::uint32_t, std::uint32_t>> openings(io.memory);
    for (const Input& input : io.state.inputs.waiting()) {
        io.require(slotOf(io.state, input.actor), "an input is for an actor that never was");
        const Actor* actor = liveActor(io.state, input.actor);
        if (!actor) continue;
        io.require(input.time >= actor->spawnedAt, "an input comes before its actor");
        if (const auto* open = std::get_if<order::Open>(&input.order)) {
            const HostWindow* own = actor->hostWindow(open->serial);
            io.require(own && !own->closed && timesOpen(*actor, open->serial) == 0,
                       "a window of the host's opens again");
            openings.push({input.actor.index, open->serial});
        }
    }
    std::ranges::sort(openings);
    io.require(rises(openings, std::identity()), "a window of the host's opens again");
}

}  // namespace

void checkActor(Reader& io, const Actor& actor) {
    checkTimeline(io, actor);
    checkGuards(io, actor, actor.fighter.look);
    checkWindows(io, actor);
    checkTargets(io, actor);
    io.require(actor.spawnedAt <= io.state.time ||
                   (!actor.fighter.acting() && actor.fighter.windows.empty() &&
                    actor.pendings.empty() && actor.heldBlows.empty() && !actor.aftermath.due),
               "an actor fights before it is spawned");
}

void checkState(Reader& io) {
    checkSlots(io);
    for (const int slot : io.state.byKey) checkActor(io, io.state.actors[slot]);
    checkInputs(io);
}

}  // namespace riposte::detail::snapshot
