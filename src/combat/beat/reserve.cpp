// Taking memory before a beat changes anything, while a refusal still costs nothing.
#include "combat/beat/prefetching.h"
#include "combat/rules/conduct.h"

namespace riposte::detail {
namespace {

/// An action that ends, one that starts, its shake and its lunge are the usual most.
constexpr int kEventsForAnInput = 4;
/// For what the clocks bring about on the mark.
constexpr int kSpareEvents = 8;

/// The inputs that a host gives every frame, which need no memory and give no event of their own.
bool onlySteers(const Order& order) {
    return std::holds_alternative<order::SetVelocity>(order) ||
           std::holds_alternative<order::Aim>(order) ||
           std::holds_alternative<order::SetPlayback>(order);
}

}  // namespace

void reserveForMark(Simulation& sim) {
    Beat& beat = sim.beat;
    // None of these holds an actor twice, so from here on they always have room.
    beat.touched.reserveMore(sim.actors.size());
    for (Array<int>* list : {&beat.diverged, &beat.removed, &beat.struck, &sim.freeSlots})
        list->reserveMore(sim.actors.size() - list->size());

    int inputs = 0;
    int events = kSpareEvents;
    const Actor* rehearsed = nullptr;
    constexpr int kInputsAhead = 1;
    const std::span<const Input> waiting = sim.inputs.waiting();
    for (const Input& input : waiting) {
        if (input.time > beat.begin) break;
        if (++inputs + kInputsAhead < std::ssize(waiting)) {
            const Input& later = waiting[inputs + kInputsAhead];
            if (later.time <= beat.begin && !onlySteers(later.order) &&
                std::cmp_less(later.actor.index, sim.actors.size()))
                prefetchWhole(sim.actors[static_cast<int>(later.actor.index)]);
        }
        Actor* actor = onlySteers(input.order) ? nullptr : sim.find(input.actor);
        if (!actor) continue;
        events += kEventsForAnInput;
        // A run of inputs for one actor shares the copy, so each sees what the last one equipped.
        if (std::exchange(rehearsed, actor) != actor && !beat.ghost.copyFrom(actor->fighter))
            return;
        Conduct(sim, *actor, beat.ghost, beat.begin).reserveFor(input.order);
    }
    beat.agenda.reserve(inputs);
    sim.log.reserve(events, events * 2 * static_cast<int>(kLongestKey + 1));
}

void Conduct::reserveFor(const Order& order) {
    Fighter& real = actor_.fighter;
    const auto obeyIfOneOf = [this](const auto*... kinds) {
        ((kinds ? obey(*kinds) : void()), ...);
    };
    // Opening a window on the copy builds its shapes, which the world then keeps.
    const auto openAllOf = [&](int action) {
        if (action == kNone) return;
        for (std::uint32_t i = 0; i < sim_.catalog->actions[action].windows.size(); ++i)
            openWindow({.action = action, .source = i});
        real.cooldowns.reserveMore(sim_.catalog->actions[action].cooldown > 0 ? 1 : 0);
        if (std::ranges::count(f_.windows, WindowKind::buffer, &OpenWindow::kind) == 0) return;
        f_.buffered.assign(1, {});
        f_.released.assign(1, {});
    };
    if (const auto* start = std::get_if<order::Start>(&order)) {
        openAllOf(start->action);
        f_.ignore.append(start->ignore);
    } else if (const auto* press = std::get_if<order::Press>(&order)) {
        f_.heldInputs.push(press->input);
        openAllOf(moveFor(press->input));
    } else if (std::holds_alternative<order::LockOn>(order) ||
               std::holds_alternative<order::SwitchTarget>(order)) {
        actor_.lock.reserveMore(1 - actor_.lock.size());
        sim_.lockHolders.reserveMore(sim_.actors.size() - sim_.lockHolders.size());
        sim_.beat.matches.reserveMore(sim_.actors.size() - sim_.beat.matches.size());
    } else if (std::holds_alternative<order::Teleport>(order)) {
        actor_.timeline.travels.reserveMore(1);
    } else {
        obeyIfOneOf(std::get_if<order::Open>(&order), std::get_if<order::Equip>(&order),
                    std::get_if<order::HoldTag>(&order), std::get_if<order::SetProfile>(&order),
                    std::get_if<order::SetMesh>(&order), std::get_if<order::SetStance>(&order));
    }
    Fighter::forEachList(
        [&](auto list) { (real.*list).reserveMore((f_.*list).size() - (real.*list).size()); });
}

}  // namespace riposte::detail
