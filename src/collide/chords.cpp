#include "collide/chords.h"

#include <cstddef>

#include "math/simd_targets.h"

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/chords.cpp"
#include <hwy/foreach_target.h>

#include "collide/segment_lanes-inl.h"
#include "collide/stance_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {
namespace {

/// The stretch is cut into this many, each with a plane of its own. More rule out few more.
constexpr int kParts = 4;

/// A Chord along the world's axes, with its body's travel.
struct ChordLanes {
    V3 start, change;
    F slack, bulge;

    [[nodiscard]] HWY_INLINE V3 at(F u) const { return start + change * u; }
};

HWY_INLINE ChordLanes carried(const Sources& capsules, int end, const StanceLanes& stance,
                              V3 middle) {
    const V4 later = gather4(capsules, 8 * end), earlier = gather4(capsules, 8 * end + 4);
    const V3 from = firstThree(earlier), to = firstThree(later);
    const F reach = root(most(dot(from, from), dot(to, to))) + later.w + earlier.w;
    return {turned(from, stance.sin, stance.cos) * stance.scale + (middle - stance.half),
            turned(to - from, stance.sin, stance.cos) * stance.scale + stance.half * all(2),
            (later.w + reach * stance.spread) * stance.scale + stance.slack,
            earlier.w * stance.scale};
}

/// Whether a plane lies between the first two ends and the last two from `from` to `to`. An end's
/// lead along the normal is a parabola, which keeps between its three control points.
HWY_INLINE Mask staysApart(const ChordLanes* ends, F from, F to) {
    const F halfway = (from + to) * all(0.5F);
    const V3 normal = nearestOf(ends[0].at(halfway), ends[1].at(halfway), ends[2].at(halfway),
                                ends[3].at(halfway))
                          .normal;
    const F times[3] = {from, halfway, to};
    const F bulges[3] = {all(4) * from * (all(1) - from), all(4) * (halfway - from * to),
                         all(4) * to * (all(1) - to)};
    F leads[4][3];
    for (int i = 0; i < 4; ++i) {
        const V3 away = i < 2 ? normal : normal * all(-1);
        const F start = dot(ends[i].start, away) - ends[i].slack;
        const F change = dot(ends[i].change, away);
        for (int k = 0; k < 3; ++k)
            leads[i][k] = start + change * times[k] - ends[i].bulge * bulges[k];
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
        const V3 offset = firstThree(gather4(limbs, offsetof(ChordPair, offset) / sizeof(float)));
        ChordLanes ends[4];
        F size = all(0);
        for (int i = 0; i < 4; ++i) {
            ends[i] = i < 2 ? carried(blades, i, attacker, all(Vec3{}))
                            : carried(limbs, i - 2, target, offset);
            size = size + length(ends[i].start) + length(ends[i].change) + ends[i].slack +
                   ends[i].bulge;
        }
        // Past this many metres rounding could outgrow the margin. It is false for NaN too.
        Mask apart = size < all(1000);
        const V4 live = gather4(limbs, offsetof(ChordPair, offset.z) / sizeof(float));
        const F partSize = (live.w - live.z) * all(1.0F / kParts);
        F from = live.z;
        for (int part = 0; part < kParts; ++part, from = from + partSize)
            apart = hn::And(apart, staysApart(ends, from, from + partSize));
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
