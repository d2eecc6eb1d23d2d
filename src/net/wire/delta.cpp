#include "net/wire/delta.h"

#include <array>
#include <cstring>

namespace riposte::net {
namespace {

constexpr std::int64_t kLongest = 1 << 22;
/// Bytes that are worth a piece where the last one left off, and anywhere else.
constexpr std::size_t kShortestInPlace = 2;
constexpr std::size_t kShortestElsewhere = 8;

/// New bytes, then a copy of earlier ones, which may be of `before` or of `after` so far.
struct DeltaPiece {
    Bytes fresh;
    std::size_t length = 0;
    std::int64_t shift = 0;  ///< How much further back it copies from than the last piece did.
};

template <class Io>
void transfer(Io& io, Subject<Io, std::vector<DeltaPiece>> pieces) {
    list(io, pieces, kLongest, [&](auto& piece) {
        list(io, piece.fresh, kLongest, [&](auto& byte) { fixed(io, byte, 8); });
        whole(io, piece.length, kLongest);
        integer(io, piece.shift, 2 * kLongest);
    });
}

/// Where each run of eight bytes was last seen.
class Index {
public:
    explicit Index(const Bytes& text) : text_(text) {}

    /// A place before `at` that may hold what is at `at`.
    std::size_t find(std::size_t at) {
        for (; indexed_ < at; ++indexed_)
            places_[bucketOf(indexed_)] = static_cast<std::uint32_t>(indexed_);
        return places_[bucketOf(at)];
    }

private:
    [[nodiscard]] std::size_t bucketOf(std::size_t at) const {
        std::uint64_t run = 0;
        std::memcpy(&run, &text_[at], std::min(sizeof run, text_.size() - at));
        return static_cast<std::size_t>(run * 0x9e3779b97f4a7c15 >> 53);
    }

    const Bytes& text_;
    std::size_t indexed_ = 0;
    std::array<std::uint32_t, 2048> places_{};
};

}  // namespace

Bytes deltaOf(const Bytes& before, const Bytes& after) {
    Bytes text = before;
    text.insert(text.end(), after.begin(), after.end());
    const auto matchLength = [&](std::size_t from, std::size_t at) {
        std::size_t length = 0;
        while (from < at && at + length < text.size() && text[from + length] == text[at + length])
            ++length;
        return length;
    };
    Index index(text);
    std::vector<DeltaPiece> pieces(1);
    std::size_t distance = before.size();
    for (std::size_t at = before.size(); at < text.size();) {
        std::size_t from = at - distance;
        std::size_t length = matchLength(from, at);
        if (length < 2 * kShortestElsewhere) {
            const std::size_t other = index.find(at);
            if (const std::size_t longer = matchLength(other, at);
                longer >= length + kShortestElsewhere) {
                from = other;
                length = longer;
            }
        }
        if (length < kShortestInPlace) {
            pieces.back().fresh.push_back(text[at++]);
            continue;
        }
        pieces.back().length = length;
        pieces.back().shift =
            static_cast<std::int64_t>(at - from) - static_cast<std::int64_t>(distance);
        pieces.emplace_back();
        distance = at - from;
        at += length;
    }
    BitWriter io;
    transfer(io, pieces);
    return io.bytes;
}

std::optional<Bytes> withDelta(const Bytes& before, const Bytes& delta) {
    std::vector<DeltaPiece> pieces;
    BitReader io(delta);
    transfer(io, pieces);
    if (!io.finished()) return std::nullopt;
    Bytes text = before;
    std::int64_t distance = std::ssize(before);
    for (const DeltaPiece& piece : pieces) {
        text.insert(text.end(), piece.fresh.begin(), piece.fresh.end());
        distance += piece.shift;
        if (piece.length == 0) continue;
        if (distance <= 0 || distance > std::ssize(text) ||
            text.size() + piece.length > before.size() + kLongest)
            return std::nullopt;
        for (std::size_t i = 0; i < piece.length; ++i) text.push_back(text.end()[-distance]);
    }
    text.erase(text.begin(), text.begin() + std::ssize(before));
    return text;
}

}  // namespace riposte::net
