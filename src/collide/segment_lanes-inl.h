// Two segments in each lane. Highway includes this once for each target.
#if defined(RIPOSTE_SEGMENT_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_SEGMENT_LANES_INL_H
#undef RIPOSTE_SEGMENT_LANES_INL_H
#else
#define RIPOSTE_SEGMENT_LANES_INL_H
#endif

#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

/// The nearest points of two segments.
struct NearestLanes {
    F alongA;  ///< 0 to 1.
    V3 onB;
    V3 normal;  ///< From B to A.
    F distance;
};

HWY_INLINE NearestLanes nearestOf(V3 a0, V3 a1, V3 b0, V3 b1) {
    const F tiny = all(1e-20F);
    const V3 alongA = a1 - a0, alongB = b1 - b0, toB = b0 - a0;
    const V3 plane = cross(alongA, alongB);
    // Each step waits for the one before, so all that can be is worked out beside them.
    const F perA = all(1) / (dot(alongA, alongA) + tiny);
    const F perB = all(1) / (dot(alongB, alongB) + tiny);
    const F shared = dot(alongA, alongB);
    F s = clampUnit(dot(cross(toB, alongB), plane) / (dot(plane, plane) + tiny));
    const F t = clampUnit((shared * s - dot(toB, alongB)) * perB);
    s = clampUnit((shared * t + dot(toB, alongA)) * perA);
    const V3 apart = alongA * s - (toB + alongB * t);
    const F distance = length(apart);
    return {s, b0 + alongB * t, apart * (all(1) / most(distance, tiny)), distance};
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
