#include "report.h"

#include <fmt/core.h>

namespace riposte::bench {
namespace {

constexpr const char* kRow =
    "{:<8}  {:>8}  {:<5}  {:<7}  {:>9}  {:>9}  {:>9}  {:>6}  {:>10}  {:>5}  {}\n";

const char* nameOf(Poses poses) { return poses == Poses::host ? "host" : "clips"; }

std::string comparison(const Measurement& ours, const CaseResult& result) {
    const Measurement* fastest = nullptr;
    for (const Measurement& other : result.measurements) {
        if (other.entry.isYardstick && (!fastest || other.median < fastest->median))
            fastest = &other;
    }
    const Entry& entry = ours.entry;
    if (!fastest || entry.isYardstick) return "";
    std::string text = fmt::format("{:.2f}x {}", entry.worlds * fastest->median / ours.median,
                                   fastest->entry.name);
    if (entry.worlds > 1) return text + ", counting both";
    if (entry.options.threads > 1)
        text += fmt::format(", on {} threads to its 1", entry.options.threads);
    return text;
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
            wanted.workload, nameOf(wanted.poses), wanted.fighters, m.entry.name,
            m.entry.options.threads, m.median, m.hits, count(&Errors::missed),
            count(&Errors::falseHits), result.trueHits, m.mean, m.p99, wanted.steps,
            result.openShare, m.entry.options.simd);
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
        fmt::print(kRow, wanted.workload, wanted.fighters, nameOf(wanted.poses), m.entry.name,
                   time(m.median), time(m.mean), time(m.p99), m.hits,
                   judged ? fmt::format("{} of {}", m.errors->missed, result.trueHits) : "",
                   judged ? std::to_string(m.errors->falseHits) : "", comparison(m, result));
    }
}

}  // namespace riposte::bench
