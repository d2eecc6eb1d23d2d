// Walls, rebounds and sparks, on the world's own level and on the host's physics.
#include "hits/arena.h"
#ifdef RIPOSTE_WITH_BULLET
#include "hits/bullet_level.h"
#endif

namespace riposte::hits {
namespace {

const CapsuleDef kBlade{.length = 1, .radius = 0.05F};

/// A wall across +Z whose near face is this far away.
PieceDef wallAt(double face, const std::string& surface = "stone") {
    return {.at = {0, 1.5, face + 0.1}, .size = {6, 3, 0.2F}, .surface = surface};
}

/// Radians short of straight ahead at which the sweeping tip touches that wall.
double shortOfWall(double face) { return std::acos((face - 0.05) / 1.5); }
double sweepTouchesWallAt(double face) { return 0.1 - shortOfWall(face) / kSweepRate; }

/// The parameters are the beat, and whether Bullet holds the boxes.
class AnyLevel : public testing::TestWithParam<std::tuple<int, bool>> {
protected:
    Arena among(std::initializer_list<PieceDef> boxes) {
#ifdef RIPOSTE_WITH_BULLET
        if (inBullet) {
            BulletLevel& level = levels_.emplace_back();
            for (const PieceDef& box : boxes) level.addBox(box);
            return Arena(kit, {.level = &level});
        }
#endif
        Arena arena(kit);
        for (const PieceDef& box : boxes) must(arena.world.addPiece(box));
        return arena;
    }

    Arena playAmong(const char* action, std::initializer_list<PieceDef> boxes) {
        Arena arena = among(boxes);
        must(arena.world.start(arena.a, action));
        arena.runTo(0.6);
        return arena;
    }

    /// `chop` falls from level to 60° below in 0.2 s.
    void addChop() {
        Model model = rotorModel();
        const Quat down = turnAbout({1, 0, 0}, 60);
        model.clips.push_back({"chop",
                               {{.bone = kShoulder,
                                 .times = {0, 0.2F},
                                 .values = {0, 0, 0, 1, down.x, 0, 0, down.w}}}});
        kit.rigs["rotor"].model = std::make_shared<Model>(model);
        kit.actions["chop"] = {.clip = "chop", .windows = {{.hitboxes = "slash"}}};
    }

    CombatDef kit = kitAt(std::get<0>(GetParam()));
    HitboxRowDef& row = kit.weapons["sword"].hitboxes["slash"];
    const bool inBullet = std::get<1>(GetParam());
    /// Metres. The host's casts are straight, and stand for the arc to within 2 cm.
    const double error = inBullet ? 0.02 : 0.002;

#ifdef RIPOSTE_WITH_BULLET
private:
    std::deque<BulletLevel> levels_;
#endif
};

TEST_P(AnyLevel, AReboundIsWhereTheArcMeetsTheWall) {
    row.rebound = {kBlade};
    for (const double face : {0.8, 1.3, 1.5}) {
        const Arena arena = playAmong("slash", {wallAt(face)});
        const Seen rebound = arena.only(EventKind::rebound);
        const double angle = shortOfWall(face);
        const double closing = 1.5 * kSweepRate * std::sin(angle);
        EXPECT_NEAR(rebound.t, sweepTouchesWallAt(face), error / closing);
        EXPECT_TRUE(
            isNear(rebound.point, {-1.5 * std::sin(angle), 1.2, face}, error / std::sin(angle)));
        EXPECT_TRUE(isNear(rebound.normal, {0, 0, -1}, 0.02));
        EXPECT_EQ(rebound.surface, "stone");
        EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::rebound);
        EXPECT_EQ(arena.only(EventKind::ended).t, rebound.t);
    }
}

TEST_P(AnyLevel, AWallJustBeyondTheArcIsNotTouched) {
    row.rebound = row.spark = {kBlade};
    const Arena arena = playAmong("slash", {wallAt(1.55 + error)});
    EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::finished);
    EXPECT_TRUE(arena.all(EventKind::spark).empty());
}

