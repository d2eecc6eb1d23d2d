// What a world has to say, as Godot's values.
#pragma once

#include <string>

#include "riposte/shake.h"
#include "riposte/world.h"
#include "value.h"

namespace riposte::godot {

/// Keyed by RiposteEvent's properties. `epoch` is added to its time.
Value report(const Event& event, double epoch);
Value report(const World& world, const ActorState& state);
/// What it takes to play an action's clip.
Value report(const ActionDef& action);
Value report(const ShakeOffset& offset);
/// The names that a combat file defines.
Value report(const CombatDef& combat);
/// A MultiMesh's buffer, for internal/debug_shapes.gdshader.
Value drawing(const World& world);

}  // namespace riposte::godot
