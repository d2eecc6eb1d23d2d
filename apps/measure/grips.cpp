#include "measure/grips.h"

#include <algorithm>
#include <cmath>

#include "measure/words.h"

namespace riposte::measure {
namespace {

// Shares of the character's height.
constexpr double kAssumedBlade = 0.5;
constexpr double kShortestBlade = 0.1;
constexpr double kThinnestBlade = 0.015;

Vector nearestAxis(Vector direction) {
    int axis = 1;
    for (const int other : {0, 2}) {
        if (std::abs(direction[other]) > std::abs(direction[axis])) axis = other;
    }
    Vector unit(0);
    unit[axis] = direction[axis] < 0 ? -1 : 1;
    return unit;
}

/// What a bone carries, in that bone's frame.
struct Held {
    int mesh = -1;
    int bone = -1;
    Bounds bounds;
};

std::vector<Held> heldBy(const Character& character, const Anatomy& anatomy, int wrist) {
    const std::vector<int>& joints = character.figure.joints;
    std::vector<Held> held;
    for (const import::Figure::Part& part : character.figure.parts) {
        for (std::size_t i = 0; i < part.vertices.size(); ++i) {
            const int node = part.skinned ? part.bones[i] : part.node;
            if (node < 0 || anatomy.isBody[node] || !character.isUnder(node, wrist)) continue;
            auto one = std::find_if(held.begin(), held.end(),
                                    [&](const Held& other) { return other.mesh == node; });
            if (one == held.end()) {
                int bone = node;
                while (bone != wrist && std::count(joints.begin(), joints.end(), bone) == 0) {
                    bone = character.parentOf(bone);
                }
                one = held.insert(held.end(), {node, bone, {}});
            }
            one->bounds.add(character.rest[one->bone].toLocal(character.metres(part.vertices[i])));
        }
    }
    return held;
}

/// A blade is long, and is held near one end. A shield is neither.
std::optional<Grip> gripOf(const Held& held, double height) {
    const Vector size = held.bounds.size(), centre = held.bounds.centre();
    const Vector axis = nearestAxis(size);
    const double length = glm::dot(size, axis);
    const Vector across = size - axis * length;
    const double width = std::max({across.x, across.y, across.z});
    const double middle = glm::dot(centre, axis);
    const bool offCentre = std::abs(middle) > 0.15 * length;
    if (length < kShortestBlade * height || length < (offCentre ? 1.3 : 4) * width) return {};

    const double thickness = across.x + across.y + across.z - width;
    const double radius = std::clamp(thickness / 2, kThinnestBlade * height, 0.04 * height);
    const double tip = std::abs(middle) + length / 2;
    return Grip{.point = {held.bone, centre - axis * middle},
                .direction = middle < 0 ? -axis : axis,
                .blades = {{held.mesh, 0.15 * tip, tip, radius}}};
}

/// A blade leaves a fist on the thumb's side, square to the forearm. With no thumb to go by, that
/// is forward, as it is in a T-pose and with the arms hanging.
Vector thumbSide(const Character& character, const Anatomy& anatomy, int wrist) {
    const Frame& hand = character.rest[wrist];
    Vector side = anatomy.forward;
    for (int bone = 0; bone < std::ssize(character.rest); ++bone) {
        const Vector to = character.rest[bone].at - hand.at;
        if (character.isUnder(bone, wrist) && mentions(character.nameOf(bone), {"thumb"}) &&
            glm::length(to) > 0.005 * character.height()) {
            side += glm::normalize(to);
        }
    }
    const Vector forearm = hand.at - character.rest[character.parentOf(wrist)].at;
    const double squared = glm::dot(forearm, forearm);
    if (squared > 0) side -= forearm * (glm::dot(side, forearm) / squared);
    return nearestAxis(glm::conjugate(hand.turn) * side);
}

}  // namespace

bool isNamedAsSocket(const Character& character, int bone) {
    return mentions(character.nameOf(bone),
                    {"slot", "grip", "socket", "weapon", "attach", "prop", "sword"});
}

Grip findGrip(const Character& character, const Anatomy& anatomy, const Limb& arm) {
    const double height = character.height();
    const std::vector<Held> held = heldBy(character, anatomy, arm.end);
    std::optional<Grip> found;
    for (const Held& one : held) {
        const std::optional<Grip> grip = gripOf(one, height);
        if (!grip) continue;
        if (!found) {
            found = grip;
        } else if (grip->point.bone == found->point.bone && grip->direction == found->direction) {
            found->blades.push_back(grip->blades.front());
        }
    }
    if (found) {
        std::stable_sort(found->blades.begin(), found->blades.end(),
                         [](const Blade& a, const Blade& b) { return a.to < b.to; });
        return *found;
    }

    Grip grip;
    grip.blades = {{-1, 0.05 * height, kAssumedBlade * height, kThinnestBlade * height}};
    for (int bone = 0; bone < std::ssize(character.rest); ++bone) {
        if (character.isUnder(bone, arm.end) && isNamedAsSocket(character, bone)) {
            grip.point.bone = bone;
            return grip;
        }
    }
    grip.point = arm.striker;
    grip.direction = thumbSide(character, anatomy, arm.end);
    return grip;
}

}  // namespace riposte::measure
