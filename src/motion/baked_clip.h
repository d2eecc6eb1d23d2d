#pragma once

#include <vector>

#include "math/names.h"
#include "motion/skeleton.h"
#include "motion/span.h"

namespace riposte::detail {

/// 0, and each time at which a channel that moves a kept bone has a key.
std::vector<Ticks> keyTimes(const Clip* clip, const Skeleton& skeleton);

/// A clip as a row of whole poses, one wherever any kept bone has a key. Cutting an arc or a
/// cubic at more points does not change it, so this is the clip's true path; and it makes a clip
/// the same thing as a host's poses. A stepped key is two poses at one time.
class BakedClip {
public:
    /// A null clip gives the rest pose. The horizontal travel of `rootMotionBone`, a kept bone,
    /// is taken out of the poses and offered by travelAt.
    BakedClip(const Model& model, const Clip* clip, const Skeleton& skeleton,
              int rootMotionBone = kNone);

    /// What lies ahead of a time.
    struct Stretch {
        PoseInterval poses;  ///< `uRate` is for a tick of the clip's time.
        Ticks end;           ///< The next key, or kNever.
    };
    [[nodiscard]] Stretch stretchAt(Ticks time) const;

    /// In the model's space and units, from where the clip began.
    [[nodiscard]] Vec3 travelAt(Ticks time) const;

    [[nodiscard]] Ticks length() const { return length_; }
    [[nodiscard]] bool scaled() const { return scaled_; }
    [[nodiscard]] bool travels() const { return !travel_.empty(); }
    /// Whether its last pose is not its first.
    [[nodiscard]] bool jumpsWhenLooped() const;
    /// Sorted. A time that is there twice is a jump.
    [[nodiscard]] const std::vector<Ticks>& times() const { return times_; }

private:
    [[nodiscard]] std::size_t frameAt(Ticks time) const;
    void bakeControls(const Clip& clip, const Skeleton& skeleton);
    void extractTravel(const Skeleton& skeleton, int bone);

    std::size_t bones_;
    Ticks length_ = 0;
    bool scaled_ = false;
    std::vector<Ticks> times_;
    std::vector<Transform> poses_;
    std::vector<CubicControls> controls_;  ///< After each pose. Empty without cubic channels.
    std::vector<Vec3> travel_;
};

}  // namespace riposte::detail
