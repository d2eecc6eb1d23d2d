#pragma once

#include "combat/state/simulation.h"

namespace riposte::detail {

/// Applies the rules to one contact, at its time: it is void, or it competes to be the hit, or it
/// ends an action.
void judge(Simulation& sim, const Contact& contact);

}  // namespace riposte::detail
