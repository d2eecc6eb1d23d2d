#include "udp/sieve.h"

#include <enet/enet.h>

#include <cstddef>

namespace riposte::udp {
namespace {

constexpr std::size_t kMostHandshakeMessages = 2;

/// Big-endian. Zero past the end, where the command is too short to pass anyway.
std::size_t wordAt(Bytes bytes, std::size_t at) {
    if (at + 2 > bytes.size()) return 0;
    return std::to_integer<std::size_t>(bytes[at]) << 8 |
           std::to_integer<std::size_t>(bytes[at + 1]);
}

/// With its payload. None for a command that is not wanted.
std::optional<std::size_t> sizeOfCommand(Bytes command) {
    switch (std::to_integer<int>(command[0]) & ENET_PROTOCOL_COMMAND_MASK) {
        case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: return sizeof(ENetProtocolAcknowledge);
        case ENET_PROTOCOL_COMMAND_CONNECT: return sizeof(ENetProtocolConnect);
        case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT: return sizeof(ENetProtocolVerifyConnect);
        case ENET_PROTOCOL_COMMAND_DISCONNECT: return sizeof(ENetProtocolDisconnect);
        case ENET_PROTOCOL_COMMAND_PING: return sizeof(ENetProtocolPing);
        case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT: return sizeof(ENetProtocolBandwidthLimit);
        case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE: return sizeof(ENetProtocolThrottleConfigure);
        case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
            return sizeof(ENetProtocolSendUnsequenced) +
                   wordAt(command, offsetof(ENetProtocolSendUnsequenced, dataLength));
        case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
            if (wordAt(command, offsetof(ENetProtocolCommandHeader, reliableSequenceNumber)) >
                kMostHandshakeMessages) {
                return std::nullopt;
            }
            return sizeof(ENetProtocolSendReliable) +
                   wordAt(command, offsetof(ENetProtocolSendReliable, dataLength));
        default: return std::nullopt;
    }
}

}  // namespace

bool passesSieve(Bytes payload) {
    const std::size_t flags = wordAt(payload, 0);
    if ((flags & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) return false;
    const std::size_t header = (flags & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0
                                   ? sizeof(ENetProtocolHeader)
                                   : offsetof(ENetProtocolHeader, sentTime);
    if (payload.size() <= header) return false;

    Bytes rest = payload.subspan(header);
    for (int commands = 0; !rest.empty(); ++commands) {
        const std::optional<std::size_t> size = sizeOfCommand(rest);
        if (!size || *size > rest.size() || commands == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS) {
            return false;
        }
        rest = rest.subspan(*size);
    }
    return true;
}

}  // namespace riposte::udp
