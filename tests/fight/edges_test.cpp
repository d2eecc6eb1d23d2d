// Where two rules meet within one beat, or one rule meets a limit.
#include "fight.h"

namespace riposte::support {
namespace {

constexpr const char* kEdges = R"(
    action.grab = { clip = "sweep", on_hit = "throw", windows = [{ hitboxes = "slash", policy = "first_hit_only" }] }
    action.hug = { clip = "sweep", on_hit = "throw", windows = [{ hitboxes = "slash" }] }
    action.brief = { clip = "sweep", duration = 0.08, on_hit = "throw", windows = [{ hitboxes = "slash" }, { kind = "buffer" }] }
    action.throw.duration = 0.5
    action.dart = { duration = 0.5, lunge = true }
    action.rush = { clip = "dash", root_motion = "root", lunge = true }
    action.dodge = { duration = 0.3, windows = [{ kind = "iframes", to = 0.05 }] }
    action.rest = { duration = 1, windows = [{ kind = "cancel", from = 0.2, on_move = true }] }
    weapon.club = { base = "sword", damage.slash = { amount = 10, knockback = 8 } }
    weapon.scoop = { base = "sword", damage.slash = { amount = 10, knockback = 8, lift = 4.9 } }
    weapon.maul = { base = "sword", damage.slash = { amount = 10, hit_stop = 0.5 } }
    weapon.careful.lunge.ledge_guard = true
    weapon.hilt = { base = "sword", hitboxes.slash.strike = [] }
    targeting.foes = { shape.sphere = 3, range = 10, tag = "Foe", lose_range = 6 }
)";

/// A slash from `a` that starts at 0 meets `b` at 0.0784 s; the next mark is at 5/60 s.
struct Edges : testing::Test {
    Fight f{kit(kEdges)};
    ActorId a = f.add({.key = "a", .rig = "rotor", .health = 100});
    ActorId b = f.add({.key = "b", .rig = "rotor", .at = {0, 0, 1.2}, .yaw = 90, .health = 100});
};

TEST_F(Edges, NothingStartsBetweenAGrabAndItsThrow) {
    f.start(a, "grab");
    f.start(a, "kick", 0.08);
    f.runTo(0.2);
    EXPECT_EQ(f.only("refused kick busy").t, 0.08);
    EXPECT_NEAR(f.only("started throw").t, 5 * kBeat, 1e-9);
}

TEST_F(Edges, AGrabThatFinishesBeforeTheMarkDropsItsBufferAndThrows) {
    f.start(a, "brief");
    f.start(a, "kick", 0.01);
    f.runTo(0.2);
    EXPECT_EQ(f.story(a), "started brief, hit brief b, ended brief finished, started throw");
}

TEST_F(Edges, ACancelBeforeTheMarkCallsTheThrowOff) {
    f.start(a, "hug");
    f.cancel(a, 0.081);
    f.start(a, "kick", 0.082);
    f.runTo(0.2);
    EXPECT_EQ(f.story(a), "started hug, hit hug b, ended hug cancelled, started kick");
}

TEST_F(Edges, ALungeIsNoWayOutOfASlide) {
    f.equip(a, "right", "club");
    f.start(a, "slash");
    f.start(b, "dart", 0.12);
    f.runTo(1);
    EXPECT_TRUE(isNear(f.at(b), {0, 0, 1.2 + 8.0 * 8 / (2 * 40)}));
    EXPECT_TRUE(f.all(EventKind::lunge).empty());
}

TEST_F(Edges, NorOutOfAFlight) {
    f.equip(a, "right", "scoop");
    f.start(a, "slash");
    f.start(b, "dart", 0.12);
    f.runTo(1);
    EXPECT_TRUE(isNear(f.at(b), {0, 0, 1.2 + 8 * 0.5}, 1e-3));
    EXPECT_TRUE(f.all(EventKind::lunge).empty());
}

TEST_F(Edges, DeathEndsALunge) {
    f.start(b, "dart");
    f.hurt(b, 100, {}, 0.04);
    f.runTo(1);
    // At a, 1.2 m away: 6 + 10 * 1.2 / 5 m/s, until the mark at 0.05 s.
    EXPECT_TRUE(isNear(f.at(b), {0, 0, 1.2 - (8.4 * 0.05 - 20 * 0.05 * 0.05)}));
}

TEST_F(Edges, AnActionThatStartsInHitStopOpensNothingUntilTheThaw) {
    f.equip(a, "right", "maul");
    f.start(a, "slash");
    f.start(b, "dodge", 0.1);
    f.runTo(0.55);
    EXPECT_EQ(f.of(b).openWindows, 0);
    f.runTo(0.6);
    EXPECT_EQ(f.of(b).openWindows, 1);
    f.runTo(0.65);
    EXPECT_EQ(f.of(b).openWindows, 0);
}

TEST_F(Edges, ALedgeGuardHoldsRootMotionToo) {
    f.addBox({9, 0, -1}, {11, 2, 0.5});
    const ActorId c =
        f.add({.key = "c", .rig = "rotor", .at = {10, 2, 0}, .weapons = {{"right", "careful"}}});
    f.start(c, "rush");
    f.runTo(1.5);
    EXPECT_TRUE(isNear(f.at(c), {10, 2, 0.5}, 2e-3));
}

TEST_F(Edges, ADeathAndARevivalInOneBeatLeaveTheNextActionAlone) {
    f.start(b, "throw");
    f.hurt(b, 100, {}, 0.205);
    f.revive(b, 50, 0.206);
    f.start(b, "rest", 0.207);
    f.runTo(0.3);
    EXPECT_EQ(f.only("ended throw died").t, 0.206);
    EXPECT_EQ(f.of(b).action, "rest");
}

TEST_F(Edges, OneWhoKeepsNoHealthCannotBeRevived) {
    const ActorId c = f.add({.key = "c", .rig = "post", .at = {9, 0, 0}});
    EXPECT_EQ(f.revive(c, 10).code, ErrorCode::invalidArgument);
}

TEST_F(Edges, NobodyJumpsFromMidAirAfterATeleport) {
    for (const auto& [actor, x, at] : {std::tuple(a, 5.0, 0.0), std::tuple(b, 9.0, 0.01)}) {
        f.teleport(actor, {x, 10, 0}, at);
        f.jump(actor, 10, at);
    }
    f.runTo(0.2);
    EXPECT_NEAR(f.at(a).y, 10 - 9.8 * 0.2 * 0.2, 1e-4);
    EXPECT_NEAR(f.at(b).y, 10 - 9.8 * 0.19 * 0.19, 1e-4);
}

TEST_F(Edges, WalkingDoesNotCancelForOneWhomTheHostHasRooted) {
    f.addTag(b, "Lock.Move");
    f.setVelocity(b, {1, 0, 0});
    f.start(b, "rest");
    f.removeTag(b, "Lock.Move", 0.5);
    f.runTo(0.6);
    EXPECT_EQ(f.only("ended rest cancelled").t, 0.5);
}

TEST_F(Edges, ALockIsNotSwitchedToOneThatItWouldLose) {
    f.addTag(b, "Foe");
    f.add({.key = "c", .rig = "post", .at = {2, 0, 8}, .tags = {"Foe"}});
    f.lock(a, "foes");
    f.switchTarget(a, Side::left, 0.1);
    f.runTo(0.3);
    EXPECT_EQ(f.of(a).lockTarget, b);
    EXPECT_EQ(f.all(EventKind::targetFailed).size(), 1U);
}

TEST_F(Edges, AFifthGuardWarns) {
    for (int i = 0; i < 5; ++i) ASSERT_TRUE(f.open(b, {.kind = WindowKind::block}, 0.01 * i));
    f.runTo(0.1);
    ASSERT_EQ(f.all(EventKind::warning).size(), 1U);
    EXPECT_EQ(f.all(EventKind::warning)[0].t, 0.04);
}

TEST_F(Edges, ARowWithNoShapesWarns) {
    f.equip(a, "right", "hilt");
    f.start(a, "slash");
    f.runTo(0.3);
    EXPECT_EQ(f.all(EventKind::warning).size(), 1U);
}

TEST(Capsules, ExtraNeedsADirection) {
    CombatDef def = kit();
    def.weapons["sword"].hitboxes["slash"].strike = {
        {{.bone = "hand", .toBone = "hand", .extra = 1}}};
    const Result<Library> library = Library::build(def);
    ASSERT_FALSE(library);
    EXPECT_EQ(library.status().field.back(), "to_bone");
}

TEST(Clips, ASwingKeepsItsArcInAClipOfVeryManyKeys) {
    Channel turn;
    const auto key = [&](float time, float yaw) {
        const Quat q = rotationFromDegrees({0, yaw, 0});
        turn.times.push_back(time);
        turn.values.insert(turn.values.end(), {q.x, q.y, q.z, q.w});
    };
    key(0, -85);
    key(0.2F, 85);
    for (int i = 0; i < 16'500; ++i) key(1 + static_cast<float>(i) / 2100, i % 2 == 0 ? 85 : 86);
    CombatDef def = kit();
    def.rigs["arm"].model =
        std::make_shared<Model>(Model{{{"arm", -1, {{}, {0, 1.2F, 0}}}}, {{"long", {turn}}}});
    def.weapons["sword"].hitboxes["long"].strike = {
        {{.bone = "arm", .axis = Axis::z, .length = 1.5F, .radius = 0.05F}}};
    def.actions["long"] = {.clip = "long", .windows = {{.to = 0.2, .damage = "slash"}}};
    Fight f(def);
    f.start(f.add({.key = "a", .rig = "arm", .weapons = {{"right", "sword"}}}), "long");
    // The tip overlaps it by 10 mm.
    f.add({.key = "b", .rig = "ball", .at = {0, 0, 1.56}, .movement = Movement::kinematic});
    f.runTo(0.3);
    EXPECT_EQ(f.all(EventKind::hit).size(), 1U);
}

}  // namespace
}  // namespace riposte::support
