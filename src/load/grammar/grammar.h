// The file grammar: which keys each table has, and which go together. Ranges and references
// between definitions are Library::build's to check.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "load/assets.h"
#include "load/toml/fields.h"
#include "riposte/scene.h"

namespace riposte::detail {

// shapes.cpp
void read(const Node& node, CapsuleDef& capsule);
void read(const Node& node, HitboxDef& hitbox);
void read(const Node& node, HurtboxDef& hurtbox);
void read(const Node& node, ShapeDef& shape);

// fighters.cpp
void read(const Node& node, Policy& policy);
void read(const Node& node, LungeDef& lunge);
RigDef readRig(const Node& node, Assets& assets);
WeaponDef readWeapon(const Node& node, Assets& assets);

// actions.cpp
void read(const Node& node, WindowDef& window);
void read(const Node& node, ActionDef& action);
void read(const Node& node, ProfileDef& profile);

// settings.cpp
void read(const Node& node, WorldSettings& world);
void read(const Node& node, Limits& limits);
void read(const Node& node, TargetingDef& targeting);
void read(const Node& node, ShakeDef& shake);

// scene.cpp
Origin originOf(const Node& node);
ScenePiece readPiece(const Node& node, Assets& assets, std::map<std::string, MeshDef>& meshes);
SceneActor readActor(const Node& node);
Expectation readExpectation(const Node& node);

// script.cpp
/// The lines' commands in order of time, with their actors and window ids checked.
std::vector<Command> readScript(const std::vector<const Node*>& lines,
                                const std::vector<SceneActor>& actors);

}  // namespace riposte::detail
