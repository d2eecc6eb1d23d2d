// A model as the measuring sees it: in metres, with its rest pose worked out.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <string>
#include <vector>

#include "import/import.h"

namespace riposte::measure {

using Vector = glm::dvec3;

inline constexpr double kHumanHeight = 1.8;  // m

/// A bone's place and axes in the model's space. Like a capsule, it ignores the bone's scale.
struct Frame {
    Vector at{0};
    glm::dquat turn{1, 0, 0, 0};

    [[nodiscard]] Vector toModel(Vector local) const { return at + turn * local; }
    [[nodiscard]] Vector toLocal(Vector point) const { return glm::conjugate(turn) * (point - at); }
};

struct Bounds {
    Vector low{std::numeric_limits<double>::infinity()};
    Vector high{-std::numeric_limits<double>::infinity()};

    void add(Vector point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Vector size() const { return empty() ? Vector(0) : high - low; }
    [[nodiscard]] Vector centre() const { return empty() ? Vector(0) : (low + high) / 2.0; }
};

struct Character {
    Model model;
    import::Figure figure;  ///< In the file's units. All that follows is in metres.
    double scale = 1;       ///< Metres to a unit: 1, unless `advice` says otherwise.
    std::string advice;     ///< A sentence, where the units are unknown or the size is absurd.
    std::vector<Frame> rest;
    Bounds bounds;  ///< Of the skin; without one of the meshes; without those of the bones.

    [[nodiscard]] double height() const { return bounds.size().y; }
    [[nodiscard]] const std::string& nameOf(int bone) const { return model.bones[bone].name; }
    [[nodiscard]] int parentOf(int bone) const { return model.bones[bone].parent; }
    /// Whether `bone` is `ancestor`, or hangs from it.
    [[nodiscard]] bool isUnder(int bone, int ancestor) const;
    [[nodiscard]] Vector metres(Vec3 units) const {
        return Vector(units.x, units.y, units.z) * scale;
    }
    [[nodiscard]] Frame frameOf(const Transform& inModelSpace) const;
};

/// `model` must pass validateModel.
Result<Character> characterOf(Model model, import::Figure figure);
Result<Character> loadCharacter(const std::string& path, const LoadOptions& source = {});

}  // namespace riposte::measure
