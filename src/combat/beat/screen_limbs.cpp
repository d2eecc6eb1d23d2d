// The screen's last test: a swing's box against a thick capsule around each limb.
#include <numeric>

#include "combat/beat/screen.h"
#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// False for NaN too.
bool holds(const Box& outer, const Box& inner) {
    const Vec3 below = outer.lo - inner.lo;
    const Vec3 above = inner.hi - outer.hi;
    return std::max({below.x, below.y, below.z, above.x, above.y, above.z}) <= kContactGap;
}

}  // namespace

inline void Screen::seat(int pair, const Glance& glance, PosePair poses, int sitter) {
    Sitting* sitting = sitters_.reserveMore(1) ? sittings_.extend(1) : nullptr;
    if (!sitting) return;
    const int index = sittings_.size() - 1;
    // Written whether it is new or not, since a branch on that could not be predicted.
    const bool isNew = sitter == sitters_.size();
    *sitters_.end() = {poses, &glance, pairs_[pair].owner, index, 0};
    sitters_.resize(sitters_.size() + (isNew ? 1 : 0));
    *sitting = {pair, std::exchange(sitters_[sitter].firstSitting, index)};
    ++sitters_[sitter].sittings;
}

void Screen::listLimbs(int pair) {
    const Simulation& sim = *sim_;
    const int target = pairs_[pair].owner;
    const bool isPast = sim.beat.longestDelay > 0 && pastGlanceOf_[pair] != kNone;
    const Glance& glance = isPast ? pastGlances_[pastGlanceOf_[pair]] : sim.beat.glances[target];
    if (glance.limbs == Limbs::poses && !glance.guarded && !isPast) {
        const int sitter = notes_[target] == kNone ? sitters_.size() : notes_[target];
        notes_[target] = sitter;
        seat(pair, glance, glance.poses, sitter);
        return;
    }
    const Strike& strike = strikeOfPair(pair);
    const Ticks from = strike.from - (isPast ? strike.viewDelay : 0);
    const Ticks to = strike.to - (isPast ? strike.viewDelay : 0);
    const Timeline& timeline = sim.actors[target].timeline;
    const auto addPosed = [&](PosePair poses) { seat(pair, glance, poses, sitters_.size()); };
    const auto addFitting = [&](const Outline& outline, int entry) {
        fittings_.push({pair, outline.capsuleCount(), outline.capsules(entry)});
    };
    const bool listed = !glance.guarded && (glance.posedUntil != kNever
                                                ? forEachInterval(timeline, from, to, addPosed)
                                                : forEachEntry(sim, *outlines_, timeline, glance,
                                                               kNone, from, to, addFitting));
    if (!listed) parts_[pair] = kAllParts;
}

void Screen::tryClipLimbs() {
    constexpr int kLookAhead = 8;
    for (int i = 0; i < fittings_.size(); ++i) {
        if (i + kLookAhead < fittings_.size())
            prefetch(fittings_[i + kLookAhead].capsules, sizeof(float) * kCapsuleRows * kMostLanes);
        const auto [pair, count, capsules] = fittings_[i];
        parts_[pair] |= slabs_.oneBox(seen_[pair], capsules, Outline::rowLengthFor(count), count);
    }
    fittings_.clear();
}

/// A vector of sitters takes as many rounds as the busiest, so they go in order of their sittings.
void Screen::poseSitters() {
    if (memory_->failed || !sitterOrder_.resize(sitters_.size())) {
        std::ranges::fill(notes_, kNone);
        return;
    }
    static constexpr int kClasses = 4;
    const auto classOf = [](const Sitter& sitter) {
        return std::min(sitter.sittings, kClasses) - 1;
    };
    std::array<int, kClasses + 1> starts{};
    for (const Sitter& sitter : sitters_) {
        ++starts[classOf(sitter) + 1];
        notes_[sitter.target] = kNone;
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (int i = 0; i < sitters_.size(); ++i) sitterOrder_[starts[classOf(sitters_[i])]++] = i;
    for (const int index : sitterOrder_) {
        const Rig& rig = sim_->catalog->rigs[sitters_[index].glance->rig];
        pose(rig.hurt.chain, rig.def->scale, sitters_[index].poses, index);
    }
}

void Screen::tryHostLimbs() {
    forEachPosed([&](const Chain& chain, std::span<const int> sitters, const float* chords,
                     float* capsules) {
        std::array<Box, kMostLanes> filled;
        motion_.thickenChords(chain, chords, capsules);
        motion_.measureChords(chain, chords, filled.data());
        std::array<int, kMostLanes> next;
        int rounds = 0;
        for (std::size_t lane = 0; lane < sitters.size(); ++lane) {
            const Sitter& sitter = sitters_[sitters[lane]];
            next[lane] = sitter.firstSitting;
            rounds = std::max(rounds, sitter.sittings);
            if (sitter.glance->promised && !holds(sitter.glance->stance.box, filled[lane]))
                misposed.push(sitter.target);
        }
        for (; rounds > 0; --rounds) {
            std::array<const Slabs*, kMostLanes> boxes;
            std::array<std::uint64_t, kMostLanes> entering;
            for (std::size_t lane = 0; lane < sitters.size(); ++lane)
                boxes[lane] = &seen_[sittings_[next[lane]].pair];
            slabs_.manyBoxes(boxes.data(), static_cast<int>(sitters.size()), capsules,
                             chain.groups.size(), entering.data());
            for (std::size_t lane = 0; lane < sitters.size(); ++lane) {
                const Sitting& sitting = sittings_[next[lane]];
                parts_[sitting.pair] |= entering[lane];
                next[lane] = sitting.next;
            }
        }
    });
    sitters_.clear();
    sittings_.clear();
}

}  // namespace riposte::detail
