#include "collide/capsule_sweep.h"

#include <cstring>

#include "math/simd_targets.h"

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/capsule_sweep.cpp"
#include <hwy/foreach_target.h>

#include "collide/segment_lanes-inl.h"
#include "math/curve_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {
namespace {

/// Most pairs are done in this many. Then their lanes get new ones.
constexpr int kAdvancesPerFill = 3;

/// An end's motion along the normal.
struct Projection {
    F place, slope, bendNow, bendAtEnd;
};

HWY_INLINE Projection project(const CurveLanes& curve, V3 now, F s, V3 normal) {
    const F c1 = dot(curve.c1, normal);
    const F bend = all(2) * dot(curve.c2, normal);
    const F jerk = all(6) * dot(curve.c3, normal);
    return {dot(now, normal), c1 + (bend + jerk * s * all(0.5F)) * s, bend + jerk * s, bend + jerk};
}

/// One step of the advancement that firstTouch describes. Lanes that are done stay as they are.
HWY_INLINE Mask advance(const CurveLanes* ends, F radii, F& s, NearestLanes& nearest) {
    V3 now[4];
    for (int i = 0; i < 4; ++i) now[i] = ends[i].at(s);
    nearest = nearestOf(now[0], now[1], now[2], now[3]);
    const F distance = nearest.distance;
    const Mask touches = distance - radii <= all(kContactGap);
    const F stop = most(radii, all(kStandOff));
    const F leastLead = most(distance - stop, all(kContactGap - kStandOff));

    Projection along[4];
    for (int i = 0; i < 4; ++i) along[i] = project(ends[i], now[i], s, nearest.normal);
    F step = all(2);
    for (int i = 0; i < 2; ++i) {
        for (int j = 2; j < 4; ++j) {
            const Projection &p = along[i], &q = along[j];
            const F twiceLead = all(2) * most(p.place - q.place - stop, leastLead);
            const F closing = q.slope - p.slope;
            const F pull = most(most(q.bendNow - p.bendNow, q.bendAtEnd - p.bendAtEnd), all(0));
            const F speed = closing + root(closing * closing + pull * twiceLead);
            step = least(twiceLead / most(speed, all(1e-20F)), step);
        }
    }
    const Mask done = hn::Or(touches, s > all(1));
    s = pick(done, s, s + most(step, all(1e-7F)));
    return hn::Or(touches, s > all(1));
}

/// Advances each pair a few times, and writes its result.
HWY_INLINE void advancePairs(CapsulePair* const* pairs, int count) {
    const JobLanes jobs(pairs, count);
    const Sources numbers = jobs.each([](const CapsulePair* pair) { return &pair->numbers; });
    const V4 stretches = gather4(numbers, 0);
    const V4 shiftAndRadii = gather4(numbers, 4);
    CurveLanes ends[4];
    for (int i = 0; i < 4; ++i) {
        const CurveLanes whole =
            gatherCurves(jobs.each([i](const CapsulePair* pair) { return pair->ends[i].quads; }));
        ends[i] = whole.part(i < 2 ? stretches.x : stretches.z, i < 2 ? stretches.y : stretches.w);
        if (i >= 2) ends[i].c0 = ends[i].c0 + firstThree(shiftAndRadii);
    }
    F s = gather4(numbers, sizeof(CapsulePair::Numbers) / sizeof(float)).w;

    NearestLanes nearest;
    Mask done;
    int advances = 0;
    do {
        done = advance(ends, shiftAndRadii.w, s, nearest);
    } while (++advances < kAdvancesPerFill && !hn::AllTrue(Tag(), done));

    const auto [along, onB, normal, distance] = nearest;
    const V3 slope = ends[0].slope(s) * (all(1) - along) + ends[1].slope(s) * along;
    HWY_ALIGN float rows[3][4 * kLanes];
    storeQuads({onB.x, onB.y, onB.z, s}, rows[0]);
    storeQuads({normal.x, normal.y, normal.z, distance}, rows[1]);
    storeQuads({slope.x, slope.y, slope.z, pick(done, all(1), all(0))}, rows[2]);
    for (int lane = 0; lane < count; ++lane) {
        constexpr std::size_t kQuadBytes = 4 * sizeof(float);
        auto* result = reinterpret_cast<std::byte*>(&pairs[lane]->result);
        for (std::size_t i = 0; i < 3; ++i)
            std::memcpy(result + i * kQuadBytes, rows[i] + quadOffset(lane, kLanes), kQuadBytes);
    }
}

}  // namespace

void sweepCapsules(CapsulePair* pairs, int count) {
    CapsulePair* busy[kLanes] = {};
    int filled = 0;
    for (int next = 0; next < count || filled > 0;) {
        while (filled < kLanes && next < count) busy[filled++] = pairs + next++;
        advancePairs(busy, filled);
        int kept = 0;
        for (int lane = 0; lane < filled; ++lane) {
            busy[kept] = busy[lane];
            kept += busy[lane]->result.done > 0 ? 0 : 1;
        }
        filled = kept;
    }
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte::detail {

CapsuleSweep capsuleSweep(Simd path) {
    return RIPOSTE_SIMD_VERSIONS(sweepCapsules)[static_cast<std::size_t>(path)];
}

}  // namespace riposte::detail
#endif
