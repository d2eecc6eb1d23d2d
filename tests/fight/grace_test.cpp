// Parry grace. The sword touches b at 0.0784 s, so a hold of 0.1 s ends at 0.1784 s.
#include "fight.h"
#include "support/rotor.h"

namespace riposte::support {
namespace {

const double kFirstTouch = sweepTouchesPostAt(0);

constexpr const char* kData = R"(
    action.wait.duration = 2
    action.parry = { duration = 0.02, windows = [{ kind = 'parry' }] }
    action.block = { duration = 1, windows = [{ kind = 'block', absorb = 0.75 }] }
    action.roll = { duration = 1, windows = [{ kind = 'iframes' }] }
    action.buckler = { duration = 1, windows = [{ kind = 'parry', hitboxes = 'buckler' }] }
    action.first = { clip = 'sweep', on_hit = 'wait', windows = [
        { to = 0.2, hitboxes = 'slash', policy = 'first_hit_only' }] }
    action.grind = { clip = 'hold', windows = [
        { to = 0.1, hitboxes = 'slash', policy = 'rehit_after_delay', rehit = 0.04 }] }
    action.tied = { clip = 'sweep', tie = 0.05, windows = [
        { to = 0.2, hitboxes = 'slash', rank = 1 }, { from = 0.12, to = 0.2, hitboxes = 'slash' }] }
    weapon.buckler.hitboxes.buckler.strike = [{ radius = 0.5, offset = [0, 1.2, 0] }]
    weapon.axe = { base = 'sword', damage.slash = { amount = 10, knockback = 8, cleave = 0.5 } }
    weapon.maul = { base = 'sword', damage.slash = { amount = 10, parryable = false } }
    weapon.ram = { base = 'sword', damage.slash = { amount = 10, parryable = false, blockable = false } }
)";

struct Terms {
    double grace = 0.1;
    double delay = 0.2;
    double yaw = 180;
    std::string weapon = "sword";
    std::string action = "slash";
};

CombatDef graceKit(double grace) {
    return kit("world.parry_grace = " + std::to_string(grace) + kData);
}

struct Duel : Fight {
    explicit Duel(const Terms& terms = {})
        : Fight(graceKit(terms.grace)),
          a(add({.key = "a", .rig = "rotor", .weapons = {{"right", terms.weapon}}, .health = 100})),
          b(add({.key = "b",
                 .rig = "post",
                 .at = {0, 0, 1.2},
                 .yaw = terms.yaw,
                 .weapons = {{"right", "buckler"}},
                 .health = 100,
                 .viewDelay = terms.delay})) {
        if (!terms.action.empty()) start(a, terms.action);
    }

    /// At a bearing of 60°, which the sword touches at 0.145 s.
    ActorId addBystander() { return add({.key = "c", .rig = "post", .at = {1.03923, 0, 0.6}}); }

    std::string storyTo(double time) {
        runTo(time);
        return story(a);
    }

