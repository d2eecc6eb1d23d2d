// All that follows a snapshot's header.
#pragma once

#include "combat/snapshot/inputs.h"

namespace riposte::detail::snapshot {

template <class Io>
void transfer(Io& io, Subject<Io, WorldSettings> settings) {
    io.number(settings.beat);
    io.number(settings.gravity);
    io.number(settings.braking);
    io.number(settings.maxRewind);
    keyword(io, settings.favor, kFavors);
    io.flag(settings.apply.health);
    io.flag(settings.apply.interrupt);
    io.flag(settings.apply.hitStop);
    io.flag(settings.apply.launch);
    io.number(settings.reboundAngle);
    io.number(settings.reboundHeight);
    if (io.version >= 2) io.number(settings.parryGrace);
    if constexpr (Io::kReads) {
        Checker check;
        checkSettings(check, settings);
        io.require(check.ok(), "a setting is out of range");
    }
}

template <class Io>
void transfer(Io& io, Subject<Io, LevelPiece> piece) {
    const auto& meshes = io.catalog.meshes;
    io.number(piece.serial, 1U, io.state.piecesMade);
    int mesh = kNone;
    for (int i = 0; piece.mesh && mesh == kNone; ++i) {
        if (&meshes[i].value == piece.mesh) mesh = i;
    }
    [[maybe_unused]] const bool isMesh = itemOrNone(io, mesh, meshes);
    vector(io, piece.at, kFurthest);
    degrees(io, piece.yaw, kLargestAngle);
    sizes(io, piece.scale, 1e5);
    io.require(std::min({piece.scale.x, piece.scale.y, piece.scale.z}) > 0, "a piece has no size");
    io.text(piece.surface);
    duration(io, piece.from);
    deadline(io, piece.until);
    if constexpr (Io::kReads) {
        if (isMesh) piece.mesh = &meshes[mesh].value;
        piece.surface = io.state.names[io.state.names.add(NameKind::text, piece.surface)];
    }
}

/// What the host has added to the library's tables, used or not: later calls may name it.
template <class Io>
void additions(Io& io) {
    const NameId firstName = io.catalog.names.size();
    int count = io.state.names.size() - firstName;
    io.count(count);
    for (int i = 0; i < count && io.ok(); ++i) {
        NameId id = Io::kReads ? kNone : firstName + i;
        NameKind kind = Io::kReads ? NameKind::text : io.state.names.kindOf(id);
        keyword(io, kind, kNameKinds);
        name(io, id, kind);
    }
    const auto firstProfile = static_cast<int>(io.catalog.profiles.size());
    count = io.state.profiles.size() - firstProfile;
    io.count(count);
    for (int i = 0; i < count && io.ok(); ++i) {
        int index = firstProfile + i;
        profile(io, index);
    }
}

/// Every slot, so that handles stay valid and later ones are the same; then who is in them.
template <class Io>
void actors(Io& io) {
    auto& state = io.state;
    int slots = state.actors.size();
    io.count(slots);
    io.require(slots <= kMostActors, "it has too many actors");
    if constexpr (Io::kReads) {
        if (io.ok() && !state.actors.reserveMore(slots)) return;
    }
    for (int i = 0; i < slots && io.ok(); ++i) {
        if constexpr (Io::kReads) state.actors.push(Actor(io.memory));
        io.number(state.actors[i].generation, 1U, UINT32_MAX);
    }
    list(io, state.freeSlots, [&](auto& slot) { io.number(slot, 0, slots - 1); });
    list(io, state.byKey, [&](auto& slot) {
        io.number(slot, 0, slots - 1);
        if (io.ok() && io.require(!state.actors[slot].live, "two actors share a handle"))
            transferActor(io, state.actors[slot]);
    });
}

/// What is read must then pass checkState.
template <class Io>
void transferWorld(Io& io, Subject<Io, Hash> eventsSoFar) {
    // The longest step and the longest beat: what a step that ran out of memory can leave undone.
    const Ticks mostBehind = toTicks(3700);
    auto& state = io.state;
    io.number(eventsSoFar.value);
    transfer(io, state.settings);
    if (!io.ok()) return;
    duration(io, state.now);
    io.number(state.time, std::max(state.now - mostBehind, Ticks{0}), state.now);
    deadline(io, state.rewindFrom);
    additions(io);
    actors(io);
    transfer(io, state.inputs);
    io.number(state.piecesMade);
    deadline(io, state.levelChangesAt);
    list(io, state.level.pieces, [&](auto& piece) { transfer(io, piece); });
}

}  // namespace riposte::detail::snapshot
