// One ENet socket, set up as both ends need it.
#pragma once

#include <enet/enet.h>

#include <functional>
#include <memory>

#include "udp/address.h"
#include "udp/handshake.h"

namespace riposte::udp {

/// Bytes, with the headers of ENet, UDP and IPv4.
struct Traffic {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
};

Status startEnet();

class Host {
public:
    /// With no address it does not listen, and is for connect().
    static Result<Host> open(const std::optional<Address>& address, std::size_t peers);

    /// Null if it has no peer to spare.
    ENetPeer* connect(const Address& server, std::uint32_t protocol = kProtocol);
    /// Hands on what has arrived, without waiting. Under a flood it leaves the rest for later.
    void poll(const std::function<void(const ENetEvent&)>& handle);
    void flush();

    [[nodiscard]] Address address() const;
    [[nodiscard]] std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
    [[nodiscard]] const Traffic& traffic() const { return traffic_; }

private:
    explicit Host(ENetHost* host) : host_(host, enet_host_destroy) {}
    [[nodiscard]] bool hasUnread() const;
    void countTraffic();

    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_;
    Traffic traffic_;
};

/// Readies a peer that has just connected. False if the largest datagram would need fragments.
bool tune(ENetPeer& peer);
/// Reliably on the handshake's channel; unreliably and unsequenced on the game's.
void send(ENetPeer& peer, Channel channel, Bytes bytes);
Bytes payloadOf(const ENetEvent& event);

}  // namespace riposte::udp
