// The model files that TOML names: joined animations, weapon sockets and level meshes.
#include <array>
#include <cstdint>

#include "load/support.h"

namespace riposte::test {
namespace {

using Triangles = std::vector<std::array<std::uint32_t, 3>>;

/// A unit square's corners, with `primitive`'s members, on these nodes.
void addSquare(Disk& disk, const std::string& name, const std::string& primitive,
               const std::string& nodes = R"("nodes":[{"mesh":0}])") {
    addGltf(
        disk, name,
        nodes + R"(,"meshes":[{"primitives":[{"attributes":{"POSITION":0},)" + primitive + R"(}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
                     {"bufferView":1,"componentType":5123,"count":3,"type":"SCALAR"},
                     {"bufferView":1,"byteOffset":2,"componentType":5123,"count":3,"type":"SCALAR"}])",
        {floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}), bytesOf<std::uint16_t>({3, 1, 0, 4})});
}

Result<Library> levelOf(const std::string& primitive,
                        const std::string& nodes = R"("nodes":[{"mesh":0}])") {
    Disk disk;
    addSquare(disk, "wall", primitive, nodes);
    return disk.combat("level = [{ model = 'wall.gltf' }]");
}

MeshDef meshOf(const Result<Library>& library) {
    EXPECT_TRUE(loads(library));
    return library ? library->def().meshes.at("wall") : MeshDef{};
}

TEST(Animations, JoinByBoneName) {
    Disk disk;
    addSlider(disk, "body", R"([{"name":"hips"},{"name":"hand"}])", "idle");
    addSlider(disk, "moves", R"([{"name":"Hand"},{"name":"tail"}])", "stab");
    const auto library = disk.combat(R"(
        rig.a = { animations = ["moves.gltf"], model = "body.gltf" }
        rig.b = { model = "./x/../body.gltf" })");
    ASSERT_TRUE(loads(library));
    const Model& joined = *library->def().rigs.at("a").model;
    ASSERT_EQ(joined.clips.size(), 2U);
    EXPECT_EQ(joined.clips[1].name, "stab");
    EXPECT_EQ(joined.clips[1].channels.at(0).bone, 1);
    EXPECT_EQ(library->def().rigs.at("b").model->clips.size(), 1U);
    EXPECT_EQ(disk.reads["body.gltf"], 1);
    EXPECT_EQ(disk.reads["body.bin"], 1);
}

TEST(Animations, ATakenNameGetsItsFilesStem) {
    Disk disk;
    addSlider(disk, "body", R"([{"name":"hips"}])", "Take 001");
    addSlider(disk, "moves/kick", R"([{"name":"hips"}])", "Take 001");
    const auto library =
        disk.combat(R"(rig.a = { model = "body.gltf", animations = ["moves/kick.gltf"] })");
    ASSERT_TRUE(loads(library));
    EXPECT_EQ(library->def().rigs.at("a").model->clips.at(1).name, "kick/Take 001");
}

TEST(Animations, OfAnotherSkeletonAreAnError) {
    Disk disk;
    addSlider(disk, "body", R"([{"name":"hips"}])", "idle");
    addSlider(disk, "fox", R"([{"name":"tail"}])", "wag");
    EXPECT_TRUE(fails(disk.combat("[rig.a]\nmodel = 'body.gltf'\nanimations = ['fox.gltf']"),
                      "main.toml:3: model \"fox.gltf\"", "none of the bones"));
    EXPECT_TRUE(
        fails(disk.combat("rig.a.animations = ['fox.gltf']"), "main.toml:1: ", "\"model\""));
}

