#pragma once

#include <cmath>
#include <cstdint>
#include <random>

namespace riposte::bots {

/// The standard's distributions differ between libraries; its generators do not.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : generator_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * std::ldexp(static_cast<double>(generator_()), -32);
    }
    bool chance(double share) { return between(0, 1) < share; }

private:
    std::mt19937 generator_;
};

}  // namespace riposte::bots
