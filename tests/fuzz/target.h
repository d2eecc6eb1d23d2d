// What is fuzzed. docs/testing.md describes the method.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "snapshot/brawl.h"

namespace riposte::fuzz {

using brawl::Dice;
using Inputs = std::vector<std::string>;

struct Target {
    std::string_view name;
    /// Aborts where an invariant is broken. Returns whether the input got past the first checks.
    bool (*run)(std::string_view input);
    Inputs (*seeds)();
    /// `donor` is a seed to borrow parts from.
    void (*mutate)(std::string& input, std::string_view donor, Dice& dice);
    int runsInRound;
};

extern const Target kCombat, kGltf, kSnapshot, kRecording, kServer, kClient, kCApi;

/// Exits if there is none.
const Target& targetNamed(std::string_view name);

/// Runs a target's kept finds, and then mutations of its seeds that are the same every time. The
/// input that is running is in the file NAME.input, so that a crash leaves it behind. A short round
/// has the first third of the mutations.
void playRound(const Target& target, bool isShort);

}  // namespace riposte::fuzz
