#include "udp/listener.h"

#include <algorithm>

namespace riposte::udp {
namespace {

// ENet discards a peer's unread packets when a disconnection arrives.
constexpr std::chrono::milliseconds kLinger{250};
constexpr std::chrono::seconds kDisconnectTimeout{2};

Address addressOf(const ENetPeer& peer) { return {peer.address.host, peer.address.port}; }

}  // namespace

void Listener::Seat::enter(Phase next) {
    phase = next;
    since = Clock::now();
}

Result<Listener> Listener::open(const Address& address, std::optional<Password> password,
                                int maxClients) {
    if (!password && !address.isLoopback()) {
        return Status{ErrorCode::invalidArgument,
                      address.text() + " is not a loopback address, so it needs --password-file"};
    }
    if (Status prepared = password ? password->prepare() : Status(); !prepared) return prepared;
    // The spare peers take newcomers until the next eviction.
    Result<Host> host =
        Host::open(address, static_cast<std::size_t>(maxClients) + 2 * kMostPending);
    if (!host) return host.status();
    return Listener(std::move(*host), std::move(password));
}

Listener::Listener(Host host, std::optional<Password> password)
    : host_(std::move(host)), password_(std::move(password)), seats_(host_.peers().size()) {}

void Listener::poll(Venue& venue) {
    host_.poll([&](const ENetEvent& event) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            greet(*event.peer, event.data, venue);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            hear(event, venue);
        } else {
            vacate(seatOf(*event.peer), reasonFrom(event.data), venue);
        }
    });
    for (ENetPeer& peer : host_.peers()) expire(peer, venue);
    evictExcess(venue);
}

void Listener::send(std::span<const Datagram> datagrams) {
    for (const Datagram& datagram : datagrams) {
        const auto found = admitted_.find(datagram.client);
        if (found != admitted_.end()) udp::send(*found->second, Channel::game, datagram.bytes);
    }
    host_.flush();
}

void Listener::close(ClientId client, Reason reason) {
    const auto entry = admitted_.extract(client);
    if (!entry) return;
    Seat& seat = seatOf(*entry.mapped());
    seat.reason = reason;
    seat.enter(Phase::lingering);
}

void Listener::stop() {
    stopping_ = true;
    while (!admitted_.empty()) close(admitted_.begin()->first, Reason::stopping);
    for (ENetPeer& peer : host_.peers()) {
        if (seatOf(peer).phase == Phase::challenged) disconnect(peer, Reason::stopping);
    }
}

bool Listener::hasPeers() const {
    return std::ranges::any_of(seats_, [](const Seat& s) { return s.phase != Phase::vacant; });
}

void Listener::greet(ENetPeer& peer, std::uint32_t protocol, Venue& venue) {
    Seat& seat = seatOf(peer);
    seat = {.address = addressOf(peer)};
    seat.enter(Phase::challenged);
    if (stopping_) return refuse(peer, Reason::stopping, venue);
    if (protocol != kProtocol || !tune(peer)) return refuse(peer, Reason::version, venue);
    if (!password_) return udp::send(peer, Channel::handshake, bytesOf(kOpen));
    seat.challenge = password_->challenge();
    udp::send(peer, Channel::handshake, bytesOf(seat.challenge));
}

void Listener::hear(const ENetEvent& event, Venue& venue) {
    ENetPeer& peer = *event.peer;
    Seat& seat = seatOf(peer);
    if (seat.phase == Phase::admitted) return venue.receive(seat.client, payloadOf(event));
    if (seat.phase != Phase::challenged) return;

    if (const auto fault = faultOfAnswer(seat, event)) return refuse(peer, *fault, venue);
    seat.client = venue.admit(seat.address);
    if (!seat.client) return refuse(peer, Reason::full, venue);
    seat.enter(Phase::admitted);
    admitted_[seat.client] = &peer;
    udp::send(peer, Channel::handshake, bytesOf(kWelcome));
}

