#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "riposte/math.h"

namespace riposte::detail {

/// A running hash of values, never of their bytes, so that it is the same on every machine.
/// It detects differences; it does not resist an attacker.
struct Hash {
    std::uint64_t value = 0x9e3779b97f4a7c15;

    template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
    void add(T number) {
        value = (std::rotl(value, 29) ^ static_cast<std::uint64_t>(number)) * 0xd6e8feb86659fd93;
        value ^= value >> 32;
    }
    /// Adding zero makes -0 and +0 alike.
    void add(double number) { add(std::bit_cast<std::uint64_t>(number + 0.0)); }
    void add(float number) { add(static_cast<double>(number)); }
    void add(std::string_view text) {
        std::uint64_t word = text.size();
        // The first word holds the size and seven letters, and later ones eight.
        for (std::size_t letters = 7; text.size() >= letters; letters = 8) {
            add(append(word, text.substr(0, letters)));
            text.remove_prefix(letters);
            word = 0;
        }
        add(append(word, text));
    }
    void add(Vec3 v) { addAll(v.x, v.y, v.z); }
    void add(Position p) { addAll(p.x, p.y, p.z); }
    void add(Quat q) { addAll(q.x, q.y, q.z, q.w); }

    template <class... Values>
    void addAll(const Values&... values) {
        (add(values), ...);
    }

private:
    /// Shifts up to eight letters in from the right. The reads overlap, so that there is no loop
    /// whose length would be mispredicted.
    static std::uint64_t append(std::uint64_t word, std::string_view letters) {
        const std::size_t size = letters.size();
        if (size == 0) return word;
        const auto one = [&](std::size_t i) {
            return std::uint64_t{static_cast<unsigned char>(letters[i])} << 8 * (size - 1 - i);
        };
        const auto four = [&](std::size_t i) {
            const auto* p = reinterpret_cast<const unsigned char*>(letters.data() + i);
            const std::uint32_t joined = std::uint32_t{p[0]} << 24 | std::uint32_t{p[1]} << 16 |
                                         std::uint32_t{p[2]} << 8 | p[3];
            return std::uint64_t{joined} << 8 * (size - 4 - i);
        };
        return word << 8 << 8 * (size - 1) |
               (size < 4 ? one(0) | one(size / 2) | one(size - 1) : four(0) | four(size - 4));
    }
};

}  // namespace riposte::detail
