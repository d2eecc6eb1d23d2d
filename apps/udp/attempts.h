// Limits how fast one address can guess passwords: five at once, then one each ten seconds.
#pragma once

#include <map>

#include "udp/handshake.h"

namespace riposte::udp {

class Attempts {
public:
    static constexpr int kBurst = 5;
    static constexpr std::chrono::seconds kPenalty{10};
    static constexpr std::size_t kMostAddresses = 4096;

    [[nodiscard]] bool allows(std::uint32_t host, Clock::time_point now) const;
    void noteFailure(std::uint32_t host, Clock::time_point now);

private:
    std::map<std::uint32_t, Clock::time_point> forgivenAt_;
};

}  // namespace riposte::udp
