// Stands in for a game engine's animation system, for --host-poses.
#pragma once

#include <string>
#include <vector>

#include "scenes/stage.h"
#include "scenes/steps.h"

namespace riposte::scenes {

/// Plays the scene with clips in a twin world that runs just ahead, and copies its poses.
class Animator {
public:
    static Result<Animator> create(const Scene& scene, WorldDef def, double longestStep);

    /// Gives each actor that has bones its poses for the step from `from` to `to`: one on each
    /// side of every jump, and one at the end.
    Status pose(Stage& stage, Ticks from, Ticks to);

private:
    struct Puppet {
        std::string key;
        ActorId twin;
        std::vector<Transform> bones;
        Ticks posed = -1;  ///< The time of the last pose given.
    };

    explicit Animator(Stage twin) : twin_(std::move(twin)) {}
    Status poseOne(Stage& stage, Puppet& puppet, Ticks from, Ticks to);

    Stage twin_;
    std::vector<Puppet> puppets_;
};

}  // namespace riposte::scenes
