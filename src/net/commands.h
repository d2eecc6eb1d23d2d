// A client's commands become a world's inputs in the same way on both sides.
#pragma once

#include "combat/state/simulation.h"
#include "net/wire/messages.h"

namespace riposte::net {

Status submit(World& world, ActorId actor, const Command& command);

/// Whether all its values are ones that a world takes.
Status validate(const detail::Simulation& sim, const Command& command);

}  // namespace riposte::net
