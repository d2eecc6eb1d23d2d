// A seeded random brawl in a walled yard with a door, with requests of every kind.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "riposte/world.h"
#include "support/snapshot_of.h"

namespace riposte::brawl {

// The yard's walls face it at x and z = ±kYard. One more runs along x = 0, with a door at z = 0.
inline constexpr float kYard = 5;
inline constexpr float kHalfThickness = 0.05F;
inline constexpr float kHalfDoor = 1;
inline constexpr float kBodyRadius = 0.35F;
/// The door is shut for the odd seconds.
inline bool doorIsShut(double time) { return static_cast<int>(time) % 2 == 1; }

/// The snapshot in fixtures/ was saved with this data, so change only a copy.
CombatDef kit();
const Library& library();

/// What the brawl asked for, against which to check what happened.
struct Promise {
    enum class Kind { strike, tag, window, teleport };
    Kind kind;
    ActorId actor;
    double from;
    double to;
};

struct Plan {
    std::uint64_t seed = 1;
    int fighters = 32;
    int seconds = 60;
    int hz = 60;                ///< Even. 0: uneven steps.
    std::uint64_t shuffle = 0;  ///< Other than 0, it shuffles the order of creation.
};

/// Plans each half second as it begins, which is the end of a step at every rate. It keeps nothing
/// of the world, so a copy can go on with a restored one. It leaves alone actors whose keys sort
/// after its own, which begin with "f".
class Brawl {
public:
    explicit Brawl(const Plan& plan, std::vector<Promise>* promises = nullptr)
        : plan_(plan), promises_(promises) {}

    [[nodiscard]] bool done() const;
    /// Throws where the world refuses a call.
    void step(World& world);
    /// Queues one request of every kind, to act within the next half second.
    void askForEverything(World& world) const;

private:
    Plan plan_;
    std::vector<Promise>* promises_;
    std::int64_t ticks_ = 0;
    std::uint64_t steps_ = 0;
};

bool walks(std::string_view key);

World newWorld(const WorldDef& def = {});
using support::snapshotOf;
/// The hash at the end.
std::uint64_t play(const Plan& plan, const WorldDef& def = {});

/// The same numbers with any standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed) {
        state_ = next() + stream;
        state_ = next();
    }

    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(next() % count); }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53;
    }
    const char* among(std::initializer_list<const char*> names) {
        return names.begin()[below(names.size())];
    }

private:
    std::uint64_t state_;
};

}  // namespace riposte::brawl
