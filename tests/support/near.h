// Comparisons of the API's value types, for EXPECT_TRUE.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "riposte/math.h"
#include "riposte/result.h"

namespace riposte::support {

/// For a Vec3 or a Position.
template <class Point>
testing::AssertionResult isNear(const Point& got, const Point& want, double within = 1e-5) {
    if (std::hypot(got.x - want.x, got.y - want.y, got.z - want.z) <= within) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "got (" << got.x << ", " << got.y << ", " << got.z << "), want (" << want.x << ", "
           << want.y << ", " << want.z << ")";
}

/// A quaternion and its negative are the same rotation.
inline testing::AssertionResult isSameRotation(const Quat& got, const Quat& want) {
    for (const float sign : {1.0F, -1.0F}) {
        const float apart =
            std::hypot(got.x - sign * want.x, got.y - sign * want.y, got.z - sign * want.z);
        if (std::hypot(apart, got.w - sign * want.w) <= 1e-5) return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "got (" << got.x << ", " << got.y << ", " << got.z << ", " << got.w << "), want ("
           << want.x << ", " << want.y << ", " << want.z << ", " << want.w << ")";
}

inline testing::AssertionResult isOk(const Status& status) {
    if (status.ok()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << status.message;
}

}  // namespace riposte::support
