// Health, effects, guards and hit-stop.
#include "fight.h"
#include "support/rotor.h"

namespace riposte::support {
namespace {

TEST(Health, IsHurtBehindItsShieldHealedAndRevivedByTheHost) {
    Fight f(kit());
    const ActorId a = f.add({.key = "a", .rig = "rotor", .health = 50, .shield = 10});
    const ActorId b = f.add({.key = "b", .rig = "post", .at = {9, 0, 0}});
    f.start(a, "hold");
    f.hurt(a, 25);
    f.heal(a, 5);
    f.runTo(0.1);
    EXPECT_EQ(f.of(a).health, 40);
    EXPECT_EQ(f.of(a).shield, 0);
    EXPECT_EQ(f.of(a).action, "hold");

    f.setShield(a, 5);
    f.hurt(a, 100, b, 0.105);
    f.heal(a, 5, 0.15);
    f.runTo(0.2);
    EXPECT_EQ(f.of(a).health, 0);
    EXPECT_TRUE(f.of(a).dead && f.hasTag(a, "State.Dead"));
    EXPECT_NEAR(f.only("died b").t, 0.105, 1e-9);
    EXPECT_NEAR(f.only("ended hold died").t, 7 * kBeat, 1e-9);

    f.revive(a, 20);
    f.start(a, "slash");
    f.runTo(0.3);
    EXPECT_EQ(f.of(a).health, 20);
    EXPECT_FALSE(f.hasTag(a, "State.Dead"));
    EXPECT_EQ(f.of(a).action, "slash");
}

constexpr const char* kMace = R"(
    action.wait.duration = 2
    weapon.mace = { base = 'sword', damage.slash = { amount = 10, knockback = 8, hit_stop = 0.1 } }
)";

TEST(Apply, EachEffectWorksAloneAndAllAreReported) {
    for (const std::string effect : {"health", "interrupt", "hit_stop", "launch"}) {
        SCOPED_TRACE(effect);
        Fight f(kit("world.apply = ['" + effect + "']" + kMace));
        const ActorId a = f.add({.key = "a", .rig = "rotor", .weapons = {{"right", "mace"}}});
        const ActorId b = f.add({.key = "b", .rig = "post", .at = {0, 0, 1.2}, .health = 100});
        f.start(b, "wait");
        f.start(a, "slash");
        f.runTo(1);
        const Kept hit = f.only("hit slash b");
        EXPECT_EQ(hit.damage, 10);
        EXPECT_EQ(hit.hitStop, 0.1);
        EXPECT_TRUE(isNear(hit.launch, {0, 0, 8}));
        EXPECT_EQ(f.of(b).health, effect == "health" ? 90 : 100);
        EXPECT_EQ(f.of(b).action, effect == "interrupt" ? "" : "wait");
        EXPECT_NEAR(f.only("ended slash finished").t, effect == "hit_stop" ? 0.6 : 0.5, 1e-6);
        EXPECT_NEAR(f.at(b).z, effect == "launch" ? 2 : 1.2, 1e-5);
    }
}

TEST(HostStates, ArmorKeepsTheActionButNotTheHealthOrTheFooting) {
    Fight f(kit(kMace));
    const ActorId a = f.add({.key = "a", .rig = "rotor", .weapons = {{"right", "mace"}}});
    const ActorId b = f.add(
        {.key = "b", .rig = "post", .at = {0, 0, 1.2}, .health = 100, .tags = {"State.Armor"}});
    f.start(b, "wait");
    f.start(a, "slash");
    f.runTo(1);
    EXPECT_EQ(f.of(b).action, "wait");
    EXPECT_EQ(f.of(b).health, 90);
    EXPECT_NEAR(f.at(b).z, 2, 1e-5);
}

TEST(HostStates, DeadEndsTheActionAtOnceAndSparesTheBodyUntilItIsReleased) {
    Fight f(kit(kMace));
    const ActorId a = f.add({.key = "a", .rig = "rotor"});
    const ActorId b = f.add({.key = "b", .rig = "post", .at = {0, 0, 1.2}});
    f.start(b, "wait");
    f.addTag(b, "State.Dead", 0.105);
    f.start(a, "hold", 0.2);
    f.start(b, "wait", 0.3);
    f.removeTag(b, "State.Dead", 0.505);
    f.runTo(1);
    EXPECT_EQ(f.story(b), "started wait, ended wait died, refused wait dead");
    EXPECT_NEAR(f.only("ended wait died").t, 0.105, 1e-9);
    EXPECT_NEAR(f.only("hit hold b").t, 0.505, kBeat);
}

TEST(HostStates, InvulnerableIsCountedAndTheBlowLandsAsTheLastHoldEnds) {
    Fight f(kit());
    const ActorId a = f.add({.key = "a", .rig = "rotor"});
    const ActorId b = f.add({.key = "b", .rig = "post", .at = {0, 0, 1.2}});
    for (const double until : {0.2, 0.405}) {
        f.addTag(b, "State.Invulnerable");
        f.removeTag(b, "State.Invulnerable", until);
    }
    f.start(a, "hold");
    f.runTo(1);
    EXPECT_EQ(f.story(a), "started hold, dodged hold b, hit hold b");
    EXPECT_NEAR(f.only("hit hold b").t, 0.405, 1e-6);
}

// The defender faces the attacker, so its +X is the side that the blade comes from. Its buckler,
// 0.15 m in radius, is 0.9 m to one side: 1.5 m from the shoulder, at a bearing of 36.87°.
TEST(Guards, WithCapsulesCountOnlyIfMetBeforeTheBody) {
    for (const std::string kind : {"block", "parry"}) {
        for (const bool before : {true, false}) {
            SCOPED_TRACE(kind + (before ? " before" : " after"));
            Fight f(kit("action.guard = { duration = 1, windows = [{ kind = '" + kind +
                        "', hitboxes = 'buckler' }] }\n"
                        "weapon.buckler.hitboxes.buckler.strike = [{ radius = 0.15, offset = [" +
                        (before ? "0.9" : "-0.9") + ", 1.2, 0] }]"));
            const ActorId a = f.add({.key = "a", .rig = "rotor"});
            const ActorId b = f.add({.key = "b",
                                     .rig = "post",
                                     .at = {0, 0, 1.2},
                                     .yaw = 180,
                                     .weapons = {{"right", "buckler"}},
                                     .health = 100});
            f.start(b, "guard");
            f.start(a, "slash");
            f.runTo(0.3);
            const std::string guarded =
                kind == "block" ? "blocked slash b" : "parried slash b, ended slash parried";
            EXPECT_EQ(f.story(a), "started slash, " + (before ? guarded : "hit slash b"));
            EXPECT_EQ(f.of(b).health, before ? 100 : 90);
            // The blade meets the buckler asin(0.2 / 1.5) = 7.66° short of it.
            EXPECT_NEAR(f.only(before ? guarded.substr(0, 15) : "hit slash b").t,
                        before ? (90 - 36.8699 - 7.6623) / 900 : sweepTouchesPostAt(0), kSweepBand);
        }
    }
}

// The blade freezes at 75° of its sweep, from 5/60 s. The walker comes down its line, and meets
// its tip 1.9 m from the shoulder.
TEST(HitStop, LetsASecondVictimWalkIntoTheBladeAndDoesNotAddUp) {
    Fight f(
        kit("weapon.heavy = { base = 'sword', damage.slash = { amount = 1, hit_stop = 0.3 } }"));
    const ActorId a = f.add({.key = "a", .rig = "rotor", .weapons = {{"right", "heavy"}}});
    f.add({.key = "b", .rig = "post", .at = {0, 0, 1.2}});
    constexpr float kSine = -0.258819F;
    constexpr float kCosine = 0.965926F;
    const ActorId c = f.add({.key = "c",
                             .rig = "post",
                             .at = {2.94 * kSine, 0, 2.94 * kCosine},
                             .velocity = {-5 * kSine, 0, -5 * kCosine}});
    f.start(a, "slash");
    f.runTo(0.3);
    EXPECT_NEAR(f.only("hit slash c").t, 0.208, 0.0004);
    EXPECT_TRUE(f.of(a).frozen && f.of(c).frozen);
    EXPECT_NEAR(f.of(a).actionTime, 5 * kBeat, 1e-9);
    f.runTo(1.2);
    EXPECT_EQ(f.all(EventKind::hit).size(), 2U);
    // Frozen from 5/60 s until 0.3 s after the second hit's mark, 13/60 s.
    EXPECT_NEAR(f.only("ended slash finished").t, 0.5 + 8 * kBeat + 0.3, 1e-6);
}

}  // namespace
}  // namespace riposte::support
