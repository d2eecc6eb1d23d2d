// What the World's calls share: checking a handle and a time, and queueing an input.
#pragma once

#include "combat/state/simulation.h"

namespace riposte::detail {

inline Status staleActor() {
    return {ErrorCode::staleHandle,
            "the actor's handle is stale: it was removed, or is not of this world"};
}

/// Reports, and forgets, a failure of the world's allocator.
inline Status memoryStatus(Simulation& sim) {
    if (!std::exchange(sim.memory.failed, false)) return {};
    return {ErrorCode::outOfMemory, "out of memory"};
}

/// The tick at which an input acts.
inline Ticks timeOf(Checker& check, const Simulation& sim, When when) {
    if (!when || !check.range("time", *when, -kLongestTime, kLongestTime)) return sim.now;
    return std::max(toTicks(*when), sim.time);
}

/// None for a stale handle.
inline std::optional<Ticks> earliestInputFor(Simulation& sim, ActorId id) {
    if (std::cmp_greater_equal(id.index, sim.actors.size())) return std::nullopt;
    std::uint32_t& known = sim.beat.handles[static_cast<int>(id.index)].generation;
    if (known != 0 && known == id.generation) return sim.time;
    const Actor* actor = sim.find(id);
    if (!actor) return std::nullopt;
    if (actor->spawnedAt <= sim.time) known = id.generation;
    return actor->spawnedAt;
}

/// Queues the order that make(check, actor) returns, unless it has found a fault.
template <class Make>
Status submit(Simulation& sim, ActorId id, When when, Make make) {
    const std::optional<Ticks> earliest = earliestInputFor(sim, id);
    if (!earliest) return staleActor();
    Checker check;
    const Ticks time = std::max(timeOf(check, sim, when), *earliest);
    if (!check.ok()) return check.status();
    if (!sim.inputs.items.reserveMore(1)) return memoryStatus(sim);
    const auto order = make(check, sim.actors[static_cast<int>(id.index)]);
    if (sim.memory.failed) return memoryStatus(sim);
    if (!check.ok()) return check.status();
    sim.inputs.add(time, id, order);
    return {};
}

/// For an order that needs no checking.
inline Status submitAsIs(Simulation& sim, ActorId id, When when, const Order& order) {
    return submit(sim, id, when, [&](Checker& /*check*/, Actor& /*actor*/) { return order; });
}

/// A name of a kind that the library or an earlier call must have defined.
inline NameId knownName(Checker& check, const Simulation& sim, NameKind kind, std::string_view key,
                        std::string_view name) {
    const NameId id = sim.names.find(kind, name);
    if (id == kNone) check.fail(key, sim.names.unknown(kind, key, name), ErrorCode::unknownName);
    return id;
}

inline IgnoreList ignoreListOf(Checker& check, std::span<const ActorId> actors) {
    IgnoreList list;
    for (const ActorId actor : actors) {
        if (!list.push(actor))
            check.fail("ignore",
                       "ignore has " + std::to_string(actors.size()) +
                           " actors, which is more than " + std::to_string(kMostIgnored),
                       ErrorCode::limit);
    }
    return list;
}

inline Ticks viewDelayOf(Checker& check, const Simulation& sim, double seconds) {
    return check.range("view_delay", seconds, 0, kLongestTime)
               ? std::min(toTicks(seconds), sim.maxRewind())
               : 0;
}

}  // namespace riposte::detail
