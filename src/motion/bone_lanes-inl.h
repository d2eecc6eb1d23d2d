// One bone's transform at the four nodes of a piece, with bounds on how fast it changes.
// Derivatives are with respect to s, which runs from 0 to 1 over the piece.
#if defined(RIPOSTE_BONE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_BONE_LANES_INL_H
#undef RIPOSTE_BONE_LANES_INL_H
#else
#define RIPOSTE_BONE_LANES_INL_H
#endif

#include "math/trig_lanes-inl.h"
#include "motion/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

inline constexpr int kNodes = 4;
/// Chebyshev-Lobatto nodes: the cubic through them errs by at most kFitError times the largest
/// fourth derivative.
inline constexpr float kNodeAt[kNodes] = {0, 0.25F, 0.75F, 1};
inline constexpr float kFitError = 1.0F / 1536;
/// Stands for the rate of something that jumps inside a piece, so that the piece is cut.
inline constexpr float kJumpRate = 1000;

// Offsets in floats. Translation and scale are read with a neighbour, to make up four.
inline constexpr int kTransformFloats = floatsOf(Layout::whole);
inline constexpr int kControlsFloats = sizeof(CubicControls) / sizeof(float);
inline constexpr int kTranslationAt = 4;
inline constexpr int kScaleAt = 6;

HWY_INLINE V3 loadTranslation(const Sources& s, int at) {
    return firstThree(gather4(s, at + kTranslationAt));
}
HWY_INLINE V3 loadScale(const Sources& s, int at) { return lastThree(gather4(s, at + kScaleAt)); }

struct Matrix {
    V3 x, y, z;
};
HWY_INLINE V3 operator*(const Matrix& m, V3 v) { return m.x * v.x + m.y * v.y + m.z * v.z; }
HWY_INLINE Matrix operator*(const Matrix& a, const Matrix& b) {
    return {a * b.x, a * b.y, a * b.z};
}

/// `q` may have any length.
HWY_INLINE Matrix toMatrix(V4 q) {
    const V3 twice = V3{q.x, q.y, q.z} * (all(2) / (dot(q, q) + all(1e-30F)));
    const F xx = q.x * twice.x, yy = q.y * twice.y, zz = q.z * twice.z;
    const F xy = q.x * twice.y, xz = q.x * twice.z, yz = q.y * twice.z;
    const F wx = q.w * twice.x, wy = q.w * twice.y, wz = q.w * twice.z;
    const F one = all(1);
    return {{one - (yy + zz), xy + wz, xz - wy},
            {xy - wz, one - (xx + zz), yz + wx},
            {xz + wy, yz - wx, one - (xx + yy)}};
}

/// A unit quaternion. It does a Matrix's work in fewer steps where nothing is scaled.
struct Rotor {
    V3 axis;
    F w;
};
HWY_INLINE V3 operator*(const Rotor& r, V3 v) {
    const V3 half = cross(r.axis, v);
    const V3 across = half + half;
    return v + across * r.w + cross(r.axis, across);
}
/// `q` may have any length.
HWY_INLINE Rotor operator*(const Rotor& r, V4 q) {
    const V3 axis = firstThree(q) * r.w + r.axis * q.w + cross(r.axis, firstThree(q));
    const V4 product = unit(V4{axis.x, axis.y, axis.z, r.w * q.w - dot(r.axis, firstThree(q))});
    return {firstThree(product), product.w};
}
HWY_INLINE Matrix operator*(const Matrix& m, V4 q) { return m * toMatrix(q); }

HWY_INLINE F largestPart(V3 v) { return most(most(hn::Abs(v.x), hn::Abs(v.y)), hn::Abs(v.z)); }
HWY_INLINE F smallestPart(V3 v) { return least(least(hn::Abs(v.x), hn::Abs(v.y)), hn::Abs(v.z)); }

/// sin(x)/x at z = x², within 1e-6 up to a right angle.
HWY_INLINE F sinc(F z) { return polynomial(z, 1, -0.1666592546F, 0.0083152166F, -0.0001856955F); }

/// The shortest arc between two unit quaternions.
struct Arc {
    V4 from, to;
    F squaredAngle;  ///< Between the quaternions, which is half the rotation.

