#include "combat/debug/pass.h"

namespace riposte::detail {
namespace {

/// Metres. A gap must shrink by this much to count, so that a steady one keeps its first time.
constexpr float kNoise = 1e-5F;
/// Shapes this far apart are promised not to meet.
constexpr float kClear = 0.002F;

struct Pair {
    int shape, part;
    MovingHull hitbox, hurtbox;

    [[nodiscard]] float gapAt(float s) const { return gapBetween(hitbox.at(s), hurtbox.at(s)); }

    /// The first s at which the gap is `gap` or less, give or take kContactGap.
    [[nodiscard]] std::optional<float> firstWithin(float gap) const {
        MovingHull swollen = hitbox;
        swollen.radius += gap;
        return firstTouch(swollen, hurtbox);
    }

    /// Walks from `s` to the bottom of the dip in the gap that it lies in.
    [[nodiscard]] float descend(float s) const {
        float gap = gapAt(s);
        for (int steps = 4; steps <= 4096;) {
            const float start = s;
            for (const float direction : {-1.0F, 1.0F}) {
                const float next =
                    std::clamp(start + direction / static_cast<float>(steps), 0.0F, 1.0F);
                if (const float there = gapAt(next); there < gap - kNoise / 10) {
                    gap = there;
                    s = next;
                }
            }
            if (s == start) steps *= 2;
        }
        return s;
    }
};

/// Calls visit with each two shapes that may come within `gap`.
template <class Visit>
void forEachPair(const Pass& pass, std::uint64_t parts, float gap, Visit visit) {
    const PathBuilder& paths = pass.paths;
    const Position origin = pass.piece.origin;
    Pair pair{};
    for (int shape = 0; shape < pass.set.shapes.size(); ++shape) {
        const Shape& which = pass.set.shapes[shape];
        if (which.role != Role::strike && which.role != Role::view) continue;
        pair.shape = which.index;
        if (pass.set.perFrame) {
            frameTrace(paths, pass.piece.path, pass.set, shape, origin, pair.hitbox);
        } else {
            shapeOf(paths, pass.piece, shape, pass.from, pass.to, origin, pair.hitbox);
        }
        const Box box =
            pair.hitbox.bounds().moved(origin - pass.other.origin).grown(gap + kContactGap);
        for (pair.part = 0; pair.part < paths.chainOf(pass.other).groups.size(); ++pair.part) {
            if ((parts >> pair.part & 1U) == 0 ||
                !box.overlaps(paths.bounds(pass.other, pair.part)))
                continue;
            shapeOf(paths, pass.other, pair.part, pass.from, pass.to, origin, pair.hurtbox);
            visit(pair);
        }
    }
}

Nearness describe(const Pass& pass, const Pair& pair, float s) {
    const Touch touch = describeTouch(pair.hitbox, s, pair.hurtbox.at(s));
    const float gap = touch.gap > 2 * kContactGap ? touch.gap : 0;
    const Position point = pass.piece.origin + touch.point;
    const auto since = static_cast<Ticks>(static_cast<double>(pass.to - pass.from) * s);
    return {std::min(pass.from + since, pass.to - 1),
            gap,
            pair.shape,
            pair.part,
            point + touch.normal * gap,
            point};
}

}  // namespace

std::optional<Nearness> Pass::firstTouch(std::uint64_t parts) const {
    std::optional<Nearness> first;
    float earliest = kInfinity;
    forEachPair(*this, parts, 0, [&](const Pair& pair) {
        if (const auto s = pair.firstWithin(0); s && *s < earliest) {
            earliest = *s;
            first = describe(*this, pair, *s);
        }
    });
    return first;
}

std::optional<Nearness> Pass::closest(std::uint64_t parts, float within) const {
    if (within <= 0) return std::nullopt;
    std::optional<Nearness> best = firstTouch(parts);
    if (best) return best;
    forEachPair(*this, parts, within, [&](const Pair& pair) {
        // The solver proves that there is no deeper dip, or else leads into one.
        const auto improves = [&](std::optional<float> s) {
            if (!s) return false;
            const float bottom = pair.descend(*s);
            if (!(pair.gapAt(bottom) < within - kNoise)) return false;
            within = pair.gapAt(bottom);
            best = describe(*this, pair, bottom);
            return true;
        };
        improves(pair.firstWithin(within));
        while (improves(pair.firstWithin(within - 2 * kContactGap))) {
        }
    });
    return best;
}

bool Pass::beginsApart(std::uint64_t parts) const {
    bool apart = true;
    forEachPair(*this, parts, kClear,
                [&](const Pair& pair) { apart = apart && pair.gapAt(0) > kClear; });
    return apart;
}

}  // namespace riposte::detail
