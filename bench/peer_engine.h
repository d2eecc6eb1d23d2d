#pragma once

#include "engine.h"
#include "physics.h"

namespace riposte::bench {

/// Melee as an expert would write it on a physics engine.
std::unique_ptr<Engine> makePeer(const Battle& battle, const EngineOptions& options,
                                 MakePhysics makePhysics);

}  // namespace riposte::bench
