#include "collide/capsule_sweep.h"

#include "math/simd_targets.h"

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/capsule_sweep.cpp"
#include <hwy/foreach_target.h>

#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {
namespace {

constexpr int kCurveFloats = sizeof(Curve) / sizeof(float);
/// Most pairs are done in this many. Then their lanes get new ones.
constexpr int kAdvancesPerFill = 3;

struct CurveLanes {
    V3 c0, c1, c2, c3;
    HWY_INLINE V3 at(F s) const { return c0 + (c1 + (c2 + c3 * s) * s) * s; }
};

HWY_INLINE CurveLanes loadCurve(const Sources& from, int index) {
    const V4 p = gather4(from, index * kCurveFloats);
    const V4 q = gather4(from, index * kCurveFloats + 4);
    const V4 r = gather4(from, index * kCurveFloats + 8);
    return {{p.x, p.y, p.z}, {p.w, q.x, q.y}, {q.z, q.w, r.x}, {r.y, r.z, r.w}};
}

/// From the nearest point of segment B to that of A.
HWY_INLINE V3 separation(V3 a0, V3 a1, V3 b0, V3 b1) {
    const F tiny = all(1e-20F);
    const V3 alongA = a1 - a0, alongB = b1 - b0, toB = b0 - a0;
    const V3 plane = cross(alongA, alongB);
    F s = clampUnit(dot(cross(toB, alongB), plane) / (dot(plane, plane) + tiny));
    const F t = clampUnit(dot(alongA * s - toB, alongB) / (dot(alongB, alongB) + tiny));
    s = clampUnit(dot(toB + alongB * t, alongA) / (dot(alongA, alongA) + tiny));
    return alongA * s - (toB + alongB * t);
}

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
HWY_INLINE Mask advance(const CurveLanes* ends, F radii, F& s) {
    V3 now[4];
    for (int i = 0; i < 4; ++i) now[i] = ends[i].at(s);
    const V3 apart = separation(now[0], now[1], now[2], now[3]);
    const F distance = length(apart);
    const Mask touches = distance - radii <= all(kContactGap);
    const F stop = most(radii, all(kStandOff));
    const F leastLead = most(distance - stop, all(kContactGap - kStandOff));
    const V3 normal = apart * (all(1) / most(distance, all(1e-20F)));

    Projection along[4];
    for (int i = 0; i < 4; ++i) along[i] = project(ends[i], now[i], s, normal);
    F pace = all(0.5F);  // The inverse of the step.
    for (int i = 0; i < 2; ++i) {
        for (int j = 2; j < 4; ++j) {
            const Projection &p = along[i], &q = along[j];
            const F twiceLead = all(2) * most(p.place - q.place - stop, leastLead);
            const F closing = q.slope - p.slope;
            const F pull = most(most(q.bendNow - p.bendNow, q.bendAtEnd - p.bendAtEnd), all(0));
            pace = most((closing + root(closing * closing + pull * twiceLead)) / twiceLead, pace);
        }
    }
    const Mask done = hn::Or(touches, s > all(1));
    s = pick(done, s, s + most(all(1) / pace, all(1e-7F)));
    return hn::Or(touches, s > all(1));
}

}  // namespace

void sweepCapsules(CapsulePair* pairs, int count) {
    CapsulePair* busy[kLanes] = {};
    int filled = 0;
    for (int next = 0; next < count || filled > 0;) {
        while (filled < kLanes && next < count) busy[filled++] = pairs + next++;
        const Sources from = sourcesOf(busy, filled, [](const CapsulePair* pair) { return pair; });
        const CurveLanes ends[4] = {loadCurve(from, 0), loadCurve(from, 1), loadCurve(from, 2),
                                    loadCurve(from, 3)};
        const V4 state = gather4(from, 4 * kCurveFloats);
        F s = state.y;
        Mask done = advance(ends, state.x, s);
        for (int i = 1; i < kAdvancesPerFill && !hn::AllTrue(Tag(), done); ++i) {
            done = advance(ends, state.x, s);
        }
        float rows[2 * kLanes];
        store(s, rows);
        store(pick(done, all(1), all(0)), rows + kLanes);
        int kept = 0;
        for (int lane = 0; lane < filled; ++lane) {
            busy[lane]->s = rows[lane];
            if (rows[kLanes + lane] == 0) busy[kept++] = busy[lane];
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
