#include "math/trig.h"

namespace riposte::detail {
namespace {

/// 1 - z/(n(n+1)) (1 - z/((n+2)(n+3)) (...)): the Taylor series of cos x from n = 1, and of
/// sin(x)/x from n = 2, at z = x². Eight terms reach a double's precision within 45°.
double alternatingSeries(double z, int first) {
    double sum = 1;
    for (int n = first + 14; n >= first; n -= 2) sum = 1 - z * (1.0 / (n * (n + 1))) * sum;
    return sum;
}

/// Radians, for x from 0 to 1.
double arcTangent(double x) {
    // Two halvings bring the angle under 11.25°, where the series is short.
    for (int i = 0; i < 2; ++i) x = x / (1 + std::sqrt(1 + x * x));
    double sum = 0;
    for (int n = 21; n >= 1; n -= 2) sum = 1.0 / n - x * x * sum;
    return 4 * x * sum;
}

}  // namespace

[[gnu::noinline]] double wrapManyTurns(double degrees) {
    return degrees - 360 * std::ceil((degrees - 180) / 360);
}

SinCos sinCosDegrees(double degrees) {
    degrees = wrapDegrees(degrees);
    const double quadrant = std::floor(degrees / 90 + 0.5);
    const double x = (degrees - 90 * quadrant) * kRadiansPerDegree;
    const double s = x * alternatingSeries(x * x, 2);
    const double c = alternatingSeries(x * x, 1);
    switch (static_cast<int>(quadrant) & 3) {
        case 0: return {s, c};
        case 1: return {c, -s};
        case 2: return {-s, -c};
        default: return {-c, s};
    }
}

double atan2Degrees(double y, double x) {
    const double ax = std::fabs(x);
    const double ay = std::fabs(y);
    if (ax == 0 && ay == 0) return 0;
    double degrees = arcTangent(std::min(ax, ay) / std::max(ax, ay)) / kRadiansPerDegree;
    if (ay > ax) degrees = 90 - degrees;
    if (x < 0) degrees = 180 - degrees;
    return y < 0 ? -degrees : degrees;
}

Vec3 turnByYaw(Vec3 v, double degrees) {
    const auto [s, c] = sinCosDegrees(degrees);
    return {static_cast<float>(c * v.x + s * v.z), v.y, static_cast<float>(c * v.z - s * v.x)};
}

Vec3 aimDirection(double yaw, double pitch) {
    const auto [s, c] = sinCosDegrees(pitch);
    return turnByYaw({0, static_cast<float>(s), static_cast<float>(c)}, yaw);
}

double degreesBetween(Vec3 a, Vec3 b) { return atan2Degrees(length(cross(a, b)), dot(a, b)); }

}  // namespace riposte::detail
