// From the strikes' boxes to the actors that they enter, and from what is left of those to asks.
#include "combat/beat/screen.h"

#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// Several sweeps of a strike may find one target. The strike's asks are the last.
void askOnce(Array<Ask>& asks, const Ask& ask) {
    for (int i = asks.size() - 1; i >= 0 && asks[i].strike == ask.strike; --i) {
        if (asks[i].target == ask.target) return;
    }
    asks.push(ask);
}

}  // namespace

Screen::Screen(Memory& memory, Simd simd, OutlineFinder& outlines)
    : misposed(memory),
      memory_(&memory),
      outlines_(&outlines),
      motion_(motionKernels(simd)),
      slabs_(slabKernels(simd)),
      mayTouch_(chordTest(simd)),
      strikeOf_(memory),
      boxes_(memory),
      carried_(memory),
      extents_(memory),
      probes_(memory),
      origins_(memory),
      blades_(memory),
      hostBoxes_(memory),
      hostBlades_(memory),
      finds_(memory),
      pairs_(memory),
      pastGlances_(memory),
      pastGlanceOf_(memory),
      pairOf_(memory),
      seen_(memory),
      parts_(memory),
      vetted_(memory),
      bySlot_(memory),
      varied_(memory),
      fittings_(memory),
      sitters_(memory),
      sittings_(memory),
      sitterOrder_(memory),
      posings_(memory, motion_.lanes) {}

void Screen::matchRoom(const Screen& other) {
    matchRooms(*this, other, &Screen::strikeOf_, &Screen::boxes_, &Screen::carried_,
               &Screen::extents_, &Screen::probes_, &Screen::origins_, &Screen::blades_,
               &Screen::hostBoxes_, &Screen::hostBlades_, &Screen::pairs_, &Screen::pastGlances_,
               &Screen::pastGlanceOf_, &Screen::pairOf_, &Screen::seen_, &Screen::parts_,
               &Screen::vetted_, &Screen::bySlot_, &Screen::varied_, &Screen::fittings_,
               &Screen::sitters_, &Screen::sittings_, &Screen::sitterOrder_, &Screen::posings_);
    matchRooms(finds_, other.finds_, &Footprints::Finds::probes, &Footprints::Finds::ids);
}

void Screen::findNeighbours() {
    const Beat& beat = sim_->beat;
    const int sweeps = boxes_.size();
    if (!carried_.resize(sweeps + kMostLanes) || !extents_.resize(sweeps + kMostLanes) ||
        !probes_.resize(sweeps) || !origins_.resize(sweeps))
        return;
    slabs_.carry(boxes_.data(), sweeps, halfSeconds_, carried_.data(), extents_.data());
    bool anyDoneWithMore = false;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        Strike& strike = strikes_[strikeOf_[sweep]];
        const Box& extent = extents_[sweep].box;
        const Position& origin = beat.middles[strike.actor];
        origins_[sweep] = strike.origin = origin;
        strike.reach.add(extent);
        probes_[sweep] = beat.footprints.probeOf(origin, extent, strike.done);
        if (strike.doneWithMore) prefetchLine(&sim_->actors[strike.actor].marks);
        anyDoneWithMore |= strike.doneWithMore;
    }
    beat.footprints.search(probes_.span(), finds_);
    if (!anyDoneWithMore) return;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        if (strikes_[strikeOf_[sweep]].doneWithMore) dropFinished(sweep);
    }
    int kept = 0;
    for (int i = 0; i < finds_.ids.size(); ++i) {
        finds_.probes[kept] = finds_.probes[i];
        finds_.ids[kept] = finds_.ids[i];
        kept += finds_.ids[i] == kNone ? 0 : 1;
    }
    finds_.probes.truncate(kept);
    finds_.ids.truncate(kept);
}

void Screen::listPairs() {
    if (!pairs_.resize(finds_.ids.size())) return;
    const Position* middles = sim_->beat.middles.data();
    const Glance* glances = sim_->beat.glances.data();
    const Position* origins = origins_.data();
    const Slabs* carried = carried_.data();
    const int* sweep = finds_.probes.data();
    const int* bySlot = bySlot_.data();
    BoxAndBody* pair = pairs_.data();
    for (const int target : finds_.ids) {
        const Stance* stance = &glances[target].stance;
        prefetch(stance, sizeof(Stance));
        prefetchLine(bySlot + target);
        *pair++ = {middles[target] - origins[*sweep], target, carried + *sweep, stance};
        ++sweep;
    }
}

