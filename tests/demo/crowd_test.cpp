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

/// Walkers that lunge, and kinematic fighters, who all get orders in the middle of beats. A wall
/// and a kerb cross the field.
class Melee {
public:
    static constexpr int kFighters = 600;

    explicit Melee(JobSystem* jobs) : world(must(World::create(library(), {.jobs = jobs}))) {
        must(world.addPiece({.at = {8.45, 1, 15}, .size = {0.1F, 2, 40}}));
        must(world.addPiece({.at = {20.15, 0, 15}, .size = {0.5F, 0.2F, 40}}));
        for (int i = 0; i < kFighters; ++i) {
            const auto [row, column] = std::div(i, 25);
            actors_.push_back(
                must(world.spawn({.key = std::to_string(i),
                                  .rig = "fighter",
                                  .at = {1.3 * column, 0, 1.3 * row},
                                  .yaw = 37.0 * i,
                                  .movement = i % 3 == 0 ? Movement::walking : Movement::kinematic,
                                  .weapons = {{"right", "sword"}}})));
        }
    }

    void step(int number) {
        constexpr std::array kActions{"slash", "thrust", "kick", "spin", "drop_kick"};
        for (int i = 0; i < kFighters; ++i) {
            const double time = world.now() + (1 + i % 7) / 480.0;
            const int turn = (number + i) % 40;
            if (turn == 0) must(world.start(actors_[i], kActions.at((i + number / 40) % 5), time));
            if (turn % 3 == 0)
                must(world.setVelocity(actors_[i], {turn < 20 ? 1.0F : -1.0F, 0, 0}, time));
            if (number == 50 && i % 4 == 1) must(world.setViewDelay(actors_[i], 0.1, time));
        }
        must(world.step(1 / 60.0));
    }

    World world;

private:
    static Library library() {
        CombatDef def = demoLibrary().def();
        def.actions.at("thrust").lunge = true;
        return must(Library::build(def));
    }

    std::vector<ActorId> actors_;
};

// A lunge, the first view delay and the first use of each row change what all forecasts share.
TEST(Crowd, IsForecastAndMovedTheSameOnThreads) {
    Threads threads(3);
    Melee shared(&threads);
    Melee alone(nullptr);
    std::map<EventKind, int> counts;
    for (int step = 0; step < 80; ++step) {
        shared.step(step);
        alone.step(step);
        ASSERT_EQ(shared.world.hash(), alone.world.hash()) << step;
        for (const Event& event : shared.world.events()) ++counts[event.kind];
    }
    EXPECT_TRUE(snapshotOf(shared.world) == snapshotOf(alone.world));
    EXPECT_GT(counts[EventKind::lunge], 50);
    EXPECT_GT(counts[EventKind::hit], 200);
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
