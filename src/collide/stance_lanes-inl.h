// A Stance in each lane, and the margins of the tests that use it.
// Highway includes this once for each target.
#if defined(RIPOSTE_STANCE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_STANCE_LANES_INL_H
#undef RIPOSTE_STANCE_LANES_INL_H
#else
#define RIPOSTE_STANCE_LANES_INL_H
#endif

#include "math/trig_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

/// Metres: more than the two paths' errors and the solver's gap together.
inline constexpr float kMargin = 0.002F;

/// Radians: more than rounding does to a yaw.
inline constexpr float kYawError = 1e-5F;

struct StanceLanes {
    HWY_INLINE StanceLanes(const Sources& from, float halfSeconds) {
        const V4 drift = gather4(from, 0), facing = gather4(from, 4);
        half = firstThree(drift) * all(halfSeconds);
        slack = drift.w;
        const SinCosLanes yaw = sinCos(facing.x);
        sin = yaw.sin;
        cos = yaw.cos;
        spread = facing.y + all(kYawError);
        scale = facing.z;
        radius = facing.w;
    }
    V3 half;
    F slack, sin, cos, spread, scale, radius;
};

HWY_INLINE V3 turned(V3 v, F sin, F cos) {
    return {cos * v.x + sin * v.z, v.y, cos * v.z - sin * v.x};
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
