// Which contact is the hit: filters, ties and policies, where the host steps in.
#include "hits/arena.h"

namespace riposte::hits {
namespace {

class Rules : public AtAnyBeat {
protected:
    HitboxRowDef& blade() { return kit.weapons["sword"].hitboxes["slash"]; }

    /// The blade's hits wait 0.1 s for a `core` that reaches 0.8 m from the shoulder.
    void addTie() {
        kit.weapons["sword"].hitboxes["core"].strike = {{{.length = 0.25F, .radius = 0.05F}}};
        kit.weapons["sword"].damage["core"].amount = 30;
        kit.actions["slash"].tie = 0.1;
        kit.actions["slash"].windows = {{.to = 0.3, .rank = 1}, {.to = 0.3, .hitboxes = "core"}};
    }

    /// A `punch` that casts 3 m from the eye, 1.6 m up, at 0.1 s.
    void addPunch() {
        kit.weapons["sword"].hitboxes["punch"].strike = {{{.radius = 0.1F}, 3}};
        kit.weapons["sword"].damage["punch"].amount = 5;
        kit.actions["punch"] = {.duration = 0.2, .windows = {{.at = 0.1}}};
    }
};

TEST_P(Rules, ARowMeetsOnlyItsLayers) {
    blade().layers = {"pawn", "vehicle"};
    Arena arena(kit);
    double bearing = -60;
    for (const char* layer : {"pawn", "ghost", "vehicle"}) {
        must(arena.world.spawn(
            {.key = layer, .rig = "post", .at = around(bearing += 40, 1.2), .layer = layer}));
    }
    must(arena.world.start(arena.a, "slash"));
    arena.runTo(0.6);
    EXPECT_EQ(arena.victims(), "pawn vehicle");
}

TEST_P(Rules, AnIgnoreListLastsForItsActionOrWindowAlone) {
    Arena arena(kit);
    const std::array ignored{arena.add("b", "post", around(-30, 1.2))};
    arena.add("c", "post", around(30, 1.2));
    must(arena.world.start(arena.a, "slash", 0.0, {.ignore = ignored}));
    must(arena.world.start(arena.a, "slash", 0.6));
    must(arena.world.start(arena.a, "wave", 1.2));
    must(arena.world.open(arena.a, {.hitboxes = "slash"}, 1.2, ignored));
    arena.runTo(1.5);
    EXPECT_EQ(arena.victims(), "c b c c");
    const std::vector<ActorId> nine(9, ignored[0]);
    EXPECT_EQ(arena.world.start(arena.a, "slash", {}, {.ignore = nine}).code, ErrorCode::limit);
}

TEST_P(Rules, DataMergesRowOverWindowOverActionOverHurtbox) {
    const std::string fire = "fire";
    kit.weapons["sword"].damage["slash"].data = {{"w", fire}};
    kit.actions["slash"].windows[0].data = {{"w", 2.0}, {"x", true}};
    kit.actions["slash"].data = {{"w", 3.0}, {"x", 3.0}, {"y", 3.0}};
    kit.rigs["ball"].hurtboxes[0].data = {{"w", 4.0}, {"x", 4.0}, {"y", 4.0}, {"z", 4.0}};
    Arena arena(kit);
    arena.add("b", "ball", around(0, 1));
    must(arena.world.start(arena.a, "slash"));
    arena.runTo(0.6);
    EXPECT_EQ(arena.only().data, (Data{{"w", fire}, {"x", true}, {"y", 3.0}, {"z", 4.0}}));
}

TEST_P(Rules, AWeaponRemovedInMidSwingHitsNoMoreAndTheActionGoesOn) {
    addTie();
    Arena arena(kit);
    arena.add("b", "post", around(-30, 1.2));
    arena.add("c", "post", around(60, 1.2));
    must(arena.world.start(arena.a, "slash"));
    must(arena.world.equip(arena.a, "right", "", 0.1));
    arena.runTo(0.6);
    // Its hit on b was still waiting on the tie.
    EXPECT_EQ(arena.victims(), "b");
    EXPECT_EQ(arena.only().weapon, "sword");
    EXPECT_EQ(arena.only().damage, 10);
    EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::finished);
}

TEST_P(Rules, ATargetRemovedWhileItsHitWaitsIsNotHitNorIsItsHeir) {
    addTie();
    Arena arena(kit);
    const ActorId b = arena.add("b", "post", around(-30, 1.2));
    arena.add("c", "post", around(30, 1.2));
    must(arena.world.start(arena.a, "slash"));
    must(arena.world.remove(b, 0.06));
    arena.runTo(0.08);
    EXPECT_EQ(arena.add("heir", "post", {0, 0, -5}).index, b.index);
    arena.runTo(0.6);
    EXPECT_EQ(arena.victims(), "c");
    EXPECT_NEAR(arena.only().t, sweepTouchesPostAt(30), kSweepBand);
}

TEST_P(Rules, AnAttackerRemovedWhileItsHitWaitsStillLandsIt) {
    addTie();
    Arena arena(kit);
    arena.add("b", "post", around(-30, 1.2));
    must(arena.world.start(arena.a, "slash"));
    must(arena.world.remove(arena.a, 0.06));
    arena.runTo(0.6);
    EXPECT_NEAR(arena.only().t, sweepTouchesPostAt(-30), kSweepBand);
}

TEST_P(Rules, FirstHitOnlyGoesByFirstContactThoughALaterOneIsDecidedSooner) {
    addTie();
    for (const bool removed : {false, true}) {
        for (WindowDef& window : kit.actions["slash"].windows) window.policy = Policy::firstHitOnly;
        Arena arena(kit);
        const ActorId b = arena.add("b", "post", around(-30, 1.2));
        arena.add("c", "ball", around(0, 0.6));  // The core meets it at 0.093 s, with rank 0.
        must(arena.world.start(arena.a, "slash"));
        if (removed) must(arena.world.remove(b, 0.12));
        arena.runTo(0.6);
        EXPECT_EQ(arena.victims(), removed ? "c" : "b");
        EXPECT_EQ(arena.only().damage, removed ? 30 : 10);
        EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::hit);
    }
}

