// The screen's closest test, on capsules that are put so as to touch at one instant, or never.
#include "collide/chords.h"

#include <gtest/gtest.h>

#include "property/random.h"

namespace riposte::detail {
namespace {

using property::Vector;
using property::widen;

constexpr float kHalfSeconds = 1.0F / 120;

/// A blade and a limb on two bodies, and a point of each at one live instant.
struct Passing {
    explicit Passing(std::uint64_t seed) : random(seed) {
        const Vector bend = random.within(0.2);
        for (Bow& end : blade) {
            const Vector start = random.within(1);
            end = {narrow(start + random.within(0.7)), 0.01F, narrow(start),
                   narrow(bend + random.within(0.05))};
        }
        const float bulge = random.size(0, 0.2);
        for (Chord& end : pair.limb) {
            const Vector start = random.within(0.5);
            end = {narrow(start + random.within(0.2)), 0.03F, narrow(start), bulge};
        }
        for (Stance* stance : {&attacker, &target})
            *stance = {.velocity = narrow(random.within(8)),
                       .yaw = random.size(-3, 3),
                       .scale = random.size(0.5, 2)};
        pair.from = random.size(0, 0.4);
        pair.to = random.size(0.6, 1);
        pair.bowFrom = random.size(0, 0.3);
        pair.bowSize = random.size(0.3, 0.7);
        pair.blade = &blade;
        pair.attacker = &attacker;
        pair.target = &target;
    }

    static Vector carried(const Stance& stance, Vector point, double u) {
        return rotate(property::turn({0, 1, 0}, stance.yaw / property::kDegree), point) *
                   stance.scale +
               widen(stance.velocity) * ((2 * u - 1) * kHalfSeconds);
    }

    /// Moves the limb's body so that the two are `gap` metres apart at one point and instant.
    void putApart(double gap) {
        const double u = random.between(pair.from, pair.to);
        const double s = pair.bowFrom + u * pair.bowSize;
        const Bow& bow = blade.at(random.whole(0, 1));
        const Chord& chord = pair.limb.at(random.whole(0, 1));
        const Vector onBlade =
            lerp(widen(bow.earlier), widen(bow.later), s) + widen(bow.bend) * (4 * s * (1 - s));
        const Vector onLimb = lerp(widen(chord.earlier), widen(chord.later), u);
        const double radii = bow.slack * attacker.scale +
                             (chord.slack + 4 * u * (1 - u) * chord.bulge) * target.scale;
        pair.offset = narrow(carried(attacker, onBlade, u) - carried(target, onLimb, u) +
                             random.direction() * (radii + gap));
    }

    property::Random random;
    BowCapsule blade{};
    Stance attacker, target;
    ChordPair pair{};
};

TEST(Chords, NeverRuleOutATouchAndMostlyRuleOutAMiss) {
    constexpr int kCases = 4000;
    for (int path = 0; path < kSimdCount; ++path) {
        if (!runsHere(static_cast<Simd>(path))) continue;
        const ChordTest mayTouch = chordTest(static_cast<Simd>(path));
        int ruledOut = 0;
        for (int seed = 0; seed < kCases; ++seed) {
            Passing passing(seed);
            passing.putApart(0);
            ASSERT_EQ(mayTouch(&passing.pair, 1, kHalfSeconds), 1U) << path << " " << seed;
            passing.putApart(1);
            ruledOut += mayTouch(&passing.pair, 1, kHalfSeconds) == 0 ? 1 : 0;
        }
        EXPECT_GT(ruledOut, kCases / 2);
    }
}

}  // namespace
}  // namespace riposte::detail
