#include "measure/phases.h"

#include <gtest/gtest.h>

#include <cmath>

#include "measure/playback.h"
#include "measure/words.h"

namespace riposte::measure {
namespace {

struct Key {
    double t = 0;
    Vec3 at;
};

/// Straight from key to key, so each leg's speed is its length over its time.
Track through(const std::vector<Key>& keys) {
    Track track;
    std::size_t leg = 0;
    for (int i = 0; i <= keys.back().t * track.rate; ++i) {
        const double t = i / track.rate;
        while (t > keys[leg + 1].t + 1e-9) ++leg;
        const Key &a = keys[leg], &b = keys[leg + 1];
        const auto share = static_cast<float>((t - a.t) / (b.t - a.t));
        track.positions.push_back({std::lerp(a.at.x, b.at.x, share),
                                   std::lerp(a.at.y, b.at.y, share),
                                   std::lerp(a.at.z, b.at.z, share)});
    }
    return track;
}

Key ahead(double t, float z) { return {t, {0, 1, z}}; }

void expectStrikes(const Track& track, const std::vector<std::pair<double, double>>& spans) {
    const std::vector<Strike> strikes = findStrikes(track);
    ASSERT_EQ(strikes.size(), spans.size());
    for (std::size_t i = 0; i < spans.size(); ++i) {
        EXPECT_NEAR(strikes[i].from, spans[i].first, 0.005);
        EXPECT_NEAR(strikes[i].to, spans[i].second, 0.005);
    }
}

TEST(Phases, AThrustIsTheStrikeThoughItsWindUpAndItsReturnAreFaster) {
    const Track track = through({ahead(0, 1), ahead(0.2, 1), ahead(0.25, 0), ahead(0.5, 0),
                                 ahead(0.7, 2), ahead(1, 2), ahead(1.05, 1), ahead(1.5, 1)});
    expectStrikes(track, {{0.5, 0.7}});
    const Strike strike = findStrikes(track).at(0);
    EXPECT_NEAR(strike.speed, 10, 0.01);
    EXPECT_NEAR(strike.reach, 2, 0.001);
    EXPECT_NEAR(strike.advance, 2, 0.001);
}

TEST(Phases, LevellingABladeIsNoStrikeThoughItGoesForward) {
    expectStrikes(through({{0, {0, 3, 1.4F}},
                           {0.2, {0, 3, 1.4F}},
                           ahead(0.3, 1.9F),
                           ahead(0.6, 1.8F),
                           ahead(0.7, 2.6F),
                           ahead(1, 2.6F)}),
                  {{0.6, 0.7}});
}

TEST(Phases, EachBlowOfAComboIsAStrike) {
    expectStrikes(through({ahead(0, 0), ahead(0.2, 0), ahead(0.3, 1), ahead(0.8, 0), ahead(1, 0),
                           ahead(1.1, 1.1F), ahead(2, 0)}),
                  {{0.2, 0.3}, {1, 1.1}});
}

TEST(Phases, LeavingAnOpeningPoseIsNoStrike) {
    expectStrikes(
        through({ahead(0, -1), ahead(1.0 / 120, 1), ahead(1, 0), ahead(1.2, 1), ahead(2, 1)}),
        {{1, 1.2}});
}

TEST(Phases, ACaptureMayStrikeInAnyDirection) {
    Track track = through({ahead(0, 5), ahead(1, 5), ahead(1.1, 4), ahead(2, 5)});
    track.body.assign(track.positions.size(), {0, 1, 5});
    expectStrikes(track, {{1, 1.1}});
}

TEST(Phases, APointThatIsStillOrDrawsBackHasNone) {
    expectStrikes({}, {});
    expectStrikes(through({ahead(0, 1), ahead(1, 1)}), {});
    expectStrikes(through({ahead(0, 2), ahead(0.5, 2), ahead(0.6, 1), ahead(1, 1)}), {});
}

TEST(Frames, TheRateIsThatOfTheKeys) {
    const auto rateOf = [](double fps, int keys) {
        Clip clip{"", {Channel()}};
        for (int i = 0; i < keys; ++i)
            clip.channels[0].times.push_back(static_cast<float>(i / fps));
        return frameRateOf(clip);
    };
    EXPECT_EQ(rateOf(24, 20), 24);
    EXPECT_EQ(rateOf(29.97, 300), 29.97);
    EXPECT_EQ(rateOf(120, 3000), 120);
    EXPECT_EQ(rateOf(1, 3), 60);
    EXPECT_EQ(rateOf(30, 1), 60);
}

TEST(Words, HintsAreWordsAndNotLetters) {
    EXPECT_TRUE(mentions("Rig|Run_swordAttack2", {"attack"}));
    EXPECT_TRUE(mentions("handslot.r", {"slot"}));
    EXPECT_FALSE(mentions("SwordRig|Walk", {"sword"}));
    EXPECT_FALSE(mentions("White_Strike", {"hit", "ik"}));
}

}  // namespace
}  // namespace riposte::measure