TEST_P(Rules, HostWindowsTieByRankWithinAGroupAndNotAcrossGroups) {
    addTie();
    for (const int coreGroup : {0, 1}) {
        Arena arena(kit);
        arena.add("b", "post", around(0, 0.9));
        must(arena.world.open(arena.a, {.hitboxes = "slash", .rank = 1}, 0.1));
        must(arena.world.open(arena.a, {.hitboxes = "core", .group = coreGroup}, 0.11));
        arena.runTo(0.3);
        ASSERT_EQ(arena.victims(), coreGroup == 0 ? "b" : "b b");
        EXPECT_EQ(arena.all()[0].damage, 30);
        EXPECT_EQ(arena.all()[0].group, coreGroup);
        EXPECT_NEAR(arena.all()[0].t, 0.11, 1e-9);
    }
}

TEST_P(Rules, AHostWindowClosedAsItOpensCounts) {
    Arena arena(kit);
    arena.add("b", "post", around(0, 1.2));
    const WindowId window = must(arena.world.open(arena.a, {.hitboxes = "slash"}, 0.11));
    must(arena.world.close(window, 0.11));
    arena.runTo(0.3);
    EXPECT_NEAR(arena.only().t, 0.11, 1e-9);
    EXPECT_EQ(arena.world.close(window).code, ErrorCode::staleHandle);
}

TEST_P(Rules, ARuleThatWouldEndAnActionClosesTheHostsSwingAlone) {
    Arena arena(kit);
    arena.add("b", "post", around(-30, 1.2));
    arena.add("c", "post", around(30, 1.2));
    must(arena.world.start(arena.a, "wave"));
    const WindowId window =
        must(arena.world.open(arena.a, {.hitboxes = "slash", .policy = Policy::firstHitOnly}));
    arena.runTo(0.6);
    EXPECT_EQ(arena.victims(), "b");
    EXPECT_EQ(arena.world.close(window).code, ErrorCode::staleHandle);
    EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::finished);
}

