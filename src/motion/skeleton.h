#pragma once

#include <span>
#include <vector>

#include "math/rotation.h"
#include "riposte/motion.h"

namespace riposte::detail {

/// The bones of a model that a rig needs, depth first. Poses in a world hold only these.
struct Skeleton {
    Skeleton() = default;
    /// Keeps the model's bones `wanted`, and their ancestors.
    Skeleton(const Model& model, std::span<const int> wanted);

    [[nodiscard]] int size() const { return static_cast<int>(parent.size()); }
    /// A kept bone's matrix in model space.
    [[nodiscard]] Affine matrixOf(int bone, const Transform* pose) const;

    /// Bones that are neighbours both among the kept ones and in the model.
    struct Run {
        int kept, model, count;
    };

    std::vector<Run> runs;
    std::vector<int> parent;     ///< Among the kept bones, or kNone.
    std::vector<int> modelBone;  ///< Kept bone to the model's.
    std::vector<int> keptBone;   ///< The model's bone to a kept one, or kNone.
};

}  // namespace riposte::detail
