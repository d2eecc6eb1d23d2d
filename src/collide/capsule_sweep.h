// firstTouch for many pairs of capsules at once.
#pragma once

#include "collide/hull.h"
#include "math/simd.h"

namespace riposte::detail {

struct CapsulePair {
    std::array<Curve, 2> a;
    std::array<Curve, 2> b;
    float radii;  ///< The two together.
    /// Give 0. It comes back as the first touch, or above 1 for none.
    float s;
    std::array<float, 2> spare;  ///< The kernel reads four floats at a time.
};

using CapsuleSweep = void (*)(CapsulePair* pairs, int count);

CapsuleSweep capsuleSweep(Simd path);

}  // namespace riposte::detail
