#include "cli/server_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "cli/output.h"

namespace riposte::cli {
namespace {

constexpr double kSecondsBetweenFigures = 5;
// In one period, so that strangers can neither fill the disk nor hide another cause.
constexpr int kMostRefusalLinesOfACause = 20;

double secondsOf(udp::Clock::duration span) { return std::chrono::duration<double>(span).count(); }
double thousandths(double value) { return std::round(value * 1000) / 1000; }

}  // namespace

void ServerLog::listening(const udp::Address& address, bool hasPassword) {
    print({{{"event", std::string("listening")},
            {"address", address.text()},
            {"password", hasPassword}}},
          fmt::format("listening on {}, {} a password", address.text(),
                      hasPassword ? "with" : "without"));
}

void ServerLog::connection(std::string_view event, std::uint32_t client,
                           const udp::Address& address, std::string_view cause,
                           std::string_view message) {
    if (event == "refused") {
        ++period_.refusals;
        if (++period_.linesByCause[std::string(cause)] > kMostRefusalLinesOfACause) {
            ++period_.unlogged;
            return;
        }
    }
    std::string sentence = fmt::format("{} {}", event, address.text());
    if (client != 0) sentence += fmt::format(" (client {})", client);
    if (!cause.empty()) sentence += fmt::format(": {}:", cause);
    sentence += fmt::format(" {}", message);
    print({{{"event", std::string(event)},
            {"client", client != 0 ? FieldValue(static_cast<double>(client)) : FieldValue()},
            {"address", address.text()},
            {"cause", std::string(cause)},
            {"message", std::string(message)}}},
          sentence);
}

void ServerLog::countStep(udp::Clock::duration took) {
    ++period_.steps;
    period_.stepSeconds += secondsOf(took);
    period_.longestStep = std::max(period_.longestStep, secondsOf(took));
}

void ServerLog::figuresIfDue(std::size_t players, const udp::Traffic& traffic) {
    const double seconds = secondsOf(udp::Clock::now() - period_.start);
    if (seconds < kSecondsBetweenFigures) return;
    const double cpu =
        static_cast<double>(std::clock() - period_.cpuAtStart) / CLOCKS_PER_SEC / seconds;
    const double stepMs =
        1000 * period_.stepSeconds / static_cast<double>(std::max(period_.steps, 1L));
    const double longestMs = 1000 * period_.longestStep;
    const double out = static_cast<double>(traffic.sent - period_.trafficAtStart.sent) / seconds;
    const double in =
        static_cast<double>(traffic.received - period_.trafficAtStart.received) / seconds;

    std::string sentence = fmt::format(
        "{} players, {:.1f}% of a core, step {:.2f} ms (longest {:.2f}), {:.1f} kB/s out, "
        "{:.1f} kB/s in, {} refusals",
        players, 100 * cpu, stepMs, longestMs, out / 1000, in / 1000, period_.refusals);
    if (period_.unlogged > 0) sentence += fmt::format(" ({} not logged)", period_.unlogged);
    print({{{"event", std::string("figures")},
            {"players", static_cast<double>(players)},
            {"cpu", thousandths(cpu)},
            {"step_ms", thousandths(stepMs)},
            {"longest_step_ms", thousandths(longestMs)},
            {"bytes_out_per_s", std::round(out)},
            {"bytes_in_per_s", std::round(in)},
            {"refusals", static_cast<double>(period_.refusals)},
            {"unlogged", static_cast<double>(period_.unlogged)}}},
          sentence);
    period_ = {.trafficAtStart = traffic};
}

void ServerLog::stopped() { print({{{"event", std::string("stopped")}}}, "stopped"); }

void ServerLog::print(const scenes::Record& record, std::string_view sentence) const {
    const double t = thousandths(secondsOf(udp::Clock::now() - start_));
    scenes::Record timed{{{"t", t}}};
    std::ranges::copy(record.fields, std::back_inserter(timed.fields));
    const std::string line =
        json_ ? jsonOf(timed) : fmt::format("{:9.3f}  {}", t, scenes::printable(sentence));
    // Not fmt::print, which throws: a log that cannot be written should not end the fight.
    std::puts(line.c_str());
    std::fflush(stdout);
}

}  // namespace riposte::cli
