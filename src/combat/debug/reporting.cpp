// Which lines are due, and their order.
#include "combat/debug/explainer.h"

#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// The swing in which the window next opened after an early touch, or last did before a late one.
SwingLog* swingOf(Dossier& dossier, const ShutTouch& touch) {
    SwingLog* found = nullptr;
    for (SwingLog& swing : dossier.swings) {
        if (swing.run != touch.run) continue;
        for (const Opening& opening : swing.openings) {
            if (opening.window.source != touch.window) continue;
            if (touch.early && opening.window.openedAt >= touch.time) return &swing;
            if (!touch.early && opening.window.openedAt <= touch.time) found = &swing;
        }
    }
    return found;
}

/// Whether a blow of the swing still waits for a guard.
bool holdsBlow(const Simulation& sim, const Dossier& dossier, const SwingLog& swing) {
    const Actor* attacker = sim.find(dossier.actor.id);
    return attacker && findIf(attacker->heldBlows, [&](const HeldBlow& held) {
               return held.blow.window.swing == swing.number;
           });
}

bool isHeld(const Simulation& sim, const Explanation& line) {
    const Actor* attacker = sim.find(line.actor);
    return attacker && findIf(attacker->heldBlows, [&](const HeldBlow& held) {
               return held.blow.window.swing == line.swing && held.target == line.target &&
                      toSeconds(held.blow.reportedTime) == line.t;
           });
}

/// None where another line says more.
std::optional<Explanation> finalLine(const Simulation& sim, const Dossier& dossier,
                                     const SwingLog& swing, const TargetLog& log,
                                     Explanation line) {
    if (line.outcome == Outcome::missed && log.hasVerdict()) return std::nullopt;
    // A window that is open longer gets past i-frames, but past no other rule.
    if (line.outcome == Outcome::windowShut && log.hasVerdict(Outcome::dodged)) return std::nullopt;
    line.actor = dossier.actor.id;
    line.target = log.target.id;
    line.swing = swing.number;
    if (line.outcome == Outcome::missed || line.outcome == Outcome::cutShort || swing.number == 0)
        line.cause = swing.cause;
    if (line.outcome == Outcome::landed && isHeld(sim, line)) {
        line.outcome = Outcome::missed;
        line.cause = "undecided";
        return line;
    }
    if (line.outcome != Outcome::missed || line.gap > 0) return line;
    // They touched, and no verdict came.
    const Actor* attacker = sim.find(line.actor);
    if (!sim.find(line.target)) {
        line.outcome = Outcome::filtered;
        line.cause = "removed";
    } else if (attacker && findIf(attacker->pendings, [&](const Pending& p) {
                   return p.swing == line.swing && p.target == line.target;
               })) {
        line.cause = "undecided";
    }
    return line;
}

}  // namespace

void Explainer::placeTouches(Dossier& dossier, Ticks now, bool flushing) {
    int waiting = 0;
    for (const ShutTouch& touch : dossier.touches) {
        const RunLog* run =
            findIf(dossier.runs, [&](const RunLog& r) { return r.serial == touch.run; });
        SwingLog* swing = swingOf(dossier, touch);
        if (!swing && run && (flushing || run->endedAt < now)) {
            swing = findIf(dossier.swings,
                           [&](const SwingLog& s) { return s.number == 0 && s.run == touch.run; });
            if (!swing && dossier.swings.push(SwingLog(*memory_))) {
                swing = &dossier.swings.back();
                swing->run = touch.run;
                swing->endedAt = std::min(run->endedAt, now);
                swing->watchedUntil = run->endedAt;
                swing->cause = run->cause;
            }
        }
        if (swing) {
            if (TargetLog* log = logOf(*swing, touch.target)) log->add(touch.line);
            continue;
        }
        const bool known = std::any_of(
            dossier.touches.begin(), dossier.touches.begin() + waiting, [&](const ShutTouch& t) {
                return t.run == touch.run && t.window == touch.window && t.early == touch.early &&
                       t.target.id == touch.target.id && t.time <= touch.time;
            });
        if (!known) dossier.touches[waiting++] = touch;
    }
    dossier.touches.truncate(waiting);
}

void Explainer::collect(const Simulation& sim, Dossier& dossier, Ticks now, bool flushing) {
    for (SwingLog& swing : dossier.swings) {
        if (!flushing && (swing.endedAt >= now || holdsBlow(sim, dossier, swing))) continue;
        for (TargetLog& log : swing.targets) {
            for (std::size_t i = 0; i < kOutcomes; ++i) {
                if (!log.lines[i] || log.reported[i]) continue;
                const Ticks due = log.lines[i]->outcome == Outcome::windowShut ? swing.watchedUntil
                                                                               : swing.endedAt;
                if (!flushing && due >= now) continue;
                auto line = finalLine(sim, dossier, swing, log, *log.lines[i]);
                log.reported[i] = true;
                if (!line) continue;
                line->actorKey = text_.store(dossier.actor.key());
                line->targetKey = text_.store(log.target.key());
                due_.push({std::min(due, now), *line});
            }
        }
    }
    dossier.swings.eraseIf([&](const SwingLog& swing) {
        return swing.watchedUntil < now && !holdsBlow(sim, dossier, swing);
    });
    dossier.runs.eraseIf([now](const RunLog& run) { return run.endedAt < now; });
}

// What ends on a mark waits for the beat that starts there, in which more may end at that time.
void Explainer::report(const Simulation& sim, Ticks now, bool flushing) {
    due_.clear();
    for (Dossier& dossier : dossiers_) {
        placeTouches(dossier, now, flushing);
        collect(sim, dossier, now, flushing);
    }
    std::ranges::sort(due_, {}, [](const Due& due) {
        const Explanation& line = due.line;
        return std::tie(due.time, line.actorKey, line.swing, line.targetKey, line.t, line.outcome);
    });
    for (const Due& due : due_) lines_.push(due.line);
}

void Explainer::beginStep() {
    lines_.clear();
    text_.clear();
}

void Explainer::endBeat(const Simulation& sim) {
    measure(sim);
    report(sim, sim.beat.end, false);
}

void Explainer::flush(const Simulation& sim) { report(sim, sim.time, true); }

}  // namespace riposte::detail
