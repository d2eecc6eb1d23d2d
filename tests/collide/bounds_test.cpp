// What the screen knows of the way between two poses, against that way in doubles.
#include <gtest/gtest.h>

#include <vector>

#include "collide/slabs.h"
#include "motion/kernels.h"
#include "property/random.h"

namespace riposte::detail {
namespace {

using property::Quaternion;
using property::Random;
using property::Vector;
using property::widen;

constexpr double kRounding = 1e-5;  ///< Metres.
constexpr int kSamples = 32;

/// A line of bones with three points on it, the last of them past the second, and two poses.
struct Arm {
    explicit Arm(Random& random) : chain(memory), boneScale(random.oneOf({1.0F, 0.01F})) {
        const int bones = random.whole(1, 5);
        const double degrees = random.oneOf({5.0, 40.0, 179.0});
        const double slide = random.oneOf({0.0, 0.2});
        Model model;
        for (int bone = 0; bone < bones; ++bone) {
            model.bones.push_back({.name = std::to_string(bone), .parent = bone - 1});
            const Quaternion start = property::turn(random.direction(), random.between(0, 360));
            const Quaternion end =
                start * property::turn(random.direction(), random.between(0, degrees));
            const Vector shift = random.within(0.4);
            from.push_back({narrow(start), narrow(shift * (1 / boneScale))});
            to.push_back({narrow(end * random.oneOf({1.0, -1.0})),
                          narrow((shift + random.within(slide)) * (1 / boneScale))});
        }
        const int base = chain.addAnchor({random.whole(0, bones - 1), narrow(random.within(0.3))});
        const int tip = chain.addAnchor({bones - 1, narrow(random.within(1))});
        chain.addGroup(std::array{base, tip}, 0.02F);
        if (random.chance(0.5))
            chain.addGroup(std::array{tip, chain.addExtension(base, tip, random.size(0, 0.5))},
                           0.05F);
        EXPECT_TRUE(chain.finish(Skeleton(model, std::array{bones - 1}), kNone));
    }

    [[nodiscard]] Vector pointAt(int index, double u) const {  // NOLINT(misc-no-recursion)
        const Chain::Point& point = chain.points[index];
        if (point.from != kNone) {
            const Vector end = pointAt(point.to, u);
            return end + unit(end - pointAt(point.from, u)) * point.extra;
        }
        Vector at = widen(point.anchor.offset);
        for (int bone = point.anchor.bone; bone >= 0; --bone) {
            at = rotate(slerp(widen(from[bone].rotation), widen(to[bone].rotation), u), at) +
                 lerp(widen(from[bone].translation), widen(to[bone].translation), u) * boneScale;
        }
        return at;
    }

    /// Calls visit(point, pad, u, place) for each of the groups' points at many instants.
    template <class Visit>
    void sample(double first, double last, Visit visit) const {
        for (int i = 0; i <= kSamples; ++i) {
            const double u = first + (last - first) * i / kSamples;
            for (const Chain::Group& group : chain.groups) {
                for (int member = group.first; member < group.first + group.count; ++member)
                    visit(chain.groupPoints[member], group.pad, u,
                          pointAt(chain.groupPoints[member], u));
            }
        }
    }

    [[nodiscard]] std::vector<float> posedBy(PoseKernel kernel) const {
        std::vector<float> rows(std::size_t{3} * kBowRows * kMostLanes);
        kernel(chain, {boneScale}, std::array{PosePair{from.data(), to.data()}}, rows.data());
        return rows;
    }

    Memory memory;
    Chain chain;
    float boneScale;
    std::vector<Transform> from, to;
};

Vector placeOf(const Bow& bow, double u) {
    return lerp(widen(bow.earlier), widen(bow.later), u) + widen(bow.bend) * (4 * u * (1 - u));
}

/// Calls check(arm, path, random) for many arms on every SIMD path.
template <class Check>
void forManyArms(Check check) {
    for (int path = 0; path < kSimdCount; ++path) {
        for (std::uint64_t seed = 0; seed < 300 && runsHere(static_cast<Simd>(path)); ++seed) {
            SCOPED_TRACE(testing::Message() << nameOf(static_cast<Simd>(path)) << " " << seed);
            Random random(seed);
            check(Arm(random), static_cast<Simd>(path), random);
            if (testing::Test::HasFailure()) return;
        }
    }
}

TEST(Bounds, AChordHoldsItsPoint) {
    double tightest = 0;
    forManyArms([&](const Arm& arm, Simd path, Random&) {
        const MotionKernels kernels = motionKernels(path);
        const std::vector<float> rows = arm.posedBy(kernels.findChords);
        arm.sample(0, 1, [&](int point, float, double u, Vector place) {
            const Chord chord =
                chordAt(&rows[point * kChordRows * kernels.lanes], kernels.lanes, 0);
            const double off = length(place - lerp(widen(chord.earlier), widen(chord.later), u));
            const double allowed = chord.slack + 4 * u * (1 - u) * chord.bulge + kRounding;
            EXPECT_LE(off, allowed);
            tightest = std::max(tightest, off / allowed);
        });
    });
    EXPECT_GT(tightest, 0.9);
}

TEST(Bounds, TwoBowsHoldAWholeBlade) {
    double tightest = 0;
    forManyArms([&](const Arm& arm, Simd path, Random&) {
        const MotionKernels kernels = motionKernels(path);
        std::array<BowCapsule, kMostLanes> capsules{};
        kernels.wrapBows(arm.chain, arm.posedBy(kernels.findBows).data(), capsules.data());
        const BowCapsule& ends = capsules[0];
        arm.sample(0, 1, [&](int, float pad, double u, Vector place) {
            const Vector a = placeOf(ends[0], u), line = placeOf(ends[1], u) - a;
            const double along = std::clamp(dot(place - a, line) / dot(line, line), 0.0, 1.0);
            const double off = length(place - a - line * along);
            EXPECT_LE(off + pad, ends[0].slack + kRounding);
            tightest = std::max(tightest, off / (ends[0].slack - pad + kRounding));
        });
    });
    EXPECT_GT(tightest, 0.5);
}

TEST(Bounds, ABoxHoldsABladeWhileItIsLive) {
    forManyArms([&](const Arm& arm, Simd path, Random& random) {
        const MotionKernels kernels = motionKernels(path);
        const std::array<float, kMostLanes> from{random.chance(0.5) ? 0 : random.size(0, 0.5)};
        const std::array<float, kMostLanes> to{random.chance(0.5) ? 1 : random.size(0.5, 1)};
        std::vector<float> padded(std::size_t{4} * kBowRows * kMostLanes);
        kernels.padBows(arm.chain, arm.posedBy(kernels.findBows).data(), from.data(), to.data(),
                        padded.data());
        std::array<Slabs, kMostLanes> boxes{};
        slabKernels(path).fitBoxes(padded.data(), arm.chain.groupPoints.size(), boxes.data());
        arm.sample(from[0], to[0], [&](int, float pad, double, Vector place) {
            for (const Slabs::Slab& slab : boxes[0].slabs)
                EXPECT_LE(std::fabs(dot(place, widen(slab.normal)) - slab.middle) + pad,
                          slab.half + kRounding);
        });
    });
}

}  // namespace
}  // namespace riposte::detail
