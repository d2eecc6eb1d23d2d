// Random fights, whose targets are put in the swing's way, beside it, or within a hair of it.
#pragma once

#include <cstdint>
#include <optional>

#include "property/fight.h"

namespace riposte::property {

enum class Level { none, box, mesh };

/// What a family of fights has beyond capsules on clips.
struct Features {
    bool parallel = false;           ///< Every capsule and box stays upright.
    bool inputs = false;             ///< Turns, teleports and changes of velocity in mid-swing.
    bool aim = false;                ///< Actions follow the pitch.
    bool blends = false;             ///< Actions blend in.
    bool blendsOut = false;          ///< They blend out, and the host's window is open then.
    bool mirrors = false;            ///< Some bones have negative scales.
    bool hostPlaces = false;         ///< The host moves the actors.
    std::optional<Space> hostPoses;  ///< It poses them too.
    bool lockstep = false;           ///< With rigid bones, and a beat from each pose to the next.
    bool lends = false;              ///< By lendPoses.
    bool boxes = false;              ///< Most hurtboxes are boxes.
    std::optional<ShapeKind> trace;  ///< A profile of this shape strikes.
    Level level = Level::none;       ///< Spark capsules meet this, and there are no victims.
};

Fight randomFight(std::uint64_t seed, const Features& features);

}  // namespace riposte::property
