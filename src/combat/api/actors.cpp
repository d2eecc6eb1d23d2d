// Making actors, asking about them, and the inputs that change what they hold.
#include "combat/api/calls.h"
#include "combat/rules/conduct.h"
#include "math/trig.h"

namespace riposte {

using namespace detail;

namespace {

void checkValues(Checker& check, const ActorDef& def) {
    if (def.key.empty() || def.key.size() > kLongestKey) {
        check.fail("key", "the key " + inQuotes(def.key) + " must be 1 to " +
                              std::to_string(kLongestKey) + " bytes");
    }
    check.vector("at", def.at, kFurthest);
    check.range("yaw", def.yaw, -kLargestAngle, kLargestAngle);
    check.range("pitch", def.pitch, -90, 90);
    check.range("scale", def.scale, 0.001, 1000);
    check.keyword("movement", def.movement, Movement::walking);
    check.vector("velocity", def.velocity, kFastest);
    check.require(
        def.movement != Movement::host || def.velocity == Vec3{}, "velocity",
        "velocity moves only a kinematic or walking actor; set its movement, or call place");
    if (def.health) check.amount("health", *def.health);
    check.amount("shield", def.shield);
    if (def.stamina) check.amount("stamina", *def.stamina);
    check.name("layer", def.layer);
    for (const std::string& tag : def.tags) check.tag("tags", tag);
    check.range("idle_phase", def.idlePhase, 0, kLongestAction);
}

order::Equip equipOrder(Checker& check, const Simulation& sim, std::string_view key,
                        std::string_view slot, std::string_view weapon) {
    return {compileSlot(check, sim.names, key, slot),
            weapon.empty() ? kNone : check.lookUp(key, "weapon", sim.catalog->weapons, weapon)};
}

/// Where the actors with that key end in Simulation::byKey.
int placeOfKey(const Simulation& sim, std::string_view key) {
    const int* place = std::ranges::upper_bound(sim.byKey, key, {},
                                                [&](int index) { return sim.actors[index].key(); });
    return static_cast<int>(place - sim.byKey.begin());
}

void fillFighter(Checker& check, Simulation& sim, const ActorDef& def, Actor& actor) {
    Fighter& fighter = actor.fighter;
    fighter.health = def.health;
    fighter.shield = def.shield;
    fighter.stamina = def.stamina;
    fighter.stance = knownName(check, sim, NameKind::stance, "stance", def.stance);
    fighter.viewDelay = viewDelayOf(check, sim, def.viewDelay);
    fighter.idlePhase = toTicks(def.idlePhase);
    fighter.walk = def.velocity;
    fighter.look.playing.clock.position = fighter.idlePhase;
    fighter.look.yaw = fighter.look.turnTo = wrapDegrees(def.yaw);
    fighter.look.pitch = def.pitch;
    if (def.movement != Movement::host) fighter.look.aimYaw = fighter.look.yaw;

    // The rules fill its slots and tags, as a forecast does: with no event.
    Fighter& ghost = sim.beat.ghost;
    if (!ghost.copyFrom(fighter)) return;
    Conduct conduct(sim, actor, ghost, actor.spawnedAt);
    for (const auto& [slot, weapon] : def.weapons) {
        const auto scope = check.enter("weapons");
        const order::Equip equip = equipOrder(check, sim, slot, slot, weapon);
        if (check.ok()) conduct.apply(equip);
    }
    for (const std::string& tag : def.tags)
        conduct.apply(order::HoldTag{sim.names.add(NameKind::tag, tag), 1});
    conduct.refresh();
    fighter.copyFrom(ghost);
}

}  // namespace

Result<ActorId> World::spawn(const ActorDef& def) {
    Simulation& sim = *sim_;
    Checker check;
    checkValues(check, def);
    const int rig = check.lookUp("rig", "rig", sim.catalog->rigs, def.rig);
    if (const Actor* holder = sim.find(find(def.key)); holder && !holder->leaving) {
        check.fail("key", "another actor has the key " + inQuotes(def.key));
    }
    if (sim.freeSlots.empty() && sim.actors.size() >= kMostActors) {
        check.fail({}, "a world may have at most " + std::to_string(kMostActors) + " actors",
                   ErrorCode::limit);
    }
    if (!check.ok()) return check.status();

    Actor actor(sim.memory);
    actor.live = true;
    actor.movement = def.movement;
    actor.scale = def.scale;
    actor.spawnedAt = sim.now;
    actor.rigIndex = rig;
    actor.team = def.team;
    actor.prop = def.prop;
    actor.layer = sim.names.add(NameKind::layer, def.layer);
    actor.userData = def.userData;
    actor.keyLength = static_cast<std::uint8_t>(def.key.copy(actor.keyText.data(), kLongestKey));
    actor.footing.at = def.at;
    actor.timeline.rig = &sim.catalog->rigs[rig];
    actor.timeline.hostMoved = def.movement == Movement::host;
    actor.timeline.looks.reserveMore(Timeline::kUsualLooks);
    actor.timeline.travels.reserveMore(Timeline::usualTravels(def.movement));
    fillFighter(check, sim, def, actor);
    actor.timeline.looks.push({sim.now, actor.fighter.look});
    actor.timeline.travels.push(
        {.since = sim.now, .origin = def.at, .yaw = wrapDegrees(def.yaw), .jump = true});
    sim.byKey.reserveMore(1);
    if (sim.freeSlots.empty() && sim.actors.reserveMore(1))
        sim.beat.makeRoom(sim.actors.size() + 1);
    if (sim.memory.failed) return memoryStatus(sim);
    if (!check.ok()) return check.status();

    if (sim.freeSlots.empty()) {
        sim.actors.push(Actor(sim.memory));
    }
    const int index = sim.freeSlots.empty() ? sim.actors.size() - 1 : sim.freeSlots.back();
    if (!sim.freeSlots.empty()) sim.freeSlots.pop();
    actor.generation = sim.actors[index].generation + 1;
    if (actor.fighter.viewDelay > 0) sim.rewindFrom = std::min(sim.rewindFrom, sim.time);
    sim.actors[index] = std::move(actor);
    sim.byKey.insert(placeOfKey(sim, def.key), index);
    sim.beat.welcome(index, def.movement);
    sim.ranksStale = true;
    return sim.idOf(sim.actors[index]);
}

Status World::remove(ActorId actor, When when) {
    Status status = submitAsIs(*sim_, actor, when, order::Remove{});
    if (status && (!when || *when <= now())) sim_->find(actor)->leaving = true;
    return status;
}

bool World::contains(ActorId actor) const { return sim_->find(actor) != nullptr; }

ActorId World::find(std::string_view key) const {
    const int place = placeOfKey(*sim_, key);
    if (place == 0) return {};
    const Actor& actor = sim_->actors[sim_->byKey[place - 1]];
    return actor.key() == key ? sim_->idOf(actor) : ActorId();
}

std::vector<ActorId> World::actors() const {
    std::vector<ActorId> ids;
    ids.reserve(static_cast<std::size_t>(sim_->byKey.size()));
    for (const int index : sim_->byKey) ids.push_back(sim_->idOf(sim_->actors[index]));
    return ids;
}

Result<ActorState> World::state(ActorId actor) const {
    const Actor* found = sim_->find(actor);
    if (!found) return staleActor();
    const Fighter& fighter = found->fighter;
    const Timeline& timeline = found->timeline;
    const Ticks time = std::max(sim_->time, found->spawnedAt);
    // The host's next placement is not known yet, so the way to this one is its velocity.
    const Ticks moving = timeline.hostMoved ? time - 1 : time;
    return ActorState{
        .key = found->key(),
        .rig = found->rig().name,
        .userData = found->userData,
        .at = timeline.positionAt(time),
        .velocity = timeline.travelAt(moving).velocityAt(time),
        .yaw = wrapDegrees(timeline.yawAt(fighter.look, time)),
        .aimYaw = wrapDegrees(timeline.aimYawAt(fighter.look, time)),
        .pitch = fighter.look.pitch,
        .health = fighter.health,
        .shield = fighter.shield,
        .stamina = fighter.stamina,
        .dead = fighter.dead(),
        .airborne = found->footing.airborne,
        .frozen = fighter.frozenUntil > time,
        .action = fighter.acting() ? sim_->catalog->actions[fighter.running.action].name
                                   : std::string_view(),
        .actionTime = fighter.acting() ? toSeconds(fighter.running.clock.at(time)) : 0,
        .openWindows = fighter.windows.size(),
        .stance = sim_->names[fighter.stance],
        .lockTarget = found->lock.empty() ? ActorId() : found->lock[0].target};
}

Status World::equip(ActorId actor, std::string_view slot, std::string_view weapon, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        return equipOrder(check, *sim_, "equip", slot, weapon);
    });
}

