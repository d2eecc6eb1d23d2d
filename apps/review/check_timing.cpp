// Compares a window with the strikes that its hitboxes make. Times are on the action's clock.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "measure/phases.h"
#include "review/checks.h"

namespace riposte::review {
namespace {

/// Seconds after a strike for which a window still counts as on it: a thrust at full stretch.
constexpr double kLate = 0.05;
/// Seconds by which a window may open before its strike, at most: a short wind-up allows
/// half of its length, but never under kBrief.
constexpr double kEarly = 0.2, kBrief = 0.1;
/// A blade is still below this share of its strike's speed.
constexpr double kStill = 0.1;
/// A lesser blow, such as a jab before a haymaker, comes this many metres forward, and reaches this
/// share of the way that the strike does.
constexpr double kBlowAdvance = 0.2, kBlowReach = 0.8;

std::vector<measure::Track> endsOf(const Track& track) {
    std::vector<measure::Track> ends(2, {.rate = kSampleRate});
    const auto narrow = [](Position p) {
        return Vec3{static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
    };
    for (const auto& [a, b] : track.ends) {
        ends[0].positions.push_back(narrow(a));
        ends[1].positions.push_back(narrow(b));
    }
    return ends;
}

/// The indices, first and one past the last, of the samples of `span`. There is at least one.
std::pair<std::ptrdiff_t, std::ptrdiff_t> samplesOf(Span span, std::ptrdiff_t count) {
    const auto first = std::min<std::ptrdiff_t>(std::lround(span.from * kSampleRate), count - 1);
    return {first,
            std::clamp<std::ptrdiff_t>(std::lround(span.to * kSampleRate), first + 1, count)};
}

double topSpeed(const measure::Track& point, Span span) {
    const std::vector<double> speeds = measure::speedsOf(point);
    if (speeds.empty()) return 0;
    const auto [first, end] = samplesOf(span, std::ssize(speeds));
    return *std::max_element(speeds.begin() + first, speeds.begin() + end);
}

/// The end of any of the window's hitboxes that has the fastest strike: a blade's tip.
std::optional<measure::Track> tipOf(const Performance& performance, int index) {
    std::optional<measure::Track> tip;
    double fastest = 0;
    for (const Track& track : performance.tracks) {
        if (track.window != index) continue;
        for (const measure::Track& end : endsOf(track)) {
            for (const measure::Strike& strike : measure::findStrikes(end)) {
                if (strike.speed <= fastest) continue;
                fastest = strike.speed;
                tip = end;
            }
        }
    }
    return tip;
}

/// Whether the point is thrown forward during `span`, nearly as far out as it ever is.
bool makesBlow(const measure::Track& point, Span span, const measure::Strike& strike) {
    if (topSpeed(point, span) < 2 * kStill * strike.speed) return false;
    double furthest = 0;
    for (const Vec3& at : point.positions)
        furthest = std::max<double>(furthest, std::hypot(at.x, at.z));
    const auto [first, end] = samplesOf(span, std::ssize(point.positions));
    double rearmost = HUGE_VAL;
    for (auto i = first; i < end; ++i) {
        const Vec3 at = point.positions[i];
        rearmost = std::min<double>(rearmost, at.z);
        if (at.z - rearmost >= kBlowAdvance && at.z >= kBlowReach * furthest) return true;
    }
    return false;
}

/// A blow to the side or the rear, which is about as fast and as long as the one in front.
bool strikesElsewhere(const measure::Track& point, Span span, const measure::Strike& strike) {
    const auto [first, end] = samplesOf(span, std::ssize(point.positions));
    return topSpeed(point, span) >= strike.speed / 2 &&
           std::any_of(point.positions.begin() + first, point.positions.begin() + end,
                       [&](Vec3 at) { return std::hypot(at.x, at.z) >= 0.9 * strike.reach; });
}

Span onClock(const Performance& performance, int window) {
    const Span open = performance.rehearsal.windows[window].open;
    return {open.from * performance.action().rate, open.to * performance.action().rate};
}

/// When the window's swing began: it may be the lingering part of one that was on time.
double swingStart(const Performance& performance, int window) {
    constexpr double kTouching = 1e-6;
    const std::vector<WindowDef>& windows = performance.rehearsal.action().windows;
    double start = onClock(performance, window).from;
    for (bool grew = true; grew;) {
        grew = false;
        for (int other = 0; other < std::ssize(windows); ++other) {
            const Span open = onClock(performance, other);
            if (windows[other].group != windows[window].group || open.from >= start ||
                open.to + kTouching < start) {
                continue;
            }
            start = open.from;
            grew = true;
        }
    }
    return start;
}

/// In the unit that the window is written in.
class Wording {
public:
    Wording(const WindowDef& window, double fps) : fps_(fps) {
        for (const auto& time : {window.from, window.to, window.at})
            inFrames_ |= time && time->inFrames;
    }

    [[nodiscard]] std::string when(Span span) const {
        const auto number = [&](double seconds) {
            return fmt::format("{:g}", inFrames_ ? std::round(seconds * fps_ * 10) / 10
                                                 : std::round(seconds * 1000) / 1000);
        };
        if (span.from == span.to)
            return inFrames_ ? fmt::format("at frame {}", number(span.from))
                             : fmt::format("at {} s", number(span.from));
        return inFrames_ ? fmt::format("from frame {} to {}", number(span.from), number(span.to))
                         : fmt::format("from {} to {} s", number(span.from), number(span.to));
    }

    /// The keys of a window that holds the strike, and ends with the action at the latest.
    [[nodiscard]] std::string advice(const measure::Strike& strike, double duration) const {
        constexpr double kNoise = 1e-3;
        const double grain = inFrames_ ? fps_ : 100;
        const double from = std::floor(strike.from * grain + kNoise);
        const double to =
            std::min(std::ceil(strike.to * grain - kNoise), std::floor(duration * grain + kNoise));
        return inFrames_ ? fmt::format(R"(Try from = "{:g}f", to = "{:g}f".)", from, to)
                         : fmt::format("Try from = {:g}, to = {:g}.", from / grain, to / grain);
    }

private:
    double fps_;
    bool inFrames_ = false;
};

}  // namespace

std::optional<Finding> checkTiming(const Performance& performance, int window) {
    const int index = performance.rehearsal.windows[window].index;
    // A blade that never strikes, such as a couched lance, is meant to be walked into.
    const std::optional<measure::Track> tip = tipOf(performance, index);
    if (!tip) return std::nullopt;
    const std::vector<measure::Strike> strikes = measure::findStrikes(*tip);
    const Span open = onClock(performance, window);
    const ActionDef& action = performance.action();
    const Wording wording(action.windows[index], action.fps);
    const auto found = [&](Finding::Kind kind, const std::string& what, const measure::Strike& s) {
        return Finding{
            kind,
            performance.matchup.action,
            index,
            performance.matchup.weapon,
            fmt::format("{} is open {}, {}.", performance.nameOf(index), wording.when(open), what),
            wording.advice(s, performance.rehearsal.length * action.rate)};
    };

    const double swingFrom = swingStart(performance, window);
    const auto met = std::ranges::find_if(strikes, [&](const measure::Strike& strike) {
        return open.to > strike.from && swingFrom < strike.to + kLate;
    });
    const auto gapTo = [&](const measure::Strike& strike) {
        return std::max(strike.from - open.to, open.from - strike.to);
    };
    const measure::Strike& strike =
        met != strikes.end() ? *met : *std::ranges::min_element(strikes, {}, gapTo);
    const double earliest = strike.from - std::clamp(strike.from / 2, kBrief, kEarly);
    const Span idle = met != strikes.end() ? Span{open.from, earliest} : open;
    if (idle.to < idle.from || makesBlow(*tip, idle, strike) ||
        strikesElsewhere(*tip, idle, strike))
        return std::nullopt;

    // A lunge moves a still blade, and a loop holds one out.
    const double speed = topSpeed(*tip, idle);
    const bool still = speed < kStill * strike.speed;
    if (still && (action.lunge || action.loop)) return std::nullopt;
    const std::string itsStrike =
        fmt::format("the strike is {}", wording.when({strike.from, strike.to}));
    if (met != strikes.end())
        return found(Finding::Kind::windUp, "so it can hit on the wind-up: " + itsStrike, strike);
    if (open.from < strike.from && !still)
        return found(Finding::Kind::windUp, "on the wind-up: " + itsStrike, strike);
    if (!still) return found(Finding::Kind::recovery, "on the recovery: " + itsStrike, strike);
    return found(Finding::Kind::still,
                 fmt::format("while it is all but still ({:.1f} m/s): {}, at {:.0f} m/s",
                             speed * action.rate, itsStrike, strike.speed * action.rate),
                 strike);
}

}  // namespace riposte::review
