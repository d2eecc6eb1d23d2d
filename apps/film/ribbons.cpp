// For each piece of a capsule's path the core draws a rung, then the path of one end, then that of
// the other. An end that stands still has no lines.
#include <algorithm>
#include <cmath>

#include "film/reel.h"

namespace riposte::film {
namespace {

/// Metres. Two pieces of one path meet within their errors.
constexpr double kSeam = 0.003;

struct Stop {
    double t;
    Position at;
};

double distance(Position a, Position b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

/// Takes from `lines` those that go on from `start`.
std::vector<Stop> follow(std::span<const DebugShape>& lines, Stop start) {
    std::vector<Stop> path{start};
    for (; !lines.empty() && lines[0].a == path.back().at && lines[0].t > path.back().t;
         lines = lines.subspan(1))
        path.push_back({lines[0].t, lines[0].b});
    return path;
}

Position along(const std::vector<Stop>& path, double t) {
    const auto next = std::ranges::lower_bound(path, t, {}, &Stop::t);
    if (next == path.begin() || next == path.end())
        return (next == path.end() ? path.back() : *next).at;
    const Position from = next[-1].at, to = next->at;
    const double share = (t - next[-1].t) / (next->t - next[-1].t);
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
            std::lerp(from.z, to.z, share)};
}

Ribbon& ribbonFor(const DebugShape& rung, std::vector<Ribbon>& ribbons) {
    const auto continued =
        std::find_if(ribbons.rbegin(), ribbons.rend(), [&](const Ribbon& ribbon) {
            const Rung& last = ribbon.rungs.back();
            return ribbon.actor == rung.actor && ribbon.color == rung.color &&
                   std::fabs(last.t - rung.t) < 1e-6 && distance(last.a, rung.a) < kSeam &&
                   distance(last.b, rung.b) < kSeam;
        });
    if (continued != ribbons.rend()) return *continued;
    return ribbons.emplace_back(Ribbon{rung.actor, rung.color, {{rung.a, rung.b, rung.t}}});
}

}  // namespace

void weave(std::span<const DebugShape> trails, std::vector<Ribbon>& ribbons) {
    while (!trails.empty()) {
        const DebugShape& rung = trails[0];
        trails = trails.subspan(1);
        const std::vector<Stop> first = follow(trails, {rung.t, rung.a});
        const std::vector<Stop> second = follow(trails, {rung.t, rung.b});
        const std::vector<Stop>& finer = first.size() > second.size() ? first : second;
        if (finer.size() == 1 || rung.a == rung.b) continue;
        Ribbon& ribbon = ribbonFor(rung, ribbons);
        for (const Stop& stop : std::span(finer).subspan(1))
            ribbon.rungs.push_back({along(first, stop.t), along(second, stop.t), stop.t});
    }
}

}  // namespace riposte::film
