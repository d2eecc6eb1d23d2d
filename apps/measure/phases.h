// Tells a strike from its wind-up and its recovery, by how one point moves.
#pragma once

#include <vector>

#include "riposte/math.h"

namespace riposte::measure {

/// Where a point is, at a fixed rate from time 0.
struct Track {
    double rate = 240;            ///< Samples a second. 120 or more gives steady results.
    std::vector<Vec3> positions;  ///< Metres in the actor's frame, where +Z is forward.
    /// For a capture that wanders and turns: where the body is at each sample. "Forward" then
    /// means away from it, in any level direction.
    std::vector<Vec3> body = {};
};

/// What comes before it is its wind-up, and what comes after is its recovery.
struct Strike {
    double from = 0, to = 0;  ///< Seconds.
    double peak = 0;          ///< When it is fastest.
    double speed = 0;         ///< m/s at the peak.
    double furthest = 0;      ///< When it is furthest forward.
    double reach = 0;         ///< Metres forward at that time.
    double advance = 0;       ///< Metres that it has come forward by then.
};

/// Metres forward.
double reachAt(const Track& track, int sample);

/// m/s from each sample to the next, so one fewer than the positions.
std::vector<double> speedsOf(const Track& track);

/// How like a blow it is. A wind-up may be faster, but does not carry the point out in front.
double scoreOf(const Strike& strike);

/// In order of time, and never overlapping. None if the point is still, or only draws back.
std::vector<Strike> findStrikes(const Track& track);

}  // namespace riposte::measure
