// The ground on which a target might be hit, so that none need stand anywhere else.
#pragma once

#include <string>
#include <vector>

#include "review/rehearsal.h"

namespace riposte::review {

struct Footprint {
    /// Seen from above.
    struct Box {
        double left = 0, right = 0, back = 0, front = 0;
    };
    std::vector<Box> boxes;  ///< Between them they hold every open hitbox.
    double margin = 0;       ///< Metres from a box within which a target's position must be.
    std::vector<std::string> warnings;

    /// Of every place that mayHit, and the origin.
    [[nodiscard]] Box bounds() const;
    [[nodiscard]] bool mayHit(double x, double z) const;
};

/// Plays the action at nobody, and watches the target idle. `library` is built from the rehearsal.
Result<Footprint> findFootprint(const Library& library, const Rehearsal& rehearsal,
                                const std::string& targetRig);

/// Seconds that a World runs for in one beat, or in one of the usual ones if it has no fixed beat.
double beatOf(const WorldSettings& settings);

}  // namespace riposte::review
