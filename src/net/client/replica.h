// The inside of a Client.
#pragma once

#include "net/client/pacer.h"
#include "net/client/predictor.h"
#include "net/client/puppets.h"
#include "net/vetting.h"

namespace riposte::net {

class Replica {
public:
    Replica(const Library& library, const ClientDef& def, World empty);

    void receive(std::span<const std::byte> datagram);
    Status step(double seconds);
    /// The first fault counts.
    void end(Fault why);
    Status command(Command command);
    [[nodiscard]] Result<Sighting> see(ActorId id) const;
    [[nodiscard]] LinkStats stats() const;
    [[nodiscard]] ActorId actor() const;

    World world;
    Client::State state = Client::State::joining;
    std::vector<Datagram> outgoing;
    std::vector<Notice> notices;
    std::vector<NetEvent> events;
    std::vector<LungeComparison> lunges;

private:
    void listen(double seconds);
    Fault join(const Bytes& message);
    Fault update(const Bytes& message);
    void hear(const KeptEvent& event);
    /// The own actor was `expected` to be there at the time `before`.
    Status predict(Ticks before, std::optional<Position> expected);
    void speak();
    void post();
    [[nodiscard]] double drawnTime() const;

    Library library_;
    ClientDef def_;
    detail::Simulation* sim_;
    Codec codec_;
    double clock_ = 0;  ///< The sum of its steps.
    Channel channel_;
    std::vector<Bytes> inbox_;
    std::vector<Bytes> datagrams_;
    Fault ending_;

    Welcome welcome_;
    double grace_ = 0;  ///< The server's parry_grace.
    Bytes ownState_;
    Puppets puppets_;
    Pacer pacer_;
    Predictor predictor_;
    // Well inside what the server allows.
    Allowance queries_{15};
    Allowance requests_{200};
    float statedDelay_ = 0;
    Vec3 correction_;  ///< From where the own actor is to where it is drawn.

    Ledger ledger_;
    std::deque<KeptEvent> undrawn_;          ///< Other actors' events, until their time is drawn.
    std::vector<Ledger::Posting> postings_;  ///< They keep the text of `events`.
};

/// From a posting that settles a lunge.
LungeComparison compareLunges(const Ledger::Posting& posting, float braking);

}  // namespace riposte::net
