// Where an action's hitboxes go, found by playing it in a real World.
#pragma once

#include <utility>
#include <vector>

#include "review/reach.h"

namespace riposte::review {

struct Track {
    int window = 0;  ///< In the action's list.
    int shape = 0;   ///< In the row's `strike` list; for a profile, among the edges that it draws.
    /// The hitbox's two ends at 0, 1 / rate, 2 / rate ... seconds of world time.
    std::vector<std::pair<Position, Position>> ends;
};

/// Each strike hitbox of each damage window through the whole action, open or not, with root
/// motion but no lunge. View hitboxes, and those that the attacker lacks, have no track.
Result<std::vector<Track>> trackHitboxes(const Library& library, const Matchup& matchup,
                                         double rate);

}  // namespace riposte::review
