// What the host lends a world, and a world with many actors.
#include <limits>
#include <set>

#include "support/arena.h"
#include "support/flaky_allocator.h"
#include "support/threads.h"

namespace riposte::support {
namespace {

CombatDef kitWithALunge() {
    CombatDef kit = rotorKit();
    kit.weapons["sword"].lunge = {.speed = 2, .targetSpeed = 6, .range = 3};
    kit.actions["lunge"] = {.duration = 0.1, .lunge = true};
    return kit;
}

/// A short fight with clips, host poses, walkers and a level. A call that fails is tried again.
class TryingFight {
public:
    TryingFight(const Library& library, Allocator& allocator) {
        attempt([&] {
            auto made = World::create(library, {.allocator = &allocator});
            if (made) world.emplace(std::move(*made));
            return made.status();
        });
        if (!world) return;
        setUp(*world);
        // The first beat has inputs on its mark, and no contact.
        stepTo(1.0 / 60);
        lostBeforeAnyVerdict = lost;
        attempt([&] { return world->start(world->find("lunger"), "lunge", 0.025); });
        attempt([&] { return world->remove(world->find("left"), 0.16); });
        for (int frame = 1; frame <= 4; ++frame) stepTo(frame * 0.05);
    }

    std::optional<World> world;
    int failures = 0;
    bool stuck = false;  ///< A call failed every time.
    bool lost = false;   ///< A step said that it may have lost something.
    bool lostBeforeAnyVerdict = false;
    std::vector<std::pair<EventKind, double>> events;

private:
    template <class Call>
    void attempt(const Call& call) {
        for (int tries = 0; tries < 3; ++tries) {
            const Status status = call();
            if (status.ok()) return;
            ++failures;
            EXPECT_TRUE(stuck || status.code == ErrorCode::outOfMemory) << status.message;
        }
        stuck = true;
    }

    void setUp(World& w) {
        ActorDef lunger = swordsman("lunger", {10, 0, 0});
        ActorDef runner{.key = "runner", .rig = "post", .at = {10, 0, 2}};
        lunger.movement = runner.movement = Movement::walking;
        for (const ActorDef& def :
             {swordsman("clips"), swordsman("posed", {0, 0, 2.4}), postAt("left", 40),
              postAt("middle", 0), postAt("right", -40), lunger, runner}) {
            attempt([&] { return w.spawn(def).status(); });
        }
        attempt([&] { return w.addPiece({.at = {0, 1, -3}, .size = {4, 2, 0.2F}}).status(); });
        attempt([&] { return w.start(w.find("clips"), "slash"); });
        attempt([&] { return w.addTag(w.find("middle"), "Hostile"); });
        attempt([&] { return w.lock(w.find("clips"), {.range = 10, .tag = "Hostile"}); });
        attempt([&] { return w.open(w.find("posed"), {.hitboxes = "slash"}).status(); });
        attempt([&] { return w.setPose(w.find("posed"), 0, rotorPose(90)); });
        attempt([&] { return w.setVelocity(w.find("runner"), {3, 0, 0}, 0.02); });
    }

    void stepTo(double time) {
        World& w = *world;
        attempt([&] { return w.setPose(w.find("posed"), time, rotorPose(90 + time * 800)); });
        double seconds = time - w.now();
        attempt([&] {
            Status status = w.step(std::exchange(seconds, 0));
            EXPECT_NEAR(w.now(), time, 1e-9);
            for (const Event& event : w.events()) events.emplace_back(event.kind, event.t);
            const bool lossy = status.message.ends_with("events of this beat may have been lost");
            EXPECT_TRUE(status.ok() || lossy ||
                        status.message.ends_with("nothing was lost; step again (with 0)"))
                << status.message;
            lost |= lossy;
            return status;
        });
    }
};

class OutOfMemory : public testing::Test {
protected:
    /// Refuses each allocation in turn: alone, and then with the next, which a retry often meets.
    template <class Check>
    void forEachRefusal(const Check& check) {
        for (int number = 0; number < 2 * needed && !HasFailure(); ++number) {
            const int first = number / 2;
            const int last = first + number % 2;
            SCOPED_TRACE(std::to_string(first) + " to " + std::to_string(last));
            FlakyAllocator allocator(first, last);
            TryingFight fight(library, allocator);
            EXPECT_GT(fight.failures, 0);
            ASSERT_FALSE(fight.stuck);
            check(fight);
            fight.world.reset();
            EXPECT_EQ(allocator.liveBlocks(), 0);
        }
    }

