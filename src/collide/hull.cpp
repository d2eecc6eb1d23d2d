#include "collide/hull.h"

namespace riposte::detail {
namespace {

/// Any unit vector at right angles to `axis`, as near to `wanted` as there is.
Vec3 across(Vec3 axis, Vec3 wanted) {
    axis = unitOr(axis, {});
    for (const Vec3 candidate : {wanted, Vec3{0, 1, 0}}) {
        const Vec3 side = candidate - axis * dot(axis, candidate);
        if (length(side) > 1e-4F) return unitOr(side, {});
    }
    return {1, 0, 0};
}

/// Where A is already inside B, leaves B by the side that A's middle is on.
void leaveHull(const Hull& a, const Hull& b, Touch& touch) {
    const Vec3 outward = a.centre() - b.centre();
    if (b.count <= 2) {
        touch.normal = across(b.points[b.count - 1] - b.points[0], outward);
        return;
    }
    constexpr int kHalvings = 16;
    touch.normal = unitOr(outward, {0, 1, 0});
    const Vec3 start = touch.point;
    const Vec3 direction = touch.normal;
    float inside = 0;
    float outside = 2 * length(b.points[0] - b.centre()) + 1;
    for (int i = 0; i < kHalvings; ++i) {
        const float middle = (inside + outside) / 2;
        const Nearest probe = nearestPoints({1, 0, {start + direction * middle}}, b);
        if (probe.distance > kContactGap) {
            outside = middle;
            touch.point = probe.onB;
            touch.normal = probe.normal;
        } else {
            inside = middle;
        }
    }
}

}  // namespace

Vec3 Hull::centre() const {
    Vec3 sum;
    for (int i = 0; i < count; ++i) sum = sum + points[i];
    return sum * (1 / static_cast<float>(count));
}

MovingHull MovingHull::sliding(const Hull& hull, Vec3 travel) {
    MovingHull moving{hull.count, hull.radius};
    for (int i = 0; i < hull.count; ++i) moving.points[i] = {hull.points[i], travel, {}, {}};
    return moving;
}

Hull MovingHull::at(float s) const {
    Hull hull{count, radius};
    for (int i = 0; i < count; ++i) hull.points[i] = points[i].at(s);
    return hull;
}

Box MovingHull::bounds() const {
    Box box;
    for (int i = 0; i < count; ++i) points[i].controlPoints([&](Vec3 point) { box.add(point); });
    return box.grown(radius);
}

// Conservative advancement. The hulls cannot meet until some point of A and some point of B have
// closed their lead along the present normal, and a parabola bounds how soon that can be. The
// capsule kernel does the same.
std::optional<float> firstTouch(const MovingHull& a, const MovingHull& b) {
    const float radii = a.radius + b.radius;
    const float stop = std::max(radii, kStandOff);
    for (float s = 0; s <= 1;) {
        const Hull nowA = a.at(s);
        const Hull nowB = b.at(s);
        const Nearest nearest = nearestPoints(nowA, nowB);
        if (nearest.distance - radii <= kContactGap) return s;
        const Vec3 n = nearest.normal;
        float step = 2;
        for (int i = 0; i < a.count; ++i) {
            const Curve& p = a.points[i];
            for (int j = 0; j < b.count; ++j) {
                const Curve& q = b.points[j];
                const float lead =
                    std::max(dot(n, nowA.points[i] - nowB.points[j]), nearest.distance) - stop;
                const float closing = dot(n, q.slope(s) - p.slope(s));
                const float pull =
                    std::max({0.0F, dot(n, q.bend(s) - p.bend(s)), dot(n, q.bend(1) - p.bend(1))});
                const float speed = closing + std::sqrt(closing * closing + 2 * pull * lead);
                if (speed * step > 2 * lead) step = 2 * lead / speed;
            }
        }
        s += std::max(step, 1e-7F);
    }
    return std::nullopt;
}

Touch describeTouch(const MovingHull& a, float s, const Hull& b) {
    const Hull now = a.at(s);
    const Nearest nearest = nearestPoints(now, b);
    Touch touch{nearest.onB, nearest.normal, {}, nearest.distance - a.radius - b.radius};
    for (std::size_t i = 0; i < nearest.weights.size(); ++i) {
        touch.slope = touch.slope + a.points[nearest.pointsOfA[i]].slope(s) * nearest.weights[i];
    }
    if (touch.normal == Vec3{}) leaveHull(now, b, touch);
    touch.point = touch.point + touch.normal * b.radius;
    return touch;
}

}  // namespace riposte::detail
