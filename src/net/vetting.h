// The server believes nothing. Cooldowns, stamina and tags are the world's own rules; this is the
// rest. A client checks the same first, so that a game's mistake is an error and not a refusal.
#pragma once

#include "net/commands.h"

namespace riposte::net {

/// Why a player may not do this, if it may not.
Fault vet(const detail::Simulation& sim, const PlayerDef& player, const detail::Actor& actor,
          const Command& command);

/// So many a second, and twice that at once.
class Allowance {
public:
    explicit Allowance(double perSecond) : perSecond_(perSecond), left_(2 * perSecond) {}

    /// False, with nothing spent, if there is not that much.
    bool spend(double now, double amount = 1) {
        left_ = std::min(left_ + (now - std::exchange(at_, now)) * perSecond_, 2 * perSecond_);
        if (left_ < amount) return false;
        left_ -= amount;
        return true;
    }
    [[nodiscard]] Fault excess(std::string_view what) const {
        return {Cause::flood,
                "over " + detail::numberText(perSecond_) + " " + std::string(what) + " a second"};
    }

private:
    double perSecond_;
    double left_;
    double at_ = 0;
};

}  // namespace riposte::net
