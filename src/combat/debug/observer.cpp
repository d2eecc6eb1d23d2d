#include "combat/debug/observer.h"

#include "combat/state/simulation.h"

namespace riposte::detail {

void Observer::setDrawing(bool on) {
    if (!on) painter_.reset();
    if (on && !painter_) painter_.emplace(memory_, simd_);
}

void Observer::setExplaining(Simulation& sim, bool on) {
    if (!on) explainer_.reset();
    if (on && !explainer_) explainer_.emplace(memory_, simd_).join(sim);
}

void Observer::restart(Simulation& sim) {
    if (painter_) painter_.emplace(memory_, simd_);
    if (explainer_) explainer_.emplace(memory_, simd_).join(sim);
}

std::span<const DebugShape> Observer::shapes() const {
    return painter_ ? painter_->shapes() : std::span<const DebugShape>();
}

std::span<const Explanation> Observer::explanations() const {
    return explainer_ ? explainer_->explanations() : std::span<const Explanation>();
}

void Observer::finishStep(Simulation& sim, bool flushing) {
    if (painter_) painter_->endStep(sim);
    if (explainer_ && flushing) explainer_->flush(sim);
    if (!std::exchange(memory_.failed, false)) return;
    // An account with holes would mislead. The beats have run, so the host is only told.
    restart(sim);
    sim.memory.failed = true;
}

}  // namespace riposte::detail
