// Reads into a State of its own, and gives that to the world only when nothing more can fail.
#include "combat/api/calls.h"
#include "combat/rules/conduct.h"
#include "combat/snapshot/checks.h"
#include "combat/snapshot/world.h"

namespace riposte {

using namespace detail;
using namespace detail::snapshot;

namespace {

Status refuse(std::string why) { return {ErrorCode::badFile, std::move(why)}; }

Status checkHeader(std::span<const std::byte> bytes, const Catalog& catalog) {
    const std::string_view start(reinterpret_cast<const char*>(bytes.data()),
                                 std::min(bytes.size(), kMagic.size()));
    if (!kMagic.starts_with(start)) return refuse("this is not a Riposte snapshot");
    const auto truncated = [&](const std::string& whole) {
        return refuse("the snapshot is truncated: it has " + std::to_string(bytes.size()) +
                      " bytes of " + whole);
    };
    if (bytes.size() < kHeaderSize) return truncated("a header's " + std::to_string(kHeaderSize));
    const auto format = load<std::uint32_t>(&bytes[kVersionAt]);
    if (format > kVersion) {
        return refuse("the snapshot is of version " + std::to_string(format) +
                      ", newer than this release of Riposte, which reads up to version " +
                      std::to_string(kVersion));
    }
    const auto length = load<std::uint64_t>(&bytes[kLengthAt]);
    if (length > bytes.size()) return truncated(std::to_string(length));
    if (format == 0 || length < kHeaderSize) return refuse("the snapshot's header is damaged");
    if (checksumOf(bytes.first(static_cast<std::size_t>(length)).subspan(kFingerprintAt)) !=
        load<std::uint64_t>(&bytes[kChecksumAt])) {
        return refuse("the snapshot is damaged: its checksum does not match");
    }
    if (load<std::uint64_t>(&bytes[kFingerprintAt]) != catalog.fingerprint) {
        return refuse(
            "the snapshot was saved with another library: the combat data or a model differs");
    }
    return {};
}

Status read(Simulation& sim, std::span<const std::byte> bytes, State& state, Hash& eventsSoFar) {
    const auto length = static_cast<std::size_t>(load<std::uint64_t>(&bytes[kLengthAt]));
    for (const Profile& profile : sim.catalog->profiles) state.profiles.push(profile);
    Reader io(*sim.catalog, state, sim.memory, bytes.first(length).subspan(kHeaderSize),
              load<std::uint32_t>(&bytes[kVersionAt]));
    transferWorld(io, eventsSoFar);
    const bool parsed = io.require(io.left() == 0, "its contents end early");
    if (parsed) checkState(io);
    if (sim.memory.failed) return memoryStatus(sim);
    if (io.ok()) return {};
    return refuse("the snapshot is damaged: " + std::string(io.fault()) +
                  (parsed ? "" : ", before byte " + std::to_string(kHeaderSize + io.position())));
}

}  // namespace

void detail::resume(Simulation& sim) {
    Beat& beat = sim.beat;
    beat.begin = beat.end = sim.time;
    beat.lossy = false;
    beat.agenda.endBeat();
    beat.posed.clear();
    beat.struck.clear();
    beat.lunges.clear();
    beat.strikes.clear();
    beat.contacts.clear();
    sim.lockHolders.clear();
    sim.ranksStale = true;
    for (int slot = sim.actors.size(); slot < beat.agenda.slots(); ++slot)
        beat.agenda.set(slot, kNever);
    for (int slot = 0; slot < sim.actors.size(); ++slot)
        beat.welcome(slot, sim.actors[slot].movement);
    for (const int slot : sim.byKey) {
        Actor& actor = sim.actors[slot];
        if (actor.aftermath.due) beat.struck.push(slot);
        if (!actor.lock.empty()) sim.lockHolders.push(slot);
        for (const HeldBlow& held : actor.heldBlows) {
            if (Actor* target = sim.find(held.target))
                target->blowsWaitUntil = std::max(target->blowsWaitUntil, held.until);
        }
        // A clock that was overlooked would later send time backwards.
        Ticks& due = actor.fighter.due;
        due = std::max(std::min(due, Conduct(sim, actor, sim.time).nextDue()), actor.spawnedAt);
        // A tie that runs out on the mark has yet to be decided.
        schedule(sim, actor, sim.time - 1);
    }
}

Status World::restore(std::span<const std::byte> snapshot) {
    Simulation& sim = *sim_;
    if (Status header = checkHeader(snapshot, *sim.catalog); !header) return header;
    State state(sim.memory, *sim.catalog, sim.hostLevel);
    state.history = sim.history;
    Hash eventsSoFar;
    if (Status status = read(sim, snapshot, state, eventsSoFar); !status) return status;
    for (Array<int>* perActor : {&sim.beat.struck, &state.lockHolders})
        perActor->reserveMore(state.byKey.size() - perActor->size());
    sim.beat.makeRoom(state.actors.size());
    if (sim.memory.failed) return memoryStatus(sim);

    std::swap<State>(sim, state);
    sim.log.clear();
    sim.log.hash = eventsSoFar;
    // A game that rolls back restores every frame, and outlines are slow to make.
    if (!sim.shapes.startsWith(state.shapes)) sim.beat.outlines.clear();
    sim.loans.clear();
    sim.beat.misposed.clear();
    sim.levelStale = true;
    resume(sim);
    sim.observer.restart(sim);
    return {};
}

}  // namespace riposte
