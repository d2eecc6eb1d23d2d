#include "riposte/axes.h"

#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <numbers>
#include <string>

#include "riposte/world.h"
#include "support/near.h"

namespace riposte::support {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// What an engine's manual says of its axes, for a character at yaw 0 and at yaw 90.
struct Manual {
    const char* name;
    Axes axes;
    float unitsPerMetre;
    Vec3 up, forward, right, forwardAt90;
};
constexpr Manual kUnreal{"unreal", Axes::unreal, 100, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}};
constexpr Manual kUnity{"unity", Axes::unity, 1, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0}};
constexpr Manual kGodot{"godot", Axes::godot, 1, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}};

Vec3 sum(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec3 times(Vec3 v, float k) { return {v.x * k, v.y * k, v.z * k}; }
Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// All three engines do this sum, whichever hand their axes have.
Vec3 applied(const Transform& t, Vec3 point) {
    const Vec3 v{point.x * t.scale.x, point.y * t.scale.y, point.z * t.scale.z};
    const Vec3 axis{t.rotation.x, t.rotation.y, t.rotation.z};
    const Vec3 twice = times(cross(axis, v), 2);
    return sum(sum(v, t.translation), sum(times(twice, t.rotation.w), cross(axis, twice)));
}

std::string nameOfEngine(const testing::TestParamInfo<Manual>& one) { return one.param.name; }

class AnyEngine : public testing::TestWithParam<Manual> {};
INSTANTIATE_TEST_SUITE_P(Axes, AnyEngine, testing::Values(kUnreal, kUnity, kGodot), nameOfEngine);

TEST(Axes, GiveTheValuesWorkedOnPaper) {
    static_assert(fromEngine(Axes::unreal, Position{100, 200, 300}) == Position{1, 3, 2});
    EXPECT_EQ(toEngine(Axes::unreal, Vec3{1, 2, 3}), (Vec3{100, 300, 200}));
    EXPECT_EQ(directionToEngine(Axes::unreal, {0, 1, 0}), (Vec3{0, 0, 1}));
    EXPECT_EQ(fromEngine(Axes::unity, Position{1, 2, 3}), (Position{-1, 2, 3}));
    EXPECT_EQ(fromEngine(Axes::godot, Position{1, 2, 3}), (Position{1, 2, 3}));
    // 1,000 km out, a tenth of a millimetre is kept.
    EXPECT_NEAR(fromEngine(Axes::unreal, Position{1e8 + 0.01, 0, 0}).x, 1e6 + 1e-4, 1e-9);
}

TEST_P(AnyEngine, ACharactersUpFrontAndRightStayItsOwn) {
    const Manual& engine = GetParam();
    const auto facing = [&](double yaw) {
        const double turn = yawFromEngine(engine.axes, yaw) * kRadiansPerDegree;
        return Vec3{static_cast<float>(std::sin(turn)), 0, static_cast<float>(std::cos(turn))};
    };
    EXPECT_TRUE(isNear(directionFromEngine(engine.axes, engine.up), {0, 1, 0}));
    EXPECT_TRUE(isNear(directionFromEngine(engine.axes, engine.forward), facing(0)));
    EXPECT_TRUE(isNear(directionFromEngine(engine.axes, engine.forwardAt90), facing(90)));
    EXPECT_TRUE(
        isNear(directionFromEngine(engine.axes, engine.right), cross(facing(0), {0, 1, 0})));
    EXPECT_TRUE(isNear(fromEngine(engine.axes, times(engine.up, engine.unitsPerMetre)), {0, 1, 0}));
}

TEST_P(AnyEngine, AConvertedPosePutsAPointWhereTheEngineDoes) {
    const Axes axes = GetParam().axes;
    const Transform arm{{0.1F, -0.5F, 0.7F, 0.5F}, {3, -2, 5}, {1, 2, 3}};
    const Transform hand{{-0.8F, 0.2F, 0.4F, 0.4F}, {-1, 4, 2}, {0.5F, 1, 1.5F}};
    const Vec3 tip{0.3F, 1.1F, -0.7F};
    const Vec3 inHand = applied(fromEngine(axes, hand), fromEngine(axes, tip));
    EXPECT_TRUE(isNear(applied(fromEngine(axes, arm), inHand),
                       fromEngine(axes, applied(arm, applied(hand, tip)))));
}

TEST_P(AnyEngine, ThereAndBackChangesNothing) {
    const Axes axes = GetParam().axes;
    const Transform bone{{0.1F, -0.5F, 0.7F, 0.5F}, {25, -50, 75}, {1, 2, 3}};
    EXPECT_EQ(toEngine(axes, fromEngine(axes, bone)), bone);
    EXPECT_EQ(toEngine(axes, fromEngine(axes, Position{25, -50, 75})), (Position{25, -50, 75}));
    EXPECT_EQ(yawToEngine(axes, yawFromEngine(axes, 35)), 35);
}

// All in Unreal's terms. An actor at yaw 0 faces +X, and its mesh faces the mesh's +Y. A blade
// along the hand's +Y turns about +Z at 900°/s from the actor's left (-Y) to its right. It touches
// a body 120 cm ahead when 120 sin(angle) is the sum of their radii, 40 cm: at 70.53°, or 0.0784 s.
TEST(Axes, ASwingInUnrealsTermsLandsOnTheSideThatItCameFrom) {
    constexpr Axes kAxes = Axes::unreal;
    CombatDef def{.world = {.beat = 0}};
    def.rigs["knight"] = {.model = std::make_shared<Model>(Model{.bones = {{"hand"}}}),
                          .slots = {{.name = "right", .bone = "hand"}}};
    def.weapons["sword"].hitboxes["blade"].strike = {
        {{.axis = Axis::z, .length = 1.5F, .radius = 0.05F}}};
    def.weapons["sword"].damage["blade"].amount = 20;
    World world = *World::create(*Library::build(def));
    const ActorId hero = *world.spawn({.key = "hero",
                                       .rig = "knight",
                                       .yaw = yawFromEngine(kAxes, 0),
                                       .weapons = {{"right", "sword"}}});
    ASSERT_TRUE(
        world.spawn({.key = "orc", .rig = "knight", .at = fromEngine(kAxes, Position{120, 0, 0})}));
    ASSERT_TRUE(world.open(hero, {.hitboxes = "blade"}));

    const float half = std::sqrt(0.5F);
    const Transform left = fromEngine(kAxes, Transform{{0, 0, -half, half}, {0, 0, 120}});
    const Transform ahead = fromEngine(kAxes, Transform{{}, {0, 0, 120}});
    ASSERT_TRUE(world.setPose(hero, 0, {&left, 1}));
    ASSERT_TRUE(world.setPose(hero, 0.1, {&ahead, 1}));
    ASSERT_TRUE(world.step(0.1));

    ASSERT_EQ(world.events().size(), 1U);
    const Event& hit = world.events()[0];
    EXPECT_NEAR(hit.t, 0.0784, 0.0002);
    // The normal is square to the blade, and the point is 35 cm along it from the body's axis.
    EXPECT_TRUE(isNear(directionToEngine(kAxes, hit.normal), {-0.333F, -0.943F, 0}, 0.01));
    EXPECT_TRUE(isNear(toEngine(kAxes, hit.point), {108.3, -33, 120}, 0.3));
}

}  // namespace
}  // namespace riposte::support
