// The server's side of one connection.
#pragma once

#include "net/server/reporter.h"
#include "net/vetting.h"

namespace riposte::net {

/// What all of a server's sessions share.
struct Venue {
    World& world;
    detail::Simulation& sim;
    ServerDef def;
    Ticks interval;  ///< Between snapshots.
    Codec codec;
    Reporter reporter;
    std::vector<Notice> notices;
};

class Session {
public:
    Session(Venue& venue, ClientId id, PlayerDef player);

    void receive(std::span<const std::byte> datagram);
    /// Gives the world the commands that act before `mark`.
    void obey(Ticks mark);
    /// An event of its actor's. `shared` of the snapshot's events come before it.
    void witness(const KeptEvent& event, std::size_t shared, bool isPrivate);
    /// Sends the snapshot that has just been reported.
    void update(const Bytes& frame);
    /// False once it has said farewell, and removed its actor.
    bool flush(std::vector<Bytes>& datagrams);
    /// The first fault counts.
    void end(Fault why);

    [[nodiscard]] ActorId actor() const { return ending_ ? ActorId() : actor_; }
    [[nodiscard]] const LinkStats& stats() const { return channel_.stats; }

private:
    Fault greet(const Bytes& message);
    Fault queue(const Bytes& message);
    void obey(Command& command, const detail::Actor& actor);
    void refuse(Fault why);
    /// Seconds: the oldest view that the measured delay can account for.
    [[nodiscard]] float allowedDelay() const;

    Venue& venue_;
    ClientId id_;
    PlayerDef player_;
    Channel channel_;
    double connectedAt_;
    ActorId actor_;
    bool welcomed_ = false;
    Fault ending_;

    std::deque<Command> commands_;
    Vec3 velocity_;  ///< The last that it asked for.
    bool halted_ = false;
    float statedDelay_ = 0;
    Ticks claimedAt_ = 0;
    Update update_;  ///< The next.
    Bytes ownState_;

    // Each is several times what an honest client needs.
    Allowance datagrams_{300};
    Allowance bytes_{64'000};
    Allowance commandRate_{600};
    Allowance queries_{30};
    Allowance refusals_{20};
};

}  // namespace riposte::net
