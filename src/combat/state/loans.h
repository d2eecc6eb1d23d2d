// Poses that the host has lent are read where they lie, through two steps. Any that the world
// still needs after those, it copies.
#pragma once

#include "combat/state/actor.h"

namespace riposte::detail {

struct Simulation;

class Loans {
public:
    /// An actor's last loan. While its Glance is still the one taken then, the next loan is written
    /// through this, with no look at the Actor.
    struct Account {
        Ticks latest = -kNever;
        std::uint32_t generation = 0;
        std::uint32_t bones = 0;
        Travel* travels = nullptr;  ///< Null, unless it has just two of these and two pose keys.
        PoseKey* keys = nullptr;
    };

    explicit Loans(Memory& memory)
        : accounts(memory), renewed(memory), newer_(memory), older_(memory) {}

    bool reserve(int loans, int slots) {
        while (accounts.size() < slots && accounts.push({})) {
        }
        return accounts.size() >= slots && newer_.reserveMore(loans) && renewed.assign(loans, 0);
    }
    /// It has been reserved.
    void add(int slot, Ticks since) { *newer_.extend(1) = {slot, since}; }
    /// The actors that the loans were of are gone.
    void clear() {
        accounts.clear();
        newer_.clear();
        older_.clear();
    }
    /// Gives back the poses that were lent before the step before this one. False if one
    /// that is still needed could not be copied.
    bool endStep(Simulation& sim);

    Array<Account> accounts;      ///< By slot.
    Array<std::uint8_t> renewed;  ///< For each pose of the call that is running.

private:
    struct Loan {
        int slot;
        Ticks since;
    };

    Array<Loan> newer_;
    Array<Loan> older_;
};

}  // namespace riposte::detail
