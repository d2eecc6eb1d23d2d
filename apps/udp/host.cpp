#include "udp/host.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include "riposte/net.h"
#include "udp/sieve.h"

namespace riposte::udp {
namespace {

constexpr std::uint64_t kUdpAndIpHeaders = 8 + 20;
constexpr std::size_t kChannels = static_cast<std::size_t>(Channel::count);
constexpr std::size_t kMostWaitingBytes = std::size_t{64} << 10;  // For each peer.
constexpr int kListenerBufferBytes = 4 << 20;                     // The system may grant less.
constexpr std::chrono::milliseconds kLongestPoll{4};
// ENet splits a packet that would not fit beside these two headers.
constexpr std::size_t kSmallestMtu =
    kLargestDatagram + sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment);
static_assert(kSmallestMtu <= ENET_HOST_DEFAULT_MTU);
// Milliseconds without an acknowledgement. ENet's own minimum is under the game's timeout.
constexpr std::uint32_t kSoonestTimeout = 10'000;
constexpr std::uint32_t kLatestTimeout = 15'000;

int ENET_CALLBACK swallowUnwanted(ENetHost* host, ENetEvent* /*event*/) {
    const std::span payload(host->receivedData, host->receivedDataLength);
    return passesSieve(std::as_bytes(payload)) ? 0 : 1;
}

}  // namespace

Status startEnet() {
    static const bool kStarted = enet_initialize() == 0;
    return kStarted ? Status() : Status{ErrorCode::limit, "ENet cannot start"};
}

Result<Host> Host::open(const std::optional<Address>& address, std::size_t peers) {
    if (Status started = startEnet(); !started) return started;
    const ENetAddress local = address ? ENetAddress{address->host, address->port} : ENetAddress{};
    ENetHost* host = enet_host_create(address ? &local : nullptr, peers, kChannels, 0, 0);
    if (host == nullptr) {
        const std::string why = std::generic_category().message(errno);
        const std::string what = address ? "listen on " + address->text() : "open a socket";
        return Status{ErrorCode::limit, "cannot " + what + ": " + why};
    }
    // A little over kLargestDatagram, so that the game can name the fault of one that is too large.
    host->maximumPacketSize = ENET_HOST_DEFAULT_MTU;
    host->maximumWaitingData = kMostWaitingBytes;
    host->intercept = swallowUnwanted;
    if (address) enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, kListenerBufferBytes);
    return Host(host);
}

ENetPeer* Host::connect(const Address& server, std::uint32_t protocol) {
    const ENetAddress remote{server.host, server.port};
    return enet_host_connect(host_.get(), &remote, kChannels, protocol);
}

void Host::poll(const std::function<void(const ENetEvent&)>& handle) {
    const auto deliver = [&](const ENetEvent& event) {
        handle(event);
        if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_packet_destroy(event.packet);
    };
    const Clock::time_point deadline = Clock::now() + kLongestPoll;
    // ENet stops short, with 0 or an error, at a datagram that is empty or too long and after 256
    // of any kind. So only the socket can say that all has been read, and no error is final.
    do {
        ENetEvent event;
        if (enet_host_service(host_.get(), &event, 0) > 0) deliver(event);
        while (enet_host_check_events(host_.get(), &event) > 0) deliver(event);
    } while (hasUnread() && Clock::now() < deadline);
    countTraffic();
}

void Host::flush() {
    enet_host_flush(host_.get());
    countTraffic();
}

Address Host::address() const { return {host_->address.host, host_->address.port}; }

bool Host::hasUnread() const {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(host_->socket, &condition, 0) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE) != 0;
}

void Host::countTraffic() {
    traffic_.sent += std::exchange(host_->totalSentData, 0) +
                     kUdpAndIpHeaders * std::exchange(host_->totalSentPackets, 0);
    traffic_.received += std::exchange(host_->totalReceivedData, 0) +
                         kUdpAndIpHeaders * std::exchange(host_->totalReceivedPackets, 0);
}

bool tune(ENetPeer& peer) {
    // By default ENet drops unreliable packets whenever the round trip rises.
    enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    peer.packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    enet_peer_timeout(&peer, ENET_PEER_TIMEOUT_LIMIT, kSoonestTimeout, kLatestTimeout);
    return peer.mtu >= kSmallestMtu && peer.channelCount == kChannels;
}

void send(ENetPeer& peer, Channel channel, Bytes bytes) {
    ENetPacket* packet = enet_packet_create(
        bytes.data(), bytes.size(),
        channel == Channel::handshake ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet != nullptr && enet_peer_send(&peer, static_cast<enet_uint8>(channel), packet) != 0) {
        enet_packet_destroy(packet);
    }
}

Bytes payloadOf(const ENetEvent& event) {
    return std::as_bytes(std::span(event.packet->data, event.packet->dataLength));
}

}  // namespace riposte::udp
