// What a crowd of demo fighters asks of the host's allocator, and of the C++ heap.
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "ranks.h"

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

// All that the world holds counts: spare room, the beat's scratch space and the event list too.
TEST_P(Footprint, AFighterTakesNoMoreThanTheDocsSay) {
    constexpr int kFighters = 10'000;
    constexpr std::array<std::size_t, 3> kBytes{4096, 4400, 5800};
    Meter meter;
    Ranks ranks({.fighters = kFighters, .bones = GetParam(), .allocator = &meter});
    EXPECT_GT(ranks.playRounds(2), kFighters);
    std::printf("%zu bytes a fighter\n", meter.held / kFighters);
    EXPECT_LT(meter.held / kFighters, kBytes.at(static_cast<std::size_t>(GetParam())));
}

INSTANTIATE_TEST_SUITE_P(Bones, Footprint,
                         testing::Values(Bones::clips, Bones::lent, Bones::copied));

}  // namespace
}  // namespace riposte::support
