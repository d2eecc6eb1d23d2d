// A snapshot's bytes. docs/snapshots.md describes the format.
//
// Each struct has one `transfer`, a template that measures, writes or reads it as its `io` does.
// It gives each field's bounds, which only reading checks. Reading starts from a default struct.
#pragma once

#include <cstring>

#include "combat/state/simulation.h"

namespace riposte::detail::snapshot {

/// Raise it to add a field, and transfer that field only `if (io.version >= N)`.
inline constexpr std::uint32_t kVersion = 2;
inline constexpr std::string_view kMagic = "RIPOSNAP";

// The header. The checksum covers all that follows it.
inline constexpr std::size_t kVersionAt = 8;
inline constexpr std::size_t kLengthAt = 12;
inline constexpr std::size_t kChecksumAt = 20;
inline constexpr std::size_t kFingerprintAt = 28;
inline constexpr std::size_t kHeaderSize = 36;

template <class Unsigned>
void store(std::byte* to, Unsigned value) {
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(to, &value, sizeof value);
    } else {
        for (std::size_t i = 0; i < sizeof value; ++i)
            to[i] = static_cast<std::byte>(value >> 8 * i);
    }
}

template <class Unsigned>
Unsigned load(const std::byte* from) {
    Unsigned value = 0;
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(&value, from, sizeof value);
    } else {
        for (std::size_t i = 0; i < sizeof value; ++i)
            value |= static_cast<Unsigned>(from[i]) << 8 * i;
    }
    return value;
}

/// Each round can be undone, so no change within one word goes unseen.
inline std::uint64_t checksumOf(std::span<const std::byte> bytes) {
    std::uint64_t sum = bytes.size();
    const auto mix = [&](std::uint64_t word) {
        sum = (sum ^ word) * 0x9e3779b97f4a7c15;
        sum ^= sum >> 32;
    };
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) mix(load<std::uint64_t>(bytes.data()));
    for (const std::byte last : bytes) mix(static_cast<std::uint64_t>(last));
    return sum;
}

/// The unsigned integer that a number is stored as.
template <class Number>
using Bits =
    std::conditional_t<sizeof(Number) == 1, std::uint8_t,
                       std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t>>;

/// What an Io transfers: it changes its subject only to read into it.
template <class Io, class T>
using Subject = std::conditional_t<Io::kReads, T&, const T&>;

/// Counts bytes, and with kStores also writes them, to a buffer that is known to be large enough.
template <bool kStores>
class Writer {
public:
    static constexpr bool kReads = false;

    Writer(const Catalog& library, const State& source, std::byte* buffer = nullptr)
        : catalog(library), state(source), buffer_(buffer) {}

    template <class Number>
    void number(Number value) {
        if constexpr (kStores) store(buffer_ + size_, std::bit_cast<Bits<Number>>(value));
        size_ += sizeof value;
    }
    template <class Number, class Low, class High>
    void number(Number value, Low /*low*/, High /*high*/) {
        number(value);
    }
    void flag(bool value) { number(static_cast<std::uint8_t>(value)); }
    void count(int items) { number(items); }
    void text(std::string_view value) {
        count(static_cast<int>(value.size()));
        if (kStores && !value.empty()) std::memcpy(buffer_ + size_, value.data(), value.size());
        size_ += value.size();
    }

    static bool ok() { return true; }
    static bool require(bool /*condition*/, const char* /*fault*/) { return true; }
    [[nodiscard]] std::size_t size() const { return size_; }

    const Catalog& catalog;
    const State& state;
    const std::uint32_t version = kVersion;

private:
    std::byte* buffer_;
    std::size_t size_ = 0;
};

/// Keeps the first fault, and reads nothing after it. Names, profiles and shapes that it meets are
/// added to `state`.
class Reader {
public:
    static constexpr bool kReads = true;

    Reader(const Catalog& library, State& target, Memory& allocator,
           std::span<const std::byte> bytes, std::uint32_t format)
        : catalog(library), state(target), memory(allocator), version(format), bytes_(bytes) {}

    template <class Number>
    void number(Number& value) {
        if (const std::byte* at = take(sizeof value))
            value = std::bit_cast<Number>(load<Bits<Number>>(at));
    }
    /// A value out of bounds, or NaN, is not kept.
    template <class Number, class Low, class High>
    void number(Number& value, Low low, High high) {
        Number read = value;
        number(read);
        if (require(read >= low && read <= high, "a number is out of range")) value = read;
    }
    void flag(bool& value) {
        std::uint8_t byte = 0;
        number(byte, 0, 1);
        value = byte != 0;
    }
    /// Of things that each take a byte or more, so no count asks for memory out of all proportion.
    void count(int& items) {
        constexpr std::size_t kMostItems = 1 << 30;
        items = 0;
        number(items, 0, static_cast<int>(std::min(left(), kMostItems)));
    }
    /// It lasts as long as the bytes.
    void text(std::string_view& value) {
        int size = 0;
        count(size);
        const auto length = static_cast<std::size_t>(size);
        const std::byte* at = take(length);
        value = at ? std::string_view(reinterpret_cast<const char*>(at), length) : "";
    }

    [[nodiscard]] bool ok() const { return !fault_ && !memory.failed; }
    /// Whether all is still well.
    bool require(bool condition, const char* fault) {
        if (!condition && !fault_) fault_ = fault;
        return ok();
    }
    [[nodiscard]] const char* fault() const { return fault_; }
    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] std::size_t left() const { return bytes_.size() - position_; }

    const Catalog& catalog;
    State& state;
    Memory& memory;
    const std::uint32_t version;

private:
    const std::byte* take(std::size_t size) {
        if (!require(size <= left(), "its contents run past its end")) return nullptr;
        return bytes_.data() + std::exchange(position_, position_ + size);
    }

    std::span<const std::byte> bytes_;
    std::size_t position_ = 0;
    const char* fault_ = nullptr;
};

}  // namespace riposte::detail::snapshot
