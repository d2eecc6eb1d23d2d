// Whole messages, once each and in order, over datagrams that may be lost, repeated or reordered.
// Waiting a round trip to learn of a loss would stall the fight, so each chunk is sent more than
// once straight away.
#pragma once

#include <array>
#include <deque>
#include <map>

#include "net/wire/bits.h"
#include "riposte/net.h"

namespace riposte::net {

/// Raise it for any change to what is sent. Farewells and the checksum never change, so that any
/// two releases can tell each other that they differ.
inline constexpr int kProtocolVersion = 1;

/// Why a connection ends, or a request is refused.
struct Fault {
    Cause cause = Cause::none;
    std::string message;
    explicit operator bool() const { return cause != Cause::none; }
};

/// A high value among the recent ones, which one or two spikes do not move.
class HighWater {
public:
    void add(double value) { values_[count_++ % values_.size()] = value; }
    [[nodiscard]] std::optional<double> value() const;

private:
    std::array<double, 64> values_{};
    std::size_t count_ = 0;
};

/// All times are seconds on its owner's clock.
class Channel {
public:
    struct Def {
        std::size_t longestMessage;  ///< That it accepts.
        int copies;                  ///< Of each chunk, before any is known to be lost.
        bool acknowledgesAtOnce;     ///< Or with the next chunk.
    };

    Channel(const Def& def, double now) : def_(def), flushedAt_(now), heardAt_(now) {}

    void send(std::span<const std::byte> message);
    /// Appends the datagrams that are due.
    void flush(double now, std::vector<Bytes>& datagrams);
    /// Appends the messages that it completes. Any fault, the peer's farewell too, is the end.
    Fault receive(double now, std::span<const std::byte> datagram, std::vector<Bytes>& messages);
    /// Appends the last datagrams.
    static void sayFarewell(const Fault& why, std::vector<Bytes>& datagrams);

    [[nodiscard]] double sinceHeard(double now) const;
    /// Since it last heard anything, or since the oldest chunk that is unacknowledged was queued.
    [[nodiscard]] double silence(double now) const;
    /// This clock at a datagram's arrival less the peer's at its sending, at its slowest.
    [[nodiscard]] std::optional<double> lagHere() const { return lags_.value(); }
    /// The same, as the peer reports it for the other way.
    [[nodiscard]] std::optional<double> lagThere() const { return lagThere_; }
    /// Timed on this side alone.
    [[nodiscard]] double slowRoundTrip() const { return roundTrips_.value().value_or(0); }

    LinkStats stats;

private:
    struct Chunk {
        std::uint64_t number = 0;
        bool endsMessage = false;
        Bytes bytes;
    };
    struct Outgoing {
        Chunk chunk;
        double queuedAt = 0;
        int sends = 0;
        double firstSent = 0;
        double lastSent = 0;
        bool acknowledged = false;
    };
    struct Packet;

    [[nodiscard]] bool isDue(const Outgoing& outgoing, double now) const;
    void emit(Packet& packet, double now, std::vector<Bytes>& datagrams);
    [[nodiscard]] bool acknowledge(const Packet& packet, double now);
    Fault assemble(std::vector<Bytes>& messages);

    Def def_;
    std::deque<Outgoing> outgoing_;
    std::uint64_t chunksMade_ = 0;
    std::uint64_t chunksSent_ = 0;
    std::uint64_t newestTimed_ = 0;  ///< Chunks before it give no more round trips.
    double sentAt_ = -1e9;
    double flushedAt_;

    std::map<std::uint64_t, Chunk> early_;
    std::uint64_t expected_ = 0;
    Bytes partial_;
    bool owesAcknowledgement_ = false;
    double heardAt_;
    std::int64_t newestHeard_ = -1;  ///< Milliseconds on the peer's clock.

    HighWater lags_;
    HighWater roundTrips_;
    std::optional<double> lagThere_;
};

}  // namespace riposte::net
