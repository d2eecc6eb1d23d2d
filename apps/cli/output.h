// What the commands print.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/expectations.h"
#include "scenes/words.h"

namespace riposte::cli {

// terminal.cpp

enum class Tint { none, faint, red, green, yellow, cyan };

/// Coloured only where standard output is a terminal and NO_COLOR is not set.
std::string tinted(std::string_view text, Tint tint);
/// Prints a failure on standard error, and returns kBadInput.
int complain(std::string_view message);
/// Says on standard error which script lines come too late to happen.
void warnOfLateLines(const Scene& scene);

/// A percentage on standard error, where that is a terminal.
class ProgressLine {
public:
    void show(double done);
    void clear();

private:
    int percent_ = -1;  ///< Negative: nothing is shown.
};

// table.cpp

/// The events as a table, then any explanations as sentences.
void printTable(std::span<const scenes::Record> records);

// json.cpp

/// How one scene fared in `riposte test`.
struct Verdict {
    struct Pass {
        std::optional<double> hz;  ///< None: uneven steps.
        std::uint64_t hash = 0;
    };
    struct Failure {
        scenes::Miss miss;
        std::string rates;  ///< "10 Hz, uneven steps".
    };

    std::string scene;
    std::vector<Pass> passes;
    std::vector<Failure> failures;
    std::vector<std::string> explanations;  ///< From the first pass that failed.
};

std::string jsonOf(const scenes::Record& record);
std::string jsonOf(const Verdict& verdict);

}  // namespace riposte::cli
