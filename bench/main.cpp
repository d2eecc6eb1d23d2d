// riposte-bench: the same battle on Riposte, Jolt and Bullet. docs/performance.md has the method.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <functional>

#include "report.h"
#include "riposte/world.h"
#include "workloads.h"

namespace riposte::bench {
namespace {

void describe(CLI::App& app, Request& request) {
    const std::vector<std::string_view> paths = simdPaths();
    app.add_flag("--json", request.json, "Print one JSON object a line in place of the table");
    app.add_flag("--quick", request.quick,
                 "Run a tenth of the steps and check a tenth of the swings");
    app.add_flag("--copy-poses", request.copyPoses,
                 "Give Riposte host poses by place and setPose, in place of lendPoses");
    app.add_option("--workload", request.workloads, "Default: all, or with --fighters the battle")
        ->delimiter(',')
        ->check(CLI::IsMember(workloadNames()));
    app.add_option("--fighters", request.fighters, "Sizes, in place of each workload's own")
        ->delimiter(',')
        ->check(CLI::Range(2, 100'000));
    app.add_option("--poses", request.poses, "Where bones come from")
        ->delimiter(',')
        ->check(CLI::IsMember(request.poses));
    app.add_option("--engine", request.engines, "The engines to run")
        ->delimiter(',')
        ->check(CLI::IsMember(engineNames()));
    app.add_option("--simd", request.simd,
                   "The path of Riposte, and of the sampler that the peers borrow")
        ->check(CLI::IsMember(std::vector<std::string>(paths.begin(), paths.end())));
    app.add_option("--threads", request.threads, "Riposte's threads; the peers have one")
        ->check(CLI::Range(1, 256));
    app.add_option("--steps", request.steps, "Steps to time in each case")
        ->check(CLI::Range(1, 100'000));
    app.add_option("--sample", request.sample,
                   "Swings to check in each case; 0 for a clean profile")
        ->check(CLI::Range(0, 1'000'000));
}

void run(const Request& request) {
    if (!RIPOSTE_HAS_JOLT) {
        std::fputs("Built without Jolt, so Bullet is the only peer. See docs/building.md.\n",
                   stderr);
    }
    const Kit kit(RIPOSTE_FIGHTER_FILE);
    if (!request.json) printTableHead(request.simd);
    const std::vector<Case> cases = casesOf(request);
    for (auto next = cases.begin(); next != cases.end();) {
        const auto end = next->takesTurns
                             ? std::find_if_not(next, cases.end(), std::mem_fn(&Case::takesTurns))
                             : next + 1;
        for (const CaseResult& result : measure(kit, {next, end}))
            (request.json ? printJson : printTableRows)(*next++, result);
        std::fflush(stdout);
    }
}

}  // namespace
}  // namespace riposte::bench

int main(int argc, char** argv) {
    try {
        CLI::App app(
            "Times the same battle on Riposte and on physics engines, and counts their errors.");
        riposte::bench::Request request;
        riposte::bench::describe(app, request);
        try {
            app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app.exit(error) == 0 ? 0 : 2;
        }
        riposte::bench::run(request);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "riposte-bench: %s\n", error.what());
        return 1;
    }
}
