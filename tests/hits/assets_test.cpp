// Sockets and levels that come from model files.
#include <algorithm>
#include <filesystem>

#include "hits/arena.h"
#include "load/support.h"

namespace riposte::hits {
namespace {

TEST(WeaponModelSockets, AreTracedWhereItsNodesPutThem) {
    test::Disk disk{{{"axe.gltf", test::gltf(R"("nodes":[
        {"name":"haft","translation":[0,0.25,0],"scale":[2,2,2],"children":[1]},
        {"name":"edge","translation":[0,0.25,0]}])")}}};
    const Library loaded = must(disk.combat("weapon.axe.model = 'axe.gltf'"));
    CombatDef kit = kitAt(60);
    kit.weapons["sword"].sockets = loaded.def().weapons.at("axe").sockets;
    kit.profiles["Edge"] = {.skip = "haft", .shape = {ShapeKind::line}};
    Arena arena(kit);
    // The hand is 0.5 m out, the haft 0.25 m beyond it, and the edge twice that beyond the haft.
    arena.add("haft", "ball", around(0, 0.75));
    arena.add("unscaled", "ball", around(0, 1));
    arena.add("edge", "ball", around(0, 1.25));
    must(arena.world.start(arena.a, "wave"));
    must(arena.world.trace(arena.a, "Edge", true));
    arena.runTo(0.2);
    EXPECT_EQ(arena.victims(), "edge");
}

/// The KayKit Knight, on a floor 5 cm up, among that set's dungeon pieces.
class RealKnight : public testing::Test {
protected:
    void SetUp() override {
        const std::string assets = RIPOSTE_SHARED_DIR "/assets";
        if (!std::filesystem::exists(assets)) GTEST_SKIP() << "no folder " << assets;
        const std::string path = assets + "/dungeon.toml";
        def = must(loadCombat(path, {[](const std::string& file) -> Result<std::string> {
                                  if (!file.ends_with(".toml")) return readFile(file);
                                  return std::string(R"(
            rig.knight = { model = "kaykit-adventurers/Knight.glb", slots.right.bone = "handslot.r" }
            rig.post = {}
            weapon.sword.hitboxes.blade.strike = [{ offset = [0, 0.5, 0], length = 1.5, radius = 0.05 }]
            weapon.sword.damage.blade.amount = 10
            action.stab = { clip = "2H_Melee_Attack_Stab", windows = [{ from = 0.3, to = 0.8, hitboxes = "blade" }] }
            action.chop = { clip = "2H_Melee_Attack_Chop", windows = [{ from = 0.7, to = 1.1, hitboxes = "blade" }] }
            level = [
              { model = "kaykit-dungeon/wall.gltf.glb" },
              { model = "kaykit-dungeon/wall_window_open.gltf.glb" },
              { model = "kaykit-dungeon/floor_tile_large.gltf.glb" },
              { model = "kaykit-dungeon/floor_tile_large_rocks.gltf.glb" },
              { model = "kaykit-dungeon/rubble_large.gltf.glb" },
            ])");
                              }}))
                  .def();
        blade().rebound = blade().spark = {blade().strike[0].capsule};
    }

    HitboxRowDef& blade() { return def.weapons["sword"].hitboxes["blade"]; }

    Arena play(const char* action, const PieceDef& piece, Position post = {0, 0, -9}) {
        Arena arena(
            must(Library::build(def)),
            {.key = "a", .rig = "knight", .at = {0, kFloor, 0}, .weapons = {{"right", "sword"}}});
        arena.add("b", "post", post);
        must(arena.world.addPiece(piece));
        must(arena.world.start(arena.a, action));
        arena.runTo(2);
        return arena;
    }

    /// When the stab's tip first reaches `z`, by sampling the clip every 0.1 ms.
    double stabReaches(double z) {
        Model model = *def.rigs["knight"].model;
        const auto hand = std::ranges::find(model.bones, "handslot.r", &Bone::name);
        model.bones.push_back(
            {"tip", static_cast<int>(hand - model.bones.begin()), {{}, {0, 2, 0}}});
        const Clip& clip = *std::ranges::find(model.clips, "2H_Melee_Attack_Stab", &Clip::name);
        std::vector<Transform> pose(model.bones.size());
        for (int sample = 3000; sample < 8000; ++sample) {
            must(sampleClip(model, clip, sample * 1e-4, pose));
            must(toModelSpace(model, pose));
            if (pose.back().translation.z + 0.05 >= z) return sample * 1e-4;
        }
        throw std::runtime_error("the stab falls short");
    }

    static constexpr double kFloor = 0.05;
    CombatDef def;
};

TEST_F(RealKnight, ReboundsFromTheWall) {
    // Where the stab lands, between raised bricks, the face is 0.25 m from the wall's middle.
    const Arena arena = play("stab", {.at = {-0.5, 0, 2.5}, .mesh = "wall", .surface = "stone"});
    const Seen rebound = arena.only(EventKind::rebound);
    EXPECT_GE(rebound.t, stabReaches(2.248) - 1e-4);
    EXPECT_LE(rebound.t, stabReaches(2.252));
    EXPECT_NEAR(rebound.point.z, 2.25, 0.002);
    EXPECT_EQ(rebound.surface, "stone");
    EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::rebound);
}

TEST_F(RealKnight, SparksOnTheFloorTileAndDoesNotRebound) {
    const Arena arena = play("chop", {.at = {0, 0, 1}, .mesh = "floor_tile_large"});
    EXPECT_NEAR(arena.only(EventKind::spark).point.y, kFloor, 0.002);
    EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::finished);
}

TEST_F(RealKnight, DoesNotReboundFromLowRubbleThoughItsSidesAreSteep) {
    // The highest rock stands 0.486 m above the tile.
    for (const float height : {0.5F, 0.0F}) {
        def.world.reboundHeight = height;
        for (const double z : {1.0, 2.0, 3.0}) {
            const Arena arena = play("chop", {.at = {-1, 0, z}, .mesh = "floor_tile_large_rocks"});
            EXPECT_EQ(arena.only(EventKind::ended).reason,
                      height > 0 ? Reason::finished : Reason::rebound);
        }
    }
}

TEST_F(RealKnight, ReboundsFromAHeapOfRubbleTallerThanItself) {
    const Seen rebound =
        play("chop", {.at = {0, 0, 3}, .mesh = "rubble_large"}).only(EventKind::rebound);
    EXPECT_GE(rebound.point.y, kFloor + 0.5);
    EXPECT_LE(std::fabs(rebound.normal.y), 0.5F);
}

TEST_F(RealKnight, StrikesThroughTheWindowButNotBesideIt) {
    // The opening is 1.4 m wide. Sunk by 1 m, it spans 0.35 m to 1.5 m up.
    const auto stabPast = [&](double wallX) {
        return play("stab", {.at = {wallX, -1, 1.5}, .mesh = "wall_window_open"}, {-0.3, 0, 2.6});
    };
    const Arena through = stabPast(0);
    EXPECT_EQ(through.only().t, stabPast(20).only().t);
    EXPECT_EQ(through.only(EventKind::ended).reason, Reason::finished);

    EXPECT_EQ(stabPast(1.2).only(EventKind::ended).reason, Reason::rebound);
    blade().rebound.clear();
    EXPECT_EQ(stabPast(1.2).victims(), "");
    blade().strike[0].throughWalls = true;
    EXPECT_EQ(stabPast(1.2).victims(), "b");
}

}  // namespace
}  // namespace riposte::hits
