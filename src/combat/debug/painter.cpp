#include "combat/debug/painter.h"

#include "combat/debug/strikes.h"
#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

constexpr std::uint32_t kHurtboxColor = 0x40c060;
constexpr std::uint32_t kInvulnerableColor = 0xb0ffd0;
constexpr std::uint32_t kBlockColor = 0x4080ff;
constexpr std::uint32_t kParryColor = 0x00e0ff;
constexpr std::uint32_t kHitColor = 0xffffff;
constexpr std::uint32_t kLevelColor = 0xc0a070;
constexpr std::uint32_t kVoidColor = 0x808080;

constexpr double kTrailSeconds = 0.5;
constexpr double kContactSeconds = 1;
constexpr float kContactRadius = 0.03F;
constexpr float kNormalLength = 0.25F;
/// Metres by which a line of a trail may stray from its curve.
constexpr float kTrailSag = 0.001F;
constexpr int kMostLinesInAPiece = 64;
/// For one point in one beat. Wild motion would otherwise draw a million.
constexpr int kMostLinesInATrail = 2048;

/// Every hull here is a point, a segment or a box, or one of those drawn from one place to another.
/// So each bit of a point's index is one direction, and an edge joins two that differ in one bit.
void drawEdges(Array<DebugShape>& shapes, DebugShape pen, Position origin, const Hull& hull) {
    pen.radius = hull.radius;
    const auto draw = [&](int from, int to) {
        pen.a = origin + hull.points[from];
        pen.b = origin + hull.points[to];
        shapes.push(pen);
    };
    if (hull.count == 1) draw(0, 0);
    for (int from = 0; from < hull.count; ++from) {
        for (int bit = 1; from + bit < hull.count; bit *= 2) {
            if ((from & bit) == 0) draw(from, from + bit);
        }
    }
}

Hull hullAt(const PathBuilder& paths, const Piece& piece, int shape, Ticks time) {
    MovingHull hull;
    shapeOf(paths, piece, shape, piece.origin, hull);
    return hull.at(piece.sAt(time));
}

std::optional<std::uint32_t> contactColorOf(EventKind kind) {
    switch (kind) {
        case EventKind::hit: return kHitColor;
        case EventKind::blocked: return kBlockColor;
        case EventKind::parried:
        case EventKind::clash: return kParryColor;
        case EventKind::rebound:
        case EventKind::spark: return kLevelColor;
        default: return std::nullopt;
    }
}

}  // namespace

void Painter::drawContact(ActorId actor, double t, Position point, Vec3 normal,
                          std::uint32_t color) {
    shapes_.push(
        {DebugRole::contact, actor, point, point, kContactRadius, color, t, kContactSeconds});
    shapes_.push({DebugRole::contact, actor, point, point + normal * kNormalLength, 0, color, t,
                  kContactSeconds});
}

void Painter::drawVerdict(const Simulation& sim, const Actor& attacker, const Blow& blow,
                          Outcome outcome) {
    // Those that count are drawn from their events.
    if (outcome == Outcome::landed) return;
    drawContact(sim.idOf(attacker), toSeconds(blow.reportedTime), blow.point, blow.normal,
                kVoidColor);
}

void Painter::drawCast(ActorId asker, Position start, const Hull& shape, const DrawDef& style,
                       bool met, Ticks now) {
    const std::uint32_t color = met ? style.hitColor : style.color;
    const bool drawn = std::ranges::any_of(casts_, [&](const Cast& cast) {
        return cast.asker == asker && cast.time == now && cast.start == start &&
               cast.color == color && cast.shape.count == shape.count &&
               cast.shape.radius == shape.radius && cast.shape.points == shape.points;
    });
    if (drawn) return;
    casts_.push({asker, start, shape, color, now});
    drawEdges(shapes_, {DebugRole::cast, asker, {}, {}, 0, color, toSeconds(now), style.seconds},
              start, shape);
}

void Painter::drawActors(const Simulation& sim) {
    // From the mark on, a pose may be another's.
    const Ticks time = sim.beat.end - 1;
    for (const int index : sim.byKey) {
        const Actor& actor = sim.actors[index];
        if (!actor.live || actor.spawnedAt > time) continue;
        const auto draw = [&](const ShapeSet& set, DebugRole role, std::uint32_t color,
                              std::uint64_t off) {
            paths_.clear();
            const int path = addPath(paths_, actor, set, time, time + 1);
            paths_.build();
            if (memory_->failed) return;
            const Piece& piece = *paths_.first(path);
            for (int shape = 0; shape < set.shapes.size(); ++shape) {
                const Role its = set.shapes[shape].role;
                if (its == Role::hurt ? (off >> shape & 1U) != 0 : its != Role::strike) continue;
                drawEdges(posed_, {role, sim.idOf(actor), {}, {}, 0, color, toSeconds(time + 1)},
                          piece.origin, hullAt(paths_, piece, shape, time));
            }
        };
        const Look& look = actor.timeline.lookAt(time);
        const std::uint32_t living = look.invulnerable ? kInvulnerableColor : kHurtboxColor;
        draw(actor.rig().hurt, DebugRole::hurtbox, actor.fighter.dead() ? kVoidColor : living,
             look.hurtboxesOff);
        for (const Guard& guard : look.guards) {
            if (guard.shapes == kNone) continue;
            draw(sim.shapes[guard.shapes], DebugRole::guard,
                 guard.parries ? kParryColor : kBlockColor, 0);
        }
    }
}

