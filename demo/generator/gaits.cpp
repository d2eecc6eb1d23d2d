#include <algorithm>
#include <cmath>
#include <numbers>

#include "move.h"

namespace riposte::demo {
namespace {

constexpr int kIdleFrames = 60;
constexpr int kRunFrames = 20;

double phaseOf(double frame, int frames) { return 2 * std::numbers::pi * frame / frames; }

Controls idle(double frame) {
    const double phase = phaseOf(frame, kIdleFrames);
    const double sway = std::sin(phase);
    const double breath = (1 - std::cos(2 * phase)) / 2;
    Controls controls;
    controls.hips += glm::dvec3(0.02 * sway, -0.015 * breath, 0.01 * sway);
    controls.pelvis.x += 3 * sway;
    controls.torso += glm::dvec3(-2 * sway, 2 * breath, sway);
    controls.rightArm += glm::dvec3(2 * sway, -3 * breath, 0);
    controls.leftArm += glm::dvec3(0, -3 * breath, 4 * sway);
    controls.blade += glm::dvec3(4 * sway, -3 * breath, 0);
    return controls;
}

/// At phase 0 the foot is furthest forward. It pushes back along the ground, then kicks up behind.
glm::dvec3 runningAnkle(double x, double phase) {
    const double lift = std::max(0.0, 0.55 - std::sin(phase + 0.45)) / 1.55;
    return {x, 0.08 + 0.42 * lift * std::sqrt(lift), 0.46 * std::cos(phase) - 0.08};
}

double runningToes(double phase) { return 30 - 42 * std::cos(phase - 0.55); }

Controls run(double frame) {
    const double right = phaseOf(frame, kRunFrames);
    const double left = right + std::numbers::pi;
    const double stride = std::cos(right);
    Controls controls;
    controls.hips = {-0.015 * std::sin(right), 0.92 + 0.035 * std::cos(2 * right + 0.5), 0};
    controls.pelvis = {12 * stride, 8, -3 * std::sin(right)};
    controls.torso = {-30 * stride, 7, 3 * std::sin(right)};
    controls.rightArm = {-12, -62 - 32 * stride, 85 - 12 * stride};
    controls.leftArm = {5, -62 + 42 * stride, 92 + 15 * stride};
    controls.blade = {-12, 42 - 24 * stride, 0};
    controls.rightFoot = runningAnkle(-0.08, right);
    controls.leftFoot = runningAnkle(0.08, left);
    controls.toes = {runningToes(right), runningToes(left), 0};
    return controls;
}

}  // namespace

std::vector<Move> gaits() { return {{"idle", kIdleFrames, idle}, {"run", kRunFrames, run}}; }

}  // namespace riposte::demo
