// Writes the demo's fighter, with its skin and clips, as one glTF file.
#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <type_traits>

#include "mesh.h"
#include "move.h"

namespace riposte::demo {
namespace {

/// Appends values to the file's one buffer, and returns their accessor.
template <class T>
int addAccessor(tinygltf::Model& file, const std::vector<T>& values, int type, int target = 0) {
    std::vector<unsigned char>& bytes = file.buffers[0].data;
    bytes.resize((bytes.size() + 3) / 4 * 4);
    tinygltf::BufferView& view = file.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = bytes.size();
    view.byteLength = values.size() * sizeof(T);
    view.target = target;
    const auto* first = reinterpret_cast<const unsigned char*>(values.data());
    bytes.insert(bytes.end(), first, first + view.byteLength);

    tinygltf::Accessor& accessor = file.accessors.emplace_back();
    accessor.bufferView = static_cast<int>(file.bufferViews.size()) - 1;
    accessor.type = type;
    accessor.count = values.size() / tinygltf::GetNumComponentsInType(type);
    accessor.componentType = std::is_same_v<T, float> ? TINYGLTF_COMPONENT_TYPE_FLOAT
                             : sizeof(T) == 2         ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                                                      : TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    return static_cast<int>(file.accessors.size()) - 1;
}

/// The same, with the bounds that glTF requires of positions and key times.
int addBounded(tinygltf::Model& file, const std::vector<float>& values, int type, int target = 0) {
    const int index = addAccessor(file, values, type, target);
    tinygltf::Accessor& accessor = file.accessors[index];
    const int width = tinygltf::GetNumComponentsInType(type);
    accessor.minValues.assign(values.begin(), values.begin() + width);
    accessor.maxValues = accessor.minValues;
    for (std::size_t i = 0; i < values.size(); ++i) {
        accessor.minValues[i % width] = std::min<double>(accessor.minValues[i % width], values[i]);
        accessor.maxValues[i % width] = std::max<double>(accessor.maxValues[i % width], values[i]);
    }
    return index;
}

void append(std::vector<float>& values, glm::vec3 v) {
    values.insert(values.end(), {v.x, v.y, v.z});
}

void addBones(tinygltf::Model& file) {
    tinygltf::Skin& skin = file.skins.emplace_back();
    std::vector<float> inverseBinds;
    for (int joint = 0; joint < jointCount; ++joint) {
        const JointDef& def = kJoints[joint];
        const glm::dvec3 offset = glm::round(restOffset(joint) * 1000.0) / 1000.0;
        const glm::dquat rotation = pitched(def.pitch);
        tinygltf::Node& node = file.nodes.emplace_back();
        node.name = def.name;
        node.translation = {offset.x, offset.y, offset.z};
        if (def.pitch != 0) node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
        if (def.parent >= 0) file.nodes[def.parent].children.push_back(joint);

        const glm::mat4 inverse = glm::translate(glm::mat4_cast(glm::conjugate(rotation)), -def.at);
        inverseBinds.insert(inverseBinds.end(), glm::value_ptr(inverse),
                            glm::value_ptr(inverse) + 16);
        skin.joints.push_back(joint);
    }
    skin.skeleton = root;
    skin.inverseBindMatrices = addAccessor(file, inverseBinds, TINYGLTF_TYPE_MAT4);
}

void addSurface(tinygltf::Model& file, const Surface& surface) {
    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<std::uint8_t> joints;
    std::vector<float> weights;
    for (const Vertex& vertex : surface.vertices) {
        append(positions, vertex.position);
        append(normals, vertex.normal);
        const bool shared = vertex.joints[0] != vertex.joints[1];
        joints.insert(joints.end(),
                      {vertex.joints[0], shared ? vertex.joints[1] : std::uint8_t{0}, 0, 0});
        weights.insert(weights.end(), {shared ? 0.5F : 1, shared ? 0.5F : 0, 0, 0});
    }
    constexpr int kVertices = TINYGLTF_TARGET_ARRAY_BUFFER;
    tinygltf::Primitive& primitive = file.meshes[0].primitives.emplace_back();
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] = addBounded(file, positions, TINYGLTF_TYPE_VEC3, kVertices);
    primitive.attributes["NORMAL"] = addAccessor(file, normals, TINYGLTF_TYPE_VEC3, kVertices);
    primitive.attributes["JOINTS_0"] = addAccessor(file, joints, TINYGLTF_TYPE_VEC4, kVertices);
    primitive.attributes["WEIGHTS_0"] = addAccessor(file, weights, TINYGLTF_TYPE_VEC4, kVertices);
    primitive.indices = addAccessor(file, surface.indices, TINYGLTF_TYPE_SCALAR,
                                    TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    primitive.material = static_cast<int>(file.materials.size());

    tinygltf::Material& material = file.materials.emplace_back();
    material.name = surface.material;
    material.pbrMetallicRoughness.baseColorFactor = {surface.color.x, surface.color.y,
                                                     surface.color.z, 1};
    material.pbrMetallicRoughness.metallicFactor = surface.metallic;
    material.pbrMetallicRoughness.roughnessFactor = 0.8 - surface.metallic;
}

/// Keeps each key on the side of the one before, as exporters do.
std::vector<float> rotationKeys(const std::vector<Pose>& poses, int joint) {
    std::vector<float> values;
    glm::quat previous(1, 0, 0, 0);
    for (const Pose& pose : poses) {
        const glm::quat key(glm::normalize(pose.rotations[joint]));
        previous = glm::dot(previous, key) < 0 ? -key : key;
        values.insert(values.end(), {previous.x, previous.y, previous.z, previous.w});
    }
    return values;
}

void addClip(tinygltf::Model& file, const Move& move) {
    std::vector<Pose> poses;
    std::vector<float> times;
    std::vector<float> rootKeys;
    std::vector<float> hipsKeys;
    for (int frame = 0; frame <= move.frames; ++frame) {
        poses.push_back(solve(move.controlsAt(frame)));
        times.push_back(static_cast<float>(frame / kFramesPerSecond));
        append(rootKeys, poses.back().rootAt);
        append(hipsKeys, poses.back().hipsAt);
    }

    tinygltf::Animation& clip = file.animations.emplace_back();
    clip.name = move.name;
    const int input = addBounded(file, times, TINYGLTF_TYPE_SCALAR);
    const auto addChannel = [&](int joint, const char* path, const std::vector<float>& keys,
                                int type) {
        tinygltf::AnimationChannel& channel = clip.channels.emplace_back();
        channel.sampler = static_cast<int>(clip.samplers.size());
        channel.target_node = joint;
        channel.target_path = path;
        tinygltf::AnimationSampler& sampler = clip.samplers.emplace_back();
        sampler.input = input;
        sampler.output = addAccessor(file, keys, type);
    };
    if (poses.back().rootAt != poses.front().rootAt) {
        addChannel(root, "translation", rootKeys, TINYGLTF_TYPE_VEC3);
    }
    addChannel(hips, "translation", hipsKeys, TINYGLTF_TYPE_VEC3);
    for (int joint = hips; joint < jointCount; ++joint) {
        if (joint == gripR || joint == gripL) continue;
        addChannel(joint, "rotation", rotationKeys(poses, joint), TINYGLTF_TYPE_VEC4);
    }
}

tinygltf::Model buildFighter() {
    tinygltf::Model file;
    file.asset.version = "2.0";
    file.asset.generator = "riposte-make-fighter";
    file.buffers.emplace_back();
    addBones(file);

    file.meshes.emplace_back().name = "fighter";
    for (const Surface& surface : buildSurfaces()) addSurface(file, surface);
    tinygltf::Node& skinned = file.nodes.emplace_back();
    skinned.name = "mesh";
    skinned.mesh = 0;
    skinned.skin = 0;
    file.scenes.emplace_back().nodes = {root, jointCount};
    file.defaultScene = 0;

    for (const std::vector<Move>& moves : {gaits(), swordMoves(), bodyMoves()}) {
        for (const Move& move : moves) addClip(file, move);
    }
    return file;
}

}  // namespace
}  // namespace riposte::demo

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-') {
        std::fputs("usage: riposte-make-fighter OUTPUT.gltf\n", stderr);
        return 2;
    }
    tinygltf::Model file = riposte::demo::buildFighter();
    std::ofstream output(argv[1], std::ios::binary);
    const bool written = tinygltf::TinyGLTF().WriteGltfSceneToStream(
        &file, output, /*prettyPrint=*/false, /*writeBinary=*/false);
    if (!written || !output.flush()) {
        std::fprintf(stderr, "%s: cannot be written\n", argv[1]);
        return 2;
    }
    return 0;
}
