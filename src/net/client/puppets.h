// The client's world, but for its own actor: other actors and the level, as snapshots tell them.
// Each has the server's handle. They follow no rules, and are only there to be met and drawn.
#pragma once

#include "net/roster.h"

namespace riposte::net {

class Puppets {
public:
    /// Sets the world's clock to the frame's, and fills in its events' keys. False if the frame is
    /// malformed. The world cannot run until seatOwn.
    bool apply(World& world, Frame& frame, ActorId own);
    /// Puts the player's actor, if it still has one, in its slot.
    static void seatOwn(detail::Simulation& sim, ActorId id, std::optional<detail::Actor> own);

    void name(KeptEvent& event) const;
    /// Null for one who is not in the fight.
    [[nodiscard]] const Entry* find(ActorId actor) const;
    [[nodiscard]] Ticks time() const { return time_; }

private:
    bool applyLevel(World& world, const Frame& frame);

    Ticks time_ = -1;
    std::vector<Entry> roster_;
    std::map<std::uint32_t, PieceId> pieces_;
};

}  // namespace riposte::net
