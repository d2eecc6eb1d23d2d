// Keeps each attacker's dossier in step with its actions, windows and verdicts.
#include "combat/debug/explainer.h"

#include "combat/rules/conduct.h"

namespace riposte::detail {
namespace {

/// Seconds for which the hitboxes of a swing of the host's are watched after it has closed.
constexpr double kHostAfterthought = 0.2;

std::string_view nameOfHitboxes(const Simulation& sim, RowRef row, const Window& window) {
    const HitboxRow* found = sim.hitboxRow(row);
    return found ? found->name : sim.names[window.profile];
}

RunLog* runningOf(Dossier& dossier) {
    return findIf(dossier.runs, [](const RunLog& run) { return run.endedAt == kNever; });
}

void endRun(Dossier& dossier, Ticks now, Reason reason) {
    RunLog* run = runningOf(dossier);
    if (!run) return;
    run->endedAt = now;
    if (reason != Reason::finished) run->cause = nameOf(reason);
    for (SwingLog& swing : dossier.swings) {
        if (swing.run != run->serial) continue;
        swing.watchedUntil = now;
        if (swing.endedAt == kNever) swing.cause = run->cause;
    }
}

/// The swing's clock can stop, and the host can make it forget a target.
void followSleep(const Actor& actor, const Swing& swing, SwingLog& log, Ticks now) {
    for (TargetLog& target : log.targets) {
        if (!target.landing || target.landing->wakesAt <= now) continue;
        const Mark* mark = actor.mark(swing.number, target.target.id);
        target.landing->wakesAt =
            mark ? actor.fighter.clockOf(swing).timeOf(mark->asleepUntil) : now;
    }
}

}  // namespace

Identity identityOf(const Simulation& sim, const Actor& actor) {
    return {sim.idOf(actor), actor.keyLength, actor.keyText};
}

void setWindow(Explanation& line, const Simulation& sim, const Actor& attacker, int action,
               std::uint32_t window, Ticks actionTime) {
    const Action& played = sim.catalog->actions[action];
    line.action = played.name;
    line.actionTime = toSeconds(actionTime);
    line.frame = line.actionTime * played.def->fps;
    line.windowFrom = toSeconds(played.windows[window].from);
    line.windowTo =
        toSeconds(std::min(played.windows[window].to, attacker.rig().actions[action].duration));
}

bool areAlike(const Window& a, const Window& b) {
    return std::tie(a.kind, a.hitboxes, a.profile, a.slot, a.group) ==
           std::tie(b.kind, b.hitboxes, b.profile, b.slot, b.group);
}

Dossier* Explainer::dossierOf(const Simulation& sim, const Actor& actor) {
    const int index = sim.indexOf(actor);
    while (dossiers_.size() <= index) {
        if (!dossiers_.push(Dossier(*memory_))) return nullptr;
    }
    Dossier& dossier = dossiers_[index];
    if (dossier.actor.id != sim.idOf(actor)) {
        dossier = Dossier(*memory_);
        dossier.actor = identityOf(sim, actor);
    }
    return &dossier;
}

void Explainer::join(Simulation& sim) {
    for (Actor& actor : sim.actors) {
        Dossier* dossier = actor.live ? dossierOf(sim, actor) : nullptr;
        if (!dossier) continue;
        if (actor.fighter.acting())
            dossier->runs.push({++dossier->runsBegun, actor.fighter.running.action, false});
        follow(sim, actor, sim.time, Reason::none);
    }
}

void Explainer::follow(Simulation& sim, Actor& actor, Ticks now, Reason ended) {
    Dossier* found = dossierOf(sim, actor);
    if (!found) return;
    Dossier& dossier = *found;
    const Fighter& fighter = actor.fighter;
    if (!actor.live) dossier.removedAt = now;
    if (ended != Reason::none) endRun(dossier, now, ended);
    if (fighter.acting()) {
        if (!runningOf(dossier)) dossier.runs.push({++dossier.runsBegun, fighter.running.action});
        trimKeys(dossier.clocks, sim.time, now);
        dossier.clocks.push({now, fighter.running.clock});
    }
    followSwings(sim, actor, dossier, now);

    for (ShutWindow& window : dossier.shut) window.strike.to = std::min(window.strike.to, now);
    if (!actor.live) return;
    watchActionWindows(sim, actor, dossier, now);
    watchHostWindows(sim, actor, dossier, now);
}

void Explainer::followSwings(const Simulation& sim, const Actor& actor, Dossier& dossier,
                             Ticks now) {
    const Fighter& fighter = actor.fighter;
    for (SwingLog& log : dossier.swings) {
        if (const Swing* swing = fighter.swing(log.number)) {
            followSleep(actor, *swing, log, now);
        } else if (log.endedAt == kNever) {
            log.endedAt = now;
            if (log.run == 0) log.watchedUntil = now + toTicks(kHostAfterthought);
        }
        if (!actor.live) log.watchedUntil = std::min(log.watchedUntil, now);
    }
    for (const OpenWindow& open : fighter.windows) {
        const Swing* swing = fighter.swing(open.swing);
        if (!swing) continue;
        SwingLog* log = dossier.swing(open.swing);
        if (!log) {
            // One that met someone before explaining was switched on cannot be accounted for.
            if (swing->touchedAnyone || !dossier.swings.push(SwingLog(*memory_))) continue;
            log = &dossier.swings.back();
            log->number = open.swing;
            log->viewDelay = swing->viewDelay;
            log->run = open.opener == Opener::action ? dossier.runsBegun : 0;
        }
        if (findIf(log->openings, [&](const Opening& o) { return o.window.serial == open.serial; }))
            continue;
        log->openings.push(
            {open, nameOfHitboxes(sim, open.hitboxes, sim.windowOf(actor, open)),
             open.opener == Opener::action ? IgnoreList() : actor.hostWindow(open.source)->ignore});
    }
}

void Explainer::watch(const Simulation& sim, Dossier& dossier, ShutWindow window, ShapeKey key) {
    window.strike.actor = static_cast<int>(dossier.actor.id.index);
    window.strike.row = sim.hitboxRow({key.weapon, key.row});
    window.strike.profile = key.profile;
    key.rig = sim.actors[window.strike.actor].rigIndex;
    for (const bool fromEye : {false, true}) {
        if (fromEye && !(window.strike.row && window.strike.row->hasView)) return;
        key.fromEye = fromEye;
        window.strike.shapes = shapes_.find(key, *sim.catalog, sim.names, sim.profiles.span());
        if (window.strike.shapes != kNone && shapes_[window.strike.shapes].meetsActors)
            dossier.shut.push(window);
    }
}

void Explainer::watchActionWindows(Simulation& sim, Actor& actor, Dossier& dossier, Ticks now) {
    const RunLog* run = runningOf(dossier);
    if (!run || !run->seenFromItsStart) return;
    const Fighter& fighter = actor.fighter;
    const Conduct conduct(sim, actor, now);
    const std::vector<Window>& windows = sim.catalog->actions[run->action].windows;
    for (std::uint32_t index = 0; index < windows.size(); ++index) {
        const Window& window = windows[index];
        // Windows that are alike are watched as one, and only while none of them is open.
        const auto alike = [&](const Window& other) { return areAlike(window, other); };
        const auto openAndAlike = [&](const OpenWindow& open) {
            return open.opener == Opener::action && alike(windows[open.source]);
        };
        if (window.kind != WindowKind::damage || findIf(windows, alike) != &window ||
            findIf(fighter.windows, openAndAlike))
            continue;

        ShapeKey key;
        RowRef row;
        if (window.profile != kNone) {
            const OwnProfile own = conduct.profileFor(window.profile);
            const int weapon = own.on == kNone ? kNone : sim.weaponIn(actor, fighter, own.on);
            if (own.profile == kNone || (own.on != kNone && weapon == kNone)) continue;
            key = {.weapon = weapon, .slot = own.on, .profile = own.profile};
        } else {
            row = conduct.findRow(window.slot, window.hitboxes, false);
            if (row.row == kNone) continue;
            key = {.weapon = row.weapon, .slot = window.slot, .row = row.row};
        }
        const Strike strike{.from = now,
                            .to = kNever,
                            .viewDelay = fighter.viewDelay,
                            .order = index,
                            .ignore = fighter.ignoredByAction()};
        watch(sim, dossier, {strike, nameOfHitboxes(sim, row, window), run->serial, run->action},
              key);
    }
}

void Explainer::watchHostWindows(const Simulation& sim, const Actor& actor, Dossier& dossier,
                                 Ticks now) {
    for (const SwingLog& swing : dossier.swings) {
        if (swing.run != 0 || swing.endedAt == kNever || swing.watchedUntil <= now) continue;
        for (const Opening& opening : swing.openings) {
            const OpenWindow& was = opening.window;
            const int shapes = was.shapes != kNone ? was.shapes : was.viewShapes;
            const bool openAgain =
                std::ranges::any_of(actor.fighter.windows, [&](const OpenWindow& w) {
                    return w.shapes == was.shapes && w.viewShapes == was.viewShapes;
                });
            const bool putAway =
                was.slot != kNone && was.hitboxes.weapon != actor.rig().unarmed &&
                was.hitboxes.weapon != sim.weaponIn(actor, actor.fighter, was.slot);
            if (shapes == kNone || openAgain || putAway) continue;
            const Strike strike{.from = now,
                                .to = swing.watchedUntil,
                                .viewDelay = swing.viewDelay,
                                .swing = swing.number,
                                .ignore = opening.ignore};
            watch(sim, dossier, {strike, opening.hitboxes, 0, kNone},
                  sim.shapes.keys()[static_cast<std::size_t>(shapes)]);
        }
    }
}

void Explainer::note(const Simulation& sim, const Actor& attacker, const Actor& target,
                     const Blow& blow, Outcome outcome) {
    const OpenWindow& open = blow.window;
    Dossier* dossier = dossierOf(sim, attacker);
    SwingLog* swing = dossier ? dossier->swing(open.swing) : nullptr;
    TargetLog* log = swing ? logOf(*swing, identityOf(sim, target)) : nullptr;
    if (!log) return;
    Explanation line{.outcome = outcome,
                     .t = toSeconds(blow.reportedTime),
                     .hitboxes = nameOfHitboxes(sim, open.hitboxes, sim.windowOf(attacker, open)),
                     .shape = blow.shape,
                     .point = blow.point,
                     .hitboxPoint = blow.point};
    if (blow.part != kGuardPart) line.hurtbox = target.hurtbox(blow.part).name;
    if (outcome == Outcome::filtered) line.cause = target.fighter.dead() ? "dead" : "hurtbox_off";
    if (outcome == Outcome::landed && blow.outcome != EventKind::hit)
        line.cause = nameOf(blow.outcome);
    if (open.opener == Opener::action) {
        setWindow(line, sim, attacker, open.action, open.source,
                  std::max(blow.swingTime - attacker.fighter.running.skipped, Ticks{0}));
    }
    log->add(line);
    if (outcome == Outcome::outranked) log->outrankedWindow = open.serial;
    if (outcome != Outcome::landed) return;
    const HitboxRow* row = sim.hitboxRow(open.hitboxes);
    const bool fromView = row && row->def->strike[static_cast<std::size_t>(blow.shape)].view;
    log->landing = {blow.time, kNever, open.serial, fromView, blow.part};
    if (const Swing* live = attacker.fighter.swing(open.swing))
        followSleep(attacker, *live, *swing, blow.time);
}

void Explainer::revise(const Simulation& sim, const Actor& attacker, const Actor& target,
                       const Blow& blow, Outcome outcome) {
    Dossier* dossier = dossierOf(sim, attacker);
    SwingLog* swing = dossier ? dossier->swing(blow.window.swing) : nullptr;
    TargetLog* log = swing ? logOf(*swing, identityOf(sim, target)) : nullptr;
    if (!log) return;
    std::optional<Explanation>& landed = log->lines[static_cast<std::size_t>(Outcome::landed)];
    // Of a swing's rehits, only the first has a line.
    if (!landed || landed->t != toSeconds(blow.reportedTime)) return;
    if (outcome == Outcome::landed) {
        if (blow.outcome != EventKind::hit) landed->cause = nameOf(blow.outcome);
        return;
    }
    Explanation line = *landed;
    landed.reset();
    line.outcome = outcome;
    line.cause = target.fighter.removed ? "removed" : "dead";
    log->add(line);
}

}  // namespace riposte::detail
