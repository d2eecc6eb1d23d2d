// The server's end: lets in those who pass the handshake, and carries their datagrams.
#pragma once

#include <map>
#include <vector>

#include "riposte/net.h"
#include "udp/attempts.h"
#include "udp/host.h"
#include "udp/password.h"

namespace riposte::udp {

/// What a Listener serves. It hears of a peer's bytes only after admit().
class Venue {
public:
    virtual ~Venue() = default;
    /// The peer has passed the handshake. None: there is no room.
    virtual ClientId admit(const Address& from) = 0;
    virtual void receive(ClientId client, Bytes datagram) = 0;
    /// An admitted peer is gone, and not by Listener::close.
    virtual void lose(ClientId client, Reason reason) = 0;
    /// A peer is gone without having been admitted.
    virtual void noteRefusal(const Address& from, Reason reason) = 0;
};

class Listener {
public:
    /// Connections that have no player: in the handshake, or on their way out.
    static constexpr std::size_t kMostPending = 64;

    /// Without a password it refuses any address but loopback.
    static Result<Listener> open(const Address& address, std::optional<Password> password,
                                 int maxClients);

    void poll(Venue& venue);
    /// Sends them at once. Those for a client that is gone are left out.
    void send(std::span<const Datagram> datagrams);
    /// Disconnects it once its last datagrams have had time to be read.
    void close(ClientId client, Reason reason);
    /// Closes every connection, and turns new ones away.
    void stop();

    [[nodiscard]] bool hasPeers() const;
    [[nodiscard]] Address address() const { return host_.address(); }
    [[nodiscard]] const Traffic& traffic() const { return host_.traffic(); }

private:
    enum class Phase { vacant, connecting, challenged, admitted, lingering, disconnecting };

    /// What goes with one of ENet's peers.
    struct Seat {
        Phase phase = Phase::vacant;
        Clock::time_point since;  ///< Of the phase.
        Address address;
        Challenge challenge;
        ClientId client;
        Reason reason = Reason::lost;  ///< While lingering.

        void enter(Phase next);
    };

    Listener(Host host, std::optional<Password> password);
    Seat& seatOf(const ENetPeer& peer) { return seats_[peer.incomingPeerID]; }

    void greet(ENetPeer& peer, std::uint32_t protocol, Venue& venue);
    void hear(const ENetEvent& event, Venue& venue);
    std::optional<Reason> faultOfAnswer(const Seat& seat, const ENetEvent& event);
    void refuse(ENetPeer& peer, Reason reason, Venue& venue);
    void disconnect(ENetPeer& peer, Reason reason);
    void vacate(Seat& seat, Reason reason, Venue& venue);
    void expire(ENetPeer& peer, Venue& venue);
    void evictExcess(Venue& venue);

    Host host_;
    std::optional<Password> password_;
    Attempts attempts_;
    std::vector<Seat> seats_;
    std::map<ClientId, ENetPeer*> admitted_;
    bool stopping_ = false;
};

}  // namespace riposte::udp
