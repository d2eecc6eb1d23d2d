// A point's way between two instants, known without its curve.
#pragma once

#include <array>

#include "math/vector.h"

namespace riposte::detail {

/// At u, from 0 to 1, the point is within `slack` + 4u(1 - u) `bulge` of the place that is u of the
/// way from `earlier` to `later`. It is read four floats at a time.
struct Chord {
    Vec3 later;
    float slack;
    Vec3 earlier;
    float bulge;
};

/// As a Chord, but it is known which way the point leaves the line: by 4u(1 - u) `bend`.
struct Bow {
    Vec3 later;
    float slack;
    Vec3 earlier;
    Vec3 bend;
    std::array<float, 2> spare;
};

/// Of floats, for a vector of Bows.
inline constexpr int kBowRows = 10;

/// The hull of two such points. Its radius is part of their slack.
using ChordCapsule = std::array<Chord, 2>;
using BowCapsule = std::array<Bow, 2>;

}  // namespace riposte::detail
