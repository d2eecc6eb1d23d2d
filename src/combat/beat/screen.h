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
    Screen(Memory& memory, Simd simd);

    /// Adds an ask for each strike and target that may touch, and for each strike that it cannot
    /// judge.
    void run(Simulation& sim, Array<Ask>& asks);

    OutlineCache outlines;
    /// The actors whose lent poses it found to be unsound, or outside their bounds.
    Array<int> misposed;

private:
    /// Jobs for the kernel that poses a host's bones, all of one chain.
    struct Posing {
        explicit Posing(Memory& memory) : poses(memory), owners(memory) {}
        const Chain* chain = nullptr;
        float boneScale = 1;
        Array<PosePair> poses;
        Array<int> owners;  ///< Sweeps, or pairs.
    };
    /// A pair, and the thick capsules of a clip to try it against.
    struct Fitting {
        int pair;
        int count;
        const float* capsules;
    };

    [[nodiscard]] bool boxStrike(int index);
    void boxHostStrikes();
    void findPairs();
    void listLimbs(int pair);
    void tryClipLimbs();
    void tryHostLimbs();
    void writeAsks(Array<Ask>& asks);
    void pose(const Chain& chain, float boneScale, PosePair poses, int owner);
    /// Poses the jobs a vector at a time, and calls use(chain, owners) with their chords ready.
    template <class Use>
    void forEachPosed(Use use);

    Simulation* sim_ = nullptr;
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

    Array<int> entering_;  ///< The pairs whose limbs are worth trying.
    Array<Fitting> fittings_;
    Array<Posing> posings_;
    Array<float> chords_;
    Array<float> capsules_;
};

}  // namespace riposte::detail
