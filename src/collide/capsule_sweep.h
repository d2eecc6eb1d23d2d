// firstTouch and describeTouch for many pairs of capsules at once.
#pragma once

#include "collide/hull.h"
#include "math/simd.h"

namespace riposte::detail {

struct CapsulePair {
    std::array<PackedCurve, 4> ends;  ///< A's two, then B's.
    /// Read four at a time.
    struct Numbers {
        float fromA, sizeA, fromB, sizeB;  ///< The stretches of the curves that s runs over.
        Vec3 shift;                        ///< Of B.
        float radii;                       ///< The two together.
    } numbers;
    /// Written four at a time. All but `s` mean something only if they touch.
    struct Result {
        Vec3 onAxis;         ///< Of B.
        float s = 0;         ///< The first touch, or above 1 for none.
        Vec3 normal;         ///< Out of B, if `distance` is above kCrossing.
        float distance = 0;  ///< Between the axes.
        Vec3 slope;          ///< Of A there, for a unit of s.
        float done = 0;
    } result;
};

using CapsuleSweep = void (*)(CapsulePair* pairs, int count);

CapsuleSweep capsuleSweep(Simd path);

}  // namespace riposte::detail
