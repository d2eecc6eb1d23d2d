// A Curve in each lane, and the form in which one kernel hands curves to another.
#if defined(RIPOSTE_CURVE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_CURVE_LANES_INL_H
#undef RIPOSTE_CURVE_LANES_INL_H
#else
#define RIPOSTE_CURVE_LANES_INL_H
#endif

#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

struct CurveLanes {
    V3 c0, c1, c2, c3;

    HWY_INLINE V3 at(F s) const { return c0 + (c1 + (c2 + c3 * s) * s) * s; }
    HWY_INLINE V3 slope(F s) const { return c1 + (c2 + c2 + c3 * (all(3) * s)) * s; }
    HWY_INLINE CurveLanes part(F from, F size) const {
        return {at(from), slope(from) * size, (c2 + c3 * (all(3) * from)) * (size * size),
                c3 * (size * size * size)};
    }
};

HWY_INLINE CurveLanes curveOfQuads(V4 p, V4 q, V4 r) {
    return {{p.x, p.y, p.z}, {p.w, q.x, q.y}, {q.z, q.w, r.x}, {r.y, r.z, r.w}};
}

/// Fills twelve rows with a PackedCurve for each lane.
HWY_INLINE void pack(const CurveLanes& c, float* rows) {
    storeQuads({c.c0.x, c.c0.y, c.c0.z, c.c1.x}, rows);
    storeQuads({c.c1.y, c.c1.z, c.c2.x, c.c2.y}, rows + 4 * kLanes);
    storeQuads({c.c2.z, c.c3.x, c.c3.y, c.c3.z}, rows + 8 * kLanes);
}
HWY_INLINE CurveLanes unpack(const float* rows) {
    return curveOfQuads(loadQuads(rows), loadQuads(rows + 4 * kLanes),
                        loadQuads(rows + 8 * kLanes));
}
/// From a PackedCurve for each lane, wherever they lie.
HWY_INLINE CurveLanes gatherCurves(const Sources& from) {
    return curveOfQuads(gather4(from, 0), gather4(from, 4 * kLanes), gather4(from, 8 * kLanes));
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
