// The screen's first stage: a box along each swing, from its clip's outline or the host's poses.
#include "combat/beat/screen.h"
#include "combat/state/simulation.h"

namespace riposte::detail {

void Screen::prefetchStrikeKernels() const {
    if (boxes_.size() < kWorthPrefetching) return;
    if (!posings_.empty()) {
        prefetchKernel(motion_.findBows, 9);
        prefetchKernel(motion_.wrapBows, 2);
        prefetchKernel(slabs_.fitBoxes, 2);
    }
    prefetchKernel(slabs_.carry, 4);
    prefetchKernel(slabs_.approach, 6);
}

bool Screen::boxStrike(int index) {
    const Simulation& sim = *sim_;
    const Strike& strike = strikes_[index];
    const ShapeSet& set = sim.shapes[strike.shapes];
    const bool bodyOnly = strike.profile != kNone && !sim.profiles[strike.profile].complex;
    if (set.fromEye || set.perFrame || bodyOnly || strike.clashes()) return false;
    const Glance& glance = sim.beat.glances[strike.actor];
    const Timeline& timeline = sim.actors[strike.actor].timeline;
    const auto addSweep = [&](const Slabs* box) {
        strikeOf_.push(index);
        boxes_.push({box, &glance.stance});
    };
    if (glance.posedUntil != kNever) {
        Posings::List* list =
            posings_.listOf(set.chain, {sim.catalog->rigs[glance.rig].def->scale, glance.layout});
        if (!list) return false;
        const auto addPosed = [&](PosePair poses) {
            list->add(poses, boxes_.size());
            addSweep(nullptr);
        };
        if (glance.limbs == Limbs::poses) {
            addPosed(glance.poses);
            return true;
        }
        SmallList<PosePair, kMostIntervals> intervals;
        if (!forEachInterval(timeline, strike.from, strike.to,
                             [&](PosePair poses) { intervals.push(poses); }))
            return false;
        std::ranges::for_each(intervals, addPosed);
        return true;
    }
    const int sweeps = boxes_.size();
    if (forEachEntry(sim, *outlines_, timeline, glance, strike.shapes, strike.from, strike.to,
                     [&](const Outline& outline, int entry) {
                         prefetch(&outline.box(entry), sizeof(Slabs));
                         addSweep(&outline.box(entry));
                     }))
        return true;
    if (memory_->failed) return false;
    strikeOf_.truncate(sweeps);
    boxes_.truncate(sweeps);
    return false;
}

void Screen::boxHostStrikes() {
    const Beat& beat = sim_->beat;
    hostBoxes_.clear();
    hostBlades_.clear();
    blades_.assign(boxes_.size(), {});
    posings_.run(motion_.findBows, [&](const Posings::Batch& batch) {
        // The sweeps point into it, so it moves only while it is empty.
        const int most = boxes_.size() + kMostLanes - hostBoxes_.size();
        if (!hostBoxes_.reserveMore(most) || !hostBlades_.reserveMore(most)) return;
        const auto count = static_cast<int>(batch.owners.size());
        std::array<float, kMostLanes> from{}, to{};
        std::uint64_t ofThisBeat = 0;
        for (int lane = 0; lane < count; ++lane) {
            const Strike& strike = strikes_[strikeOf_[batch.owners[lane]]];
            const bool isOfThisBeat = beat.glances[strike.actor].isPosedAt(beat.begin, beat.end);
            from[lane] = isOfThisBeat ? beat.shareAt(strike.from) : 0;
            to[lane] = isOfThisBeat ? beat.shareAt(strike.to) : 1;
            ofThisBeat |= std::uint64_t{isOfThisBeat} << lane;
        }
        Slabs* box = hostBoxes_.extend(count);
        motion_.padBows(batch.chain, batch.points, from.data(), to.data(), batch.spare);
        slabs_.fitBoxes(batch.spare, batch.chain.groupPoints.size(), box);
        BowCapsule* blade = hostBlades_.extend(count);
        motion_.wrapBows(batch.chain, batch.points, blade);
        for (int lane = 0; lane < count; ++lane) {
            const int sweep = batch.owners[lane];
            Strike& strike = strikes_[strikeOf_[sweep]];
            const Slabs::Slab& slab = box->slabs[0];
            const bool isSound = within(slab.half, kLargestBoneValue);
            if (!isSound) misposed.push(strike.actor);
            strike.vetted =
                isSound && within(slab.middle, kLargestBoneValue) && (ofThisBeat >> lane & 1U) != 0;
            if (strike.vetted) blades_[sweep] = {blade, from[lane], to[lane]};
            boxes_[sweep].box = box++;
            ++blade;
        }
    });
}

void Screen::boxStrikes(std::span<const int> lot, Array<Ask>& asks) {
    const Simulation& sim = *sim_;
    const Beat& beat = sim.beat;
    strikeOf_.clear();
    boxes_.clear();
    forEachAhead(
        static_cast<int>(lot.size()), 8,
        [&](int i) { prefetch(&strikes_[lot[i]], offsetof(Strike, window)); },
        [&](int i) {
            prefetch(&beat.glances[strikes_[lot[i]].actor], sizeof(Glance));
            prefetchLine(&beat.middles[strikes_[lot[i]].actor]);
        },
        [&](int i) {
            Strike& strike = strikes_[lot[i]];
            strike.reach = {};
            strike.rough = strike.vetted = false;
            metStalePose |= beat.glances[strike.actor].posedUntil < strike.to;
            if (strike.from >= strike.to) return;
            if (!boxStrike(lot[i])) {
                asks.push({lot[i], beat.begin});
            } else if (sim.shapes[strike.shapes].meetsLevel && !sim.level.empty() &&
                       !sim.hostLevel) {
                asks.push({.strike = lot[i], .from = beat.begin, .levelOnly = true});
            }
        });
    prefetchStrikeKernels();
    boxHostStrikes();
}

}  // namespace riposte::detail
