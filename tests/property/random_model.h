// Random skeletons, clips and poses, harder than an animator's.
#pragma once

#include <string>
#include <vector>

#include "property/random.h"
#include "riposte/motion.h"

namespace riposte::property {

struct ModelStyle {
    double unit = 1;          ///< Metres to one of the model's units.
    bool upright = false;     ///< Everything turns about Y only, so all Y axes stay parallel.
    bool evenScales = false;  ///< No shear, so a pose can be written in model space.
    bool mirrors = false;     ///< Some axes have a negative scale, which they keep throughout.
    bool rigid = false;       ///< No bone has a scale, and poses have unit rotations.
    double briskness = 1;     ///< The share of its usual change that a pose makes from the last.
};

Quaternion randomRotation(Random& random, const ModelStyle& style);

/// Up to seven bones, mostly in a chain, in shuffled order, with a clip of each name.
Model randomModel(Random& random, const ModelStyle& style, const std::vector<std::string>& clips);

/// A pose that an engine might give next, in parent space.
std::vector<Transform> nextPose(Random& random, const ModelStyle& style,
                                std::vector<Transform> pose);

}  // namespace riposte::property
