#include "combat/state/loans.h"

#include "combat/state/simulation.h"

namespace riposte::detail {

bool Loans::reserve(int loans, int slots) {
    while (pages_.size() * kPageSize < slots) {
        Array<Account> page(*memory_);
        if (!page.assign(kPageSize, {}) || !pages_.push(std::move(page))) return false;
    }
    if (!newer_.reserveMore(slots - newer_.size()) || !older_.reserveMore(slots - older_.size()))
        return false;
    while (newer_.size() < slots) {
        newer_.push(kNoLoan);
        older_.push(kNoLoan);
    }
    return refused.assign(loans, 0);
}

void Loans::clear() {
    newer_.clear();
    older_.clear();
}

bool Loans::endStep(Simulation& sim) {
    bool whole = true;
    const Ticks horizon = sim.horizon();
    const Ticks* newer = newer_.data();
    const std::span older = older_.span();
    // Nearly always a later pose has made each of them needless. Signs tell that with no branch.
    const auto negativeIfNeedless = [=](std::size_t slot) {
        return (older[slot] - newer[slot]) & (newer[slot] - horizon - 1);
    };
    Ticks ofAll = -1;
    for (std::size_t slot = 0; slot < older.size(); ++slot) ofAll &= negativeIfNeedless(slot);
    for (const Ticks& since : ofAll < 0 ? older.first(0) : older) {
        const auto slot = static_cast<int>(&since - older.data());
        if (negativeIfNeedless(slot) < 0 || since == kNoLoan) continue;
        sim.beat.glances[slot].until = Glance::kStale;
        Timeline& timeline = sim.actors[slot].timeline;
        const int firstKept = timeline.firstKeptPose(horizon);
        for (int i = 0; i < timeline.poseCount; ++i) {
            PoseKey& key = timeline.poseKeys[i];
            if (!key.lent || key.since > since) continue;
            // One that is past is still read if the pose after it has yet to be bounded.
            if (i < firstKept) {
                key.lent = timeline.rig->restPose.data();
                continue;
            }
            const Transform* pose = timeline.poseOf(key);
            if (pose != key.lent) sim.beat.misposed.push(slot);
            whole &= timeline.copyLentPose(key, pose);
        }
    }
    std::swap(older_, newer_);
    std::ranges::fill(newer_, kNoLoan);
    return whole;
}

}  // namespace riposte::detail
