#include "workloads.h"

#include <algorithm>

namespace riposte::bench {
namespace {

struct Workload {
    std::string name;
    std::vector<int> fighters;
    Field field;
    Twist twist = Twist::none;
    int threads = 0;  ///< 0: as many as were asked for.
    /// Roughly how many times the battle's a fighter costs, so that each case takes about as long.
    int weight = 1;
    bool takesTurns = false;
};

const std::vector<Workload>& workloads() {
    static const std::vector<Workload> kAll{
        {.name = "battle", .fighters = {100, 1'000, 10'000}, .takesTurns = true},
        {.name = "groups",
         .fighters = {10'000},
         .field = {.groups = 10, .spacing = 2'000},
         .takesTurns = true},
        {.name = "duel", .fighters = {2}},
        // A square of 1.4 m.
        {.name = "pile", .fighters = {200}, .field = {.areaPerFighter = 0.01}, .weight = 40},
        {.name = "threads", .fighters = {10'000}, .threads = 2},
        {.name = "level", .fighters = {1'000}, .twist = Twist::level, .weight = 5},
        {.name = "lunge", .fighters = {1'000, 10'000}, .twist = Twist::lunge, .weight = 5},
        {.name = "rewind", .fighters = {1'000}, .twist = Twist::rewind, .weight = 2},
        {.name = "save", .fighters = {1'000}, .twist = Twist::save, .weight = 5},
        {.name = "restore", .fighters = {1'000}, .twist = Twist::restore, .weight = 5}};
    return kAll;
}

bool isAskedFor(const Request& request, const Workload& workload) {
    if (request.workloads.empty()) return request.fighters.empty() || workload.name == "battle";
    return std::ranges::count(request.workloads, workload.name) > 0;
}

/// What no peer does is set beside Riposte's own plain battle.
std::vector<Entry> entriesOf(const Request& request, const Workload& workload, Poses poses) {
    EngineOptions plain{poses, request.simd, request.threads, request.copyPoses};
    EngineOptions special = plain;
    special.twist = workload.twist;
    if (workload.threads > 0) special.threads = workload.threads;
    plain.threads = 1;
    const Entry ours = entryOf(kRiposte, special);
    const Entry yardstick{"plain", makeRiposte, plain, true};
    if (workload.threads > 0)
        return {ours, yardstick, {"twins", makeTwinWorlds, special, false, 2}};
    if (workload.twist != Twist::none) return {ours, yardstick};
    std::vector<Entry> entries;
    for (const std::string& engine : engineNames()) {
        if (std::ranges::count(request.engines, engine) > 0)
            entries.push_back(engine == kRiposte ? ours : entryOf(engine, plain));
    }
    return entries;
}

}  // namespace

std::vector<std::string> workloadNames() {
    std::vector<std::string> names;
    for (const Workload& workload : workloads()) names.push_back(workload.name);
    return names;
}

std::vector<Case> casesOf(const Request& request) {
    const int effort = request.quick ? 1 : 10;
    std::vector<Case> cases;
    for (const Workload& workload : workloads()) {
        if (!isAskedFor(request, workload)) continue;
        const bool needsClips = workload.twist != Twist::none && workload.twist != Twist::rewind;
        const int swings = workload.twist == Twist::none ? effort * 100 / workload.weight : 0;
        for (const int fighters : request.fighters.empty() ? workload.fighters : request.fighters) {
            const int steps = effort * std::clamp(150'000 / fighters / workload.weight, 20, 300);
            for (const std::string& name : request.poses) {
                const Poses poses = name == "host" ? Poses::host : Poses::clips;
                if (needsClips && poses == Poses::host) continue;
                cases.push_back({workload.name, fighters, workload.field, poses,
                                 entriesOf(request, workload, poses), request.steps.value_or(steps),
                                 request.sample.value_or(swings), workload.takesTurns});
            }
        }
    }
    return cases;
}

}  // namespace riposte::bench
