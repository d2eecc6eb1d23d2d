// The cases that the benchmark knows, and those that a command line picks.
#pragma once

#include "measure.h"
#include "riposte/world.h"

namespace riposte::bench {

struct Request {
    bool json = false;
    bool quick = false;
    bool copyPoses = false;
    std::vector<std::string> workloads;
    std::vector<int> fighters;
    std::vector<std::string> poses{"host", "clips"};
    std::vector<std::string> engines = engineNames();
    std::string simd{simdPaths().front()};
    int threads = 1;
    std::optional<int> steps;
    std::optional<int> sample;
};

std::vector<std::string> workloadNames();

std::vector<Case> casesOf(const Request& request);

}  // namespace riposte::bench
