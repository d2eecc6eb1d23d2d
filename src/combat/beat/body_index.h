// Spares the lock and lunge queries of a crowd from each looking at every actor. Like the screen,
// it may only say no, so it changes no result.
#pragma once

#include "collide/grid.h"
#include "math/ticks.h"

namespace riposte::detail {

struct Simulation;

class BodyIndex {
public:
    BodyIndex(Memory& memory, Simd simd) : grid_(memory, simd) {}

    /// Whatever adds an actor or writes its travels must call this.
    void forget() { madeAt_ = -kNever; }

    /// Calls visit(slot) for at least those of the `slots` whose bodies enter `box`, which is
    /// relative to `origin`, at any time from `delay` before `now` until then. In no set order.
    template <class Visit>
    void forEachNear(Simulation& sim, int slots, Position origin, const Box& box, Ticks now,
                     Ticks delay, Visit visit) {
        if (!prepare(sim, now, delay)) {
            for (int slot = 0; slot < slots; ++slot) visit(slot);
            return;
        }
        const float size = std::max(largestMagnitude(box.lo), largestMagnitude(box.hi));
        grid_.query(origin, box.grown(roundingOf(size)),
                    [&](const Grid::Item& item) { visit(item.id); });
    }

private:
    /// Metres: far more than floats of that size can be off.
    static float roundingOf(float metres) { return 0.01F + 1e-5F * metres; }
    /// False while a grid would not pay, or if there is no memory for one.
    bool prepare(Simulation& sim, Ticks now, Ticks delay);
    void fill(const Simulation& sim);

    Grid grid_;
    Ticks madeAt_ = -kNever;  ///< The world's time for which the rest holds.
    std::int64_t asked_ = 0;
    std::int64_t askedBefore_ = 0;  ///< Until it last forgot. A crowd asks as much the next time.
    Ticks from_ = 0, to_ = 0;       ///< What the grid covers, both ends included.
};

}  // namespace riposte::detail
