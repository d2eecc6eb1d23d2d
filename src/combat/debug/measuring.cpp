// After each beat: how near its hitboxes came, open or shut, and what they touched unjudged.
#include "combat/debug/explainer.h"

#include "combat/debug/strikes.h"
#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// Metres. Actors that stay further from a swing are left out.
constexpr float kNearby = 1;

bool meetsBodyOnly(const Simulation& sim, const Strike& strike) {
    return strike.profile != kNone && !sim.profiles[strike.profile].complex;
}

/// Why the sweeps leave this target out, if they do.
std::string_view filterOf(const Simulation& sim, const Strike& strike, const Actor& target) {
    if (mayMeet(sim, strike, target)) return target.fighter.dead() ? "dead" : "";
    if (strike.ignore.contains(sim.idOf(target))) return "ignored";
    return strike.row->layers.empty() || strike.row->layers.contains(target.layer) ? "teammate"
                                                                                   : "layer";
}

Explanation lineOf(const Simulation& sim, const Strike& strike, const Actor& target,
                   const Nearness& approach, Outcome outcome) {
    return {.outcome = outcome,
            .t = toSeconds(approach.time + (strike.early ? 1 : 0)),
            .gap = approach.gap,
            .shape = approach.shape,
            .hurtbox = target.hurtbox(meetsBodyOnly(sim, strike) ? kBodyPart : approach.part).name,
            .point = approach.onHurtbox,
            .hitboxPoint = approach.onHitbox};
}

/// The hurtboxes on which a hit would have been worth more than on `part`.
std::uint64_t betterParts(const Actor& target, int part) {
    std::uint64_t parts = 0;
    for (int i = 0; part >= 0 && i < std::ssize(target.rig().hurtboxes); ++i) {
        const HurtboxDef& other = target.hurtbox(i);
        if (other.rank < target.hurtbox(part).rank ||
            other.multiplier > target.hurtbox(part).multiplier)
            parts |= std::uint64_t{1} << i;
    }
    return parts;
}

/// A blade that goes on through the body that it has hit is no news. One that comes back is, and so
/// is another window, or a better hurtbox.
std::optional<Nearness> touchAfterHit(TargetLog& log, const Strike& strike, const Actor& target,
                                      Pass pass, std::uint64_t parts) {
    Landing& landing = *log.landing;
    pass.from = std::max(pass.from, landing.time);
    pass.to = std::min(pass.to, landing.wakesAt);
    if (pass.from >= pass.to) return std::nullopt;
    if (strike.window == landing.window && pass.set.fromEye == landing.fromView) {
        landing.parted = landing.parted || (pass.from > landing.time && pass.beginsApart(parts));
        if (landing.parted) return pass.firstTouch(parts);
        parts &= betterParts(target, landing.part);
    } else if (strike.window == log.outrankedWindow) {
        return std::nullopt;
    }
    return pass.firstTouch(parts);
}

/// Of the action's windows that are like `first`, the nearest to a time on its clock.
std::uint32_t nearestWindow(const std::vector<Window>& windows, std::uint32_t first, Ticks time) {
    const auto distance = [&](std::uint32_t i) {
        return std::max(windows[i].from - time, time - windows[i].to);
    };
    std::uint32_t nearest = first;
    for (std::uint32_t i = first + 1; i < windows.size(); ++i) {
        if (areAlike(windows[i], windows[first]) && distance(i) < distance(nearest)) nearest = i;
    }
    return nearest;
}

/// A host need not pose an actor that cannot hit or be hit, and an old pose shows nothing.
Ticks posedUntil(const Actor& actor) {
    const Timeline& timeline = actor.timeline;
    return timeline.poseCount > 0 ? timeline.poseKeys[timeline.poseCount - 1].since : kNever;
}

}  // namespace

void Explainer::boundActors(const Simulation& sim) {
    const Beat& beat = sim.beat;
    Ticks delay = 0;
    for (const Strike& strike : beat.strikes) delay = std::max(delay, strike.viewDelay);
    for (const Dossier& dossier : dossiers_) {
        for (const ShutWindow& window : dossier.shut)
            delay = std::max(delay, window.strike.viewDelay);
    }
    grid_.clear();
    // Those removed in this beat are still listed.
    for (const int index : sim.byKey) {
        const Actor& actor = sim.actors[index];
        const Ticks from = std::max({beat.begin - delay, sim.horizon(), actor.spawnedAt});
        if (actor.spawnedAt >= beat.end) continue;
        Cylinder shape = reachOf(actor, actor.rig().hurt.chain, from, beat.end);
        shape.add(actor.rig().body.chain.frameBounds);
        grid_.add(travelBounds(sim, actor, from, beat.end, shape.scaled(actor.scale)));
    }
    grid_.build();
}