TEST_P(AnyLevel, ASparkNamesTheFirstSurfaceOnceAndTheSwingGoesOn) {
    row.spark = {kBlade};
    const Arena arena =
        playAmong("slash", {{{1.3, 1.5, 0}, 90, {6, 3, 0.2F}, "", 1, "wood"}, wallAt(1.3, "iron")});
    EXPECT_EQ(arena.only(EventKind::spark).surface, "iron");
    EXPECT_NEAR(arena.only(EventKind::spark).t, sweepTouchesWallAt(1.3), error / 13);
    EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::finished);
}

TEST_P(AnyLevel, TheFloorSparksAndDoesNotRebound) {
    addChop();
    row.rebound = row.spark = {kBlade};
    kit.world.reboundHeight = 0;
    const Arena arena = playAmong("chop", {{.at = {0, -0.4, 0}, .size = {9, 1, 9}}});
    // The tip falls at 5.5 m/s on to a floor 0.1 m up.
    EXPECT_NEAR(arena.only(EventKind::spark).t, std::asin(1.05 / 1.5) / kDegree / 300, error / 5.5);
    EXPECT_TRUE(isNear(arena.only(EventKind::spark).normal, {0, 1, 0}, 0.02));
    EXPECT_TRUE(arena.all(EventKind::rebound).empty());
}

TEST_P(AnyLevel, NothingReboundsBelowTheReboundHeight) {
    row.rebound = {kBlade};
    for (const float height : {1.1F, 1.3F}) {
        kit.world.reboundHeight = height;
        EXPECT_EQ(playAmong("slash", {wallAt(1.3)}).all(EventKind::rebound).size(),
                  height < 1.2F ? 1U : 0U);
    }
}

TEST_P(AnyLevel, AWallVoidsAContactUnlessTheHitboxGoesThroughWalls) {
    for (const bool throughWalls : {false, true}) {
        row.strike[0].throughWalls = throughWalls;
        Arena arena = among({wallAt(0.8)});
        arena.add("behind", "ball", around(0, 1.3));
        arena.add("before", "ball", around(60, 1.3));
        must(arena.world.start(arena.a, "slash"));
        arena.runTo(0.6);
        EXPECT_EQ(arena.victims(), throughWalls ? "behind before" : "before");
    }
}

TEST_P(AnyLevel, AVoidContactIsTriedAgainEachFrame) {
    // A screen covers x < 0. The pair drift sideways together, and clear it at 0.21 s.
    Arena arena = among({{.at = {0.21 - 1, 1.5, 0.7}, .size = {2, 3, 0.1F}}});
    const ActorId b = arena.add("b", "post", around(0, 1.88));
    must(arena.world.place(arena.a, 1, {1, 0, 0}, 0));
    must(arena.world.place(b, 1, {1, 0, 1.88}, 0));
    must(arena.world.start(arena.a, "hold"));
    arena.runTo(0.6);
    EXPECT_NEAR(arena.only().t, 13.0 / 60, 1e-6);
}

TEST_P(AnyLevel, AViewHitboxSparksWhereItsCastMeetsTheWall) {
    row.strike = {{{.radius = 0.1F}, 3}};
    kit.actions["punch"] = {.duration = 0.2, .windows = {{.at = 0.1, .hitboxes = "slash"}}};
    const Arena arena = playAmong("punch", {wallAt(1.3)});
    EXPECT_NEAR(arena.only(EventKind::spark).t, 0.1, 1e-8);
    EXPECT_TRUE(isNear(arena.only(EventKind::spark).point, {0, 1.6, 1.3}, error));
    EXPECT_EQ(arena.only(EventKind::spark).surface, "stone");
}

TEST_P(AnyLevel, ABladeThatStartsInAWallReboundsAtOnce) {
    row.rebound = {kBlade};
    EXPECT_NEAR(playAmong("hold", {wallAt(1.3)}).only(EventKind::rebound).t, 0, 1e-8);
}

