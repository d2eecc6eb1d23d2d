#include "udp/connection.h"

#include <fmt/core.h>

namespace riposte::udp {
namespace {

Status failureOf(std::string_view cause, std::string_view message) {
    return {ErrorCode::staleHandle, fmt::format("{}: {}", cause, message)};
}

}  // namespace

Result<Connection> Connection::open(const Address& server, Password* password, Client client) {
    Result<Host> host = Host::open(std::nullopt, 1);
    if (!host) return host.status();
    ENetPeer* peer = host->connect(server);
    if (peer == nullptr) return Status{ErrorCode::outOfMemory, "out of memory"};
    return Connection(std::move(*host), *peer, password, std::move(client));
}

Connection::Connection(Host host, ENetPeer& peer, Password* password, Client client)
    : host_(std::move(host)), peer_(&peer), password_(password), client_(std::move(client)) {}

Status Connection::step(double seconds) {
    if (!failure_.ok()) return failure_;
    host_.poll([&](const ENetEvent& event) { handle(event); });
    if (phase_ == Phase::admitted) {
        stepClient(seconds);
    } else if (phase_ == Phase::connecting && Clock::now() - opened_ > kHandshakeTimeout) {
        end(Reason::lost);
    } else if (Clock::now() - opened_ > 2 * kHandshakeTimeout) {
        end(Reason::timeout);
    }
    host_.flush();
    return failure_;
}

void Connection::leave() { end(Reason::left); }

void Connection::handle(const ENetEvent& event) {
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        phase_ = Phase::connected;
        if (!tune(*peer_)) end(Reason::version);
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        end(reasonFrom(event.data));
    } else if (static_cast<Channel>(event.channelID) == Channel::game) {
        if (phase_ == Phase::admitted) client_.receive(payloadOf(event));
    } else if (phase_ == Phase::connected) {
        answer(payloadOf(event));
    } else if (messageFrom<std::uint8_t>(payloadOf(event)) == kWelcome) {
        phase_ = Phase::admitted;
    } else {
        end(Reason::malformed);
    }
}

void Connection::answer(Bytes greeting) {
    phase_ = Phase::answered;
    if (messageFrom<std::uint8_t>(greeting) == kOpen) {
        return send(*peer_, Channel::handshake, bytesOf(kOpen));
    }
    const std::optional<Challenge> challenge = messageFrom<Challenge>(greeting);
    if (!challenge) return end(Reason::malformed);
    if (password_ == nullptr) return end(Reason::passwordNeeded);
    const Result<Proof> proof = password_->prove(*challenge);
    if (proof) return send(*peer_, Channel::handshake, bytesOf(*proof));
    failure_ = proof.status();
    leave();
}

void Connection::stepClient(double seconds) {
    if (const Status stepped = client_.step(seconds); !stepped) {
        failure_ = stepped;
        return leave();
    }
    for (const Datagram& datagram : client_.outgoing()) send(*peer_, Channel::game, datagram.bytes);
    for (const Notice& notice : client_.notices()) {
        if (notice.kind != Notice::Kind::dropped) continue;
        failure_ = failureOf(riposte::nameOf(notice.cause), notice.message);
        host_.flush();
        leave();
    }
}

void Connection::end(Reason reason) {
    if (failure_.ok()) failure_ = failureOf(nameOf(reason), explain(reason));
    enet_peer_disconnect_now(peer_, static_cast<std::uint32_t>(reason));
}

}  // namespace riposte::udp
