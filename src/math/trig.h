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

/// The angle from +x to (x, y), from -180 to 180; 0 for the origin.
double atan2Degrees(double y, double x);

/// wrapDegrees' long way.
double wrapManyTurns(double degrees);

/// The same direction, in (-180, 180].
inline double wrapDegrees(double degrees) {
    // Within a turn of that, with no branch: half of a crowd's headings may be past 180°.
    const int turns = int{degrees > 180} - int{degrees <= -180};
    return std::fabs(degrees) < 500 ? degrees - 360 * turns : wrapManyTurns(degrees);
}

/// Turns `v` about +Y, as an actor's yaw does.
Vec3 turnByYaw(Vec3 v, double degrees);

/// Where an actor looks.
Vec3 aimDirection(double yaw, double pitch);

/// The yaw that faces along `v`.
inline double yawOf(Vec3 v) { return atan2Degrees(v.x, v.z); }

double degreesBetween(Vec3 a, Vec3 b);

}  // namespace riposte::detail
