// A parsed glTF file, and what is taken from it. Faults do not name the file; the caller does.
#pragma once

#include <tiny_gltf.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "load/fault.h"
#include "load/files.h"
#include "riposte/definitions.h"

namespace riposte::detail {

using Gltf = tinygltf::Model;

/// parseGltf files a primitive's indices among its attributes, under this name. tinygltf would
/// otherwise refuse a whole file for indices with no buffer view, as Draco's have none.
inline constexpr const char* kIndicesAttribute = "_RIPOSTE_INDICES";

/// Nodes, meshes, animations and their buffers. Images and materials are never looked at.
Gltf parseGltf(Files& files, const std::string& path);

Model modelOf(const Gltf& gltf);
/// The named nodes, in the file's order, at rest in the model's space.
std::vector<SocketDef> socketsOf(const Gltf& gltf);
/// Every triangle of the default scene, in the model's space.
MeshDef meshOf(const Gltf& gltf);

/// An accessor's elements of `width` components each, with normalised integers scaled.
std::vector<float> readFloats(const Gltf& gltf, int accessor, int width);
std::vector<std::uint32_t> readIndices(const Gltf& gltf, int accessor);

/// The three axes and the origin of a frame.
using Frame = std::array<std::array<double, 3>, 4>;

/// Each node's parent, or -1. The nodes are known to form trees.
std::vector<int> parentsOf(const Gltf& gltf);
/// A node in its parent's space.
Frame frameOf(const tinygltf::Node& node);
Transform transformOf(const tinygltf::Node& node);

template <class Item>
const Item& itemAt(const std::vector<Item>& items, int index, const char* kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        throw Fault(std::string(kind) + " " + std::to_string(index) + " does not exist");
    }
    return items[static_cast<std::size_t>(index)];
}

}  // namespace riposte::detail