TEST_P(Rules, AForgottenTargetIsHitAgainAsTheSwingsFirst) {
    kit.weapons["sword"].damage["slash"].cleave = 0.5;
    Arena arena(kit);
    const ActorId b = arena.add("b", "post", around(0, 1.2));
    must(arena.world.start(arena.a, "hold"));
    must(arena.world.forget(arena.a, 2, b, 0.11));  // Another swing's number does nothing.
    must(arena.world.forget(arena.a, 1, b, 0.21));
    arena.runTo(0.6);
    ASSERT_EQ(arena.victims(), "b b");
    EXPECT_NEAR(arena.all()[1].t, 0.21, 1e-9);
    EXPECT_EQ(arena.all()[1].damage, 10);
}

TEST_P(Rules, AHurtboxCountsFromTheInstantItIsSwitchedOn) {
    Arena arena(kit);
    const ActorId b = arena.add("b", "ball", around(0, 1));
    must(arena.world.enableHurtbox(b, "ball", false));
    must(arena.world.addTag(b, "State.Invulnerable", 0.205));
    must(arena.world.removeTag(b, "State.Invulnerable", 0.207));
    must(arena.world.enableHurtbox(b, "ball", true, 0.21));
    must(arena.world.start(arena.a, "hold"));
    arena.runTo(0.6);
    EXPECT_NEAR(arena.only().t, 0.21, 1e-9);
    EXPECT_TRUE(arena.all(EventKind::dodged).empty());
    EXPECT_EQ(arena.world.enableHurtbox(b, "bal", true).code, ErrorCode::unknownName);
}

TEST_P(Rules, AHurtboxSwitchedOffJustBeforeTheBladeLeavesTheNextToBeHit) {
    kit.rigs["ball"].hurtboxes.push_back({"shell", {.offset = {0, 1.2F, 0}, .radius = 0.35F}});
    for (const double early : {0.001, -0.001}) {
        Arena arena(kit);
        const ActorId b = arena.add("b", "ball", around(0, 1.2));
        must(arena.world.enableHurtbox(b, "shell", false, sweepTouchesPostAt(0) - early));
        must(arena.world.start(arena.a, "slash"));
        arena.runTo(0.6);
        EXPECT_EQ(arena.only().hurtbox, early > 0 ? "ball" : "shell");
    }
}

TEST_P(Rules, AViewHitboxPassesAnActorWhoseHurtboxesAreOff) {
    addPunch();
    Arena arena(kit);
    const ActorId b = arena.add("b", "post", around(0, 1));
    arena.add("c", "post", around(0, 2));
    must(arena.world.start(arena.a, "punch"));
    must(arena.world.enableHurtbox(b, "body", false, 0.3));
    must(arena.world.start(arena.a, "punch", 0.3));
    arena.runTo(0.6);
    EXPECT_EQ(arena.victims(), "b c");
}

TEST_P(Rules, AViewHitboxMeetsTheNearestHurtboxOfEqualRank) {
    addPunch();
    kit.rigs["ball"].hurtboxes = {{"back", {.offset = {0, 1.6F, 0.3F}, .radius = 0.1F}},
                                  {"front", {.offset = {0, 1.6F, -0.3F}, .radius = 0.1F}}};
    Arena arena(kit);
    arena.add("b", "ball", around(0, 2));
    must(arena.world.start(arena.a, "punch"));
    arena.runTo(0.6);
    EXPECT_EQ(arena.only().hurtbox, "front");
    EXPECT_TRUE(isNear(arena.only().point, {0, 1.6, 1.6}, 0.002));
}

TEST_P(Rules, EffectsLeftOutOfApplyAreOnlyReported) {
    for (const bool applied : {true, false}) {
        kit.world.apply = {applied, applied, applied, applied};
        Arena arena(kit);
        const ActorId b =
            must(arena.world.spawn({.key = "b", .rig = "rotor", .at = {0, 0, 1.2}, .health = 50}));
        must(arena.world.start(b, "wave"));
        must(arena.world.start(arena.a, "slash"));
        arena.runTo(0.4);
        EXPECT_EQ(arena.only().damage, 10);
        EXPECT_EQ(must(arena.world.state(b)).health, applied ? 40 : 50);
        EXPECT_EQ(must(arena.world.state(b)).action, applied ? "" : "wave");
    }
}

INSTANTIATE_TEST_SUITE_P(Beat, Rules, beats(), testing::PrintToStringParamName());

}  // namespace
}  // namespace riposte::hits
