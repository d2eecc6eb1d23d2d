// An FBX node may have pivots, offsets and turns before and after its own. Assimp gives each a
// "$AssimpFbx$" node; told not to, it loses their clips. Here they are folded into one joint.
#pragma once

#include <assimp/scene.h>

#include <span>
#include <vector>

namespace riposte::import {

struct FoldedNode {
    /// From `top`, which is the file's node or the first that Assimp put above it.
    explicit FoldedNode(const aiNode& top);

    const aiNode* node = nullptr;      ///< The file's own, which has the name and the meshes.
    std::vector<const aiNode*> links;  ///< Those whose product is `rest`, from the top.
    aiMatrix4x4 rest;
    aiMatrix4x4 geometry;  ///< Moves the node's meshes, and not its children.
    std::span<aiNode* const> children;
};

/// Times are in the clip's ticks.
struct Keys {
    std::vector<aiVectorKey> positions;
    std::vector<aiQuatKey> rotations;
    std::vector<aiVectorKey> scales;
};

/// Empty if the clip does not move the node.
Keys keysOf(const FoldedNode& folded, const aiAnimation& clip);

}  // namespace riposte::import
