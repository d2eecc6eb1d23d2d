// A way of finding a battle's hits.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host.h"

namespace riposte::bench {

class Engine {
public:
    virtual ~Engine() = default;
    /// All that is timed. Appends each swing's first hit on each target.
    virtual void step(const StepInput& input, std::vector<Hit>& hits) = 0;
};

struct EngineOptions {
    Poses poses = Poses::host;
    std::string simd;  ///< Of Riposte, and of the sampler that the peers borrow. Empty: the best.
    int threads = 1;   ///< Of Riposte.
    /// Riposte gets a host's poses one by one, to check, copy and bound, in place of lent ones.
    bool copyPoses = false;
};

std::unique_ptr<Engine> makeRiposte(const Battle& battle, const EngineOptions& options);

}  // namespace riposte::bench
