#include "math/rotation.h"

#include "math/trig.h"

namespace riposte {
namespace detail {
namespace {

Quat mix(Quat a, double wa, Quat b, double wb) {
    const auto sum = [&](float p, float q) { return static_cast<float>(p * wa + q * wb); };
    return {sum(a.x, b.x), sum(a.y, b.y), sum(a.z, b.z), sum(a.w, b.w)};
}

/// The rotation whose matrix has these unit columns, from whichever component is the largest.
Quat fromAxes(Vec3 x, Vec3 y, Vec3 z) {
    const float trace = x.x + y.y + z.z;
    if (trace > 0) return normalized({y.z - z.y, z.x - x.z, x.y - y.x, 1 + trace});
    if (x.x >= y.y && x.x >= z.z) {
        return normalized({1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    }
    if (y.y >= z.z) return normalized({x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z});
    return normalized({z.x + x.z, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x});
}

}  // namespace

Quat normalized(Quat q) {
    const double size = std::sqrt(static_cast<double>(dot(q, q)));
    return size > 0 ? mix(q, 1 / size, q, 0) : Quat{};
}

Quat multiply(Quat a, Quat b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
            a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
            a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

Vec3 rotate(Quat q, Vec3 v) {
    const Vec3 axis{q.x, q.y, q.z};
    const Vec3 twice = cross(axis, v) * 2;
    return v + twice * q.w + cross(axis, twice);
}

Quat slerp(Quat a, Quat b, double u) {
    a = normalized(a);
    b = normalized(b);
    const double sign = dot(a, b) < -kOppositeSlack ? -1 : 1;
    const Quat apart = mix(a, 1, b, -sign);
    const Quat together = mix(a, 1, b, sign);
    const double angle =
        2 * atan2Degrees(std::sqrt(dot(apart, apart)), std::sqrt(dot(together, together)));
    if (angle < 1e-3) return normalized(mix(a, 1 - u, b, sign * u));
    return normalized(
        mix(a, sinCosDegrees((1 - u) * angle).sin, b, sign * sinCosDegrees(u * angle).sin));
}

Transform blend(const Transform& a, const Transform& b, double u) {
    const auto weight = static_cast<float>(u);
    return {slerp(a.rotation, b.rotation, u), lerp(a.translation, b.translation, weight),
            lerp(a.scale, b.scale, weight)};
}

Affine toAffine(const Transform& transform) {
    const Quat q = normalized(transform.rotation);
    return {rotate(q, {transform.scale.x, 0, 0}), rotate(q, {0, transform.scale.y, 0}),
            rotate(q, {0, 0, transform.scale.z}), transform.translation};
}

Affine multiply(const Affine& parent, const Affine& child) {
    return {parent.direction(child.x), parent.direction(child.y), parent.direction(child.z),
            parent.point(child.origin)};
}

Affine inverse(const Affine& m) {
    const float volume = riposte::dot(m.x, cross(m.y, m.z));
    if (std::fabs(volume) < 1e-30F) return {};
    const Vec3 a = cross(m.y, m.z) * (1 / volume);
    const Vec3 b = cross(m.z, m.x) * (1 / volume);
    const Vec3 c = cross(m.x, m.y) * (1 / volume);
    Affine result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {}};
    result.origin = -result.direction(m.origin);
    return result;
}

Transform toTransform(const Affine& m, Vec3 like) {
    Vec3 sign{like.x < 0 ? -1.0F : 1.0F, like.y < 0 ? -1.0F : 1.0F, like.z < 0 ? -1.0F : 1.0F};
    if (riposte::dot(m.x, cross(m.y, m.z)) * sign.x * sign.y * sign.z < 0) sign.x = -sign.x;
    return {fromAxes(unitOr(m.x * sign.x, {1, 0, 0}), unitOr(m.y * sign.y, {0, 1, 0}),
                     unitOr(m.z * sign.z, {0, 0, 1})),
            m.origin,
            {length(m.x) * sign.x, length(m.y) * sign.y, length(m.z) * sign.z}};
}

}  // namespace detail

Quat rotationFromDegrees(Vec3 degrees) {
    constexpr float kLargest = 1e9F;
    if (!within(degrees, kLargest)) return {0, 0, 0, 0};  // Whoever takes it reports it.
    const auto about = [](Vec3 axis, float angle) {
        const auto [s, c] = detail::sinCosDegrees(angle / 2.0);
        const Vec3 v = axis * static_cast<float>(s);
        return Quat{v.x, v.y, v.z, static_cast<float>(c)};
    };
    return detail::multiply(
        about({0, 0, 1}, degrees.z),
        detail::multiply(about({0, 1, 0}, degrees.y), about({1, 0, 0}, degrees.x)));
}

}  // namespace riposte
