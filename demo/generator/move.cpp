#include "move.h"

#include <utility>

namespace riposte::demo {
namespace {

/// The harmonic mean of the slopes on both sides, or 0 where the value turns back.
glm::dvec3 slopeAt(const std::vector<Key>& keys, std::size_t index) {
    glm::dvec3 slope(0);
    if (index == 0 || index + 1 == keys.size()) return slope;
    const auto after = [&](std::size_t i) {
        return (keys[i + 1].value - keys[i].value) / (keys[i + 1].frame - keys[i].frame);
    };
    const glm::dvec3 in = after(index - 1);
    const glm::dvec3 out = after(index);
    for (int axis = 0; axis < 3; ++axis) {
        if (in[axis] * out[axis] > 0) slope[axis] = 2 / (1 / in[axis] + 1 / out[axis]);
    }
    return slope;
}

glm::dvec3 valueAt(const std::vector<Key>& keys, double frame) {
    std::size_t i = 0;
    while (i + 2 < keys.size() && keys[i + 1].frame <= frame) ++i;
    const double span = keys[i + 1].frame - keys[i].frame;
    const double u = (frame - keys[i].frame) / span;
    return glm::mix(keys[i].value, keys[i + 1].value, u * u * (3 - 2 * u)) +
           (slopeAt(keys, i) * (1 - u) - slopeAt(keys, i + 1) * u) * (span * u * (1 - u));
}

}  // namespace

Move keyed(std::string name, int frames, std::vector<Track> tracks) {
    const Controls ready;
    for (Track& track : tracks) {
        track.keys.insert(track.keys.begin(), Key{0, ready.*track.control});
        if (track.keys.back().frame < frames) {
            track.keys.push_back({static_cast<double>(frames), ready.*track.control});
        }
    }
    return {std::move(name), frames, [tracks = std::move(tracks)](double frame) {
                Controls controls;
                for (const Track& track : tracks) {
                    controls.*track.control = valueAt(track.keys, frame);
                }
                return controls;
            }};
}

}  // namespace riposte::demo
