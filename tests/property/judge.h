// Holds what a World reported against the reference and the promise of 2 mm.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "property/random_fight.h"

namespace riposte::property {

/// How often each part of the promise was put to the test, counted by target.
struct Tally {
    int targets = 0;
    int hits = 0;           ///< Overlap by 2 mm at some instant.
    int misses = 0;         ///< Stay 2 mm apart.
    int grazingHits = 0;    ///< Hits that never overlap by 4 mm.
    int nearMisses = 0;     ///< Misses that come within 4 mm.
    int sweptContacts = 0;  ///< Reported in mid-path, where normal and velocity can be checked.
};

/// Makes the seed's fight, plays it on every SIMD path and at two step sizes, and returns what was
/// wrong, a sentence for each fault.
std::vector<std::string> faultsOf(std::uint64_t seed, const Features& features, Tally& tally);

}  // namespace riposte::property
