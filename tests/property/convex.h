// The one kind of shape that the reference knows, and the signed gap between two.
#pragma once

#include <array>
#include <cstddef>

#include "property/algebra.h"

namespace riposte::property {

/// The convex hull of some points, with a radius around it: a capsule, a triangle, a box, or any
/// of them drawn between two sockets.
struct Convex {
    static constexpr std::size_t kMostPoints = 16;

    std::array<Vector, kMostPoints> points;
    std::size_t count = 0;
    double radius = 0;

    void add(Vector point) { points.at(count++) = point; }
    void addBox(const Frame& frame, Vector halfSize);
    [[nodiscard]] Convex movedBy(Vector shift) const;
};

Convex capsule(Vector a, Vector b, double radius);

struct Separation {
    /// Metres between the surfaces or, below 0, the shortest move that would part them. An overlap
    /// deeper than kDeepOverlap may be understated, but never as less than that.
    double gap = 0;
    /// From the second shape to the first. Zero where the hulls themselves overlap.
    Vector normal;
    /// The first hull's nearest point, as a weighted sum of its points.
    std::array<double, Convex::kMostPoints> weights{};
};

inline constexpr double kDeepOverlap = 5 * kMillimetre;

Separation separation(const Convex& first, const Convex& second);

inline double gapTo(Vector point, const Convex& shape) {
    return separation(capsule(point, point, 0), shape).gap;
}

}  // namespace riposte::property
