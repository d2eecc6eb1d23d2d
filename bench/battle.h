// One seeded script of a battle, which every engine is given. Hits change nothing in it.
#pragma once

#include <compare>
#include <vector>

#include "kit.h"

namespace riposte::bench {

/// Where bones come from: the host's animation system, once a step, or the clips themselves.
enum class Poses { host, clips };

/// It runs straight ahead, and comes back on the far side of the field when it leaves.
struct Fighter {
    Position start;
    double yaw = 0;
    Vec3 velocity;
    int runPhase = 0;         ///< Slices into the run at time 0.
    std::vector<int> swings;  ///< Indices of its own, in time order.
};

/// One attack. Times are slices of the battle.
struct Swing {
    int fighter = 0;
    int move = 0;
    int start = 0;
    int opens = 0;
    int closes = 0;
};

struct Hit {
    int swing = 0;
    int target = 0;
    friend auto operator<=>(const Hit&, const Hit&) = default;
};

/// The swings that do each of these during one step.
struct Cues {
    std::vector<int> starting;
    std::vector<int> opening;
    std::vector<int> closing;
};

/// Where the fighters are: in equal groups, each on a square of its own.
struct Field {
    double areaPerFighter = 4;  ///< m².
    int groups = 1;
    double spacing = 0;  ///< Metres between the squares' centres, which lie in rows of four.
};

class Battle {
public:
    static constexpr double kShareWithOpenWindow = 0.25;
    /// No swing begins before time 0. After this many steps, the longest, that no longer shows.
    static constexpr int kWarmUpSteps = kStepsPerSecond;

    Battle(const Kit& kit, int fighters, int steps, Field field = {});

    [[nodiscard]] const Kit& kit() const { return *kit_; }
    /// Of a group's square, in metres.
    [[nodiscard]] double side() const { return side_; }
    [[nodiscard]] int steps() const { return static_cast<int>(cues_.size()); }
    [[nodiscard]] const std::vector<Fighter>& fighters() const { return fighters_; }
    [[nodiscard]] const std::vector<Swing>& swings() const { return swings_; }
    [[nodiscard]] const Cues& cues(int step) const { return cues_[step]; }

    /// Where a fighter is as a step begins.
    [[nodiscard]] Position placeAt(int fighter, int step) const;
    /// Whether it has come back on the far side just then.
    [[nodiscard]] bool wrapsAt(int fighter, int step) const;
    /// What it plays as a slice begins.
    [[nodiscard]] Playing playingAt(int fighter, int slice) const;
    /// Whether its pose at the end of a step is from another action than at the start.
    [[nodiscard]] bool cutsIn(int fighter, int step) const;
    /// The share of fighters with a damage window open, on average after the warm-up.
    [[nodiscard]] double openShare() const;

private:
    /// The swing under way, or null.
    [[nodiscard]] const Swing* swingAt(int fighter, int slice) const;
    void addSwing(int fighter, int move, int start);

    const Kit* kit_;
    Field field_;
    double side_;
    std::vector<Fighter> fighters_;
    std::vector<Swing> swings_;
    std::vector<Cues> cues_;
};

}  // namespace riposte::bench
