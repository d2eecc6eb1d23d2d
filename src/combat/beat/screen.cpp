#include "combat/beat/screen.h"

#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

constexpr std::uint64_t kAllParts = ~std::uint64_t{0};

/// Calls visit(outline, entry) for the entries that cover a clip-driven actor's hitboxes `shapes`,
/// or its hurtboxes for kNone. False if it cannot.
template <class Visit>
bool forEachEntry(const Simulation& sim, OutlineCache& outlines, int actor, int shapes, Ticks from,
                  Ticks to, Visit visit) {
    const Glance& glance = sim.beat.glances[actor];
    const Rig& rig = sim.catalog->rigs[glance.rig];
    const auto cover = [&](int clip, const Clock& clock, Ticks first, Ticks end) {
        const Outline* outline = outlines.find(rig, glance.rig, clip, shapes,
                                               shapes == kNone ? rig.hurt : sim.shapes[shapes]);
        return outline && outline->cover(std::max(clock.at(first), Ticks{0}), clock.at(end),
                                         [&](int entry) { visit(*outline, entry); });
    };
    if (glance.limbs == Limbs::clip) return cover(glance.clip, glance.clock, from, to);
    return forEachLook(sim.actors[actor].timeline, from, to,
                       [&](const Look& look, Ticks first, Ticks end) {
                           return look.playsAsBakedAt(first) &&
                                  cover(look.playing.clip, look.playing.clock, first, end);
                       });
}

/// Calls visit with each pair of poses that a host-posed actor moves between. False if it cannot.
template <class Visit>
bool forEachPosePair(const Simulation& sim, int actor, Ticks from, Ticks to, Visit visit) {
    const Glance& glance = sim.beat.glances[actor];
    if (glance.limbs != Limbs::poses)
        return forEachInterval(sim.actors[actor].timeline, from, to, visit);
    visit(glance.poses);
    return true;
}

/// False for NaN too.
bool holds(const Box& outer, const Box& inner) {
    const Vec3 below = outer.lo - inner.lo;
    const Vec3 above = inner.hi - outer.hi;
    return std::max({below.x, below.y, below.z, above.x, above.y, above.z}) <= kContactGap;
}

}  // namespace

Screen::Screen(Memory& memory, Simd simd)
    : outlines(memory, simd),
      misposed(memory),
      motion_(motionKernels(simd)),
      slabs_(slabKernels(simd)),
      strikeOf_(memory),
      boxes_(memory),
      hostBoxes_(memory),
      carried_(memory),
      extents_(memory),
      search_(memory),
      pairs_(memory),
      sweepOf_(memory),
      seen_(memory),
      parts_(memory),
      entering_(memory),
      fittings_(memory),
      posings_(memory),
      chords_(memory),
      capsules_(memory) {}

void Screen::pose(const Chain& chain, float boneScale, PosePair poses, int owner) {
    Posing* posing =
        findIf(posings_, [&](const Posing& p) { return p.chain == &chain || p.chain == nullptr; });
    if (!posing) {
        if (!posings_.push(Posing(sim_->memory))) return;
        posing = &posings_.back();
    }
    posing->chain = &chain;
    posing->boneScale = boneScale;
    posing->poses.push(poses);
    posing->owners.push(owner);
}

template <class Use>
void Screen::forEachPosed(Use use) {
    const auto lanes = static_cast<std::size_t>(motion_.lanes);
    for (Posing& posing : posings_) {
        const Chain* chain = std::exchange(posing.chain, nullptr);
        const std::span<const PosePair> poses = posing.poses.span();
        const bool ready =
            chain && chords_.resize(chain->points.size() * kChordRows * motion_.lanes) &&
            capsules_.resize(chain->groupPoints.size() * kCapsuleRows * motion_.lanes);
        for (std::size_t first = 0; ready && first < poses.size() && !sim_->memory.failed;
             first += lanes) {
            const std::size_t left = poses.size() - first;
            motion_.findChords(*chain, posing.boneScale,
                               poses.subspan(first, std::min(left, 2 * lanes)), chords_.data());
            use(*chain, posing.owners.span().subspan(first, std::min(left, lanes)));
        }
        posing.poses.clear();
        posing.owners.clear();
    }
}

