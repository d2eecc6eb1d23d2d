#include "net/wire/channel.h"

#include <cmath>

#include "combat/snapshot/wire.h"

namespace riposte::net {
namespace {

constexpr std::size_t kChecksumBytes = 4;
/// With a packet's header and its own, it fits in a datagram.
constexpr std::size_t kLargestChunk = 1120;
constexpr std::size_t kChunkHeaderBytes = 16;
/// Chunks that may be on their way at once.
constexpr std::uint64_t kWindow = 256;
constexpr int kMostDatagramsAtOnce = 32;
constexpr int kBitsAcknowledged = 32;
/// Seconds between datagrams: at least, which is a little under a frame at 60 Hz, and at most.
constexpr double kShortestGap = 0.012;
constexpr double kLongestGap = 0.1;
constexpr int kFarewell = 0;
constexpr std::size_t kLongestFarewell = 400;
constexpr int kFarewellCopies = 3;
constexpr std::int64_t kMostMilliseconds = std::int64_t{1} << 42;

std::uint32_t checksumOf(std::span<const std::byte> bytes) {
    return static_cast<std::uint32_t>(detail::snapshot::checksumOf(bytes));
}

Bytes sealed(BitWriter& io) {
    std::array<std::byte, kChecksumBytes> sum{};
    detail::snapshot::store(sum.data(), checksumOf(io.bytes));
    io.raw(sum);
    return std::move(io.bytes);
}

template <class Io>
void transferFarewell(Io& io, Subject<Io, Fault> why) {
    fixed(io, why.cause, 8);
    blob(io, why.message, kLongestFarewell);
}

Fault farewellIn(BitReader& io) {
    Fault why;
    transferFarewell(io, why);
    if (!io.finished()) return {Cause::malformed, "a farewell is malformed"};
    if (why.cause == Cause::none || why.cause > Cause::flood) why.cause = Cause::closed;
    why.message = why.message.empty() ? "the other side has closed the connection"
                                      : "the other side says " + detail::inQuotes(why.message);
    return why;
}

}  // namespace

struct Channel::Packet {
    std::int64_t sentAt = 0;  ///< Milliseconds.
    std::optional<std::int64_t> lag;
    std::uint64_t expected = 0;  ///< All chunks before it have come.
    std::uint32_t alsoCome = 0;  ///< A bit for each after it.
    std::vector<Chunk> chunks;

