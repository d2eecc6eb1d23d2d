#include "report.h"

#include <fmt/core.h>

namespace riposte::bench {
namespace {

constexpr const char* kRow = "{:>8}  {:<5}  {:<7}  {:>9}  {:>9}  {:>9}  {:>6}  {:>12}  {:>5}  {}\n";

const char* nameOf(Poses poses) { return poses == Poses::host ? "host" : "clips"; }

std::string comparison(const Measurement& ours, const CaseResult& result) {
    const Measurement* fastest = nullptr;
    for (const Measurement& peer : result.measurements) {
        if (peer.engine != kRiposte && (!fastest || peer.median < fastest->median)) fastest = &peer;
    }
    if (ours.engine != kRiposte || !fastest) return "";
    return fmt::format("{:.2f}x {}", fastest->median / ours.median, fastest->engine) +
           (ours.threads > 1 ? fmt::format(", on {} threads to its 1", ours.threads) : "");
}

}  // namespace

void printJson(const Case& wanted, const CaseResult& result) {
    for (const Measurement& m : result.measurements) {
        fmt::print(
            R"({{"workload":"battle","poses":"{}","fighters":{},"engine":"{}","threads":{},)"
            R"("us_per_step":{:.1f},"hits":{},"missed":{},"false":{},"sampled_hits":{},)"
            R"("us_mean":{:.1f},"us_p99":{:.1f},"steps":{},"open_share":{:.3f},"simd":"{}"}})"
            "\n",
            nameOf(wanted.options.poses), wanted.fighters, m.engine, m.threads, m.median, m.hits,
            m.errors.missed, m.errors.falseHits, result.trueHits, m.mean, m.p99, wanted.steps,
            result.openShare, wanted.options.simd);
    }
}

void printTableHead(const std::string& simd) {
    fmt::print(
        "A battle at 60 Hz: one fighter to 4 m², 12 hurt capsules each, a quarter with a window "
        "open.\n"
        "Times are µs a step, on the {} path. Errors are against brute force, on a sample of "
        "swings.\n\n",
        simd);
    fmt::print(kRow, "fighters", "poses", "engine", "median", "mean", "p99", "hits", "missed",
               "false", "speed against the faster peer");
}

void printTableRows(const Case& wanted, const CaseResult& result) {
    const auto time = [](double microseconds) { return fmt::format("{:.1f}", microseconds); };
    fmt::print("\n");
    for (const Measurement& m : result.measurements) {
        fmt::print(kRow, wanted.fighters, nameOf(wanted.options.poses), m.engine, time(m.median),
                   time(m.mean), time(m.p99), m.hits,
                   fmt::format("{} of {}", m.errors.missed, result.trueHits), m.errors.falseHits,
                   comparison(m, result));
    }
}

}  // namespace riposte::bench
