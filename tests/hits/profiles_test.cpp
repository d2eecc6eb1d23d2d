// Trace profiles: their options, and the host's calls on them before and during a trace.
#include "hits/arena.h"

namespace riposte::hits {
namespace {

/// The sweep passes -45° at 0.05 s and 45° at 0.15 s; calls at 0.1 s fall between the two. Balls
/// stand there on the circles of the sword's `tip` (1.5 m) and the rig's `knuckle` (0.5 m).
class Profiles : public AtAnyBeat {
protected:
    Profiles() {
        kit.weapons["sword"].sockets = {{"tip", "", {0, 1, 0}}};
        kit.weapons["dagger"].sockets = {{"tip", "", {0, 0.5F, 0}}};
        kit.rigs["rotor"].sockets = {{"knuckle", "hand"}};
        kit.rigs["rotor"].slots.push_back({"left", "hand"});
        kit.profiles["Blade"] = {};
    }

    [[nodiscard]] Arena waving() const {
        Arena arena(kit);
        for (const auto& [name, reach] : {std::pair("far", 1.5), std::pair("near", 0.5)}) {
            arena.add(name + std::string("1"), "ball", around(-45, reach));
            arena.add(name + std::string("2"), "ball", around(45, reach));
        }
        must(arena.world.start(arena.a, "wave"));
        return arena;
    }

    [[nodiscard]] Arena tracing() const {
        Arena arena = waving();
        must(arena.world.trace(arena.a, "Blade", true));
        return arena;
    }

    static std::string finish(Arena& arena) {
        arena.runTo(0.3);
        return arena.victims();
    }

