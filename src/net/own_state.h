// All that a client needs to run its own actor on from a snapshot, in the form of a snapshot file.
#pragma once

#include "combat/state/simulation.h"
#include "net/wire/bits.h"

namespace riposte::net {

Bytes saveSettings(const detail::Simulation& sim);
std::optional<WorldSettings> loadSettings(detail::Simulation& sim, const Bytes& bytes);

/// Without its past or its user data. The actor is left as it was.
Bytes saveActor(detail::Simulation& sim, detail::Actor& actor);
/// Those whom it refers to must be in the world.
std::optional<detail::Actor> loadActor(detail::Simulation& sim, const Bytes& bytes);

}  // namespace riposte::net
