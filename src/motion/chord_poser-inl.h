// Poses a chain at a host's poses, and bounds the way between them without fitting curves to it.
// It bounds the second or third derivative as fit_paths-inl.h does the fourth.
#if defined(RIPOSTE_CHORD_POSER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_CHORD_POSER_INL_H
#undef RIPOSTE_CHORD_POSER_INL_H
#else
#define RIPOSTE_CHORD_POSER_INL_H
#endif

#include "motion/bone_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

/// These two need unit quaternions.
HWY_INLINE V3 rotate(V4 q, V3 v) {
    const V3 half = cross(firstThree(q), v);
    const V3 twice = half + half;
    return v + twice * q.w + cross(firstThree(q), twice);
}
HWY_INLINE V4 multiply(V4 a, V4 b) {
    const V3 v = firstThree(b) * a.w + firstThree(a) * b.w + cross(firstThree(a), firstThree(b));
    return {v.x, v.y, v.z, a.w * b.w - dot(firstThree(a), firstThree(b))};
}

/// At least the angle in radians between two rotations whose squared lengths are within `off` of 1:
/// twice asin(s) is at most 2s + (pi - 2)s³.
HWY_INLINE F turnBetween(V4 a, V4 b, F off) {
    const F along = dot(a, b);
    const F sinSquared = most(all(1 + kUnitSlack) + all(2.1F) * off - along * along, all(0));
    return root(sinSquared) * (all(2) + all(1.1416F) * sinSquared);
}

/// Half way along the arc that arcBetween takes.
HWY_INLINE V4 halfway(V4 a, V4 b) {
    return unit(a + b * pick(dot(a, b) < all(-kOppositeSlack), all(-1), all(1)));
}

/// Poses unscaled bones, in the poses' own units, at the first `kPoses` of these: the later pose,
/// the earlier, and half way between them.
template <int kPoses>
class ChordPoser {
public:
    struct Bone {
        V4 rotation[kPoses];
        V3 origin[kPoses];
        F rate;
        F derivative;  ///< Bounds the second of `origin`, or with three poses the third.
    };

    HWY_INLINE ChordPoser(const JobLanes<PosePair>& jobs, Layout layout)
        : boneFloats_(floatsOf(layout)),
          poses_{jobs.each([](const PosePair& j) { return j.to; }),
                 jobs.each([](const PosePair& j) { return j.from; })} {}

    HWY_INLINE const Bone& pose(const Chain::Link& link) {
        const int at = link.bone * boneFloats_;
        Bone& bone = slots_[link.slot];
        if (!link.turns) {
            place(link, loadTranslation(poses_[0], at), loadTranslation(poses_[1], at), bone);
            return bone;
        }
        const V8 later = gather8(poses_[0], at), earlier = gather8(poses_[1], at);
        place(link, firstThree(later.second), firstThree(earlier.second), bone);
        const V4 turn[3] = {later.first, earlier.first,
                            kPoses == 3 ? halfway(later.first, earlier.first) : later.first};
        F off = all(kUnitSlack);
        if constexpr (kPoses > 1) {
            off = hn::Abs(dot(turn[0], turn[0]) - all(1)) + hn::Abs(dot(turn[1], turn[1]) - all(1));
            offUnit_ = offUnit_ + off;
        }
        if (link.parentSlot == kNone) {
            for (int i = 0; i < kPoses; ++i) bone.rotation[i] = turn[i];
            bone.rate = turnBetween(turn[0], turn[1], off);
        } else {
            const Bone& parent = slots_[link.parentSlot];
            HWY_UNROLL(3)
            for (int i = 0; i < kPoses; ++i)
                bone.rotation[i] = multiply(parent.rotation[i], turn[i]);
            bone.rate = parent.rate + turnBetween(turn[0], turn[1], off);
        }
        return bone;
    }

    /// Puts a point that rides `bone` in `at`, in metres, and returns its Bone::derivative.
    static HWY_INLINE F locate(const Bone& bone, float boneScale, Vec3 offset, V3* at) {
        for (int i = 0; i < kPoses; ++i) at[i] = bone.origin[i] * all(boneScale);
        const F derivative = bone.derivative * all(boneScale);
        if (offset == Vec3{}) return derivative;
        HWY_UNROLL(3)
        for (int i = 0; i < kPoses; ++i) at[i] = at[i] + rotate(bone.rotation[i], all(offset));
        const F second = bone.rate * bone.rate * length(all(offset));
        return derivative + (kPoses == 3 ? second * bone.rate : second);
    }

    /// With both poses: the sum so far of how far squared lengths of quaternions are from 1.
    HWY_INLINE F offUnit() const { return offUnit_; }

private:
    HWY_INLINE void place(const Chain::Link& link, V3 later, V3 earlier, Bone& bone) const {
        const V3 shift[3] = {later, earlier, (later + earlier) * all(0.5F)};
        if (link.parentSlot == kNone) {
            for (int i = 0; i < kPoses; ++i) bone.origin[i] = shift[i];
            bone.derivative = all(0);
            return;
        }
        const Bone& parent = slots_[link.parentSlot];
        HWY_UNROLL(3)
        for (int i = 0; i < kPoses; ++i)
            bone.origin[i] = parent.origin[i] + rotate(parent.rotation[i], shift[i]);
        const F slide = sumOfMagnitudes(later - earlier);
        const F rate = parent.rate;
        const F second = rate * (rate * (length(later) + slide) + slide + slide);
        bone.derivative =
            parent.derivative + (kPoses == 3 ? rate * (second + rate * slide) : second);
    }

    F offUnit_ = all(0);
    int boneFloats_;
    Sources poses_[2];
    Bone slots_[kMatrixSlots];
};

/// Asks for the next vector's poses a few at each link, so that waiting overlaps the arithmetic.
class PoseFetcher {
public:
    HWY_INLINE PoseFetcher(const Chain& chain, Layout layout, std::span<const PosePair> upcoming)
        : upcoming_(upcoming), links_(chain.links.span().size()), bytes_(chain.poseBytes(layout)) {}

    HWY_INLINE void fetchForLink() {
        for (owed_ += 2 * upcoming_.size(); owed_ >= links_; owed_ -= links_, ++next_) {
            const PosePair& job = upcoming_[next_ / 2];
            prefetch(next_ % 2 == 0 ? job.from : job.to, bytes_);
        }
    }

private:
    std::span<const PosePair> upcoming_;
    std::size_t links_;
    std::size_t bytes_;
    std::size_t owed_ = 0;  ///< Poses, times `links_`.
    std::size_t next_ = 0;
};

/// For quaternions that are a little off unit length: each bone adds that much of the reach so far.
HWY_INLINE F slackOf(V3 point, F offUnit) {
    const F reach = sumOfMagnitudes(point) + all(1);
    return reach * (offUnit + offUnit + all(kUnitSlack));
}

/// The way from a line's end to a point `extra` past it. It is taken to keep its later direction.
struct Extension {
    /// The line never differs from `later` by more than `moves`.
    HWY_INLINE Extension(V3 later, F moves, float extra) {
        const F perLength = all(1) / most(length(later), all(1e-6F));
        offset = later * (perLength * all(extra));
        slack = hn::Abs(all(2 * extra)) * least(moves * perLength, all(1));
    }
    V3 offset;
    F slack;  ///< For its turning.
};

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
