// The built-in mover on open ground, and bodies against each other. Gravity is 19.6 m/s², braking
// 40 m/s², and a body 0.35 m in radius.
#include "fight.h"

namespace riposte::support {
namespace {

TEST(Walking, ChangesVelocityInsideABeatAndIgnoresItsVerticalPart) {
    Fight f(kit());
    const ActorId a = f.add({.key = "a", .rig = "post", .velocity = {3, 5, 0}});
    f.setVelocity(a, {0, 0, -2}, 0.505);
    f.runTo(1);
    EXPECT_TRUE(isNear(f.at(a), {1.515, 0, -0.99}));
    EXPECT_TRUE(isNear(f.of(a).velocity, {0, 0, -2}));
}

TEST(Walking, StopsUnderLockMoveAndAtDeath) {
    Fight f(kit());
    const ActorId a = f.add({.key = "a", .rig = "post", .velocity = {1, 0, 0}, .health = 1});
    f.addTag(a, "Lock.Move", 0.105);
    f.removeTag(a, "Lock.Move", 0.305);
    f.hurt(a, 1, {}, 0.705);
    f.runTo(1);
    EXPECT_TRUE(isNear(f.at(a), {0.505, 0, 0}));
}

TEST(Turning, GoesTheShortWayAtItsRateAndWaitsForLockTurn) {
    Fight f(kit("rig.slow.turn_rate = 100"));
    const ActorId a = f.add({.key = "a", .rig = "slow", .yaw = 160});
    f.aim(a, -140, {});
    f.addTag(a, "Lock.Turn", 0.3);
    f.removeTag(a, "Lock.Turn", 0.5);
    f.runTo(0.1);
    EXPECT_NEAR(f.of(a).yaw, 170, 1e-6);
    f.runTo(0.5);
    EXPECT_NEAR(f.of(a).yaw, -170, 1e-6);
    EXPECT_EQ(f.of(a).aimYaw, -140);
    f.runTo(1);
    EXPECT_NEAR(f.of(a).yaw, -140, 1e-6);
}

// 9.8 m/s rises 2.45 m in 0.5 s.
TEST(Jumping, IsAParabolaThatCanBeSteeredButNotRepeated) {
    for (const double start : {0.1, 0.105}) {
        Fight f(kit());
        const ActorId a = f.add({.key = "a", .rig = "post"});
        f.jump(a, 9.8F, start);
        f.jump(a, 9.8F, 0.3);
        f.jump(a, 9.8F, 0.305);
        f.setVelocity(a, {2, 0, 0}, 0.4);
        f.runTo(0.6);
        EXPECT_TRUE(isNear(f.at(a), {0.4, 2.45, 0}, 3e-4));
        EXPECT_TRUE(f.of(a).airborne);
        f.runTo(1.2);
        EXPECT_TRUE(isNear(f.at(a), {1.6, 0, 0}));
        EXPECT_FALSE(f.of(a).airborne);
    }
}

TEST(Jumping, IsStoppedByLockJumpAndByASlide) {
    Fight f(kit());
    const ActorId locked = f.add({.key = "a", .rig = "post", .tags = {"Lock.Jump"}});
    const ActorId sliding = f.add({.key = "b", .rig = "rotor", .at = {9, 0, 0}});
    f.start(sliding, "lunge_punch");
    for (const ActorId actor : {locked, sliding}) f.jump(actor, 9.8F, 0.05);
    f.runTo(0.3);
    EXPECT_EQ(f.at(locked).y, 0);
    EXPECT_EQ(f.at(sliding).y, 0);
}

/// `b` is struck at time 0, and so launched at the mark after.
ActorId strike(Fight& f, ActorDef victim) {
    const Position at = victim.at;
    const ActorId a = f.add({.key = "a",
                             .rig = "post",
                             .at = {at.x, at.y, at.z - 1},
                             .movement = Movement::kinematic,
                             .weapons = {{"right", "ram"}}});
    victim.key = "b";
    victim.rig = "post";
    const ActorId b = f.add(victim);
    f.start(a, "ram");
    return b;
}

CombatDef ramKit(const std::string& damage) {
    return kit(R"(
        action.ram = { duration = 1, windows = [{ at = 0 }] }
        weapon.ram.hitboxes.ram.strike = [{ offset = [0, 1, 1], radius = 0.1 }]
        weapon.ram.damage.ram = { amount = 0, )" +
               damage + " }");
}

TEST(Knockback, WithLiftLandsWhereTheParabolaDoesAndThenWalkingResumes) {
    for (const double far : {0.0, 100'000.0}) {
        Fight f(ramKit("knockback = 6, lift = 4.9"));
        const ActorId b = strike(f, {.at = {far, 0, far}});
        f.setVelocity(b, {1, 0, 0}, 0.1);
        f.runTo(kBeat + 0.25);
        EXPECT_TRUE(isNear(f.at(b), {far, 0.6125, far + 1.5}, 1e-4));
        f.runTo(kBeat + 1);
        EXPECT_TRUE(isNear(f.at(b), {far + 0.5, 0, far + 3}, 1e-4));
    }
}

TEST(Knockback, WithoutLiftSlidesAfterTheHitStop) {
    Fight f(ramKit("knockback = 8, hit_stop = 0.1"));
    const ActorId b = strike(f, {});
    f.setVelocity(b, {1, 0, 0}, 0.05);
    f.runTo(kBeat + 0.1);
    EXPECT_TRUE(isNear(f.at(b), {0, 0, 0}));
    f.runTo(kBeat + 0.5);  // 0.2 s of slide, and 0.2 s of walking.
    EXPECT_TRUE(isNear(f.at(b), {0.2, 0, 0.8}));
}

TEST(Knockback, EndsAgainstAWallWithoutABounce) {
    for (const char* damage : {"knockback = 20", "knockback = 20, lift = 5"}) {
        Fight f(ramKit(damage));
        f.addBox({-5, 0, 2}, {5, 5, 2.01});
        const ActorId b = strike(f, {});
        f.runTo(1);
        EXPECT_TRUE(isNear(f.at(b), {0, 0, 1.65}, 0.003)) << damage;
    }
}

// At 45°, the part along the wall is that of an open slide: 20² / 80 / √2.
TEST(Knockback, KeepsItsPartAlongAWall) {
    Fight f(ramKit("knockback = 20"));
    f.addBox({-9, 0, 1}, {9, 5, 2});
    const ActorId b = strike(f, {});
    f.aim(f.find("a"), 45, {});
    f.teleport(f.find("a"), {-0.7, 0, -0.7});
    f.runTo(1);
    EXPECT_TRUE(isNear(f.at(b), {3.5355, 0, 0.65}, 0.005));
}

TEST(Knockback, DropsAtAnotherBody) {
    Fight f(ramKit("knockback = 20, lift = 2"));
    const ActorId b = strike(f, {});
    const ActorId c = f.add({.key = "c", .rig = "post", .at = {0, 0, 2}});
    f.runTo(1);
    EXPECT_TRUE(isNear(f.at(b), {0, 0, 1.3}, 0.002));
    EXPECT_TRUE(isNear(f.at(c), {0, 0, 2}));
}

TEST(Knockback, IntoACrackNarrowerThanTheBodyLetsItWalkOut) {
    Fight f(ramKit("knockback = 2, lift = 4.9"));
    f.addBox({-5, 0, -5}, {5, 3, 0.9});
    f.addBox({-5, 0, 1.2}, {5, 3, 9});
    const ActorId b = strike(f, {.at = {0, 3, 0}});
    f.setVelocity(b, {0, 0, 3}, 2);
    f.runTo(3);
    EXPECT_GT(f.at(b).z, 3);
    EXPECT_NEAR(f.at(b).y, 3, 1e-4);
}

TEST(HitStop, HoldsAFallInMidAir) {
    Fight f(ramKit("hit_stop = 0.2"));
    const ActorId b = strike(f, {.at = {0, 10, 0}});
    f.runTo(0.2);
    EXPECT_TRUE(f.of(b).frozen);
    EXPECT_NEAR(f.at(b).y, 10 - 9.8 * kBeat * kBeat, 1e-5);
    f.runTo(0.7);
    EXPECT_NEAR(f.at(b).y, 10 - 9.8 * 0.5 * 0.5, 1e-4);
}

TEST(RootMotion, StopsAtAWallAndDoesNotCatchUp) {
    Fight f(kit("action.dash = { clip = 'dash', root_motion = 'root' }"));
    const PieceId wall = f.addBox({-5, 0, 1}, {5, 3, 1.01});
    const ActorId a = f.add({.key = "a", .rig = "rotor"});
    f.start(a, "dash");
    f.removePiece(wall, 0.3);
    f.runTo(0.3);
    EXPECT_TRUE(isNear(f.at(a), {0, 0, 0.65}, 0.003));
    f.runTo(1);  // 0.1 s of the dash was left, at 5 m/s.
    EXPECT_TRUE(isNear(f.at(a), {0, 0, 1.15}, 0.003));
}

TEST(Bodies, MeetHeadOnAtAnySpeedAndBeat) {
    for (const char* beat : {"0", "5", "60"}) {
        for (const float speed : {2.0F, 300.0F, 3000.0F}) {
            Fight f(kit(std::string("world.beat = ") + beat));
            const ActorId a = f.add({.key = "a", .rig = "post", .velocity = {0, 0, 3 * speed}});
            const ActorId b =
                f.add({.key = "b", .rig = "post", .at = {0, 0, 4.7}, .velocity = {0, 0, -speed}});
            f.runTo(1);
            EXPECT_TRUE(isNear(f.at(a), {0, 0, 3}, 0.002)) << beat << " " << speed;
            EXPECT_TRUE(isNear(f.at(b), {0, 0, 3.7}, 0.002)) << beat << " " << speed;
        }
    }
}

TEST(Bodies, InARowWalkAsOneAndQueueAtAWall) {
    Fight f(kit("world.beat = 5"));
    f.addBox({-5, 0, 10}, {5, 3, 11});
    std::vector<ActorId> row;
    for (const char* key : {"c", "a", "d", "b"}) {
        const double z = -0.71 * static_cast<double>(row.size());
        row.push_back(f.add({.key = key, .rig = "post", .at = {0, 0, z}, .velocity = {0, 0, 5}}));
    }
    f.runTo(1);
    EXPECT_NEAR(f.at(row[3]).z, 5 - 3 * 0.71, 1e-4);
    f.runTo(3);
    for (std::size_t i = 0; i < row.size(); ++i)
        EXPECT_NEAR(f.at(row[i]).z, 9.65 - 0.7 * static_cast<double>(i), 0.003);
}

TEST(Bodies, ThatOverlapMayOnlyPart) {
    Fight f(kit());
    const ActorId a = f.add({.key = "a", .rig = "post", .velocity = {0, 0, 1}});
    f.add({.key = "b", .rig = "post", .at = {0, 0, 0.3}});
    const ActorId c = f.add({.key = "c", .rig = "post", .at = {9, 0, 0}, .velocity = {1, 0, 0}});
    f.add({.key = "d", .rig = "post", .at = {9, 0, 0}});
    f.setVelocity(a, {0, 0, -1}, 0.5);
    f.runTo(1);
    EXPECT_TRUE(isNear(f.at(a), {0, 0, -0.5}));
    EXPECT_TRUE(isNear(f.at(c), {10, 0, 0}));
}

TEST(Bodies, OfTheDeadTheKinematicAndThoseOverheadStopNobodyButTheHostsDo) {
    Fight f(kit());
    f.addBox({-1, 1.9, 5}, {1, 2, 7});
    const ActorId a = f.add({.key = "a", .rig = "post", .velocity = {0, 0, 10}});
    f.add({.key = "dead", .rig = "post", .at = {0, 0, 2}, .health = 0});
    f.add({.key = "ghost", .rig = "post", .at = {0, 0, 4}, .movement = Movement::kinematic});
    f.add({.key = "upstairs", .rig = "post", .at = {0, 2, 6}});
    ASSERT_TRUE(f.spawn({.key = "host's", .rig = "post", .at = {0, 0, 9}}));
    f.runTo(1);
    EXPECT_TRUE(isNear(f.at(a), {0, 0, 8.3}, 0.002));
}

}  // namespace
}  // namespace riposte::support
