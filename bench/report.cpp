#include "report.h"

#include <fmt/core.h>

#include <algorithm>

namespace riposte::bench {
namespace {

constexpr const char* kRow =
    "{:<8}  {:>8}  {:<5}  {:<7}  {:>9}  {:>9}  {:>9}  {:>6}  {:>10}  {:>5}  {}\n";

const char* nameOf(Poses poses) { return poses == Poses::host ? "host" : "clips"; }

/// A second Riposte is the plain battle, which the first is measured against.
bool isPlainYardstick(const Measurement& m, const CaseResult& result) {
    return m.entry.engine == kRiposte && &m != result.measurements.data();
}

std::string comparison(const Measurement& ours, const CaseResult& result) {
    std::span others = std::span(result.measurements).subspan(1);
    if (ours.entry.engine == kTwinWorlds)
        return fmt::format("{:.2f}x plain, counting both", 2 * others[0].median / ours.median);
    if (!others.empty() && others.back().entry.engine == kTwinWorlds)
        others = others.first(others.size() - 1);
    if (&ours != result.measurements.data() || ours.entry.engine != kRiposte || others.empty())
        return "";
    const Measurement& fastest = *std::ranges::min_element(others, {}, &Measurement::median);
    const int threads = ours.entry.options.threads;
    return fmt::format("{:.2f}x {}", fastest.median / ours.median,
                       isPlainYardstick(fastest, result) ? "plain" : fastest.entry.engine) +
           (threads > 1 ? fmt::format(", on {} threads to its 1", threads) : "");
}

}  // namespace

void printJson(const Case& wanted, const CaseResult& result) {
    for (const Measurement& m : result.measurements) {
        const auto count = [&](int Errors::*kind) {
            return m.errors ? std::to_string(*m.errors.*kind) : "null";
        };
        fmt::print(
            R"({{"workload":"{}","poses":"{}","fighters":{},"engine":"{}","threads":{},)"
            R"("us_per_step":{:.1f},"hits":{},"missed":{},"false":{},"sampled_hits":{},)"
            R"("us_mean":{:.1f},"us_p99":{:.1f},"steps":{},"open_share":{:.3f},"simd":"{}"}})"
            "\n",
            wanted.workload, nameOf(wanted.poses), wanted.fighters,
            isPlainYardstick(m, result) ? "plain" : m.entry.engine, m.entry.options.threads,
            m.median, m.hits, count(&Errors::missed), count(&Errors::falseHits), result.trueHits,
            m.mean, m.p99, wanted.steps, result.openShare, m.entry.options.simd);
    }
}

void printTableHead(const std::string& simd) {
    fmt::print(
        "Fights at 60 Hz: 12 hurt capsules a fighter, a quarter with a window open.\n"
        "Times are µs a step, on the {} path. Errors are against brute force, on a sample of "
        "swings.\n"
        "\"plain\" is Riposte's own battle on one thread; \"twins\" is two of those at once.\n\n",
        simd);
    fmt::print(kRow, "workload", "fighters", "poses", "engine", "median", "mean", "p99", "hits",
               "missed", "false", "speed");
}

void printTableRows(const Case& wanted, const CaseResult& result) {
    const auto time = [](double microseconds) { return fmt::format("{:.1f}", microseconds); };
    fmt::print("\n");
    for (const Measurement& m : result.measurements) {
        const bool judged = m.errors && result.trueHits > 0;
        fmt::print(kRow, wanted.workload, wanted.fighters, nameOf(wanted.poses),
                   isPlainYardstick(m, result) ? "plain" : m.entry.engine, time(m.median),
                   time(m.mean), time(m.p99), m.hits,
                   judged ? fmt::format("{} of {}", m.errors->missed, result.trueHits) : "",
                   judged ? std::to_string(m.errors->falseHits) : "", comparison(m, result));
    }
}

}  // namespace riposte::bench
