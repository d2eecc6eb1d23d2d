#include "udp/attempts.h"

#include <algorithm>

namespace riposte::udp {

bool Attempts::allows(std::uint32_t host, Clock::time_point now) const {
    const auto found = forgivenAt_.find(host);
    return found == forgivenAt_.end() || found->second - now <= (kBurst - 1) * kPenalty;
}

void Attempts::noteFailure(std::uint32_t host, Clock::time_point now) {
    if (forgivenAt_.size() == kMostAddresses && !forgivenAt_.contains(host)) {
        const auto forgiveness = [](const auto& entry) { return entry.second; };
        forgivenAt_.erase(std::ranges::min_element(forgivenAt_, {}, forgiveness));
    }
    Clock::time_point& forgiven = forgivenAt_.try_emplace(host, now).first->second;
    forgiven = std::max(forgiven, now) + kPenalty;
}

}  // namespace riposte::udp
