// Most blades touch nobody in a given beat. The screen shows that cheaply, with no curves: it puts
// a box along each swing, and a thick capsule around each limb. Only what it cannot rule out goes
// on to the Sweeper, so it saves time and changes no result.
#pragma once

#include "collide/chords.h"
#include "combat/beat/glance.h"
#include "combat/beat/outlines.h"
#include "combat/beat/plan.h"
#include "combat/beat/posings.h"

namespace riposte::detail {

/// Each stage is one pass over all the strikes or pairs, so that it fills vectors, and knows in
/// time what memory it will read.
class Screen {
public:
    Screen(Memory& memory, Simd simd, OutlineFinder& outlines);

    /// For the strikes in `lot`, adds an ask for each target that one may touch, or for everything
    /// where it cannot judge.
    void run(const Simulation& sim, Strike* strikes, std::span<const int> lot, Array<Ask>& asks);

    void matchRoom(const Screen& other);

    /// The actors whose lent poses it found to be unsound, or outside their bounds.
    Array<int> misposed;
    bool metStalePose = false;  ///< A strike has outlasted its actor's last pose.

private:
    /// As a ChordPair has them.
    struct Blade {
        const BowCapsule* bows = nullptr;  ///< Null where it has none for just this beat.
        float from = 0, to = 1;
        float bowFrom = 0, bowSize = 1;
    };
    /// An entrant, and the thick capsules of a clip to try it against.
    struct Fitting {
        int entrant;
        int count;
        const float* capsules;
    };
    /// A target between two of the host's poses, which is posed once for all of its entrants.
    struct Sitter {
        PosePair poses;
        const Glance* glance;
        int target;
        int firstSitting;
        int sittings;
    };
    struct Sitting {
        int entrant;
        int next;  ///< The last one's is itself.
    };

    // screen_strikes.cpp
    void prefetchStrikeKernels() const;
    void boxStrikes(std::span<const int> lot, Array<Ask>& asks);
    [[nodiscard]] bool boxStrike(int index);
    void boxHostStrikes();

    // screen.cpp
    void findNeighbours();
    void listPairs();
    void dropFinished(int sweep);
    void lookBack(Array<Ask>& asks);
    void writeAsks(Array<Ask>& asks);

    // screen_limbs.cpp
    void prefetchLimbKernels() const;
    void listLimbs();
    void listVariedLimbs(int entrant);
    void tryClipLimbs();
    void poseSitters();
    void tryHostLimbs(const Posings::Batch& batch);
    [[nodiscard]] Blade bladeOf(int entrant) const;
    /// Lists these limbs for the closest test. limbOf(part) gives one's chords.
    template <class LimbOf>
    void lookCloser(int entrant, std::uint64_t parts, LimbOf limbOf);
    void lookCloser(const Posings::Batch& batch, int lane, int entrant, std::uint64_t parts);
    void tryChords();

    [[nodiscard]] Strike& strikeOfPair(int pair) const {
        return strikes_[strikeOf_[finds_.probes[pair]]];
    }

    Memory* memory_;
    OutlineFinder* outlines_;
    const Simulation* sim_ = nullptr;
    Strike* strikes_ = nullptr;
    MotionKernels motion_;
    SlabKernels slabs_;
    ChordTest mayTouch_;
    float halfSeconds_ = 0;  ///< Of the beat.

    // By sweep: a box that holds a strike's hitboxes over part of its time.
    Array<int> strikeOf_;
    Array<CarriedBox> boxes_;
    Array<Slabs> carried_;
    Array<Extent> extents_;
    Array<Footprints::Probe> probes_;
    Array<Position> origins_;
    Array<Blade> blades_;  ///< Of those that a host poses.
    // For the sweeps that a host poses, in the order of posing.
    Array<Slabs> hostBoxes_;
    Array<BowCapsule> hostBlades_;

    // By pair: a sweep, and an actor whose bounds it enters.
    Footprints::Finds finds_;    ///< Their probes are the sweeps.
    Array<BoxAndBody> pairs_;    ///< BoxAndBody::owner is the target.
    Array<Glance> pastGlances_;  ///< For the pairs that have a view delay.
    Array<int> pastGlanceOf_;    ///< While any strike has one.

    // By entrant: a pair whose limbs are worth trying.
    Array<int> pairOf_;
    Array<Slabs> seen_;
    Array<std::uint64_t> parts_;  ///< The hurtboxes that have not been ruled out.
    Array<std::uint8_t> vetted_;  ///< As Ask::vetted.

    Array<int> bySlot_;  ///< For whichever stage is running. kNone between them.
    Array<int> varied_;  ///< The entrants that are not just between two of the host's poses.
    Array<Fitting> fittings_;
    Array<Sitter> sitters_;
    Array<Sitting> sittings_;
    Array<int> sitterOrder_;
    Posings posings_;
    /// Limbs that wait for a full vector. ChordPair::owner is the entrant.
    std::array<ChordPair, kMostLanes> close_;
    std::array<int, kMostLanes> closeParts_;
    int closeCount_ = 0;
};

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
