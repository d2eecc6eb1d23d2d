// The one form in which motion reaches the kernels, whether it came from clips or from the host.
#pragma once

#include <cmath>

#include "math/ticks.h"
#include "math/vector.h"
#include "motion/pose_layout.h"

namespace riposte::detail {

/// A bone's two inner Bézier control points between two poses of a clip that has cubic channels.
/// Translation and scale always follow them; the rotation does only if `cubicRotation` is 1.
struct CubicControls {
    Transform leaving;
    Transform arriving;
    float cubicRotation = 0;
};

/// The way from one pose to the next: each bone turns and slides in its parent's space.
struct PoseInterval {
    const void* from = nullptr;  ///< The kept bones, in `layout`.
    const void* to = nullptr;
    const CubicControls* cubic = nullptr;  ///< Null: linear, between unit rotations.
    double u = 0;                          ///< 0 at `from` and 1 at `to`, as the span begins.
    double uRate = 0;                      ///< A tick.
    int frame = 0;                         ///< Of a clip: the index of `from` among its poses.
    Layout layout = Layout::whole;         ///< Only a host's unscaled poses are ever packed.
};

/// A value that changes steadily through a span.
struct Ramp {
    double value = 0;  ///< As the span begins.
    double rate = 0;   ///< A tick.
    [[nodiscard]] double after(double ticks) const { return value + rate * ticks; }
};

/// A stretch of time, from `begin` up to `end`, in which an actor moves smoothly: it holds no
/// key, input or jump. Nothing is swept from one span to the next.
struct Span {
    Ticks begin = 0;
    Ticks end = 0;
    PoseInterval pose;
    PoseInterval blendTo;  ///< Null `from`: no blend.
    Ramp weight;           ///< Of `blendTo`.
    bool scaled = false;   ///< Whether any bone's scale is other than 1.
    bool standIn = false;  ///< The rest pose takes the place of one that is not sound.
    /// In Rig::clips, if the bones are just where that clip puts them. Otherwise -1.
    int plainClip = -1;
    Ramp yaw;         ///< Degrees.
    Ramp pitch;       ///< Of the aim bone.
    Position origin;  ///< Of the actor, as the span begins.
    Vec3 velocity;
    Vec3 acceleration;
};

/// Makes a scale fit for the kernels, and says whether it matters. Exporters' noise around 1 goes,
/// and a bone that is scaled to nothing keeps a trace of size, so that its axes keep a direction.
inline bool tidyScale(Vec3& scale) {
    constexpr float kNoise = 1e-5F;
    constexpr float kSmallest = 1e-4F;
    if (largestMagnitude(scale - Vec3{1, 1, 1}) < kNoise) {
        scale = {1, 1, 1};
        return false;
    }
    for (float* part : {&scale.x, &scale.y, &scale.z}) {
        if (std::fabs(*part) < kSmallest) *part = *part < 0 ? -kSmallest : kSmallest;
    }
    return true;
}

}  // namespace riposte::detail