Status World::setStance(ActorId actor, std::string_view stance, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        return order::SetStance{knownName(check, *sim_, NameKind::stance, "stance", stance)};
    });
}

Status World::enableHurtbox(ActorId actor, std::string_view hurtbox, bool enabled, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor& found) {
        const std::vector<HurtboxDef>& hurtboxes = found.rig().hurtboxes;
        const int first = check.lookUp("hurtbox", "hurtbox", hurtboxes, hurtbox);
        // Several shapes may share a name, and so be one part.
        order::EnableHurtboxes enable{0, enabled};
        for (std::size_t i = 0; i < hurtboxes.size() && first != kNone; ++i) {
            if (hurtboxes[i].name == hurtboxes[first].name) enable.which |= std::uint64_t{1} << i;
        }
        return enable;
    });
}

Status World::setViewDelay(ActorId actor, double seconds, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        return order::SetViewDelay{viewDelayOf(check, *sim_, seconds)};
    });
}

Status World::addTag(ActorId actor, std::string_view tag, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        return order::HoldTag{check.tag("tag", tag) ? sim_->names.add(NameKind::tag, tag) : kNone,
                              1};
    });
}

Status World::removeTag(ActorId actor, std::string_view tag, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        return order::HoldTag{check.tag("tag", tag) ? sim_->names.add(NameKind::tag, tag) : kNone,
                              -1};
    });
}

