// The peers' animation: Riposte's own SIMD sampler, asked only for the fighters and bones needed.
#pragma once

#include <vector>

#include "engine.h"
#include "motion/baked_clip.h"
#include "motion/path_builder.h"
#include "physics.h"

namespace riposte::bench {

/// What a peer keeps of a fighter.
struct Runner {
    Vec3 at;  ///< As the step begins.
    Vec3 velocity;
    /// With clips: the attack that it began last, and the slices between which that plays.
    int attack = kRun;
    int attackStart = 0;
    int attackEnd = 0;
};

/// The paths of one capsule's ends through one piece of a step.
struct CapsulePath {
    detail::Curve a;
    detail::Curve b;
    float start = 0;     ///< The curves' parameter as the step begins.
    float perSlice = 0;  ///< What a slice adds to it.

    /// In the world, as a slice of the step begins.
    [[nodiscard]] std::pair<Vec3, Vec3> ends(int slice) const {
        const float s = start + perSlice * static_cast<float>(slice);
        return {a.at(s), b.at(s)};
    }
};

class PeerPoser {
public:
    PeerPoser(const Battle& battle, const EngineOptions& options);

    void beginStep(const StepInput& input);
    /// These queue work, and return a path to read after build. Slices count from the step's start.
    int addStrike(int fighter, const Runner& runner, int move, int fromSlice, int toSlice);
    int addLimbs(int fighter, const Runner& runner);
    void build();

    /// Calls visit(piece, fromSlice, toSlice) for each piece that holds the middle of some slice.
    template <class Visit>
    void forEachPiece(int path, Visit visit) const {
        for (const auto* piece = builder_.first(path); piece; piece = builder_.after(*piece)) {
            const int from = nearestSlice(piece->begin);
            const int to = nearestSlice(piece->end);
            if (from < to) visit(*piece, from, to);
        }
    }
    /// In the world, around all the piece's capsules or one of them.
    [[nodiscard]] Box bounds(const detail::Piece& piece) const {
        return builder_.bounds(piece).moved(piece.origin - Position{});
    }
    [[nodiscard]] Box bounds(const detail::Piece& piece, int capsule) const {
        return builder_.bounds(piece, capsule).moved(piece.origin - Position{});
    }
    [[nodiscard]] CapsulePath path(const detail::Piece& piece, int capsule) const;

    /// With clips: what a fighter plays as a slice of the battle begins.
    [[nodiscard]] Playing playingAt(int fighter, const Runner& runner, int slice) const;

private:
    static constexpr auto kSliceTicks =
        static_cast<detail::Ticks>(kTicksPerSecond / kSlicesPerSecond);

    static int nearestSlice(detail::Ticks time) {
        return static_cast<int>((time + kSliceTicks / 2) / kSliceTicks);
    }
    [[nodiscard]] detail::Chain chainOf(std::span<const Capsule> capsules);
    int add(const detail::Chain& chain, int fighter, const Runner& runner, int fromSlice,
            int toSlice);

    const Battle* battle_;
    Poses poses_;
    const StepInput* input_ = nullptr;
    detail::Memory memory_;
    detail::Skeleton skeleton_;
    detail::Chain limbs_;
    std::vector<detail::Chain> strikes_;    ///< By move.
    std::vector<detail::BakedClip> clips_;  ///< By move.
    detail::PathBuilder builder_;
};

}  // namespace riposte::bench
