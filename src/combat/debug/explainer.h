// Why did that miss? The rules tell of their verdicts. What they never look at (near misses, shut
// windows, targets that a swing is done with) is measured after each beat, on the same timelines.
#pragma once

#include "collide/grid.h"
#include "combat/debug/dossier.h"
#include "combat/debug/pass.h"
#include "combat/state/shape_cache.h"
#include "math/text_arena.h"

namespace riposte::detail {

struct Simulation;

class Explainer {
public:
    Explainer(Memory& memory, Simd simd)
        : memory_(&memory),
          dossiers_(memory),
          shapes_(memory),
          paths_(memory, simd),
          grid_(memory, simd),
          near_(memory),
          due_(memory),
          lines_(memory),
          text_(memory) {}

    // following.cpp
    /// Takes up a fight that may be under way.
    void join(Simulation& sim);
    void follow(Simulation& sim, Actor& actor, Ticks now, Reason ended);
    void note(const Simulation& sim, const Actor& attacker, const Actor& target, const Blow& blow,
              Outcome outcome);
    void revise(const Simulation& sim, const Actor& attacker, const Actor& target, const Blow& blow,
                Outcome outcome);

    // reporting.cpp
    void beginStep();
    void endBeat(const Simulation& sim);
    /// Reports what is known of the swings that are still open. No line is reported twice.
    void flush(const Simulation& sim);
    [[nodiscard]] std::span<const Explanation> explanations() const { return lines_.span(); }

private:
    struct Due {
        Ticks time;
        Explanation line;
    };

    // following.cpp
    Dossier* dossierOf(const Simulation& sim, const Actor& actor);
    void followSwings(const Simulation& sim, const Actor& actor, Dossier& dossier, Ticks now);
    void watchActionWindows(Simulation& sim, Actor& actor, Dossier& dossier, Ticks now);
    void watchHostWindows(const Simulation& sim, const Actor& actor, Dossier& dossier, Ticks now);
    void watch(const Simulation& sim, Dossier& dossier, ShutWindow window, ShapeKey key);

    // measuring.cpp
    void measure(const Simulation& sim);
    void boundActors(const Simulation& sim);
    template <class Visit>
    void forEachPass(const Simulation& sim, const Strike& strike, const ShapeSet& set, float within,
                     Visit visit);
    void measureOpen(const Simulation& sim, const Strike& strike);
    void measureShut(const Simulation& sim, Dossier& dossier, const ShutWindow& window);

    // reporting.cpp
    void placeTouches(Dossier& dossier, Ticks now, bool flushing);
    void collect(const Simulation& sim, Dossier& dossier, Ticks now, bool flushing);
    void report(const Simulation& sim, Ticks now, bool flushing);

    Memory* memory_;
    Array<Dossier> dossiers_;  ///< By actor.
    /// Of shut windows. Adding them to the world's cache would change its snapshots.
    ShapeCache shapes_;
    PathBuilder paths_;
    Grid grid_;
    Array<int> near_;
    Array<Due> due_;
    Array<Explanation> lines_;
    TextArena text_;
};

// following.cpp

Identity identityOf(const Simulation& sim, const Actor& actor);
/// Fills in the line's action and times for one of an action's windows.
void setWindow(Explanation& line, const Simulation& sim, const Actor& attacker, int action,
               std::uint32_t window, Ticks actionTime);
/// Whether two of an action's windows would make one swing of the same hitboxes.
bool areAlike(const Window& a, const Window& b);

}  // namespace riposte::detail
