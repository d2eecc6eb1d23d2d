#include "collide/chords.h"

#include <cstddef>

#include "math/simd_targets.h"

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/chords.cpp"
#include <hwy/foreach_target.h>

#include "collide/segment_lanes-inl.h"
#include "collide/stance_lanes-inl.h"
#include "math/bow_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {
namespace {

/// The stretch is cut into this many, each with a plane of its own. More rule out few more.
constexpr int kParts = 4;

/// A Chord or a Bow along the world's axes, with its body's travel.
struct Way {
    V3 start, change;
    F slack;

    HWY_INLINE Way(V4 later, V3 from, F bend, const StanceLanes& stance, V3 middle) {
        const V3 to = firstThree(later);
        const F reach = root(most(dot(from, from), dot(to, to))) + later.w + bend;
        start = turned(from, stance.sin, stance.cos) * stance.scale + (middle - stance.half);
        change = turned(to - from, stance.sin, stance.cos) * stance.scale + stance.half * all(2);
        slack = (later.w + reach * stance.spread) * stance.scale + stance.slack;
    }
    [[nodiscard]] HWY_INLINE V3 at(F u) const { return start + change * u; }
    [[nodiscard]] HWY_INLINE F size() const {
        return sumOfMagnitudes(start) + sumOfMagnitudes(change) + slack;
    }
};

struct BladeEnd {
    Way way;
    V3 bend;
};

struct LimbEnd {
    Way way;
    F bulge;
};

HWY_INLINE BladeEnd bladeEnd(const Sources& capsules, int end, F from, F size,
                             const StanceLanes& stance) {
    const int at = end * static_cast<int>(sizeof(Bow) / sizeof(float));
    const auto [later, earlier] = gather8(capsules, at);
    const BowLanes whole{
        firstThree(later), firstThree(earlier),
        firstThree(gather4(capsules, at + static_cast<int>(offsetof(Bow, bend) / sizeof(float)))),
        later.w};
    const BowLanes bow = whole.part(from, from + size);
    return {{{bow.later.x, bow.later.y, bow.later.z, bow.slack},
             bow.earlier,
             sumOfMagnitudes(bow.bend),
             stance,
             all(Vec3{})},
            turned(bow.bend, stance.sin, stance.cos) * stance.scale};
}

HWY_INLINE LimbEnd limbEnd(const Sources& capsules, int end, const StanceLanes& stance, V3 middle) {
    const auto [later, earlier] =
        gather8(capsules, end * static_cast<int>(sizeof(Chord) / sizeof(float)));
    return {{later, firstThree(earlier), earlier.w, stance, middle}, earlier.w * stance.scale};
}

/// Whether a plane lies between the two capsules from `from` to `to`. An end's lead along the
/// normal is a parabola, which keeps between its three control points.
HWY_INLINE Mask staysApart(const BladeEnd* blade, const LimbEnd* limb, F from, F to) {
    const F halfway = (from + to) * all(0.5F);
    const F times[3] = {from, halfway, to};
    const F bulges[3] = {all(4) * from * (all(1) - from), all(4) * (halfway - from * to),
                         all(4) * to * (all(1) - to)};
    const V3 normal = nearestOf(blade[0].way.at(halfway) + blade[0].bend * bulges[1],
                                blade[1].way.at(halfway) + blade[1].bend * bulges[1],
                                limb[0].way.at(halfway), limb[1].way.at(halfway))
                          .normal;
    F leads[4][3];
    const auto findLeads = [&](const Way& way, V3 away, F bend, F* lead) HWY_ATTR {
        const F start = dot(way.start, away) - way.slack, change = dot(way.change, away);
        for (int k = 0; k < 3; ++k) lead[k] = start + change * times[k] + bend * bulges[k];
    };
    for (int end = 0; end < 2; ++end) {
        findLeads(blade[end].way, normal, dot(blade[end].bend, normal), leads[end]);
        findLeads(limb[end].way, normal * all(-1), all(0) - limb[end].bulge, leads[2 + end]);
    }
    F gap = all(kInfinity);
    for (int k = 0; k < 3; ++k)
        gap = least(gap, least(leads[0][k], leads[1][k]) + least(leads[2][k], leads[3][k]));
    return gap > all(2 * kMargin);
}

}  // namespace

std::uint64_t mayTouch(const ChordPair* pairs, int count, float halfSeconds) {
    std::uint64_t touching = 0;
    for (int first = 0; first < count; first += kLanes) {
        const JobLanes jobs(pairs + first, count - first);
        const StanceLanes attacker(jobs.each([](const ChordPair& p) { return p.attacker; }),
                                   halfSeconds);
        const StanceLanes target(jobs.each([](const ChordPair& p) { return p.target; }),
                                 halfSeconds);
        const Sources blades = jobs.each([](const ChordPair& p) { return p.blade; });
        const Sources limbs = jobs.each([](const ChordPair& p) { return &p; });
        const auto [place, times] = gather8(limbs, offsetof(ChordPair, offset) / sizeof(float));
        const V3 offset = firstThree(place);
        const BladeEnd blade[2] = {bladeEnd(blades, 0, times.z, times.w, attacker),
                                   bladeEnd(blades, 1, times.z, times.w, attacker)};
        const LimbEnd limb[2] = {limbEnd(limbs, 0, target, offset),
                                 limbEnd(limbs, 1, target, offset)};
        F size = all(0);
        for (int end = 0; end < 2; ++end) {
            size = size + blade[end].way.size() + sumOfMagnitudes(blade[end].bend) +
                   limb[end].way.size() + limb[end].bulge;
        }
        // Past this many metres rounding could outgrow the margin. It is false for NaN too.
        Mask apart = size < all(1000);
        const F partSize = (times.y - times.x) * all(1.0F / kParts);
        F from = times.x;
        for (int part = 0; part < kParts; ++part, from = from + partSize)
            apart = hn::And(apart, staysApart(blade, limb, from, from + partSize));
        touching |= bitsOf(hn::Not(apart)) << first;
    }
    return touching & ((std::uint64_t{1} << count) - 1);
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte::detail {

ChordTest chordTest(Simd path) {
    return RIPOSTE_SIMD_VERSIONS(mayTouch)[static_cast<std::size_t>(path)];
}

}  // namespace riposte::detail
#endif
