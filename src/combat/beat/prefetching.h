// A crowd's actors do not fit in the cache, so each stage asks for what it is about to read. That
// takes two turns: the Actor's own fields, and once those have come, the lists that they point to.
#pragma once

#include "combat/state/actor.h"

namespace riposte::detail {

/// All from `first` to the end of `last`, which are fields of one struct.
template <class First, class Last>
void prefetchFields(const First& first, const Last& last) {
    const auto* begin = reinterpret_cast<const char*>(&first);
    prefetch(begin, static_cast<std::size_t>(reinterpret_cast<const char*>(&last + 1) - begin));
}

inline void prefetchTarget(const Actor& actor) {
    prefetchFields(actor.live, actor.fighter.health);
    prefetchFields(actor.rigIndex, actor.keyLength);
}

inline void prefetchAttacker(const Actor& actor) {
    prefetchTarget(actor);
    prefetchLine(&actor.fighter.running);
    prefetchFields(actor.fighter.windows, actor.fighter.swings);
    prefetchFields(actor.marks, actor.heldBlows);
}

inline void prefetchTargetsLists(const Actor& actor) { actor.timeline.prefetchPresent(); }

inline void prefetchSwings(const Actor& actor) {
    prefetchFirst(actor.fighter.swings, 1);
    prefetchFirst(actor.marks, 2);
}

inline void prefetchAttackersLists(const Actor& actor) {
    prefetchTargetsLists(actor);
    prefetchSwings(actor);
}

inline void prefetchWindows(const Actor& actor) {
    prefetchFirst(actor.fighter.windows, 1);
    prefetchFirst(actor.hostWindows, 1);
}

inline void prefetchWalker(const Actor& actor) {
    prefetchFields(actor.fighter.flags, actor.fighter.running.action);
    prefetchLine(&actor.fighter.look.rootMotion);
    prefetchFields(actor.footing, actor.footing);
    actor.timeline.prefetchLook();
}

/// For running its rules, which may read anything.
inline void prefetchWhole(const Actor& actor) { prefetch(&actor, sizeof(Actor)); }

inline void prefetchRulesLists(const Actor& actor) {
    prefetchSwings(actor);
    prefetchWindows(actor);
    prefetchLine(actor.fighter.weapons.block());
}

}  // namespace riposte::detail
