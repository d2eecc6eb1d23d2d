#include "fuzz/sparring.h"

#include <algorithm>

#include "fuzz/invariants.h"

namespace riposte::fuzz {
namespace {

constexpr int kMostPairs = 8;
constexpr int kSteps = 8;

template <class Map>
const typename Map::value_type& inTurn(const Map& map, int turn) {
    return *std::next(map.begin(), turn % std::ssize(map));
}

/// One with a model, if there is any.
std::string attackingRig(const CombatDef& def, int turn) {
    for (int i = 0; i < std::ssize(def.rigs); ++i) {
        if (const auto& [name, rig] = inTurn(def.rigs, turn + i); rig.model) return name;
    }
    return inTurn(def.rigs, turn).first;
}

/// One that has a row which the action strikes with.
std::string weaponFor(const CombatDef& def, const std::string& name, const ActionDef& action) {
    for (const auto& [weapon, rows] : def.weapons) {
        for (const WindowDef& window : action.windows) {
            if (rows.hitboxes.contains(window.hitboxes.empty() ? name : window.hitboxes))
                return weapon;
        }
    }
    return def.weapons.empty() ? "" : def.weapons.begin()->first;
}

void addPair(World& world, const CombatDef& def, int turn) {
    const auto& [name, action] = inTurn(def.actions, turn);
    ActorDef fighter{.key = "a" + std::to_string(turn),
                     .rig = attackingRig(def, turn),
                     .at = {3.0 * turn, 0, 0},
                     .movement = Movement::walking,
                     .health = 50,
                     .tags = {"Target.Hostile"},
                     .viewDelay = turn % 3 == 2 ? 0.1 : 0};
    for (const SocketDef& slot : def.rigs.at(fighter.rig).slots)
        fighter.weapons[slot.name] = weaponFor(def, name, action);
    const Result<ActorId> attacker = world.spawn(fighter);
    if (!accepted(attacker.status())) return;
    accepted(world.start(*attacker, name, 0.01));
    if (!def.targeting.empty()) accepted(world.lock(*attacker, inTurn(def.targeting, turn).first));
    if (turn == 0 && !def.profiles.empty())
        accepted(world.trace(*attacker, def.profiles.begin()->first, true));

    fighter.key[0] = 'b';
    fighter.rig = inTurn(def.rigs, turn).first;
    fighter.at.z = 1.2;
    fighter.yaw = 180;
    if (def.rigs.at(fighter.rig).slots.empty()) fighter.weapons.clear();
    const Result<ActorId> defender = world.spawn(fighter);
    if (accepted(defender.status()) && turn % 2 == 1)
        accepted(world.start(*defender, inTurn(def.actions, turn / 2).first));
}

}  // namespace

void spar(const Library& library) {
    const CombatDef& def = library.def();
    if (def.rigs.empty()) return;
    World world = must(World::create(library));
    world.setExplain(def.actions.size() % 2 == 1);
    must(world.addPiece({.at = {1.2, 1, 0.6}, .size = {0.1F, 2, 2}}));
    for (const auto& mesh : def.meshes) accepted(world.addPiece({.mesh = mesh.first}).status());
    for (int turn = 0; turn < std::min<int>(kMostPairs, std::ssize(def.actions)); ++turn)
        addPair(world, def, turn);

    // A few beats a step, however short they are.
    const double seconds = def.world.beat > 0 ? std::min(0.1, 4 / def.world.beat) : 0.1;
    std::optional<World> copy;
    for (int step = 0; step < kSteps; ++step) {
        if (step == kSteps / 2) copy = checkedCopy(world, library);
        world.setDebugDraw(step == 1);
        must(world.step(seconds));
        checkWorld(world);
        if (copy) must(copy->step(seconds));
    }
    require(copy->hash() == world.hash(), "a restored world goes on as the saved one does");
    must(world.flush());
    checkWorld(world);
}

}  // namespace riposte::fuzz
