// FBX and BVH, through Assimp, to GLB in metres with Y up.
//
// Exporters leave scales such as 100 on nodes. An even scale commutes with every transform, so it
// moves exactly into the translations and vertices below its node, which then has scale 1.
#include <assimp/config.h>
#include <assimp/scene.h>

#include <assimp/postprocess.h>
#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <cctype>
#include <cmath>
#include <span>

#include "import/document.h"
#include "import/pivots.h"

namespace riposte::import {
namespace {

struct NoFiles : Assimp::IOSystem {
    bool Exists(const char* /*file*/) const override { return false; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* /*file*/, const char* /*mode*/) override { return nullptr; }
    void Close(Assimp::IOStream* /*file*/) override {}
};

/// One of an FBX's GlobalSettings. Their types differ between releases of Assimp.
double setting(const aiScene& scene, const char* key, double absent) {
    if (scene.mMetaData == nullptr) return absent;
    if (std::int32_t value = 0; scene.mMetaData->Get(key, value)) return value;
    if (float value = 0; scene.mMetaData->Get(key, value)) return value;
    if (double value = 0; scene.mMetaData->Get(key, value)) return value;
    return absent;
}

/// Turns the file's up to +Y and its front to +Z.
aiQuaternion uprightTurn(const aiScene& scene) {
    const auto axis = [&](const std::string& name, double absent) {
        const double index = setting(scene, name.c_str(), absent);
        const float sign = setting(scene, (name + "Sign").c_str(), 1) < 0 ? -1 : 1;
        return aiVector3D(index == 0 ? sign : 0, index == 1 ? sign : 0, index == 2 ? sign : 0);
    };
    aiVector3D up = axis("UpAxis", 1);
    if (up == aiVector3D()) up = {0, 1, 0};
    aiVector3D front = axis("FrontAxis", 2);
    if ((up ^ front) == aiVector3D()) front = {0, -up.z, up.z == 0 ? 1.0F : 0.0F};
    const aiVector3D side = up ^ front;
    return aiQuaternion(
        aiMatrix3x3(side.x, side.y, side.z, up.x, up.y, up.z, front.x, front.y, front.z));
}

aiMatrix4x4 scaling(float by) { return {{by, by, by}, {}, {}}; }

bool isOne(const aiVector3D& scale) { return scale.Equal({1, 1, 1}, 1e-4F); }

std::array<float, 3> floatsOf(const aiVector3D& v) { return {v.x, v.y, v.z}; }
std::array<float, 4> floatsOf(const aiQuaternion& q) { return {q.x, q.y, q.z, q.w}; }

/// Exporters often store the artist's own absolute path, of which only the name can be of use.
std::string uriOfTexture(std::string path) {
    std::ranges::replace(path, '\\', '/');
    if (!isRelative(path)) path.erase(0, path.rfind('/') + 1);
    std::string uri;
    for (const unsigned char letter : path) {
        constexpr std::string_view kHex = "0123456789ABCDEF";
        if (std::isalnum(letter) != 0 || letter == '/' || letter == '.') {
            uri += static_cast<char>(letter);
        } else {
            uri += {'%', kHex[letter / 16], kHex[letter % 16]};
        }
    }
    return uri;
}

struct Node {
    FoldedNode source;
    aiQuaternion turn;  ///< To upright, for a node with no parent.
    float above = 1;    ///< The product of the scales taken from its ancestors, and the unit.
    float own = 1;      ///< The scale taken from itself.
    bool unscaled = true;

    [[nodiscard]] float below() const { return above * own; }
    [[nodiscard]] aiMatrix4x4 fromMesh() const { return scaling(below()) * source.geometry; }
    [[nodiscard]] aiVector3D place(const aiVector3D& at) const {
        return turn.GetMatrix() * (at * above);
    }
    [[nodiscard]] aiVector3D scale(const aiVector3D& by) const {
        return isOne(by / own) ? aiVector3D(1, 1, 1) : by / own;
    }
};

/// The joints of one node's meshes.
struct Skin {
    std::vector<std::size_t> joints;
    std::vector<std::array<float, 16>> inverseBinds;

    std::uint16_t slotOf(std::size_t node, aiMatrix4x4 inverseBind) {
        const auto slot = std::ranges::find(joints, node) - joints.begin();
        if (slot > UINT16_MAX) throw Fault("a mesh has more than 65,536 bones");
        if (slot == std::ssize(joints)) {
            joints.push_back(node);
            inverseBinds.push_back(std::bit_cast<std::array<float, 16>>(inverseBind.Transpose()));
        }
        return static_cast<std::uint16_t>(slot);
    }
};

class Converter {
public:
    Converter(const aiScene& scene, Format format) : scene_(scene), format_(format) {}

