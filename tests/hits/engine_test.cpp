// The engine in charge: its clock, its poses and its placements.
#include "hits/arena.h"

namespace riposte::hits {
namespace {

constexpr double kFrame = 1.0 / 30;

/// `slash` on the host's clock, open from 0.06 s to 0.14 s, at a post straight ahead.
class HostClock : public AtAnyBeat {
protected:
    HostClock() { kit.actions["slash"].windows = {{.from = 0.06, .to = 0.14}}; }

    [[nodiscard]] Arena started() const {
        Arena arena(kit);
        arena.add("b", "post", around(0, 1.2));
        must(arena.world.start(arena.a, "slash", {}, {.hostClock = true}));
        return arena;
    }

    /// One frame for each position.
    static void play(Arena& arena, std::initializer_list<double> positions) {
        for (const double position : positions) {
            must(arena.world.setPlayback(arena.a, position, kFrame));
            arena.step(kFrame);
        }
    }

    const double touch = sweepTouchesPostAt(0);
};

TEST_P(HostClock, AStepOverAWholeWindowStillHits) {
    Arena arena = started();
    play(arena, {0.03, 0.33});
    arena.runTo(1);
    EXPECT_NEAR(arena.only().t, kFrame + (touch - 0.03) / 9, kSweepBand / 9);
    EXPECT_EQ(must(arena.world.state(arena.a)).openWindows, 0);
}

TEST_P(HostClock, AStallKeepsTheWindowOpenAndTheBladeStill) {
    Arena arena = started();
    play(arena, {0.07, 0.07, 0.07});
    arena.runTo(1);  // No word from the host is a stall too.
    EXPECT_EQ(arena.victims(), "");
    EXPECT_NEAR(must(arena.world.state(arena.a)).actionTime, 0.07, 1e-8);
    EXPECT_EQ(must(arena.world.state(arena.a)).openWindows, 1);
    play(arena, {0.07 + kFrame});
    arena.runTo(2);
    EXPECT_NEAR(arena.only().t, 1 + touch - 0.07, kSweepBand);
}

TEST_P(HostClock, AStallStopsTheRehitDelay) {
    kit.actions["slash"].windows[0].policy = Policy::unlimited;
    Arena arena = started();
    play(arena, {0.08});
    arena.runTo(1);
    EXPECT_EQ(arena.victims(), "b");
}

TEST_P(HostClock, ASeekCrossesNoWindow) {
    Arena arena = started();
    play(arena, {0.03});
    must(arena.world.seek(arena.a, 0.3));
    play(arena, {0.33});
    arena.runTo(1);
    EXPECT_EQ(arena.victims(), "");
    EXPECT_NEAR(must(arena.world.state(arena.a)).actionTime, 0.33, 1e-8);
}

TEST_P(HostClock, ASeekInsideAWindowIsNotSwept) {
    Arena arena = started();
    play(arena, {0.07});
    must(arena.world.seek(arena.a, 0.13));
    play(arena, {0.2});
    arena.runTo(1);
    EXPECT_EQ(arena.victims(), "");
}

TEST_P(HostClock, ASeekIntoAWindowOpensIt) {
    Arena arena = started();
    must(arena.world.seek(arena.a, 0.1, 0.21));
    arena.runTo(1);
    EXPECT_NEAR(arena.only().t, 0.21, 1e-9);
}

TEST_P(HostClock, GoingBackIsASeekAndTheWindowThenIsANewSwing) {
    Arena arena = started();
    play(arena, {0.3, 0, 0.3});
    arena.runTo(1);
    ASSERT_EQ(arena.victims(), "b b");
    EXPECT_EQ(arena.all()[1].swing, 2U);
    EXPECT_NEAR(arena.all()[1].t, 2 * kFrame + touch / 9, kSweepBand / 9);
}

TEST_P(HostClock, TheActionEndsAsItsClockPassesItsDuration) {
    for (const double position : {0.5, 0.9}) {
        Arena arena = started();
        play(arena, {0.1, position});
        arena.runTo(1);
        EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::finished);
        EXPECT_NEAR(arena.only(EventKind::ended).t, kFrame * (1 + 0.4 / (position - 0.1)), 1e-8);
    }
}

TEST_P(HostClock, AnInstantCountsWhereverTheClockStops) {
    for (const double instant : {0.0, 0.1, 0.25, 0.5}) {
        kit.actions["slash"] = {.duration = 0.5, .windows = {{.at = instant}}};
        Arena arena = started();
        play(arena, {0, 0.1, 0.1, 0.5});
        arena.runTo(1);
        EXPECT_EQ(arena.victims(), "b") << instant;
    }
}

INSTANTIATE_TEST_SUITE_P(Beat, HostClock, beats(), testing::PrintToStringParamName());

/// A window of the host's is open, with a post straight ahead.
class HostPoses : public AtAnyBeat {
protected:
    [[nodiscard]] Arena opened() const {
        Arena arena(kit);
        arena.add("b", "post", around(0, 1.2));
        must(arena.world.open(arena.a, {.hitboxes = "slash"}));
        return arena;
    }
};

TEST_P(HostPoses, BetweenTwoTheBladeFollowsTheArcInEitherSpace) {
    for (const Space space : {Space::parent, Space::model}) {
        Arena arena = opened();
        // A straight line between the two poses would pass 0.3 m short of it.
        for (const auto& [time, degrees] : {std::pair(0.0, -81.0), std::pair(0.18, 81.0)}) {
            std::vector<Transform> pose = rotorPose(degrees);
            if (space == Space::model) must(toModelSpace(rotorModel(), pose));
            must(arena.world.setPose(arena.a, time, pose, {.space = space}));
        }
        arena.runTo(0.18);
        EXPECT_NEAR(arena.only().t, sweepTouchesPostAt(0) - 0.01, kSweepBand);
        EXPECT_TRUE(arena.all(EventKind::warning).empty());
    }
}

TEST_P(HostPoses, ACutIsNotSwept) {
    for (const double time : {0.1, 0.11}) {  // At the last pose's own time, and after it.
        Arena arena = opened();
        must(arena.world.setPose(arena.a, 0, rotorPose(-90)));
        must(arena.world.setPose(arena.a, 0.1, rotorPose(-40)));
        must(arena.world.setPose(arena.a, time, rotorPose(40), {.cut = true}));
        must(arena.world.setPose(arena.a, 0.2, rotorPose(90)));
        arena.add("before", "ball", around(-45, 1));
        arena.add("beyond", "ball", around(45, 1));
        arena.runTo(0.2);
        EXPECT_EQ(arena.victims(), "before beyond");
    }
}

TEST_P(HostPoses, PlacementsTurnTheShortWayAndAreSwept) {
    Arena arena(kit);
    arena.add("behind", "post", around(180, 1.2));
    arena.add("ahead", "post", around(0, 1.2));
    must(arena.world.place(arena.a, 0, {}, 135));
    must(arena.world.place(arena.a, 0.1, {}, -135));
    must(arena.world.open(arena.a, {.hitboxes = "slash"}));
    arena.runTo(0.1);
    EXPECT_EQ(arena.victims(), "behind");
    EXPECT_NEAR(arena.only().t, sweepTouchesPostAt(-45), kSweepBand);
}

TEST_P(HostPoses, ABadOneIsRefusedAndChangesNothing) {
    Arena arena = opened();
    must(arena.world.setPose(arena.a, 0.01, rotorPose(-81)));
    std::vector<Transform> broken = rotorPose(0);
    broken[kShoulder].rotation.x = NAN;
    EXPECT_NE(arena.world.setPose(arena.a, 0.02, broken).message.find("shoulder"),
              std::string::npos);
    EXPECT_EQ(arena.world.setPose(arena.a, 0, rotorPose(0)).code, ErrorCode::invalidArgument);
    EXPECT_EQ(arena.world.setPose(arena.a, 0.02, {}).code, ErrorCode::invalidArgument);
    must(arena.world.setPose(arena.a, 0.19, rotorPose(81)));
    arena.runTo(0.19);
    EXPECT_NEAR(arena.only().t, sweepTouchesPostAt(0), kSweepBand);
}

TEST_P(HostPoses, AStalePoseWarnsOnceASwingAndOnlyUnderALiveHitbox) {
    Arena arena(kit);
    must(arena.world.setPose(arena.a, 0, rotorPose(0)));
    arena.runTo(1);
    for (const std::size_t swings : {1U, 2U}) {
        const WindowId window = must(arena.world.open(arena.a, {.hitboxes = "slash"}));
        for (int frame = 0; frame < 30; ++frame) arena.step(kFrame);
        must(arena.world.close(window));
        arena.step(1);
        ASSERT_EQ(arena.all(EventKind::warning).size(), swings);
    }
    EXPECT_NE(arena.all(EventKind::warning)[0].message.find("not refreshed"), std::string::npos);
}

/// Each of a row of fighters waves its arm, which is its hurtbox, while `a` runs by and slashes.
std::vector<Seen> runPast(CombatDef kit, bool onlyAsAsked, int& poses) {
    kit.rigs["rotor"].hurtboxes = {{"arm", {.bone = "hand", .length = 0.5F, .radius = 0.05F}}};
    kit.actions["slash"] = {.duration = 0.4, .windows = {{.from = 0.1}}};
    kit.world.apply.interrupt = false;
    Arena arena(kit);
    for (int i = 0; i < 60; ++i) arena.add("t" + std::to_string(i), "rotor", {1.0, 0, 2.1 * i});
    for (int frame = 0; frame < 360; ++frame) {
        const double end = (frame + 1) * kFrame;
        must(arena.world.place(arena.a, end, {0, 0, 10 * end}, 0));
        if (frame % 15 == 10) must(arena.world.start(arena.a, "slash"));
        const auto asked = must(arena.world.actorsNeedingPoses(kFrame));
        for (const ActorId actor :
             onlyAsAsked ? std::vector(asked.begin(), asked.end()) : arena.world.actors()) {
            must(arena.world.setPose(actor, end, rotorPose(700 * end + 50 * actor.index)));
            ++poses;
        }
        arena.step(kFrame);
    }
    EXPECT_TRUE(arena.all(EventKind::warning).empty());
    return arena.all();
}

TEST_P(HostPoses, PosingOnlyThoseAskedForLosesNoHit) {
    int everyPose = 0;
    int askedPoses = 0;
    const std::vector<Seen> wanted = runPast(kit, false, everyPose);
    const std::vector<Seen> got = runPast(kit, true, askedPoses);
    ASSERT_GE(wanted.size(), 8U);
    ASSERT_EQ(got.size(), wanted.size());
    for (std::size_t i = 0; i < got.size(); ++i) {
        EXPECT_EQ(got[i].target, wanted[i].target);
        EXPECT_EQ(got[i].t, wanted[i].t);
    }
    EXPECT_LT(askedPoses, everyPose / 2);
}

INSTANTIATE_TEST_SUITE_P(Beat, HostPoses, beats(), testing::PrintToStringParamName());

}  // namespace
}  // namespace riposte::hits