void Painter::drawTrail(int path, int shape, DebugShape pen) {
    const int pieces = std::max(paths_.pieceCount(path), 1);
    const auto mostLines =
        static_cast<float>(std::clamp(kMostLinesInATrail / pieces, 1, kMostLinesInAPiece));
    const int stride = 1 + pieces / kMostLinesInATrail;
    MovingHull hull;
    int count = 0;
    for (const Piece* piece = paths_.first(path); piece; piece = paths_.after(*piece)) {
        if (count++ % stride != 0) continue;
        shapeOf(paths_, *piece, shape, piece->begin, piece->end, piece->origin, hull);
        hull.radius = 0;
        pen.t = toSeconds(piece->begin);
        drawEdges(shapes_, pen, piece->origin, hull.at(0));
        for (int i = 0; i < hull.count; ++i) {
            const Curve& curve = hull.points[i];
            // A chord over a share h of a curve strays from it by at most bend * h² / 8.
            const float bend = std::max(length(curve.bend(0)), length(curve.bend(1)));
            const int lines =
                1 + static_cast<int>(std::min(mostLines - 1, std::sqrt(bend / (8 * kTrailSag))));
            pen.b = piece->origin + curve.c0;
            for (int line = 1; line <= lines; ++line) {
                const float s = static_cast<float>(line) / static_cast<float>(lines);
                pen.a = std::exchange(pen.b, piece->origin + curve.at(s));
                pen.t = toSeconds(piece->begin + (piece->end - piece->begin) * line / lines);
                if (pen.a != pen.b) shapes_.push(pen);
            }
        }
    }
}

void Painter::drawStrike(const Simulation& sim, const Strike& strike) {
    const Actor& actor = sim.actors[strike.actor];
    const ShapeSet& set = sim.shapes[strike.shapes];
    const bool superseded = goesOn(sim.beat, actor, strike);
    if (superseded && set.perFrame) return;
    paths_.clear();
    const int path = addPath(paths_, actor, set, strike);
    paths_.build();
    if (memory_->failed) return;
    const Piece* last = paths_.first(path);
    while (const Piece* next = paths_.after(*last)) last = next;

    const DebugShape trail{
        DebugRole::trail,     sim.idOf(actor), {}, {}, 0, hitboxColor(strike.rank, strike.group),
        toSeconds(strike.to), kTrailSeconds};
    for (int shape = 0; shape < set.shapes.size(); ++shape) {
        const Role role = set.shapes[shape].role;
        const bool strikes = role == Role::strike || role == Role::view;
        Hull hull = hullAt(paths_, *last, shape, strike.to);
        if (set.perFrame) {
            MovingHull traced;
            frameTrace(paths_, path, set, shape, last->origin, traced);
            hull = traced.at(0);
            drawEdges(shapes_, trail, last->origin, {hull.count, 0, hull.points});
        } else if (strikes) {
            drawTrail(path, shape, trail);
        }
        if (superseded) continue;
        drawEdges(posed_,
                  {DebugRole::hitbox,
                   trail.actor,
                   {},
                   {},
                   0,
                   strikes ? trail.color : kLevelColor,
                   trail.t},
                  last->origin, hull);
    }
}

void Painter::endBeat(const Simulation& sim) {
    ranBeat_ = true;
    posed_.clear();
    drawActors(sim);
    for (const Strike& strike : sim.beat.strikes) {
        if (strike.from < strike.to) drawStrike(sim, strike);
    }
    casts_.eraseIf([&](const Cast& cast) { return cast.time < sim.beat.end; });
}

void Painter::endStep(const Simulation& sim) {
    if (!std::exchange(ranBeat_, false)) return;
    const DebugShape* kept =
        std::remove_if(shapes_.begin(), shapes_.begin() + shown_, [&](const DebugShape& shape) {
            return shape.seconds == 0 || shape.t + shape.seconds < toSeconds(sim.time);
        });
    const auto count = static_cast<int>(kept - shapes_.begin());
    shapes_.erase(count, shown_ - count);
    for (const Event& event : sim.log.events()) {
        if (const auto color = contactColorOf(event.kind))
            drawContact(event.actor, event.t, event.point, event.normal, *color);
    }
    for (const DebugShape& shape : posed_) shapes_.push(shape);
    shown_ = shapes_.size();
}

}  // namespace riposte::detail
