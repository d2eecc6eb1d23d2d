// Checks weapons, and gives each what it takes from its base.
#include "combat/catalog/catalog.h"

namespace riposte::detail {
namespace {

constexpr std::size_t kMostShapesInARow = 256;

float reachOf(const CapsuleDef& capsule) {
    return length(capsule.offset) + capsule.length + std::fabs(capsule.extra) + capsule.radius;
}

float furthestSocket(const std::vector<SocketDef>& sockets) {
    float furthest = 0;
    for (const SocketDef& socket : sockets) furthest = std::max(furthest, length(socket.at));
    return furthest;
}

/// Returns how far its shapes reach from what they are on.
float checkShapes(Checker& check, const Catalog& catalog, const HitboxRowDef& row) {
    if (row.strike.size() + row.rebound.size() + row.spark.size() > kMostShapesInARow) {
        check.fail({}, "a row has at most " + std::to_string(kMostShapesInARow) + " shapes",
                   ErrorCode::limit);
    }
    float reach = 0;
    const auto checkOne = [&](std::string_view key, std::size_t index, const CapsuleDef& capsule,
                              std::optional<float> view) {
        const auto list = check.enter(key);
        const auto scope = check.enter(index);
        checkCapsule(check, capsule);
        if (view) check.size("view", *view);
        checkFrameName(check, catalog, "bone", capsule.bone);
        checkFrameName(check, catalog, "to_bone", capsule.toBone);
        reach = std::max(reach, reachOf(capsule) + view.value_or(0));
    };
    for (std::size_t i = 0; i < row.strike.size(); ++i)
        checkOne("strike", i, row.strike[i].capsule, row.strike[i].view);
    for (std::size_t i = 0; i < row.rebound.size(); ++i) checkOne("rebound", i, row.rebound[i], {});
    for (std::size_t i = 0; i < row.spark.size(); ++i) checkOne("spark", i, row.spark[i], {});
    return reach;
}

void checkDamage(Checker& check, const DamageRowDef& row) {
    check.amount("amount", row.amount);
    check.range("knockback", row.knockback, -kFastest, kFastest);
    check.keyword("knockback_along", row.knockbackAlong, KnockbackAlong::blade);
    check.range("lift", row.lift, 0, kFastest);
    check.range("hit_stop", row.hitStop, 0, kLongestAction);
    check.amount("backstab", row.backstab);
    check.amount("cleave", row.cleave);
    check.data(row.data);
}

void checkLunge(Checker& check, const LungeDef& lunge) {
    const auto scope = check.enter("lunge");
    check.range("speed", lunge.speed, 0, kFastest);
    check.range("target_speed", lunge.targetSpeed, 0, kFastest);
    check.size("range", lunge.range);
    check.size("radius", lunge.radius);
}

void noteRow(Catalog& catalog, std::vector<RowName>& rows, std::string_view name) {
    const NameId id = catalog.names.add(NameKind::text, name);
    if (!findIf(rows, [&](const RowName& row) { return row.id == id; })) rows.push_back({name, id});
}

/// A weapon's own entries, without its base's.
void compileOwn(Checker& check, Catalog& catalog, const WeaponDef& def, Weapon& weapon) {
    checkSockets(check, "sockets", weapon.sockets = def.sockets);
    if (def.lunge) checkLunge(check, weapon.lunge = *def.lunge);
    for (const auto& [name, row] : def.hitboxes) {
        const auto table = check.enter("hitboxes");
        const auto scope = check.enter(name);
        catalog.weaponReach = std::max(catalog.weaponReach, checkShapes(check, catalog, row));
        check.keyword("policy", row.policy, Policy::unlimited);
        check.keyword("teammates", row.teammates, Teammates::hurt);
        check.time("rehit", row.rehit, 1);
        weapon.hitboxes.push_back(
            {name, &row, row.layers ? compileLayers(check, catalog.names, *row.layers) : Layers(),
             std::ranges::any_of(row.strike,
                                 [](const HitboxDef& h) { return h.view.has_value(); })});
        noteRow(catalog, catalog.hitboxRows, name);
    }
    for (const auto& [name, row] : def.damage) {
        const auto table = check.enter("damage");
        const auto scope = check.enter(name);
        checkDamage(check, row);
        weapon.damage.push_back({name, &row});
        noteRow(catalog, catalog.damageRows, name);
    }
    for (const auto& [stance, inputs] : def.moveset) {
        const auto table = check.enter("moveset");
        const auto scope = check.enter(stance);
        const NameId stanceId = catalog.names.add(NameKind::stance, stance);
        for (const auto& [input, action] : inputs) {
            weapon.moves.push_back({stanceId, catalog.names.add(NameKind::input, input),
                                    check.lookUp(input, "action", catalog.actions, action)});
        }
    }
}

/// The base's entries come first, in their order, each replaced where `own` has its name.
template <class Entry>
void inheritNamed(std::vector<Entry>& own, const std::vector<Entry>& base) {
    std::vector<Entry> merged = base;
    for (const Entry& entry : own) {
        const int index = findName(base, entry.name);
        if (index == kNone) {
            merged.push_back(entry);
        } else {
            merged[index] = entry;
        }
    }
    own = std::move(merged);
}

void inherit(Weapon& weapon, const WeaponDef& def, const Weapon& base) {
    inheritNamed(weapon.sockets, base.sockets);
    inheritNamed(weapon.hitboxes, base.hitboxes);
    inheritNamed(weapon.damage, base.damage);
    // The first move that fits is taken, so its own come first.
    weapon.moves.insert(weapon.moves.end(), base.moves.begin(), base.moves.end());
    if (!def.lunge) weapon.lunge = base.lunge;
}

}  // namespace

const RowName* findRow(const std::vector<RowName>& rows, std::string_view name) {
    const RowName* exact = findIf(rows, [&](const RowName& row) { return row.name == name; });
    return exact ? exact : findIf(rows, [&](const RowName& row) {
        return equalIgnoringCase(row.name, name);
    });
}

void checkCapsule(Checker& check, const CapsuleDef& capsule) {
    check.vector("offset", capsule.offset);
    check.keyword("axis", capsule.axis, Axis::minusZ);
    check.size("length", capsule.length);
    check.range("extra", capsule.extra, -kLargestSize, kLargestSize);
    check.size("radius", capsule.radius);
    check.require(capsule.toBone.empty() || capsule.length == 0, "length",
                  "a capsule has either length or to_bone");
    check.require(!capsule.toBone.empty() || capsule.extra == 0, "extra", "extra needs to_bone");
    check.require(capsule.extra == 0 || capsule.toBone != capsule.bone || capsule.offset != Vec3{},
                  "to_bone",
                  "to_bone is where the capsule starts, so extra has no direction; use length");
}

void checkSockets(Checker& check, std::string_view key, const std::vector<SocketDef>& sockets) {
    const auto list = check.enter(key);
    for (const SocketDef& socket : sockets) {
        const auto scope = check.enter(socket.name);
        check.name({}, socket.name);
        check.vector("at", socket.at);
        check.rotation("rotate", socket.rotation);
        if (&sockets[findName(sockets, socket.name)] != &socket)
            check.fail({}, inQuotes(socket.name) + " is defined twice");
    }
}

void checkFrameName(Checker& check, const Catalog& catalog, std::string_view key,
                    std::string_view name) {
    if (name.empty()) return;
    std::vector<std::string_view> valid;
    const auto has = [&](const auto& items) {
        if (findName(items, name) != kNone) return true;
        for (const auto& item : items) valid.push_back(item.name);
        return false;
    };
    for (const auto& [weaponName, weapon] : catalog.def.weapons) {
        if (has(weapon.sockets)) return;
    }
    for (const Rig& rig : catalog.rigs) {
        if (has(rig.def->sockets) || has(rig.model->bones)) return;
    }
    check.fail(key, unknownName("bone or socket", name, valid), ErrorCode::unknownName);
}

void buildWeapons(Checker& check, Catalog& catalog) {
    const auto table = check.enter("weapon");
    std::vector<const WeaponDef*> defs;
    std::vector<int> waitsFor;  // A base that it has not yet taken from.
    float socketReach = 0;
    for (const auto& [name, def] : catalog.def.weapons) {
        const auto scope = check.enter(name);
        compileOwn(check, catalog, def, catalog.weapons[defs.size()]);
        defs.push_back(&def);
        waitsFor.push_back(
            def.base.empty() ? kNone : check.lookUp("base", "weapon", catalog.weapons, def.base));
        socketReach = std::max(socketReach, furthestSocket(def.sockets));
    }
    for (bool progress = true; progress;) {
        progress = false;
        for (std::size_t i = 0; i < defs.size(); ++i) {
            if (waitsFor[i] == kNone || waitsFor[waitsFor[i]] != kNone) continue;
            inherit(catalog.weapons[i], *defs[i],
                    catalog.weapons[std::exchange(waitsFor[i], kNone)]);
            progress = true;
        }
    }
    for (std::size_t i = 0; i < defs.size(); ++i) {
        if (waitsFor[i] == kNone) continue;
        const auto scope = check.enter(catalog.weapons[i].name);
        check.fail("base", "the bases of weapon " + inQuotes(catalog.weapons[i].name) +
                               " go round in a cycle");
    }
    float gripReach = 0;
    for (const Rig& rig : catalog.rigs) {
        gripReach =
            std::max({gripReach, furthestSocket(rig.def->slots), furthestSocket(rig.def->sockets)});
    }
    catalog.weaponReach += socketReach + gripReach;
}

}  // namespace riposte::detail