TEST(WeaponModel, NamedNodesFollowTheFilesOwnSockets) {
    Disk disk{{{"axe.gltf", gltf(R"("nodes":[
        {"name":"edge","translation":[1,0,0]}, {"name":"Tip"},
        {"children":[0],"translation":[0,1,0],"rotation":[0,0,0.70710678,0.70710678],"scale":[2,2,2]}])")}}};
    const auto library = disk.combat(R"(
        [weapon.axe]
        model = "axe.gltf"
        sockets = { tip = [0, 2, 0], grip = [0, 0, 0] })");
    ASSERT_TRUE(loads(library));
    const std::vector<SocketDef>& sockets = library->def().weapons.at("axe").sockets;
    ASSERT_EQ(sockets.size(), 3U);
    EXPECT_EQ(sockets[0].name, "tip");
    EXPECT_TRUE(near(sockets[0].at, {0, 2, 0}));
    EXPECT_EQ(sockets[1].name, "grip");
    EXPECT_EQ(sockets[2].name, "edge");
    EXPECT_TRUE(near(sockets[2].at, {0, 3, 0}));
    EXPECT_NEAR(sockets[2].rotation.z, 0.70710678, 1e-6);
}

TEST(LevelMesh, ListsStripsAndFansBecomeTriangles) {
    EXPECT_EQ(meshOf(levelOf(R"("indices":1)")).triangles, (Triangles{{3, 1, 0}}));
    EXPECT_EQ(meshOf(levelOf(R"("mode":5)")).triangles, (Triangles{{0, 1, 2}, {1, 3, 2}}));
    EXPECT_EQ(meshOf(levelOf(R"("mode":6)")).triangles, (Triangles{{0, 1, 2}, {0, 2, 3}}));
}

TEST(LevelMesh, NodesOfTheDefaultScenePlaceIt) {
    // The child's quarter turn takes (1, 0, 0) to (0, 1, 0), which the parent stretches and moves.
    const MeshDef mesh = meshOf(levelOf(R"("indices":1)", R"("scene":1,
        "scenes":[{"nodes":[2]},{"nodes":[0]}],
        "nodes":[{"mesh":0,"children":[1],"scale":[1,3,1],"translation":[0,0,5]},
                 {"mesh":0,"rotation":[0,0,0.70710678,0.70710678]}, {"mesh":0}])"));
    ASSERT_EQ(mesh.vertices.size(), 8U);
    EXPECT_TRUE(near(mesh.vertices[3], {1, 3, 5}));
    EXPECT_TRUE(near(mesh.vertices[5], {0, 3, 5}));
    EXPECT_EQ(mesh.triangles, (Triangles{{3, 1, 0}, {7, 5, 4}}));
}

TEST(LevelMesh, FaultsNameTheirCause) {
    EXPECT_TRUE(fails(levelOf(R"("indices":2)"), "main.toml:1: ", "past its last vertex"));
    EXPECT_TRUE(fails(levelOf(R"("mode":4)"), "main.toml:1: ", "whole triangles"));
    EXPECT_TRUE(fails(levelOf(R"("mode":1)"), "main.toml:1: ", "no triangles"));
    EXPECT_TRUE(
        fails(levelOf(R"("mode":5)", R"("nodes":[{"mesh":3}])"), "main.toml:1: ", "mesh 3"));
}

TEST(LevelMesh, PiecesShareAMeshAndTakeItsStemAsTheirSurface) {
    Disk disk;
    addSquare(disk, "a/wall", R"("mode":5)");
    addSquare(disk, "b/wall", R"("mode":6)");
    const auto scene = disk.scene(R"(duration = 1
        level = [{ model = "a/wall.gltf", scale = 2 }, { model = 'a\wall.gltf', surface = "stone" },
                 { model = "b/wall.gltf" }, { size = [1, 2, 3], at = [4, 5, 6], yaw = 7 }])");
    ASSERT_TRUE(loads(scene));
    const std::vector<ScenePiece>& level = scene->level;
    EXPECT_EQ(scene->library.def().meshes.size(), 2U);
    EXPECT_EQ(level[0].def.mesh, level[1].def.mesh);
    EXPECT_NE(level[0].def.mesh, level[2].def.mesh);
    EXPECT_EQ(level[0].def.scale, 2);
    EXPECT_EQ(level[0].def.surface, "wall");
    EXPECT_EQ(level[1].def.surface, "stone");
    EXPECT_EQ(level[3].def.surface, "");
    EXPECT_EQ(level[3].def.size, (Vec3{1, 2, 3}));
    EXPECT_EQ(level[3].def.at, (Position{4, 5, 6}));
    EXPECT_EQ(level[3].def.yaw, 7);
}

}  // namespace
}  // namespace riposte::test
