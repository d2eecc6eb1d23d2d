#include "measure.h"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "peer_engine.h"

namespace riposte::bench {
namespace {

std::unique_ptr<Engine> makeEngine(const std::string& name, const Battle& battle,
                                   const EngineOptions& options) {
    if (name == kRiposte) return makeRiposte(battle, options);
    if (name == kTwinWorlds) return makeTwinWorlds(battle, options);
#if RIPOSTE_HAS_JOLT
    if (name == "jolt") return makePeer(battle, options, makeJolt);
#endif
    return makePeer(battle, options, makeBullet);
}

/// Each engine has a host of its own, so all find their input as fresh in the cache.
struct Entrant {
    Host host;
    std::unique_ptr<Engine> engine;
    std::vector<Hit> hits;
    std::size_t warmUpHits = 0;
    std::vector<double> microseconds;

    void run(int step) {
        const StepInput& input = host.prepare(step);
        engine->prepare(input);
        const auto start = std::chrono::steady_clock::now();
        engine->step(input, hits);
        const std::chrono::duration<double, std::micro> took =
            std::chrono::steady_clock::now() - start;
        if (step < Battle::kWarmUpSteps) {
            warmUpHits = hits.size();
        } else {
            microseconds.push_back(took.count());
        }
    }
};

}  // namespace

std::vector<std::string> engineNames() {
    if (RIPOSTE_HAS_JOLT) return {kRiposte, "jolt", "bullet"};
    return {kRiposte, "bullet"};
}

CaseResult measure(const Kit& kit, const Case& wanted) {
    const Battle battle(kit, wanted.fighters, Battle::kWarmUpSteps + wanted.steps, wanted.field);
    std::vector<Entrant> entrants;
    for (const auto& [name, options] : wanted.entries) {
        entrants.push_back({Host(battle, wanted.poses), makeEngine(name, battle, options)});
        entrants.back().hits.reserve(battle.swings().size() * 4);
    }
    // Step by step and in a turning order, so that the machine's noise falls on all alike.
    for (int step = 0; step < battle.steps(); ++step) {
        for (std::size_t i = 0; i < entrants.size(); ++i)
            entrants[(step + i) % entrants.size()].run(step);
    }

    const BruteForce truth(battle, wanted.poses, wanted.sampledSwings);
    CaseResult result{battle.openShare(), truth.trueHits()};
    for (std::size_t i = 0; i < entrants.size(); ++i) {
        std::vector<double>& times = entrants[i].microseconds;
        std::ranges::sort(times);
        result.measurements.push_back({
            .entry = wanted.entries[i],
            .median = times[times.size() / 2],
            .mean = std::accumulate(times.begin(), times.end(), 0.0) / wanted.steps,
            .p99 = times[times.size() * 99 / 100],
            .hits = entrants[i].hits.size() - entrants[i].warmUpHits,
        });
        const auto& [name, options] = wanted.entries[i];
        if (options.twist != Twist::none) continue;
        result.measurements.back().errors = truth.judge(entrants[i].hits);
        if (((name == kRiposte && wanted.entries[0].options.threads != options.threads) ||
             name == kTwinWorlds) &&
            entrants[0].engine->hash() != entrants[i].engine->hash())
            throw std::runtime_error("running on threads changed the fight");
    }
    return result;
}

}  // namespace riposte::bench
