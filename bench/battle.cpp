#include "battle.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace riposte::bench {
namespace {

constexpr double kSlowestRun = 2;  // m/s.
constexpr double kFastestRun = 5;

/// The standard's distributions differ between libraries; its generators do not.
class Dice {
public:
    double between(double low, double high) {
        return low + (high - low) * std::ldexp(static_cast<double>(generator_()), -32);
    }
    /// From `low` up to but not `high`.
    int whole(int low, int high) { return static_cast<int>(std::floor(between(low, high))); }

private:
    std::mt19937 generator_;
};

/// The mean slices of running between attacks that leaves the wanted share of windows open.
double meanRest(const std::vector<Move>& moves) {
    double rest = 0;
    for (const Move& move : moves) {
        if (move.action.empty()) continue;
        rest += (move.closes - move.opens) / Battle::kShareWithOpenWindow - move.length;
    }
    return rest / static_cast<double>(moves.size() - 1);
}

}  // namespace

Battle::Battle(const Kit& kit, int fighters, int steps, Field field)
    : kit_(&kit),
      field_(field),
      side_(std::sqrt(fighters * field.areaPerFighter / field.groups)),
      cues_(steps) {
    const std::vector<Move>& moves = kit.moves();
    const int longestRest = static_cast<int>(2 * meanRest(moves)) - kSubSteps;
    Dice dice;
    for (int index = 0; index < fighters; ++index) {
        Fighter& fighter = fighters_.emplace_back();
        fighter.start = {dice.between(-side_ / 2, side_ / 2), 0,
                         dice.between(-side_ / 2, side_ / 2)};
        fighter.yaw = dice.between(-180, 180);
        const double speed = dice.between(kSlowestRun, kFastestRun);
        const double heading = fighter.yaw * std::numbers::pi / 180;
        fighter.velocity = {static_cast<float>(speed * std::sin(heading)), 0,
                            static_cast<float>(speed * std::cos(heading))};
        fighter.runPhase = dice.whole(0, moves[kRun].length);

        // Begun long ago, so that by time 0 the fighters are out of step with each other. A rest
        // lasts a step at least, so no step holds two attacks of one fighter.
        int at = -dice.whole(10 * kSlicesPerSecond, 30 * kSlicesPerSecond);
        while (at < steps * kSubSteps) {
            const int move = dice.whole(kRun + 1, static_cast<int>(moves.size()));
            if (at >= 0) addSwing(index, move, at);
            at += moves[move].length + dice.whole(kSubSteps, longestRest);
        }
    }
}

void Battle::addSwing(int fighter, int move, int start) {
    const Move& def = kit_->moves()[move];
    const Swing swing{fighter, move, start, start + def.opens, start + def.closes};
    const int index = static_cast<int>(swings_.size());
    swings_.push_back(swing);
    fighters_[fighter].swings.push_back(index);
    const auto cue = [&](std::vector<int> Cues::*list, int slice) {
        if (slice / kSubSteps < steps()) (cues_[slice / kSubSteps].*list).push_back(index);
    };
    cue(&Cues::starting, swing.start);
    cue(&Cues::opening, swing.opens);
    cue(&Cues::closing, swing.closes);
}

Position Battle::placeAt(int fighter, int step) const {
    const Fighter& runner = fighters_[fighter];
    const double time = secondsOf(step * kSubSteps);
    const auto wrap = [&](double x) { return x - side_ * std::floor(x / side_ + 0.5); };
    const auto [row, column] = std::div(fighter % field_.groups, 4);
    return {column * field_.spacing + wrap(runner.start.x + runner.velocity.x * time), 0,
            row * field_.spacing + wrap(runner.start.z + runner.velocity.z * time)};
}

bool Battle::wrapsAt(int fighter, int step) const {
    if (step == 0) return false;
    const Position before = placeAt(fighter, step - 1);
    const Position after = placeAt(fighter, step);
    return std::max(std::fabs(after.x - before.x), std::fabs(after.z - before.z)) > side_ / 2;
}

const Swing* Battle::swingAt(int fighter, int slice) const {
    const std::vector<int>& own = fighters_[fighter].swings;
    const auto later =
        std::ranges::upper_bound(own, slice, {}, [&](int swing) { return swings_[swing].start; });
    if (later == own.begin()) return nullptr;
    const Swing& swing = swings_[later[-1]];
    return slice < swing.start + kit_->moves()[swing.move].length ? &swing : nullptr;
}

Playing Battle::playingAt(int fighter, int slice) const {
    if (const Swing* swing = swingAt(fighter, slice)) return {swing->move, slice - swing->start};
    return {kRun, (slice + fighters_[fighter].runPhase) % kit_->moves()[kRun].length};
}

bool Battle::cutsIn(int fighter, int step) const {
    return swingAt(fighter, step * kSubSteps) != swingAt(fighter, (step + 1) * kSubSteps);
}

double Battle::openShare() const {
    const int from = kWarmUpSteps * kSubSteps;
    const int to = steps() * kSubSteps;
    double open = 0;
    for (const Swing& swing : swings_) {
        open += std::max(0, std::min(swing.closes, to) - std::max(swing.opens, from));
    }
    return open / (to - from) / static_cast<double>(fighters_.size());
}

}  // namespace riposte::bench
