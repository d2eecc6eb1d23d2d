// How near hitboxes come to a target's hurtboxes.
#pragma once

#include "combat/beat/paths.h"

namespace riposte::detail {

/// Two shapes at one instant.
struct Nearness {
    Ticks time;
    float gap;  ///< 0 where they touch.
    int shape;  ///< In the row's list.
    int part;   ///< In the target's set.
    Position onHitbox;
    Position onHurtbox;
};

/// A set of hitboxes and a target, over a stretch in which each follows one piece. `parts` has a
/// bit for each of the target's shapes that is asked about.
struct Pass {
    const PathBuilder& paths;
    const ShapeSet& set;
    const Piece& piece;
    const Piece& other;
    Ticks from, to;

    [[nodiscard]] std::optional<Nearness> firstTouch(std::uint64_t parts) const;
    /// The first touch, or else the closest approach. None unless it is nearer than `within`.
    [[nodiscard]] std::optional<Nearness> closest(std::uint64_t parts, float within) const;
    /// Whether all are clearly apart as the stretch begins.
    [[nodiscard]] bool beginsApart(std::uint64_t parts) const;
};

}  // namespace riposte::detail
