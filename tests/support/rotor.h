// The scenes' rotor and kit, built in code so that tests of the core need no loader. The rotor's
// motion is simple enough to work every answer out on paper.
#pragma once

#include <cmath>
#include <initializer_list>
#include <memory>
#include <numbers>
#include <utility>
#include <vector>

#include "riposte/definitions.h"

namespace riposte::support {

/// The rotor's bones.
inline constexpr int kRoot = 0, kShoulder = 1, kHand = 2, kLink = 3, kFoot = 4;

/// `axis` is of unit length.
inline Quat turnAbout(Vec3 axis, double degrees) {
    const double half = degrees * std::numbers::pi / 360;
    const auto sine = static_cast<float>(std::sin(half));
    return {axis.x * sine, axis.y * sine, axis.z * sine, static_cast<float>(std::cos(half))};
}

inline Quat yawed(double degrees) { return turnAbout({0, 1, 0}, degrees); }

/// Linear keys of a bone's turn about Y, as seconds and degrees.
inline Channel yawKeys(int bone, std::initializer_list<std::pair<float, double>> keys) {
    Channel channel{.bone = bone};
    for (const auto& [time, degrees] : keys) {
        const Quat q = yawed(degrees);
        channel.times.push_back(time);
        channel.values.insert(channel.values.end(), {q.x, q.y, q.z, q.w});
    }
    return channel;
}

/// The hand is 1.2 m up and 0.5 m out from the shoulder, with +Y pointing outward.
///   sweep   turns from -90° (-X) through +Z to +90° in 0.2 s, then holds until 0.5 s
///   hold    points forward for 3 s
inline Model rotorModel() {
    return {
        .bones = {{"root", -1, {}},
                  {"shoulder", kRoot, {.translation = {0, 1.2F, 0}}},
                  {"hand", kShoulder, {turnAbout({1, 0, 0}, 90), {0, 0, 0.5F}}},
                  {"link", kHand, {.translation = {0, 0.5F, 0}}},
                  {"foot", kRoot, {.translation = {0, 0.9F, 0}}}},
        .clips = {{"sweep", {yawKeys(kShoulder, {{0, -90}, {0.1F, 0}, {0.2F, 90}, {0.5F, 90}})}},
                  {"hold", {yawKeys(kShoulder, {{0, 0}, {3, 0}})}}}};
}

/// The rotor in parent space, with its arm at this bearing from +Z towards +X.
inline std::vector<Transform> rotorPose(double degrees) {
    std::vector<Transform> pose;
    for (const Bone& bone : rotorModel().bones) pose.push_back(bone.rest);
    pose[kShoulder].rotation = yawed(degrees);
    return pose;
}

/// Rigs `rotor`, `post` (a bare body) and `ball` (2 cm in radius, 1.2 m up); a `sword` that spans
/// 0.5 m to 1.5 m from the shoulder, 5 cm in radius, for 10 damage; actions `slash` and `hold`.
inline CombatDef rotorKit() {
    CombatDef kit;
    kit.rigs["rotor"] = {.model = std::make_shared<Model>(rotorModel()),
                         .aimBone = "shoulder",
                         .slots = {{.name = "right", .bone = "hand"}}};
    kit.rigs["post"] = {};
    kit.rigs["ball"].hurtboxes = {{"ball", {.offset = {0, 1.2F, 0}, .radius = 0.02F}}};
    kit.weapons["sword"].hitboxes["slash"].strike = {{{.length = 1, .radius = 0.05F}}};
    kit.weapons["sword"].damage["slash"].amount = 10;
    kit.actions["slash"] = {.clip = "sweep", .windows = {{.to = 0.2}}};
    kit.actions["hold"] = {.clip = "hold", .windows = {{.hitboxes = "slash"}}};
    return kit;
}

/// Seconds into `sweep` at which the sword touches a post that stands 1.2 m away at this bearing:
/// asin(0.4 / 1.2) short of it, at 900° a second.
inline double sweepTouchesPostAt(double bearing) {
    return (bearing + 90 - std::asin(0.4 / 1.2) * 180 / std::numbers::pi) / 900;
}

/// Seconds in which the sweeping blade closes 2 mm on that post.
inline constexpr double kSweepBand = 0.000113;

}  // namespace riposte::support
