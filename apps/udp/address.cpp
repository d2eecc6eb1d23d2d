#include "udp/address.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <charconv>

#include "udp/host.h"

namespace riposte::udp {
namespace {

auto octetsOf(std::uint32_t host) { return std::bit_cast<std::array<std::uint8_t, 4>>(host); }

}  // namespace

bool Address::isLoopback() const { return octetsOf(host)[0] == 127; }

std::string Address::text() const {
    const auto [a, b, c, d] = octetsOf(host);
    return fmt::format("{}.{}.{}.{}:{}", a, b, c, d, port);
}

Result<Address> resolveAddress(const std::string& text) {
    const auto refuse = [&](std::string_view why) {
        return Status{ErrorCode::invalidArgument, fmt::format("\"{}\" {}", text, why)};
    };
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos || colon == 0) return refuse("is not HOST:PORT");
    const std::string name = text.substr(0, colon);
    if (name.find(':') != std::string::npos) return refuse("is not IPv4, the only kind supported");

    ENetAddress address{};
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data() + colon + 1, last, address.port);
    if (error != std::errc() || end != last) return refuse("needs a port from 0 to 65535");
    if (Status started = startEnet(); !started) return started;
    if (enet_address_set_host(&address, name.c_str()) != 0) return refuse("names no known host");
    return Address{address.host, address.port};
}

}  // namespace riposte::udp
