// A way of finding a battle's hits.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host.h"

namespace riposte::bench {

class Engine {
public:
    virtual ~Engine() = default;
    /// Comes before each step, and is not timed.
    virtual void prepare(const StepInput& /*input*/) {}
    /// Of the fight so far, where the engine has one.
    [[nodiscard]] virtual std::optional<std::uint64_t> hash() const { return std::nullopt; }
    /// All that is timed. Appends each swing's first hit on each target.
    virtual void step(const StepInput& input, std::vector<Hit>& hits) = 0;
};

/// What Riposte does beyond the battle, which no peer can.
enum class Twist {
    none,
    level,    ///< All walk on the terrain, and swords rebound and spark.
    lunge,    ///< All walk, and every attack starts with a lunge at whoever is ahead.
    rewind,   ///< All have a view delay.
    save,     ///< A snapshot's saving is timed, in place of the step.
    restore,  ///< Or its restoring.
};

struct EngineOptions {
    Poses poses = Poses::host;
    std::string simd;  ///< Of Riposte, and of the sampler that the peers borrow. Empty: the best.
    int threads = 1;   ///< Of Riposte.
    /// Riposte gets a host's poses one by one, to check, copy and bound, in place of lent ones.
    bool copyPoses = false;
    Twist twist = Twist::none;
};

std::unique_ptr<Engine> makeRiposte(const Battle& battle, const EngineOptions& options);
/// Two of those at once, on two threads. Its hits are one's.
std::unique_ptr<Engine> makeTwinWorlds(const Battle& battle, const EngineOptions& options);

}  // namespace riposte::bench
