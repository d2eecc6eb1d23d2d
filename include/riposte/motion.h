// Skeletons and clips, and where they put a bone at any instant.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "riposte/math.h"
#include "riposte/result.h"

namespace riposte {

struct Bone {
    std::string name;
    int parent = -1;  ///< Index of the parent, or -1. Bones may come in any order.
    Transform rest;   ///< In the parent's space.
};

enum class Property { translation, rotation, scale };
enum class Interpolation { linear, step, cubic };

/// The keys of one property of one bone, laid out as in glTF.
struct Channel {
    int bone = 0;
    Property property = Property::rotation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;  ///< Seconds, from 0 up, strictly rising.
    /// Three floats a key, or four (x, y, z, w) for a rotation. A cubic key has three such
    /// groups: in-tangent, value, out-tangent.
    std::vector<float> values;
};

struct Clip {
    std::string name;
    std::vector<Channel> channels;
};

struct Model {
    std::vector<Bone> bones;
    std::vector<Clip> clips;
};

/// What a pose's transforms are relative to.
enum class Space { parent, model };

/// Finds bone cycles, bad indices, unsorted or missing keys, and values that are not finite.
/// The functions below require a model that passes.
Status validateModel(const Model& model);

/// Seconds from 0 to the clip's last key.
double clipLength(const Clip& clip);

/// Writes each bone's transform in its parent's space, as the glTF specification samples it.
/// What the clip does not key is at rest. `pose` has one element a bone.
Status sampleClip(const Model& model, const Clip& clip, double seconds, std::span<Transform> pose);

/// Turns a pose in parent space into one in model space, in place. Translations are exact; the
/// shear under an unevenly scaled parent does not fit in a Transform and is dropped.
Status toModelSpace(const Model& model, std::span<Transform> pose);

}  // namespace riposte