/// Calls visit(target, pass, parts) for each that may come `within` metres, in time order for each.
template <class Visit>
void Explainer::forEachPass(const Simulation& sim, const Strike& strike, const ShapeSet& set,
                            float within, Visit visit) {
    const Actor& attacker = sim.actors[strike.actor];
    paths_.clear();
    const int path = addPath(paths_, attacker, set, strike);
    paths_.build();
    if (memory_->failed) return;
    const Position origin = paths_.first(path)->origin;
    Box reach;
    for (const Piece* piece = paths_.first(path); piece; piece = paths_.after(*piece))
        reach.add(paths_.bounds(*piece).moved(piece->origin - origin));
    near_.clear();
    grid_.query(origin, reach.grown(within + kContactGap + kPathError),
                [&](const Grid::Item& item) { near_.push(item.id); });

    for (const int index : near_) {
        const Actor& target = sim.actors[index];
        const Dossier* dossier = dossierOf(sim, target);
        const Ticks from = std::max(set.perFrame ? strike.to - 1 : strike.from, target.spawnedAt);
        const Ticks to = dossier ? std::min(strike.to, dossier->removedAt) : from;
        if (from >= to || (&target == &attacker && !mayMeet(sim, strike, target))) continue;
        const bool bodyOnly = meetsBodyOnly(sim, strike);
        const int otherPath =
            addPath(paths_, target, bodyOnly ? target.rig().body : target.rig().hurt, from, to,
                    {&target == &attacker ? 0 : strike.viewDelay, sim.rewindFrom});
        paths_.build();
        if (memory_->failed) return;
        const Piece* piece = paths_.first(path);
        const Piece* other = paths_.first(otherPath);
        while (piece && other) {
            const Ticks begin = std::max(piece->begin, other->begin);
            const Ticks end = std::min(piece->end, other->end);
            if (begin < end) {
                visit(target, Pass{paths_, set, *piece, *other, begin, end},
                      bodyOnly ? 1 : ~target.timeline.lookAt(begin).hurtboxesOff);
            }
            if (piece->end == end) piece = paths_.after(*piece);
            if (other->end == end) other = paths_.after(*other);
        }
    }
}

void Explainer::measureOpen(const Simulation& sim, const Strike& strike) {
    const Actor& attacker = sim.actors[strike.actor];
    Dossier& dossier = dossiers_[strike.actor];
    SwingLog* swing = dossier.swing(strike.swing);
    const ShapeSet& set = sim.shapes[strike.shapes];
    const auto isIts = [&](const Opening& o) { return o.window.serial == strike.window; };
    const Opening* opening = swing ? findIf(swing->openings, isIts) : nullptr;
    if (!opening || !set.meetsActors || (set.perFrame && goesOn(sim.beat, attacker, strike)))
        return;

    forEachPass(
        sim, strike, set, kNearby, [&](const Actor& target, const Pass& pass, std::uint64_t parts) {
            TargetLog* log = logOf(*swing, identityOf(sim, target));
            if (!log) return;
            const auto add = [&](const Nearness& approach, Outcome outcome,
                                 std::string_view cause) {
                Explanation line = lineOf(sim, strike, target, approach, outcome);
                line.cause = cause;
                line.hitboxes = opening->hitboxes;
                if (const OpenWindow& open = opening->window; open.opener == Opener::action)
                    setWindow(line, sim, attacker, open.action, open.source,
                              dossier.actionTimeAt(approach.time));
                log->add(line);
            };
            if (log->landing) {
                if (const auto touch = touchAfterHit(*log, strike, target, pass, parts))
                    add(*touch, Outcome::alreadyHit, {});
                return;
            }
            if (const std::string_view filter = filterOf(sim, strike, target); !filter.empty()) {
                if (const auto touch = pass.firstTouch(parts))
                    add(*touch, Outcome::filtered, filter);
            }
            if (log->hasVerdict()) return;
            const std::optional<Explanation>& miss = log->line(Outcome::missed);
            if (const auto approach = pass.closest(parts, miss ? miss->gap : kNearby))
                add(*approach, Outcome::missed, {});
        });
}

void Explainer::measureShut(const Simulation& sim, Dossier& dossier, const ShutWindow& window) {
    const Actor& attacker = sim.actors[window.strike.actor];
    Strike strike = window.strike;
    strike.from = strike.tracedFrom = std::max(strike.from, sim.beat.begin);
    strike.to = std::min({strike.to, sim.beat.end, posedUntil(attacker)});
    if (strike.from >= strike.to) return;

    forEachPass(
        sim, strike, shapes_[strike.shapes], 0,
        [&](const Actor& target, const Pass& pass, std::uint64_t parts) {
            if (!filterOf(sim, strike, target).empty()) return;
            const auto touch = pass.firstTouch(parts);
            if (!touch) return;
            Explanation line = lineOf(sim, strike, target, *touch, Outcome::windowShut);
            line.hitboxes = window.hitboxes;
            if (window.run == 0) {
                SwingLog* swing = dossier.swing(strike.swing);
                if (TargetLog* log = swing ? logOf(*swing, identityOf(sim, target)) : nullptr)
                    log->add(line);
                return;
            }
            const std::vector<Window>& windows = sim.catalog->actions[window.action].windows;
            const Ticks actionTime = dossier.actionTimeAt(touch->time);
            const std::uint32_t nearest = nearestWindow(windows, strike.order, actionTime);
            setWindow(line, sim, attacker, window.action, nearest, actionTime);
            if (actionTime > windows[nearest].from && actionTime < windows[nearest].to)
                line.cause = "swapped";
            dossier.touches.push({window.run, nearest, actionTime <= windows[nearest].from,
                                  touch->time, identityOf(sim, target), line});
        });
}

void Explainer::measure(const Simulation& sim) {
    const auto watches = [](const Dossier& dossier) { return !dossier.shut.empty(); };
    if (sim.beat.strikes.empty() && std::ranges::none_of(dossiers_, watches)) return;
    // All are made now, so that none moves while it is being written.
    for (const int index : sim.byKey) dossierOf(sim, sim.actors[index]);
    boundActors(sim);
    if (memory_->failed) return;
    for (const Strike& strike : sim.beat.strikes) {
        if (strike.from < strike.to) measureOpen(sim, strike);
    }
    for (Dossier& dossier : dossiers_) {
        for (const ShutWindow& window : dossier.shut) measureShut(sim, dossier, window);
        dossier.shut.eraseIf([&](const ShutWindow& w) { return w.strike.to <= sim.beat.end; });
    }
}

}  // namespace riposte::detail
