// Arithmetic on the public value types. It is kept out of include/ because inline maths there
// would be compiled with the host's flags, which may fuse or reorder it.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "riposte/math.h"

namespace riposte {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
inline Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 lerp(Vec3 a, Vec3 b, float u) { return a + (b - a) * u; }
inline Vec3 level(Vec3 a) { return {a.x, 0, a.z}; }
inline Vec3 lowest(Vec3 a, Vec3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
inline Vec3 highest(Vec3 a, Vec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
inline float largestMagnitude(Vec3 a) {
    return std::max({std::fabs(a.x), std::fabs(a.y), std::fabs(a.z)});
}

/// `a` at unit length, or `fallback` where it is too short to have a direction.
inline Vec3 unitOr(Vec3 a, Vec3 fallback) {
    const float size = length(a);
    return size > 1e-6F ? a * (1 / size) : fallback;
}

/// False for NaN too.
inline bool within(double value, double limit) { return std::fabs(value) <= limit; }
inline bool within(Vec3 a, double limit) {
    return within(a.x, limit) && within(a.y, limit) && within(a.z, limit);
}
inline bool within(Position a, double limit) {
    return within(a.x, limit) && within(a.y, limit) && within(a.z, limit);
}

inline Position operator+(Position p, Vec3 d) { return {p.x + d.x, p.y + d.y, p.z + d.z}; }
inline Vec3 operator-(Position a, Position b) {
    return {static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y),
            static_cast<float>(a.z - b.z)};
}

/// Aligned with the axes. It starts empty.
struct Box {
    Vec3 lo{kInfinity, kInfinity, kInfinity};
    Vec3 hi{-kInfinity, -kInfinity, -kInfinity};

    void add(Vec3 point) { add(Box{point, point}); }
    void add(const Box& other) {
        lo = lowest(lo, other.lo);
        hi = highest(hi, other.hi);
    }
    [[nodiscard]] Box moved(Vec3 by) const { return {lo + by, hi + by}; }
    [[nodiscard]] Box grown(float by) const {
        return {lo - Vec3{by, by, by}, hi + Vec3{by, by, by}};
    }
    friend bool operator==(const Box&, const Box&) = default;
    [[nodiscard]] Vec3 centre() const { return (lo + hi) * 0.5F; }
    [[nodiscard]] bool overlaps(const Box& other) const {
        // One branch, not six that are hard to predict.
        return std::max({lo.x - other.hi.x, other.lo.x - hi.x, lo.y - other.hi.y, other.lo.y - hi.y,
                         lo.z - other.hi.z, other.lo.z - hi.z}) <= 0;
    }
};

/// Upright, around an actor's position, so that it holds whichever way the actor faces.
struct Cylinder {
    float radius = 0;
    float bottom = kInfinity;
    float top = -kInfinity;

    static Cylinder around(const Box& box) {
        return {length(level(highest(-box.lo, box.hi))), box.lo.y, box.hi.y};
    }
    void add(const Cylinder& other) {
        radius = std::max(radius, other.radius);
        bottom = std::min(bottom, other.bottom);
        top = std::max(top, other.top);
    }
    void add(Vec3 centre, float pad) {
        add({length(level(centre)) + pad, centre.y - pad, centre.y + pad});
    }
    [[nodiscard]] bool holds(const Cylinder& other) const {
        return other.radius <= radius && other.bottom >= bottom && other.top <= top;
    }
    [[nodiscard]] Cylinder grown(float by) const { return {radius + by, bottom - by, top + by}; }
    /// What it fills as it goes from -`half` to `half`, and up to `slack` off that line.
    [[nodiscard]] Cylinder drifting(Vec3 half, float slack) const {
        const float rise = std::fabs(half.y) + slack;
        return {radius + std::sqrt(half.x * half.x + half.z * half.z) + slack, bottom - rise,
                top + rise};
    }
    [[nodiscard]] Cylinder scaled(float by) const { return {radius * by, bottom * by, top * by}; }
};

}  // namespace riposte
