// A level of 100,000 triangles under a battle: rolling ground, and 400 pillars.
#pragma once

#include "battle.h"

namespace riposte::bench {

inline const std::string kTerrain = "terrain";

/// The battle's library with that mesh, and a sword that rebounds from it and sparks on it.
Library withTerrain(const Battle& battle);

}  // namespace riposte::bench
