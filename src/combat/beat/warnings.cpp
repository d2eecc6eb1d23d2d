// Telling the host what a beat's sweeps found to be wrong with its poses and paths.
#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

void warnOfStrikes(Simulation& sim) {
    // A host's own sum of its steps may be a little short of the world's.
    constexpr Ticks kClockSlack = 70'560;  // 0.1 ms.
    for (const Strike& strike : sim.beat.strikes) {
        const bool stale = sim.beat.glances[strike.actor].posedUntil + kClockSlack < strike.to &&
                           !sim.shapes[strike.shapes].fromEye;
        if (!stale && !strike.rough) continue;
        Actor& actor = sim.actors[strike.actor];
        sim.log.speaking(actor.rank);
        if (stale && strike.swing > actor.staleWarnedUpTo) {
            actor.staleWarnedUpTo = strike.swing;
            sim.warn(actor, strike.from,
                     "a hitbox is live on a pose that was not refreshed; give a pose for the end "
                     "of each step, before the step");
        }
        if (strike.rough && strike.swing > actor.roughWarnedUpTo) {
            actor.roughWarnedUpTo = strike.swing;
            sim.warn(actor, strike.from,
                     "a path needed over 1024 pieces in one beat, which is slow; look for a very "
                     "high rate, a very long step or wild keys");
        }
    }
}

void warnOfLoans(Simulation& sim) {
    Array<int>& misposed = sim.beat.misposed;
    std::ranges::sort(misposed);
    for (const int* slot = misposed.begin(); slot != misposed.end(); ++slot) {
        if ((slot != misposed.begin() && *slot == slot[-1]) || !sim.actors[*slot].live) continue;
        sim.log.speaking(sim.actors[*slot].rank);
        sim.warn(sim.actors[*slot], sim.beat.begin,
                 "a lent pose has a NaN, or a hurtbox outside its box, so hits may be lost");
    }
    misposed.clear();
}

}  // namespace

void warnOfSweeps(Simulation& sim) {
    sim.log.beginInstant();
    if (sim.beat.mayWarn) warnOfStrikes(sim);
    warnOfLoans(sim);
    sim.log.endInstant();
}

}  // namespace riposte::detail
