#include "net/client/puppets.h"

namespace riposte::net {

using namespace detail;

namespace {

/// Seconds for which the others are taken to walk on after the last snapshot. It is what the own
/// actor bumps into, and what is drawn if the next is late.
constexpr double kWalksOn = 0.3;
/// A snapshot's step is a walk up to this many m/s. Anything faster is over too soon to go by.
constexpr float kFastestWalk = 8;

void vacate(Simulation& sim, int slot) {
    sim.byKey.eraseIf([slot](int index) { return index == slot; });
    sim.actors[slot] = Actor(sim.memory);
    // So that any handle that the server names counts as one that was once given out.
    sim.actors[slot].generation = UINT32_MAX;
}

void seat(Simulation& sim, int slot, Actor actor) {
    const int* place = std::ranges::upper_bound(sim.byKey, actor.key(), {},
                                                [&](int index) { return sim.actors[index].key(); });
    if (sim.byKey.insert(static_cast<int>(place - sim.byKey.begin()), slot))
        sim.actors[slot] = std::move(actor);
}

Actor puppetOf(Simulation& sim, const Identity& identity) {
    Actor actor(sim.memory);
    actor.live = actor.remote = actor.timeline.hostMoved = true;
    actor.movement = identity.solid ? Movement::host : Movement::kinematic;
    actor.generation = identity.generation;
    actor.scale = identity.scale;
    actor.spawnedAt = sim.time;
    actor.rigIndex = identity.rig;
    actor.timeline.rig = &sim.catalog->rigs[identity.rig];
    actor.team = identity.team;
    actor.prop = identity.prop;
    actor.layer = sim.names.add(NameKind::layer, identity.layer);
    actor.keyLength =
        static_cast<std::uint8_t>(identity.key.copy(actor.keyText.data(), kLongestKey));
    return actor;
}

void dress(Simulation& sim, Fighter& fighter, const Change& change, const Entry& entry) {
    fighter.health = entry.vitals.health;
    fighter.shield = entry.vitals.shield;
    fighter.frozenUntil = 0;
    fighter.due = kNever;
    fighter.look = lookOf(sim, entry);
    if (change.outfit) {
        fighter.stance = sim.names.find(NameKind::stance, entry.outfit.stance);
        fighter.weapons.clear();
        for (const auto& [slot, name] : entry.outfit.weapons) {
            if (const int weapon = findName(sim.catalog->weapons, name); weapon != kNone)
                fighter.weapons.push({sim.names.find(NameKind::slot, slot), weapon});
        }
    }
    if (!change.tags) return;
    fighter.tags.clear();
    fighter.flags = 0;
    for (const std::string& name : entry.tags) {
        const NameId tag = sim.names.add(NameKind::tag, name);
        fighter.tags.push({tag, 1});
        fighter.flags |= sim.names.flagsOf(tag);
    }
}

void walkOn(Simulation& sim, Actor& actor, const Entry& entry) {
    Array<Travel>& travels = actor.timeline.travels;
    Travel going{.since = sim.time,
                 .origin = positionOf(entry.sample),
                 .yaw = actor.fighter.look.yaw,
                 .jump = entry.jumped};
    if (!travels.empty() && length(travels.back().velocity) <= kFastestWalk)
        going.velocity = level(travels.back().velocity);
    const Ticks stops = sim.time + toTicks(kWalksOn);
    travels.push(going);
    travels.push({.since = stops, .origin = going.at(stops), .yaw = going.yaw});
    actor.timeline.looks.push({sim.time, actor.fighter.look});
}

}  // namespace

bool Puppets::applyLevel(World& world, const Frame& frame) {
    for (const std::uint32_t serial : frame.razed) {
        const auto known = pieces_.extract(serial);
        if (!known || !world.removePiece(known.mapped())) return false;
    }
    return std::ranges::all_of(frame.raised, [&](const Piece& piece) {
        const Result<PieceId> added = world.addPiece(piece.def);
        return added && pieces_.emplace(piece.serial, *added).second;
    });
}

bool Puppets::apply(World& world, Frame& frame, ActorId own) {
    Simulation& sim = Backstage::of(world);
    if (frame.time <= time_ || frame.changes.size() < roster_.size() ||
        std::ssize(frame.changes) > kMostActors)
        return false;
    sim.time = sim.now = frame.time;
    roster_.resize(frame.changes.size());
    while (sim.actors.size() < std::ssize(roster_) && sim.actors.push(Actor(sim.memory)))
        sim.actors.back().generation = UINT32_MAX;
    sim.beat.makeRoom(sim.actors.size());

    for (int slot = 0; slot < sim.actors.size() && !sim.memory.failed; ++slot) {
        const Change& change = frame.changes[slot];
        Entry& entry = roster_[slot];
        const Bygone before{time_, entry.sample, entry.jumped, entry.guise};
        if (!entry.apply(change, *sim.catalog)) return false;
        if (change.leaves || change.enters) vacate(sim, slot);
        if (!entry.identity || &entry == find(own)) continue;
        if (change.enters) seat(sim, slot, puppetOf(sim, *entry.identity));
        Actor& actor = sim.actors[slot];
        if (!actor.live) return false;
        actor.notes = {};
        dress(sim, actor.fighter, change, entry);
        retell(sim, actor, before, change, entry, frame.time);
        walkOn(sim, actor, entry);
    }
    time_ = frame.time;
    for (KeptEvent& event : frame.events) name(event);
    return applyLevel(world, frame) && !sim.memory.failed;
}

void Puppets::seatOwn(Simulation& sim, ActorId id, std::optional<Actor> own) {
    if (own) {
        vacate(sim, static_cast<int>(id.index));
        own->generation = id.generation;
        seat(sim, static_cast<int>(id.index), std::move(*own));
    }
    resume(sim);
}

void Puppets::name(KeptEvent& event) const {
    if (const Entry* entry = find(event.actor); entry && event.actorKey.empty())
        event.actorKey = event.keep(entry->identity->key);
    if (const Entry* entry = find(event.target); entry && event.targetKey.empty())
        event.targetKey = event.keep(entry->identity->key);
}

const Entry* Puppets::find(ActorId actor) const {
    if (actor.index >= roster_.size()) return nullptr;
    const Entry& entry = roster_[actor.index];
    return entry.identity && entry.identity->generation == actor.generation ? &entry : nullptr;
}

}  // namespace riposte::net
