#include "puppet.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace riposte::demo {
namespace {

using Rotations = std::array<glm::dquat, jointCount>;

const glm::dvec3 kDown{0, -1, 0};
constexpr double kElbowFlare = 25;  // Degrees by which elbows point outward.
constexpr double kToeFlare = 10;

glm::dquat leaning(glm::dvec3 angles) {
    return yawed(angles.x) * pitched(angles.y) * rolled(angles.z);
}

/// Turns what hangs straight down to a heading and an elevation.
glm::dquat raised(glm::dvec3 aim) { return yawed(aim.x) * pitched(-90 - aim.y); }

/// The shortest turn between two directions that are not opposite.
glm::dquat arc(glm::dvec3 from, glm::dvec3 to) {
    return glm::normalize(glm::dquat(1 + glm::dot(from, to), glm::cross(from, to)));
}

/// Degrees between a limb's upper bone and the line from its top to its end.
double splay(int upper, double bend) {
    const double above = glm::length(restOffset(upper + 1));
    const double below = glm::length(restOffset(upper + 2));
    const double angle = glm::radians(bend);
    return glm::degrees(std::atan2(below * std::sin(angle), above + below * std::cos(angle)));
}

/// Degrees that a limb bends to span `distance`. It never quite locks.
double bendToReach(int upper, double distance) {
    const double above = glm::length(restOffset(upper + 1));
    const double below = glm::length(restOffset(upper + 2));
    const double cosine =
        (distance * distance - above * above - below * below) / (2 * above * below);
    return glm::degrees(std::acos(std::clamp(cosine, -0.95, 0.995)));
}

void poseSpine(const Controls& controls, Rotations& turned) {
    turned[hips] = leaning(controls.pelvis);
    turned[spine] = turned[hips] * leaning(controls.torso * 0.5);
    turned[chest] = turned[hips] * leaning(controls.torso);
    // The eyes stay on the opponent.
    turned[neck] = glm::slerp(turned[chest], turned[root], 0.35);
    turned[head] = glm::slerp(turned[chest], turned[root], 0.75);
}

void poseArm(int upper, glm::dvec3 arm, Rotations& turned) {
    const double outward = glm::sign(kJoints[upper].at.x);
    turned[upper] = raised(arm) * yawed(-outward * kElbowFlare) * pitched(splay(upper, arm.z));
    turned[upper + 1] = turned[upper] * pitched(-arm.z);
    turned[upper + 2] = turned[upper + 1];
}

void poseLeg(int thigh, glm::dvec3 ankle, double toes, const Controls& controls,
             Rotations& turned) {
    const glm::dvec3 reach = ankle - (controls.hips + turned[hips] * restOffset(thigh));
    const double bend = bendToReach(thigh, glm::length(reach));
    const glm::dquat facing =
        yawed(controls.pelvis.x * 0.5 + glm::sign(kJoints[thigh].at.x) * kToeFlare);
    turned[thigh] = arc(kDown, glm::normalize(reach)) * facing * pitched(-splay(thigh, bend));
    turned[thigh + 1] = turned[thigh] * pitched(bend);
    turned[thigh + 2] = facing * pitched(toes);
}

}  // namespace

Pose solve(const Controls& controls) {
    Rotations turned;  // In the frame of the controls.
    turned[root] = glm::dquat(1, 0, 0, 0);
    poseSpine(controls, turned);
    poseArm(upperArmR, controls.rightArm, turned);
    poseArm(upperArmL, controls.leftArm, turned);
    poseLeg(thighR, controls.rightFoot, controls.toes.x, controls, turned);
    poseLeg(thighL, controls.leftFoot, controls.toes.y, controls, turned);

    const glm::dquat grip = pitched(kGripPitch);
    const glm::dvec3 bladeOnStraightWrist = turned[handR] * grip * -kDown;
    turned[handR] = arc(bladeOnStraightWrist, raised(controls.blade) * kDown) * turned[handR];
    turned[gripR] = turned[handR] * grip;
    turned[gripL] = turned[handL] * grip;

    const glm::dquat turn = yawed(controls.turn.x);
    Pose pose{controls.travel, turn * controls.hips, turned};
    pose.rotations[hips] = turn * turned[hips];
    for (int joint = spine; joint < jointCount; ++joint) {
        pose.rotations[joint] = glm::conjugate(turned[kJoints[joint].parent]) * turned[joint];
    }
    return pose;
}

}  // namespace riposte::demo
