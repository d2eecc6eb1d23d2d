// The screen's last tests: a swing's box against a thick capsule around each limb, and then the
// blade's own way through the beat against those limbs that it may meet.
#include <bit>
#include <numeric>

#include "combat/beat/screen.h"
#include "combat/state/simulation.h"

namespace riposte::detail {

void Screen::prefetchLimbKernels() const {
    if (pairOf_.size() >= kWorthPrefetching) prefetchKernel(mayTouch_, 8);
    if (sitters_.size() < kWorthPrefetching) return;
    prefetchKernel(motion_.findChords, 7);
    prefetchKernel(slabs_.manyBoxes, 3);
}

void Screen::listLimbs() {
    const Beat& beat = sim_->beat;
    const int entrants = pairOf_.size();
    if (!varied_.resize(entrants) || !sitters_.reserveMore(entrants) ||
        !sittings_.reserveMore(entrants))
        return;
    const BoxAndBody* pairs = pairs_.data();
    const int* pairOf = pairOf_.data();
    const int* pastGlanceOf = beat.longestDelay > 0 ? pastGlanceOf_.data() : nullptr;
    const Glance* glances = beat.glances.data();
    int* sitterOf = bySlot_.data();
    int* varied = varied_.data();
    Sitter* sitters = sitters_.data();
    Sitting* sittings = sittings_.data();
    int seated = 0, sat = 0;
    for (int entrant = 0; entrant < entrants; ++entrant) {
        const int target = pairs[pairOf[entrant]].owner;
        const Glance& glance = glances[target];
        if (glance.limbs != Limbs::poses || glance.guarded ||
            (pastGlanceOf && pastGlanceOf[pairOf[entrant]] != kNone)) {
            *varied++ = entrant;
            continue;
        }
        // kNone is the largest of all as an unsigned number. A new sitter is written whether it is
        // needed or not, since a branch on that could not be predicted.
        const auto sitter = static_cast<int>(
            std::min(static_cast<unsigned>(sitterOf[target]), static_cast<unsigned>(seated)));
        sitterOf[target] = sitter;
        sitters[seated] = {glance.poses, &glance, target, sat, 0};
        seated += sitter == seated ? 1 : 0;
        sittings[sat] = {entrant, std::exchange(sitters[sitter].firstSitting, sat)};
        ++sitters[sitter].sittings;
        ++sat;
    }
    varied_.truncate(static_cast<int>(varied - varied_.data()));
    sitters_.resize(seated);
    sittings_.resize(sat);
    for (const int entrant : varied_) listVariedLimbs(entrant);
}

void Screen::listVariedLimbs(int entrant) {
    const Simulation& sim = *sim_;
    const int pair = pairOf_[entrant];
    const int target = pairs_[pair].owner;
    const bool isPast = sim.beat.longestDelay > 0 && pastGlanceOf_[pair] != kNone;
    const Glance& glance = isPast ? pastGlances_[pastGlanceOf_[pair]] : sim.beat.glances[target];
    const Strike& strike = strikeOfPair(pair);
    const Ticks from = strike.from - (isPast ? strike.viewDelay : 0);
    const Ticks to = strike.to - (isPast ? strike.viewDelay : 0);
    const Timeline& timeline = sim.actors[target].timeline;
    const auto addPosed = [&](PosePair poses) {
        const int sitting = sittings_.size();
        if (sittings_.push({entrant, sitting})) sitters_.push({poses, &glance, target, sitting, 1});
    };
    const auto addFitting = [&](const Outline& outline, int entry) {
        fittings_.push({entrant, outline.capsuleCount(), outline.capsules(entry)});
    };
    const bool listed = !glance.guarded && (glance.posedUntil != kNever
                                                ? forEachInterval(timeline, from, to, addPosed)
                                                : forEachEntry(sim, *outlines_, timeline, glance,
                                                               kNone, from, to, addFitting));
    if (!listed) parts_[entrant] = kAllParts;
}

Screen::Blade Screen::bladeOf(int entrant) const {
    const Beat& beat = sim_->beat;
    const Strike& strike = strikeOfPair(pairOf_[entrant]);
    const Glance& glance = beat.glances[strike.actor];
    if (glance.limbs != Limbs::clip) return blades_[finds_.probes[pairOf_[entrant]]];
    const Outline* outline = outlines_->find(*sim_, glance.rig, glance.clip, strike.shapes);
    if (!outline) return {};
    const Outline::Stroke stroke =
        outline->strokeOver(glance.clock.at(strike.from), glance.clock.at(strike.to));
    if (!stroke.bows) return {};
    prefetch(stroke.bows, sizeof(BowCapsule));
    const double pace = stroke.perTick * glance.clock.rate;
    return {stroke.bows, beat.shareAt(strike.from), beat.shareAt(strike.to),
            static_cast<float>(stroke.from - pace * static_cast<double>(strike.from - beat.begin)),
            static_cast<float>(pace * static_cast<double>(beat.end - beat.begin))};
}

template <class LimbOf>
void Screen::lookCloser(int entrant, std::uint64_t parts, LimbOf limbOf) {
    const Blade blade = bladeOf(entrant);
    if (!blade.bows) {
        parts_[entrant] |= parts;
        return;
    }
    const BoxAndBody& pair = pairs_[pairOf_[entrant]];
    const Stance* attacker = boxes_[finds_.probes[pairOf_[entrant]]].stance;
    for (; parts != 0; parts &= parts - 1) {
        const int part = std::countr_zero(parts);
        close_[closeCount_] = {limbOf(part),  pair.offset,   entrant,    blade.from, blade.to,
                               blade.bowFrom, blade.bowSize, blade.bows, attacker,   pair.stance};
        closeParts_[closeCount_++] = part;
        if (closeCount_ == kMostLanes) tryChords();
    }
}

void Screen::tryClipLimbs() {
    constexpr int kLookAhead = 8;
    for (int i = 0; i < fittings_.size(); ++i) {
        if (i + kLookAhead < fittings_.size())
            prefetch(fittings_[i + kLookAhead].capsules, sizeof(float) * kCapsuleRows * kMostLanes);
        const auto [entrant, count, capsules] = fittings_[i];
        const int stride = Outline::rowLengthFor(count);
        const std::uint64_t parts = slabs_.oneBox(seen_[entrant], capsules, stride, count);
        if (parts == 0) continue;
        lookCloser(entrant, parts, [&, rows = capsules](int part) {
            const auto row = [&](int index) { return rows[index * stride + part]; };
            const Vec3 a{row(0), row(1), row(2)}, b{row(3), row(4), row(5)};
            return ChordCapsule{{{a, row(6), a, 0}, {b, row(6), b, 0}}};
        });
    }
    fittings_.clear();
}

/// A vector of sitters takes as many rounds as the busiest, so they go in order of their sittings.
void Screen::poseSitters() {
    static constexpr int kClasses = 4;
    const auto classOf = [](const Sitter& sitter) {
        return std::min(sitter.sittings, kClasses) - 1;
    };
    std::array<int, kClasses + 1> starts{};
    for (const Sitter& sitter : sitters_) {
        ++starts[classOf(sitter) + 1];
        bySlot_[sitter.target] = kNone;
    }
    if (!memory_->failed && sitterOrder_.resize(sitters_.size())) {
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (int i = 0; i < sitters_.size(); ++i) sitterOrder_[starts[classOf(sitters_[i])]++] = i;
        Posings::List* list = nullptr;
        std::pair listed(kNone, Layout::whole);
        for (const int index : sitterOrder_) {
            const Sitter& sitter = sitters_[index];
            const std::pair wanted(sitter.glance->rig, sitter.glance->layout);
            if (std::exchange(listed, wanted) != wanted) {
                const Rig& rig = sim_->catalog->rigs[wanted.first];
                list = posings_.listOf(rig.hurt.chain, {rig.def->scale, wanted.second});
            }
            if (list) list->add(sitter.poses, index);
        }
    }
    posings_.run(motion_.findChords, [this](const Posings::Batch& batch) { tryHostLimbs(batch); });
    tryChords();
    sitters_.clear();
    sittings_.clear();
}

void Screen::tryHostLimbs(const Posings::Batch& batch) {
    const auto lanes = static_cast<int>(batch.owners.size());
    std::array<const Box*, kMostLanes> given;
    std::array<int, kMostLanes> next;
    std::uint64_t promised = 0;
    for (int lane = 0; lane < lanes; ++lane) {
        const Sitter& sitter = sitters_[batch.owners[lane]];
        given[lane] = &sitter.glance->stance.box;
        promised |= std::uint64_t{sitter.glance->promised} << lane;
        next[lane] = sitter.firstSitting;
    }
    motion_.thickenChords(batch.chain, batch.points, batch.spare);
    const std::uint64_t strays =
        promised == 0 ? 0
                      : promised & motion_.findStrays(batch.chain, batch.points, given.data(),
                                                      lanes, kContactGap);
    for (std::uint64_t rest = strays; rest != 0; rest &= rest - 1)
        misposed.push(sitters_[batch.owners[std::countr_zero(rest)]].target);

    for (std::uint64_t busy = (std::uint64_t{1} << lanes) - 1; busy != 0;) {
        std::array<const Slabs*, kMostLanes> boxes;
        std::array<int, kMostLanes> entrants;
        std::array<std::uint64_t, kMostLanes> entering;
        std::uint64_t more = 0;
        for (int lane = 0; lane < lanes; ++lane) {
            const Sitting sitting = sittings_[next[lane]];
            entrants[lane] = sitting.entrant;
            boxes[lane] = &seen_[sitting.entrant];
            more |= std::uint64_t{sitting.next != next[lane]} << lane;
            next[lane] = sitting.next;
        }
        const std::uint64_t any = slabs_.manyBoxes(boxes.data(), lanes, batch.spare,
                                                   batch.chain.groups.size(), entering.data());
        for (std::uint64_t rest = any & std::exchange(busy, more); rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            vetted_[entrants[lane]] = (promised & ~strays) >> lane & 1U;
            lookCloser(batch, lane, entrants[lane], entering[lane]);
        }
    }
}

void Screen::lookCloser(const Posings::Batch& batch, int lane, int entrant, std::uint64_t parts) {
    const Beat& beat = sim_->beat;
    const Glance& target = *sitters_[batch.owners[lane]].glance;
    if (!target.isPosedAt(beat.begin, beat.end) || strikeOfPair(pairOf_[entrant]).viewDelay > 0) {
        parts_[entrant] |= parts;
        return;
    }
    const int stride = motion_.lanes;
    lookCloser(entrant, parts, [&](int part) {
        const Chain::Group& group = batch.chain.groups[part];
        // One that is no capsule is never ruled out.
        const float pad = group.count > 2 ? kInfinity : group.pad;
        const auto chordOf = [&](int member) {
            const int point = batch.chain.groupPoints[group.first + member];
            return chordAt(batch.points + point * kChordRows * stride + lane, stride, pad);
        };
        return ChordCapsule{chordOf(0), chordOf(group.count - 1)};
    });
}

void Screen::tryChords() {
    const int count = std::exchange(closeCount_, 0);
    if (count == 0) return;
    const std::uint64_t touching = mayTouch_(close_.data(), count, halfSeconds_);
    for (std::uint64_t rest = touching; rest != 0; rest &= rest - 1) {
        const auto i = static_cast<std::size_t>(std::countr_zero(rest));
        const int entrant = close_[i].owner;
        parts_[entrant] |= std::uint64_t{1} << closeParts_[i];
    }
}

}  // namespace riposte::detail
