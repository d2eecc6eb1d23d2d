// One way of a bad network, in simulated time.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "bots/dice.h"

namespace riposte::bots {

struct LinkDef {
    double roundTrip = 0;  ///< Seconds.
    double jitter = 0;     ///< Seconds by which each datagram may be early or late, each way.
    double loss = 0;       ///< The share lost each way. Half as many are sent twice.
    std::uint32_t seed = 1;
};

/// Each datagram has a delay of its own, so they overtake each other.
class Link {
public:
    explicit Link(const LinkDef& quality) : def(quality), dice_(quality.seed) {}

    void send(double now, std::span<const std::byte> datagram) {
        for (int copies = dice_.chance(def.loss / 2) ? 2 : 1; copies > 0; --copies) {
            const double delay = def.roundTrip / 2 + dice_.between(-def.jitter, def.jitter);
            if (!dice_.chance(def.loss))
                flying_.emplace(now + std::max(delay, 0.0),
                                std::vector(datagram.begin(), datagram.end()));
        }
    }
    template <class Receive>
    void deliver(double now, Receive receive) {
        for (; !flying_.empty() && flying_.begin()->first <= now; flying_.erase(flying_.begin()))
            receive(flying_.begin()->second);
    }

    LinkDef def;

private:
    Dice dice_;
    std::multimap<double, std::vector<std::byte>> flying_;
};

}  // namespace riposte::bots
