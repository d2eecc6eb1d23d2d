// What forecasts are written to, once for each thread that the host lends.
#pragma once

#include "combat/beat/plan.h"

namespace riposte::detail {

/// Where a forecast works, and what it adds to.
struct Desk {
    Fighter& ghost;
    Array<Strike>& strikes;
    Array<Gait>& gaits;
    bool alone;  ///< No other thread is at work.
};

struct Forecaster {
    explicit Forecaster(Memory& memory)
        : ghost(memory),
          strikes(memory),
          gaits(memory),
          walks(memory),
          finished(memory),
          putOff(memory) {}

    Fighter ghost;
    // These go into the beat's own once all threads have finished.
    Array<Strike> strikes;
    Array<Gait> gaits;
    Array<Walk> walks;

    Array<int> finished;  ///< Actors whose notes point into its own lists.
    Array<int> putOff;    ///< Actors whose forecast changes something that is not their own.
};

}  // namespace riposte::detail
