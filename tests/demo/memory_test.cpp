// What a crowd of demo fighters asks of the host's allocator, and of the C++ heap.
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "ranks.h"
#include "support/flaky_allocator.h"
#include "support/meter.h"

namespace {

std::atomic<long> heapAllocations = 0;

}  // namespace

void* operator new(std::size_t bytes) {
    ++heapAllocations;
    if (void* block = std::malloc(bytes)) return block;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept {
    std::free(block);
}

namespace riposte::support {
namespace {

class Footprint : public testing::TestWithParam<Bones> {};

TEST_P(Footprint, AWarmedUpStepAllocatesNothing) {
    for (const double viewDelay : {0.0, 0.15}) {
        Meter meter;
        Ranks ranks({200, GetParam(), viewDelay, 0, &meter});
        ranks.playRounds(6);
        const long fromHost = meter.allocations;
        const long fromHeap = heapAllocations;
        const int hits = ranks.playRounds(5);
        EXPECT_EQ(heapAllocations - fromHeap, 0);
        EXPECT_EQ(meter.allocations - fromHost, 0);
        EXPECT_GT(hits, 5 * 100);
    }
}

/// All that the world holds counts: spare room, the beat's scratch space and the event list too.
std::size_t bytesEach(Bones bones, Movement movement) {
    constexpr int kFighters = 10'000;
    Meter meter;
    Ranks ranks({.fighters = kFighters, .bones = bones, .allocator = &meter, .movement = movement});
    EXPECT_GT(ranks.playRounds(2), kFighters);
    std::printf("%zu bytes a fighter\n", meter.held / kFighters);
    return meter.held / kFighters;
}

TEST_P(Footprint, AFighterTakesNoMoreThanFourKilobytes) {
    EXPECT_LT(bytesEach(GetParam(), Movement::host), 4'000);
}

TEST(AWalker, TakesNoMoreThanFourKilobytesEither) {
    EXPECT_LT(bytesEach(Bones::clips, Movement::walking), 4'000);
}

TEST(AWalker, TakesNoMoreThanFourAndAHalfKilobytesWithCopiedPoses) {
    EXPECT_LT(bytesEach(Bones::copied, Movement::walking), 4'500);
}

TEST(ABusyBeat, AllocatesNothingOnceAnyActorHasHadOne) {
    constexpr int kActors = 20;
    for (const Movement movement : {Movement::walking, Movement::kinematic}) {
        Meter meter;
        World world = must(World::create(demoLibrary(), {.allocator = &meter}));
        std::vector<ActorId> actors;
        actors.reserve(kActors);
        for (int i = 0; i < kActors; ++i) {
            actors.push_back(must(world.spawn({.key = std::to_string(i),
                                               .rig = "fighter",
                                               .at = {10.0 * i, 0, 0},
                                               .movement = movement})));
        }
        long warm = 0;
        for (const ActorId actor : actors) {
            // Five changes of course and of aim in one beat, and a stop in a later one.
            for (int change = 1; change <= 5; ++change) {
                const double time = world.now() + 0.002 * change;
                must(world.setVelocity(actor, {0, 0, static_cast<float>(change)}, time));
                must(world.aim(actor, std::nullopt, change, time));
            }
            must(world.step(0.05));
            must(world.setVelocity(actor, {}, world.now() + 0.002));
            must(world.step(0.05));
            EXPECT_NEAR(must(world.state(actor)).at.z, 0.002 * (1 + 2 + 3 + 4) + 0.042 * 5, 1e-5);
            if (actor == actors[0]) warm = meter.allocations;
        }
        EXPECT_EQ(meter.allocations - warm, 0);
    }
}

class Churn : public testing::TestWithParam<Movement> {
protected:
    ActorId spawn() {
        return must(world_.spawn({.key = "a", .rig = "fighter", .movement = GetParam()}));
    }
    /// A beat for which the actor's usual room is too little.
    void bustle(ActorId actor) {
        for (int change = 1; change <= 4; ++change) {
            const double time = world_.now() + 0.002 * change;
            must(world_.teleport(actor, {1.0 * change, 0, 0}, time));
            must(world_.aim(actor, std::nullopt, change, time));
        }
        must(world_.step(0.05));
    }
    template <class Round>
    void expectFlat(Round round) {
        for (int i = 0; i < 20; ++i) round();
        const std::size_t warm = meter_.held;
        for (int i = 0; i < 200; ++i) round();
        EXPECT_EQ(meter_.held, warm);
    }

    Meter meter_;
    World world_ = must(World::create(demoLibrary(), {.allocator = &meter_}));
};

TEST_P(Churn, RollingBackHoldsMemoryFlat) {
    const ActorId actor = spawn();
    must(world_.step(0.05));
    std::vector<std::byte> snapshot(world_.snapshotSize());
    must(world_.save(snapshot));
    expectFlat([&] {
        must(world_.restore(snapshot));
        bustle(actor);
    });
}

TEST_P(Churn, SpawningAndRemovingHoldsMemoryFlat) {
    expectFlat([&] {
        const ActorId actor = spawn();
        bustle(actor);
        must(world_.remove(actor));
        must(world_.step(0.05));
    });
}

INSTANTIATE_TEST_SUITE_P(Movements, Churn,
                         testing::Values(Movement::host, Movement::kinematic, Movement::walking));

/// Threads' shares, one after the other, so that allocations come in the same order each time. The
/// one that goes first gets nearly all the tasks.
struct InTurn : JobSystem {
    [[nodiscard]] int threads() const override { return count; }
    void run(int jobs, Job job, void* context) override {
        for (int index = 0; index < jobs; ++index) job(context, (first + index) % jobs);
    }
    int count = 2;
    int first = 0;
};

TEST_P(Footprint, AWarmedUpStepAllocatesNothingWhicheverThreadIsQuickest) {
    InTurn threads;
    threads.count = 3;
    Meter meter;
    Ranks ranks({4'000, GetParam(), 0, 0, &meter, &threads});
    ranks.playRounds(3);
    const long warm = meter.allocations;
    for (threads.first = 1; threads.first < threads.count; ++threads.first) {
        EXPECT_GT(ranks.playRounds(1), 1'000);
        EXPECT_EQ(meter.allocations - warm, 0) << threads.first;
    }
}

TEST(Loans, TakeRoomOnlyNearTheActorsThatAreLent) {
    Meter meter;
    Ranks ranks({.fighters = 10'000, .allocator = &meter});
    const ActorId hero = must(ranks.world.spawn({.key = "hero", .rig = "fighter"}));
    const std::vector<Transform> bones(must(ranks.world.neededBones(hero)).size());
    const std::size_t before = meter.held;
    must(ranks.world.lendPoses(1, std::array{LentPose{.actor = hero, .bones = bones}}));
    // Two times of 8 bytes for each actor, and a little for the hero's neighbours.
    EXPECT_LT(meter.held - before, 10'000 * 20);
}

TEST_P(Footprint, NeverLosesAHitToAFailedAllocationInSilence) {
    InTurn threads;
    FlakyAllocator allocator;
    const Muster muster{240, GetParam(), 0.1, 0, &allocator, &threads};
    Ranks unhurt(muster);
    const int before = allocator.calls();
    unhurt.playRounds(1);
    const int needed = allocator.calls() - before;
    int reported = 0;
    // The first steps make the beat's own lists. Later ones only repeat what each fighter needs.
    for (int refused = 0; refused < needed; refused += 1 + refused / 20) {
        allocator.refuseNone();
        Ranks ranks(muster);
        allocator.refuseAfter(refused);
        try {
            ranks.playRounds(1);
            ASSERT_EQ(ranks.world.hash(), unhurt.world.hash()) << refused;
        } catch (const std::runtime_error& error) {
            ++reported;
            ASSERT_NE(std::string(error.what()).find("out of memory"), std::string::npos);
            must(ranks.world.step(0));
            ASSERT_GT(ranks.playRounds(1), 0) << refused;
        }
    }
    EXPECT_GT(reported, 50);
}

INSTANTIATE_TEST_SUITE_P(Bones, Footprint,
                         testing::Values(Bones::clips, Bones::lent, Bones::copied));

}  // namespace
}  // namespace riposte::support
