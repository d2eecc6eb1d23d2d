#include "combat/beat/body_index.h"

#include "combat/state/simulation.h"

namespace riposte::detail {

bool BodyIndex::prepare(Simulation& sim, Ticks now, Ticks delay) {
    constexpr int kFewestActors = 64;
    // Filling the grid costs about as much as this many looks at everyone.
    constexpr int kScansFirst = 3;
    if (sim.actors.size() < kFewestActors) return false;
    if (std::exchange(madeAt_, sim.time) != sim.time) {
        askedBefore_ = std::exchange(asked_, 0);
        from_ = kNever;
        to_ = -kNever;
    }
    ++asked_;
    if (from_ <= now - delay && now <= to_) return true;
    if (std::max(asked_, askedBefore_) <= kScansFirst) return false;

    // Enough for the queries that are likely to follow.
    from_ = std::min(from_, sim.time - (delay > 0 ? std::max(delay, sim.maxRewind()) : 0));
    to_ = std::max(to_, now > sim.time ? std::max(now, sim.beat.end) : now);
    const bool failedBefore = std::exchange(sim.memory.failed, false);
    fill(sim);
    const bool failed = std::exchange(sim.memory.failed, failedBefore);
    if (failed) forget();
    return !failed;
}

void BodyIndex::fill(const Simulation& sim) {
    constexpr int kLookAhead = 6;
    grid_.clear();
    for (int slot = 0; slot < sim.actors.size(); ++slot) {
        if (slot + 2 * kLookAhead < sim.actors.size()) {
            prefetch(&sim.actors[slot + 2 * kLookAhead], kActorHeadBytes);
            prefetchEnd(sim.actors[slot + kLookAhead].timeline.travels, 2);
        }
        const Actor& actor = sim.actors[slot];
        if (!actor.live) continue;
        const Travel& first = actor.timeline.travels[0];
        const Ticks from = std::max(from_, first.since);
        Grid::Item item = travelBounds(sim, actor, from, std::max(from, to_) + 1,
                                       actor.rig().body.chain.frameBounds.scaled(actor.scale));
        // Before its first key, an actor is taken to have come along that key's line.
        const float early = toShortSeconds(from - from_);
        const float back = (length(first.velocity) + length(first.acceleration) * early) * early;
        const Cylinder& bounds = item.bounds;
        const float size = std::max({bounds.radius, bounds.top, -bounds.bottom});
        item.bounds = bounds.grown(back + roundingOf(size + back));
        grid_.add(item);
    }
    grid_.build();
}

}  // namespace riposte::detail
