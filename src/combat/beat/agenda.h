// When each actor next needs attention.
#pragma once

#include <bit>

#include "math/array.h"
#include "math/ticks.h"

namespace riposte::detail {

/// Only the running beat's appointments are kept in order, since few of them are due in any one.
class Agenda {
public:
    struct Appointment {
        Ticks time;
        int slot;
    };

    explicit Agenda(Memory& memory) : times_(memory), due_(memory) {}

    bool addSlot() { return times_.push(kNever); }
    [[nodiscard]] int slots() const { return times_.size(); }
    void reserve(int appointments) { due_.reserveMore(appointments); }

    /// Lists all that are due before `end`.
    void beginBeat(Ticks end) {
        end_ = end;
        due_.clear();
        // Gathered as bits, since a branch on each would often be mispredicted.
        constexpr int kBlock = 32;
        const Ticks* times = times_.data();
        for (int first = 0; first < times_.size(); first += kBlock) {
            unsigned early = 0;
            for (int i = 0; i < std::min(times_.size() - first, kBlock); ++i)
                early |= (times[first + i] < end ? 1U : 0U) << i;
            for (; early != 0; early &= early - 1) {
                const int slot = first + std::countr_zero(early);
                due_.push({times[slot], slot});
            }
        }
        std::ranges::make_heap(due_, kIsLater);
    }
    void endBeat() { end_ = -kNever; }

    /// In place of the slot's last. kNever: it has none.
    void set(int slot, Ticks time) {
        if (std::exchange(times_[slot], time) != time && time < end_ && due_.push({time, slot}))
            std::ranges::push_heap(due_, kIsLater);
    }

    /// The beat's, the first at the front. Some may have been replaced, which is harmless.
    [[nodiscard]] std::span<const Appointment> due() const { return due_.span(); }
    [[nodiscard]] Ticks nextTime() const { return due_.empty() ? kNever : due_[0].time; }
    /// Takes the first, and returns whether it still stood.
    bool takeNext() {
        const auto [time, slot] = due_[0];
        std::ranges::pop_heap(due_, kIsLater);
        due_.pop();
        const bool stands = times_[slot] == time;
        if (stands) times_[slot] = kNever;
        return stands;
    }

private:
    static constexpr auto kIsLater = [](const Appointment& a, const Appointment& b) {
        return a.time > b.time;
    };

    Array<Ticks> times_;      ///< By slot.
    Array<Appointment> due_;  ///< A heap.
    Ticks end_ = -kNever;
};

}  // namespace riposte::detail
