// Poses that the host has lent are read where they lie, through two steps. Any that the world
// still needs after those, it copies.
#pragma once

#include "combat/state/actor.h"

namespace riposte::detail {

struct Simulation;

class Loans {
public:
    static constexpr double kTurning = kInfinity;

    /// While an actor's Glance is still the one taken with its last loan, the next loan is written
    /// here, with no look at the Actor.
    struct Account {
        std::uint32_t generation = 0;
        std::uint32_t bones = 0;      ///< 0, unless the actor's timeline is just these keys.
        double steadyYaw = kTurning;  ///< As the host gave it, if both travels have it.
        /// The timeline's own lists lodge here, so that a crowd's are in a row.
        std::array<PoseKey, 2> keys;
        std::array<Travel, 2> travels;
    };

    /// By slot. It lasts until the next `reserve` or step.
    struct Ledger {
        /// Null until it or a neighbour has been opened.
        [[nodiscard]] Account* accountOf(std::uint32_t slot) const {
            Account* page = pages[slot / kPageSize].data();
            return page ? page + slot % kPageSize : nullptr;
        }
        /// An actor's loans come in the order of their times.
        void add(std::uint32_t slot, Ticks since) const { times[slot] = since; }

        Array<Account>* pages;
        Ticks* times;
    };

    explicit Loans(Memory& memory)
        : unrenewed(memory), memory_(&memory), pages_(memory), newer_(memory), older_(memory) {}

    bool reserve(int loans, int slots);
    /// Null without memory.
    Account* openAccount(std::uint32_t slot);
    Ledger ledger() { return {pages_.data(), newer_.data()}; }
    /// The actors that the loans were of are gone.
    void clear();
    /// Gives back the poses that were lent before the step before this one. False if one
    /// that is still needed could not be copied.
    bool endStep(Simulation& sim);

    /// For each pose of the call that is running: whether it must go the long way.
    Array<std::uint8_t> unrenewed;

private:
    static constexpr int kPageSize = 64;
    static constexpr Ticks kNoLoan = -kNever;

    Memory* memory_;
    Array<Array<Account>> pages_;  ///< Timelines point into them, so they never move.
    /// By slot: the time of its last loan since the last step, and of its last before that step.
    Array<Ticks> newer_;
    Array<Ticks> older_;
};

}  // namespace riposte::detail
