// What a crowd of demo fighters asks of the host's allocator, and of the C++ heap.
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "riposte/load.h"
#include "support/arena.h"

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

struct Meter : Allocator {
    void* allocate(std::size_t bytes) override {
        ++allocations;
        held += bytes;
        return std::malloc(bytes);
    }
    void release(void* block, std::size_t bytes) override {
        held -= bytes;
        std::free(block);
    }

    long allocations = 0;
    std::size_t held = 0;
};

enum class Bones { clips, lent, copied };

/// Fighters in rows, 1.2 m apart, so that a slash hits several. Each slashes once a round, and
/// a quarter have their window open at a time.
class Ranks {
public:
    static constexpr int kRound = 60;  ///< Steps.

    Ranks(int fighters, Bones bones, double viewDelay = 0) : bones_(bones) {
        for (int i = 0; i < fighters; ++i) {
            const auto [row, column] = std::div(i, 40);
            const Position at{1.2 * column, 0, 1.2 * row};
            loans_.push_back({.actor = must(world_.spawn({.key = std::to_string(i),
                                                          .rig = "fighter",
                                                          .at = at,
                                                          .weapons = {{"right", "sword"}},
                                                          .viewDelay = viewDelay})),
                              .at = at,
                              .low = {-1.5F, -0.5F, -1.5F},
                              .high = {1.5F, 2.5F, 1.5F}});
        }
        const Model& model = *library_.def().rigs.at("fighter").model;
        const Clip& slash = *std::ranges::find(model.clips, "slash", &Clip::name);
        for (int frame = 0; frame < kRound; ++frame) {
            std::vector<Transform>& pose = poses_.emplace_back(model.bones.size());
            must(sampleClip(model, slash, frame / 60.0, pose));
            std::vector<Transform>& part = neededPoses_.emplace_back();
            for (const int bone : must(world_.neededBones(loans_[0].actor)))
                part.push_back(pose[bone]);
        }
    }

    /// Gives the number of hits.
    int playRounds(int rounds) {
        int hits = 0;
        for (const int end = step_ + rounds * kRound; step_ < end; ++step_) {
            giveInputs();
            must(world_.step(1.0 / 60));
            hits +=
                static_cast<int>(std::ranges::count(world_.events(), EventKind::hit, &Event::kind));
        }
        return hits;
    }

    Meter meter;

private:
    void giveInputs() {
        const double end = (step_ + 1) / 60.0;
        for (std::size_t i = 0; i < loans_.size(); ++i) {
            const std::size_t frame = (step_ + i * 7) % kRound;
            if (frame == 0) must(world_.start(loans_[i].actor, "slash"));
            loans_[i].bones = neededPoses_[(frame + 1) % kRound];
            if (bones_ == Bones::copied)
                must(world_.setPose(loans_[i].actor, end, poses_[(frame + 1) % kRound]));
        }
        if (bones_ == Bones::lent) must(world_.lendPoses(end, loans_));
    }

    Library library_ = must(loadCombat(RIPOSTE_SOURCE_DIR "/demo/fighter.toml"));
    World world_ = must(World::create(
        library_, {.settings = WorldSettings{.apply = {.interrupt = false}}, .allocator = &meter}));
    Bones bones_;
    int step_ = 0;
    std::vector<LentPose> loans_;
    std::vector<std::vector<Transform>> poses_, neededPoses_;
};

class Footprint : public testing::TestWithParam<Bones> {};

TEST_P(Footprint, AWarmedUpStepAllocatesNothing) {
    for (const double viewDelay : {0.0, 0.15}) {
        Ranks ranks(200, GetParam(), viewDelay);
        ranks.playRounds(6);
        const long fromHost = ranks.meter.allocations;
        const long fromHeap = heapAllocations;
        const int hits = ranks.playRounds(5);
        EXPECT_EQ(heapAllocations - fromHeap, 0);
        EXPECT_EQ(ranks.meter.allocations - fromHost, 0);
        EXPECT_GT(hits, 5 * 100);
    }
}

// Spare room in arrays counts. What a world of 500 holds is mostly shared, and is taken off.
TEST_P(Footprint, AFighterTakesNoMoreThanTheDocsSay) {
    constexpr int kFew = 500;
    constexpr std::array<std::size_t, 3> kBytes{4096, 4608, 6144};
    const auto heldBy = [](int fighters) {
        Ranks ranks(fighters, GetParam());
        EXPECT_GT(ranks.playRounds(2), fighters);
        return ranks.meter.held;
    };
    const std::size_t shared = heldBy(kFew);
    for (const int fighters : {3000, 3700, 4500}) {
        const std::size_t each = (heldBy(fighters) - shared) / (fighters - kFew);
        std::printf("%d fighters: %zu bytes each\n", fighters, each);
        EXPECT_LT(each, kBytes.at(static_cast<std::size_t>(GetParam())));
    }
}

INSTANTIATE_TEST_SUITE_P(Bones, Footprint,
                         testing::Values(Bones::clips, Bones::lent, Bones::copied));

}  // namespace
}  // namespace riposte::support
