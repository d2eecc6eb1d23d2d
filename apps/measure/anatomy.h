// Which bones are the body, the head, the hands and the feet, and how a hand holds a blade.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "measure/character.h"

namespace riposte::measure {

/// A place that moves with a bone.
struct Point {
    int bone = -1;
    Vector offset{0};  ///< Metres along the bone's axes.
};

/// Metres from the grip, along its direction.
struct Blade {
    int mesh = -1;  ///< The node that it was measured from. -1: its size is assumed.
    double from = 0, to = 0;
    double radius = 0;
};

struct Grip {
    Point point;
    Vector direction{0, 1, 0};  ///< The blade's: one of the bone's six axes.
    std::vector<Blade> blades;  ///< At least one, and the shortest first.

    [[nodiscard]] Point tip() const {
        return {point.bone, point.offset + direction * blades.front().to};
    }
};

struct Limb {
    int end = -1;       ///< The wrist or the ankle.
    Point striker;      ///< The middle of the fist, or the ball of the foot.
    double length = 0;  ///< Metres from the shoulder or the hip to `end`.
    Grip grip;          ///< Of an arm.
};

inline constexpr int kRight = 0;
inline constexpr int kLeft = 1;
inline constexpr std::array kSideNames = {"right", "left"};

struct Anatomy {
    std::vector<bool> isBody;  ///< For each bone. Not rig controls, sockets or what is held.
    std::vector<std::vector<Vector>> flesh;  ///< For each bone, its vertices at rest.
    int head = -1;
    int hips = -1;
    Vector forward{0, 0, 1};  ///< At rest: along X or Z.
    std::array<std::optional<Limb>, 2> arms, legs;
};

/// Finds what it can. A creature that is not human may lack any part.
Anatomy findAnatomy(const Character& character);

}  // namespace riposte::measure
