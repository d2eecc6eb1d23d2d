// Parry grace. A defender sees a blow its view delay late, so a hit waits that long for a guard.
#pragma once

#include "combat/state/simulation.h"

namespace riposte::detail {

/// Returns whether a blow that has won its tie is now held. If not, it is to land at once, and a
/// guard that opened during the tie may have changed it.
bool holdForGuard(Simulation& sim, Actor& attacker, Actor& target, Blow& blow, Ticks now);

/// Whether a held `first_hit_only` blow keeps this window from hitting anyone else.
bool awaitsFirstHit(const Simulation& sim, const Actor& attacker, const OpenWindow& open);

/// If a guard of the target's has just opened, makes the blows that it meets due now.
void guardHeldBlows(Simulation& sim, const Actor& target, Ticks now);

/// For a target that has died or is being removed.
void dropHeldBlows(Simulation& sim, const Actor& target, Ticks now);

/// Lands those that are due, or all of an attacker that is being removed. It must come after the
/// instant's inputs, since a guard on the last tick counts.
void landHeldBlows(Simulation& sim, Actor& attacker, Ticks now);

}  // namespace riposte::detail
