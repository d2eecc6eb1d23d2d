// Peers that do not behave as a client should.
#pragma once

#include <vector>

#include "udp/host.h"
#include "udp/password.h"

namespace riposte::test {

using Buffer = std::vector<std::byte>;

inline udp::Address freeLoopbackPort() { return *udp::resolveAddress("127.0.0.1:0"); }

/// Speaks ENet, and within it says only what it is told to.
class Stranger {
public:
    explicit Stranger(const udp::Address& server, std::uint32_t protocol = udp::kProtocol)
        : host_(*udp::Host::open(freeLoopbackPort(), 1)), peer_(host_.connect(server, protocol)) {}

    void poll() {
        host_.poll([&](const ENetEvent& event) {
            if (event.type == ENET_EVENT_TYPE_DISCONNECT) ended = udp::reasonFrom(event.data);
            if (event.type != ENET_EVENT_TYPE_RECEIVE || event.channelID != 0) return;
            const udp::Bytes bytes = udp::payloadOf(event);
            heard.emplace_back(bytes.begin(), bytes.end());
        });
        host_.flush();
    }

    void say(udp::Channel channel, udp::Bytes bytes) {
        udp::send(*peer_, channel, bytes);
        host_.flush();
    }

    [[nodiscard]] udp::Challenge challenge() const {
        return udp::messageFrom<udp::Challenge>(heard.at(0)).value();
    }
    [[nodiscard]] std::string address() const { return host_.address().text(); }

    std::vector<Buffer> heard;  ///< On the handshake's channel.
    std::optional<udp::Reason> ended;

private:
    udp::Host host_;
    ENetPeer* peer_;
};

/// Plain UDP on loopback.
class RawSocket {
public:
    RawSocket() {
        const ENetAddress local{freeLoopbackPort().host, 0};
        socket_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
        enet_socket_bind(socket_, &local);
    }
    RawSocket(const RawSocket&) = delete;
    RawSocket& operator=(const RawSocket&) = delete;
    ~RawSocket() { enet_socket_destroy(socket_); }

    void send(const udp::Address& to, Buffer bytes) const {
        const ENetAddress remote{to.host, to.port};
        ENetBuffer buffer;
        buffer.data = bytes.data();
        buffer.dataLength = bytes.size();
        enet_socket_send(socket_, &remote, &buffer, 1);
    }

    [[nodiscard]] std::string port() const {
        ENetAddress local{};
        enet_socket_get_address(socket_, &local);
        return std::to_string(local.port);
    }

private:
    ENetSocket socket_;
};

/// A UDP payload with one ENet command, from a peer that has no number yet.
template <class Command>
Buffer packetOf(const Command& command) {
    Buffer packet = {std::byte{0x8f}, std::byte{0xff}, std::byte{0}, std::byte{0}};
    for (const std::byte byte : udp::bytesOf(command)) packet.push_back(byte);
    return packet;
}

/// ENet's first packet.
inline Buffer connectPacket(std::uint32_t id) {
    return packetOf(ENetProtocolConnect{.header = {ENET_PROTOCOL_COMMAND_CONNECT, 0xff},
                                        .mtu = ENET_HOST_TO_NET_32(ENET_HOST_DEFAULT_MTU),
                                        .channelCount = ENET_HOST_TO_NET_32(2),
                                        .connectID = id});
}

}  // namespace riposte::test
