// Runs one battle on several engines side by side.
#pragma once

#include <string>
#include <vector>

#include "brute_force.h"
#include "engine.h"

namespace riposte::bench {

inline const std::string kRiposte = "riposte";

/// Those in this build, Riposte first.
std::vector<std::string> engineNames();

struct Case {
    int fighters = 0;
    int steps = 0;          ///< Timed, after the warm-up.
    int sampledSwings = 0;  ///< Checked against brute force.
    std::vector<std::string> engines;
    EngineOptions options;
};

struct Measurement {
    std::string engine;
    int threads = 1;
    /// Microseconds a step.
    double median = 0;
    double mean = 0;
    double p99 = 0;
    std::size_t hits = 0;  ///< In the timed steps.
    Errors errors;
};

struct CaseResult {
    double openShare = 0;
    int trueHits = 0;  ///< Of the sampled swings.
    std::vector<Measurement> measurements;
};

CaseResult measure(const Kit& kit, const Case& wanted);

}  // namespace riposte::bench
