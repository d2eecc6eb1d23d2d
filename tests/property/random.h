// Seeded draws that are the same with every standard library, whose distributions are not.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

#include "property/algebra.h"

namespace riposte::property {

class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11U), -53);
    }
    float size(double low, double high) { return static_cast<float>(between(low, high)); }
    bool chance(double probability) { return between(0, 1) < probability; }
    /// Both ends included.
    int whole(int low, int high) { return low + static_cast<int>(between(0, high - low + 1)); }

    template <class T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[whole(0, static_cast<int>(choices.size()) - 1)];
    }

    Vector inCube(double low, double high) {
        return {between(low, high), between(low, high), between(low, high)};
    }
    Vector within(double reach) { return inCube(-reach, reach); }
    Vector direction() { return unit(within(1)); }

private:
    std::mt19937_64 engine_;
};

/// The nearest time that the world's clock can hold.
inline double onTick(double seconds) {
    return std::round(seconds * kTicksPerSecond) / kTicksPerSecond;
}

}  // namespace riposte::property
