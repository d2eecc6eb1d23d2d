#pragma once

#include "math/curve.h"
#include "math/simd.h"
#include "motion/baked_clip.h"
#include "motion/chain.h"

namespace riposte::detail {

/// A chain's paths through a whole clip, fitted once, in the actor's frame and before its scale.
/// An actor that only plays the clip then needs no posing.
class ClipCurves {
public:
    /// Up to this scale of an actor, the curves are within kPathError.
    static constexpr float kLargestScale = 2;

    /// A stretch of the way from one of the clip's poses to the next, in PoseInterval::u.
    struct Part {
        double from;
        double to;  ///< Infinite in the last before the next pose.
        double perSize;
    };

    explicit ClipCurves(Memory& memory) : firstParts_(memory), parts_(memory), curves_(memory) {}

    /// It stays empty if a group is no capsule, or the curves would be too many to keep.
    void fit(Memory& memory, Simd simd, const BakedClip& clip, const Chain& chain, float boneScale);

    [[nodiscard]] bool empty() const { return parts_.empty(); }
    [[nodiscard]] int firstPartOf(int frame) const { return firstParts_[frame]; }
    [[nodiscard]] const Part& part(int index) const { return parts_[index]; }
    /// Two curves.
    [[nodiscard]] const Curve* endsOf(int part, int group) const {
        return &curves_[part * points_ + 2 * group];
    }

private:
    int points_ = 0;
    Array<int> firstParts_;
    Array<Part> parts_;
    Array<Curve> curves_;
};

}  // namespace riposte::detail
