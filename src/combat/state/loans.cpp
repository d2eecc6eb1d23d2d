#include "combat/state/loans.h"

#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// Lets go of an actor's poses that were lent for times up to `lentUpTo`.
bool recallPoses(Simulation& sim, int slot, Ticks lentUpTo) {
    sim.beat.glances[slot].until = Glance::kStale;
    Timeline& timeline = sim.actors[slot].timeline;
    const int firstKept = timeline.firstKeptPose(sim.horizon());
    bool whole = true;
    for (int i = 0; i < timeline.poseCount; ++i) {
        PoseKey& key = timeline.poseKeys[i];
        if (!key.lent || key.since > lentUpTo) continue;
        // One that is past is still read if the pose after it has yet to be bounded.
        if (i < firstKept) {
            key.lent = timeline.rig->restPose.data();
            continue;
        }
        const void* pose = timeline.poseOf(key);
        if (pose != key.lent) sim.beat.misposed.push(slot);
        whole &= timeline.copyLentPose(key, pose);
    }
    return whole;
}

}  // namespace

bool Loans::reserve(int loans, int slots) {
    while (pages_.size() * kPageSize < slots) {
        if (!pages_.push(Array<Account>(*memory_))) return false;
    }
    if (!newer_.reserveMore(slots - newer_.size()) || !older_.reserveMore(slots - older_.size()))
        return false;
    while (newer_.size() < slots) {
        newer_.push(kNoLoan);
        older_.push(kNoLoan);
    }
    return unrenewed.assign(loans, 0);
}

Loans::Account* Loans::openAccount(std::uint32_t slot) {
    Array<Account>& page = pages_[static_cast<int>(slot / kPageSize)];
    if (page.empty()) page.assign(kPageSize, {});
    return ledger().accountOf(slot);
}

void Loans::clear() {
    newer_.clear();
    older_.clear();
}

bool Loans::endStep(Simulation& sim) {
    const Ticks horizon = sim.horizon();
    const Ticks* newer = newer_.data();
    const Ticks* older = older_.data();
    const int slots = older_.size();
    // Negative where older < newer <= horizon, so that a later pose has made the loan needless.
    // That is nearly always so for everyone, and signs tell it with no branch.
    const auto need = [=](int slot) {
        return (older[slot] - newer[slot]) & (newer[slot] - horizon - 1);
    };
    Ticks anyNeed = -1;
    for (int slot = 0; slot < slots; ++slot) anyNeed &= need(slot);
    bool whole = true;
    for (int slot = 0; slot < slots && anyNeed >= 0; ++slot) {
        if (need(slot) >= 0 && older[slot] != kNoLoan) whole &= recallPoses(sim, slot, older[slot]);
    }
    std::swap(older_, newer_);
    std::ranges::fill(newer_, kNoLoan);
    return whole;
}

}  // namespace riposte::detail
