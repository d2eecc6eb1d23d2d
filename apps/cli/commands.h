// The subcommands. Each returns the program's exit status.
#pragma once

#include <string>
#include <vector>

#include "scenes/runner.h"

namespace riposte::cli {

inline constexpr int kPassed = 0;
inline constexpr int kExpectationFailed = 1;
inline constexpr int kBadInput = 2;

struct Options {
    /// Its `hz` is none unless --hz was given.
    scenes::RunOptions run{.hz = std::nullopt};
    bool json = false;
    std::string record;  ///< Where `run` saves a recording. Empty: nowhere.
    std::string html;    ///< And a page.
};

int runCommand(const std::string& path, const Options& options);
int replayCommand(const std::string& path, const Options& options);
int testCommand(const std::vector<std::string>& paths, const Options& options);

}  // namespace riposte::cli
