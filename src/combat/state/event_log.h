#pragma once

#include "math/hash.h"
#include "math/text_arena.h"
#include "riposte/events.h"

namespace riposte::detail {

/// One step's events, and the hash of all that there have been.
class EventLog {
public:
    explicit EventLog(Memory& memory) : text(memory), events_(memory), order_(memory) {}

    void clear();
    /// Makes room for one instant's events.
    void reserve(int events, int textBytes);
    /// To be filled before the next is added. Without memory it is not kept.
    Event& add();
    /// Adds this step's events to the hash.
    void seal();

    /// Events between these two calls are put in the order of the ranks given to `speaking`,
    /// so that it does not matter whose input came first.
    void beginInstant() { instantBegin_ = events_.size(); }
    void endInstant();
    void speaking(int rank) { speaker_ = rank; }

    [[nodiscard]] std::span<const Event> events() const { return events_.span(); }

    TextArena text;
    Hash hash;

private:
    Array<Event> events_;
    Array<std::pair<int, int>> order_;  ///< The speaker of each, and its place in its instant.
    Event lost_;
    int instantBegin_ = 0;
    int speaker_ = 0;
};

}  // namespace riposte::detail
