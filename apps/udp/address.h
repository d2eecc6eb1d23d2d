// Where a socket is. ENet has IPv4 only.
#pragma once

#include <cstdint>
#include <string>

#include "riposte/result.h"

namespace riposte::udp {

struct Address {
    std::uint32_t host = 0;  ///< In network byte order.
    std::uint16_t port = 0;

    [[nodiscard]] bool isLoopback() const;
    /// "127.0.0.1:7777".
    [[nodiscard]] std::string text() const;
};

/// From "HOST:PORT". A host that is a name is looked up.
Result<Address> resolveAddress(const std::string& text);

}  // namespace riposte::udp
