// A kind of actor is a skeleton and the shape nodes on it, with or without a rig of the combat
// file. internal/kind.gd describes one.
#pragma once

#include <string>
#include <vector>

#include "riposte/definitions.h"
#include "riposte/result.h"
#include "value.h"

namespace riposte::godot {

/// Where the things that Godot moves are among the bones of a kind's model.
struct Kind {
    std::vector<int> mounts;         ///< For each node whose transform is given each tick.
    std::vector<int> skeletonBones;  ///< For each bone of the Skeleton3D.
};

/// Adds a rig called `name` to `combat`, and a weapon of that name for any hitbox nodes.
Result<Kind> addKind(CombatDef& combat, const std::string& name, const Value& description);

}  // namespace riposte::godot
