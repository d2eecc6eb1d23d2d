// The engine in charge: its poses, its placements and its windows, with no action playing.
#include <algorithm>
#include <array>

#include "support/arena.h"

namespace riposte::support {
namespace {

/// The rotor with no clips and no actions, in a world that applies nothing.
CombatDef detectionKit(double beat) {
    CombatDef kit = rotorKitAtBeat(beat);
    kit.world.apply = {false, false, false, false};
    kit.actions.clear();
    kit.rigs["rotor"].model = std::make_shared<Model>(Model{rotorModel().bones, {}});
    return kit;
}

class HostPoses : public testing::TestWithParam<double> {
protected:
    /// Turns the arm to `degrees` over the next tenth of a second.
    void swingTo(double degrees, PoseOptions options = {}) {
        std::vector<Transform> pose = rotorPose(degrees);
        if (options.space == Space::model) {
            const double radians = degrees * std::numbers::pi / 180;
            const Vec3 out{static_cast<float>(std::sin(radians)), 0,
                           static_cast<float>(std::cos(radians))};
            // The shoulder's yaw after the hand's quarter turn about X.
            const Quat yaw = yawed(degrees);
            const Quat hand{yaw.w, yaw.y, -yaw.y, yaw.w};
            pose[kHand] = {hand, {out.x / 2, 1.2F, out.z / 2}};
            pose[kLink] = {hand, {out.x, 1.2F, out.z}};
        }
        must(arena->setPose(attacker, arena->now() + 0.1, pose, options));
        arena.step(0.1);
    }

    void SetUp() override { must(arena->setPose(attacker, 0, rotorPose(-90))); }

    WindowId open(When when = {}) {
        return must(arena->open(attacker, {.hitboxes = "slash"}, when));
    }

