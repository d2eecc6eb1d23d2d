#include "net/own_state.h"

#include "combat/snapshot/checks.h"
#include "combat/snapshot/world.h"

namespace riposte::net {

using namespace detail;
using namespace detail::snapshot;

namespace {

template <class Transfer>
Bytes saved(const Simulation& sim, Transfer transfer) {
    Writer<false> measure(*sim.catalog, sim);
    transfer(measure);
    Bytes bytes(measure.size());
    Writer<true> writer(*sim.catalog, sim, bytes.data());
    transfer(writer);
    return bytes;
}

}  // namespace

Bytes saveSettings(const Simulation& sim) {
    return saved(sim, [&](auto& io) { snapshot::transfer(io, sim.settings); });
}

std::optional<WorldSettings> loadSettings(Simulation& sim, const Bytes& bytes) {
    Reader io(*sim.catalog, sim, sim.memory, bytes, kVersion);
    WorldSettings settings;
    snapshot::transfer(io, settings);
    return io.ok() && io.left() == 0 ? std::optional(settings) : std::nullopt;
}

Bytes saveActor(Simulation& sim, Actor& actor) {
    const Ticks now = std::max(sim.time, actor.spawnedAt);
    Memory memory;
    Timeline present(memory);
    present.rig = actor.timeline.rig;
    present.looks.push({now, actor.fighter.look});
    present.travels.push(actor.timeline.travelAt(now));
    std::swap(actor.timeline, present);
    const std::uint64_t userData = std::exchange(actor.userData, 0);
    Bytes bytes = saved(sim, [&](auto& io) { transferActor(io, actor); });
    actor.userData = userData;
    std::swap(actor.timeline, present);
    return bytes;
}

std::optional<Actor> loadActor(Simulation& sim, const Bytes& bytes) {
    Reader io(*sim.catalog, sim, sim.memory, bytes, kVersion);
    Actor actor(sim.memory);
    transferActor(io, actor);
    if (io.require(io.left() == 0, "its contents end early")) checkActor(io, actor);
    if (!io.ok()) return std::nullopt;
    return actor;
}

}  // namespace riposte::net