bool World::hasTag(ActorId actor, std::string_view tag) const {
    const Actor* found = sim_->find(actor);
    return found && sim_->holdsTag(*found, found->fighter, tag);
}

Result<std::vector<std::string>> World::tags(ActorId actor) const {
    const Actor* found = sim_->find(actor);
    if (!found) return staleActor();
    std::vector<std::string> held;
    sim_->forEachTag(*found, found->fighter,
                     [&](NameId tag) { held.emplace_back(sim_->names[tag]); });
    std::ranges::sort(held);
    held.erase(std::unique(held.begin(), held.end()), held.end());
    return held;
}

namespace {

/// For an order that is one amount of health, shield or stamina.
Status submitAmount(Simulation& sim, ActorId actor, When when, std::string_view key, double amount,
                    const Order& order) {
    return submit(sim, actor, when, [&](Checker& check, Actor&) {
        check.amount(key, amount);
        return order;
    });
}

}  // namespace

Status World::hurt(ActorId actor, double amount, ActorId by, When when) {
    return submitAmount(*sim_, actor, when, "amount", amount, order::Hurt{amount, by});
}

Status World::heal(ActorId actor, double amount, When when) {
    return submitAmount(*sim_, actor, when, "amount", amount, order::Heal{amount});
}

Status World::revive(ActorId actor, double health, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor& found) {
        check.require(found.fighter.health.has_value(), "health",
                      "the actor keeps no health, so it cannot be revived");
        check.positive("health", health, kLargestAmount);
        return order::Revive{health};
    });
}

Status World::setShield(ActorId actor, double shield, When when) {
    return submitAmount(*sim_, actor, when, "shield", shield, order::SetShield{shield});
}

Status World::restoreStamina(ActorId actor, double amount, When when) {
    return submitAmount(*sim_, actor, when, "amount", amount, order::RestoreStamina{amount});
}

}  // namespace riposte
