// Takes a stretch of a capsule's curves from its clip, and puts it where the actor is.
#if defined(RIPOSTE_PLACE_CURVES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_PLACE_CURVES_INL_H
#undef RIPOSTE_PLACE_CURVES_INL_H
#else
#define RIPOSTE_PLACE_CURVES_INL_H
#endif

#include "math/curve_lanes-inl.h"
#include "math/trig_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

HWY_INLINE void placeVector(const ReplayJob* jobs, int count, float* rows) {
    const JobLanes lanes(jobs, count);
    const Sources numbers = lanes.each([](const ReplayJob& j) { return &j.numbers; });
    const Sources curves = lanes.each([](const ReplayJob& j) { return j.ends; });
    const V4 stretch = gather4(numbers, 0), travel = gather4(numbers, 4),
             bend = gather4(numbers, 8);
    const F scale = stretch.w;
    const SinCosLanes yaw = sinCos(stretch.z);
    const F sin = yaw.sin * scale, cos = yaw.cos * scale;
    const auto place = [&](V3 v) HWY_ATTR {
        return V3{cos * v.x + sin * v.z, v.y * scale, cos * v.z - sin * v.x};
    };
    V3 low = all(Box{}.lo), high = all(Box{}.hi);
    for (int end = 0; end < 2; ++end) {
        const int at = end * PathRows::kCurveRows;
        const CurveLanes part =
            curveOfQuads(gather4(curves, at), gather4(curves, at + 4), gather4(curves, at + 8))
                .part(stretch.x, stretch.y);
        const CurveLanes c{place(part.c0), place(part.c1) + firstThree(travel),
                           place(part.c2) + firstThree(bend), place(part.c3)};
        pack(c, rows + at * kLanes);
        const V3 second = c.c0 + c.c1 * all(1.0F / 3);
        const V3 third = second + (c.c1 + c.c2) * all(1.0F / 3);
        const V3 last = c.c0 + c.c1 + c.c2 + c.c3;
        low = least(low, least(least(c.c0, second), least(third, last)));
        high = most(high, most(most(c.c0, second), most(third, last)));
    }
    const V3 pad{travel.w, travel.w, travel.w};
    store(low - pad, rows + ReplayRows::kBounds * kLanes);
    store(high + pad, rows + (ReplayRows::kBounds + 3) * kLanes);
}

inline void placeCurves(const ReplayJob* jobs, int count, float* rows) {
    for (int first = 0; first < count; first += kLanes)
        placeVector(jobs + first, std::min(count - first, kLanes),
                    rows + first * ReplayRows::kCount);
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
