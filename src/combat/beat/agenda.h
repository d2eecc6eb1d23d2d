// When each actor next needs attention.
#pragma once

#include <bit>

#include "math/names.h"
#include "math/prefetch.h"
#include "math/time_queue.h"

namespace riposte::detail {

/// Only the running beat's appointments are kept in order, since few of them are due in any one.
class Agenda {
public:
    struct Appointment {
        Ticks time;
        int slot;
    };

    explicit Agenda(Memory& memory) : times_(memory), due_(memory) {}

    bool addSlot() {
        return due_.planned.reserveMore(slots() + 1 - due_.planned.size()) && times_.push(kNever);
    }
    [[nodiscard]] int slots() const { return times_.size(); }
    void reserve(int appointments) { due_.reserveLate(appointments); }

    /// Lists all that are due before `end`. It takes no memory.
    void beginBeat(Ticks end) {
        end_ = end;
        due_.clear();
        // Gathered as bits, since a branch on each would often be mispredicted.
        constexpr int kBlock = 32;
        const Ticks* times = times_.data();
        for (int first = 0; first < times_.size(); first += kBlock) {
            unsigned early = 0;
            for (int slot = std::min(times_.size(), first + kBlock) - 1; slot >= first; --slot)
                early = 2 * early + (times[slot] < end ? 1U : 0U);
            for (; early != 0; early &= early - 1) {
                const int slot = first + std::countr_zero(early);
                due_.planned.push({times[slot], slot});
            }
        }
        std::ranges::sort(due_.planned, kIsEarlier);
    }
    void endBeat() { end_ = -kNever; }

    /// In place of the slot's last. kNever: it has none.
    void set(int slot, Ticks time) {
        if (std::exchange(times_[slot], time) != time && time < end_)
            due_.addLate({time, slot}, kIsEarlier);
    }

    void prefetchFor(int slot) const { prefetchLine(&times_[slot]); }

    /// The beat's. Some may have been replaced, which is harmless.
    [[nodiscard]] const TimeQueue<Appointment>& due() const { return due_; }
    /// Takes the first, and returns its slot, or kNone if it no longer stood.
    int takeNext() {
        const auto [time, slot] = due_.take(kIsEarlier);
        if (times_[slot] != time) return kNone;
        times_[slot] = kNever;
        return slot;
    }

private:
    /// Ties do no harm: all that are due at one time are taken, and then put in order of rank.
    static constexpr auto kIsEarlier = [](const Appointment& a, const Appointment& b) {
        return a.time < b.time;
    };

    Array<Ticks> times_;  ///< By slot.
    TimeQueue<Appointment> due_;
    Ticks end_ = -kNever;
};

}  // namespace riposte::detail