    Library library = must(Library::build(kitWithALunge()));
    FlakyAllocator plenty{-1, -1};
    TryingFight unhurt{library, plenty};
    int needed = plenty.calls();
};

TEST_F(OutOfMemory, AWorldReturnsAllThatItTook) {
    EXPECT_EQ(unhurt.failures, 0);
    EXPECT_GT(plenty.liveBlocks(), 0);
    unhurt.world.reset();
    EXPECT_EQ(plenty.liveBlocks(), 0);
}

TEST_F(OutOfMemory, IsReportedWhereverItStrikesAndLeaksNothing) {
    for (int number = 0; number < needed && !HasFailure(); ++number) {
        SCOPED_TRACE(number);
        FlakyAllocator allocator(number, std::numeric_limits<int>::max());
        EXPECT_GT(TryingFight(library, allocator).failures, 0);
        EXPECT_EQ(allocator.liveBlocks(), 0);
    }
}

TEST_F(OutOfMemory, NeverChangesAFightInSilence) {
    int lossy = 0;
    forEachRefusal([&](TryingFight& fight) {
        EXPECT_FALSE(fight.lostBeforeAnyVerdict);
        lossy += fight.lost ? 1 : 0;
        if (fight.lost) return;
        EXPECT_EQ(fight.world->hash(), unhurt.world->hash());
        EXPECT_EQ(fight.events, unhurt.events);
    });
    EXPECT_GT(lossy, 0) << "No refusal fell among the verdicts, so that message went untested.";
}

TEST_F(OutOfMemory, LeavesAWorldThatStillFights) {
    forEachRefusal([](TryingFight& fight) {
        World& w = *fight.world;
        // The second of two refusals may be still to come.
        if (!w.step(1)) must(w.step(0));
        EXPECT_EQ(w.actors().size(), 6);
        for (const ActorId actor : w.actors()) EXPECT_EQ(must(w.state(actor)).action, "");
        const double health = must(w.state(w.find("right"))).health.value_or(0);
        must(w.start(w.find("clips"), "slash"));
        must(w.step(0.5));
        EXPECT_EQ(must(w.state(w.find("right"))).health, health - 10);
    });
}

double startOf(int pair) { return (pair % 50) * 0.001; }

/// Rotors 4 m apart, each of which slashes at a post of its own.
void fightInPairs(Arena& arena, int pairs) {
    for (int pair = 0; pair < pairs; ++pair) {
        const int row = pair / 70;
        const Position at{4.0 * (pair % 70), 0, 4.0 * row};
        const std::string number = std::to_string(pair);
        must(arena->start(arena.spawn(swordsman(number, at)), "slash", startOf(pair)));
        arena.spawn({.key = "post " + number, .rig = "post", .at = {at.x, 0, at.z + 1.2}});
    }
    arena.run(0.25);
}

TEST(Jobs, ChangeNoHash) {
    Arena alone;
    fightInPairs(alone, 500);
    ASSERT_EQ(alone.events(EventKind::hit).size(), 500);
    for (const int count : {2, 7}) {
        Threads threads(count);
        Arena shared(rotorKit(), {.jobs = &threads});
        fightInPairs(shared, 500);
        EXPECT_GT(threads.jobsRun(), 0);
        EXPECT_EQ(shared->hash(), alone->hash()) << count << " threads";
    }
}

TEST(Crowd, IsRefusedAnActorPastTheLimitUntilOneLeaves) {
    Arena arena;
    const auto post = [](int number) {
        return ActorDef{.key = std::to_string(1'000'000 + number), .rig = "post"};
    };
    for (int i = 0; i < 100'000; ++i) arena.spawn(post(i));
    const Status refusal = arena->spawn(post(-1)).status();
    EXPECT_EQ(refusal.code, ErrorCode::limit);
    EXPECT_EQ(refusal.message, "a world may have at most 100000 actors");
    must(arena->remove(arena->find("1000000")));
    arena.run(0.05);
    EXPECT_TRUE(arena->spawn(post(-1)).ok());
}

TEST(Crowd, EachOfTenThousandActorsHitsOrIsHitOnTime) {
    Arena arena;
    fightInPairs(arena, 5000);
    EXPECT_EQ(arena->actors().size(), 10'000);
    std::set<int> landed;
    for (const Event& hit : arena.events(EventKind::hit)) {
        const int pair = std::stoi(std::string(hit.actorKey));
        ASSERT_TRUE(landed.insert(pair).second);
        ASSERT_EQ(hit.targetKey, "post " + std::to_string(pair));
        ASSERT_NEAR(hit.t, startOf(pair) + sweepTouchesPostAt(0), kSweepBand);
    }
    EXPECT_EQ(landed.size(), 5000);
}

}  // namespace
}  // namespace riposte::support
