// A scene put into a World, ready for its first step.
#pragma once

#include <map>
#include <string>

#include "riposte/scene.h"
#include "riposte/world.h"

namespace riposte::scenes {

/// What a script's `remove` does.
enum class Removal {
    remove,
    /// The actor leaves the fight but keeps its handle, so that its past poses can still be read.
    retire,
};

struct Stage {
    World world;
    std::map<std::string, ActorId> actors;  ///< By key.
};

/// Adds the level and the actors, and queues the whole script. No input then depends on the step,
/// and every fault is found, at its file and line, before anything happens.
Result<Stage> stageScene(const Scene& scene, const WorldDef& def,
                         Removal removal = Removal::remove);

}  // namespace riposte::scenes
