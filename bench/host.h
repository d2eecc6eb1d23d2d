// The game around an engine. What it does is the same for all, and is never timed.
#pragma once

#include <span>
#include <vector>

#include "battle.h"

namespace riposte::bench {

/// A fighter at one of the host's frames. After a cut nothing is swept from the frame before.
struct Placement {
    Position at;
    bool placeCut = false;
    bool poseCut = false;
};

struct HostFrame {
    std::vector<Placement> placements;
    std::vector<Transform> bones;  ///< In parent space, fighter after fighter.

    [[nodiscard]] std::span<const Transform> pose(std::size_t fighter) const {
        const std::size_t count = bones.size() / placements.size();
        return {bones.data() + fighter * count, count};
    }
};

/// What an engine is told for one step.
struct StepInput {
    int step = 0;
    const Cues* cues = nullptr;
    /// With clips: the fighters that come back on the far side as the step begins.
    std::vector<int> wrapping;
    /// With host poses: the frames at the step's start and end.
    HostFrame before;
    HostFrame after;
};

class Host {
public:
    Host(const Battle& battle, Poses poses);

    /// Steps come in order, from 0.
    const StepInput& prepare(int step);

private:
    void animate(int frame, HostFrame& out) const;

    const Battle* battle_;
    Poses poses_;
    StepInput input_;
};

}  // namespace riposte::bench