bool Screen::boxStrike(int index) {
    const Simulation& sim = *sim_;
    const Strike& strike = sim.beat.strikes[index];
    const ShapeSet& set = sim.shapes[strike.shapes];
    const bool bodyOnly = strike.profile != kNone && !sim.profiles[strike.profile].complex;
    if (set.fromEye || set.perFrame || bodyOnly || strike.viewDelay > 0 || strike.clashes() ||
        (set.meetsLevel && !sim.level.empty())) {
        return false;
    }
    const Glance& glance = sim.beat.glances[strike.actor];
    const auto addSweep = [&](const Slabs* box) {
        strikeOf_.push(index);
        boxes_.push({box, &glance.stance});
    };
    if (glance.posedUntil != kNever) {
        SmallList<PosePair, kMostIntervals> intervals;
        if (!forEachPosePair(sim, strike.actor, strike.from, strike.to,
                             [&](PosePair poses) { intervals.push(poses); }))
            return false;
        for (const PosePair poses : intervals) {
            pose(set.chain, sim.catalog->rigs[glance.rig].def->scale, poses, boxes_.size());
            addSweep(nullptr);
        }
        return true;
    }
    const int sweeps = boxes_.size();
    if (forEachEntry(sim, outlines, strike.actor, strike.shapes, strike.from, strike.to,
                     [&](const Outline& outline, int entry) {
                         prefetch(&outline.box(entry), sizeof(Slabs));
                         addSweep(&outline.box(entry));
                     }))
        return true;
    if (sim.memory.failed) return false;
    strikeOf_.truncate(sweeps);
    boxes_.truncate(sweeps);
    return false;
}

void Screen::boxHostStrikes() {
    // The sweeps point into it, so it must not move.
    hostBoxes_.clear();
    hostBoxes_.reserveMore(boxes_.size() + kMostLanes);
    forEachPosed([&](const Chain& chain, std::span<const int> sweeps) {
        Slabs* box = hostBoxes_.extend(static_cast<int>(sweeps.size()));
        motion_.padChords(chain, chords_.data(), capsules_.data());
        slabs_.fitBoxes(capsules_.data(), chain.groupPoints.size(), box);
        for (const int sweep : sweeps) {
            if (!within(box->slabs[0].half, kLargestBoneValue))
                misposed.push(sim_->beat.strikes[strikeOf_[sweep]].actor);
            boxes_[sweep].box = box++;
        }
    });
}

void Screen::findPairs() {
    Beat& beat = sim_->beat;
    const int sweeps = boxes_.size();
    if (!carried_.resize(sweeps + kMostLanes) || !extents_.resize(sweeps + kMostLanes)) return;
    slabs_.carry(boxes_.data(), sweeps, halfSeconds_, carried_.data(), extents_.data());
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        Strike& strike = beat.strikes[strikeOf_[sweep]];
        strike.origin = beat.middles[strike.actor];
        strike.reach.add(extents_[sweep].box);
        beat.grid.ask(search_, sweep, strike.origin, extents_[sweep].box);
    }
    beat.grid.answer(search_);

    const int found = search_.ids.size();
    if (!pairs_.resize(found) || !sweepOf_.resize(found)) return;
    int kept = 0;
    for (int i = 0; i < found; ++i) {
        const int sweep = search_.owners[i];
        const int target = search_.ids[i];
        const Strike& strike = beat.strikes[strikeOf_[sweep]];
        const Stance* stance = &beat.glances[target].stance;
        prefetch(stance, sizeof(Stance));
        pairs_[kept] = {beat.middles[target] - strike.origin, target, &carried_[sweep], stance};
        sweepOf_[kept] = sweep;
        kept += strike.isDoneWith(target) ? 0 : 1;
    }
    if (!seen_.resize(kept + kMostLanes) || !entering_.resize(kept) || !parts_.assign(kept, 0))
        return;
    entering_.truncate(
        slabs_.approach(pairs_.data(), kept, halfSeconds_, seen_.data(), entering_.data()));
}

