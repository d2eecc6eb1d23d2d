// Fits a cubic to the path of each point of a chain over one piece, and bounds its error.
//
// A point is a sum of terms M(s) t(s), where M is the product of the matrices above a bone and t
// is its translation. If each matrix's k-th derivative is at most rate^k, the product's is at
// most (the sum of the rates)^k, and Leibniz's rule bounds the point's fourth derivative. The sum
// overestimates, but only its fourth root decides how many pieces a span needs.
#if defined(RIPOSTE_FIT_PATHS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_FIT_PATHS_INL_H
#undef RIPOSTE_FIT_PATHS_INL_H
#else
#define RIPOSTE_FIT_PATHS_INL_H
#endif

#include "math/curve_lanes-inl.h"
#include "motion/bone_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

template <PathKind kKind>
class PathFitter {
public:
    HWY_INLINE PathFitter(const Chain& chain, const PathJob* jobs, int count, float* rows)
        : chain_(chain), rows_(rows) {
        const Sources numbers = sourcesOf(jobs, count, [](const PathJob& j) { return &j.numbers; });
        const V4 u = gather4(numbers, 0);
        const V4 weightAndYaw = gather4(numbers, 4);
        const V4 pitchAndScale = gather4(numbers, 8);
        const V4 travel = gather4(numbers, 12);
        const V4 bend = gather4(numbers, 16);
        pose_.from = sourcesOf(jobs, count, [](const PathJob& j) { return j.from; });
        pose_.to = sourcesOf(jobs, count, [](const PathJob& j) { return j.to; });
        pose_.boneFloats = other_.boneFloats = floatsOf(jobs->layout);
        pose_.extent = spread(u.x, u.y, pose_.u);
        if constexpr (kGeneral) {
            other_.from = sourcesOf(jobs, count, [](const PathJob& j) { return j.blendFrom; });
            other_.to = sourcesOf(jobs, count, [](const PathJob& j) { return j.blendTo; });
            other_.extent = spread(u.z, u.w, other_.u);
            blend_.change = spread(weightAndYaw.x, weightAndYaw.y, blend_.weight);
            setControls(pose_, sourcesOf(jobs, count, [](const PathJob& j) { return j.cubic; }));
            setControls(other_,
                        sourcesOf(jobs, count, [](const PathJob& j) { return j.blendCubic; }));
            pose_.cubic = travel.w > all(0);
            other_.cubic = bend.w > all(0);
        }
        pitchRate_ = spread(pitchAndScale.x, pitchAndScale.y, pitch_);
        boneScale_ = pitchAndScale.z;
        actorScale_ = pitchAndScale.w;

        F yaw[kNodes];
        actor_.rate = spread(weightAndYaw.z, weightAndYaw.w, yaw);
        actor_.growth = actor_.unevenness = all(1);
        actor_.fourth = error_ = poison_ = all(0);
        for (int n = 0; n < kNodes; ++n) {
            const auto [sin, cos] = sinCos(kScaled ? yaw[n] : yaw[n] * all(0.5F));
            const F s = all(kNodeAt[n]), zero = all(0);
            if constexpr (kScaled) {
                actor_.axes[n] = {{cos, zero, zero - sin}, {zero, all(1), zero}, {sin, zero, cos}};
            } else {
                actor_.axes[n] = {{zero, sin, zero}, cos};
            }
            actor_.origin[n] = (firstThree(travel) + firstThree(bend) * s) * s;
        }
    }

    HWY_INLINE void run() {
        int next = 0;
        for (; next < chain_.framePointsEnd; ++next) fitAnchor(actor_, chain_.pointOrder[next]);
        for (const Chain::Link& link : chain_.links) {
            poseLink(link);
            for (; next < link.pointsEnd; ++next) {
                fitAnchor(slots_[link.slot], chain_.pointOrder[next]);
            }
        }
        const F anchorError = error_;
        for (; next < chain_.pointOrder.size(); ++next) {
            fitExtension(chain_.pointOrder[next], anchorError);
        }
        boundGroups();
        collapseWild();
        store(error_, row(PathRows::kError));
    }

private:
    static constexpr bool kGeneral = kKind == PathKind::general;
    static constexpr bool kScaled = kKind != PathKind::rigid;
    using Axes = std::conditional_t<kScaled, Matrix, Rotor>;

