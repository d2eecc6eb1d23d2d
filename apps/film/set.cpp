// What a film shows that does not come from stepping: the level, and who holds what.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "film/reel.h"

namespace riposte::film {
namespace {

/// The library has checked the name, which may be in another letter case.
template <class Items, class NameOf>
auto named(const Items& items, std::string_view name, NameOf nameOf) {
    std::vector<std::string_view> names;
    for (const auto& item : items) names.emplace_back(std::invoke(nameOf, item));
    const Result<std::string> meant = resolveName("name", name, names);
    return std::next(items.begin(),
                     meant ? std::ranges::find(names, *meant) - names.begin() : std::ssize(names));
}

template <class Map>
auto named(const Map& map, std::string_view name) {
    return named(map, name, &Map::value_type::first);
}

MeshDef boxOf(Vec3 size) {
    MeshDef box;
    for (int corner = 0; corner < 8; ++corner) {
        const auto side = [corner](int bit) { return (corner & bit) != 0 ? 0.5F : -0.5F; };
        box.vertices.push_back({size.x * side(1), size.y * side(2), size.z * side(4)});
    }
    constexpr std::array<std::array<std::uint32_t, 4>, 6> kFaces{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    for (const auto& face : kFaces) {
        box.triangles.push_back({face[0], face[1], face[2]});
        box.triangles.push_back({face[0], face[2], face[3]});
    }
    return box;
}

}  // namespace

std::vector<float> trianglesOf(const CombatDef& def, std::span<const ScenePiece> level) {
    std::vector<float> floats;
    for (const ScenePiece& placed : level) {
        const PieceDef& piece = placed.def;
        const MeshDef box = boxOf(piece.size);
        const MeshDef& mesh = piece.mesh.empty() ? box : def.meshes.at(piece.mesh);
        const double scale = piece.mesh.empty() ? 1 : piece.scale;
        const double sin = std::sin(piece.yaw * std::numbers::pi / 180);
        const double cos = std::cos(piece.yaw * std::numbers::pi / 180);
        for (const auto& triangle : mesh.triangles) {
            for (const std::uint32_t corner : triangle) {
                const Vec3 v = mesh.vertices[corner];
                for (const double value :
                     {piece.at.x + scale * (cos * v.x + sin * v.z), piece.at.y + scale * v.y,
                      piece.at.z + scale * (cos * v.z - sin * v.x)})
                    floats.push_back(static_cast<float>(value));
            }
        }
    }
    return floats;
}

Performer cast(const CombatDef& def, const ActorDef& actor, std::span<const Command> script,
               const ModelFiles& models, const Reel& reel) {
    const RigDef& rig = named(def.rigs, actor.rig)->second;
    Performer performer{.def = &actor, .rig = &rig};
    if (const auto file = models.rigs.find(named(def.rigs, actor.rig)->first);
        file != models.rigs.end())
        performer.model = file->second;
    const auto equip = [&](std::string_view slotName, std::string_view weaponName, int frame) {
        const auto slot = named(rig.slots, slotName, &SocketDef::name);
        if (slot == rig.slots.end() || !rig.model) return;
        for (HeldWeapon& held : performer.weapons) {
            if (held.grip.name == slot->name) held.to = std::min(held.to, frame);
        }
        const auto weapon = named(def.weapons, weaponName);
        const auto file =
            weapon == def.weapons.end() ? models.weapons.end() : models.weapons.find(weapon->first);
        const std::vector<Bone>& bones = rig.model->bones;
        const auto bone = named(bones, slot->bone, &Bone::name);
        if (file == models.weapons.end() || bone == bones.end()) return;
        SocketDef grip = *slot;
        grip.at = {grip.at.x * actor.scale, grip.at.y * actor.scale, grip.at.z * actor.scale};
        performer.weapons.push_back({file->second, static_cast<int>(bone - bones.begin()), grip,
                                     actor.scale, frame, reel.frames});
    };
    for (const auto& [slot, weapon] : actor.weapons) equip(slot, weapon, 0);
    for (const Command& command : script) {
        const double frame =
            std::min(std::ceil(command.t * reel.rate), static_cast<double>(reel.frames));
        if (command.verb == Verb::equip && command.actor == actor.key)
            equip(command.slot, command.name, static_cast<int>(frame));
    }
    return performer;
}

}  // namespace riposte::film