    static int openWindows(const Arena& arena) {
        return must(arena.world.state(arena.a)).openWindows;
    }
};

TEST_P(Profiles, HitOncePerTargetAndCarryNoDamageUnlessARowIsNamed) {
    for (const std::string row : {"", "slash"}) {
        Arena arena = waving();
        must(arena.world.trace(arena.a, "Blade", true, row));
        ASSERT_EQ(finish(arena), "far1 far2");
        const Seen hit = arena.all()[0];
        // Two centres on one circle touch at a chord of 0.1 + 0.02.
        EXPECT_NEAR(hit.t, 0.05 - 2 * std::asin(0.06 / 1.5) / kSweepRate, 1e-4);
        EXPECT_EQ(hit.damage, row.empty() ? 0 : 10);
        EXPECT_EQ(hit.profile, "Blade");
        EXPECT_EQ(hit.weapon, "sword");
    }
}

TEST_P(Profiles, MinSpeedSparesWhatTheSlowerSocketMeets) {
    // The tip moves at 23.6 m/s and the knuckle at 7.85.
    kit.profiles["Blade"].sockets = {"knuckle", "tip"};
    for (const auto& [speed, victims] : {std::pair(7.5F, "near1 far1 near2 far2"),
                                         std::pair(8.2F, "far1 far2"), std::pair(24.0F, "")}) {
        kit.profiles["Blade"].minSpeed = speed;
        Arena arena = tracing();
        EXPECT_EQ(finish(arena), victims);
    }
}

TEST_P(Profiles, ATraceAtRestInABodyHitsOnceItIsFastEnough) {
    kit.profiles["Blade"].minSpeed = 5;
    Arena arena(kit);
    arena.add("b", "post", around(0, 1.5));
    must(arena.world.trace(arena.a, "Blade", true));
    must(arena.world.setPose(arena.a, 0.11, rotorPose(0)));
    must(arena.world.setPose(arena.a, 0.3, rotorPose(90)));
    arena.runTo(0.3);
    EXPECT_NEAR(arena.only().t, 7.0 / 60, 1e-6);  // The first frame after 0.11 s.
}

TEST_P(Profiles, NotComplexMeetsTheBodyInsteadOfTheHurtboxes) {
    for (const bool complex : {true, false}) {
        kit.profiles["Blade"].complex = complex;
        Arena arena(kit);
        arena.add("b", "ball", around(0, 1.8));
        must(arena.world.start(arena.a, "wave"));
        must(arena.world.trace(arena.a, "Blade", true));
        ASSERT_EQ(finish(arena), complex ? "" : "b");
        if (complex) continue;
        const double shortBy = std::acos((1.5 * 1.5 + 1.8 * 1.8 - 0.45 * 0.45) / (2 * 1.5 * 1.8));
        EXPECT_NEAR(arena.only().t, 0.1 - shortBy / kSweepRate, 2e-4);
        EXPECT_EQ(arena.only().hurtbox, "body");
    }
}

TEST_P(Profiles, MeetTheirOwnerOnlyWithoutIgnoreSelf) {
    kit.rigs["rotor"].hurtboxes = {{"tail", {.offset = {0, 1.2F, 1.5F}, .radius = 0.02F}}};
    for (const bool ignoreSelf : {true, false}) {
        kit.profiles["Blade"].ignoreSelf = ignoreSelf;
        Arena arena = tracing();
        EXPECT_EQ(finish(arena), ignoreSelf ? "far1 far2" : "far1 a far2");
    }
}

TEST_P(Profiles, IncludeThenSkipChooseTheSockets) {
    kit.weapons["sword"].sockets = {
        {"edge_far", "", {0, 1, 0}}, {"edge_near", "", {}}, {"pommel", "", {}}};
    kit.profiles["Blade"] = {.include = "EDGE", .skip = "near"};
    Arena arena = tracing();
    EXPECT_EQ(finish(arena), "far1 far2");
}

TEST_P(Profiles, ACapsuleLiesAlongItsSocketAndItsHalfHeightIncludesTheCaps) {
    kit.profiles["Blade"].shape = {ShapeKind::capsule, 0.05F, 0.3F};
    Arena arena(kit);
    arena.add("in", "ball", around(0, 1.5 + 0.3 + 0.017));
    arena.add("out", "ball", around(0, 1.5 + 0.3 + 0.023));
    must(arena.world.start(arena.a, "wave"));
    must(arena.world.trace(arena.a, "Blade", true));
    EXPECT_EQ(finish(arena), "in");
}

TEST_P(Profiles, SeveralAreLiveAtOnceEachItsOwnSwing) {
    kit.profiles["Left"] = {.on = "left"};
    kit.profiles["Fist"] = {.on = "body"};
    Arena arena(kit);
    arena.add("b", "post", around(-45, 1.25));
    arena.add("c", "ball", around(20, 0.5));
    arena.add("d", "post", around(60, 1.25));
    must(arena.world.equip(arena.a, "left", "dagger"));
    must(arena.world.start(arena.a, "wave"));
    for (const char* tag : {"Blade", "Left", "Fist"}) must(arena.world.trace(arena.a, tag, true));
    must(arena.world.trace(arena.a, "Blade", false, {}, 0.1));
    arena.runTo(0.3);
    std::string hits;
    for (const Seen& hit : arena.all())
        hits += hit.target + ":" + hit.profile + std::to_string(hit.swing) + " ";
    EXPECT_EQ(hits, "b:Left2 b:Blade1 c:Fist3 d:Left2 ");
}

TEST_P(Profiles, EachSwitchingOnIsANewSwing) {
    Arena arena(kit);
    arena.add("b", "ball", around(0, 1.5));
    must(arena.world.trace(arena.a, "Blade", true));
    must(arena.world.trace(arena.a, "Blade", true, {}, 0.11));
    must(arena.world.trace(arena.a, "Blade", false, {}, 0.21));
    must(arena.world.trace(arena.a, "Blade", true, {}, 0.21));
    ASSERT_EQ(finish(arena), "b b b");
    EXPECT_NEAR(arena.all()[1].t, 0.11, 1e-9);
    EXPECT_EQ(arena.all()[2].swing, 3U);
    EXPECT_EQ(openWindows(arena), 1);
}

TEST_P(Profiles, ARegisteredOneIsOnlyThatActors) {
    Arena arena = waving();
    const ActorId other = arena.add("other", "rotor", {0, 0, 9});
    EXPECT_EQ(arena.world.trace(arena.a, "Fist", true).code, ErrorCode::unknownName);
    must(arena.world.registerProfile(arena.a, "Fist", {.on = "body"}));
    must(arena.world.trace(arena.a, "Fist", true));
    must(arena.world.trace(other, "Fist", true));
    EXPECT_EQ(finish(arena), "near1 near2");
    EXPECT_NE(arena.only(EventKind::warning).message.find("\"Fist\""), std::string::npos);
}

TEST_P(Profiles, ABadOneIsRefusedAndTheOldOneStays) {
    Arena arena = tracing();
    EXPECT_EQ(arena.world.registerProfile(arena.a, "Blade", {.sockets = {"tpi"}}).code,
              ErrorCode::unknownName);
    EXPECT_EQ(arena.world.registerProfile(arena.a, "Blade", {.minSpeed = -1}).code,
              ErrorCode::invalidArgument);
    EXPECT_EQ(arena.world.setProfileMesh(arena.a, "Blade", "tail").code, ErrorCode::unknownName);
    EXPECT_EQ(finish(arena), "far1 far2");
}

TEST_P(Profiles, ReplacedOrMovedWhileLiveTheSwingGoesOnThere) {
    for (const bool moved : {false, true}) {
        Arena arena = tracing();
        arena.add("jumped", "ball", around(0, 1));  // Between the two meshes at 0.1 s.
        must(moved ? arena.world.setProfileMesh(arena.a, "Blade", "body", 0.1)
                   : arena.world.registerProfile(arena.a, "Blade", {.on = "body"}, 0.1));
        ASSERT_EQ(finish(arena), "far1 near2");
        EXPECT_EQ(arena.all()[1].swing, 1U);
        EXPECT_EQ(arena.all()[1].weapon, "");
    }
}

TEST_P(Profiles, MovedWhileLiveItRemembersWhomItHit) {
    Arena arena(kit);
    arena.add("b", "post", around(0, 1.25));
    must(arena.world.equip(arena.a, "left", "dagger"));
    must(arena.world.trace(arena.a, "Blade", true));
    must(arena.world.setProfileMesh(arena.a, "Blade", "left", 0.1));
    EXPECT_EQ(finish(arena), "b");
}

TEST_P(Profiles, ALiveTraceEndsAtOnceOnEveryRoute) {
    using Route = Status (*)(World&, ActorId);
    for (const Route route : std::initializer_list<Route>{
             [](World&w, ActorId a) { return w.trace(a, "Blade", false, {}, 0.1); },
             [](World&w, ActorId a) { return w.unregisterProfile(a, "Blade", 0.1); },
             [](World&w, ActorId a) { return w.clearProfiles(a, 0.1); },
             [](World&w, ActorId a) { return w.equip(a, "right", "", 0.1); },
             [](World&w, ActorId a) { return w.equip(a, "right", "dagger", 0.1); },
             [](World&w, ActorId a) { return w.addTag(a, "State.Dead", 0.1); }}) {
        Arena arena = tracing();
        arena.add("dagger's", "ball", around(45, 1));
        must(route(arena.world, arena.a));
        EXPECT_EQ(finish(arena), "far1");
        EXPECT_EQ(openWindows(arena), 0);
    }
}

TEST_P(Profiles, UnregisteredUnderAnActionItsWindowClosesAndTheActionGoesOn) {
    kit.actions["wave"].windows = {{.profile = "Blade", .damage = "slash"}};
    Arena arena = waving();
    must(arena.world.unregisterProfile(arena.a, "Blade", 0.1));
    arena.runTo(0.6);
    EXPECT_EQ(arena.victims(), "far1");
    EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::finished);
}

TEST_P(Profiles, AfterClearingOnlyNewOnesExist) {
    Arena arena = waving();
    must(arena.world.registerProfile(arena.a, "Old", {}));
    must(arena.world.clearProfiles(arena.a));
    must(arena.world.registerProfile(arena.a, "New", {.on = "body"}));
    for (const char* tag : {"Blade", "Old", "New"}) must(arena.world.trace(arena.a, tag, true));
    EXPECT_EQ(finish(arena), "near1 near2");
    EXPECT_EQ(arena.all(EventKind::warning).size(), 2U);
}

TEST_P(Profiles, OneOnTheBodyOutlivesTheWeapon) {
    kit.profiles["Blade"].on = "body";
    Arena arena = tracing();
    must(arena.world.equip(arena.a, "right", "", 0.1));
    EXPECT_EQ(finish(arena), "near1 near2");
}

INSTANTIATE_TEST_SUITE_P(Beat, Profiles, beats(), testing::PrintToStringParamName());

}  // namespace
}  // namespace riposte::hits
