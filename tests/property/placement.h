#pragma once

#include <cstddef>

#include "property/fight.h"
#include "property/random.h"

namespace riposte::property {

/// The widest gap, and the deepest overlap, of a graze.
inline constexpr double kGraze = 4 * kMillimetre;

/// Shifts a target's whole path to where the swing is at some instant, or near it. Half the time
/// it is then shifted again, so that the swing's closest approach is a graze.
void placeTarget(Random& random, Fight& fight, std::size_t target);

}  // namespace riposte::property
