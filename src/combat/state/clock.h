#pragma once

#include <algorithm>

#include "math/ticks.h"

namespace riposte::detail {

/// A clock that runs at some rate against the world's. It is computed from an anchor and never
/// summed, so it does not matter how often it is read.
struct Clock {
    Ticks anchor = 0;    ///< World time.
    Ticks position = 0;  ///< What it read then.
    double rate = 1;

    [[nodiscard]] Ticks at(Ticks time) const {
        if (rate == 1) return position + (time - anchor);
        const double run = static_cast<double>(time - anchor) * rate;
        return position + static_cast<Ticks>(std::clamp(run, -kLongestRun, kLongestRun));
    }

    /// The first world time, from its anchor on, at which it reads `reading` or more; or kNever.
    [[nodiscard]] Ticks timeOf(Ticks reading) const {
        if (reading <= position) return anchor;
        if (reading >= kNever || rate == 0) return kNever;
        if (rate == 1) return anchor + (reading - position);
        const double wait = static_cast<double>(reading - position) / rate;
        if (wait >= kLongestRun) return kNever;
        Ticks time = anchor + static_cast<Ticks>(wait);
        while (at(time) < reading) ++time;
        return time;
    }

    void setRate(Ticks now, double newRate) {
        if (newRate != rate) *this = {now, at(now), newRate};
    }

    friend bool operator==(const Clock&, const Clock&) = default;

private:
    static constexpr double kLongestRun = 0x1p59;
};

}  // namespace riposte::detail
