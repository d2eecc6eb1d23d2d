#include "math/time_queue.h"

#include <gtest/gtest.h>

#include <set>

#include "property/random.h"

namespace riposte::detail {
namespace {

struct Timed {
    Ticks time;
};

TEST(TimeQueue, GivesPlannedAndLateItemsInOneOrder) {
    const auto before = [](Timed a, Timed b) { return a.time < b.time; };
    property::Random random(2);
    Memory memory;
    TimeQueue<Timed> queue(memory);
    for (const int planned : {0, 1, 200}) {
        queue.clear();
        std::multiset<Ticks> expected;
        for (int i = 0; i < planned; ++i)
            queue.planned.push({*expected.insert(random.whole(0, 99))});
        std::ranges::sort(queue.planned, before);
        for (int late = 100; late > 0 || !expected.empty();) {
            if (late > 0 && (expected.empty() || random.chance(0.4))) {
                queue.addLate({*expected.insert(random.whole(0, 99))}, before);
                --late;
            }
            ASSERT_EQ(queue.nextTime(), *expected.begin());
            ASSERT_EQ(queue.take(before).time, expected.extract(expected.begin()).value());
        }
        EXPECT_EQ(queue.nextTime(), kNever);
    }
}

}  // namespace
}  // namespace riposte::detail