    std::string convert(bool statesUnits, const std::string& stem) {
        out_.json["asset"]["extras"]["riposteStatesUnits"] = statesUnits;
        Json roots = Json::array();
        if (format_ == Format::bvh) {
            roots.push_back(addNode({FoldedNode(*scene_.mRootNode)}));
            for (std::size_t i = 0; i < nodes_.size(); ++i) {
                out_.json["skins"][0]["joints"].push_back(i);
            }
        } else {
            // FBX's unit is the centimetre. The root is Assimp's own, and no part of the file.
            const auto metres =
                static_cast<float>(statesUnits ? setting(scene_, "UnitScaleFactor", 1) / 100 : 1);
            if (!std::isnormal(metres) || metres < 0) {
                throw Fault("its UnitScaleFactor is not valid");
            }
            const aiNode& top = *scene_.mRootNode;
            for (const aiNode* root : std::span(top.mChildren, top.mNumChildren)) {
                roots.push_back(addNode({FoldedNode(*root), uprightTurn(scene_), metres}));
            }
        }
        if (nodes_.empty()) throw Fault("it has no bones or meshes");
        out_.add("scenes", {{"nodes", roots}});
        for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) {
            addMaterial(*material);
        }
        for (std::size_t i = 0; i < nodes_.size(); ++i) addMeshes(i);
        for (const aiAnimation* clip : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            addClip(*clip, format_ == Format::bvh ? stem : clip->mName.C_Str());
        }
        return out_.finish();
    }

private:
    template <class Element>
    std::size_t addAccessor(const std::vector<Element>& elements, const char* type,
                            std::size_t componentType = kFloat) {
        const std::size_t view = out_.addView(
            {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)});
        return out_.add("accessors", {{"bufferView", view},
                                      {"componentType", componentType},
                                      {"count", elements.size()},
                                      {"type", type}});
    }

    std::size_t addNode(Node node) {
        aiVector3D scale, at;
        aiQuaternion rotation;
        node.source.rest.Decompose(scale, rotation, at);
        if (scale.x > 1e-6F && isOne(scale / scale.x) && !isOne(scale)) node.own = scale.x;
        node.unscaled = isOne(node.scale(scale));
        const std::size_t index =
            out_.add("nodes", {{"name", node.source.node->mName.C_Str()},
                               {"translation", floatsOf(node.place(at))},
                               {"rotation", floatsOf((node.turn * rotation).Normalize())},
                               {"scale", floatsOf(node.scale(scale))}});
        nodes_.push_back(node);
        named_.emplace(node.source.node->mName.C_Str(), index);
        for (const aiNode* child : node.source.children) {
            const std::size_t added =
                addNode({.source = FoldedNode(*child), .above = node.below()});
            out_.json["nodes"][index]["children"].push_back(added);
        }
        return index;
    }

    std::size_t addTexture(const char* path) {
        if (const auto known = textures_.find(path); known != textures_.end()) return known->second;
        Json image = {{"uri", uriOfTexture(path)}};
        // A height of 0 means a whole image file, of mWidth bytes.
        const aiTexture* inside = scene_.GetEmbeddedTexture(path);
        if (inside != nullptr && inside->mHeight == 0 && inside->mWidth > 0) {
            image = {{"bufferView", out_.addView({reinterpret_cast<const char*>(inside->pcData),
                                                  inside->mWidth})}};
        }
        return textures_[path] = out_.add("textures", {{"source", out_.add("images", image)}});
    }

    void addMaterial(const aiMaterial& material) {
        aiColor3D colour(0.8F, 0.8F, 0.8F);
        material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
        Json surface = {{"metallicFactor", 0},
                        {"baseColorFactor", {colour.r, colour.g, colour.b, 1}}};
        if (aiString path; material.GetTexture(aiTextureType_DIFFUSE, 0, &path) == AI_SUCCESS) {
            surface["baseColorTexture"]["index"] = addTexture(path.C_Str());
            surface.erase("baseColorFactor");  // In FBX a texture replaces the colour.
        }
        out_.add("materials", {{"name", material.GetName().C_Str()},
                               {"doubleSided", true},
                               {"pbrMetallicRoughness", surface}});
    }

