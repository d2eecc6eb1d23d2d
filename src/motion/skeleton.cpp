#include "motion/skeleton.h"

#include "math/names.h"
#include "motion/sampling.h"

namespace riposte::detail {

Skeleton::Skeleton(const Model& model, std::span<const int> wanted)
    : keptBone(model.bones.size(), kNone) {
    std::vector<bool> needed(model.bones.size());
    for (int bone : wanted) {
        for (; bone != kNone && !needed[bone]; bone = model.bones[bone].parent) needed[bone] = true;
    }
    for (const int bone : parentsFirst(model)) {
        if (!needed[bone]) continue;
        const int above = model.bones[bone].parent;
        keptBone[bone] = size();
        if (modelBone.empty() || modelBone.back() != bone - 1) runs.push_back({size(), bone, 0});
        ++runs.back().count;
        parent.push_back(above == kNone ? kNone : keptBone[above]);
        modelBone.push_back(bone);
    }
}

Affine Skeleton::matrixOf(int bone, const Transform* pose) const {
    Affine matrix;
    for (; bone != kNone; bone = parent[bone]) matrix = multiply(toAffine(pose[bone]), matrix);
    return matrix;
}

}  // namespace riposte::detail
