// A closer test that can only say no: whether two capsules may touch, given their ends' chords over
// the same stretch of time. Unlike a box along the swing, it knows when each is where.
#pragma once

#include "collide/slabs.h"
#include "math/chord.h"

namespace riposte::detail {

/// Each capsule is in its body's frame, before the body's scale.
struct ChordPair {
    ChordCapsule limb;
    Vec3 offset;             ///< From the blade's body to the limb's, half way through the stretch.
    int owner;               ///< The caller's own.
    float from, to;          ///< The part of the stretch that counts, from 0 to 1.
    float bowFrom, bowSize;  ///< The part of the blade's bows that the whole stretch is.
    const BowCapsule* blade;
    const Stance* attacker;
    const Stance* target;
};

/// For up to kMostLanes pairs, returns a bit for each that may touch. `halfSeconds` is half of the
/// stretch.
using ChordTest = std::uint64_t (*)(const ChordPair* pairs, int count, float halfSeconds);

ChordTest chordTest(Simd path);

}  // namespace riposte::detail
