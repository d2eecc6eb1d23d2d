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
        const int firstKept = timeline.firstKeptPose(horizon);
        for (int i = 0; i < timeline.poseCount; ++i) {
            PoseKey& key = timeline.poseKeys[i];
            if (!key.lent || key.since > since) continue;
            // One that is past is still read if the pose after it has yet to be bounded.
            if (i < firstKept) key.lent = timeline.rig->restPose.data();
            if (i >= firstKept) whole &= timeline.copyLentPose(key);
        }
    }
    std::swap(older_, newer_);
    newer_.clear();
    return whole;
}

}  // namespace riposte::detail
