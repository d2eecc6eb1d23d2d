// A move is the puppet's controls over time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "puppet.h"

namespace riposte::demo {

/// Moves are timed in frames, and become one glTF key a frame.
inline constexpr double kFramesPerSecond = 30;

struct Move {
    std::string name;
    int frames = 0;
    std::function<Controls(double frame)> controlsAt;
};

struct Key {
    double frame = 0;
    glm::dvec3 value;
};

struct Track {
    glm::dvec3 Controls::*control;
    std::vector<Key> keys;
};

/// Eases through each track's keys without overshooting. A track starts and ends in the ready
/// stance, unless it has a key on the last frame.
Move keyed(std::string name, int frames, std::vector<Track> tracks);

/// The loops: idle and run.
std::vector<Move> gaits();
/// Attacks with a blade in the right hand.
std::vector<Move> swordMoves();
/// Kicks and defences.
std::vector<Move> bodyMoves();

}  // namespace riposte::demo
