// Quaternions, and the matrices that transforms compose as.
#pragma once

#include "math/vector.h"

namespace riposte::detail {

/// Keys whose dot product is above minus this are taken as they are stored. So two keys 180°
/// apart turn the way that their signs say, whichever way rounding went.
inline constexpr float kOppositeSlack = 1e-6F;

inline float dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

/// Whether it is finite and long enough to normalise.
inline bool isRotation(Quat q) {
    const float squared = dot(q, q);
    return squared > 1e-8F && squared < 1e8F;
}

/// The identity for zero.
Quat normalized(Quat q);
/// First `b`, then `a`.
Quat multiply(Quat a, Quat b);
/// Requires unit length.
Vec3 rotate(Quat q, Vec3 v);
/// Along the shortest arc, at a steady speed.
Quat slerp(Quat a, Quat b, double u);
Transform blend(const Transform& a, const Transform& b, double u);

/// A 3x4 matrix: its axes may be scaled and sheared.
struct Affine {
    Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
    Vec3 origin;

    [[nodiscard]] Vec3 direction(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] Vec3 point(Vec3 v) const { return origin + direction(v); }
};

Affine toAffine(const Transform& transform);
Affine multiply(const Affine& parent, const Affine& child);
/// The identity for a matrix that has no inverse.
Affine inverse(const Affine& m);
/// Drops any shear. A mirror becomes a negative scale along the axis that `like` mirrors, or X.
Transform toTransform(const Affine& m, Vec3 like = {1, 1, 1});

}  // namespace riposte::detail
