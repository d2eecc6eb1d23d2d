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
        for (std::size_t i = 0; i < text.size(); ++i) {
            word = word << 8 | static_cast<unsigned char>(text[i]);
            if (i % 8 == 6) {
                add(word);
                word = 0;
            }
        }
        add(word);
    }
    void add(Vec3 v) { addAll(v.x, v.y, v.z); }
    void add(Position p) { addAll(p.x, p.y, p.z); }
    void add(Quat q) { addAll(q.x, q.y, q.z, q.w); }

    template <class... Values>
    void addAll(const Values&... values) {
        (add(values), ...);
    }
};

}  // namespace riposte::detail
