// The scene runner's parts that need no world.
#include <gtest/gtest.h>

#include <atomic>
#include <set>

#include "scenes/expectations.h"
#include "scenes/steps.h"
#include "scenes/thread_pool.h"

namespace riposte::scenes {
namespace {

TEST(Steps, DoNotDriftAtARateThatDividesNoSecond) {
    Steps steps(11, 3600);
    int count = 0;
    for (; !steps.done(); ++count) steps.advance();
    EXPECT_EQ(count, 39'600);
    EXPECT_EQ(steps.now(), Ticks{3600} * 705'600'000);
}

TEST(Steps, UnevenOnesVaryRepeatAndEndOnTime) {
    Steps steps(std::nullopt, 2);
    Steps again(std::nullopt, 2);
    std::set<Ticks> lengths;
    while (!steps.done()) {
        const Ticks length = steps.advance();
        EXPECT_EQ(length, again.advance());
        lengths.insert(length);
    }
    EXPECT_EQ(steps.now(), 2 * 705'600'000);
    EXPECT_LT(toSeconds(*lengths.begin()), 1.0 / 144);
    EXPECT_GT(toSeconds(*lengths.rbegin()), 1.0 / 15);
}

TEST(ThreadPool, RunsEachJobOnceBeforeItReturns) {
    ThreadPool pool(4);
    EXPECT_EQ(pool.threads(), 4);
    for (int count = 0; count < 200; ++count) {
        std::vector<std::atomic<int>> runs(static_cast<std::size_t>(count));
        pool.run(
            count, [](void* all, int i) { ++static_cast<std::atomic<int>*>(all)[i]; }, runs.data());
        for (const std::atomic<int>& times : runs) ASSERT_EQ(times, 1);
    }
}

bool holds(const std::string& field, const FieldValue& actual, const FieldValue& wanted) {
    const Record record{{{"t", 0.0}, {"event", std::string("hit")}, {field, actual}}};
    return !check({.fields = {{field, wanted}}}, {&record, 1});
}

TEST(Expectations, NumbersMatchWithinTheMargin) {
    EXPECT_TRUE(holds("damage", 0.1, 0.102));
    EXPECT_FALSE(holds("damage", 0.1, 0.1021));
    EXPECT_TRUE(holds("yaw", 180.0, -180.0));
    EXPECT_FALSE(holds("yaw", 180.0, 0.0));
    EXPECT_FALSE(holds("health", {}, 0.0));
}

TEST(Expectations, ListsAndTablesMatchElementByElement) {
    using Numbers = std::vector<double>;
    using Texts = std::vector<std::string>;
    EXPECT_TRUE(holds("at", Numbers{1, 2, 3}, Numbers{1.001, 2, 2.999}));
    EXPECT_FALSE(holds("at", Numbers{1, 2, 3}, Numbers{1, 2, 3.1}));
    EXPECT_TRUE(holds("tags", Texts{"State.Dead"}, Texts{"state.dead"}));
    EXPECT_FALSE(holds("tags", Texts{"State.Dead"}, Texts{}));
    EXPECT_TRUE(holds("data", Data{{"a", 1.0}}, Data{{"a", 1.001}}));
    EXPECT_FALSE(holds("data", Data{{"a", 1.0}}, Data{{"a", true}}));
    EXPECT_FALSE(holds("data", Data{{"a", 1.0}, {"b", 1.0}}, Data{{"a", 1.0}}));
}

TEST(Expectations, TooManyIsAFailureThatListsThem) {
    const Record hit{{{"t", 0.5}, {"event", std::string("hit")}}};
    const std::vector<Record> records = {hit, hit};
    Expectation expectation{.fields = {{"event", std::string("hit")}}};
    const std::optional<Miss> miss = check(expectation, records);
    ASSERT_TRUE(miss);
    EXPECT_EQ(miss->evidence, (std::vector<std::string>(2, "found: hit at 0.5000")));
    expectation.count = 2;
    EXPECT_FALSE(check(expectation, records));
}

}  // namespace
}  // namespace riposte::scenes
