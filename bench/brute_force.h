// What a sample of swings really touched, by dense sampling in doubles. It shares no arithmetic
// with any engine.
#pragma once

#include <set>
#include <span>

#include "battle.h"

namespace riposte::bench {

struct Errors {
    int missed = 0;     ///< Pairs that overlap by 2 mm and were not reported.
    int falseHits = 0;  ///< Reports of a pair that never came within 2 mm, or was reported before.
};

class BruteForce {
public:
    /// Takes up to `swings` swings, spread evenly over those that end within the battle.
    BruteForce(const Battle& battle, Poses poses, int swings);

    /// How many pairs of the sample overlap by 2 mm: what `missed` is a part of.
    [[nodiscard]] int trueHits() const { return static_cast<int>(required_.size()); }
    [[nodiscard]] Errors judge(std::span<const Hit> reported) const;

private:
    std::set<int> sample_;
    std::set<Hit> required_;
    std::set<Hit> allowed_;
};

}  // namespace riposte::bench
