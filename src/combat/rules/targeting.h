// Finding whom to lock on and whom to lunge at.
#pragma once

#include "combat/state/simulation.h"

namespace riposte::detail {

/// Fills sim.beat.matches, best first.
void runQuery(Simulation& sim, const Actor& asker, const Query& query, Ticks now);

void lockOn(Simulation& sim, Actor& actor, const order::LockOn& order, Ticks now);
void switchTarget(Simulation& sim, Actor& actor, Side side, Ticks now);
void nextLockPoint(const Simulation& sim, Actor& actor);
void stopLock(Simulation& sim, Actor& actor, Reason reason, Ticks now);
/// Stops the actor's own lock, and every lock on it.
void breakLocks(Simulation& sim, Actor& actor, Reason reason, Ticks now);
/// Stops the locks whose targets are out of range or have been hidden too long.
void checkLocks(Simulation& sim);

LungeDef lungeDefOf(const Simulation& sim, const Actor& actor, const Fighter& fighter);
/// `chosen` replaces the query.
Lunge findLunge(Simulation& sim, const Actor& actor, const Fighter& fighter, Ticks now,
                const std::optional<ActorId>& chosen);

}  // namespace riposte::detail
