// The benchmark's battle is the one that it claims to be, and its judge can find fault.
#include <gtest/gtest.h>

#include <cmath>

#include "brute_force.h"

namespace riposte::bench {
namespace {

const Kit& kit() {
    static const Kit kLoaded(RIPOSTE_SOURCE_DIR "/demo/fighter.toml");
    return kLoaded;
}

TEST(BenchBattle, AQuarterHaveAWindowOpenAtEveryStepAfterTheWarmUp) {
    constexpr int kFighters = 10'000;
    const Battle battle(kit(), kFighters, 300);
    EXPECT_EQ(kit().hurtboxes().size(), 12U);
    EXPECT_NEAR(battle.openShare(), 0.25, 0.005);
    int open = 0;
    for (int step = 0; step < battle.steps(); ++step) {
        open += static_cast<int>(battle.cues(step).opening.size());
        open -= static_cast<int>(battle.cues(step).closing.size());
        if (step >= Battle::kWarmUpSteps) {
            ASSERT_NEAR(open, 0.25 * kFighters, 0.02 * kFighters) << "step " << step;
        }
    }
}

TEST(BenchBattle, AllMoveAndTheDensityIsKept) {
    constexpr int kFighters = 10'000;  // On 200 m by 200 m.
    const Battle battle(kit(), kFighters, 1);
    int inTheMiddle = 0;
    for (int fighter = 0; fighter < kFighters; ++fighter) {
        const Vec3 velocity = battle.fighters()[fighter].velocity;
        ASSERT_GT(std::hypot(velocity.x, velocity.z), 1.99);
        const Position at = battle.placeAt(fighter, 60 * kStepsPerSecond);
        ASSERT_LE(std::max(std::fabs(at.x), std::fabs(at.z)), 100);
        inTheMiddle += std::fabs(at.x) < 50 && std::fabs(at.z) < 50;
    }
    EXPECT_NEAR(inTheMiddle, 100 * 100 / 4.0, 150);
}

TEST(BenchJudge, CountsMissesFalseHitsAndRepeats) {
    constexpr int kFighters = 20;
    const Battle battle(kit(), kFighters, 90);
    const BruteForce truth(battle, Poses::clips, 1'000);
    ASSERT_GT(truth.trueHits(), 5);
    EXPECT_EQ(truth.judge({}).missed, truth.trueHits());
    EXPECT_EQ(truth.judge({}).falseHits, 0);

    std::vector<Hit> everyPair;
    for (int swing = 0; swing < std::ssize(battle.swings()); ++swing) {
        if (battle.swings()[swing].closes >= battle.steps() * kSubSteps) continue;
        for (int target = 0; target < kFighters; ++target) everyPair.push_back({swing, target});
    }
    const Errors errors = truth.judge(everyPair);
    EXPECT_EQ(errors.missed, 0);
    // A pair that ends up inside the band is neither kind.
    EXPECT_NEAR(errors.falseHits, std::ssize(everyPair) - truth.trueHits(), 2);

    std::vector<Hit> twice = everyPair;
    twice.insert(twice.end(), everyPair.begin(), everyPair.end());
    EXPECT_EQ(truth.judge(twice).missed, 0);
    EXPECT_EQ(truth.judge(twice).falseHits, errors.falseHits + std::ssize(everyPair));
}

}  // namespace
}  // namespace riposte::bench
