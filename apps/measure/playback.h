// A clip, sampled finely enough to measure.
#pragma once

#include <map>
#include <span>

#include "measure/anatomy.h"
#include "measure/phases.h"

namespace riposte::measure {

/// The clip's own frames a second, by its keys. 60 where they are too sparse to be frames.
double frameRateOf(const Clip& clip);

/// A strike's times as whole frames: open from `from`, up to but not at `to`.
struct Window {
    int from = 0, to = 0;
};

Window windowOf(const Strike& strike, double fps);

class Playback {
public:
    static constexpr double kRate = 240;      ///< Samples a second.
    static constexpr double kLongest = 1200;  ///< Seconds. A longer clip is an error.

    /// Follows the hips, the limbs, and `bone` if it is not -1.
    static Result<Playback> of(const Character& character, const Anatomy& anatomy, const Clip& clip,
                               int bone = -1);

    [[nodiscard]] int samples() const { return samples_; }
    [[nodiscard]] int sampleAt(double seconds) const;
    /// In the model's space.
    [[nodiscard]] Vector at(const Point& point, int sample) const;
    /// How far root motion has carried the actor.
    [[nodiscard]] Vector travel(int sample) const;
    /// Without that travel, and turned so that the character faces +Z.
    [[nodiscard]] Track track(const Point& point) const;

    /// The bone whose travel should move the actor, or -1 for a clip on the spot.
    [[nodiscard]] int rootMotion() const { return rootMotion_; }
    /// Whether it is a raw capture, in which the performer stands anywhere and faces any way.
    [[nodiscard]] bool wanders() const { return wanders_; }

private:
    void findTravel(const Character& character);

    int samples_ = 0;
    std::map<int, std::vector<Frame>> frames_;
    int hips_ = -1;
    Vector forward_{0, 0, 1};
    int rootMotion_ = -1;
    bool wanders_ = false;
};

}  // namespace riposte::measure
