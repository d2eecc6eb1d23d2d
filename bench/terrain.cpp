#include "terrain.h"

#include <cmath>

#include "math/vector.h"
#include "require.h"

namespace riposte::bench {
namespace {

constexpr int kCellsASide = 220;
constexpr int kPillarsASide = 20;

void addQuad(MeshDef& mesh, const std::array<Vec3, 4>& corners) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
}

/// It stays under a step's height, so that a fighter who is put at y = 0 stands on it.
void addGround(MeshDef& mesh, float side) {
    const auto corner = [side](int column, int row) {
        const float x = side * (static_cast<float>(column) / kCellsASide - 0.5F);
        const float z = side * (static_cast<float>(row) / kCellsASide - 0.5F);
        return Vec3{x, 0.13F + 0.12F * std::sin(x) * std::cos(0.7F * z), z};
    };
    for (int row = 0; row < kCellsASide; ++row) {
        for (int column = 0; column < kCellsASide; ++column) {
            addQuad(mesh, {corner(column, row), corner(column, row + 1),
                           corner(column + 1, row + 1), corner(column + 1, row)});
        }
    }
}

void addPillar(MeshDef& mesh, Vec3 foot) {
    constexpr Vec3 kUp{0, 3, 0};
    constexpr std::array<Vec3, 4> kCorners{
        {{0.25F, 0, 0}, {0, 0, 0.25F}, {-0.25F, 0, 0}, {0, 0, -0.25F}}};
    for (std::size_t i = 0; i < kCorners.size(); ++i) {
        const Vec3 a = foot + kCorners[i];
        const Vec3 b = foot + kCorners[(i + 1) % kCorners.size()];
        addQuad(mesh, {a, b, b + kUp, a + kUp});
    }
}

}  // namespace

Library withTerrain(const Battle& battle) {
    CombatDef def = battle.kit().library().def();
    const auto side = static_cast<float>(battle.side());
    MeshDef& mesh = def.meshes[kTerrain];
    addGround(mesh, side);
    const auto place = [side](int index) {
        return side * ((static_cast<float>(index) + 0.5F) / kPillarsASide - 0.5F);
    };
    for (int row = 0; row < kPillarsASide; ++row) {
        for (int column = 0; column < kPillarsASide; ++column)
            addPillar(mesh, {place(column), 0, place(row)});
    }
    HitboxRowDef& blade = def.weapons.at(Kit::kWeapon).hitboxes.at("blade");
    blade.rebound = {{.offset = {0, 0.1F, 0}, .length = 0.4F, .radius = 0.03F}};
    blade.spark = {blade.strike.at(0).capsule};
    return require(Library::build(def));
}

}  // namespace riposte::bench
