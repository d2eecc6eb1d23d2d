// Nodes to bones and sockets, and animations to clips.
#include <optional>

#include "load/gltf/gltf.h"
#include "math/names.h"

namespace riposte::detail {
namespace {

/// Channels may share an accessor, so the file's size does not bound their sum.
constexpr std::size_t kMostKeyValues = std::size_t{1} << 27;

std::string nameOr(const std::string& name, const char* prefix, std::size_t index) {
    return name.empty() ? prefix + std::to_string(index) : name;
}

void check(const Status& status) {
    if (!status) throw Fault(status.message);
}

std::vector<Bone> bonesOf(const Gltf& gltf) {
    const std::vector<int> parents = parentsOf(gltf);
    std::vector<Bone> bones(parents.size());
    for (std::size_t i = 0; i < bones.size(); ++i) {
        bones[i].name = nameOr(gltf.nodes[i].name, "node_", i);
        bones[i].parent = parents[i];
        bones[i].rest =
            within("node " + inQuotes(bones[i].name), [&] { return transformOf(gltf.nodes[i]); });
    }
    return bones;
}

/// None for morph weights and for what extensions animate.
std::optional<Property> propertyOf(const std::string& path) {
    if (path == "translation") return Property::translation;
    if (path == "rotation") return Property::rotation;
    if (path == "scale") return Property::scale;
    return std::nullopt;
}

Interpolation interpolationOf(const std::string& name) {
    if (name == "LINEAR") return Interpolation::linear;
    if (name == "STEP") return Interpolation::step;
    if (name == "CUBICSPLINE") return Interpolation::cubic;
    throw Fault("interpolation " + inQuotes(name) + " is not LINEAR, STEP or CUBICSPLINE");
}

std::vector<Channel> channelsOf(const Gltf& gltf, const tinygltf::Animation& animation,
                                std::size_t& valuesSoFar) {
    std::vector<Channel> channels;
    for (const tinygltf::AnimationChannel& source : animation.channels) {
        const std::optional<Property> property = propertyOf(source.target_path);
        if (source.target_node < 0 || !property) continue;
        itemAt(gltf.nodes, source.target_node, "node");
        const auto& sampler = itemAt(animation.samplers, source.sampler, "sampler");
        channels.push_back(
            {source.target_node, *property, interpolationOf(sampler.interpolation),
             readFloats(gltf, sampler.input, 1),
             readFloats(gltf, sampler.output, property == Property::rotation ? 4 : 3)});
        valuesSoFar += channels.back().times.size() + channels.back().values.size();
        if (valuesSoFar > kMostKeyValues) {
            throw Fault("the clips hold more than 512 MiB of keys", ErrorCode::limit);
        }
    }
    return channels;
}

}  // namespace

Model modelOf(const Gltf& gltf) {
    Model model{bonesOf(gltf), std::vector<Clip>(gltf.animations.size())};
    std::size_t values = 0;
    for (std::size_t i = 0; i < model.clips.size(); ++i) {
        Clip& clip = model.clips[i];
        clip.name = nameOr(gltf.animations[i].name, "clip_", i);
        clip.channels = within("clip " + inQuotes(clip.name),
                               [&] { return channelsOf(gltf, gltf.animations[i], values); });
    }
    check(validateModel(model));
    return model;
}

std::vector<SocketDef> socketsOf(const Gltf& gltf) {
    const Model model{bonesOf(gltf)};
    check(validateModel(model));
    std::vector<Transform> pose;
    pose.reserve(model.bones.size());
    for (const Bone& bone : model.bones) pose.push_back(bone.rest);
    check(toModelSpace(model, pose));

    std::vector<SocketDef> sockets;
    for (std::size_t i = 0; i < pose.size(); ++i) {
        if (gltf.nodes[i].name.empty()) continue;
        sockets.push_back(
            {.name = gltf.nodes[i].name, .at = pose[i].translation, .rotation = pose[i].rotation});
    }
    return sockets;
}

}  // namespace riposte::detail
