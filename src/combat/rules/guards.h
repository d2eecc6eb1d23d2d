// Which of a defender's guards meets a blow.
#pragma once

#include "combat/state/timeline.h"

namespace riposte::detail {

/// The better of `best` and the guards in `look` that count: a parry, else the most absorbing.
/// `row` may be null.
template <class Test>
const Guard* bestGuard(const DamageRow* row, const Look& look, const Guard* best, Test isInTheWay) {
    const auto worth = [](const Guard& guard) { return guard.parries ? 2 : guard.absorb; };
    for (const Guard& guard : look.guards) {
        if (row && !(guard.parries ? row->def->parryable : row->def->blockable)) continue;
        if (isInTheWay(guard) && (!best || worth(guard) > worth(*best))) best = &guard;
    }
    return best;
}

/// `bearing` is in degrees from the defender's facing.
inline bool covers(const Guard& guard, double bearing) { return bearing <= guard.arc / 2 + 1e-4; }

}  // namespace riposte::detail
