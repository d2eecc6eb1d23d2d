// Strikes in, contacts out. It reads the world and changes none of it, so several can run at once.
#pragma once

#include "collide/capsule_sweep.h"
#include "collide/grid.h"
#include "combat/beat/outlines.h"
#include "combat/beat/paths.h"
#include "combat/beat/plan.h"

namespace riposte::detail {

struct Simulation;

struct SweepOptions {
    Ticks from = 0;  ///< Targets are posed over this stretch.
    Ticks to = 0;
    bool level = true;
    bool evenAsleep = false;    ///< Targets that the swing is done with count too.
    TextArena* text = nullptr;  ///< Keeps the host's surface names.
};

class Sweeper {
public:
    Sweeper(Memory& memory, Simd simd, OutlineFinder& outlines);
    Sweeper(const Sweeper&) = delete;
    Sweeper& operator=(const Sweeper&) = delete;
    ~Sweeper() = default;

    /// Adds to `contacts`. They do not depend on how the asks are shared among sweepers.
    void run(const Simulation& sim, Strike* strikes, std::span<const Ask> asks,
             const SweepOptions& options);

    void matchRoom(const Sweeper& other);

    Array<Contact> contacts;
    Array<int> misposed;        ///< The actors whose lent poses it found to be unsound.
    bool metRoughPath = false;  ///< It has set a Strike::rough.

private:
    /// An ask, with its path.
    struct Stroke {
        Strike* strike;
        const ShapeSet* set;
        Ask ask;
        Ticks from, to;
        int path;
        /// Left out where the ask names its target, unless it is traced a frame at a time.
        Position origin;
        Box reach;
    };
    /// A stroke, and shapes of another actor's that it may touch between two times.
    struct Meeting {
        int stroke;
        int target;
        ContactKind kind;
        const ShapeSet* set;
        int path;
        Ticks from, to;
        int guard;
        std::uint32_t otherWindow;
    };
    /// Two shapes over a stretch in which each follows one piece.
    struct Trial {
        int meeting;
        int shape, otherShape;
        const Piece* piece;
        const Piece* otherPiece;
        Ticks from, to;
        int capsules;  ///< In capsules_, or kNone if `s` is already known.
        float s;
    };
    struct TargetPath {
        int actor;
        const ShapeSet* set;
        Ticks delay;
        std::uint64_t parts;
        bool vetted;
        int path;
        int next;
    };

    // sweeper.cpp
    void runChunk(std::span<const Ask> asks);
    void prefetchActors(std::span<const Ask> asks) const;
    void traceStrokes(std::span<const Ask> asks);
    /// `path` is `actor`'s: the strike's own, or one that it meets.
    void noteFaults(Strike& strike, int actor, int path);
    void findTargets(int index);
    [[nodiscard]] bool comesNear(const Stroke& stroke, const Grid::Item& item) const;
    void meet(int index, const Actor& target);
    void meetGuards(const Meeting& meeting, const Actor& target, Ticks delay);
    void meetBlades(int index, const Actor& target);
    int pathOf(const Actor& target, const ShapeSet& set, Ticks delay, std::uint64_t parts,
               bool vetted);
    /// As addPath, but from the clips' own curves where it can. `shapes` is the set's index in the
    /// ShapeCache, or kNone for hurtboxes. `parts` is widened to those that it has curves for.
    int replayPath(const Actor& actor, int shapes, Ticks from, Ticks to, View view,
                   std::uint64_t& parts);

    // sweeper_shapes.cpp
    void pairShapes(int index);
    void pairPieces(int index, const Piece& piece, const Piece& other, Ticks from, Ticks to);
    void addTrial(const Trial& trial);
    void tryHulls(Trial trial);
    void collectContacts();
    void addContact(const Trial& trial);
    /// These fill in a contact's point, normal and velocity. The first may be unable to.
    bool describeCapsules(const Trial& trial, Contact& contact) const;
    void describeHulls(const Trial& trial, Contact& contact);
    [[nodiscard]] Contact contactOf(const Stroke& stroke, int shape, Ticks time) const;
    void sweepLevel(const Stroke& stroke);
    /// Adds the first touch in a stretch over which the level stays the same, if there is one.
    bool meetLevel(const Stroke& stroke, int shape, const Piece& piece, Ticks from, Ticks to);

    Memory* memory_;
    OutlineFinder* outlines_;
    const Simulation* sim_ = nullptr;
    Strike* strikes_ = nullptr;
    SweepOptions options_;
    CapsuleSweep sweepCapsules_;
    PathBuilder paths_;
    Array<Stroke> strokes_;
    Array<Meeting> meetings_;
    Array<Trial> trials_;
    Array<CapsulePair> capsules_;
    Array<TargetPath> targetPaths_;
    Array<int> firstTargetPath_;  ///< By actor.
    MovingHull hull_, otherHull_;
};

/// Whether layers, teams and the ignore list let a strike meet an actor.
bool mayMeet(const Simulation& sim, const Strike& strike, const Actor& target);

}  // namespace riposte::detail
