// Runs one battle on several engines side by side.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "brute_force.h"
#include "engine.h"

namespace riposte::bench {

inline const std::string kRiposte = "riposte";
inline const std::string kTwinWorlds = "twins";

/// Those in this build, Riposte first.
std::vector<std::string> engineNames();

/// One engine, set up one way.
struct Entry {
    std::string engine;
    EngineOptions options;
};

/// Riposte's entry is the first, and the fastest of the others is its yardstick.
struct Case {
    std::string workload;
    int fighters = 0;
    Field field;
    Poses poses = Poses::host;
    std::vector<Entry> entries;
    int steps = 0;          ///< Timed, after the warm-up.
    int sampledSwings = 0;  ///< Checked against brute force.
};

struct Measurement {
    Entry entry;
    /// Microseconds a step.
    double median = 0;
    double mean = 0;
    double p99 = 0;
    std::size_t hits = 0;          ///< In the timed steps.
    std::optional<Errors> errors;  ///< None: a twist has made it another fight.
};

struct CaseResult {
    double openShare = 0;
    int trueHits = 0;  ///< Of the sampled swings.
    std::vector<Measurement> measurements;
};

CaseResult measure(const Kit& kit, const Case& wanted);

}  // namespace riposte::bench
