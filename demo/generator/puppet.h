// The handles that an animator would pull, and the joint angles that follow from them.
#pragma once

#include <array>

#include "skeleton.h"

namespace riposte::demo {

/// Metres and degrees, in a frame that stands on the root and turns with `turn`. A heading is 0
/// straight ahead and positive to the left; an elevation is 0 when level. The defaults are the
/// ready stance, right foot forward.
struct Controls {
    glm::dvec3 travel{0, 0, 0};  ///< Of the root.
    glm::dvec3 turn{0, 0, 0};    ///< x: the yaw of the whole fighter.
    glm::dvec3 hips{0, 0.92, 0};
    glm::dvec3 pelvis{15, 4, 0};  ///< Yaw, lean forward, lean right.
    glm::dvec3 torso{-5, 4, 0};   ///< The same, of the chest on the pelvis.
    /// Heading and elevation from the shoulder to the wrist, and the bend of the elbow.
    glm::dvec3 rightArm{-5, -45, 70};
    glm::dvec3 leftArm{10, -50, 95};
    glm::dvec3 blade{10, 35, 0};              ///< Heading and elevation.
    glm::dvec3 rightFoot{-0.15, 0.08, 0.22};  ///< The ankle.
    glm::dvec3 leftFoot{0.17, 0.08, -0.2};
    glm::dvec3 toes{0, 0, 0};  ///< x: how far the right toes point down; y: the left.
};

struct Pose {
    glm::dvec3 rootAt;
    glm::dvec3 hipsAt;
    std::array<glm::dquat, jointCount> rotations;  ///< Each in its parent's space.
};

Pose solve(const Controls& controls);

}  // namespace riposte::demo
