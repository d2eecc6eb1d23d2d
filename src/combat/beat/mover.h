// The built-in mover, for actors that no engine moves.
#pragma once

#include "combat/state/simulation.h"

namespace riposte::detail {

Gait gaitOf(const Simulation& sim, const Actor& actor, const Fighter& fighter, Ticks now);

/// Writes the beat's travels for everyone in Beat::walks.
void moveAll(Simulation& sim);

/// Does the Beat::walksDue, on the host's threads where it can, and empties that list.
void walkThoseDue(Simulation& sim);

/// One walker against the level, from where the beat found it. False if it must be done again,
/// `alone`: while no other thread is at work.
bool walkThroughBeat(Simulation& sim, Walk& walk, bool alone);

/// Walks again those who would pass through a body, so that they stop at it.
void stopAtBodies(Simulation& sim);

/// Drops the travels that are past, and those that begin after `time`. False as above.
bool beginTravels(const Simulation& sim, Actor& actor, Ticks time, bool alone);
/// Adds a Travel at the timeline's end, in place of one that begins at the same time.
void extend(const Simulation& sim, Timeline& timeline, Travel travel);

void teleportAtMark(Simulation& sim, Actor& actor, Position to);

void jumpAtMark(Simulation& sim, Actor& actor, float speed);

inline void launch(Footing& footing, Vec3 velocity) {
    footing.airborne = footing.launched = true;
    if (velocity.y > 0) footing.verticalSpeed = velocity.y;
    footing.carried = level(velocity);
}

}  // namespace riposte::detail
