// The fighter's bones. It is 1.8 m tall and faces +Z, with its right hand at -X. At rest its arms
// hang straight down, and every bone but the grips has the model's axes.
#pragma once

#include <array>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace riposte::demo {

/// Parents come before their children, and each limb's bones are in a row.
enum Joint {
    root,
    hips,
    spine,
    chest,
    neck,
    head,
    upperArmR,
    forearmR,
    handR,
    gripR,
    upperArmL,
    forearmL,
    handL,
    gripL,
    thighR,
    shinR,
    footR,
    thighL,
    shinL,
    footL,
    jointCount,
};

struct JointDef {
    const char* name;
    int parent;
    glm::dvec3 at;     ///< At rest, in the model's space.
    double pitch = 0;  ///< Degrees about +X at rest.
};

/// A grip's +Y runs along the blade, 60° from the line of the forearm.
inline constexpr double kGripPitch = 120;

inline const std::array<JointDef, jointCount> kJoints{{
    {"root", -1, {0, 0, 0}},
    {"hips", root, {0, 0.98, 0}},
    {"spine", hips, {0, 1.10, 0}},
    {"chest", spine, {0, 1.28, 0}},
    {"neck", chest, {0, 1.50, 0}},
    {"head", neck, {0, 1.58, 0}},
    {"upper_arm.r", chest, {-0.22, 1.44, 0}},
    {"forearm.r", upperArmR, {-0.22, 1.15, 0}},
    {"hand.r", forearmR, {-0.22, 0.89, 0}},
    {"grip.r", handR, {-0.22, 0.82, 0}, kGripPitch},
    {"upper_arm.l", chest, {0.22, 1.44, 0}},
    {"forearm.l", upperArmL, {0.22, 1.15, 0}},
    {"hand.l", forearmL, {0.22, 0.89, 0}},
    {"grip.l", handL, {0.22, 0.82, 0}, kGripPitch},
    {"thigh.r", hips, {-0.09, 0.93, 0}},
    {"shin.r", thighR, {-0.09, 0.50, 0}},
    {"foot.r", shinR, {-0.09, 0.08, 0}},
    {"thigh.l", hips, {0.09, 0.93, 0}},
    {"shin.l", thighL, {0.09, 0.50, 0}},
    {"foot.l", shinL, {0.09, 0.08, 0}},
}};

/// From a joint's parent to it, at rest.
inline glm::dvec3 restOffset(int joint) {
    const JointDef& def = kJoints[joint];
    return def.parent < 0 ? def.at : def.at - kJoints[def.parent].at;
}

/// A positive pitch tips +Y forward; a positive yaw turns to the fighter's left.
inline glm::dquat pitched(double degrees) {
    return glm::angleAxis(glm::radians(degrees), glm::dvec3(1, 0, 0));
}
inline glm::dquat yawed(double degrees) {
    return glm::angleAxis(glm::radians(degrees), glm::dvec3(0, 1, 0));
}
inline glm::dquat rolled(double degrees) {
    return glm::angleAxis(glm::radians(degrees), glm::dvec3(0, 0, 1));
}

}  // namespace riposte::demo
