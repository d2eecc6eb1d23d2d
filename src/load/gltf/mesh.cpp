// The default scene's triangles as one mesh.
#include <cmath>
#include <numeric>
#include <utility>

#include "load/gltf/gltf.h"

namespace riposte::detail {
namespace {

/// Nodes may share a mesh, so the file's size does not bound their sum.
constexpr std::size_t kMostVerticesOrTriangles = std::size_t{1} << 22;
constexpr Frame kIdentity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

/// `weight` is 1 for a point and 0 for a direction.
std::array<double, 3> apply(const Frame& frame, const std::array<double, 3>& v, double weight) {
    std::array<double, 3> out{};
    for (std::size_t i = 0; i < 3; ++i) {
        out[i] =
            frame[0][i] * v[0] + frame[1][i] * v[1] + frame[2][i] * v[2] + frame[3][i] * weight;
    }
    return out;
}

Frame compose(const Frame& parent, const Frame& child) {
    return {apply(parent, child[0], 0), apply(parent, child[1], 0), apply(parent, child[2], 0),
            apply(parent, child[3], 1)};
}

void addVertices(MeshDef& mesh, const std::vector<float>& positions, const Frame& frame) {
    for (std::size_t i = 0; i < positions.size(); i += 3) {
        const auto at = apply(frame, {positions[i], positions[i + 1], positions[i + 2]}, 1);
        const Vec3 vertex{static_cast<float>(at[0]), static_cast<float>(at[1]),
                          static_cast<float>(at[2])};
        if (!std::isfinite(vertex.x + vertex.y + vertex.z)) throw Fault("a vertex is not finite");
        mesh.vertices.push_back(vertex);
    }
}

void addTriangles(MeshDef& mesh, const std::vector<std::uint32_t>& corners, int mode) {
    const bool list = mode == TINYGLTF_MODE_TRIANGLES;
    if (list && corners.size() % 3 != 0) throw Fault("its corners do not make whole triangles");
    for (std::size_t i = 0; i + 2 < corners.size(); i += list ? 3 : 1) {
        const std::uint32_t a = corners[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i];
        std::uint32_t b = corners[i + 1];
        std::uint32_t c = corners[i + 2];
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) std::swap(b, c);
        // Strips are joined by triangles that repeat a corner.
        if (a != b && b != c && a != c) mesh.triangles.push_back({a, b, c});
    }
}

void addPrimitive(MeshDef& mesh, const Gltf& gltf, const tinygltf::Primitive& primitive,
                  const Frame& frame) {
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) throw Fault("its mode is not one of glTF's");
    const auto position = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || position == primitive.attributes.end()) return;
    if (primitive.extensions.contains("KHR_draco_mesh_compression") &&
        itemAt(gltf.accessors, position->second, "accessor").bufferView < 0) {
        throw Fault("only the command-line tools read Draco meshes; export it uncompressed");
    }
    const std::size_t first = mesh.vertices.size();
    addVertices(mesh, readFloats(gltf, position->second, 3), frame);
    const std::size_t count = mesh.vertices.size() - first;

    std::vector<std::uint32_t> corners(count);
    std::iota(corners.begin(), corners.end(), 0U);
    const auto indices = primitive.attributes.find(kIndicesAttribute);
    if (indices != primitive.attributes.end()) corners = readIndices(gltf, indices->second);
    for (std::uint32_t& corner : corners) {
        if (corner >= count) throw Fault("an index is past its last vertex");
        corner += static_cast<std::uint32_t>(first);
    }
    addTriangles(mesh, corners, primitive.mode);
    if (mesh.vertices.size() > kMostVerticesOrTriangles ||
        mesh.triangles.size() > kMostVerticesOrTriangles) {
        throw Fault("the model has more than " + std::to_string(kMostVerticesOrTriangles) +
                        " vertices or triangles",
                    ErrorCode::limit);
    }
}

/// The default scene's roots, or the first scene's, or with no scenes every root.
std::vector<int> rootsOf(const Gltf& gltf) {
    const std::vector<int> parents = parentsOf(gltf);
    if (!gltf.scenes.empty()) {
        return itemAt(gltf.scenes, gltf.defaultScene < 0 ? 0 : gltf.defaultScene, "scene").nodes;
    }
    std::vector<int> roots;
    for (std::size_t i = 0; i < parents.size(); ++i) {
        if (parents[i] < 0) roots.push_back(static_cast<int>(i));
    }
    return roots;
}

}  // namespace

MeshDef meshOf(const Gltf& gltf) {
    MeshDef mesh;
    std::vector<std::pair<int, Frame>> queue;
    for (const int root : rootsOf(gltf)) queue.emplace_back(root, kIdentity);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        if (next >= gltf.nodes.size())
            throw Fault("its scene lists a node that is not there, or twice");
        const tinygltf::Node& node = itemAt(gltf.nodes, queue[next].first, "node");
        const Frame frame = compose(queue[next].second, frameOf(node));
        for (const int child : node.children) queue.emplace_back(child, frame);
        if (node.mesh < 0) continue;
        for (const auto& primitive : itemAt(gltf.meshes, node.mesh, "mesh").primitives) {
            // glTF ignores the transform of a skinned mesh's node.
            within("mesh " + std::to_string(node.mesh),
                   [&] { addPrimitive(mesh, gltf, primitive, node.skin < 0 ? frame : kIdentity); });
        }
    }
    if (mesh.triangles.empty()) throw Fault("it has no triangles");
    return mesh;
}

}  // namespace riposte::detail
