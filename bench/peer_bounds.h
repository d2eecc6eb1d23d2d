// Boxes around a fighter's hurtboxes, worked out at load so that the peers need not pose it.
#pragma once

#include <vector>

#include "kit.h"
#include "math/vector.h"

namespace riposte::bench {

/// An actor's yaw, to turn vectors by.
struct Facing {
    float sin = 0;
    float cos = 1;

    static Facing ofYaw(double degrees);
    [[nodiscard]] Vec3 toWorld(Vec3 v) const {
        return {cos * v.x + sin * v.z, v.y, cos * v.z - sin * v.x};
    }
    [[nodiscard]] Vec3 toActor(Vec3 v) const {
        return {cos * v.x - sin * v.z, v.y, cos * v.z + sin * v.x};
    }
};

class PeerBounds {
public:
    explicit PeerBounds(const Kit& kit);

    /// In the actor's frame, whatever it plays.
    [[nodiscard]] const Box& always() const { return always_; }
    /// In the actor's frame, for a step from here on, if no other move starts in it.
    [[nodiscard]] const Box& forStep(Playing playing) const {
        return forStep_[playing.move][playing.slice];
    }
    /// Along the world's axes, around the actor's position, whatever it plays.
    [[nodiscard]] Box facing(Facing facing) const;

private:
    Box always_;
    std::vector<std::vector<Box>> forStep_;
    /// The furthest that any hurtbox reaches, at each whole degree of heading.
    std::vector<float> reach_;
};

}  // namespace riposte::bench