    /// Slerp, but for a length that depends on the angle alone.
    HWY_INLINE V4 at(F u) const {
        const F rest = all(1) - u;
        return from * (rest * sinc(rest * rest * squaredAngle)) +
               to * (u * sinc(u * u * squaredAngle));
    }
    /// Radians of rotation.
    HWY_INLINE F turn() const { return all(2) * root(squaredAngle); }
};

HWY_INLINE Arc arcBetween(V4 from, V4 to) {
    to = to * pick(dot(from, to) < all(-kOppositeSlack), all(-1), all(1));
    const V4 chord = to - from;
    const F x = dot(chord, chord) * all(0.5F);  // 1 - cos, without its cancellation.
    // A fit of acos(1 - x)², within 4e-5.
    return {from, to,
            x * polynomial(x, 2.0000296F, 0.3319358F, 0.0992463F, 0.0029015F, 0.0332496F)};
}

/// A rotation whose k-th derivative is at most rate^k.
struct RotationNodes {
    V4 at[kNodes];
    F rate;
};

/// A vector, with bounds on its length and on its first four derivatives.
struct VectorNodes {
    V3 at[kNodes];
    F size, d1, d2, d3, d4;
};

/// Where one pose interval's lanes read from, and where the nodes lie in it.
struct IntervalLanes {
    Sources from, to, controls;
    int boneFloats;
    F u[kNodes];
    F extent;  ///< Of u over the piece.
    Mask cubic;
};

template <class V>
struct Bezier {
    V p0, p1, p2, p3;

    HWY_INLINE V at(F u) const {
        const F v = all(1) - u;
        return p0 * (v * v * v) + p1 * (all(3) * v * v * u) + p2 * (all(3) * v * u * u) +
               p3 * (u * u * u);
    }
    /// Bounds on the derivatives, where u moves by `extent` as s moves by 1.
    HWY_INLINE void derivatives(F extent, F& d1, F& d2, F& d3) const {
        const V a = p1 - p0, b = p2 - p1, c = p3 - p2;
        d1 = all(3) * extent * root(most(most(dot(a, a), dot(b, b)), dot(c, c)));
        d2 = all(6) * extent * extent * most(length(b - a), length(c - b));
        d3 = all(6) * extent * extent * extent * length((c - b) - (b - a));
    }
};

/// A rate r with d1 <= r, d2 <= r² and d3 <= r³. For any x, the cube root of d3 lies between x
/// and the root of d3 / x. With this x, r is in proportion to the piece's length, as it must be for
/// the error to fall with the fourth power.
HWY_INLINE F rateOf(F d1, F d2, F d3) {
    const F x = most(most(d1, root(d2)), all(1e-12F));
    return most(x, root(d3 / x));
}

template <bool kCubic>
HWY_INLINE void sampleRotation(const IntervalLanes& in, int bone, RotationNodes& out) {
    const V4 from = gather4(in.from, bone * in.boneFloats);
    const V4 to = gather4(in.to, bone * in.boneFloats);
    const Arc arc = kCubic ? arcBetween(unit(from), unit(to)) : arcBetween(from, to);
    for (int n = 0; n < kNodes; ++n) out.at[n] = arc.at(in.u[n]);
    out.rate = arc.turn() * in.extent;
    if constexpr (kCubic) {
        if (hn::AllFalse(Tag(), in.cubic)) return;
        const int at = bone * kControlsFloats;
        const Mask cubic =
            hn::And(in.cubic, gather4(in.controls, at + kControlsFloats - 4).w > all(0));
        const Bezier<V4> curve{from, gather4(in.controls, at),
                               gather4(in.controls, at + kTransformFloats), to};
        F shortest = all(kInfinity);
        for (int n = 0; n < kNodes; ++n) {
            const V4 q = curve.at(in.u[n]);
            shortest = least(shortest, dot(q, q));
            out.at[n] = pick(cubic, q, out.at[n]);
        }
        F d1, d2, d3;
        curve.derivatives(in.extent, d1, d2, d3);
        // No s is further than 1/4 from a node. Normalising and squaring a quaternion multiplies
        // its rate by less than 4.
        const F perSize = all(1) / most(root(shortest) - d1 * all(0.25F), all(1e-6F));
        const F rate = all(4) * rateOf(d1 * perSize, d2 * perSize, d3 * perSize);
        out.rate = pick(cubic, least(rate, all(kJumpRate)), out.rate);
    }
}