    /// A bone at the nodes, relative to where the actor was at the first.
    struct Frame {
        Axes axes[kNodes];
        V3 origin[kNodes];
        F rate;        ///< The k-th derivative of `axes` is at most growth * rate^k.
        F growth;      ///< The most that `axes` stretch anything.
        F unevenness;  ///< That, over the least.
        F fourth;      ///< Bounds the fourth derivative of `origin`.
    };

    static HWY_INLINE F spread(F first, F last, F* nodes) {
        for (int n = 0; n < kNodes; ++n) nodes[n] = first + (last - first) * all(kNodeAt[n]);
        return hn::Abs(last - first);
    }

    /// Lanes without controls read a neighbour's, and ignore them.
    static HWY_INLINE void setControls(IntervalLanes& lanes, const Sources& controls) {
        const float* any = nullptr;
        for (const float* at : controls.at) any = at ? at : any;
        for (int i = 0; i < kLanes; ++i)
            lanes.controls.at[i] = controls.at[i] ? controls.at[i] : any;
    }

    HWY_INLINE float* row(int index) const { return rows_ + index * kLanes; }

    template <V3 (*kLoad)(const Sources&, int)>
    HWY_INLINE void sample(int bone, VectorNodes& nodes) const {
        sampleVector<kGeneral, kLoad>(pose_, bone, nodes);
        if constexpr (kGeneral) {
            VectorNodes second;
            sampleVector<true, kLoad>(other_, bone, second);
            blendInto(nodes, second, blend_);
        }
    }

    HWY_INLINE void poseLink(const Chain::Link& link) {
        const Frame& parent = link.parentSlot == kNone ? actor_ : slots_[link.parentSlot];
        Frame& frame = slots_[link.slot];  // It may be `parent`.

        VectorNodes shift;
        sample<loadTranslation>(link.bone, shift);
        for (int n = 0; n < kNodes; ++n) {
            frame.origin[n] = parent.origin[n] + parent.axes[n] * (shift.at[n] * boneScale_);
        }
        const F r = parent.rate;
        F fourth = r * (r * shift.size + all(4) * shift.d1);
        if constexpr (kGeneral) {
            fourth = shift.d4 + r * (all(4) * shift.d3 + r * (all(6) * shift.d2 + fourth));
        } else {
            fourth = r * r * fourth;
        }
        frame.fourth = parent.fourth + parent.growth * boneScale_ * fourth;
        if (!link.turns) return;

        RotationNodes turn;
        sampleRotation<kGeneral>(pose_, link.bone, turn);
        if constexpr (kGeneral) {
            RotationNodes second;
            sampleRotation<true>(other_, link.bone, second);
            blendInto(turn, second, blend_);
        }
        HWY_UNROLL(4)
        for (int n = 0; n < kNodes; ++n) frame.axes[n] = parent.axes[n] * turn.at[n];
        frame.rate = r + turn.rate;
        frame.growth = parent.growth;
        if constexpr (kScaled) {
            frame.unevenness = parent.unevenness;
            applyScale(link.bone, frame);
        }
        if (!link.aims) return;
        for (int n = 0; n < kNodes; ++n) applyPitch(actor_.axes[n], pitch_[n], frame.axes[n]);
        frame.rate = frame.rate + pitchRate_;
    }

