#pragma once

#include "combat/debug/explainer.h"
#include "combat/debug/painter.h"

namespace riposte::detail {

/// Where the rules tell of what they see, for debug drawing and explanations. It only reads the
/// world, and has a Memory of its own, so that running out cannot stop a beat.
class Observer {
public:
    Observer(Memory& memory, Simd simd) : memory_{memory.allocator}, simd_(simd) {}
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    ~Observer() = default;

    void setDrawing(bool on);
    void setExplaining(Simulation& sim, bool on);
    /// Forgets all that it has seen, for a world whose state has been replaced.
    void restart(Simulation& sim);
    [[nodiscard]] std::span<const DebugShape> shapes() const;
    [[nodiscard]] std::span<const Explanation> explanations() const;

    void beginStep() {
        if (explainer_) explainer_->beginStep();
    }
    /// The actor's action, windows or clocks may have changed. `ended`: why its action just did.
    void follow(Simulation& sim, Actor& actor, Ticks now, Reason ended = Reason::none) {
        if (explainer_) explainer_->follow(sim, actor, now, ended);
    }
    /// A contact has had its verdict.
    void note(const Simulation& sim, const Actor& attacker, const Actor& target, const Blow& blow,
              Outcome outcome) {
        if (painter_) painter_->drawVerdict(sim, attacker, blow, outcome);
        if (explainer_) explainer_->note(sim, attacker, target, blow, outcome);
    }
    /// A blow that was noted as landed, and then held, has been decided or else `filtered`.
    void revise(const Simulation& sim, const Actor& attacker, const Actor& target, const Blow& blow,
                Outcome outcome) {
        if (painter_) painter_->drawVerdict(sim, attacker, blow, outcome);
        if (explainer_) explainer_->revise(sim, attacker, target, blow, outcome);
    }
    /// A targeting or lunge query was cast. `shape` is relative to `start`, and its points come in
    /// pairs: each at the cast's start, then at its end.
    void drawCast(ActorId asker, Position start, const Hull& shape, const DrawDef& style, bool met,
                  Ticks now) {
        if (painter_) painter_->drawCast(asker, start, shape, style, met, now);
    }
    /// All verdicts are in. The beat's strikes, contacts and timelines are still there.
    void endBeat(const Simulation& sim) {
        if (painter_) painter_->endBeat(sim);
        if (explainer_) explainer_->endBeat(sim);
    }
    void endStep(Simulation& sim, bool flushing) {
        if (painter_ || explainer_) finishStep(sim, flushing);
    }

private:
    void finishStep(Simulation& sim, bool flushing);

    Memory memory_;
    Simd simd_;
    std::optional<Painter> painter_;
    std::optional<Explainer> explainer_;
};

}  // namespace riposte::detail