    template <class Io>
    static void transfer(Io& io, Subject<Io, Packet> packet) {
        whole(io, packet.sentAt, kMostMilliseconds);
        optional(io, packet.lag, [&](auto& value) { integer(io, value, kMostMilliseconds); });
        whole(io, packet.expected, kHuge);
        whole(io, packet.alsoCome, UINT32_MAX);
        list(io, packet.chunks, kWindow, [&](auto& chunk) {
            whole(io, chunk.number, kHuge);
            flag(io, chunk.endsMessage);
            blob(io, chunk.bytes, kLargestChunk);
        });
    }
};

std::optional<double> HighWater::value() const {
    if (count_ == 0) return std::nullopt;
    auto values = values_;
    const auto count = static_cast<std::ptrdiff_t>(std::min(count_, values.size()));
    const auto high = values.begin() + count / 32;
    std::nth_element(values.begin(), high, values.begin() + count, std::greater());
    return *high;
}

void Channel::send(std::span<const std::byte> message) {
    do {
        const auto part = message.first(std::min(message.size(), kLargestChunk));
        message = message.subspan(part.size());
        outgoing_.push_back(
            {{chunksMade_++, message.empty(), {part.begin(), part.end()}}, flushedAt_});
    } while (!message.empty());
}

bool Channel::isDue(const Outgoing& outgoing, double now) const {
    const double patience = stats.roundTrip > 0 ? 1.25 * stats.roundTrip + 0.04 : 0.25;
    return !outgoing.acknowledged &&
           (outgoing.sends < def_.copies || now - outgoing.lastSent >= patience);
}

void Channel::emit(Packet& packet, double now, std::vector<Bytes>& datagrams) {
    packet.sentAt = std::llround(now * 1000);
    if (const auto lag = lags_.value()) packet.lag = std::llround(*lag * 1000);
    packet.expected = expected_;
    for (const auto& [number, chunk] : early_) {
        if (number - expected_ <= kBitsAcknowledged)
            packet.alsoCome |= 1U << (number - expected_ - 1);
    }
    BitWriter io;
    io.bits(kProtocolVersion, 8);
    Packet::transfer(io, packet);
    datagrams.push_back(sealed(io));
    stats.bytesSent += datagrams.back().size();
    ++stats.datagramsSent;
    sentAt_ = now;
    owesAcknowledgement_ = false;
    packet = {};
}

void Channel::flush(double now, std::vector<Bytes>& datagrams) {
    flushedAt_ = now;
    if (now - sentAt_ < kShortestGap) return;
    Packet packet;
    std::size_t size = 0;
    int sent = 0;
    for (Outgoing& outgoing : outgoing_) {
        const Chunk& chunk = outgoing.chunk;
        if (chunk.number - outgoing_.front().chunk.number >= kWindow) break;
        if (!isDue(outgoing, now)) continue;
        if (size + chunk.bytes.size() > kLargestChunk) {
            emit(packet, now, datagrams);
            size = 0;
            if (++sent == kMostDatagramsAtOnce) return;
        }
        if (outgoing.sends++ == 0) outgoing.firstSent = now;
        outgoing.lastSent = now;
        chunksSent_ = std::max(chunksSent_, chunk.number + 1);
        packet.chunks.push_back(chunk);
        size += chunk.bytes.size() + kChunkHeaderBytes;
    }
    if (!packet.chunks.empty() || now - sentAt_ >= kLongestGap ||
        (owesAcknowledgement_ && def_.acknowledgesAtOnce))
        emit(packet, now, datagrams);
}

void Channel::sayFarewell(const Fault& why, std::vector<Bytes>& datagrams) {
    BitWriter io;
    io.bits(kFarewell, 8);
    transferFarewell(io, {why.cause, why.message.substr(0, kLongestFarewell)});
    datagrams.insert(datagrams.end(), kFarewellCopies, sealed(io));
}

bool Channel::acknowledge(const Packet& packet, double now) {
    if (packet.expected > chunksSent_) return false;
    const Outgoing* newest = nullptr;
    for (Outgoing& outgoing : outgoing_) {
        const std::uint64_t number = outgoing.chunk.number;
        if (outgoing.sends == 0 || number > packet.expected + kBitsAcknowledged) break;
        const bool come = number < packet.expected ||
                          (number > packet.expected &&
                           (packet.alsoCome >> (number - packet.expected - 1) & 1U) != 0);
        if (come && !std::exchange(outgoing.acknowledged, true)) newest = &outgoing;
    }
    if (newest && newest->chunk.number >= newestTimed_) {
        newestTimed_ = newest->chunk.number + 1;
        const double taken = now - newest->firstSent;
        roundTrips_.add(taken);
        stats.roundTrip += (taken - stats.roundTrip) * (stats.roundTrip > 0 ? 0.1 : 1);
    }
    while (!outgoing_.empty() && outgoing_.front().acknowledged) outgoing_.pop_front();
    return true;
}

Fault Channel::assemble(std::vector<Bytes>& messages) {
    while (!early_.empty() && early_.begin()->first == expected_) {
        const Chunk& chunk = early_.begin()->second;
        if (partial_.size() + chunk.bytes.size() > def_.longestMessage) {
            return {Cause::tooLarge,
                    "a message is over " + std::to_string(def_.longestMessage) + " bytes"};
        }
        partial_.insert(partial_.end(), chunk.bytes.begin(), chunk.bytes.end());
        if (chunk.endsMessage) messages.push_back(std::exchange(partial_, {}));
        early_.erase(early_.begin());
        ++expected_;
    }
    return {};
}

Fault Channel::receive(double now, std::span<const std::byte> datagram,
                       std::vector<Bytes>& messages) {
    stats.bytesReceived += datagram.size();
    if (datagram.size() > kLargestDatagram) {
        return {Cause::tooLarge, "a datagram has " + std::to_string(datagram.size()) +
                                     " bytes, over " + std::to_string(kLargestDatagram)};
    }
    const auto body = datagram.first(datagram.size() - std::min(datagram.size(), kChecksumBytes));
    if (body.empty() ||
        checksumOf(body) != detail::snapshot::load<std::uint32_t>(body.data() + body.size()))
        return {Cause::malformed, "a datagram is truncated, damaged or not Riposte's"};
    BitReader io(body);
    int version = 0;
    fixed(io, version, 8);
    if (version == kFarewell) return farewellIn(io);
    if (version != kProtocolVersion) {
        return {Cause::version, "protocol version " + std::to_string(version) +
                                    " came where version " + std::to_string(kProtocolVersion) +
                                    " is spoken"};
    }
    Packet packet;
    Packet::transfer(io, packet);
    if (!io.finished()) return {Cause::malformed, "a datagram is malformed"};
    if (!acknowledge(packet, now))
        return {Cause::malformed, "a datagram acknowledges what was never sent"};

    heardAt_ = now;
    lags_.add(now - static_cast<double>(packet.sentAt) / 1000);
    if (packet.sentAt > newestHeard_ && packet.lag) {
        newestHeard_ = packet.sentAt;
        lagThere_ = static_cast<double>(*packet.lag) / 1000;
    }
    for (Chunk& chunk : packet.chunks) {
        owesAcknowledgement_ = true;
        if (chunk.number >= expected_ + kWindow)
            return {Cause::malformed, "a datagram is far ahead of the others"};
        if (chunk.number >= expected_) early_.try_emplace(chunk.number, std::move(chunk));
    }
    return assemble(messages);
}

double Channel::sinceHeard(double now) const { return now - heardAt_; }

double Channel::silence(double now) const {
    return now - (outgoing_.empty() ? heardAt_ : std::min(heardAt_, outgoing_.front().queuedAt));
}

}  // namespace riposte::net
