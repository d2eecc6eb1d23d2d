// Trigonometry for kernels. Highway includes this once for each target.
#if defined(RIPOSTE_TRIG_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_TRIG_LANES_INL_H
#undef RIPOSTE_TRIG_LANES_INL_H
#else
#define RIPOSTE_TRIG_LANES_INL_H
#endif

#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

/// first + x (second + x (...)).
template <class... Rest>
HWY_INLINE F polynomial([[maybe_unused]] F x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return all(first);
    } else {
        return all(first) + x * polynomial(x, rest...);
    }
}

struct SinCosLanes {
    F sin, cos;
};
HWY_INLINE SinCosLanes sinCos(F radians) {
    const F rounder = all(12582912.0F);  // 1.5 * 2^23: adding it drops the fraction.
    const F turns = (radians * all(0.15915494F) + rounder) - rounder;
    const F quarter = (radians - turns * all(6.2831853F)) * all(0.25F);
    const F s = quarter * polynomial(quarter * quarter, 1, -1.0F / 6, 1.0F / 120, -1.0F / 5040,
                                     1.0F / 362880);
    const F halfCos = all(1) - all(2) * s * s;
    const F halfSin = all(2) * s * root(all(1) - s * s);
    return {all(2) * halfSin * halfCos, all(1) - all(2) * halfSin * halfSin};
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
