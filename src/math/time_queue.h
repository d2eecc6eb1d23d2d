#pragma once

#include "math/array.h"
#include "math/ticks.h"

namespace riposte::detail {

/// A priority queue for when most items are known at the start. Those are sorted once, which is
/// quicker than a heap and tells what will come several turns ahead.
template <class T>
class TimeQueue {
public:
    explicit TimeQueue(Memory& memory) : planned(memory), late_(memory) {}

    void clear() {
        planned.clear();
        late_.clear();
        next_ = 0;
    }
    bool reserveLate(int count) { return late_.reserveMore(count); }

    // `before` is the order of `planned`.
    template <class Before>
    void addLate(const T& item, Before before) {
        if (late_.push(item)) std::ranges::push_heap(late_, reversed(before));
    }
    /// There must be one.
    template <class Before>
    T take(Before before) {
        if (late_.empty() || (next_ < planned.size() && before(planned[next_], late_[0])))
            return planned[next_++];
        std::ranges::pop_heap(late_, reversed(before));
        const T item = late_.back();
        late_.pop();
        return item;
    }

    /// Or kNever.
    [[nodiscard]] Ticks nextTime() const {
        return std::min(next_ < planned.size() ? planned[next_].time : kNever,
                        late_.empty() ? kNever : late_[0].time);
    }
    /// The planned item that is so many after the next, or null.
    [[nodiscard]] const T* ahead(int turns) const {
        return next_ + turns < planned.size() ? &planned[next_ + turns] : nullptr;
    }
    template <class Visit>
    void forEachWaiting(Visit visit) const {
        std::for_each(planned.begin() + next_, planned.end(), visit);
        std::ranges::for_each(late_, visit);
    }

    Array<T> planned;  ///< The owner fills and sorts it, before any is taken.

private:
    template <class Before>
    static auto reversed(Before before) {
        return [before](const T& a, const T& b) { return before(b, a); };
    }

    int next_ = 0;
    Array<T> late_;  ///< A heap.
};

}  // namespace riposte::detail
