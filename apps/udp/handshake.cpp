#include "udp/handshake.h"

namespace riposte::udp {
namespace {

struct Wording {
    std::string_view name;
    std::string_view sentence;
};

constexpr auto kWordings = std::to_array<Wording>({
    {"lost", "the other side does not answer"},
    {"left", "the client left"},
    {"stopping", "the server is stopping"},
    {"dropped", "the server dropped the player"},
    {"version", "the two sides speak different protocols"},
    {"malformed", "the handshake was not followed"},
    {"timeout", "the handshake took too long"},
    {"busy", "too many handshakes are under way"},
    {"full", "the server has no room for another player"},
    {"password_needed", "the server needs a password, and the client has none"},
    {"wrong_password", "the password is wrong"},
    {"too_many_attempts", "too many wrong passwords came from this address; try again later"},
});
static_assert(kWordings.size() == static_cast<std::size_t>(Reason::count));

}  // namespace

Reason reasonFrom(std::uint32_t number) {
    return number < kWordings.size() ? static_cast<Reason>(number) : Reason::malformed;
}

std::string_view nameOf(Reason reason) { return kWordings[static_cast<std::size_t>(reason)].name; }

std::string_view explain(Reason reason) {
    return kWordings[static_cast<std::size_t>(reason)].sentence;
}

}  // namespace riposte::udp
