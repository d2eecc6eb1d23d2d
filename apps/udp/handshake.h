// What the two ends say before and after the game's datagrams.
//
//   client: ENet's connect, with kProtocol
//   server: a Challenge, or kOpen if it has no password
//   client: a Proof, or kOpen
//   server: kWelcome
//
// Either may disconnect at any point, with a Reason.
#pragma once

#include <array>
#include <bit>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

namespace riposte::udp {

using Clock = std::chrono::steady_clock;
using Bytes = std::span<const std::byte>;

inline constexpr std::uint32_t kProtocol = 0x52495001;  // "RIP", then the version.
inline constexpr std::uint8_t kOpen = 1;
inline constexpr std::uint8_t kWelcome = 2;
inline constexpr std::chrono::seconds kHandshakeTimeout{5};

enum class Channel : std::uint8_t { handshake, game, count };

/// Why the transport ended a connection. The numbers are part of the protocol.
enum class Reason : std::uint32_t {
    lost,  ///< Zero is what ENet gives for a timeout.
    left,
    stopping,
    dropped,
    version,
    malformed,
    timeout,
    busy,
    full,
    passwordNeeded,
    wrongPassword,
    tooManyAttempts,
    count,
};

/// A number that is no Reason is `malformed`.
Reason reasonFrom(std::uint32_t number);
/// The spelling in logs: "wrong_password".
std::string_view nameOf(Reason reason);
std::string_view explain(Reason reason);

template <class Message>
Bytes bytesOf(const Message& message) {
    return std::as_bytes(std::span(&message, 1));
}

template <class Message>
std::optional<Message> messageFrom(Bytes bytes) {
    std::array<std::byte, sizeof(Message)> copy;
    if (bytes.size() != copy.size()) return std::nullopt;
    std::memcpy(copy.data(), bytes.data(), copy.size());
    return std::bit_cast<Message>(copy);
}

}  // namespace riposte::udp