    HWY_INLINE void applyScale(int bone, Frame& frame) const {
        VectorNodes scale;
        sample<loadScale>(bone, scale);
        F largest = all(0);
        F unevenness = all(1);
        F mirrors = all(1);  // Negative where a part passes through zero, which flips an axis.
        for (int n = 0; n < kNodes; ++n) {
            const V3 s = scale.at[n], first = scale.at[0];
            Matrix& m = frame.axes[n];
            m = {m.x * s.x, m.y * s.y, m.z * s.z};
            largest = most(largest, largestPart(s));
            unevenness = most(unevenness, largestPart(s) / most(smallestPart(s), all(1e-12F)));
            mirrors = least(least(mirrors, s.x * first.x), least(s.y * first.y, s.z * first.z));
        }
        largest = largest + scale.d1 * all(0.25F);
        const F perSize = all(1) / most(largest, all(1e-12F));
        const F rate = most(rateOf(scale.d1 * perSize, scale.d2 * perSize, scale.d3 * perSize),
                            root(root(scale.d4 * perSize)));
        frame.rate = frame.rate + pick(mirrors <= all(0), all(kJumpRate), rate);
        frame.growth = frame.growth * largest;
        frame.unevenness = least(frame.unevenness * unevenness, all(25));
    }

    /// Turns a bone about the actor's side axis, so that forward rises.
    static HWY_INLINE void applyPitch(const Matrix& actor, F pitch, Matrix& bone) {
        const auto [sin, cos] = sinCos(pitch);
        for (V3* axis : {&bone.x, &bone.y, &bone.z}) {
            const F forward = dot(*axis, actor.z), up = axis->y;
            *axis = *axis + actor.z * (forward * (cos - all(1)) - up * sin);
            axis->y = up * cos + forward * sin;
        }
    }
    static HWY_INLINE void applyPitch(const Rotor& actor, F pitch, Rotor& bone) {
        const auto [sin, cos] = sinCos(pitch * all(-0.5F));
        const V3 side = actor * all(Vec3{1, 0, 0});
        bone = Rotor{side * sin, cos} * V4{bone.axis.x, bone.axis.y, bone.axis.z, bone.w};
    }

    HWY_INLINE void fitAnchor(const Frame& frame, int point) {
        const Vec3 offset = chain_.points[point].anchor.offset;
        if (offset == Vec3{}) {
            storeCurve(point, frame.origin, frame.fourth * all(kFitError));
            return;
        }
        const V3 scaledOffset = all(offset) * actorScale_;
        V3 nodes[kNodes];
        for (int n = 0; n < kNodes; ++n) {
            Axes axes = frame.axes[n];
            if constexpr (kScaled) axes = {unit(axes.x), unit(axes.y), unit(axes.z)};
            nodes[n] = frame.origin[n] + axes * scaledOffset;
        }
        F rate = frame.rate;
        F lever = length(scaledOffset);
        if constexpr (kScaled) {
            // Under an uneven scale a unit axis hurries through the squashed directions.
            const F k = frame.unevenness;
            rate = rate * least(all(1) + all(24) * (k - all(1)), all(4) * k);
            lever = lever * all(1.74F);
        }
        const F squared = rate * rate;
        storeCurve(point, nodes, (frame.fourth + squared * squared * lever) * all(kFitError));
    }

    HWY_INLINE Bezier<V3> controlsOf(int point) const {
        const auto [c0, c1, c2, c3] = unpack(row(PathRows::ofPoint(chain_, point)));
        const V3 second = c0 + c1 * all(1.0F / 3);
        return {c0, second, second + (c1 + c2) * all(1.0F / 3), c0 + c1 + c2 + c3};
    }

    HWY_INLINE void fitExtension(int index, F anchorError) {
        const Chain::Point& point = chain_.points[index];
        const Bezier<V3> from = controlsOf(point.from), to = controlsOf(point.to);
        const Bezier<V3> line{to.p0 - from.p0, to.p1 - from.p1, to.p2 - from.p2, to.p3 - from.p3};
        F d1, d2, d3;
        line.derivatives(all(1), d1, d2, d3);
        // Ends that stay together give no direction to extend in.
        const F extra =
            pick(length(line.p0) + d1 > all(1e-4F), all(point.extra) * actorScale_, all(0));
        V3 nodes[kNodes];
        F shortest = all(kInfinity);
        for (int n = 0; n < kNodes; ++n) {
            const V3 along = line.at(all(kNodeAt[n]));
            shortest = least(shortest, length(along));
            nodes[n] = to.at(all(kNodeAt[n])) + unit(along) * extra;
        }
        // Faà di Bruno's formula, for the line's direction.
        const F perSize = all(1) / most(shortest - d1 * all(0.25F), all(1e-6F));
        const F a1 = d1 * perSize, a2 = d2 * perSize, a3 = d3 * perSize;
        const F fourth =
            a1 * a1 * (all(12) * a1 * a1 + all(24) * a2) + all(4) * a2 * a2 + all(6) * a1 * a3;
        const F turned = fourth * all(kFitError) + all(2) * anchorError * perSize;
        storeCurve(index, nodes, anchorError + hn::Abs(extra) * turned);
    }

