// Poses that the host has lent are read where they lie, through two steps. Any that the world
// still needs after those, it copies.
#pragma once

#include "combat/state/actor.h"

namespace riposte::detail {

class Loans {
public:
    explicit Loans(Memory& memory) : newer_(memory), older_(memory), latest_(memory) {}

    bool reserve(int loans, int slots) {
        while (latest_.size() < slots && latest_.push(-kNever)) {
        }
        return latest_.size() >= slots && newer_.reserveMore(loans);
    }
    void add(int slot, Ticks since) {
        newer_.push({slot, since});
        latest_[slot] = since;
    }
    /// The actors that the loans were of are gone.
    void clear() {
        newer_.clear();
        older_.clear();
        latest_.clear();
    }
    /// Gives back the poses that were lent before the step before this one.
    void endStep(Array<Actor>& actors, Ticks horizon);

private:
    struct Loan {
        int slot;
        Ticks since;
    };

    Array<Loan> newer_;
    Array<Loan> older_;
    Array<Ticks> latest_;  ///< By slot.
};

}  // namespace riposte::detail
