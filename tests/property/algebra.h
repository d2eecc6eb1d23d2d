// Textbook linear algebra in doubles. The reference shares no arithmetic with the core.
#pragma once

#include <cmath>
#include <numbers>

#include "riposte/math.h"

namespace riposte::property {

inline constexpr double kMillimetre = 0.001;
inline constexpr double kDegree = std::numbers::pi / 180;

struct Vector {
    double x = 0, y = 0, z = 0;
};

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vector operator*(Vector a, double s) { return {a.x * s, a.y * s, a.z * s}; }
inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vector cross(Vector a, Vector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vector a) { return std::sqrt(dot(a, a)); }
inline Vector unit(Vector a) { return a * (1 / length(a)); }
inline Vector lerp(Vector a, Vector b, double u) { return a + (b - a) * u; }

inline Vector widen(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vector widen(Position p) { return {p.x, p.y, p.z}; }
inline Position toPosition(Vector v) { return {v.x, v.y, v.z}; }
inline Vec3 narrow(Vector v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

struct Quaternion {
    Vector v;
    double w = 1;
};

inline Quaternion operator+(Quaternion a, Quaternion b) { return {a.v + b.v, a.w + b.w}; }
inline Quaternion operator*(Quaternion a, double s) { return {a.v * s, a.w * s}; }
inline Quaternion operator*(Quaternion a, Quaternion b) {
    return {b.v * a.w + a.v * b.w + cross(a.v, b.v), a.w * b.w - dot(a.v, b.v)};
}
inline double dot(Quaternion a, Quaternion b) { return dot(a.v, b.v) + a.w * b.w; }
inline Quaternion unit(Quaternion q) { return q * (1 / std::sqrt(dot(q, q))); }

inline Quaternion widen(Quat q) { return unit(Quaternion{{q.x, q.y, q.z}, q.w}); }
inline Quat narrow(Quaternion q) {
    const Vec3 v = narrow(q.v);
    return {v.x, v.y, v.z, static_cast<float>(q.w)};
}

inline Quaternion turn(Vector axis, double degrees) {
    const double half = degrees * kDegree / 2;
    return {unit(axis) * std::sin(half), std::cos(half)};
}

inline Vector rotate(Quaternion q, Vector p) { return p + cross(q.v, cross(q.v, p) + p * q.w) * 2; }

/// Rotations half a turn apart, give or take rounding, go the way that their signs say.
inline bool areOpposed(Quaternion a, Quaternion b) { return dot(a, b) < -1e-6; }

/// Along the shorter arc, as appendix C of the glTF specification has it.
inline Quaternion slerp(Quaternion a, Quaternion b, double u) {
    const double cosine = dot(a, b);
    const double sign = areOpposed(a, b) ? -1 : 1;
    if (cosine * sign > 1 - 1e-10) return unit(a * (1 - u) + b * (sign * u));
    const double angle = std::acos(cosine * sign);
    return unit(a * std::sin((1 - u) * angle) + b * (sign * std::sin(u * angle)));
}

/// A 3x4 matrix, by columns.
struct Frame {
    Vector x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin;

    [[nodiscard]] Vector direction(Vector d) const { return x * d.x + y * d.y + z * d.z; }
    [[nodiscard]] Vector point(Vector p) const { return origin + direction(p); }
};

inline Frame operator*(const Frame& a, const Frame& b) {
    return {a.direction(b.x), a.direction(b.y), a.direction(b.z), a.point(b.origin)};
}

inline Frame frameOf(Quaternion rotation, Vector origin, Vector scale = {1, 1, 1}) {
    return {rotate(rotation, {scale.x, 0, 0}), rotate(rotation, {0, scale.y, 0}),
            rotate(rotation, {0, 0, scale.z}), origin};
}

}  // namespace riposte::property
