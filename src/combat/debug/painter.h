// Debug drawing: keeps the list of all that there is to draw now.
#pragma once

#include "combat/beat/paths.h"
#include "combat/beat/plan.h"
#include "riposte/debug.h"

namespace riposte::detail {

struct Simulation;

class Painter {
public:
    Painter(Memory& memory, Simd simd)
        : memory_(&memory), paths_(memory, simd), shapes_(memory), posed_(memory), casts_(memory) {}

    void drawVerdict(const Simulation& sim, const Actor& attacker, const Blow& blow,
                     Outcome outcome);
    void drawCast(ActorId asker, Position start, const Hull& shape, const DrawDef& style, bool met,
                  Ticks now);
    void endBeat(const Simulation& sim);
    void endStep(const Simulation& sim);

    [[nodiscard]] std::span<const DebugShape> shapes() const { return shapes_.span(); }

private:
    struct Cast {
        ActorId asker;
        Position start;
        Hull shape;
        std::uint32_t color;
        Ticks time;
    };

    void drawActors(const Simulation& sim);
    void drawStrike(const Simulation& sim, const Strike& strike);
    void drawTrail(int path, int shape, DebugShape pen);
    void drawContact(ActorId actor, double t, Position point, Vec3 normal, std::uint32_t color);

    Memory* memory_;
    PathBuilder paths_;
    Array<DebugShape> shapes_;
    Array<DebugShape> posed_;  ///< Where the latest beat left everything. It joins shapes_ last.
    Array<Cast> casts_;        ///< Those that a forecast or the host could still repeat.
    int shown_ = 0;            ///< How many of shapes_ a step has handed out. Only they can expire.
    bool ranBeat_ = false;
};

}  // namespace riposte::detail
