#include "measure.h"

#include <algorithm>
#include <chrono>
#include <list>
#include <numeric>
#include <utility>

#include "peer_engine.h"

namespace riposte::bench {
namespace {

template <MakePhysics kPhysics>
std::unique_ptr<Engine> makePeerOn(const Battle& battle, const EngineOptions& options) {
    return makePeer(battle, options, kPhysics);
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

/// One case, under way.
class Contest {
public:
    Contest(const Kit& kit, const Case& wanted)
        : wanted_(wanted),
          battle_(kit, wanted.fighters, Battle::kWarmUpSteps + wanted.steps, wanted.field) {
        for (const Entry& entry : wanted.entries) {
            entrants_.push_back({Host(battle_, wanted.poses), entry.make(battle_, entry.options)});
            entrants_.back().hits.reserve(battle_.swings().size() * 4);
        }
    }

    /// Step by step and in a turning order, so that the machine's noise falls on all alike.
    void playUpTo(int turn, int turns) {
        for (; step_ < Battle::kWarmUpSteps + wanted_.steps * turn / turns; ++step_) {
            for (std::size_t i = 0; i < entrants_.size(); ++i)
                entrants_[(step_ + i) % entrants_.size()].run(step_);
        }
    }

    CaseResult finish() {
        const BruteForce truth(battle_, wanted_.poses, wanted_.sampledSwings);
        CaseResult result{battle_.openShare(), truth.trueHits()};
        std::optional<std::uint64_t> plainHash;
        for (std::size_t i = 0; i < entrants_.size(); ++i) {
            Entrant& entrant = entrants_[i];
            std::vector<double>& times = entrant.microseconds;
            std::ranges::sort(times);
            result.measurements.push_back({
                .entry = wanted_.entries[i],
                .median = times[times.size() / 2],
                .mean = std::accumulate(times.begin(), times.end(), 0.0) / wanted_.steps,
                .p99 = times[times.size() * 99 / 100],
                .hits = entrant.hits.size() - entrant.warmUpHits,
            });
            if (wanted_.entries[i].options.twist != Twist::none) continue;
            result.measurements.back().errors = truth.judge(entrant.hits);
            const std::optional<std::uint64_t> hash = entrant.engine->hash();
            if (hash && std::exchange(plainHash, hash).value_or(*hash) != *hash)
                throw std::runtime_error("running on threads changed the fight");
        }
        return result;
    }

private:
    const Case& wanted_;
    const Battle battle_;
    std::vector<Entrant> entrants_;
    int step_ = 0;
};

}  // namespace

std::vector<std::string> engineNames() {
    if (RIPOSTE_HAS_JOLT) return {kRiposte, "jolt", "bullet"};
    return {kRiposte, "bullet"};
}

Entry entryOf(const std::string& engine, const EngineOptions& options) {
    if (engine == kRiposte) return {engine, makeRiposte, options};
#if RIPOSTE_HAS_JOLT
    if (engine == "jolt") return {engine, makePeerOn<makeJolt>, options, true};
#endif
    return {engine, makePeerOn<makeBullet>, options, true};
}

std::vector<CaseResult> measure(const Kit& kit, std::span<const Case> cases) {
    // Many enough to share out a machine's slow minutes, and long enough to refill its caches.
    constexpr int kTurns = 10;
    std::list<Contest> contests;
    for (const Case& wanted : cases) contests.emplace_back(kit, wanted);
    for (int turn = 1; turn <= kTurns; ++turn) {
        for (Contest& contest : contests) contest.playUpTo(turn, kTurns);
    }
    std::vector<CaseResult> results;
    for (Contest& contest : contests) results.push_back(contest.finish());
    return results;
}

}  // namespace riposte::bench
