// The short cuts that only a crowd takes: threads, lots, and the screen under a view delay.
#include <map>

#include "ranks.h"
#include "support/threads.h"

namespace riposte::support {
namespace {

class Multitude : public testing::TestWithParam<Bones> {};

// Lent poses are shared out from 1,000 a thread.
TEST_P(Multitude, FightsTheSameOnThreads) {
    for (const double viewDelay : {0.0, 0.15}) {
        const auto hashWith = [&](JobSystem* jobs) {
            Ranks ranks(
                {.fighters = 2100, .bones = GetParam(), .viewDelay = viewDelay, .jobs = jobs});
            EXPECT_GT(ranks.playRounds(1), 1000);
            return ranks.world.hash();
        };
        Threads threads(3);
        EXPECT_EQ(hashWith(&threads), hashWith(nullptr));
        EXPECT_GT(threads.jobsRun(), 0);
    }
}

TEST_P(Multitude, SharesItsLibraryWithWorldsOnOtherThreads) {
    std::array<std::uint64_t, 3> hashes{};
    const auto fight = [&](int index) {
        Ranks ranks({200, GetParam()});
        EXPECT_GT(ranks.playRounds(3), 200);
        hashes[index] = ranks.world.hash();
    };
    {
        const std::jthread first(fight, 0);
        const std::jthread second(fight, 1);
    }
    fight(2);
    EXPECT_EQ(hashes[0], hashes[2]);
    EXPECT_EQ(hashes[1], hashes[2]);
}

// To see the odd fighters 9 steps late is to fight odd fighters that are 9 steps late.
TEST_P(Multitude, UnderAViewDelayHitsWhatALateCrowdWouldOffer) {
    const auto evenOnOdd = [](const Muster& muster) {
        Ranks ranks(muster);
        ranks.playRounds(2);
        std::multimap<std::pair<int, int>, double> times;
        ranks.playRounds(1, [&](const Event& hit) {
            const int by = std::stoi(std::string(hit.actorKey));
            const int on = std::stoi(std::string(hit.targetKey));
            if (by % 2 == 0 && on % 2 == 1) times.insert({{by, on}, hit.t});
        });
        return times;
    };
    const auto seen = evenOnOdd({.fighters = 400, .bones = GetParam(), .viewDelay = 9 / 60.0});
    const auto late = evenOnOdd({.fighters = 400, .bones = GetParam(), .lag = 9});
    EXPECT_NE(seen, evenOnOdd({400, GetParam()}));
    ASSERT_GT(late.size(), 100);
    ASSERT_EQ(seen.size(), late.size());
    for (auto a = seen.begin(), b = late.begin(); a != seen.end(); ++a, ++b) {
        ASSERT_EQ(a->first, b->first);
        EXPECT_NEAR(a->second, b->second, 2e-4);  // 2 mm at 10 m/s.
    }
}

INSTANTIATE_TEST_SUITE_P(Bones, Multitude,
                         testing::Values(Bones::clips, Bones::lent, Bones::copied));

}  // namespace
}  // namespace riposte::support
