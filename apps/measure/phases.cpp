#include "measure/phases.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace riposte::measure {
namespace {

constexpr double kStill = 0.5;  // m/s
// Shares of a burst's peak speed.
constexpr double kFast = 0.5;
constexpr double kBrisk = 0.3;
constexpr double kFollowThrough = 0.12;
/// Keys are joined by straight turns, so a swing may dip for one key and go on.
constexpr double kLongestDip = 0.045;  // s
/// How long a strike may be only brisk, before and after its fast part.
constexpr double kLongestShoulder = 0.07;  // s
/// The share of the best burst's score that another needs, to be a strike too.
constexpr double kRival = 0.45;

/// A run of fast steps. Step i goes from sample i to sample i + 1.
struct Burst {
    int first = 0, peak = 0, last = 0;
};

int stepsIn(double seconds, const Track& track) {
    return std::max(1, static_cast<int>(std::lround(seconds * track.rate)));
}

std::vector<double> reachesOf(const Track& track) {
    std::vector<double> reaches(track.positions.size());
    for (int i = 0; i < std::ssize(reaches); ++i) reaches[i] = reachAt(track, i);
    return reaches;
}

/// A capture often starts with one frame of a T-pose. Leaving it is a jump, not a swing.
void dropOpeningJump(std::vector<double>& speeds, const Track& track) {
    constexpr double kLongestFrame = 1.0 / 24, kAfter = 0.1, kSuddenness = 8;
    const int frame = stepsIn(kLongestFrame, track);
    const int end = frame + stepsIn(kAfter, track);
    if (end > std::ssize(speeds)) return;
    const double after = *std::max_element(speeds.begin() + frame, speeds.begin() + end);
    for (int i = 0; i < frame && speeds[i] > kSuddenness * after; ++i) speeds[i] = 0;
}

/// Whether the point goes opposite ways in these two steps.
bool opposed(const Track& track, int one, int other) {
    const Vec3 *a = &track.positions[one], *b = &track.positions[other];
    return (a[1].x - a->x) * (b[1].x - b->x) + (a[1].y - a->y) * (b[1].y - b->y) +
               (a[1].z - a->z) * (b[1].z - b->z) <
           0;
}

/// Without a long, slow start, or a long, slow end that gains no ground.
Burst trimmed(Burst burst, const std::vector<double>& speeds, const std::vector<double>& reaches,
              const Track& track) {
    const int shoulder = stepsIn(kLongestShoulder, track);
    int first = burst.first, last = burst.last;
    while (speeds[first] < kFast * speeds[burst.peak]) ++first;
    while (speeds[last] < kFast * speeds[burst.peak] && reaches[last + 1] <= reaches[last]) --last;
    return {std::max(burst.first, first - shoulder), burst.peak,
            std::min(burst.last, last + shoulder)};
}

/// Fastest first. Each takes the steps around its peak that no faster one has.
std::vector<Burst> burstsOf(const std::vector<double>& speeds, const std::vector<double>& reaches,
                            const Track& track) {
    const int count = static_cast<int>(speeds.size());
    const int dip = stepsIn(kLongestDip, track);
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return speeds[a] > speeds[b]; });

    std::vector<bool> taken(count);
    const auto isFree = [&](int i) { return i >= 0 && i < count && !taken[i]; };
    std::vector<Burst> bursts;
    for (const int peak : order) {
        if (speeds[peak] < kStill) break;
        if (taken[peak]) continue;
        const auto edge = [&](int way) {
            int last = peak;
            for (int i = peak + way; isFree(i) && std::abs(i - last) <= dip; i += way) {
                if (speeds[i] < (i == last + way ? kBrisk : kFast) * speeds[peak]) continue;
                if (i != last + way && opposed(track, last, i)) break;
                last = i;
            }
            return last;
        };
        Burst burst{edge(-1), peak, edge(1)};
        // A thrust slows down before it is at full stretch.
        while (isFree(burst.last + 1) && speeds[burst.last + 1] >= kFollowThrough * speeds[peak] &&
               reaches[burst.last + 2] > reaches[burst.last + 1] &&
               !opposed(track, burst.last, burst.last + 1)) {
            ++burst.last;
        }
        // The slopes on either side are this burst's, and no bursts of their own.
        int low = burst.first, high = burst.last;
        while (isFree(low - 1) && speeds[low - 1] <= speeds[low]) --low;
        while (isFree(high + 1) && speeds[high + 1] <= speeds[high]) ++high;
        std::fill(taken.begin() + low, taken.begin() + high + 1, true);
        bursts.push_back(trimmed(burst, speeds, reaches, track));
    }
    return bursts;
}

