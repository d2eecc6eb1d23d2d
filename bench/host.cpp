#include "host.h"

#include <utility>

namespace riposte::bench {

Host::Host(const Battle& battle, Poses poses) : battle_(&battle), poses_(poses) {
    if (poses == Poses::host) animate(0, input_.after);
}

const StepInput& Host::prepare(int step) {
    input_.step = step;
    input_.cues = &battle_->cues(step);
    if (poses_ == Poses::host) {
        std::swap(input_.before, input_.after);
        animate(step + 1, input_.after);
        return input_;
    }
    input_.wrapping.clear();
    for (int fighter = 0; fighter < std::ssize(battle_->fighters()); ++fighter) {
        if (battle_->wrapsAt(fighter, step)) input_.wrapping.push_back(fighter);
    }
    return input_;
}

void Host::animate(int frame, HostFrame& out) const {
    out.placements.clear();
    out.bones.clear();
    for (int fighter = 0; fighter < std::ssize(battle_->fighters()); ++fighter) {
        out.placements.push_back({battle_->placeAt(fighter, frame),
                                  battle_->wrapsAt(fighter, frame),
                                  frame > 0 && battle_->cutsIn(fighter, frame - 1)});
        const auto pose = battle_->kit().pose(battle_->playingAt(fighter, frame * kSubSteps));
        out.bones.insert(out.bones.end(), pose.begin(), pose.end());
    }
}

}  // namespace riposte::bench
