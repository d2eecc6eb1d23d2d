// The built-in mover against the level. A body is 0.35 m in radius and 1.8 m tall, and stops up to
// 3 mm short of a wall.
#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "fight.h"

namespace riposte::support {
namespace {

constexpr double kShort = 0.003;

double radians(double degrees) { return degrees * std::numbers::pi / 180; }

MeshDef quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) { return {{a, b, c, d}, {{0, 1, 2}, {0, 2, 3}}}; }

/// From the line y = z = 0 it rises towards +Z, 20 m along itself.
MeshDef ramp(double degrees) {
    const auto y = static_cast<float>(20 * std::sin(radians(degrees)));
    const auto z = static_cast<float>(20 * std::cos(radians(degrees)));
    return quad({-20, 0, 0}, {20, 0, 0}, {20, y, z}, {-20, y, z});
}

Fight onRamp(double degrees, Position at = {}) {
    CombatDef def = kit();
    def.meshes["ramp"] = ramp(degrees);
    Fight f(def);
    EXPECT_TRUE(f.addPiece({.at = at, .mesh = "ramp"}));
    return f;
}

ActorId walker(Fight& f, Position at, Vec3 velocity = {}) {
    return f.add({.key = "a", .rig = "post", .at = at, .velocity = velocity});
}

TEST(Walls, StopAWalkerHeadOnAndLetItSlideAlongEvenFarOut) {
    for (const double far : {0.0, 100'000.0}) {
        Fight f(kit());
        f.addBox({far - 9, 0, far + 2}, {far + 9, 3, far + 2.01});
        const ActorId a = walker(f, {far, 0, far}, {0, 0, 4});
        f.setVelocity(a, {3, 0, 4}, 1);
        f.runTo(1);
        EXPECT_TRUE(isNear(f.at(a), {far, 0, far + 1.65}, kShort));
        f.runTo(2);
        EXPECT_TRUE(isNear(f.at(a), {far + 3, 0, far + 1.65}, kShort));
    }
}

TEST(Walls, HoldAWalkerThatMeetsThemAtAHairsAngle) {
    Fight f(kit());
    f.addBox({-1, 0, 0.36}, {1999, 3, 0.37});
    const ActorId a = walker(f, {}, {1000, 0, 0.8F});
    f.runTo(1.5);
    EXPECT_NEAR(f.at(a).x, 1500, 0.1);
    EXPECT_NEAR(f.at(a).z, 0.01, 0.005);
}

// Two walls that meet at the origin, `half` degrees to either side of -Z.
TEST(Corners, StopAWalkerAndLetAJumperFall) {
    for (const double half : {15.0, 45.0, 70.0}) {
        Fight f(kit());
        for (const double yaw : {half, -half})
            ASSERT_TRUE(f.addPiece({.yaw = yaw, .size = {0.002F, 20, 20}}));
        const ActorId a = walker(f, {0.3, 0, -4}, {0, 0, 5});
        const Position nook{0, 0, -0.351 / std::sin(radians(half))};
        f.jump(a, 9.8F, 2);
        f.runTo(2);
        EXPECT_TRUE(isNear(f.at(a), nook, 0.015)) << half;
        f.runTo(2.5);
        EXPECT_NEAR(f.at(a).y, 2.45, 0.005) << half;
        f.runTo(3.1);
        EXPECT_TRUE(isNear(f.at(a), nook, 0.015)) << half;
    }
}

// The head meets it 0.5 m up, after 0.0539 s. The fall from there takes 0.2259 s.
TEST(Ceilings, EndAJump) {
    Fight f(kit());
    f.addBox({-5, 2.3, -5}, {5, 2.31, 5});
    const ActorId a = walker(f, {}, {1, 0, 0});
    f.jump(a, 9.8F);
    f.runTo(0.2);
    EXPECT_TRUE(isNear(f.at(a), {0.2, 0.5 - 9.8 * 0.1461 * 0.1461, 0}, 0.005));
    f.runTo(0.3);
    EXPECT_FALSE(f.of(a).airborne);
}

// The head meets it where the ramp is 1.2 m up.
TEST(Ceilings, StopAWalkerOrJumperThatARampLiftsIntoThem) {
    for (const bool jumps : {false, true}) {
        Fight f = onRamp(20);
        f.addBox({-5, 3, -5}, {5, 3.01, 30});
        const ActorId a = walker(f, {0, 0, -1}, {0, 0, 4});
        for (int i = 0; jumps && i < 300; ++i) f.jump(a, 0.5F, i * 0.01);
        f.runTo(3.5);
        EXPECT_NEAR(f.at(a).y, 1.2, 0.03) << jumps;
        EXPECT_LE(f.at(a).y, 1.201) << jumps;
    }
}

TEST(Stairs, AreWalkedUpAndDownAtFullSpeed) {
    Fight f(kit());
    for (int i = 1; i <= 10; ++i) f.addBox({-2, 0, 0.28 * i}, {2, 0.18 * i, 9});
    const ActorId a = walker(f, {0, 0, -1}, {0, 0, 5});
    f.setVelocity(a, {0, 0, -5}, 1);
    f.runTo(1);
    EXPECT_TRUE(isNear(f.at(a), {0, 1.8, 4}, 1e-3));
    for (int beat = 1; beat <= 60; ++beat) {
        f.runTo(1 + beat * kBeat);
        ASSERT_FALSE(f.of(a).airborne);
    }
    EXPECT_TRUE(isNear(f.at(a), {0, 0, -1}, 1e-3));
}

TEST(Stairs, WithAStepOverASixthOfTheBodyAreAWall) {
    for (const double height : {0.29, 0.31}) {
        Fight f(kit());
        f.addBox({-2, 0, 1}, {2, height, 9});
        const ActorId a = walker(f, {}, {0, 0, 3});
        f.runTo(1);
        EXPECT_NEAR(f.at(a).y, height < 0.3 ? height : 0, 1e-4);
        EXPECT_EQ(f.at(a).z > 1, height < 0.3);
    }
}

TEST(Slopes, UpTo50DegreesAreWalkedUpAndDownAndStoodOn) {
    for (const double degrees : {10.0, 30.0, 49.0}) {
        for (const double far : {0.0, 100'000.0}) {
            Fight f = onRamp(degrees, {far, 0, far});
            const ActorId a = walker(f, {far, 0, far - 1}, {0, 0, 6});
            f.setVelocity(a, {}, 1);
            f.setVelocity(a, {0, 0, -6}, 2);
            const double grade = std::tan(radians(degrees));
            f.runTo(2);
            EXPECT_TRUE(isNear(f.at(a), {far, 5 * grade, far + 5}, 1e-3)) << degrees;
            f.runTo(2.5);
            EXPECT_TRUE(isNear(f.at(a), {far, 2 * grade, far + 2}, 1e-3)) << degrees;
            EXPECT_FALSE(f.of(a).airborne);
        }
    }
}

TEST(Slopes, ThatAreSteeperAreWallsToSlideAlong) {
    for (const double degrees : {52.0, 60.0, 80.0}) {
        Fight f = onRamp(degrees);
        const ActorId a = walker(f, {0, 0, -1}, {2, 0, 4});
        f.runTo(2);
        EXPECT_NEAR(f.at(a).x, 4, 0.02) << degrees;
        EXPECT_EQ(f.at(a).y, 0) << degrees;
        EXPECT_NEAR(f.at(a).z, -0.1, 0.25) << degrees;
    }
}

// 4.9 m/s rises 0.6125 m.
TEST(Slopes, ThatAreSteeperCannotBeClimbedByJumping) {
    for (const double degrees : {52.0, 60.0, 80.0, 88.0}) {
        Fight f = onRamp(degrees);
        const ActorId a = walker(f, {0, 0, -1}, {0, 0, 6});
        double highest = 0;
        for (int beat = 1; beat <= 180; ++beat) {
            f.jump(a, 4.9F);
            f.runTo(beat * kBeat);
            highest = std::max(highest, f.at(a).y);
        }
        EXPECT_NEAR(highest, 0.6125, 0.01) << degrees;
    }
}

TEST(Slopes, ThatAreSteeperShedWhoeverFallsOnThem) {
    for (const double degrees : {52.0, 60.0, 80.0}) {
        Fight f = onRamp(degrees);
        const ActorId a = walker(f, {0, 6, 5 / std::tan(radians(degrees))});
        f.runTo(2);
        EXPECT_EQ(f.at(a).y, 0) << degrees;
        EXPECT_NEAR(f.at(a).z, -0.1, 0.3) << degrees;
        EXPECT_FALSE(f.of(a).airborne) << degrees;
    }
}

TEST(Slopes, BesideALeaningWallDoNotLowerAWalkerIntoIt) {
    CombatDef def = kit();
    def.meshes["ramp"] = ramp(30);
    def.meshes["wall"] = quad({0, 0, -9}, {0, 0, 30}, {4, 12, 30}, {4, 12, -9});
    Fight f(def);
    for (const char* mesh : {"ramp", "wall"}) ASSERT_TRUE(f.addPiece({.mesh = mesh}));
    const ActorId a = walker(f, {2.5, 15 * std::tan(radians(30)), 15}, {0, 0, -5});
    f.runTo(3.4);
    // The body's lower end, 0.65 m up, is its radius from the wall: (0.65 - 0.35 √10) / 3.
    EXPECT_TRUE(isNear(f.at(a), {-0.1523, 0, -2}, 0.06));
}

TEST(Ledges, DropARunnerInAParabola) {
    Fight f(kit());
    f.addBox({-2, 0, -2}, {2, 5, 0.99});
    const ActorId a = walker(f, {0, 5, 0}, {0, 0, 5});
    f.runTo(0.7);  // The stride that leaves the edge ends at 0.2 s.
    EXPECT_TRUE(isNear(f.at(a), {0, 5 - 2.45, 3.5}, 1e-3));
    f.runTo(1);
    EXPECT_TRUE(isNear(f.at(a), {0, 0, 5}, 1e-3));
}

// The body slips off the edge, which moves it out by no more than its radius.
TEST(Ledges, DropACreeperAtTheirFootWithoutFlingingIt) {
    for (const float speed : {0.02F, 0.2F, 1.0F}) {
        Fight f(kit());
        f.addBox({-2, 0, -2}, {2, 5, 0.001});
        const ActorId a = walker(f, {0, 5, 0}, {0, 0, speed});
        f.runTo(1.5);
        EXPECT_EQ(f.at(a).y, 0) << speed;
        EXPECT_GE(f.at(a).z, 0.35) << speed;
        EXPECT_LE(f.at(a).z, 0.4 + 1.5 * speed) << speed;
    }
}

TEST(Floors, ThatAreRemovedDropWhoeverStandsOnThem) {
    Fight f(kit());
    const PieceId floor = f.addBox({-2, 4.9, -2}, {2, 5, 2});
    f.addBox({-2, 0.9, -2}, {2, 1, 2});
    const ActorId a = walker(f, {0, 5, 0});
    f.removePiece(floor, 0.5);
    f.runTo(1);
    EXPECT_NEAR(f.at(a).y, 5 - 2.45, 1e-4);
    f.runTo(2);
    EXPECT_NEAR(f.at(a).y, 1, 1e-4);
}

TEST(Floors, CatchAFallOnToASteepPebble) {
    CombatDef def = kit();
    def.meshes["pebble"] = {{{-0.1F, 0, -0.05F}, {0.1F, 0, -0.05F}, {0, 0.2F, 0.05F}}, {{0, 1, 2}}};
    for (const double height : {0.5, 3.0, 40.0}) {
        Fight f(def);
        ASSERT_TRUE(f.addPiece({.mesh = "pebble"}));
        const ActorId a = walker(f, {0, height, -0.04});
        f.runTo(3);
        EXPECT_NEAR(f.at(a).y, 0, 0.03) << height;
    }
}

/// A closed room 8 m wide and 4 m tall whose floor is 10 m up, with clutter in it. Fighters run,
/// jump and knock each other about, from a crawl to 10,000 m/s.
class Room {
public:
    Room(unsigned seed, double beat) : random_(seed), far_(seed % 3 == 0 ? 100'000 : 0) {
        def_ = kit(R"(
            action.ram = { duration = 0.1, windows = [{ at = 0 }] }
            weapon.ram.hitboxes.ram.strike = [{ radius = 9, through_walls = true }]
            weapon.ram.damage.ram = { amount = 0, knockback_along = 'away' })");
        def_.world.beat = beat;
        DamageRowDef& ram = def_.weapons["ram"].damage["ram"];
        ram.knockback = speed();
        ram.lift = seed % 4 == 0 ? 0 : speed();
        MeshDef& shell = def_.meshes["shell"];
        for (const float z : {-4.0F, 4.0F}) {
            for (const float y : {0.0F, 4.0F}) {
                for (const float x : {-4.0F, 4.0F}) shell.vertices.push_back({x, y, z});
            }
        }
        shell.triangles = {{0, 2, 6}, {0, 6, 4}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5}, {0, 5, 4},
                           {2, 3, 7}, {2, 7, 6}, {0, 1, 3}, {0, 3, 2}, {4, 5, 7}, {4, 7, 6}};
        def_.meshes["ramp"] = ramp(between(10, 85));
    }

    void play(bool ofBoxes) {
        Fight f(def_);
        build(f, ofBoxes);
        std::vector<ActorId> actors;
        for (const double x : {-1.0, 0.0, 1.0}) {
            actors.push_back(f.add({.key = std::to_string(x),
                                    .rig = "post",
                                    .at = {far_ + x, 10, far_},
                                    .weapons = {{"right", "ram"}}}));
        }
        for (int turn = 1; turn <= 10; ++turn) {
            for (const ActorId actor : actors) meddle(f, actor);
            ASSERT_TRUE(isOk(f.step(0.2)));
            for (const ActorId actor : actors) {
                const Position at = f.at(actor);
                // A body that slips off something may have its feet up to a step below the floor.
                const double lowest = f.of(actor).airborne ? 9.69 : 9.999;
                ASSERT_TRUE(std::fabs(at.x - far_) < 3.655 && std::fabs(at.z - far_) < 3.655 &&
                            at.y > lowest && at.y < 12.205)
                    << "turn " << turn << ": " << at.x - far_ << ", " << at.y << ", "
                    << at.z - far_;
            }
        }
    }

private:
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(random_()) / 0x1p32;
    }
    float speed() { return static_cast<float>(std::pow(10, between(-1, 4))); }

    void build(Fight& f, bool ofBoxes) {
        const auto box = [&](Position low, Position high) {
            f.addBox({far_ + low.x, low.y, far_ + low.z}, {far_ + high.x, high.y, far_ + high.z});
        };
        if (ofBoxes) {
            for (const double y : {9.999, 14.0}) box({-4, y, -4}, {4, y + 0.001, 4});
            for (const double side : {-4.001, 4.0}) {
                box({side, 10, -4}, {side + 0.001, 14, 4});
                box({-4, 10, side}, {4, 14, side + 0.001});
            }
        } else {
            ASSERT_TRUE(f.addPiece({.at = {far_, 10, far_}, .mesh = "shell"}));
        }
        ASSERT_TRUE(
            f.addPiece({.at = {far_, 10, far_ + 1}, .yaw = between(-20, 20), .mesh = "ramp"}));
        for (int i = 0; i < 3; ++i) {
            const PieceDef crate{.at = {far_ + between(-4, 4), between(10, 13), far_ - 2.5},
                                 .yaw = between(0, 90),
                                 .size = {1, static_cast<float>(between(0.01, 2)), 2}};
            ASSERT_TRUE(f.addPiece(crate));
        }
    }

    void meddle(Fight& f, ActorId actor) {
        const double heading = radians(between(0, 360));
        const double run = speed();
        const Vec3 velocity{static_cast<float>(run * std::sin(heading)), 0,
                            static_cast<float>(run * std::cos(heading))};
        ASSERT_TRUE(isOk(f.setVelocity(actor, velocity, f.now() + between(0, 0.2))));
        const double when = f.now() + between(0, 0.2);
        const double choice = between(0, 1);
        if (choice < 0.4) f.jump(actor, speed(), when);
        if (choice > 0.93) f.start(actor, "ram", when);
    }

    std::mt19937 random_;
    double far_;
    CombatDef def_;
};

TEST(Level, LetsNothingThroughAtAnySpeedOrBeat) {
    // With --gtest_shuffle, each --gtest_repeat tries other rooms.
    const int chosen =
        GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
    const unsigned first = 36 * static_cast<unsigned>(chosen);
    for (unsigned seed = first; seed < first + 36; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Room(seed, std::array{0, 5, 60}[seed / 12 % 3]).play(seed % 2 == 1);
    }
}

}  // namespace
}  // namespace riposte::support