    ActorId a, b;
};

TEST(Grace, HoldsAHitForTheLesserOfItselfAndTheDelay) {
    struct Row {
        Terms terms;
        int mark;
    };
    for (const auto& [terms, mark] : {Row{{}, 11}, Row{{.delay = 0.05}, 8}, Row{{.delay = 0}, 5},
                                      Row{{.grace = 0}, 5}, Row{{.weapon = "ram"}, 5}}) {
        Duel f(terms);
        f.start(f.b, "wait");
        f.runTo((mark - 1) * kBeat);
        EXPECT_EQ(f.of(f.b).health, 100);
        f.runTo(1);
        EXPECT_EQ(f.of(f.b).health, 90);
        EXPECT_NEAR(f.only("hit slash b").t, kFirstTouch, kSweepBand);
        EXPECT_NEAR(f.only("ended wait interrupted").t, mark * kBeat, 1e-9);
    }
}

TEST(Grace, AParryInTimeEndsTheActionAsItOpens) {
    Duel f;
    f.start(f.b, "parry", 0.178);
    EXPECT_EQ(f.storyTo(1), "started slash, parried slash b, ended slash parried");
    EXPECT_NEAR(f.only("parried slash b").t, kFirstTouch, kSweepBand);
    EXPECT_NEAR(f.only("ended slash parried").t, 0.178, 1e-9);
    EXPECT_EQ(f.of(f.b).health, 100);
}

TEST(Grace, AGuardOnTheLastTickCounts) {
    Duel f({.action = ""});
    f.start(f.a, "hold");
    f.start(f.b, "parry", 0.1);
    EXPECT_EQ(f.storyTo(1), "started hold, parried hold b, ended hold parried");
}

TEST(Grace, ABlockAbsorbsAndLaunchesNobody) {
    Duel f({.weapon = "axe"});
    f.start(f.b, "block", 0.15);
    f.runTo(0.6);
    EXPECT_EQ(f.only("blocked slash b").damage, 2.5);
    EXPECT_EQ(f.of(f.b).action, "block");
    EXPECT_NEAR(f.at(f.b).z, 1.2, 1e-6);
}

TEST(Grace, OtherDefencesDoNotCount) {
    struct Row {
        Terms terms;
        const char* defence;
        double at;
    };
    for (const auto& [terms, defence, at] :
         {Row{{}, "parry", 0.179}, Row{{.yaw = 0}, "parry", 0.15}, Row{{}, "roll", 0.15},
          Row{{}, "buckler", 0.1}, Row{{.weapon = "maul"}, "parry", 0.15}}) {
        Duel f(terms);
        f.start(f.b, defence, at);
        EXPECT_EQ(f.storyTo(1), "started slash, hit slash b, ended slash finished") << defence;
    }
}

TEST(Grace, AGuardThatCameAndWentDuringTheTieCounts) {
    Duel f({.action = "tied"});
    f.start(f.b, "parry", 0.08);
    f.teleport(f.b, {0, 0, 5}, 0.11);
    EXPECT_EQ(f.storyTo(1), "started tied, parried tied b, ended tied parried");
}

TEST(Grace, AParrySparesALaterPlayingOfTheAction) {
    Duel f;
    f.cancel(f.a, 0.1);
    f.start(f.a, "slash", 0.11);
    f.start(f.b, "parry", 0.12);
    EXPECT_EQ(f.storyTo(0.15),
              "started slash, ended slash cancelled, started slash, parried slash b");
}

TEST(Grace, ABlowIsDroppedIfItsTargetDiesOrGoes) {
    for (const bool dies : {true, false}) {
        Duel f;
        if (dies) {
            f.hurt(f.b, 100, {}, 0.1);
            f.revive(f.b, 50, 0.1);
        } else {
            f.remove(f.b, 0.1);
        }
        EXPECT_EQ(f.storyTo(1), "started slash, ended slash finished");
    }
}

TEST(Grace, ABlowLandsIfItsAttackerDiesOrGoes) {
    for (const bool dies : {true, false}) {
        Duel f;
        ASSERT_TRUE(dies ? f.hurt(f.a, 100, {}, 0.11) : f.remove(f.a, 0.11));
        f.runTo(0.15);
        EXPECT_EQ(f.of(f.b).health, dies ? 100 : 90);
        f.runTo(1);
        EXPECT_EQ(f.only("hit slash b").damage, 10);
    }
}

TEST(Grace, FirstHitOnlySparesOthersUnlessItIsBlocked) {
    Duel hit({.action = "first"});
    hit.addBystander();
    EXPECT_EQ(hit.storyTo(0.3), "started first, hit first b, ended first hit, started wait");
    EXPECT_NEAR(hit.only("ended first hit").t, kFirstTouch + 0.1, kSweepBand);

    Duel blocked({.action = "first"});
    blocked.addBystander();
    blocked.start(blocked.b, "block", 0.16);
    blocked.runTo(0.3);
    EXPECT_NEAR(blocked.only("hit first c").t, 0.16, 1e-6);
}

TEST(Grace, OnHitDoesNotFollowAnActionThatHasEnded) {
    Duel f({.action = "first"});
    f.cancel(f.a, 0.1);
    EXPECT_EQ(f.storyTo(1), "started first, ended first cancelled, hit first b");
}

TEST(Grace, CleaveCountsByContact) {
    Duel f({.weapon = "axe"});
    f.addBystander();
    EXPECT_EQ(f.storyTo(0.3), "started slash, hit slash c, hit slash b");
    EXPECT_EQ(f.only("hit slash b").damage, 10);
    EXPECT_EQ(f.only("hit slash c").damage, 5);
}

TEST(Grace, EachRehitIsHeld) {
    Duel f({.action = "grind"});
    f.start(f.b, "block", 0.15);
    EXPECT_EQ(f.storyTo(0.3), "started grind, hit grind b, hit grind b, blocked grind b");
    EXPECT_NEAR(f.only("blocked grind b").t, 0.08, 1e-6);
}

TEST(Grace, ABlowOutlivesAWindowOfTheHosts) {
    Duel f({.action = ""});
    const auto window = f.open(f.a, {.hitboxes = "punch", .damage = "punch", .multiplier = 0.25});
    ASSERT_TRUE(window);
    f.close(*window, 0.02);
    f.runTo(0.05);
    ASSERT_TRUE(f.open(f.a, {.kind = WindowKind::armor}));
    EXPECT_EQ(f.of(f.b).health, 100);
    f.runTo(0.3);
    EXPECT_EQ(f.only("hit b").damage, 25);
}

TEST(Grace, GoesOnFromASnapshotTakenDuringTheHold) {
    for (const std::string defence : {"parry", "block", "wait"}) {
        Duel saved;
        saved.runTo(0.1);
        std::vector<std::byte> bytes(saved.snapshotSize());
        ASSERT_TRUE(saved.save(bytes));
        Fight restored(graceKit(0.1));
        ASSERT_TRUE(restored.restore(bytes));
        for (Fight* f : {static_cast<Fight*>(&saved), &restored}) {
            f->start(saved.b, defence, 0.12);
            f->runTo(1);
        }
        EXPECT_EQ(restored.hash(), saved.hash());
        EXPECT_EQ(restored.of(saved.b).health, defence == "parry"   ? 100
                                               : defence == "block" ? 97.5
                                                                    : 90);
    }
}

TEST(Grace, TheStepChangesNothing) {
    for (const char* defence : {"parry", "block", "wait"}) {
        const auto hashAt = [&](int hz) {
            Duel f({.weapon = "axe"});
            f.addBystander();
            f.start(f.b, defence, 0.16);
            for (int i = 0; i < hz; ++i) EXPECT_TRUE(f.step(1.0 / hz));
            return f.hash();
        };
        for (const int hz : {1, 10, 144, 1000}) EXPECT_EQ(hashAt(hz), hashAt(60)) << hz;
    }
}

TEST(Grace, IsExplainedOnceItIsDecided) {
    for (const std::string cause : {"parried", "dead", "undecided"}) {
        Duel f;
        f.setExplain(true);
        f.cancel(f.a, 0.09);
        if (cause == "parried") f.start(f.b, "parry", 0.16);
        if (cause == "dead") f.hurt(f.b, 100, {}, 0.16);
        ASSERT_TRUE(f.step(0.15));
        EXPECT_TRUE(f.explanations().empty());
        ASSERT_TRUE(cause == "undecided" ? f.flush() : f.step(0.5));
        ASSERT_EQ(f.explanations().size(), 1U) << cause;
        EXPECT_EQ(f.explanations()[0].cause, cause);
    }
}

TEST(Grace, IsCheckedAndInTheFingerprint) {
    CombatDef def = kit();
    const std::uint64_t without = Library::build(def)->fingerprint();
    def.world.parryGrace = 1;
    EXPECT_NE(Library::build(def)->fingerprint(), without);
    for (const double bad : {-0.01, 1.01, std::nan("")}) {
        def.world.parryGrace = bad;
        EXPECT_FALSE(Library::build(def));
    }
}

}  // namespace
}  // namespace riposte::support
