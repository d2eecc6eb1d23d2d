// Reading a beat's strikes once it is over.
#pragma once

#include "combat/beat/beat.h"

namespace riposte::detail {

/// Whether a new forecast has cut one of the beat's strikes in two, and this is the first part.
inline bool goesOn(const Beat& beat, const Actor& actor, const Strike& strike) {
    if (actor.notes.replannedAt < beat.begin) return false;
    return std::any_of(&strike + 1, beat.strikes.end(), [&](const Strike& later) {
        return later.actor == strike.actor && later.window == strike.window &&
               later.shapes == strike.shapes && later.from < later.to;
    });
}

/// The path that the sweeps follow for it.
inline int addPath(PathBuilder& paths, const Actor& actor, const ShapeSet& set,
                   const Strike& strike) {
    const Ticks from =
        set.perFrame ? actor.timeline.lastJump(strike.tracedFrom, strike.to - 1) : strike.from;
    return addPath(paths, actor, set, from, strike.to);
}

}  // namespace riposte::detail