std::optional<Reason> Listener::faultOfAnswer(const Seat& seat, const ENetEvent& event) {
    if (static_cast<Channel>(event.channelID) != Channel::handshake) return Reason::malformed;
    if (!password_) {
        if (messageFrom<std::uint8_t>(payloadOf(event)) == kOpen) return std::nullopt;
        return Reason::malformed;
    }
    const std::optional<Proof> proof = messageFrom<Proof>(payloadOf(event));
    if (!proof) return Reason::malformed;
    // Here and not at the greeting, or many connections opened together would each get a guess.
    if (!attempts_.allows(seat.address.host, Clock::now())) return Reason::tooManyAttempts;
    if (password_->accepts(seat.challenge, *proof)) return std::nullopt;
    attempts_.noteFailure(seat.address.host, Clock::now());
    return Reason::wrongPassword;
}

void Listener::refuse(ENetPeer& peer, Reason reason, Venue& venue) {
    venue.noteRefusal(seatOf(peer).address, reason);
    disconnect(peer, reason);
}

void Listener::disconnect(ENetPeer& peer, Reason reason) {
    enet_peer_disconnect(&peer, static_cast<std::uint32_t>(reason));
    seatOf(peer).enter(Phase::disconnecting);
}

void Listener::vacate(Seat& seat, Reason reason, Venue& venue) {
    if (seat.phase == Phase::admitted) {
        admitted_.erase(seat.client);
        venue.lose(seat.client, reason == Reason::lost ? Reason::lost : Reason::left);
    } else if (seat.phase == Phase::challenged) {
        venue.noteRefusal(seat.address, reason);
    }
    seat = {};
}

void Listener::expire(ENetPeer& peer, Venue& venue) {
    Seat& seat = seatOf(peer);
    // ENet gives no event when a connection is half open, nor when such a one ends.
    if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
        if (seat.phase != Phase::vacant) vacate(seat, Reason::lost, venue);
        return;
    }
    if (seat.phase == Phase::vacant) {
        seat.address = addressOf(peer);
        seat.enter(Phase::connecting);
    }
    const Clock::duration age = Clock::now() - seat.since;
    if (seat.phase == Phase::challenged && age > kHandshakeTimeout) {
        refuse(peer, Reason::timeout, venue);
    } else if (seat.phase == Phase::lingering && age > kLinger) {
        disconnect(peer, seat.reason);
    } else if ((seat.phase == Phase::connecting && age > kHandshakeTimeout) ||
               (seat.phase == Phase::disconnecting && age > kDisconnectTimeout)) {
        enet_peer_reset(&peer);
        seat = {};
    }
}

/// The oldest of the address that has most goes first, so one address cannot keep others out.
void Listener::evictExcess(Venue& venue) {
    const auto isPending = [](const Seat& seat) {
        return seat.phase != Phase::vacant && seat.phase != Phase::admitted;
    };
    auto pending = static_cast<std::size_t>(std::ranges::count_if(seats_, isPending));
    if (pending <= kMostPending) return;

    std::map<std::uint32_t, std::vector<ENetPeer*>> byHost;
    for (ENetPeer& peer : host_.peers()) {
        if (isPending(seatOf(peer))) byHost[seatOf(peer).address.host].push_back(&peer);
    }
    const auto since = [&](const ENetPeer* peer) { return seatOf(*peer).since; };
    for (auto& [host, peers] : byHost) std::ranges::sort(peers, std::greater(), since);
    const auto claim = [&](const auto& entry) {
        const std::vector<ENetPeer*>& peers = entry.second;
        const auto oldest = peers.empty() ? Clock::time_point() : since(peers.back());
        return std::pair(peers.size(), -oldest.time_since_epoch());
    };
    for (; pending > kMostPending; --pending) {
        std::vector<ENetPeer*>& peers = std::ranges::max_element(byHost, {}, claim)->second;
        Seat& seat = seatOf(*peers.back());
        const Reason reason = seat.phase == Phase::lingering ? seat.reason : Reason::busy;
        enet_peer_disconnect_now(peers.back(), static_cast<std::uint32_t>(reason));
        vacate(seat, reason, venue);
        peers.pop_back();
    }
}

}  // namespace riposte::udp
