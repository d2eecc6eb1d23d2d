#include "combat/state/loans.h"

namespace riposte::detail {

void Loans::endStep(Array<Actor>& actors, Ticks horizon) {
    for (const auto [slot, since] : older_) {
        // Nearly always a later pose has made this one needless, and the actor is not looked at.
        if (latest_[slot] > since && latest_[slot] <= horizon) continue;
        Timeline& timeline = actors[slot].timeline;
        for (int i = timeline.firstKeptPose(horizon); i < timeline.poseCount; ++i) {
            PoseKey& key = timeline.poseKeys[i];
            if (key.lent && key.since <= since) timeline.copyLentPose(key);
        }
    }
    std::swap(older_, newer_);
    newer_.clear();
}

}  // namespace riposte::detail
