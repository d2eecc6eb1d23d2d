// Beats, steps and the order of things.
#include <algorithm>
#include <array>

#include "support/arena.h"

namespace riposte::support {
namespace {

constexpr double kTick = 1 / kTicksPerSecond;

TEST(Time, InputsActAtTheirOwnTimeInsideABeat) {
    Arena arena(rotorKitAtBeat(2));
    const ActorId attacker = arena.spawn(swordsman("attacker"));
    arena.spawn(postAt("early", -30));
    arena.spawn(postAt("late", 60));
    // Given out of order, and all in the first beat.
    must(arena->cancel(attacker, 0.15));
    must(arena->start(attacker, "slash", 0.0123));
    arena.step(0.5);
    EXPECT_NEAR(arena.only(EventKind::started).t, 0.0123, kTick);
    EXPECT_EQ(arena.only(EventKind::hit).targetKey, "early");
    EXPECT_NEAR(arena.only(EventKind::hit).t, 0.0123 + sweepTouchesPostAt(-30), kSweepBand);
    EXPECT_NEAR(arena.only(EventKind::ended).t, 0.15, kTick);
    EXPECT_EQ(arena.only(EventKind::ended).reason, Reason::cancelled);
}

TEST(Time, AnInputWithNoTimeActsAtNowEvenBetweenMarks) {
    Arena arena(rotorKitAtBeat(10));
    const ActorId attacker = arena.spawn(swordsman("attacker"));
    arena.step(0.13);
    EXPECT_NEAR(arena->now(), 0.13, kTick);
    EXPECT_NEAR(arena->simulated(), 0.1, kTick);
    must(arena->start(attacker, "slash"));
    arena.step(0.07);
    EXPECT_NEAR(arena.only(EventKind::started).t, 0.13, kTick);
}

TEST(Time, AnInputForThePastActsAtOnce) {
    Arena arena;
    const ActorId attacker = arena.spawn(swordsman("attacker"));
    arena.run(0.5);
    must(arena->start(attacker, "slash", 0.1));
    arena.run(0.1);
    EXPECT_NEAR(arena.only(EventKind::started).t, 0.5, kTick);
}

TEST(Time, InputsAtOneTimeActInTheOrderGiven) {
    Arena arena;
    const ActorId attacker = arena.spawn(swordsman("attacker"));
    must(arena->start(attacker, "slash", 0.01));
    must(arena->start(attacker, "hold", 0.01));
    arena.run(0.1);
    EXPECT_EQ(arena.only(EventKind::started).action, "slash");
    EXPECT_EQ(arena.only(EventKind::refused).action, "hold");
    EXPECT_EQ(arena.only(EventKind::refused).reason, Reason::busy);
}

TEST(Time, AnActorSpawnedInsideABeatIsNotThereBefore) {
    Arena arena(rotorKitAtBeat(5));
    must(arena->start(arena.spawn(swordsman("attacker")), "slash"));
    arena.step(0.1);
    arena.spawn(postAt("passed", -45));
    arena.spawn(postAt("ahead", 45));
    arena.step(0.1);
    EXPECT_EQ(arena.only(EventKind::hit).targetKey, "ahead");
}

TEST(Time, AContactOnAMarkBelongsToTheBeatThatStartsThere) {
    Arena arena(rotorKitAtBeat(10));
    arena.spawn(postAt("post", 0));
    must(arena->start(arena.spawn(swordsman("attacker")), "hold", 0.1));
    arena.step(0.1);
    EXPECT_TRUE(arena.events(EventKind::hit).empty());
    arena.step(0.1);
    EXPECT_NEAR(arena.only(EventKind::hit).t, 0.1, kTick);
}

TEST(Time, EventsAreNeverEarlyAndLateByLessThanABeat) {
    constexpr double kStep = 0.001;
    for (const double beat : {0, 5, 60}) {
        SCOPED_TRACE(beat);
        Arena arena(rotorKitAtBeat(beat));
        for (const int bearing : {-50, -10, 33, 71}) {
            arena.spawn(postAt(std::to_string(bearing), bearing));
        }
        must(arena->start(arena.spawn(swordsman("attacker")), "slash", 0.0071));
        const double beatLength = beat == 0 ? kStep : 1 / beat;
        for (int i = 0; i < 700; ++i) {
            const double before = arena->now();
            arena.step(kStep);
            ASSERT_LT(arena->now() - arena->simulated(), beatLength);
            for (const Event& event : arena->events()) {
                EXPECT_LE(event.t, arena->now());
                EXPECT_LT(before - event.t, beat == 0 ? kTick : beatLength);
            }
        }
        EXPECT_EQ(arena.events(EventKind::hit).size(), 4);
    }
}

TEST(Time, FlushRunsTheRestOfABeat) {
    Arena arena(rotorKitAtBeat(5));
    const ActorId post = arena.spawn(postAt("post", 0));
    must(arena->start(arena.spawn(swordsman("attacker")), "slash"));
    arena.step(0.09);
    EXPECT_TRUE(arena.events().empty());
    must(arena->flush());
    EXPECT_NEAR(arena->simulated(), 0.09, kTick);
    EXPECT_EQ(must(arena->state(post)).health, 90);
}

TEST(Time, TheClockDoesNotDrift) {
    Arena arena;
    for (int frame = 0; frame < 144 * 60; ++frame) arena.step(1.0 / 144);
    EXPECT_EQ(arena->now(), 60);
    EXPECT_EQ(arena->simulated(), 60);
}

/// Two rotors whose blades already lie in a post that one blow kills: an exact tie.
Arena tieInOrder(const std::array<int, 3>& order) {
    std::array actors{swordsman("a"), swordsman("b", {0, 0, 2.4}), postAt("c", 0)};
    actors[1].yaw = 180;
    actors[2].health = 10;
    Arena arena;
    for (const int i : order) arena.spawn(actors.at(i));
    for (const int i : order) {
        if (i < 2) must(arena->start(arena->find(actors.at(i).key), "hold", 0.01));
    }
    arena.run(0.1);
    return arena;
}

TEST(NoFavourites, TheOrderOfCreationChangesNothing) {
    std::array order{0, 1, 2};
    const std::uint64_t hash = tieInOrder(order)->hash();
    while (std::ranges::next_permutation(order).found) {
        Arena arena = tieInOrder(order);
        EXPECT_EQ(arena->hash(), hash);
        EXPECT_EQ(arena.events(EventKind::started).at(0).actorKey, "a");
        EXPECT_EQ(arena.only(EventKind::died).targetKey, "a");
        EXPECT_EQ(arena->actors(),
                  (std::vector{arena->find("a"), arena->find("b"), arena->find("c")}));
    }
}

TEST(Hash, TellsApartFightsThatDifferByAMicrosecond) {
    const auto hashOf = [](double start) {
        Arena arena;
        must(arena->start(arena.spawn(swordsman("attacker")), "slash", start));
        arena.run(1);
        return arena->hash();
    };
    EXPECT_EQ(hashOf(0.01), hashOf(0.01));
    EXPECT_NE(hashOf(0.01), hashOf(0.010001));
}

}  // namespace
}  // namespace riposte::support
