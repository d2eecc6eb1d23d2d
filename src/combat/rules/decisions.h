// Which of a swing's contacts with a target is the hit, when that is decided, and what it does.
#pragma once

#include "combat/state/simulation.h"

namespace riposte::detail {

/// Enters a blow in its target's tie, or begins one.
void compete(Simulation& sim, Actor& attacker, const Actor& target, const Blow& blow);

/// Decides the hits that need wait no longer, and ends the action where one says so.
void decideDue(Simulation& sim, Actor& attacker, Ticks now);

/// When a tie or a held blow next runs out, or kNever.
Ticks nextDecision(const Actor& attacker, Ticks now);

/// Decides all that the swing has waiting, and drops its memory. Returns why its action should
/// end, if it should.
Reason endSwing(Simulation& sim, Actor& attacker, const Swing& swing, Ticks now);

bool endsSwing(const Blow& blow, const Actor& target);

/// Voids the ties of a swing, or of its whole action, that began at `from` or later.
void cutShort(Simulation& sim, Actor& attacker, const OpenWindow& ended, Ticks from);

/// Reports a blow whose outcome is final, and applies it. `mayFollowUp`: with its `on_hit`.
void landBlow(Simulation& sim, Actor& attacker, Actor& target, const Blow& blow, bool mayFollowUp,
              Ticks now);

void forgetTarget(Simulation& sim, Actor& attacker, std::uint32_t swing, ActorId target);

/// Null without memory.
Mark* markOf(Actor& attacker, std::uint32_t swing, ActorId target);

/// A hit, blocked, parried or dodged event.
Event& reportBlow(Simulation& sim, const Actor& attacker, const Actor& target, const Blow& blow,
                  double damage);

/// To be added to; it is applied at the next mark.
Aftermath& aftermathOf(Simulation& sim, Actor& actor);
void applyAftermaths(Simulation& sim);

}  // namespace riposte::detail
