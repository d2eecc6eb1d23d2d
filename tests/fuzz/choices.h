// An input read as a row of decisions. Past its end every one is the first, and plainest.
//
// The order in which a call's arguments are worked out differs between compilers, so take several
// choices only in braces or in statements of their own.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

#include "riposte/math.h"

namespace riposte::fuzz {

/// The limits in docs/limits.md, and the ends of floats and doubles.
inline constexpr std::array kOddNumbers{0.0,
                                        1.0,
                                        1e-3,
                                        1e-6,
                                        1e-9,
                                        1e-20,
                                        1e-44,
                                        1e-320,
                                        0.01,
                                        10.0,
                                        90.0,
                                        100.0,
                                        180.0,
                                        360.0,
                                        1e3,
                                        3600.0,
                                        1e4,
                                        86'400.0,
                                        1e6,
                                        1e8,
                                        1e9,
                                        1e12,
                                        1e18,
                                        3e38,
                                        1e300,
                                        std::numeric_limits<double>::infinity(),
                                        std::numeric_limits<double>::quiet_NaN()};

/// What is too large for a float becomes infinite.
inline float narrowed(double value) {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    if (std::abs(value) > std::numeric_limits<float>::max())
        return value > 0 ? kInfinity : -kInfinity;
    return static_cast<float>(value);
}

class Choices {
public:
    explicit Choices(std::string_view input) : left_(input) {}

    [[nodiscard]] bool spent() const { return left_.empty(); }

    std::uint8_t byte() {
        if (spent()) return 0;
        const auto first = static_cast<std::uint8_t>(left_.front());
        left_.remove_prefix(1);
        return first;
    }
    std::size_t below(std::size_t count) {
        std::size_t value = byte();
        if (count > 256) value = value << 8 | byte();
        return value % count;
    }
    int upTo(int most) { return static_cast<int>(below(static_cast<std::size_t>(most) + 1)); }
    bool oneIn(std::size_t count) { return below(count) == count - 1; }

    template <class T>
    T among(std::initializer_list<T> values) {
        return values.begin()[below(values.size())];
    }
    template <class Items>
    auto& of(Items& items) {
        return items[below(items.size())];
    }

    double odd() {
        const double value = of(kOddNumbers);
        return oneIn(4) ? -value : value;
    }
    /// From `low` to `high`, but now and then odd.
    double number(double low, double high) {
        constexpr int kPlain = 240;
        const int step = byte();
        return step <= kPlain ? low + (high - low) * step / kPlain : odd();
    }
    float single(double low, double high) { return narrowed(number(low, high)); }
    /// A count, a time in ticks or an index: small, or near a power of two up to 2^`bits`.
    std::int64_t whole(int bits) {
        if (!oneIn(2)) return upTo(15);
        const std::int64_t power = std::int64_t{1} << upTo(bits);
        return power - upTo(1);
    }

    template <class Triple = Vec3>
    Triple vector(double most) {
        return {single(-most, most), single(-most, most), single(-most, most)};
    }
    /// Within reach of the others.
    template <class Triple = Position>
    Triple place() {
        return {number(0, 2), number(0, 0.1), number(0, 2)};
    }

private:
    std::string_view left_;
};

}  // namespace riposte::fuzz
