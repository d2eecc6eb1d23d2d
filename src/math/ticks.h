// Time as an integer, so that it is the same however it is cut into steps.
#pragma once

#include <cmath>
#include <cstdint>

#include "riposte/math.h"

namespace riposte::detail {

using Ticks = std::int64_t;

/// Later than any time, with room to add a duration to it.
inline constexpr Ticks kNever = Ticks{1} << 61;

/// The longest time, in seconds (about three years), that any clock or duration may reach.
inline constexpr double kLongestTime = 1e8;

/// Requires |seconds| <= kLongestTime.
inline Ticks toTicks(double seconds) {
    return static_cast<Ticks>(seconds * kTicksPerSecond + (seconds < 0 ? -0.5 : 0.5));
}

inline double toSeconds(Ticks ticks) { return static_cast<double>(ticks) / kTicksPerSecond; }

/// For spans short enough that a float holds them.
inline float toShortSeconds(Ticks ticks) {
    return static_cast<float>(static_cast<double>(ticks) * (1 / kTicksPerSecond));
}

/// A float cannot hold 1/30 s. This gives back the frame that a key time was meant to be on, so
/// that keys, window edges and marks coincide where their authors think that they do.
inline Ticks keyTicks(float seconds) {
    constexpr Ticks kFrameGrid = 14'000;  // 1/50,400 s: a whole part of every common frame.
    const Ticks exact = toTicks(seconds);
    const Ticks snapped = (exact + kFrameGrid / 2) / kFrameGrid * kFrameGrid;
    const bool roundingOnly =
        std::fabs(static_cast<double>(snapped - exact)) <= static_cast<double>(exact) * 2.5e-7;
    return roundingOnly ? snapped : exact;
}

}  // namespace riposte::detail