/// For a swing that has hit more than Strike::done can hold. Those it has hit become kNone.
void Screen::dropFinished(int sweep) {
    const Strike& strike = strikes_[strikeOf_[sweep]];
    const auto noteFinished = [&](int note) {
        for (const Mark& mark : sim_->actors[strike.actor].marks) {
            if (mark.swing == strike.swing && mark.asleepUntil == kNever &&
                holdsItsSlot(*sim_, mark.target))
                bySlot_[static_cast<int>(mark.target.index)] = note;
        }
    };
    noteFinished(0);
    const auto [first, end] = std::equal_range(finds_.probes.begin(), finds_.probes.end(), sweep);
    for (const int& owner : std::span(first, end)) {
        int& target = finds_.ids[static_cast<int>(&owner - finds_.probes.data())];
        target = bySlot_[target] == kNone ? target : kNone;
    }
    noteFinished(kNone);
}

/// Puts each target where and as its attacker saw it.
void Screen::lookBack(Array<Ask>& asks) {
    constexpr int kLookAhead = 6;
    const Beat& beat = sim_->beat;
    const int count = pairs_.size();
    // The pairs point into it, so it must not move.
    pastGlances_.clear();
    if (!pastGlances_.reserveMore(count) || !pastGlanceOf_.resize(count)) return;
    int kept = 0;
    for (int i = 0; i < count; ++i) {
        if (i + 2 * kLookAhead < count) {
            prefetch(&sim_->actors[pairs_[i + 2 * kLookAhead].owner].timeline, sizeof(Timeline));
            sim_->actors[pairs_[i + kLookAhead].owner].timeline.prefetchAt(
                beat.begin - strikeOfPair(i + kLookAhead).viewDelay, beat.begin);
        }
        BoxAndBody pair = pairs_[i];
        const int sweep = finds_.probes[i];
        const Strike& strike = strikeOfPair(i);
        pastGlanceOf_[kept] = kNone;
        if (strike.viewDelay > 0 && pair.owner != strike.actor) {
            const Past& past = beat.pasts[pair.owner];
            if (beat.begin - strike.viewDelay < past.unbrokenSince) {
                // The view is held at a teleport or a spawn for part of the beat.
                askOnce(asks, {strikeOf_[sweep], beat.begin, pair.owner});
                continue;
            }
            const Actor& target = sim_->actors[pair.owner];
            const Ticks from = beat.begin - strike.viewDelay;
            const Ticks to = beat.end - strike.viewDelay;
            const auto [middle, half, slack] = driftOf(target.timeline, from, to);
            if (!Grid::overlaps({middle, past.shape.scaled(target.scale).drifting(half, slack), 0},
                                strike.origin, extents_[sweep].box))
                continue;
            pastGlanceOf_[kept] = pastGlances_.size();
            Glance& glance = *pastGlances_.extend(1);
            describe(target, past.shape, from, to, glance);
            pair.offset = glance.at(beat.middle() - strike.viewDelay) - strike.origin;
            pair.stance = &glance.stance;
        }
        pairs_[kept] = pair;
        finds_.probes[kept++] = sweep;
    }
    pairs_.truncate(kept);
}

void Screen::writeAsks(Array<Ask>& asks) {
    // A strike's entrants are together. Several of its sweeps may have found one target.
    const int first = asks.size();
    const std::span parts = parts_.span();
    const auto isAny = [](std::uint64_t bits) { return bits != 0; };
    for (auto at = parts.begin(); (at = std::find_if(at, parts.end(), isAny)) != parts.end();
         ++at) {
        const auto entrant = static_cast<int>(at - parts.begin());
        const int strike = strikeOf_[finds_.probes[pairOf_[entrant]]];
        const int target = pairs_[pairOf_[entrant]].owner;
        if (const int last = bySlot_[target]; last != kNone && asks[last].strike == strike) {
            asks[last].parts |= *at;
        } else if (asks.push(
                       {strike, sim_->beat.begin, target, *at, false, vetted_[entrant] != 0})) {
            bySlot_[target] = asks.size() - 1;
        }
    }
    for (int i = first; i < asks.size(); ++i) bySlot_[asks[i].target] = kNone;
}

void Screen::run(const Simulation& sim, Strike* strikes, std::span<const int> lot,
                 Array<Ask>& asks) {
    sim_ = &sim;
    strikes_ = strikes;
    const Beat& beat = sim.beat;
    halfSeconds_ = beat.halfSeconds();
    if (bySlot_.size() < sim.actors.size() && !bySlot_.assign(sim.actors.size() * 5 / 4, kNone))
        return;
    boxStrikes(lot, asks);
    if (!memory_->failed) findNeighbours();
    if (!memory_->failed) listPairs();
    if (beat.longestDelay > 0 && !memory_->failed) lookBack(asks);
    const int count = pairs_.size();
    if (memory_->failed || !seen_.resize(count) || !pairOf_.resize(count)) return;
    const int entrants =
        slabs_.approach(pairs_.data(), count, halfSeconds_, seen_.data(), pairOf_.data());
    pairOf_.truncate(entrants);
    if (!parts_.assign(entrants, 0) || !vetted_.assign(entrants, 0)) return;
    listLimbs();
    prefetchLimbKernels();
    tryClipLimbs();
    poseSitters();
    writeAsks(asks);
}

}  // namespace riposte::detail
