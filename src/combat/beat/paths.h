// From an actor's timeline to moving shapes.
#pragma once

#include "combat/state/actor.h"
#include "motion/path_builder.h"

namespace riposte::detail {

/// How an actor is looked at.
struct View {
    Ticks delay = 0;
    Ticks oldest = 0;     ///< State::rewindFrom.
    bool vetted = false;  ///< As Source::vettedBones.
};

/// Asks for the paths of a chain on an actor from `from` up to `to`. kNone without memory.
inline int addPath(PathBuilder& paths, const Actor& actor, const Chain& chain, Source source,
                   Ticks from, Ticks to, View view = {}) {
    const int path =
        paths.begin(chain, source == Source::eye ? 1 : actor.rig().def->scale, actor.scale);
    for (Ticks time = from; time < to && path != kNone;) {
        Span span = actor.timeline.seenSpanAt(source, time, view.delay, view.oldest);
        time = span.end = std::min(span.end, to);
        paths.add(span);
    }
    return path;
}

inline int addPath(PathBuilder& paths, const Actor& actor, const ShapeSet& set, Ticks from,
                   Ticks to, View view = {}) {
    return addPath(paths, actor, set.chain, set.fromEye ? Source::eye : Source::bones, from, to,
                   view);
}

/// One shape from `from` to `to`, which lie in `piece`, relative to `origin`.
inline void shapeOf(const PathBuilder& paths, const Piece& piece, int shape, Ticks from, Ticks to,
                    Position origin, MovingHull& hull) {
    const Chain& chain = paths.chainOf(piece);
    const Chain::Group& group = chain.groups[shape];
    const Vec3 shift = piece.origin - origin;
    hull.count = group.count;
    hull.radius = group.pad * paths.scaleOf(piece);
    for (int i = 0; i < group.count; ++i) {
        hull.points[i] = paths.curve(piece, shape, i, from, to).moved(shift);
    }
}

/// The same over the piece's whole fit, so that Piece::sAt gives its s.
inline void shapeOf(const PathBuilder& paths, const Piece& piece, int shape, Position origin,
                    MovingHull& hull) {
    shapeOf(paths, piece, shape, piece.fitBegin, piece.fitBegin + piece.fitLength, origin, hull);
}

/// From a slope over a piece's fit to metres a second.
inline Vec3 velocityOf(const Piece& piece, Vec3 slope) {
    return slope * static_cast<float>(piece.pace() * kTicksPerSecond);
}

/// A trace that is not exact, as it stands at its path's end. Returns its velocity.
inline Vec3 frameTrace(const PathBuilder& paths, int path, const ShapeSet& set, int shape,
                       Position origin, MovingHull& hull) {
    /// 0.1 ms. Over less, the difference of two positions is mostly rounding.
    constexpr Ticks kShortestChord = 70'560;
    const Piece& first = *paths.first(path);
    const Piece* last = &first;
    while (const Piece* next = paths.after(*last)) last = next;
    shapeOf(paths, first, shape, origin, hull);
    const Hull before = hull.at(first.sAt(first.begin));
    shapeOf(paths, *last, shape, origin, hull);
    Hull now = hull.at(last->sAt(last->end));
    const Ticks elapsed = last->end - first.begin;
    Vec3 velocity = (now.centre() - before.centre()) * (1 / toShortSeconds(elapsed));
    if (elapsed < kShortestChord) {
        Vec3 slopes;
        for (int i = 0; i < hull.count; ++i)
            slopes = slopes + hull.points[i].slope(last->sAt(last->end));
        velocity = velocityOf(*last, slopes * (1 / static_cast<float>(hull.count)));
    }
    std::copy_n(before.points.begin(), set.shapes[shape].lastPoints, now.points.begin());
    hull = MovingHull::sliding(now);
    return velocity;
}

}  // namespace riposte::detail
