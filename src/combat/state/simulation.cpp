#include "combat/state/simulation.h"

namespace riposte::detail {

Simulation::Simulation(std::shared_ptr<const Catalog> library, const WorldDef& def, Simd path)
    : Foundation{Memory(def.allocator), std::move(library)},
      State(memory, *catalog, def.level),
      simd(path),
      kernels(motionKernels(path)),
      jobs(def.jobs),
      hostLevel(def.level),
      log(memory),
      loans(memory),
      beat(memory, path),
      observer(memory, path),
      poseRequests(memory),
      reworkedPose(memory),
      askedPaths(memory, path) {
    history = toTicks(def.history);
    settings = def.settings.value_or(catalog->def.world);
    for (const Profile& profile : catalog->profiles) profiles.push(profile);
}

int Simulation::weaponIn(const Actor& actor, const Fighter& fighter, NameId slot) const {
    const Equipped* held =
        findIf(fighter.weapons, [slot](const Equipped& e) { return e.slot == slot; });
    return held ? held->weapon : slot == catalog->rightSlot ? actor.rig().unarmed : kNone;
}

bool Simulation::holdsTag(const Actor& actor, const Fighter& fighter, std::string_view tag) const {
    bool holds = false;
    forEachTag(actor, fighter, [&](NameId held) { holds = holds || tagMatches(names[held], tag); });
    return holds;
}

Event& Simulation::emit(EventKind kind, const Actor& actor, Ticks at) {
    Event& event = log.add();
    event.kind = kind;
    event.t = toSeconds(at);
    event.actor = idOf(actor);
    event.actorKey = log.text.store(actor.key());
    return event;
}

void Simulation::setTarget(Event& event, const Actor& target) {
    event.target = idOf(target);
    event.targetKey = log.text.store(target.key());
}

void Simulation::warn(const Actor& actor, Ticks at, std::string_view message) {
    emit(EventKind::warning, actor, at).message = log.text.store(message);
}

void Simulation::rankActors() {
    if (!std::exchange(ranksStale, false)) return;
    for (int rank = 0; rank < byKey.size(); ++rank) actors[byKey[rank]].rank = rank;
}

}  // namespace riposte::detail
