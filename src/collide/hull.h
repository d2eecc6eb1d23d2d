// Every shape is the convex hull of a few points, with a radius around it: one point makes a
// sphere, two a capsule, three a triangle, eight a box. Each point follows a curve of its own, so
// a shape can move, turn and stretch.
#pragma once

#include <optional>

#include "math/array.h"
#include "math/curve.h"

namespace riposte::detail {

/// Metres. Shapes this near touch. Larger converges sooner, but spends more of the promised 2 mm.
inline constexpr float kContactGap = 0.00025F;
/// Metres. A sweep stops shapes without a radius this far apart, where they still have a normal.
inline constexpr float kStandOff = kContactGap / 2;
/// Metres. Nearer than this, rounding decides the direction between two points.
inline constexpr float kCrossing = 1e-5F;

/// A box drawn from one socket to another.
inline constexpr int kMostHullPoints = 16;

/// Corner 0 to 7 of a box around the origin. Bits 0, 1 and 2 choose +X, +Y and +Z.
inline Vec3 boxCorner(int corner, Vec3 half) {
    return {corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
            corner & 4 ? half.z : -half.z};
}

struct Hull {
    int count = 0;
    float radius = 0;
    std::array<Vec3, kMostHullPoints> points;

    [[nodiscard]] Vec3 centre() const;
};

struct MovingHull {
    int count = 0;
    float radius = 0;
    std::array<Curve, kMostHullPoints> points;

    /// A hull that moves by `travel` without turning.
    static MovingHull sliding(const Hull& hull, Vec3 travel = {});
    [[nodiscard]] Hull at(float s) const;
    [[nodiscard]] Box bounds() const;
};

/// The nearest points of two hulls, radii left out.
struct Nearest {
    Vec3 onA, onB;
    Vec3 normal;     ///< From B to A. Zero where the hulls cross.
    float distance;  ///< Between onA and onB.
    /// onA as a mix of A's points.
    std::array<int, 4> pointsOfA{};
    std::array<float, 4> weights{};
};

Nearest nearestPoints(const Hull& a, const Hull& b);

inline float gapBetween(const Hull& a, const Hull& b) {
    return nearestPoints(a, b).distance - a.radius - b.radius;
}

/// The first s from 0 to 1 at which the two touch.
std::optional<float> firstTouch(const MovingHull& a, const MovingHull& b);

struct Touch {
    Vec3 point;   ///< On B's surface.
    Vec3 normal;  ///< Out of B.
    Vec3 slope;   ///< Of A there, for a unit of s.
    float gap;    ///< Negative where they overlap.
};

/// Where `a` at `s` meets `b`, or comes nearest to it.
Touch describeTouch(const MovingHull& a, float s, const Hull& b);

}  // namespace riposte::detail
