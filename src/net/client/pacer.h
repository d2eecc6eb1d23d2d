// A client's two times on the server's clock. Its own actor runs just far enough ahead that its
// commands arrive when they are due; the others are drawn just far enough behind that their
// snapshots have come. Both drift to where they should be, too slowly to see.
#pragma once

#include <cmath>
#include <utility>

#include "net/timing.h"
#include "net/wire/channel.h"

namespace riposte::net {

/// All are seconds.
class Pacer {
public:
    explicit Pacer(double interval = 0) : interval_(interval) {}

    /// `clock` is the client's own. The server keeps one view delay for a whole swing, so while
    /// `swinging` the client does too.
    void advance(double clock, double step, const Channel& channel, bool swinging) {
        const double ahead = channel.lagThere().value_or(0) + usualStep(step) + kInputMargin;
        const double behind = channel.lagHere().value_or(0) + interval_ + kSnapshotMargin;
        const bool first = !std::exchange(started_, true);
        drift(offset_, ahead, kClockDrift * step, first);
        now_ = std::max(now_, clock + offset_);
        const double wanted = std::max(offset_ + behind, 0.0);
        if (std::fabs(wanted - delay_) > kSteady) settling_ = true;
        if (first || (settling_ && !swinging)) drift(delay_, wanted, kDelayDrift * step, first);
        if (delay_ == wanted) settling_ = false;
    }

    [[nodiscard]] double now() const { return now_; }
    [[nodiscard]] float delay() const { return static_cast<float>(delay_); }

private:
    /// Shares of the time that passes.
    static constexpr double kClockDrift = 0.05, kDelayDrift = 0.1;
    /// A delay that is off by less is left alone, and any time that is off by more is set outright.
    static constexpr double kSteady = 0.01, kFarOff = 0.3;

    static void drift(double& value, double to, double most, bool outright) {
        outright |= std::fabs(to - value) > kFarOff;
        value = outright || std::fabs(to - value) <= most ? to
                                                          : value + std::copysign(most, to - value);
    }
    /// A command leaves at the end of the step in which it is given.
    double usualStep(double step) {
        steps_.add(std::min(step, kSlowestFrame));
        return steps_.value().value_or(step);
    }

    double interval_;
    bool started_ = false;
    bool settling_ = false;
    double offset_ = 0;
    double delay_ = 0;
    double now_ = 0;
    HighWater steps_;
};

}  // namespace riposte::net