    Arena arena{detectionKit(GetParam())};
    ActorId attacker = arena.spawn(swordsman("attacker"));
    ActorId post = arena.spawn(postAt("post", 0));
};

TEST_P(HostPoses, DetectionOnlyReportsAHitAndAppliesNothing) {
    open();
    swingTo(0);
    const Event hit = arena.only(EventKind::hit);
    EXPECT_NEAR(hit.t, sweepTouchesPostAt(0), kSweepBand);
    EXPECT_EQ(hit.actor, attacker);
    EXPECT_EQ(hit.target, post);
    EXPECT_EQ(hit.action, "");
    EXPECT_EQ(hit.weapon, "sword");
    EXPECT_EQ(hit.hurtbox, "body");
    EXPECT_EQ(hit.swing, 1);
    EXPECT_EQ(hit.damage, 10);
    // The blade is asin(1/3) short of +Z, and touches 1.131 m out, at 5π radians a second.
    EXPECT_TRUE(isNear(hit.point, {-0.33, 1.2, 1.0833}, 0.02));
    EXPECT_TRUE(isNear(hit.normal, {-0.9428F, 0, -0.3333F}, 0.05));
    EXPECT_TRUE(isNear(hit.velocity, {16.755F, 0, 5.924F}, 1));
    EXPECT_EQ(must(arena->state(post)).health, 100);
    EXPECT_EQ(arena.events().size(), 1);
}

TEST_P(HostPoses, TheTipFollowsAnArcInEitherSpace) {
    // Half way between two poses 90° apart, a chord would fall 44 cm short of the ball.
    must(arena->remove(post));
    arena.spawn({.key = "ball", .rig = "ball", .at = {-1.1, 0, 1.1}});
    for (const Space space : {Space::parent, Space::model}) {
        const WindowId window = open();
        swingTo(0, {space});
        must(arena->close(window));
        swingTo(-90, {space});
    }
    // By the cosine rule, the tip is 7 cm from the ball 1.594° before its bearing.
    const std::vector<Event> hits = arena.events(EventKind::hit);
    ASSERT_EQ(hits.size(), 2);
    EXPECT_NEAR(hits[0].t, (45 - 1.594) / 900, 0.00015);
    EXPECT_NEAR(hits[1].t, 0.2 + (45 - 1.594) / 900, 0.00015);
}

TEST_P(HostPoses, ACutIsNotSwept) {
    arena.spawn(postAt("landed on", 60));
    open();
    swingTo(60, {.cut = true});
    swingTo(60);
    const Event hit = arena.only(EventKind::hit);
    EXPECT_EQ(hit.targetKey, "landed on");
    EXPECT_NEAR(hit.t, 0.1, 1e-9);
}

TEST_P(HostPoses, AWindowOpensAndClosesInsideAStep) {
    arena.spawn(postAt("before", -80));
    arena.spawn(postAt("during", -20));
    must(arena->close(open(0.04), 0.07));
    swingTo(0);
    const Event hit = arena.only(EventKind::hit);
    EXPECT_EQ(hit.targetKey, "during");
    EXPECT_NEAR(hit.t, sweepTouchesPostAt(-20), kSweepBand);
    EXPECT_EQ(must(arena->state(attacker)).openWindows, 0);
}

TEST_P(HostPoses, AWindowThatIsClosedBeforeItsTimeNeverOpens) {
    const WindowId window = open(0.05);
    must(arena->close(window, 0.02));
    swingTo(0);
    EXPECT_TRUE(arena.events(EventKind::hit).empty());
    EXPECT_EQ(must(arena->state(attacker)).openWindows, 0);
    EXPECT_EQ(arena->close(window).code, ErrorCode::staleHandle);
}

TEST_P(HostPoses, OnlyAnOpenWindowCanBeClosed) {
    const WindowId first = open(), second = open();
    swingTo(-90);
    must(arena->close(second));
    swingTo(-90);
    EXPECT_EQ(arena->close(second).code, ErrorCode::staleHandle);
    EXPECT_EQ(must(arena->state(attacker)).openWindows, 1);
    must(arena->close(first));
    swingTo(-90);
    EXPECT_EQ(arena->close(first).code, ErrorCode::staleHandle);
    EXPECT_EQ(must(arena->state(attacker)).openWindows, 0);
}

TEST_P(HostPoses, ARestoreForgetsAWindowThatWasOpenedLater) {
    const std::vector<std::byte> before = snapshotOf(*arena);
    const WindowId window = open();
    swingTo(-90);
    must(arena->restore(before));
    EXPECT_EQ(arena->close(window).code, ErrorCode::staleHandle);
}

TEST_P(HostPoses, OverlappingWindowsAreOneSwingAndAGapMakesTwo) {
    must(arena->close(open(0), 0.12));
    must(arena->close(open(0.11), 0.15));
    must(arena->close(open(0.16), 0.19));
    swingTo(0);
    swingTo(0);
    const std::vector<Event> hits = arena.events(EventKind::hit);
    ASSERT_EQ(hits.size(), 2);
    EXPECT_EQ(hits[0].swing, 1);
    EXPECT_EQ(hits[1].swing, 2);
    EXPECT_NEAR(hits[1].t, 0.16, 1e-9);
}

TEST_P(HostPoses, AWindowGoesOnAfterAnotherHasClosedInsideAStep) {
    const WindowId brief = must(arena->open(attacker, {.hitboxes = "slash", .group = 1}));
    open();
    must(arena->close(brief, 0.095));
    swingTo(-90);
    swingTo(0);
    const Event hit = arena.only(EventKind::hit);
    EXPECT_NEAR(hit.t, 0.1 + sweepTouchesPostAt(0), kSweepBand);
    EXPECT_EQ(hit.group, 0);
}

TEST_P(HostPoses, ASwingPassesThroughWhomItIgnores) {
    const std::array ignore{post};
    arena.spawn(postAt("other", -30));
    must(arena->open(attacker, {.hitboxes = "slash"}, {}, ignore));
    swingTo(0);
    EXPECT_EQ(arena.only(EventKind::hit).targetKey, "other");
}

TEST_P(HostPoses, AStalePoseUnderALiveHitboxWarnsOnce) {
    arena.run(0.2);
    EXPECT_TRUE(arena.events().empty());
    open();
    arena.run(0.3);
    EXPECT_EQ(arena.only(EventKind::warning).actor, attacker);
}

TEST_P(HostPoses, APlacedActorGoesStraightUnlessCut) {
    must(arena->place(post, 0, {-3, 0, 2}, 0));
    open();
    must(arena->place(post, 0.1, {-1, 0, -2}, 0, true));
    swingTo(-90);
    EXPECT_TRUE(arena.events().empty());
    // At 40 m/s along Z, it is 0.4 m from the blade's line after 1.6 m.
    must(arena->place(post, 0.2, {-1, 0, 2}, 0));
    swingTo(-90);
    EXPECT_NEAR(arena.only(EventKind::hit).t, 0.14, 0.002 / 40);
}

TEST_P(HostPoses, OnlyThoseNearALiveHitboxNeedPoses) {
    const ActorId near = arena.spawn(swordsman("near", {1, 0, 0}));
    const ActorId far = arena.spawn(swordsman("far", {100, 0, 0}));
    for (const ActorId id : {near, far}) must(arena->setPose(id, 0, rotorPose(0)));
    EXPECT_TRUE(must(arena->actorsNeedingPoses(0.1)).empty());
    open(0.05);
    const std::span<const ActorId> needed = must(arena->actorsNeedingPoses(0.1));
    EXPECT_EQ(std::ranges::count(needed, attacker), 1);
    EXPECT_EQ(std::ranges::count(needed, near), 1);
    EXPECT_EQ(std::ranges::count(needed, far), 0);
}

INSTANTIATE_TEST_SUITE_P(Beat, HostPoses, testing::Values(0, 10, 60),
                         testing::PrintToStringParamName());

TEST(ThinShapes, ABareLineGetsTheNormalOfTheFaceThatItMeets) {
    // The tip, 1.5 m out, reaches the face at z = 1.3 acos(1.3 / 1.5) = 29.93° short of +Z.
    CombatDef kit = rotorKit();
    kit.weapons["sword"].hitboxes["slash"].strike[0].capsule.radius = 0;
    kit.rigs["crate"].hurtboxes = {{"crate", {.offset = {0, 1.2F, 0}}, Vec3{2, 1, 0.2F}}};
    for (const float speed : {0.01F, 1.0F, 10.0F}) {
        kit.actions["slash"].rate = speed;
        Arena arena(kit);
        arena.spawn({.key = "crate", .rig = "crate", .at = {0, 0, 1.5}});
        must(arena->start(arena.spawn(swordsman("attacker")), "slash"));
        arena.run(0.2 / speed);
        const Event hit = arena.only(EventKind::hit);
        EXPECT_NEAR(hit.t * speed, (90 - 29.93) / 900, 0.00018);
        EXPECT_TRUE(isNear(hit.normal, {0, 0, -1}, 0.01)) << "At a rate of " << speed;
    }
}

TEST(ThinShapes, APointThatPassesThroughATriangleSparks) {
    CombatDef kit = rotorKit();
    kit.weapons["sword"].hitboxes["slash"].spark = {{.offset = {0, 1, 0}}};
    kit.meshes["pane"] = {{{0, 1, 1}, {0, 1, 2}, {0, 2, 1.5F}}, {{0, 1, 2}}};
    Arena arena(kit);
    must(arena->addPiece({.mesh = "pane"}));
    must(arena->start(arena.spawn(swordsman("attacker")), "slash", 0.004));
    arena.run(0.3);
    const Event spark = arena.only(EventKind::spark);
    EXPECT_NEAR(spark.t, 0.104, 0.002 / 23.5);
    EXPECT_TRUE(isNear(spark.point, {0, 1.2, 1.5}, 0.002));
    EXPECT_TRUE(isNear(spark.normal, {-1, 0, 0}, 0.01));
}

}  // namespace
}  // namespace riposte::support
