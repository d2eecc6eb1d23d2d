// What a player does, what it is told, and what the server makes of it.
#include "net/table.h"

namespace riposte::support {
namespace {

class Duel : public testing::Test {
protected:
    explicit Duel(double apart = 1.2, const CombatDef& kit = duelKit())
        : table(kit), a(table.join(player("a"))), b(table.join(player("b", {0, 0, apart}, 180))) {
        table.run(2);
    }

    Table table;
    Seat& a;
    Seat& b;
};

TEST_F(Duel, ActsAtOnceAndOnlyTheServerChangesHealth) {
    const double pressed = a->world().now();
    must(a->press("light"));
    table.run(2 * kFrame);
    EXPECT_EQ(a.self().action, "slash");
    EXPECT_TRUE(a->world().hasTag(a->actor(), "Busy"));
    EXPECT_EQ(table.state(a).action, "");

    table.run(0.1);
    const Heard predicted = a.only(EventKind::hit, Standing::predicted);
    // The target's place is rounded to 1/256 m.
    EXPECT_NEAR(predicted.event.t - pressed, sweepTouchesPostAt(0), 2 * kSweepBand);
    EXPECT_EQ(must(a->world().state(b->actor())).health, 100);

    table.run(1);
    const Heard confirmed = a.only(EventKind::hit, Standing::confirmed);
    EXPECT_EQ(confirmed.prediction, predicted.prediction);
    EXPECT_EQ(confirmed.event.targetKey, "b");
    EXPECT_EQ(confirmed.event.damage, 10);
    EXPECT_TRUE(a.all(EventKind::hit, Standing::reported).empty());
    EXPECT_EQ(b.only(EventKind::hit, Standing::reported).event.actorKey, "a");
    EXPECT_EQ(must(a->world().state(b->actor())).health, 90);
    EXPECT_EQ(b.self().health, 90);
    EXPECT_EQ(table.state(b).health, 90);
}

TEST_F(Duel, ActionsAndTagsReachTheOthers) {
    must(a->press("light"));
    table.run(0.5);
    EXPECT_EQ(must(b->see(a->actor())).action, "slash");
    EXPECT_TRUE(b->world().hasTag(a->actor(), "Busy.Slashing"));
    const Sighting seen = must(b->see(a->actor()));
    EXPECT_EQ(seen.clip, "sweep");
    EXPECT_NEAR(seen.clipTime, seen.time - table.all(EventKind::started).at(0).t, 1e-4);
    table.run(1);
    EXPECT_FALSE(b->world().hasTag(a->actor(), "Busy"));
    EXPECT_EQ(b.only(EventKind::ended, Standing::reported).event.reason, Reason::finished);
}

TEST_F(Duel, ARejectedActionEndsAndFreesItsTags) {
    must(table.world.addTag(a->actor(), "Stunned", table.world.now() + 0.1));
    must(a->press("light"));
    table.run(2 * kFrame);
    ASSERT_EQ(a.self().action, "slash");
    table.run(0.35);  // The action would last 0.5 s.
    EXPECT_EQ(a.self().action, "");
    EXPECT_FALSE(a->world().hasTag(a->actor(), "Busy"));
    table.run(1);
    EXPECT_EQ(a.only(EventKind::started, Standing::rejected).prediction,
              a.only(EventKind::started, Standing::predicted).prediction);
    EXPECT_EQ(a.only(EventKind::ended, Standing::reported).event.reason, Reason::cancelled);
    EXPECT_FALSE(a.only(EventKind::hit, Standing::rejected).overtaken);
    EXPECT_EQ(table.all(EventKind::refused).at(0).reason, Reason::blocked);
    EXPECT_EQ(table.state(b).health, 100);
}

TEST_F(Duel, ABlowAtOneWhoHasJustDiedIsOvertaken) {
    must(table.world.hurt(b->actor(), 100, {}, table.world.now() + 0.2));
    table.run(3 * kFrame);
    must(a->press("light"));
    table.run(1.5);
    EXPECT_TRUE(a.only(EventKind::hit, Standing::rejected).overtaken);
}

TEST_F(Duel, CooldownAndStaminaAreTheServers) {
    for (const char* action : {"dear", "dear", "slow", "slow"}) {
        must(a->start(action));
        table.run(0.5);
    }
    const auto refusals = table.all(EventKind::refused);
    ASSERT_EQ(refusals.size(), 2);
    EXPECT_EQ(refusals[0].reason, Reason::stamina);
    EXPECT_EQ(refusals[1].reason, Reason::cooldown);
    EXPECT_EQ(a.self().stamina, 40);
}

TEST_F(Duel, ALateInputDoesNotEraseAKnockback) {
    b.up.def.roundTrip = 0.7;  // What it sends from now on is late.
    must(a->press("push"));
    table.run(0.5, [&] { must(b->setVelocity({})); });
    table.run(2);
    // 12 m/s under 40 m/s² slides 1.8 m.
    EXPECT_NEAR(table.state(b).at.z, 3, 0.002);
    EXPECT_NEAR(b.self().at.z, 3, 0.002);
}

TEST_F(Duel, AnAttackHeldUpForASecondStillPlaysOnce) {
    a.up.def.loss = a.down.def.loss = 1;
    must(a->press("light"));
    table.run(1);
    a.up.def.loss = a.down.def.loss = 0;
    table.run(3);
    for (const EventKind kind : {EventKind::started, EventKind::hit, EventKind::ended}) {
        EXPECT_EQ(a.only(kind, Standing::confirmed).prediction,
                  a.only(kind, Standing::predicted).prediction);
        EXPECT_TRUE(a.all(kind, Standing::reported).empty());
    }
}

TEST_F(Duel, AnActionThatTheServerSlowsEndsOnce) {
    must(a->press("light"));
    must(table.world.setRate(a->actor(), 0.05, a->world().now() + 0.4));
    table.run(4);
    EXPECT_EQ(a.only(EventKind::ended, Standing::confirmed).prediction,
              a.only(EventKind::ended, Standing::predicted).prediction);
    EXPECT_TRUE(a.all(EventKind::ended, Standing::reported).empty());
}

TEST_F(Duel, AGamesMistakesAreErrorsAndDropNobody) {
    EXPECT_EQ(a->jump(9).message, "the jump's speed is 9, over the player's 8");
    EXPECT_EQ(a->start("hold").message, "the player may not start \"hold\"");
    table.run(5, [&] {
        must(a->setVelocity({-30, 0, -40}));
        a->lock("foes");
    });
    EXPECT_TRUE(isNear(table.state(a).velocity, {-4.8F, 0, -6.4F}, 0.01));
    EXPECT_TRUE(table.all(Notice::Kind::refused).empty());
    EXPECT_EQ(a->state(), Client::State::playing);
}

TEST_F(Duel, ALockIsPredictedAndThenAnswered) {
    must(a->lock("foes"));
    table.run(2 * kFrame);
    EXPECT_EQ(a.self().lockTarget, b->actor());
    table.run(1);
    EXPECT_EQ(a.only(EventKind::targetStarted, Standing::confirmed).event.targetKey, "b");
    EXPECT_EQ(table.state(a).lockTarget, b->actor());
    EXPECT_TRUE(b.all(EventKind::targetStarted, Standing::reported).empty());

    table.server.disconnect(b.id);
    table.run(1);
    EXPECT_FALSE(a.self().lockTarget);
    EXPECT_EQ(a.only(EventKind::targetStopped, Standing::reported).event.reason, Reason::removed);
}

class FarDuel : public Duel {
protected:
    FarDuel() : Duel(4) {}
};

TEST_F(FarDuel, EachClientGetsTheFastLunge) {
    for (Seat* seat : {&a, &b}) {
        Seat& other = seat == &a ? b : a;
        const double apart = std::fabs(table.state(a).at.z - table.state(b).at.z);
        must((*seat)->press("heavy"));
        table.run(2);
        ASSERT_EQ(seat->lunges.size(), 1);
        const auto [client, server] = seat->lunges[0];
        for (const auto& version : {client, server}) {
            ASSERT_TRUE(version);
            EXPECT_EQ(version.value().lunge.target, other->actor());
            EXPECT_NEAR(version.value().lunge.speed, 6 + 10 * apart / 5, 0.01);
        }
    }
    // 14 m/s slides 2.45 m.
    EXPECT_NEAR(table.state(a).at.z, 2.45, 0.002);
    EXPECT_TRUE(a.lunges[0].describe().ends_with("14 m/s, (0, 0) to (0, 2.45); ends 0 m apart"))
        << a.lunges[0].describe();
    EXPECT_EQ(a.lunges[0].shapes().size(), 4);
}

TEST_F(FarDuel, WalkingIsPredictedWithNoCorrection) {
    const double began = a->world().now();
    must(a->setVelocity({3, 0, 0}));
    table.run(kFrame);
    table.run(1, [&] {
        EXPECT_NEAR(a.self().at.x, 3 * std::max(a->world().simulated() - began, 0.0), 1e-3);
        const Sighting seen = must(b->see(a->actor()));
        if (seen.time > began + 0.05) {
            EXPECT_NEAR(seen.at.x, 3 * (seen.time - began), 0.003);
        }
    });
}

/// A target that zigzags across the blade's reach, so that a tick's error would show.
std::vector<Heard> swingAtAWeaver(bool rewind, bots::LinkDef link) {
    Table table(duelKit(), {.rewind = rewind});
    Seat& a = table.join(player("a"), link);
    ActorDef def = postAt("weaver", 0);
    def.movement = Movement::kinematic;
    def.health.reset();
    const ActorId weaver = must(table.world.spawn(def));
    for (int turn = 0; turn < 100; ++turn) {
        const float speed = turn % 2 == 0 ? 4.0F : -4.0F;
        must(table.world.setVelocity(weaver, {0, 0, speed}, 0.37 * turn));
    }
    table.run(2);
    for (int swing = 0; swing < 40; ++swing) {
        must(a->press("light"));
        table.run(0.65);
    }
    table.run(1);
    std::erase_if(a.heard, [](const Heard& h) { return h.event.kind != EventKind::hit; });
    return a.heard;
}

TEST(Rewind, TheServerMeetsJustWhatTheClientDrew) {
    const std::vector<Heard> heard = swingAtAWeaver(true, kBadLink);
    std::map<std::uint64_t, Event> predicted;
    for (const Heard& one : heard) {
        if (one.standing == Standing::predicted) {
            predicted[one.prediction] = one.event;
            continue;
        }
        ASSERT_EQ(one.standing, Standing::confirmed);
        // The wire rounds times to 20 µs and points to 1 mm.
        EXPECT_NEAR(one.event.t, predicted[one.prediction].t, 3e-5);
        EXPECT_TRUE(isNear(one.event.point, predicted[one.prediction].point, 0.001));
    }
    EXPECT_GT(predicted.size(), 10);
    EXPECT_LT(predicted.size(), 30);
}

TEST(Rewind, WithoutItTheSameSwingsGoAstray) {
    const std::vector<Heard> heard = swingAtAWeaver(false, kBadLink);
    EXPECT_GT(std::ranges::count(heard, Standing::rejected, &Heard::standing), 5);
}

/// The defender presses its guard as soon as it sees the attack begin.
EventKind outcomeOfALateGuard(double grace) {
    CombatDef kit = duelKit();
    kit.world.parryGrace = grace;
    Table table(kit);
    Seat& a = table.join(player("a"));
    Seat& b = table.join(player("b", {0, 0, 1.2}, 180));
    table.run(2);
    must(a->press("light"));
    bool guarded = false;
    table.run(2.5, [&] {
        if (must(b->see(a->actor())).clip == "sweep" && !std::exchange(guarded, true))
            must(b->press("guard"));
    });
    const bool parried = !table.all(EventKind::parried).empty();
    EXPECT_EQ(a.all(EventKind::hit, Standing::rejected).size(), parried ? 1 : 0);
    EXPECT_EQ(a.all(EventKind::parried, Standing::reported).size(), parried ? 1 : 0);
    if (parried) {
        // The hit is taken back no later than the parry is shown.
        const auto firstOf = [&](EventKind kind, Standing standing) {
            return std::ranges::find_if(a.heard, [&](const Heard& h) {
                return h.event.kind == kind && h.standing == standing;
            });
        };
        EXPECT_TRUE(firstOf(EventKind::hit, Standing::rejected) <
                    firstOf(EventKind::parried, Standing::reported));
    }
    EXPECT_EQ(table.state(b).health, parried ? 100 : 90);
    return parried ? EventKind::parried : EventKind::hit;
}

TEST(ParryGrace, SavesAGuardThatWasInTimeOnItsOwnScreen) {
    EXPECT_EQ(outcomeOfALateGuard(0), EventKind::hit);
    EXPECT_EQ(outcomeOfALateGuard(0.4), EventKind::parried);
}

}  // namespace
}  // namespace riposte::support
