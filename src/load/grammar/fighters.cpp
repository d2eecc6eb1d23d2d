// Rigs and weapons.
#include <set>

#include "load/grammar/grammar.h"
#include "math/names.h"

namespace riposte::detail {

void read(const Node& node, Policy& policy) {
    readKeyword(node, policy,
                {"once_per_target", "first_hit_only", "rehit_after_delay", "unlimited"});
}

static void read(const Node& node, BodyDef& body) {
    readFields(node, {{"radius", body.radius}, {"height", body.height}});
}

static void read(const Node& node, Teammates& teammates) {
    readKeyword(node, teammates, {"push", "ignore", "hurt"});
}

static void read(const Node& node, KnockbackAlong& along) {
    readKeyword(node, along, {"facing", "away", "blade"});
}

static void read(const Node& node, HitboxRowDef& row) {
    readFields(node, {{"strike", row.strike},
                      {"rebound", row.rebound},
                      {"spark", row.spark},
                      {"policy", row.policy},
                      {"rehit", row.rehit},
                      {"layers", row.layers},
                      {"teammates", row.teammates},
                      {"clash", row.clash}});
}

static void read(const Node& node, DamageRowDef& row) {
    readFields(node, {{"amount", row.amount},
                      {"knockback", row.knockback},
                      {"knockback_along", row.knockbackAlong},
                      {"lift", row.lift},
                      {"hit_stop", row.hitStop},
                      {"backstab", row.backstab},
                      {"cleave", row.cleave},
                      {"blockable", row.blockable},
                      {"parryable", row.parryable},
                      {"data", row.data}});
    requireKeys(node, "damage row " + inQuotes(node.key), {"amount"});
}

void read(const Node& node, LungeDef& lunge) {
    readFields(node, {{"speed", lunge.speed},
                      {"target_speed", lunge.targetSpeed},
                      {"range", lunge.range},
                      {"radius", lunge.radius},
                      {"ledge_guard", lunge.ledgeGuard},
                      {"wait", lunge.wait}});
}

namespace {

enum class Owner { rig, weapon };

std::vector<SocketDef> readSockets(const Node& node, Owner owner) {
    std::vector<SocketDef> sockets;
    for (const Node& member : membersOf(node)) {
        SocketDef& socket = sockets.emplace_back(SocketDef{member.key});
        if (member.kind == NodeKind::list) {
            read(member, socket.at);
            continue;
        }
        if (member.kind == NodeKind::text && owner == Owner::rig) {
            member.fail(member.label() + " must be a table: { bone = " + inQuotes(member.text) +
                        " }");
        }
        readFields(member, {{"bone", socket.bone}, {"at", socket.at}, {"rotate", socket.rotation}});
        if (owner == Owner::weapon) {
            forbidKeys(member, {"bone"},
                       "does not belong here: a weapon's sockets are in its grip");
        }
    }
    return sockets;
}

std::shared_ptr<const Model> withAnimations(const std::shared_ptr<const Model>& model,
                                            const Node& paths, Assets& assets) {
    if (itemsOf(paths).empty()) return model;
    if (!model) paths.fail(R"("animations" needs a "model" whose bones they move)");
    auto joined = std::make_shared<Model>(*model);
    for (const Node& path : paths.children) assets.addClips(path, *joined);
    return joined;
}

void addModelSockets(std::vector<SocketDef>& sockets, const std::vector<SocketDef>& fromModel) {
    const std::vector<SocketDef> own = sockets;
    std::set<std::string_view> added;
    for (const SocketDef& socket : fromModel) {
        if (findName(own, socket.name) == kNone && added.insert(socket.name).second) {
            sockets.push_back(socket);
        }
    }
}

}  // namespace

RigDef readRig(const Node& node, Assets& assets) {
    RigDef rig;
    const Node* animations = nullptr;
    readFields(
        node,
        {{"model", [&](const Node& path) { rig.model = assets.model(path); }},
         {"animations", [&](const Node& paths) { animations = &paths; }},
         {"scale", rig.scale},
         {"idle", rig.idle},
         {"body", rig.body},
         {"eye", rig.eye},
         {"turn_rate", rig.turnRate},
         {"aim_bone", rig.aimBone},
         {"lock_points", rig.lockPoints},
         {"unarmed", rig.unarmed},
         {"slots", [&](const Node& table) { rig.slots = readSockets(table, Owner::rig); }},
         {"sockets", [&](const Node& table) { rig.sockets = readSockets(table, Owner::rig); }},
         {"hurtboxes", rig.hurtboxes}});
    if (animations != nullptr) rig.model = withAnimations(rig.model, *animations, assets);
    return rig;
}

WeaponDef readWeapon(const Node& node, Assets& assets) {
    WeaponDef weapon;
    std::vector<SocketDef> fromModel;
    const auto sockets = [&](const Node& table) {
        weapon.sockets = readSockets(table, Owner::weapon);
    };
    readFields(node, {{"base", weapon.base},
                      {"model", [&](const Node& path) { fromModel = assets.sockets(path); }},
                      {"sockets", sockets},
                      {"moveset", weapon.moveset},
                      {"lunge", weapon.lunge},
                      {"hitboxes", weapon.hitboxes},
                      {"damage", weapon.damage}});
    addModelSockets(weapon.sockets, fromModel);
    return weapon;
}

}  // namespace riposte::detail
