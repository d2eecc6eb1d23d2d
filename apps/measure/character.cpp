#include "measure/character.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace riposte::measure {
namespace {

// Metres. Outside these, wrong units are likelier than a giant or a mouse.
constexpr double kShortest = 0.3;
constexpr double kTallest = 4;

Bounds boundsOf(const Character& character, const std::vector<Transform>& rest) {
    Bounds skin, meshes, joints, bones;
    for (const import::Figure::Part& part : character.figure.parts) {
        for (const Vec3 vertex : part.vertices) {
            (part.skinned ? skin : meshes).add(character.metres(vertex));
        }
    }
    for (const int joint : character.figure.joints) {
        joints.add(character.metres(rest[joint].translation));
    }
    for (const Transform& bone : rest) bones.add(character.metres(bone.translation));
    for (const Bounds& bounds : {skin, meshes, joints}) {
        if (!bounds.empty()) return bounds;
    }
    return bones;
}

double toThreeFigures(double value) {
    const double shift = std::pow(10.0, 2 - std::floor(std::log10(value)));
    return std::round(value * shift) / shift;
}

void chooseScale(Character& character, double height) {
    const import::Figure& figure = character.figure;
    // A wall or a coin is not meant to be human-sized.
    const bool absurd = !figure.joints.empty() && (height < kShortest || height > kTallest);
    if (!(height > 1e-9) || !std::isfinite(height) || (figure.statesUnits && !absurd)) return;
    character.scale = toThreeFigures(kHumanHeight / height);
    character.advice =
        fmt::format(fmt::runtime(figure.statesUnits ? "The model is {:.4g} m tall"
                                                    : "The file states no units, and the model "
                                                      "is {:.4g} tall"),
                    height) +
        fmt::format("; scale = {:g} makes it human-sized.", character.scale);
}

}  // namespace

bool Character::isUnder(int bone, int ancestor) const {
    while (bone >= 0 && bone != ancestor) bone = parentOf(bone);
    return bone >= 0;
}

Frame Character::frameOf(const Transform& inModelSpace) const {
    const Quat q = inModelSpace.rotation;
    return {metres(inModelSpace.translation), glm::normalize(glm::dquat(q.w, q.x, q.y, q.z))};
}

Result<Character> characterOf(Model model, import::Figure figure) {
    Character character;
    character.model = std::move(model);
    character.figure = std::move(figure);
    std::vector<Transform> rest;
    for (const Bone& bone : character.model.bones) rest.push_back(bone.rest);
    if (Status posed = toModelSpace(character.model, rest); !posed) return posed;

    chooseScale(character, boundsOf(character, rest).size().y);
    character.bounds = boundsOf(character, rest);
    for (const Transform& bone : rest) character.rest.push_back(character.frameOf(bone));
    return character;
}

Result<Character> loadCharacter(const std::string& path, const LoadOptions& source) {
    Result<Model> model = loadModel(path, import::withImport(source));
    if (!model) return model.status();
    Result<import::Figure> figure = import::loadFigure(path, source);
    if (!figure) return figure.status();
    return characterOf(std::move(*model), std::move(*figure));
}

}  // namespace riposte::measure
