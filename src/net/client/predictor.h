// Runs the player's own actor ahead of the server, and again from each snapshot.
#pragma once

#include "net/client/ledger.h"
#include "net/commands.h"

namespace riposte::net {

class Predictor {
public:
    /// It acts at the present time.
    void add(Command command);
    /// The world is back at a snapshot, by which the server had dealt with this many more. False if
    /// it cannot have.
    bool forget(std::uint64_t obeyed);
    /// Runs the whole beats from wherever the world is up to `until`.
    Status run(World& world, ActorId actor, Ticks until, Ledger& ledger);
    /// The commands that have been run and not yet taken. Later ones come after them in time.
    std::vector<Command> take();

    /// The time of the first command that the server has not dealt with, or kNever.
    [[nodiscard]] Ticks oldestTime() const {
        return commands_.empty() ? detail::kNever : commands_.front().time;
    }
    /// The view delay as of the last command that the server has dealt with.
    [[nodiscard]] float obeyedDelay() const { return obeyedDelay_; }

private:
    Status runBeat(World& world, ActorId actor, Ticks mark, Ledger& ledger);

    std::deque<Command> commands_;  ///< In time order.
    std::size_t fed_ = 0;           ///< To the world, since the last snapshot.
    std::size_t taken_ = 0;
    Ticks ranUntil_ = 0;
    float obeyedDelay_ = 0;
};

}  // namespace riposte::net
