// How a blow is reported, and what it leaves for the next mark.
#include "combat/beat/mover.h"
#include "combat/rules/conduct.h"
#include "combat/rules/decisions.h"

namespace riposte::detail {
namespace {

/// The first to give a key wins.
void merge(Array<DataEntry>& merged, DataEntry entry) {
    const DataEntry* place = std::ranges::lower_bound(merged, entry.key, {}, &DataEntry::key);
    if (place == merged.end() || place->key != entry.key)
        merged.insert(static_cast<int>(place - merged.begin()), entry);
}

void merge(Array<DataEntry>& merged, const Data& data) {
    for (const auto& [key, value] : data) {
        DataEntry entry{key, 0.0};
        if (const auto* number = std::get_if<double>(&value)) entry.value = *number;
        if (const auto* flag = std::get_if<bool>(&value)) entry.value = *flag;
        if (const auto* text = std::get_if<std::string>(&value))
            entry.value = std::string_view(*text);
        merge(merged, entry);
    }
}

std::span<const DataEntry> dataOf(Simulation& sim, const Window& window, const Blow& blow,
                                  const Actor& target) {
    Array<DataEntry>& merged = sim.beat.data;
    merged.clear();
    if (const DamageRow* row = sim.damageRow(blow.window.damage)) merge(merged, row->def->data);
    for (const Datum& datum : window.data) {
        DataEntry entry{sim.names[datum.key], datum.number};
        if (datum.type == Datum::Type::flag) entry.value = datum.number != 0;
        if (datum.type == Datum::Type::text) entry.value = sim.names[datum.text];
        merge(merged, entry);
    }
    if (blow.window.opener == Opener::action)
        merge(merged, sim.catalog->actions[blow.window.action].def->data);
    merge(merged, target.hurtbox(blow.part).data);
    return sim.log.text.store(merged.span());
}

void apply(Simulation& sim, Actor& actor, const Aftermath& aftermath) {
    Conduct conduct(sim, actor, sim.time);
    Fighter& fighter = actor.fighter;
    const Reason end = aftermath.end;
    if (end == Reason::died && !fighter.slide.knockback) conduct.endSlide();
    if (end != Reason::none) {
        conduct.endAction(end);
        conduct.closeHostWindows(end != Reason::died);
    } else if (aftermath.followUp != kNone) {
        if (fighter.running.action == aftermath.followsFrom) conduct.endAction(Reason::hit);
        fighter.released.clear();
    }
    if (aftermath.hitStop > 0) conduct.freeze(sim.time + aftermath.hitStop);
    if (aftermath.launch != Vec3{} && actor.movement == Movement::walking) {
        const Vec3 along = level(aftermath.launch);
        if (aftermath.launch.y > 0 || actor.footing.airborne) {
            conduct.endSlide();
            launch(actor.footing, aftermath.launch);
        } else {
            conduct.beginSlide({.knockback = true,
                                .direction = unitOr(along, {}),
                                .speed = std::min(length(along), static_cast<float>(kFastest))});
        }
    }
    if (end == Reason::none && aftermath.followUp != kNone) conduct.request({aftermath.followUp});
    conduct.refresh();
    settleForReal(sim, actor, sim.time);
}

}  // namespace

Event& reportBlow(Simulation& sim, const Actor& attacker, const Actor& target, const Blow& blow,
                  double damage) {
    const OpenWindow& open = blow.window;
    const Window& window = sim.windowOf(attacker, open);
    const bool lands = blow.outcome == EventKind::hit || blow.outcome == EventKind::blocked;
    Event& event = sim.emit(blow.outcome, attacker, blow.reportedTime);
    sim.setTarget(event, target);
    if (open.opener == Opener::action) event.action = sim.catalog->actions[open.action].name;
    event.swing = open.swing;
    event.group = window.group;
    event.rank = window.rank;
    event.final = window.final;
    event.backstab = blow.backstab;
    if (open.hitboxes.weapon != kNone)
        event.weapon = sim.catalog->weapons[open.hitboxes.weapon].name;
    event.slot = sim.names[open.slot];
    if (const HitboxRow* row = sim.hitboxRow(open.hitboxes)) event.hitboxes = row->name;
    event.profile = sim.names[window.profile];
    if (const DamageRow* row = sim.damageRow(open.damage)) {
        event.damageRow = row->name;
        event.hitStop = lands && !target.prop ? row->def->hitStop : 0;
    }
    if (blow.part != kGuardPart) {
        event.hurtbox = target.hurtbox(blow.part).name;
        event.bone = target.hurtbox(blow.part).capsule.bone;
    }
    event.point = blow.point;
    event.normal = blow.normal;
    event.velocity = blow.velocity;
    event.damage = damage;
    event.launch = blow.launch;
    event.held = toSeconds(blow.held);
    event.data = dataOf(sim, window, blow, target);
    return event;
}

Aftermath& aftermathOf(Simulation& sim, Actor& actor) {
    if (!actor.aftermath.due) actor.aftermath.due = sim.beat.struck.push(sim.indexOf(actor));
    return actor.aftermath;
}

void applyAftermaths(Simulation& sim) {
    // Ending an action can decide more hits. Those wait for the following mark, whoever is first.
    Array<std::pair<int, Aftermath>>& due = sim.beat.aftermaths;
    due.clear();
    if (!due.reserveMore(sim.beat.struck.size())) return;
    std::ranges::sort(sim.beat.struck, {}, [&](int index) { return sim.actors[index].rank; });
    for (const int index : sim.beat.struck)
        due.push({index, std::exchange(sim.actors[index].aftermath, {})});
    sim.beat.struck.clear();
    for (const auto& [index, aftermath] : due) {
        if (sim.actors[index].live) apply(sim, sim.actors[index], aftermath);
    }
}

}  // namespace riposte::detail