INSTANTIATE_TEST_SUITE_P(Own, AnyLevel, testing::Combine(beats(), testing::Values(false)));
#ifdef RIPOSTE_WITH_BULLET
INSTANTIATE_TEST_SUITE_P(Bullet, AnyLevel, testing::Combine(beats(), testing::Values(true)));
#endif

class Pieces : public AtAnyBeat {
protected:
    HitboxRowDef& row = kit.weapons["sword"].hitboxes["slash"];
};

TEST_P(Pieces, ADoorShieldsOnlyWhileItIsThere) {
    Arena arena(kit);
    arena.add("b", "post", around(0, 1.5));
    must(arena.world.start(arena.a, "slash"));
    arena.runTo(0.6);
    const PieceId door = must(arena.world.addPiece(wallAt(0.7)));
    must(arena.world.start(arena.a, "slash"));
    arena.runTo(1.2);
    EXPECT_EQ(arena.victims(), "b");
    must(arena.world.start(arena.a, "hold"));
    must(arena.world.removePiece(door, 1.41));
    arena.runTo(1.8);
    ASSERT_EQ(arena.victims(), "b b");
    EXPECT_NEAR(arena.all()[1].t, 1.2 + 13.0 / 60, 1e-6);
    EXPECT_EQ(arena.world.removePiece(door).code, ErrorCode::staleHandle);
}

TEST_P(Pieces, ADoorIsStruckFromTheInstantItIsAdded) {
    row.rebound = {kBlade};
    Arena arena(kit);
    must(arena.world.addPiece(wallAt(1.3, "oak"), 0.21));
    must(arena.world.start(arena.a, "hold"));
    arena.runTo(0.6);
    EXPECT_NEAR(arena.only(EventKind::rebound).t, 0.21, 1e-8);
    EXPECT_EQ(arena.only(EventKind::rebound).surface, "oak");
}

TEST_P(Pieces, ADoorIsStruckUntilTheInstantItIsRemoved) {
    row.rebound = {kBlade};
    for (const double late : {0.0005, -0.0005}) {
        Arena arena(kit);
        const PieceId door = must(arena.world.addPiece(wallAt(1.3)));
        must(arena.world.removePiece(door, sweepTouchesWallAt(1.3) + late));
        must(arena.world.start(arena.a, "slash"));
        arena.runTo(0.6);
        EXPECT_EQ(arena.all(EventKind::rebound).size(), late > 0 ? 1U : 0U);
    }
}

TEST_P(Pieces, AMeshReboundsOnlyWithin30DegreesOfVertical) {
    row.rebound = {kBlade};
    for (const double lean : {28.0, 32.0, -28.0, -32.0}) {
        // A slope through the blade's height, made at half size, and turned to face the other way.
        const auto z = static_cast<float>(std::tan(lean * kDegree));
        kit.meshes["slope"] = {{{-4, -1, z}, {4, -1, z}, {0, 1, -z}}, {{0, 1, 2}}};
        Arena arena(kit);
        must(arena.world.addPiece({.at = {0, 1.2, 1.3}, .yaw = 180, .mesh = "slope", .scale = 2}));
        must(arena.world.start(arena.a, "slash"));
        arena.runTo(0.6);
        ASSERT_EQ(arena.all(EventKind::rebound).size(), std::fabs(lean) < 30 ? 1U : 0U) << lean;
        if (std::fabs(lean) > 30) continue;
        const double face = 1.3 + 0.05 - 0.05 / std::cos(lean * kDegree);
        EXPECT_NEAR(arena.only(EventKind::rebound).t, sweepTouchesWallAt(face), 0.002 / 11);
        EXPECT_NEAR(arena.only(EventKind::rebound).normal.y, std::sin(lean * kDegree), 0.01);
    }
}

INSTANTIATE_TEST_SUITE_P(Beat, Pieces, beats(), testing::PrintToStringParamName());

}  // namespace
}  // namespace riposte::hits