Strike strikeOf(const Burst& burst, const std::vector<double>& speeds,
                const std::vector<double>& reaches, double rate) {
    Strike strike{.from = burst.first / rate,
                  .to = (burst.last + 1) / rate,
                  .peak = (burst.peak + 0.5) / rate,
                  .speed = speeds[burst.peak]};
    double nearest = reaches[burst.first];
    for (int i = burst.first; i <= burst.last + 1; ++i) {
        nearest = std::min(nearest, reaches[i]);
        if (reaches[i] - nearest <= strike.advance) continue;
        strike.advance = reaches[i] - nearest;
        strike.reach = reaches[i];
        strike.furthest = i / rate;
    }
    return strike;
}

/// Whether `early` only brings the point to where `late` starts from, as a stab levels its blade.
bool prepares(const Strike& early, const Strike& late, const std::vector<double>& reaches,
              double rate) {
    constexpr double kLongestPause = 1;  // s
    if (late.from < early.to || late.from > early.to + kLongestPause) return false;
    const double nearest = *std::min_element(reaches.begin() + std::lround(early.furthest * rate),
                                             reaches.begin() + std::lround(late.from * rate) + 1);
    return late.reach - early.reach > 2 * (early.reach - nearest) + 0.25 * late.advance;
}

}  // namespace

double reachAt(const Track& track, int sample) {
    const Vec3 at = track.positions[sample];
    if (track.body.size() != track.positions.size()) return at.z;
    return std::hypot(at.x - track.body[sample].x, at.z - track.body[sample].z);
}

double scoreOf(const Strike& strike) {
    const double reach = std::max(strike.reach, 0.0);
    return std::sqrt(strike.advance) * strike.speed * reach * reach;
}

std::vector<double> speedsOf(const Track& track) {
    std::vector<double> speeds;
    for (std::size_t i = 1; i < track.positions.size(); ++i) {
        const Vec3 a = track.positions[i - 1], b = track.positions[i];
        const double speed = std::hypot(b.x - a.x, b.y - a.y, b.z - a.z) * track.rate;
        speeds.push_back(std::isfinite(speed) ? speed : 0);
    }
    return speeds;
}

std::vector<Strike> findStrikes(const Track& track) {
    std::vector<double> speeds = speedsOf(track);
    dropOpeningJump(speeds, track);
    const std::vector<double> reaches = reachesOf(track);

    std::vector<Strike> strikes;
    double best = 0;
    for (const Burst& burst : burstsOf(speeds, reaches, track)) {
        strikes.push_back(strikeOf(burst, speeds, reaches, track.rate));
        best = std::max(best, scoreOf(strikes.back()));
    }
    std::erase_if(strikes, [&](const Strike& one) { return !(scoreOf(one) > kRival * best); });
    const std::vector<Strike> rivals = strikes;
    std::erase_if(strikes, [&](const Strike& one) {
        return std::any_of(rivals.begin(), rivals.end(), [&](const Strike& other) {
            return prepares(one, other, reaches, track.rate);
        });
    });
    std::sort(strikes.begin(), strikes.end(),
              [](const Strike& a, const Strike& b) { return a.from < b.from; });
    return strikes;
}

}  // namespace riposte::measure
