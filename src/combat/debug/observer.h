#pragma once

#include "combat/beat/plan.h"
#include "riposte/debug.h"

namespace riposte::detail {

struct Simulation;

/// Where the rules tell of what they see, for debug drawing and explanations.
class Observer {
public:
    Observer(Memory& /*memory*/, Simd /*simd*/) {}

    /// A contact has had its verdict.
    void note(Simulation& /*sim*/, const Actor& /*attacker*/, const Actor& /*target*/,
              const Blow& /*blow*/, Outcome /*outcome*/) {}
    /// A targeting or lunge query was cast. `shape` is relative to `start`, and its points come in
    /// pairs: each at the cast's start, then at its end.
    void drawCast(ActorId /*asker*/, Position /*start*/, const Hull& /*shape*/,
                  const DrawDef& /*style*/, bool /*met*/, Ticks /*now*/) {}
    /// All verdicts are in. The beat's strikes, contacts and timelines are still there.
    void endBeat(Simulation& /*sim*/) {}
};

}  // namespace riposte::detail
