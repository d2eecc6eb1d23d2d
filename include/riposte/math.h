// The value types of the API. Units are metres, seconds and degrees; axes are glTF's
// (right-handed, +Y up). An actor with yaw 0 faces +Z, and with yaw 90 faces +X.
#pragma once

namespace riposte {

/// A direction, an offset or a velocity.
struct Vec3 {
    float x = 0, y = 0, z = 0;
    friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// A place in the world. Doubles, because a float is off by 0.75 mm at 10 km.
struct Position {
    double x = 0, y = 0, z = 0;
    friend bool operator==(const Position&, const Position&) = default;
};

/// A rotation. It need not be of unit length, but may not be zero.
struct Quat {
    float x = 0, y = 0, z = 0, w = 1;
    friend bool operator==(const Quat&, const Quat&) = default;
};

/// Scales, then rotates, then translates.
struct Transform {
    Quat rotation;
    Vec3 translation;
    Vec3 scale{1, 1, 1};
    friend bool operator==(const Transform&, const Transform&) = default;
};

/// Turns about the fixed X axis, then Y, then Z: a file's `rotate = [x, y, z]`.
Quat rotationFromDegrees(Vec3 degrees);

/// The world's clock counts in these parts of a second, which divide every common frame rate.
/// Times in the API are seconds, rounded to the nearest part.
inline constexpr double kTicksPerSecond = 705'600'000;

}  // namespace riposte
