// The nearest points of two hulls: directly for segments, and otherwise by the method of Gilbert,
// Johnson and Keerthi (1988), in doubles.
#include "collide/hull.h"

namespace riposte::detail {
namespace {

/// NaN, from segments so long that products overflow, gives 0.
float clampUnit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

Nearest nearestOfSegments(const Hull& a, const Hull& b) {
    constexpr float kTiny = 1e-20F;
    const Vec3 alongA = a.points[a.count - 1] - a.points[0];
    const Vec3 alongB = b.points[b.count - 1] - b.points[0];
    const Vec3 toB = b.points[0] - a.points[0];
    // Cross products keep their precision where the segments are nearly parallel.
    const Vec3 plane = cross(alongA, alongB);
    float s = clampUnit(dot(cross(toB, alongB), plane) / (dot(plane, plane) + kTiny));
    const float t = clampUnit(dot(alongA * s - toB, alongB) / (dot(alongB, alongB) + kTiny));
    s = clampUnit(dot(toB + alongB * t, alongA) / (dot(alongA, alongA) + kTiny));
    Nearest nearest{
        a.points[0] + alongA * s, b.points[0] + alongB * t, {}, 0, {0, a.count - 1}, {1 - s, s}};
    nearest.distance = length(nearest.onA - nearest.onB);
    if (nearest.distance > kCrossing)
        nearest.normal = (nearest.onA - nearest.onB) * (1 / nearest.distance);
    return nearest;
}

struct Exact {
    double x = 0, y = 0, z = 0;
    Exact operator+(Exact o) const { return {x + o.x, y + o.y, z + o.z}; }
    Exact operator-(Exact o) const { return {x - o.x, y - o.y, z - o.z}; }
    Exact operator*(double k) const { return {x * k, y * k, z * k}; }
    [[nodiscard]] double dot(Exact o) const { return x * o.x + y * o.y + z * o.z; }
    [[nodiscard]] Exact cross(Exact o) const {
        return {y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x};
    }
};

Exact exact(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 rounded(Exact v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// A point of A less a point of B.
struct Corner {
    Exact at;
    int ofA = 0, ofB = 0;
    double weight = 1;
};

struct Simplex {
    std::array<Corner, 4> corners;
    int count = 0;
    Exact nearest;  ///< To the origin.
};

/// Finds the point of the corners' line, plane or space that is nearest the origin, and says
/// whether it lies among them.
bool projectOrigin(Simplex& simplex) {
    auto& c = simplex.corners;
    const Exact back = c[0].at * -1;
    const Exact e1 = c[1].at - c[0].at;
    const Exact e2 = c[2].at - c[0].at;
    const Exact e3 = c[3].at - c[0].at;
    const Exact plane = e1.cross(e2);
    double whole = 1;
    if (simplex.count == 2) {
        whole = e1.dot(e1);
        c[1].weight = back.dot(e1);
    } else if (simplex.count == 3) {
        whole = plane.dot(plane);
        c[1].weight = back.cross(e2).dot(plane);
        c[2].weight = e1.cross(back).dot(plane);
    } else if (simplex.count == 4) {
        whole = plane.dot(e3);
        c[1].weight = back.cross(e2).dot(e3);
        c[2].weight = e1.cross(back).dot(e3);
        c[3].weight = plane.dot(back);
    }
    if (whole == 0) return false;
    c[0].weight = 1;
    simplex.nearest = c[0].at;
    for (int i = 1; i < simplex.count; ++i) {
        c[i].weight /= whole;
        if (c[i].weight < 0) return false;
        c[0].weight -= c[i].weight;
        simplex.nearest = simplex.nearest + (c[i].at - c[0].at) * c[i].weight;
    }
    return c[0].weight >= 0;
}

/// The face of `old` and `added` that is nearest the origin, or `old` if none is nearer.
Simplex improve(const Simplex& old, const Corner& added) {
    Simplex best = old;
    for (unsigned kept = 0; kept < 1U << old.count; ++kept) {
        Simplex face{{added}, 1, {}};
        for (int i = 0; i < old.count; ++i) {
            if (kept >> i & 1U) face.corners[face.count++] = old.corners[i];
        }
        if (projectOrigin(face) &&
            face.nearest.dot(face.nearest) < best.nearest.dot(best.nearest)) {
            best = face;
        }
    }
    return best;
}

int furthestAlong(const Hull& hull, Exact direction) {
    int best = 0;
    double reach = exact(hull.points[0]).dot(direction);
    for (int i = 1; i < hull.count; ++i) {
        const double along = exact(hull.points[i]).dot(direction);
        if (along > reach) {
            best = i;
            reach = along;
        }
    }
    return best;
}

}  // namespace

Nearest nearestPoints(const Hull& a, const Hull& b) {
    if (a.count <= 2 && b.count <= 2) return nearestOfSegments(a, b);
    const auto corner = [&](int ofA, int ofB) {
        return Corner{exact(a.points[ofA]) - exact(b.points[ofB]), ofA, ofB};
    };
    Simplex simplex{{corner(0, 0)}, 1, corner(0, 0).at};
    // Each round is strictly nearer, and there are only so many faces.
    while (simplex.count < 4) {
        const Exact v = simplex.nearest;
        const Corner added = corner(furthestAlong(a, v * -1), furthestAlong(b, v));
        if (!(v.dot(v) - v.dot(added.at) > 1e-10 * v.dot(v) + 1e-18)) break;
        const Simplex better = improve(simplex, added);
        if (!(better.nearest.dot(better.nearest) < v.dot(v))) break;
        simplex = better;
    }
    Nearest nearest{};
    for (int i = 0; i < simplex.count; ++i) {
        const Corner& c = simplex.corners[i];
        nearest.pointsOfA[i] = c.ofA;
        nearest.weights[i] = static_cast<float>(c.weight);
        nearest.onA = nearest.onA + a.points[c.ofA] * nearest.weights[i];
        nearest.onB = nearest.onB + b.points[c.ofB] * nearest.weights[i];
    }
    const double distance = std::sqrt(simplex.nearest.dot(simplex.nearest));
    nearest.distance = static_cast<float>(distance);
    if (distance > kCrossing) nearest.normal = rounded(simplex.nearest * (1 / distance));
    return nearest;
}

}  // namespace riposte::detail
