// Runs battles on several engines side by side.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "brute_force.h"
#include "engine.h"

namespace riposte::bench {

inline const std::string kRiposte = "riposte";

using MakeEngine = std::unique_ptr<Engine> (*)(const Battle& battle, const EngineOptions& options);

/// Those in this build, Riposte first.
std::vector<std::string> engineNames();

/// One engine, set up one way.
struct Entry {
    std::string name;  ///< In the report.
    MakeEngine make;
    EngineOptions options;
    bool isYardstick = false;  ///< The others are compared with the fastest of these.
    int worlds = 1;            ///< How many battles one of its steps plays.
};

/// One of engineNames.
Entry entryOf(const std::string& engine, const EngineOptions& options);

struct Case {
    std::string workload;
    int fighters = 0;
    Field field;
    Poses poses = Poses::host;
    std::vector<Entry> entries;
    int steps = 0;          ///< Timed, after the warm-up.
    int sampledSwings = 0;  ///< Checked against brute force.
    /// It takes turns with the others that do, so that their times can be compared.
    bool takesTurns = false;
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

/// The cases take turns, a stretch of steps at a time. Returns a result for each.
std::vector<CaseResult> measure(const Kit& kit, std::span<const Case> cases);

}  // namespace riposte::bench