void Screen::listLimbs(int pair) {
    const Simulation& sim = *sim_;
    const int target = pairs_[pair].owner;
    const Glance& glance = sim.beat.glances[target];
    const Rig& rig = sim.catalog->rigs[glance.rig];
    const Strike& strike = sim.beat.strikes[strikeOf_[sweepOf_[pair]]];
    const bool listed =
        !glance.guarded &&
        (glance.posedUntil != kNever
             ? forEachPosePair(
                   sim, target, strike.from, strike.to,
                   [&](PosePair poses) { pose(rig.hurt.chain, rig.def->scale, poses, pair); })
             : forEachEntry(
                   sim, outlines, target, kNone, strike.from, strike.to,
                   [&](const Outline& outline, int entry) {
                       fittings_.push({pair, rig.hurt.shapes.size(), outline.capsules(entry)});
                   }));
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

void Screen::tryHostLimbs() {
    forEachPosed([&](const Chain& chain, std::span<const int> pairs) {
        std::array<const Slabs*, kMostLanes> boxes;
        std::array<std::uint64_t, kMostLanes> entering;
        std::array<Box, kMostLanes> filled;
        for (std::size_t lane = 0; lane < pairs.size(); ++lane) boxes[lane] = &seen_[pairs[lane]];
        motion_.thickenChords(chain, chords_.data(), capsules_.data());
        motion_.measureChords(chain, chords_.data(), filled.data());
        slabs_.manyBoxes(boxes.data(), static_cast<int>(pairs.size()), capsules_.data(),
                         chain.groups.size(), entering.data());
        for (std::size_t lane = 0; lane < pairs.size(); ++lane) {
            parts_[pairs[lane]] |= entering[lane];
            const int target = pairs_[pairs[lane]].owner;
            const Glance& glance = sim_->beat.glances[target];
            if (glance.promised && !holds(glance.stance.box, filled[lane])) misposed.push(target);
        }
    });
}

void Screen::writeAsks(Array<Ask>& asks) {
    int touching = 0;
    for (const int pair : entering_) {
        entering_[touching] = pair;
        touching += parts_[pair] != 0 ? 1 : 0;
    }
    // A strike's pairs are together. Several of its sweeps may have found one target.
    int firstOfStrike = asks.size();
    for (const int pair : entering_.span().first(static_cast<std::size_t>(touching))) {
        const int strike = strikeOf_[sweepOf_[pair]];
        const int target = pairs_[pair].owner;
        if (firstOfStrike < asks.size() && asks.back().strike != strike)
            firstOfStrike = asks.size();
        Ask* known = std::find_if(asks.begin() + firstOfStrike, asks.end(),
                                  [target](const Ask& ask) { return ask.target == target; });
        if (known != asks.end()) {
            known->parts |= parts_[pair];
        } else {
            asks.push({strike, sim_->beat.begin, target, parts_[pair]});
        }
    }
}

void Screen::run(Simulation& sim, Array<Ask>& asks) {
    sim_ = &sim;
    halfSeconds_ = toShortSeconds(sim.beat.end - sim.beat.middle());
    strikeOf_.clear();
    boxes_.clear();
    for (int i = 0; i < sim.beat.strikes.size(); ++i) {
        const Strike& strike = sim.beat.strikes[i];
        if (strike.from < strike.to && !boxStrike(i)) asks.push({i, sim.beat.begin});
    }
    boxHostStrikes();
    if (!sim.memory.failed) findPairs();
    if (sim.memory.failed) return;
    for (const int pair : entering_) listLimbs(pair);
    tryClipLimbs();
    tryHostLimbs();
    writeAsks(asks);
}

}  // namespace riposte::detail
