// Profiles with exact = false: which straight traces there are, and no others.
#include <algorithm>
#include <map>

#include "hits/arena.h"

namespace riposte::hits {
namespace {

/// From the shoulder to each of the sword's sockets.
constexpr std::array kSocketReach{0.5, 1.0, 1.5};
constexpr double kBallRadius = 0.02;

/// At 15 beats a second the sweep turns 60° a beat.
CombatDef tracedKit(ProfileDef profile) {
    CombatDef kit = kitAt(15);
    kit.weapons["sword"].sockets = {
        {"base", "", {0, 0, 0}}, {"mid", "", {0, 0.5F, 0}}, {"tip", "", {0, 1, 0}}};
    profile.exact = false;
    kit.profiles["Trace"] = std::move(profile);
    return kit;
}

double distanceToSegment(Position p, Position from, Position to) {
    const double x = to.x - from.x;
    const double z = to.z - from.z;
    const double s =
        std::clamp(((p.x - from.x) * x + (p.z - from.z) * z) / (x * x + z * z), 0.0, 1.0);
    return std::hypot(from.x + s * x - p.x, from.z + s * z - p.z);
}

/// To the nearest trace of the sweep's first, second or third beat.
double distanceToTraces(Position p, TraceMethod method, int beat) {
    const double now = -90 + 60 * beat;
    double least = 1e9;
    for (std::size_t i = 0; i < kSocketReach.size(); ++i) {
        for (std::size_t j = 0; j < kSocketReach.size(); ++j) {
            const bool between = method == TraceMethod::betweenSockets;
            const bool traced =
                between ? j == i + 1 : (i == j) == (method == TraceMethod::sameSocket);
            if (!traced) continue;
            least = std::min(least,
                             distanceToSegment(p, around(now, kSocketReach[i]),
                                               around(between ? now : now - 60, kSocketReach[j])));
        }
    }
    return least;
}

class EachMethod : public testing::TestWithParam<std::tuple<TraceMethod, ShapeKind>> {};

TEST_P(EachMethod, HitsWhatLiesOnItsTracesAtTheBeatsEndAndNothingElse) {
    const auto [method, kind] = GetParam();
    const double reach = kBallRadius + (kind == ShapeKind::sphere ? 0.06 : 0);
    Arena arena(tracedKit({.method = method, .shape = {kind, 0.06F}}));
    std::map<std::string, int> wanted;  // The beat that hits each ball.
    int spared = 0;
    for (int cell = 0; cell < 66 * 36; ++cell) {
        const int row = cell / 66;
        const Position at{-1.63 + 0.05 * (cell % 66), 0, -0.11 + 0.05 * row};
        int first = 0;
        bool grazed = false;
        for (int beat = 3; beat >= 1; --beat) {
            const double gap = distanceToTraces(at, method, beat) - reach;
            grazed |= std::fabs(gap) < 0.002;
            if (gap < 0) first = beat;
        }
        if (grazed) continue;
        arena.add(std::to_string(cell), "ball", at);
        if (first > 0) wanted[std::to_string(cell)] = first;
        spared += first == 0 ? 1 : 0;
    }
    ASSERT_GT(wanted.size(), 30U);
    ASSERT_GT(spared, 1000);

    must(arena.world.start(arena.a, "wave"));
    must(arena.world.trace(arena.a, "Trace", true));
    arena.runTo(0.2);
    std::map<std::string, int> got;
    for (const Seen& hit : arena.all()) {
        EXPECT_TRUE(got.emplace(hit.target, std::lround(hit.t * 15)).second) << hit.target;
        EXPECT_NEAR(hit.t * 15, got[hit.target], 1e-9);
    }
    EXPECT_EQ(got, wanted);
}

INSTANTIATE_TEST_SUITE_P(FrameTrace, EachMethod,
                         testing::Combine(testing::Values(TraceMethod::sameSocket,
                                                          TraceMethod::betweenSockets,
                                                          TraceMethod::acrossSockets),
                                          testing::Values(ShapeKind::line, ShapeKind::sphere)));

const ProfileDef kTipLine{.sockets = {"tip"}, .shape = {ShapeKind::line}};
/// The middle of the tip's chord from -30° to 30°.
const Position kOnChord = around(0, 1.5 * std::cos(30 * kDegree));

TEST(FrameTrace, FollowsTheChordWhereAnExactOneFollowsTheArc) {
    for (const bool exact : {false, true}) {
        CombatDef kit = tracedKit(kTipLine);
        kit.profiles["Trace"].exact = exact;
        Arena arena(kit);
        arena.add("arc", "ball", around(0, 1.5));
        arena.add("chord", "ball", kOnChord);
        must(arena.world.start(arena.a, "wave"));
        must(arena.world.trace(arena.a, "Trace", true));
        arena.runTo(0.2);
        EXPECT_EQ(arena.victims(), exact ? "arc" : "chord");
    }
}

TEST(FrameTrace, ReportsWhereItEnteredAndTheChordsSpeed) {
    Arena arena(tracedKit(kTipLine));
    arena.add("b", "ball", kOnChord);
    must(arena.world.start(arena.a, "wave"));
    must(arena.world.trace(arena.a, "Trace", true));
    arena.runTo(0.2);
    EXPECT_TRUE(isNear(arena.only().point, {-kBallRadius, 1.2, kOnChord.z}, 0.002));
    EXPECT_TRUE(isNear(arena.only().normal, {-1, 0, 0}, 0.05));
    EXPECT_TRUE(isNear(arena.only().velocity, {1.5F * 15, 0, 0}, 0.05));
}

TEST(FrameTrace, MeetsATargetWhereTheBeatLeavesIt) {
    Arena arena(tracedKit(kTipLine));
    const ActorId leaves = arena.add("leaves", "ball", kOnChord);
    const ActorId arrives = arena.add("arrives", "ball", {0, 0, 3});
    must(arena.world.place(leaves, 0.12, kOnChord, 0));
    must(arena.world.place(leaves, 0.13, {0, 0, 3}, 0));
    must(arena.world.place(arrives, 0.12, {0, 0, 3}, 0));
    must(arena.world.place(arrives, 0.13, kOnChord, 0));
    must(arena.world.start(arena.a, "wave"));
    must(arena.world.trace(arena.a, "Trace", true));
    arena.runTo(0.2);
    EXPECT_EQ(arena.victims(), "arrives");
}

TEST(FrameTrace, RunsFromWhereItWasSwitchedOnToWhereItWasSwitchedOff) {
    Arena arena(tracedKit(kTipLine));
    arena.add("long", "ball", kOnChord);
    arena.add("short", "ball", around(0, 1.5 * std::cos(18 * kDegree)));
    must(arena.world.start(arena.a, "wave"));
    must(arena.world.trace(arena.a, "Trace", true, {}, 0.08));
    must(arena.world.trace(arena.a, "Trace", false, {}, 0.12));
    arena.runTo(0.2);
    EXPECT_EQ(arena.victims(), "short");
    EXPECT_NEAR(arena.only().t, 0.12, 1e-9);
}

TEST(FrameTrace, IsNotDrawnAcrossATeleport) {
    for (const TraceMethod method : {TraceMethod::sameSocket, TraceMethod::acrossSockets}) {
        for (const double time : {0.1, 2.0 / 15}) {  // Inside a beat, and on a mark.
            for (const bool cut : {false, true}) {
                Arena arena(tracedKit({.method = method}));
                arena.add("b", "ball", {2, 0, 1});
                must(arena.world.trace(arena.a, "Trace", true));
                must(arena.world.place(arena.a, 0.09, {}, 0));
                must(arena.world.place(arena.a, time, {4, 0, 0}, 0, cut));
                arena.runTo(0.3);
                EXPECT_EQ(arena.victims(), cut ? "" : "b") << time;
            }
        }
    }
}

TEST(FrameTrace, IsNotDrawnAcrossACutInThePoses) {
    for (const bool cut : {false, true}) {
        Arena arena(tracedKit(kTipLine));
        arena.add("b", "ball", kOnChord);
        must(arena.world.trace(arena.a, "Trace", true));
        must(arena.world.setPose(arena.a, 0, rotorPose(-30)));
        must(arena.world.setPose(arena.a, 0.03, rotorPose(30), {.cut = cut}));
        arena.runTo(0.2);
        EXPECT_EQ(arena.victims(), cut ? "" : "b");
    }
}

TEST(FrameTrace, OfOneInstantHasTheSocketsTrueSpeed) {
    CombatDef kit = tracedKit({.sockets = {"tip"}, .minSpeed = 20});
    kit.actions["wave"].windows = {{.at = 0.12, .profile = "Trace", .damage = "slash"}};
    Arena arena(kit);
    arena.add("b", "ball", around(18, 1.5));
    must(arena.world.start(arena.a, "wave"));
    arena.runTo(0.2);
    const Position tangent = around(18 + 90, 1.5 * kSweepRate);
    EXPECT_TRUE(isNear(arena.only().velocity,
                       {static_cast<float>(tangent.x), 0, static_cast<float>(tangent.z)}, 0.5));
}

TEST(FrameTrace, KeepsItsStartWhenARuleActsInMidBeat) {
    Arena arena(tracedKit(kTipLine));
    const ActorId early = arena.add("early", "ball", around(-60, kOnChord.z));
    arena.add("b", "ball", kOnChord);
    must(arena.world.start(arena.a, "wave"));
    must(arena.world.trace(arena.a, "Trace", true));
    must(arena.world.forget(arena.a, 1, early, 0.12));
    arena.runTo(0.2);
    EXPECT_EQ(arena.victims(), "early b");
}

TEST(FrameTrace, OneThatWasTooSlowDoesNotHoldBackTheNext) {
    CombatDef kit = tracedKit({.sockets = {"tip"}, .minSpeed = 5});
    kit.world.beat = 240;
    Arena arena(kit);
    arena.add("b", "ball", around(0, 1.5));
    must(arena.world.trace(arena.a, "Trace", true));
    must(arena.world.setPose(arena.a, 1.0 / 240, rotorPose(0)));
    must(arena.world.setPose(arena.a, 2.0 / 240, rotorPose(30)));
    arena.runTo(0.1);
    EXPECT_NEAR(arena.only().t, 2.0 / 240, 1e-9);
}

}  // namespace
}  // namespace riposte::hits
