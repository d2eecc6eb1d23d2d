// Distance is by Gilbert, Johnson and Keerthi's algorithm, trying every face of the simplex.
// Depth is by trying every axis that could separate two polytopes.
#include "property/convex.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace riposte::property {
namespace {

constexpr double kTouching = 1e-7;
constexpr double kConverged = 1e-9;

/// A point of the first hull minus one of the second.
struct Corner {
    Vector at;
    std::size_t firstIndex = 0;
    double weight = 1;
};

struct Simplex {
    std::array<Corner, 4> corners;
    std::size_t count = 0;

    [[nodiscard]] Vector point() const {
        Vector sum;
        for (std::size_t i = 0; i < count; ++i) sum = sum + corners[i].at * corners[i].weight;
        return sum;
    }
};

std::size_t furthest(const Convex& shape, Vector direction) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < shape.count; ++i) {
        if (dot(shape.points[i] - shape.points[best], direction) > 0) best = i;
    }
    return best;
}

Corner lowestCorner(const Convex& first, const Convex& second, Vector up) {
    const std::size_t index = furthest(first, up * -1);
    return {first.points[index] - second.points[furthest(second, up)], index};
}

/// Weighs the corners to give the origin's projection on their span. False if that lies outside.
bool projectOrigin(Simplex& face) {
    auto& c = face.corners;
    const Vector p = c[0].at * -1;
    const Vector e1 = c[1].at + p;
    const Vector e2 = c[2].at + p;
    // A triangle's normal stands in for the third edge.
    const Vector e3 = face.count == 4 ? c[3].at + p : cross(e1, e2);
    if (face.count == 2) c[1].weight = dot(p, e1) / dot(e1, e1);
    if (face.count > 2) {
        const double volume = dot(e1, cross(e2, e3));
        c[1].weight = dot(p, cross(e2, e3)) / volume;
        c[2].weight = dot(p, cross(e3, e1)) / volume;
        c[3].weight = dot(p, cross(e1, e2)) / volume;
    }
    c[0].weight = 1;
    for (std::size_t i = 1; i < face.count; ++i) {
        if (std::isnan(c[i].weight) || c[i].weight < 0) return false;
        c[0].weight -= c[i].weight;
    }
    return c[0].weight >= 0;
}

Simplex nearestFaceWith(const Simplex& simplex, const Corner& added) {
    Simplex best = simplex;
    double nearest = length(simplex.point());
    for (unsigned subset = 0; subset < (1U << simplex.count); ++subset) {
        Simplex face{{added}, 1};
        for (std::size_t i = 0; i < simplex.count; ++i) {
            if (((subset >> i) & 1U) != 0) face.corners[face.count++] = simplex.corners[i];
        }
        if (projectOrigin(face) && length(face.point()) < nearest) {
            best = face;
            nearest = length(face.point());
        }
    }
    return best;
}

Simplex nearestSimplex(const Convex& first, const Convex& second) {
    Simplex simplex{{Corner{first.points[0] - second.points[0]}}, 1};
    while (simplex.count < 4) {
        const Vector nearest = simplex.point();
        const double distance = length(nearest);
        if (distance < kTouching) break;
        const Corner corner = lowestCorner(first, second, nearest);
        if (distance - dot(corner.at, nearest) / distance < kConverged) break;
        simplex = nearestFaceWith(simplex, corner);
        if (length(simplex.point()) >= distance) break;
    }
    return simplex;
}

void addEdgeDirections(const Convex& shape, std::vector<Vector>& directions) {
    for (std::size_t i = 0; i < shape.count; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Vector edge = shape.points[i] - shape.points[j];
            if (length(edge) < kTouching) continue;
            const Vector direction = unit(edge);
            const auto parallel = [&](Vector d) { return length(cross(d, direction)) < kTouching; };
            if (std::ranges::none_of(directions, parallel)) directions.push_back(direction);
        }
    }
}

double depthOfHulls(const Convex& first, const Convex& second) {
    std::vector<Vector> edges;
    addEdgeDirections(first, edges);
    addEdgeDirections(second, edges);
    if (edges.size() < 3) return 0;
    double depth = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < edges.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Vector axis = unit(cross(edges[i], edges[j]));
            for (const Vector up : {axis, axis * -1}) {
                depth = std::min(depth, -dot(lowestCorner(first, second, up).at, up));
            }
        }
    }
    return std::max(depth, 0.0);
}

}  // namespace

void Convex::addBox(const Frame& frame, Vector halfSize) {
    for (const double x : {-halfSize.x, halfSize.x}) {
        for (const double y : {-halfSize.y, halfSize.y}) {
            for (const double z : {-halfSize.z, halfSize.z}) add(frame.point({x, y, z}));
        }
    }
}

Convex Convex::movedBy(Vector shift) const {
    Convex moved = *this;
    for (Vector& point : moved.points) point = point + shift;
    return moved;
}

Convex capsule(Vector a, Vector b, double radius) { return {{a, b}, 2, radius}; }

Separation separation(const Convex& first, const Convex& second) {
    const Simplex simplex = nearestSimplex(first, second);
    const double distance = length(simplex.point());
    const double radii = first.radius + second.radius;
    Separation result{.gap = -radii};
    for (std::size_t i = 0; i < simplex.count; ++i) {
        result.weights.at(simplex.corners[i].firstIndex) += simplex.corners[i].weight;
    }
    if (distance >= kTouching) {
        result.gap += distance;
        result.normal = unit(simplex.point());
    } else if (radii < kDeepOverlap) {
        result.gap -= depthOfHulls(first, second);
    }
    return result;
}

}  // namespace riposte::property
