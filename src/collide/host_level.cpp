// The host's physics as the level.
#include "collide/level.h"

namespace riposte::detail {
namespace {

/// Metres by which a straight cast may differ from the arc that it stands for.
constexpr float kCastError = 0.02F;
constexpr int kMostCasts = 64;

/// What the host answers is not trusted to be finite.
std::optional<LevelTouch> accepted(const std::optional<LevelHit>& hit) {
    if (!hit || !within(hit->fraction, 2) || !within(hit->point, 1e12) ||
        !within(hit->normal, 1e6)) {
        return std::nullopt;
    }
    return LevelTouch{std::clamp(hit->fraction, 0.0F, 1.0F), hit->point,
                      unitOr(hit->normal, {0, 1, 0}), hit->surface};
}

}  // namespace

std::optional<LevelTouch> castHostRay(HostLevel& host, Position from, Position to) {
    return accepted(host.castRay(from, to));
}

std::optional<LevelTouch> sweepHostLevel(HostLevel& host, const MovingHull& capsule,
                                         Position origin, SurfaceFilter filter) {
    const Curve& a = capsule.points[0];
    const Curve& b = capsule.points[capsule.count - 1];
    const auto counts = [&](const std::optional<LevelTouch>& touch) {
        return touch && std::fabs(touch->normal.y) <= filter.steepness + 1e-6F &&
               (touch->point - origin).y >= filter.above;
    };
    // Many engines' casts pass over what they start in, so a sphere goes along the capsule first.
    if (const Vec3 axis = b.c0 - a.c0; !filter.approaching && axis != Vec3{}) {
        auto touch = accepted(host.castCapsule(origin + a.c0, origin + a.c0, capsule.radius, axis));
        if (counts(touch)) {
            touch->s = 0;
            return touch;
        }
    }
    // A cast moves both ends as the middle moves, so each errs by half of what they differ by.
    const float turn =
        (length(a.c1 - b.c1) + 2 * length(a.c2 - b.c2) + 3 * length(a.c3 - b.c3)) / 2;
    const float bend = std::max(length(a.bend(0)), length(a.bend(1))) / 8;
    const float needed = std::max(turn / 2 / kCastError, std::sqrt(bend / kCastError));
    const int casts = needed < kMostCasts ? static_cast<int>(needed) + 1 : kMostCasts;
    const float step = 1 / static_cast<float>(casts);
    for (int cast = 0; cast < casts; ++cast) {
        const float from = static_cast<float>(cast) * step;
        const Vec3 start = (a.at(from) + b.at(from)) * 0.5F;
        const Vec3 travel = (a.at(from + step) + b.at(from + step)) * 0.5F - start;
        // The capsule is held as it is halfway through the cast.
        const Vec3 half = (b.at(from + step / 2) - a.at(from + step / 2)) * 0.5F;
        auto touch = accepted(host.castCapsule(origin + (start - half), origin + (start + half),
                                               capsule.radius, travel));
        if (!counts(touch) || (filter.approaching && dot(travel, touch->normal) >= 0)) continue;
        touch->s = from + touch->s * step;
        return touch;
    }
    return std::nullopt;
}

}  // namespace riposte::detail