    /// Keeps each vertex's four heaviest bones. A vertex with none follows the mesh's node.
    void addWeights(const aiMesh& mesh, std::size_t node, Skin& skin, Json& attributes) {
        std::vector<std::array<std::uint16_t, 4>> joints(mesh.mNumVertices);
        std::vector<std::array<float, 4>> weights(mesh.mNumVertices);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto joint = named_.find(bone->mName.C_Str());
            if (joint == named_.end()) continue;
            const std::uint16_t slot = skin.slotOf(
                joint->second, scaling(nodes_[joint->second].below()) * bone->mOffsetMatrix *
                                   scaling(1 / nodes_[node].below()));
            for (const aiVertexWeight& pull : std::span(bone->mWeights, bone->mNumWeights)) {
                if (pull.mVertexId >= weights.size()) continue;
                std::array<float, 4>& four = weights[pull.mVertexId];
                const auto lightest = std::ranges::min_element(four) - four.begin();
                if (!(pull.mWeight > four[lightest])) continue;
                four[lightest] = pull.mWeight;
                joints[pull.mVertexId][lightest] = slot;
            }
        }
        for (std::size_t i = 0; i < weights.size(); ++i) {
            const float total = weights[i][0] + weights[i][1] + weights[i][2] + weights[i][3];
            if (total > 0) {
                for (float& weight : weights[i]) weight /= total;
            } else {
                joints[i][0] = skin.slotOf(node, {});
                weights[i][0] = 1;
            }
        }
        attributes["JOINTS_0"] = addAccessor(joints, "VEC4", kUnsignedShort);
        attributes["WEIGHTS_0"] = addAccessor(weights, "VEC4");
    }

    Json attributesOf(const aiMesh& mesh, const aiMatrix4x4& toNode) {
        const aiMatrix3x3 forNormals = aiMatrix3x3(toNode).Inverse().Transpose();
        std::vector<std::array<float, 3>> positions, normals;
        std::vector<std::array<float, 2>> uvs;
        std::array<float, 3> least = floatsOf(toNode * mesh.mVertices[0]), most = least;
        for (std::size_t i = 0; i < mesh.mNumVertices; ++i) {
            positions.push_back(floatsOf(toNode * mesh.mVertices[i]));
            for (std::size_t axis = 0; axis < 3; ++axis) {
                least[axis] = std::min(least[axis], positions[i][axis]);
                most[axis] = std::max(most[axis], positions[i][axis]);
            }
            if (mesh.HasNormals()) {
                normals.push_back(floatsOf((forNormals * mesh.mNormals[i]).NormalizeSafe()));
            }
            if (!mesh.HasTextureCoords(0)) continue;
            uvs.push_back({mesh.mTextureCoords[0][i].x, 1 - mesh.mTextureCoords[0][i].y});
        }
        Json attributes = {{"POSITION", addAccessor(positions, "VEC3")}};
        out_.json["accessors"].back().update({{"min", least}, {"max", most}});
        if (!normals.empty()) attributes["NORMAL"] = addAccessor(normals, "VEC3");
        if (!uvs.empty()) attributes["TEXCOORD_0"] = addAccessor(uvs, "VEC2");
        return attributes;
    }

    void addMeshes(std::size_t node) {
        const aiNode& source = *nodes_[node].source.node;
        const std::span meshes(source.mMeshes, source.mNumMeshes);
        const bool skinned =
            std::ranges::any_of(meshes, [&](unsigned i) { return scene_.mMeshes[i]->HasBones(); });
        Json primitives;
        Skin skin;
        for (const unsigned index : meshes) {
            const aiMesh& mesh = *scene_.mMeshes[index];
            std::vector<std::uint32_t> corners;
            for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
                if (face.mNumIndices == 3)
                    corners.insert(corners.end(), face.mIndices, face.mIndices + 3);
            }
            if (corners.empty()) continue;
            Json attributes = attributesOf(mesh, nodes_[node].fromMesh());
            if (skinned) addWeights(mesh, node, skin, attributes);
            primitives.push_back({{"attributes", attributes},
                                  {"indices", addAccessor(corners, "SCALAR", kUnsignedInt)},
                                  {"material", mesh.mMaterialIndex}});
        }
        if (primitives.empty()) return;
        out_.json["nodes"][node]["mesh"] = out_.add("meshes", {{"primitives", primitives}});
        if (!skinned) return;
        const std::size_t inverseBinds = addAccessor(skin.inverseBinds, "MAT4");
        out_.json["nodes"][node]["skin"] =
            out_.add("skins", {{"joints", skin.joints}, {"inverseBindMatrices", inverseBinds}});
    }

    /// `converted` gives a key's value in glTF's terms.
    template <class Key, class Convert>
    void addChannel(Json& clip, std::size_t node, const char* path, const std::vector<Key>& keys,
                    double ticksPerSecond, Convert converted) {
        std::vector<float> times;
        std::vector<decltype(floatsOf(keys[0].mValue))> values;
        for (const Key& key : keys) {
            const auto time = static_cast<float>(std::max(key.mTime / ticksPerSecond, 0.0));
            const auto value = floatsOf(converted(key.mValue));
            // Of a run of equal keys, the first and the last say it all.
            const std::size_t count = values.size();
            if (count > 0 && (time <= times.back() || (count > 1 && value == values[count - 1] &&
                                                       value == values[count - 2]))) {
                times.back() = std::max(times.back(), time);
                values.back() = value;
            } else {
                times.push_back(time);
                values.push_back(value);
            }
        }
        if (times.empty()) return;
        const std::size_t input = addAccessor(times, "SCALAR");
        out_.json["accessors"].back().update({{"min", {times.front()}}, {"max", {times.back()}}});
        const std::size_t output = addAccessor(values, values[0].size() == 4 ? "VEC4" : "VEC3");
        clip["channels"].push_back(
            {{"sampler", clip["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
        clip["samplers"].push_back({{"input", input}, {"output", output}});
    }

    void addClip(const aiAnimation& source, const std::string& name) {
        const double rate = source.mTicksPerSecond;
        if (!std::isnormal(rate) || rate < 0) throw Fault("its frame time must be more than 0");
        Json clip = {{"name", name}};
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            const Node& node = nodes_[index];
            const Keys keys = keysOf(node.source, source);
            // Assimp makes up one key for a BVH joint that has no position channels. Joined to
            // another rig, it would give that rig this one's bone lengths, in unknown units.
            if (format_ != Format::bvh || keys.positions.size() > 1 || index == 0) {
                addChannel(clip, index, "translation", keys.positions, rate,
                           [&](const aiVector3D& at) { return node.place(at); });
            }
            addChannel(clip, index, "rotation", keys.rotations, rate,
                       [&](const aiQuaternion& by) { return (node.turn * by).Normalize(); });
            const auto isPlain = [&](const aiVectorKey& key) {
                return isOne(node.scale(key.mValue));
            };
            if (node.unscaled && std::ranges::all_of(keys.scales, isPlain)) continue;
            addChannel(clip, index, "scale", keys.scales, rate,
                       [&](const aiVector3D& by) { return node.scale(by); });
        }
        if (clip.contains("channels")) out_.add("animations", std::move(clip));
    }

    const aiScene& scene_;
    Format format_;
    GlbWriter out_;
    std::vector<Node> nodes_;
    std::map<std::string, std::size_t> named_;
    std::map<std::string, std::size_t> textures_;
};

/// Assimp's message, less its made-up name for a file in memory.
std::string causeOf(const Assimp::Importer& importer) {
    std::string why = importer.GetErrorString();
    if (why.starts_with("No suitable reader")) return "it does not start as one does";
    if (why.find("bad_alloc") != std::string::npos) return "it states a size too large to hold";
    if (why.starts_with("$$$")) why.replace(0, why.find(':') + 1, "line ");
    return why;
}

}  // namespace

std::string convertToGlb(std::string_view bytes, Format format, const std::string& stem) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    const bool fbx = format == Format::fbx;
    Assimp::Importer importer;
    importer.SetIOHandler(new NoFiles);  // The importer deletes it.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);  // See pivots.h.
    // A clip that is joined to another rig needs even the keys that equal this file's rest pose.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(),
                                                       aiProcess_Triangulate, fbx ? "fbx" : "bvh");
    if (scene == nullptr || scene->mRootNode == nullptr) {
        throw Fault(std::string("it is not a valid ") + (fbx ? "FBX" : "BVH") +
                    " file: " + causeOf(importer));
    }
    // Assimp gives a default where the file has no such property.
    const bool statesUnits = fbx && bytes.find("UnitScaleFactor") != std::string_view::npos;
    return Converter(*scene, format).convert(statesUnits, stem);
}

}  // namespace riposte::import
