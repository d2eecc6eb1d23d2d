// Where a run's steps end, in whole ticks, so that no number of steps drifts.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <random>

#include "riposte/math.h"

namespace riposte::scenes {

using Ticks = std::int64_t;

inline Ticks toTicks(double seconds) { return std::llround(seconds * kTicksPerSecond); }
inline double toSeconds(Ticks ticks) { return static_cast<double>(ticks) / kTicksPerSecond; }

class Steps {
public:
    /// With no `hz` the steps are uneven, and the same on every run.
    Steps(std::optional<double> hz, double duration) : hz_(hz), last_(toTicks(duration)) {}

    [[nodiscard]] bool done() const { return now_ >= last_; }
    [[nodiscard]] Ticks now() const { return now_; }
    [[nodiscard]] double longest() const { return hz_ ? 1 / *hz_ : kLongestUneven; }

    /// Takes a step, and returns its length.
    Ticks advance() {
        const Ticks from = now_;
        now_ =
            std::min(last_, hz_ ? toTicks(static_cast<double>(++count_) / *hz_) : from + uneven());
        return now_ - from;
    }

private:
    static constexpr double kShortestUneven = 0.0005;
    static constexpr double kLongestUneven = 0.125;

    /// Mostly short, with now and then a hitch. The standard fixes this engine's numbers.
    Ticks uneven() {
        const double u =
            static_cast<double>(random_()) / static_cast<double>(std::minstd_rand::max());
        return toTicks(kShortestUneven + (kLongestUneven - kShortestUneven) * u * u * u);
    }

    std::optional<double> hz_;
    Ticks last_;
    Ticks now_ = 0;
    std::int64_t count_ = 0;
    std::minstd_rand random_{20'240'229};
};

}  // namespace riposte::scenes
