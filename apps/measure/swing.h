// One point's way through one clip: what `riposte inspect --clip --bone` measures.
#pragma once

#include <optional>
#include <string>

#include "measure/playback.h"

namespace riposte::measure {

/// What is left empty is chosen: the first attack, the limb that strikes, the tip of a held blade.
struct SwingQuery {
    std::string clip;
    std::string bone;
    std::optional<Vector> offset = {};
};

struct Swing {
    struct Sample {
        Vec3 at;           ///< In the actor's frame.
        double speed = 0;  ///< The highest from this frame to the next, in m/s.
    };
    struct Phase {
        std::string_view name;  ///< "wind-up", "strike" or "recovery".
        Window frames;
    };

    int clip = 0;
    double fps = 60;
    Point point;
    std::string tracked;  ///< What the point is, in words.
    int rootMotion = -1;  ///< The bone whose travel is left out of the positions.
    std::vector<Sample> frames;
    std::vector<Strike> strikes;
    std::vector<Phase> phases;  ///< From the first frame to the last. None without a strike.
};

Result<Swing> measureSwing(const Character& character, const Anatomy& anatomy,
                           const SwingQuery& query);

}  // namespace riposte::measure
