// Our own trigonometry: standard libraries differ in the last bits, and a fight may not.
#pragma once

#include <utility>

#include "math/vector.h"

namespace riposte::detail {

inline constexpr double kPi = 3.14159265358979323846;
inline constexpr double kRadiansPerDegree = kPi / 180;

struct SinCos {
    double sin, cos;
};

/// Exact at multiples of 90°.
SinCos sinCosDegrees(double degrees);

/// Radians by which roughSinCos may be off.
inline constexpr float kRoughSinCosError = 1e-4F;

/// For bounds, where speed matters more. Requires -180 to 180.
inline std::pair<float, float> roughSinCos(float degrees) {
    const float x = degrees * static_cast<float>(kRadiansPerDegree / 2);
    const float z = x * x;
    const float s = x * (1 + z * (-0.1666592546F + z * (0.0083152166F + z * -0.0001856955F)));
    const float c =
        1 + z * (-0.5F +
                 z * (1.0F / 24 + z * (-1.0F / 720 + z * (1.0F / 40320 + z * (-1.0F / 3628800)))));
    return {2 * s * c, c * c - s * s};
}

/// The angle from +x to (x, y), from -180 to 180; 0 for the origin.
double atan2Degrees(double y, double x);

/// The same direction, in (-180, 180].
inline double wrapDegrees(double degrees) {
    if (degrees > -180 && degrees <= 180) return degrees;
    return degrees - 360 * std::ceil((degrees - 180) / 360);
}

/// Turns `v` about +Y, as an actor's yaw does.
Vec3 turnByYaw(Vec3 v, double degrees);

/// Where an actor looks.
Vec3 aimDirection(double yaw, double pitch);

/// The yaw that faces along `v`.
inline double yawOf(Vec3 v) { return atan2Degrees(v.x, v.z); }

double degreesBetween(Vec3 a, Vec3 b);

}  // namespace riposte::detail
