#pragma once

#include "math/vector.h"

namespace riposte::detail {

/// The path of a point: c0 + c1 s + c2 s² + c3 s³, for s from 0 to 1.
struct Curve {
    Vec3 c0, c1, c2, c3;

    [[nodiscard]] Vec3 at(float s) const { return c0 + (c1 + (c2 + c3 * s) * s) * s; }
    [[nodiscard]] Vec3 slope(float s) const { return c1 + (c2 * 2 + c3 * (3 * s)) * s; }
    [[nodiscard]] Vec3 bend(float s) const { return c2 * 2 + c3 * (6 * s); }

    /// The stretch from `from` that is `size` long, as a curve of its own.
    [[nodiscard]] Curve part(float from, float size) const {
        return {at(from), slope(from) * size, (c2 + c3 * (3 * from)) * (size * size),
                c3 * (size * size * size)};
    }

    [[nodiscard]] Curve moved(Vec3 by) const { return {c0 + by, c1, c2, c3}; }

    /// Calls visit with each of the Bézier control points, whose hull holds the curve.
    template <class Visit>
    void controlPoints(Visit visit) const {
        const Vec3 second = c0 + c1 * (1.0F / 3);
        visit(c0);
        visit(second);
        visit(second + (c1 + c2) * (1.0F / 3));
        visit(c0 + c1 + c2 + c3);
    }
};

/// Where a lane's four floats are in four rows that a kernel has stored as quads.
constexpr int quadOffset(int lane, int lanes) { return lane % 4 * lanes + lane / 4 * 4; }

/// A Curve where a kernel left it, as three quads. Only kernels of the same width can read it.
struct PackedCurve {
    const float* quads;

    [[nodiscard]] Curve unpack(int lanes) const {
        const float* p = quads;
        const float* q = p + 4 * lanes;
        const float* r = q + 4 * lanes;
        return {{p[0], p[1], p[2]}, {p[3], q[0], q[1]}, {q[2], q[3], r[0]}, {r[1], r[2], r[3]}};
    }
};

}  // namespace riposte::detail
