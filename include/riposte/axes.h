// Converting between an engine's axes and units and Riposte's, which are glTF's. Each mapping is
// the one that the engine's glTF importer applies, so a bone's axes agree with those in its file.
#pragma once

#include "riposte/math.h"

namespace riposte {

enum class Axes {
    unreal,  ///< Centimetres, left-handed, +Z up. Its (x, y, z) is Riposte's (x, z, y) / 100.
    unity,   ///< Metres, left-handed, +Y up. Its (x, y, z) is Riposte's (-x, y, z).
    godot,   ///< The same as Riposte's.
};

namespace detail {

constexpr float unitsPerMetre(Axes axes) { return axes == Axes::unreal ? 100.0F : 1.0F; }

/// Each mapping is a mirror, or nothing, and so is its own inverse.
template <class Triple>
constexpr Triple mirrored(Axes axes, Triple v) {
    if (axes == Axes::unreal) return {v.x, v.z, v.y};
    if (axes == Axes::unity) return {-v.x, v.y, v.z};
    return v;
}

constexpr Vec3 mirroredScale(Axes axes, Vec3 scale) {
    return axes == Axes::unreal ? mirrored(axes, scale) : scale;
}

}  // namespace detail

/// A normal or other direction, whose length stays as it is.
constexpr Vec3 directionFromEngine(Axes axes, Vec3 v) { return detail::mirrored(axes, v); }
constexpr Vec3 directionToEngine(Axes axes, Vec3 v) { return detail::mirrored(axes, v); }

/// A place in the world.
constexpr Position fromEngine(Axes axes, Position at) {
    const double units = detail::unitsPerMetre(axes);
    return detail::mirrored(axes, Position{at.x / units, at.y / units, at.z / units});
}
constexpr Position toEngine(Axes axes, Position at) {
    const double units = detail::unitsPerMetre(axes);
    return detail::mirrored(axes, Position{at.x * units, at.y * units, at.z * units});
}

/// An offset or a velocity.
constexpr Vec3 fromEngine(Axes axes, Vec3 v) {
    const float units = detail::unitsPerMetre(axes);
    return detail::mirrored(axes, Vec3{v.x / units, v.y / units, v.z / units});
}
constexpr Vec3 toEngine(Axes axes, Vec3 v) {
    const float units = detail::unitsPerMetre(axes);
    return detail::mirrored(axes, Vec3{v.x * units, v.y * units, v.z * units});
}

constexpr Quat fromEngine(Axes axes, Quat q) {
    if (axes == Axes::godot) return q;
    // In a mirror, a turn goes the other way about its mirrored axis.
    const Vec3 axis = detail::mirrored(axes, Vec3{q.x, q.y, q.z});
    return {-axis.x, -axis.y, -axis.z, q.w};
}
constexpr Quat toEngine(Axes axes, Quat q) { return fromEngine(axes, q); }

/// One bone of a pose, in its parent's space or the model's. Convert every bone alike.
constexpr Transform fromEngine(Axes axes, const Transform& bone) {
    return {fromEngine(axes, bone.rotation), fromEngine(axes, bone.translation),
            detail::mirroredScale(axes, bone.scale)};
}
constexpr Transform toEngine(Axes axes, const Transform& bone) {
    return {toEngine(axes, bone.rotation), toEngine(axes, bone.translation),
            detail::mirroredScale(axes, bone.scale)};
}

/// The way that an actor faces, in degrees. The engine's yaw is an Unreal actor's `Yaw`, at 0 of
/// which it faces +X; or the turn about Y of a Unity or Godot object whose model faces +Z.
constexpr double yawFromEngine(Axes axes, double degrees) {
    if (axes == Axes::unreal) return 90 - degrees;
    return axes == Axes::unity ? -degrees : degrees;
}
constexpr double yawToEngine(Axes axes, double degrees) { return yawFromEngine(axes, degrees); }

}  // namespace riposte