    /// Solves for the cubic through the nodes, from their differences so that little is lost.
    HWY_INLINE void storeCurve(int point, const V3* nodes, F error) {
        const V3 a = nodes[1] - nodes[0], b = nodes[2] - nodes[0], c = nodes[3] - nodes[0];
        const V3 c1 = a * all(8) - b * all(8.0F / 3) + c;
        const V3 c3 = (a - b) * all(32.0F / 3) + c * all(16.0F / 3);
        pack({nodes[0], c1, c - c1 - c3, c3}, row(PathRows::ofPoint(chain_, point)));
        error_ = most(error_, error);
        poison_ = poison_ + (c3.x + c3.y + c3.z) * all(0);
    }

    HWY_INLINE void boundGroups() const {
        const V3 emptyLo = all(Box{}.lo), emptyHi = all(Box{}.hi);
        V3 allLo = emptyLo, allHi = emptyHi;
        for (int g = 0; g < chain_.groups.size(); ++g) {
            const Chain::Group& group = chain_.groups[g];
            V3 lo = emptyLo, hi = emptyHi;
            for (int i = 0; i < group.count; ++i) {
                const Bezier<V3> c = controlsOf(chain_.groupPoints[group.first + i]);
                lo = least(lo, least(least(c.p0, c.p1), least(c.p2, c.p3)));
                hi = most(hi, most(most(c.p0, c.p1), most(c.p2, c.p3)));
            }
            const F pad = all(group.pad) * actorScale_;
            lo = lo - V3{pad, pad, pad};
            hi = hi + V3{pad, pad, pad};
            store(lo, row(PathRows::ofGroup(g)));
            store(hi, row(PathRows::ofGroup(g) + 3));
            allLo = least(allLo, lo);
            allHi = most(allHi, hi);
        }
        store(allLo, row(PathRows::kBounds));
        store(allHi, row(PathRows::kBounds + 3));
    }

    /// Wild scales or rotations can overflow a float. Such a lane's shapes go to the actor's own
    /// place, so that no NaN reaches an event or the host's physics, and its piece counts as rough.
    HWY_INLINE void collapseWild() {
        constexpr float kLargest = 1e10F;
        if (chain_.groups.empty()) return;
        const F size = most(largestPart(loadV3(row(PathRows::kBounds))),
                            largestPart(loadV3(row(PathRows::kBounds + 3))));
        const Mask tame = size + poison_ <= all(kLargest);
        if (hn::AllTrue(Tag(), tame)) return;
        const auto kept = [&](V3 v) HWY_ATTR { return pick(tame, v, all(Vec3{})); };
        for (int point = 0; point < chain_.points.size(); ++point) {
            float* rows = row(PathRows::ofPoint(chain_, point));
            const auto [c0, c1, c2, c3] = unpack(rows);
            pack({kept(c0), kept(c1), kept(c2), kept(c3)}, rows);
        }
        boundGroups();
        error_ = pick(tame, error_, all(kInfinity));
    }

    const Chain& chain_;
    float* rows_;
    IntervalLanes pose_, other_;
    BlendLanes blend_;
    F pitch_[kNodes];
    F pitchRate_, boneScale_, actorScale_, error_;
    F poison_;  ///< NaN where any curve is not finite, or else 0.
    Frame actor_;
    Frame slots_[kMatrixSlots];
};

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
