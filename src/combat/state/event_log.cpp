#include "combat/state/event_log.h"

namespace riposte {
namespace detail {

void EventLog::clear() {
    text.clear();
    events_.clear();
    order_.clear();
}

void EventLog::reserve(int events, int textBytes) {
    events_.reserveMore(events);
    order_.reserveMore(events);
    text.reserve(textBytes);
}

Event& EventLog::add() {
    if (!order_.reserveMore(1) || !events_.pushMade([] { return Event(); })) return lost_;
    order_.push({speaker_, events_.size() - 1 - instantBegin_});
    return events_.back();
}

void EventLog::endInstant() {
    const std::span order(order_.begin() + instantBegin_, order_.end());
    if (std::ranges::is_sorted(order)) return;
    std::ranges::sort(order);
    rearrange(std::span(events_.begin() + instantBegin_, events_.end()),
              [&](int place) -> int& { return order[place].second; });
}

void EventLog::seal() {
    for (const Event& e : events_) {
        hash.addAll(e.kind, e.reason, e.t, e.actorKey, e.targetKey, e.action);
        if (e.kind == EventKind::started || e.kind == EventKind::ended) continue;
        // Each step of a hash waits for the last, so a long one is cut into three.
        Hash names;
        names.addAll(e.weapon, e.slot, e.hitboxes, e.profile, e.damageRow, e.hurtbox, e.bone,
                     e.surface, e.shake);
        Hash touch;
        touch.addAll(e.point, e.normal, e.velocity, e.speed, e.direction);
        Hash effect;
        effect.addAll(e.swing, e.group, e.rank, e.final, e.backstab, e.damage, e.launch, e.hitStop,
                      e.held);
        hash.addAll(names.value, touch.value, effect.value);
        // Not the message, so that its wording can improve without changing any fight's hash.
        for (const DataEntry& entry : e.data) {
            hash.addAll(entry.key, entry.value.index());
            std::visit([&](auto value) { hash.add(value); }, entry.value);
        }
    }
}

}  // namespace detail

std::string_view nameOf(EventKind kind) {
    constexpr std::array<std::string_view, 17> kNames{
        "started",        "ended",          "refused",       "hit",   "blocked", "parried",
        "dodged",         "clash",          "rebound",       "spark", "died",    "lunge",
        "target_started", "target_stopped", "target_failed", "shake", "warning"};
    const auto index = static_cast<std::size_t>(kind);
    return index < kNames.size() ? kNames[index] : "";
}

std::string_view nameOf(Reason reason) {
    constexpr std::array<std::string_view, 20> kNames{
        "none",    "finished", "cancelled", "interrupted", "hit",      "rebound", "parried",
        "clash",   "died",     "dead",      "blocked",     "cooldown", "busy",    "stamina",
        "invalid", "released", "switched",  "removed",     "range",    "hidden"};
    const auto index = static_cast<std::size_t>(reason);
    return index < kNames.size() ? kNames[index] : "";
}

}  // namespace riposte
