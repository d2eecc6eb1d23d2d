#include "combat/state/loans.h"

#include "combat/state/simulation.h"

namespace riposte::detail {

bool Loans::endStep(Simulation& sim) {
    bool whole = true;
    const Ticks horizon = sim.horizon();
    for (const auto [slot, since] : older_) {
        // Nearly always a later pose has made this one needless, and the actor is not looked at.
        if (accounts[slot].latest > since && accounts[slot].latest <= horizon) continue;
        sim.beat.glances[slot].until = Glance::kStale;
        Timeline& timeline = sim.actors[slot].timeline;
        for (int i = timeline.firstKeptPose(horizon); i < timeline.poseCount; ++i) {
            PoseKey& key = timeline.poseKeys[i];
            if (key.lent && key.since <= since) whole &= timeline.copyLentPose(key);
        }
    }
    std::swap(older_, newer_);
    newer_.clear();
    return whole;
}

}  // namespace riposte::detail
