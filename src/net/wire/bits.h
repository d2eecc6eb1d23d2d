// Bits on the wire. Each message has one `transfer`, a template that writes or reads it as its `io`
// does. Reading starts from a default struct, and checks the bounds that `transfer` gives.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace riposte::net {

using Bytes = std::vector<std::byte>;

template <class Io, class T>
using Subject = std::conditional_t<Io::kReads, T&, const T&>;

class BitWriter {
public:
    static constexpr bool kReads = false;

    void bits(std::uint64_t value, int count) {
        while (count > 0) {
            if (used_ == 0) bytes.push_back({});
            const int taken = std::min(count, 8 - used_);
            bytes.back() |= static_cast<std::byte>((value & ((1U << taken) - 1)) << used_);
            value >>= taken;
            count -= taken;
            used_ = (used_ + taken) % 8;
        }
    }
    /// From the next whole byte.
    void raw(std::span<const std::byte> more) {
        bytes.insert(bytes.end(), more.begin(), more.end());
        used_ = 0;
    }
    static bool ok() { return true; }
    static bool require(bool /*condition*/) { return true; }

    Bytes bytes;

private:
    int used_ = 0;  ///< Bits of the last byte.
};

/// After a fault it reads only zeros.
class BitReader {
public:
    static constexpr bool kReads = true;

    explicit BitReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    void bits(std::uint64_t& value, int count) {
        value = 0;
        if (!require(static_cast<std::size_t>(count) <= bitsLeft())) return;
        for (int done = 0; done < count;) {
            const auto used = static_cast<int>(position_ % 8);
            const int taken = std::min(count - done, 8 - used);
            const auto byte = static_cast<std::uint64_t>(bytes_[position_ / 8]);
            value |= (byte >> used & ((1U << taken) - 1)) << done;
            done += taken;
            position_ += static_cast<std::size_t>(taken);
        }
    }
    std::span<const std::byte> raw(std::size_t size) {
        position_ = (position_ + 7) / 8 * 8;
        if (!require(size <= bitsLeft() / 8)) return {};
        position_ += 8 * size;
        return bytes_.subspan(position_ / 8 - size, size);
    }
    [[nodiscard]] bool ok() const { return ok_; }
    bool require(bool condition) { return ok_ = ok_ && condition; }
    [[nodiscard]] std::size_t bitsLeft() const { return 8 * bytes_.size() - position_; }
    /// Whether all was read, and nothing is left over.
    [[nodiscard]] bool finished() const { return ok_ && bitsLeft() < 8; }

private:
    std::span<const std::byte> bytes_;
    std::size_t position_ = 0;
    bool ok_ = true;
};

template <class Io, class Unsigned>
void fixed(Io& io, Unsigned& value, int count) {
    auto wide = static_cast<std::uint64_t>(value);
    io.bits(wide, count);
    if constexpr (Io::kReads) value = static_cast<Unsigned>(wide);
}

template <class Io>
void flag(Io& io, Subject<Io, bool> value) {
    fixed(io, value, 1);
}

/// Transfers whether the fields that follow are there, and returns it.
template <class Io>
bool present(Io& io, bool there) {
    flag(io, there);
    return there;
}

/// Above any count or time, and small enough to add and to double.
inline constexpr std::int64_t kHuge = std::int64_t{1} << 60;

/// From 0 to `most`, in an exponential Golomb code: small numbers take few bits.
template <class Io, class Number>
void whole(Io& io, Number& value, std::int64_t most) {
    std::uint64_t code = static_cast<std::uint64_t>(value) + 1;
    int width = 0;
    while (width < 62 && present(io, code >> (width + 1) != 0)) ++width;
    io.bits(code, width);
    if constexpr (Io::kReads) {
        code = (code | std::uint64_t{1} << width) - 1;
        value = static_cast<Number>(
            io.require(most >= 0 && code <= static_cast<std::uint64_t>(most)) ? code : 0);
    }
}

/// From -`most` to `most`.
template <class Io, class Number>
void integer(Io& io, Number& value, std::int64_t most) {
    const auto wide = static_cast<std::int64_t>(value);
    std::int64_t folded = wide > 0 ? 2 * wide - 1 : -2 * wide;
    whole(io, folded, 2 * most);
    if constexpr (Io::kReads)
        value = static_cast<Number>(folded % 2 == 1 ? (folded + 1) / 2 : -folded / 2);
}

template <class Io, class Enum>
void keyword(Io& io, Enum& value, std::remove_const_t<Enum> last) {
    auto code = static_cast<int>(value);
    fixed(io, code, static_cast<int>(std::bit_width(static_cast<unsigned>(last))));
    if constexpr (Io::kReads)
        value = io.require(code <= static_cast<int>(last)) ? Enum(code) : last;
}

/// Every bit of a float or double, NaN included. Small whole numbers, the usual ones, are short.
template <class Io, class Real>
void real(Io& io, Real& value) {
    constexpr int kLargestShort = 4096;
    const bool small = value >= -kLargestShort && value <= kLargestShort;
    int rounded = small ? static_cast<int>(value) : 0;
    if (present(io, static_cast<Real>(rounded) == value)) {
        integer(io, rounded, kLargestShort);
        if constexpr (Io::kReads) value = static_cast<Real>(rounded);
        return;
    }
    using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
    auto bits = std::bit_cast<Bits>(value);
    fixed(io, bits, 8 * sizeof bits);
    if constexpr (Io::kReads) value = std::bit_cast<Real>(bits);
}

template <class Io, class Real>
void real(Io& io, Real& value, double low, double high) {
    real(io, value);
    io.require(value >= low && value <= high);
}

/// A Bytes or a std::string.
template <class Io, class Container>
void blob(Io& io, Container& value, std::int64_t longest = kHuge) {
    std::size_t size = value.size();
    whole(io, size, longest);
    if constexpr (Io::kReads) {
        const std::span<const std::byte> bytes = io.raw(size);
        const auto* first = reinterpret_cast<const typename Container::value_type*>(bytes.data());
        value.assign(first, first + bytes.size());
    } else {
        io.raw(std::as_bytes(std::span(value)));
    }
}

template <class Io, class Optional, class Each>
void optional(Io& io, Optional& value, Each each) {
    if (!present(io, value.has_value())) return;
    if constexpr (Io::kReads) value.emplace();
    each(*value);
}

/// It grows only as items are read, so a false count asks for no memory.
template <class Io, class Items, class Each>
void list(Io& io, Items& items, std::int64_t most, Each each) {
    std::size_t count = items.size();
    whole(io, count, most);
    if constexpr (Io::kReads) items.clear();
    for (std::size_t i = 0; i < count && io.ok(); ++i) {
        if constexpr (Io::kReads) items.emplace_back();
        each(items[i]);
    }
}

}  // namespace riposte::net
