// What is left of a walker's stride once it has turned along the surfaces that it meets.
#pragma once

#include "math/vector.h"

namespace riposte::detail {

/// The cosine of 50°. A surface whose normal points further up than this is ground, and one whose
/// normal points as far down is a ceiling.
inline constexpr float kLeastFloorNormal = 0.6427F;

struct Motion {
    Vec3 velocity;
    Vec3 acceleration;

    [[nodiscard]] Vec3 meanVelocity(float seconds) const {
        return velocity + acceleration * (seconds / 2);
    }
    [[nodiscard]] Vec3 after(float seconds) const { return meanVelocity(seconds) * seconds; }
    [[nodiscard]] bool isStill() const { return velocity == Vec3{} && acceleration == Vec3{}; }
    /// Its part along a unit vector.
    [[nodiscard]] Motion along(Vec3 axis) const {
        return {axis * dot(axis, velocity), axis * dot(axis, acceleration)};
    }
    [[nodiscard]] Motion across(Vec3 axis) const {
        const Motion part = along(axis);
        return {velocity - part.velocity, acceleration - part.acceleration};
    }
};

class Deflection {
public:
    explicit Deflection(const Motion& wanted) : motion(wanted) {}

    /// Takes away what goes into the surface over a stride of `seconds`. A wall gives no lift,
    /// however it leans.
    void meet(Vec3 normal, float seconds) {
        const float before = length(motion.meanVelocity(seconds));
        if (std::fabs(normal.y) < kLeastFloorNormal) clip(unitOr(level(normal), {}), seconds);
        const Motion unturned = motion;
        clip(normal, seconds);
        Vec3 away = normal;
        const Vec3 crease = unitOr(cross(last_, normal), {});
        if (crease != Vec3{} && dot(motion.meanVelocity(seconds), last_) < 0) {
            const bool steep = length(level(crease)) < kLeastFloorNormal;
            motion = (steep ? unturned.along({0, 1, 0}) : unturned).along(crease);
            away = normal + last_;
            wedged = true;
        }
        last_ = normal;
        const float after = length(motion.meanVelocity(seconds));
        if (after <= kRounding * before) {
            motion = {};
            wedged = true;
        } else {
            motion.velocity = motion.velocity + away * (kHair * after);
        }
    }

    /// Steps sideways, so that a stride which would end `depth` inside the surface ends clear.
    void stepAside(Vec3 normal, float depth, float seconds) {
        const Vec3 out = level(normal);
        const float speed = depth / seconds + kHair * length(motion.meanVelocity(seconds));
        motion.velocity = motion.velocity + out * (speed / dot(out, out));
    }

    Motion motion;
    bool wedged = false;  ///< One surface has turned it into another, or stopped it dead.

private:
    /// Radians by which it turns away, so that rounding does not meet the same surface again.
    static constexpr float kHair = 2e-3F;
    static constexpr float kRounding = 1e-6F;

    void clip(Vec3 normal, float seconds) {
        if (dot(motion.meanVelocity(seconds), normal) < 0) motion = motion.across(normal);
    }

    Vec3 last_;
};

}  // namespace riposte::detail
