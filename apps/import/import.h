// Model files that only the tools read: FBX, BVH, and glTF with Draco or meshopt. Each becomes
// plain glTF in memory, so that the loader and Studio's page need know no other form.
#pragma once

#include <array>
#include <cstdint>

#include "riposte/load.h"

namespace riposte::import {

/// Reads through `source`, and hands the loader such a model as plain GLB. Any other file passes
/// through as it is. Copies share a cache, keyed by what was read, so loading again is quick.
LoadOptions withImport(LoadOptions source = {});

/// Any model as one GLB that refers to no other file, with its meshes, skins, materials and images
/// but no animation. Node i is bone i of loadModel's result.
Result<std::string> displayGlb(const std::string& path, const LoadOptions& source = {});

/// What a model looks like at rest, in its own space and units.
struct Figure {
    struct Part {
        int node = 0;  ///< The bone that carries the mesh.
        bool skinned = false;
        std::vector<Vec3> vertices;
        std::vector<int> bones;  ///< For each vertex, the one that moves it most.
        std::vector<std::array<std::uint32_t, 3>> triangles;
    };
    std::vector<Part> parts;  ///< None for a bare skeleton.
    std::vector<int> joints;  ///< The bones that some skin lists. For BVH, all of them.
    bool statesUnits = true;  ///< False for BVH, and an FBX that does not.
};

Result<Figure> loadFigure(const std::string& path, const LoadOptions& source = {});

}  // namespace riposte::import
