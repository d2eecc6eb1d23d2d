// Most blades touch nobody in a given beat. The screen shows that cheaply, with no curves: it puts
// a box along each swing, and a thick capsule around each limb. Only what it cannot rule out goes
// on to the Sweeper, so it saves time and changes no result.
#pragma once

#include "combat/beat/glance.h"
#include "combat/beat/outlines.h"
#include "combat/beat/plan.h"

namespace riposte::detail {

/// Each stage is one pass over all the strikes or pairs, so that it fills vectors, and knows in
/// time what memory it will read.
class Screen {
public:
    Screen(Memory& memory, Simd simd, OutlineFinder& outlines);

    /// For the strikes in `lot`, adds an ask for each target that one may touch, or for everything
    /// where it cannot judge.
    void run(const Simulation& sim, Strike* strikes, std::span<const int> lot, Array<Ask>& asks);

    /// The actors whose lent poses it found to be unsound, or outside their bounds.
    Array<int> misposed;

private:
    /// Jobs for the kernel that poses a host's bones, all of one chain.
    struct Posing {
        explicit Posing(Memory& memory) : poses(memory), owners(memory) {}
        const Chain* chain = nullptr;
        float boneScale = 1;
        Array<PosePair> poses;
        Array<int> owners;  ///< Sweeps, or sitters.
    };
    /// A pair, and the thick capsules of a clip to try it against.
    struct Fitting {
        int pair;
        int count;
        const float* capsules;
    };
    /// A target between two of the host's poses, which is posed once for all of its pairs.
    struct Sitter {
        PosePair poses;
        const Glance* glance;
        int target;
        int firstSitting;
        int sittings;
    };
    struct Sitting {
        int pair;
        int next;  ///< The last one's is itself.
    };

    // screen.cpp
    [[nodiscard]] bool boxStrike(int index);
    void boxHostStrikes();
    void findPairs();
    void dropFinished(int sweep);
    void lookBack(Array<Ask>& asks);
    void writeAsks(Array<Ask>& asks);

    // screen_limbs.cpp
    void listLimbs(int pair);
    void seat(int pair, const Glance& glance, PosePair poses, int sitter);
    void tryClipLimbs();
    void poseSitters();
    void tryHostLimbs();

    [[nodiscard]] const Strike& strikeOfPair(int pair) const {
        return strikes_[strikeOf_[sweepOf_[pair]]];
    }
    void pose(const Chain& chain, float boneScale, PosePair poses, int owner);
    /// Poses the jobs a vector at a time, and calls use(chain, owners) with their chords ready.
    template <class Use>
    void forEachPosed(Use use);

    Memory* memory_;
    OutlineFinder* outlines_;
    const Simulation* sim_ = nullptr;
    Strike* strikes_ = nullptr;
    MotionKernels motion_;
    SlabKernels slabs_;
    float halfSeconds_ = 0;  ///< Of the beat.

    // By sweep: a box that holds a strike's hitboxes over part of its time.
    Array<int> strikeOf_;
    Array<CarriedBox> boxes_;
    Array<Slabs> hostBoxes_;
    Array<Slabs> carried_;
    Array<Extent> extents_;

    // By pair: a sweep, and an actor whose bounds it enters.
    Grid::Search search_;
    Array<BoxAndBody> pairs_;  ///< BoxAndBody::owner is the target.
    Array<int> sweepOf_;
    Array<Slabs> seen_;
    Array<std::uint64_t> parts_;  ///< The hurtboxes that have not been ruled out.

    Array<Glance> pastGlances_;  ///< For the pairs that have a view delay.
    Array<int> pastGlanceOf_;    ///< By pair, while any strike has one.
    Array<int> entering_;        ///< The pairs whose limbs are worth trying.
    Array<int> notes_;           ///< By slot, for whichever stage is running. kNone between them.
    Array<Fitting> fittings_;
    Array<Sitter> sitters_;
    Array<Sitting> sittings_;
    Array<int> sitterOrder_;
    Array<Posing> posings_;
    Array<float> chords_;
    Array<float> capsules_;
};

inline void Screen::pose(const Chain& chain, float boneScale, PosePair poses, int owner) {
    Posing* posing =
        findIf(posings_, [&](const Posing& p) { return p.chain == &chain || p.chain == nullptr; });
    if (!posing) {
        if (!posings_.push(Posing(*memory_))) return;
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
        float* chords = chain
                            ? alignedRows(chords_, chain->points.size() * kChordRows, motion_.lanes)
                            : nullptr;
        float* capsules =
            chords ? alignedRows(capsules_, chain->groupPoints.size() * kCapsuleRows, motion_.lanes)
                   : nullptr;
        for (std::size_t first = 0; capsules && first < poses.size() && !memory_->failed;
             first += lanes) {
            const std::size_t left = poses.size() - first;
            motion_.findChords(*chain, posing.boneScale,
                               poses.subspan(first, std::min(left, 2 * lanes)), chords);
            use(*chain, posing.owners.span().subspan(first, std::min(left, lanes)), chords,
                capsules);
        }
        posing.poses.clear();
        posing.owners.clear();
    }
}

/// Calls visit(outline, entry) for the entries that cover a clip-driven actor's hitboxes `shapes`,
/// or its hurtboxes for kNone. False if it cannot.
template <class Visit>
bool forEachEntry(const Simulation& sim, OutlineFinder& outlines, const Timeline& timeline,
                  const Glance& glance, int shapes, Ticks from, Ticks to, Visit visit) {
    const auto cover = [&](int clip, const Clock& clock, Ticks first, Ticks end) {
        const Outline* outline = outlines.find(sim, glance.rig, clip, shapes);
        return outline && outline->cover(std::max(clock.at(first), Ticks{0}), clock.at(end),
                                         [&](int entry) { visit(*outline, entry); });
    };
    if (glance.limbs == Limbs::clip) return cover(glance.clip, glance.clock, from, to);
    return forEachLook(timeline, from, to, [&](const Look& look, Ticks first, Ticks end) {
        return look.playsAsBakedAt(first) &&
               cover(look.playing.clip, look.playing.clock, first, end);
    });
}

}  // namespace riposte::detail
