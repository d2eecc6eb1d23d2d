// What the host lends a world, and a world with many actors.
#include <atomic>
#include <limits>
#include <map>
#include <set>
#include <thread>

#include "support/arena.h"

namespace riposte::support {
namespace {

/// Refuses the allocations numbered from `first` to `last`, and keeps account of the others.
class FlakyAllocator : public Allocator {
public:
    FlakyAllocator(int first, int last) : first_(first), last_(last) {}

    void* allocate(std::size_t bytes) override {
        const int number = calls_++;
        if (number >= first_ && number <= last_) return nullptr;
        void* block = ::operator new(bytes);
        live_[block] = bytes;
        return block;
    }

    void release(void* block, std::size_t bytes) override {
        const auto found = live_.find(block);
        ASSERT_TRUE(found != live_.end()) << "Released twice, or never allocated.";
        EXPECT_EQ(found->second, bytes);
        live_.erase(found);
        ::operator delete(block);
    }

    [[nodiscard]] int calls() const { return calls_; }
    [[nodiscard]] std::size_t liveBlocks() const { return live_.size(); }

private:
    int first_;
    int last_;
    int calls_ = 0;
    std::map<void*, std::size_t> live_;
};

struct Ending {
    int failures = 0;
    int lastFailedCall = 0;             ///< Counted from 1.
    std::optional<std::uint64_t> hash;  ///< None: a call failed twice running.
};

/// A short fight with clips, host poses and a level. A call that fails is tried once more.
Ending fightWith(const Library& library, Allocator& allocator) {
    Ending ending;
    bool stuck = false;
    int calls = 0;
    const auto attempt = [&](const auto& call) {
        ++calls;
        for (int tries = 0; tries < 2; ++tries) {
            const Status status = call();
            if (status.ok()) return;
            ++ending.failures;
            ending.lastFailedCall = calls;
            if (!stuck) {
                EXPECT_EQ(status.code, ErrorCode::outOfMemory) << status.message;
            }
        }
        stuck = true;
    };
    std::optional<World> world;
    attempt([&] {
        auto made = World::create(library, {.allocator = &allocator});
        if (made) world.emplace(std::move(*made));
        return made.status();
    });
    if (!world) return ending;

    World& w = *world;
    for (const ActorDef& def : {swordsman("clips"), swordsman("posed", {0, 0, 2.4}),
                                postAt("left", 40), postAt("middle", 0), postAt("right", -40)}) {
        attempt([&] { return w.spawn(def).status(); });
    }
    attempt([&] { return w.addPiece({.at = {0, 1, -3}, .size = {4, 2, 0.2F}}).status(); });
    attempt([&] { return w.start(w.find("clips"), "slash"); });
    attempt([&] { return w.addTag(w.find("left"), "Target.Hostile"); });
    attempt([&] { return w.open(w.find("posed"), {.hitboxes = "slash"}).status(); });
    for (int frame = 0; frame <= 4; ++frame) {
        const double time = frame * 0.05;
        attempt([&] { return w.setPose(w.find("posed"), time, rotorPose(90 + frame * 40)); });
        attempt([&] { return w.step(std::max(0.0, time - w.now())); });
    }
    if (!stuck) ending.hash = w.hash();
    return ending;
}

class OutOfMemory : public testing::Test {
protected:
    Library library = must(Library::build(rotorKit()));
    FlakyAllocator plenty{-1, -1};
    Ending unhurt = fightWith(library, plenty);
};

TEST_F(OutOfMemory, AWorldReturnsAllThatItTook) {
    EXPECT_EQ(unhurt.failures, 0);
    EXPECT_GT(plenty.calls(), 0);
    EXPECT_EQ(plenty.liveBlocks(), 0);
}

TEST_F(OutOfMemory, IsReportedWhereverItStrikesAndLeaksNothing) {
    for (int number = 0; number < plenty.calls() && !HasFailure(); ++number) {
        SCOPED_TRACE(number);
        FlakyAllocator allocator(number, std::numeric_limits<int>::max());
        EXPECT_GT(fightWith(library, allocator).failures, 0);
        EXPECT_EQ(allocator.liveBlocks(), 0);
    }
}

TEST_F(OutOfMemory, NeverChangesAFightInSilence) {
    for (int number = 0; number < plenty.calls() && !HasFailure(); ++number) {
        SCOPED_TRACE(number);
        FlakyAllocator allocator(number, number);
        const Ending ending = fightWith(library, allocator);
        if (ending.hash) {
            EXPECT_EQ(ending.hash, unhurt.hash) << "Failed call: " << ending.lastFailedCall;
        }
        EXPECT_EQ(allocator.liveBlocks(), 0);
    }
}

/// Real threads that take the jobs from last to first.
class Threads : public JobSystem {
public:
    explicit Threads(int count) : count_(count) {}

    [[nodiscard]] int threads() const override { return count_; }

    void run(int count, Job job, void* context) override {
        jobsRun_ += count;
        std::atomic<int> left = count;
        const auto work = [&] {
            for (int index = --left; index >= 0; index = --left) job(context, index);
        };
        std::vector<std::thread> workers(count_);
        for (std::thread& worker : workers) worker = std::thread(work);
        for (std::thread& worker : workers) worker.join();
    }

    [[nodiscard]] int jobsRun() const { return jobsRun_; }

private:
    int count_;
    int jobsRun_ = 0;
};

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
