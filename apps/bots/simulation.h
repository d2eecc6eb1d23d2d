// Bots and a server in one process, over a bad network, as fast as they will go.
#pragma once

#include <functional>

#include "bots/bots.h"
#include "bots/link.h"
#include "riposte/scene.h"

namespace riposte::bots {

struct Trial {
    int count = 16;
    double seconds = 60;
    LinkDef link;
    bool rewind = true;
    std::function<void(int bot, const LungeComparison&)> onLunge;
    std::function<void(double done)> onProgress;  ///< From 0 to 1.
};

struct Outcome {
    Tally tally;
    double bytesDownPerSecond = 0;  ///< For one client, with the headers that UDP would add.
};

/// After `seconds` the bots rest until every prediction is settled.
Result<Outcome> simulate(const Scene& scene, const Trial& trial);

}  // namespace riposte::bots