template <bool kCubic, V3 (*kLoad)(const Sources&, int)>
HWY_INLINE void sampleVector(const IntervalLanes& in, int bone, VectorNodes& out) {
    const V3 from = kLoad(in.from, bone * in.boneFloats);
    const V3 to = kLoad(in.to, bone * in.boneFloats);
    const V3 change = to - from;
    for (int n = 0; n < kNodes; ++n) out.at[n] = from + change * in.u[n];
    out.size = root(most(dot(from, from), dot(to, to)));
    out.d1 = length(change) * in.extent;
    out.d2 = out.d3 = out.d4 = all(0);
    if constexpr (kCubic) {
        if (hn::AllFalse(Tag(), in.cubic)) return;
        const int at = bone * kControlsFloats;
        const Bezier<V3> curve{from, kLoad(in.controls, at),
                               kLoad(in.controls, at + kTransformFloats), to};
        for (int n = 0; n < kNodes; ++n) {
            const V3 v = curve.at(in.u[n]);
            V3& node = out.at[n];
            node = {pick(in.cubic, v.x, node.x), pick(in.cubic, v.y, node.y),
                    pick(in.cubic, v.z, node.z)};
        }
        F d1, d2, d3;
        curve.derivatives(in.extent, d1, d2, d3);
        const F inner = root(most(dot(curve.p1, curve.p1), dot(curve.p2, curve.p2)));
        out.size = pick(in.cubic, most(out.size, inner), out.size);
        out.d1 = pick(in.cubic, d1, out.d1);
        out.d2 = pick(in.cubic, d2, out.d2);
        out.d3 = pick(in.cubic, d3, out.d3);
    }
}

/// The weight of the second interval at each node.
struct BlendLanes {
    F weight[kNodes];
    F change;  ///< Over the piece, unsigned.
};

HWY_INLINE void blendInto(RotationNodes& a, const RotationNodes& b, const BlendLanes& blend) {
    F turn = all(0);
    F lowestDot = all(1);
    F highestDot = all(-1);
    for (int n = 0; n < kNodes; ++n) {
        const V4 from = unit(a.at[n]), to = unit(b.at[n]);
        const Arc arc = arcBetween(from, to);
        a.at[n] = arc.at(blend.weight[n]);
        turn = most(turn, arc.turn());
        lowestDot = least(lowestDot, dot(from, to));
        highestDot = most(highestDot, dot(from, to));
    }
    const Mask blends = blend.weight[0] + blend.weight[kNodes - 1] > all(0);
    // Where the two pass 180° apart, the shortest arc changes sides: a jump.
    const Mask flips =
        hn::And(lowestDot < all(-kOppositeSlack), highestDot >= all(-kOppositeSlack));
    const F rate = all(2) * (a.rate + b.rate) + turn * blend.change;
    a.rate = pick(blends, pick(flips, all(kJumpRate), rate), a.rate);
}

HWY_INLINE void blendInto(VectorNodes& a, const VectorNodes& b, const BlendLanes& blend) {
    F apart = all(0);
    for (int n = 0; n < kNodes; ++n) {
        const V3 change = b.at[n] - a.at[n];
        apart = most(apart, dot(change, change));
        a.at[n] = a.at[n] + change * blend.weight[n];
    }
    // Leibniz's rule, for a weight that is linear.
    a.size = most(a.size, b.size);
    a.d4 = all(4) * blend.change * (a.d3 + b.d3);
    a.d3 = most(a.d3, b.d3) + all(3) * blend.change * (a.d2 + b.d2);
    a.d2 = most(a.d2, b.d2) + all(2) * blend.change * (a.d1 + b.d1);
    a.d1 = most(a.d1, b.d1) + blend.change * (root(apart) + (a.d1 + b.d1) * all(0.25F));
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
