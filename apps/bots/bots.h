// A player that chases the nearest other, circles it, and swings at what it sees.
#pragma once

#include "bots/dice.h"
#include "riposte/net.h"

namespace riposte::bots {

/// Of a client's own hits.
struct Tally {
    long predicted = 0;
    long confirmed = 0;
    long rejected = 0;
    long overtaken = 0;    ///< Of the rejected.
    long unpredicted = 0;  ///< The server's.

    Tally& operator+=(const Tally& other);
};

/// The inputs that start attacks, in any moveset.
struct Repertoire {
    explicit Repertoire(const Library& library);
    std::vector<std::string> close;
    std::vector<std::string> lunging;
};

class Bot {
public:
    Bot(std::uint32_t seed, Repertoire repertoire);

    /// Before the client's step. While `resting` it starts nothing new.
    void think(Client& client, double dt, bool resting);
    /// After it.
    void watch(const Client& client);
    [[nodiscard]] const Tally& tally() const { return tally_; }

private:
    void chooseFoe(const Client& client, Position at);
    void attack(Client& client, double distance);

    Dice dice_;
    Repertoire repertoire_;
    ActorId foe_;
    double side_ = 1;  ///< 1 to circle leftwards, or -1.
    // Seconds until it does each again.
    double untilChoice_ = 0;
    double untilTurn_ = 0;
    double untilAttack_ = 1;
    Tally tally_;
};

}  // namespace riposte::bots
