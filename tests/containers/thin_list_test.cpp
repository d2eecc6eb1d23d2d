#include "math/thin_list.h"

#include <gtest/gtest.h>

#include <vector>

#include "property/random.h"
#include "support/flaky_allocator.h"
#include "support/meter.h"

namespace riposte::detail {
namespace {

TEST(ThinList, HoldsWhatAVectorDoesAndReturnsAllThatItTook) {
    support::Meter meter;
    {
        Memory memory(&meter);
        std::array lists{ThinList<int>(memory), ThinList<int>(memory)};
        std::array<std::vector<int>, 2> vectors;
        property::Random random(1);
        for (int turn = 0; turn < 5'000; ++turn) {
            const int which = random.whole(0, 1);
            ThinList<int>& list = lists.at(which);
            std::vector<int>& vector = vectors.at(which);
            if (random.chance(0.3)) {
                const int every = random.whole(1, 3);
                const auto goes = [every](int item) { return item % every == 0; };
                list.eraseIf(goes);
                std::erase_if(vector, goes);
            } else if (random.chance(0.1)) {
                list.copyFrom(lists.at(1 - which));
                vector = vectors.at(1 - which);
            } else {
                // Some outgrow the blocks that are kept.
                for (int i = random.oneOf({1, 1, 2, 600}); i > 0; --i)
                    list.push(vector.emplace_back(turn + i));
            }
            list.shed();
            ASSERT_EQ(std::vector(list.begin(), list.end()), vector);
        }
    }
    EXPECT_EQ(meter.held, 0);
}

TEST(ThinList, TakesTheBlockThatAnotherHasShed) {
    support::Meter meter;
    Memory memory(&meter);
    ThinList<int> first(memory), second(memory);
    EXPECT_EQ(meter.allocations, 0);
    first.push(1);
    first.clear();
    first.shed();
    second.push(2);
    EXPECT_EQ(meter.allocations, 1);
    EXPECT_TRUE(first.empty());
}

TEST(ThinList, IsUnchangedByARefusal) {
    support::FlakyAllocator allocator;
    Memory memory(&allocator);
    ThinList<int> list(memory);
    list.push(1);
    allocator.refuseAfter(0);
    EXPECT_FALSE(list.push(2));
    EXPECT_TRUE(memory.failed);
    EXPECT_EQ(std::vector(list.begin(), list.end()), std::vector{1});
}

}  // namespace
}  // namespace riposte::detail
