#include "combat/rules/targeting.h"

#include "math/trig.h"

namespace riposte::detail {
namespace {

/// A shape cast from `start`, as the hull of the shape at both ends.
struct Cast {
    Cast(const ShapeDef& shape, Position from, Vec3 along) : start(from), travel(along) {
        hull.radius = shape.kind == ShapeKind::box ? 0 : shape.radius;
        const auto add = [&](Vec3 point) {
            for (const Vec3 end : {point, point + travel})
                bounds.add(hull.points[hull.count++] = end);
        };
        if (shape.kind == ShapeKind::box) {
            for (int corner = 0; corner < 8; ++corner) {
                add(rotate(normalized(shape.rotation), boxCorner(corner, shape.halfSize)));
            }
        } else if (shape.kind == ShapeKind::capsule) {
            add({0, shape.halfHeight - shape.radius, 0});
            add({0, shape.radius - shape.halfHeight, 0});
        } else {
            add({});
        }
        bounds = bounds.grown(hull.radius);
    }

    Position start;
    Vec3 travel;
    Hull hull;
    Box bounds;
};

bool inSight(const Simulation& sim, const Actor& asker, const Actor& other, Ticks now, Ticks seen) {
    return sim.level.empty() || !sim.level.castRay(asker.eyeAt(now), other.centreAt(seen), now);
}

/// Calls visit(actor, offset, seen) for each living actor but the asker whose body the cast meets.
template <class Visit>
void forEachBodyMet(Simulation& sim, const Actor& asker, Ticks delay, const Cast& cast, Ticks now,
                    Visit visit) {
    const Position from = asker.timeline.positionAt(now);
    const auto tryBody = [&](int slot) {
        const Actor& other = sim.actors[slot];
        if (!other.live || &other == &asker || other.spawnedAt > now) return;
        const Ticks seen = sim.seenAt(other, now, delay);
        const Position at = other.timeline.positionAt(seen);
        const Cylinder bounds = other.rig().body.chain.frameBounds.scaled(other.scale);
        if (!Grid::overlaps({at, bounds, 0}, cast.start, cast.bounds) || other.fighter.dead())
            return;
        if (gapBetween(cast.hull, other.bodyAt(at - cast.start)) <= 0)
            visit(other, at - from, seen);
    };
    sim.beat.bodies.forEachNear(sim, sim.actors.size(), cast.start, cast.bounds, now, delay,
                                tryBody);
}

Vec3 aimOf(const Actor& actor, const Fighter& fighter, Ticks now) {
    return aimDirection(actor.timeline.aimYawAt(fighter.look, now), fighter.look.pitch);
}

void fail(Simulation& sim, const Actor& actor, Reason reason, std::string_view message, Ticks now) {
    Event& event = sim.emit(EventKind::targetFailed, actor, now);
    event.reason = reason;
    event.message = sim.log.text.store(message);
}

/// The query's matches, less those that the lock would lose again at the next mark.
void findLockable(Simulation& sim, const Actor& actor, const Query& query, Ticks now) {
    runQuery(sim, actor, query, now);
    sim.beat.matches.eraseIf([&](const TargetMatch& match) {
        const Actor& other = *sim.find(match.actor);
        const Position seen =
            other.timeline.positionAt(sim.seenAt(other, now, actor.fighter.viewDelay));
        return length(seen - actor.timeline.positionAt(now)) > query.targeting.loseRange;
    });
}

void startLock(Simulation& sim, Actor& actor, ActorId target, const Query& query, Ticks now) {
    const Lock lock{.target = target, .query = query};
    stopLock(sim, actor, Reason::switched, now);
    if (!sim.lockHolders.reserveMore(1) || !actor.lock.push(lock)) return;
    sim.lockHolders.push(sim.indexOf(actor));
    sim.setTarget(sim.emit(EventKind::targetStarted, actor, now), *sim.find(target));
}

/// Stops the locks for which `why` gives a reason, in the order of their holders' keys.
template <class Why>
void stopLocksIf(Simulation& sim, Ticks now, Why why) {
    const auto rankOf = [&](int index) { return sim.actors[index].rank; };
    if (!std::ranges::is_sorted(sim.lockHolders, {}, rankOf))
        std::ranges::sort(sim.lockHolders, {}, rankOf);
    for (int i = 0; i < sim.lockHolders.size();) {
        Actor& holder = sim.actors[sim.lockHolders[i]];
        if (const Reason reason = why(holder, holder.lock[0]); reason != Reason::none) {
            stopLock(sim, holder, reason, now);
        } else {
            ++i;
        }
    }
}

}  // namespace

void runQuery(Simulation& sim, const Actor& asker, const Query& query, Ticks now) {
    const Targeting& def = query.targeting;
    const Vec3 aim = aimOf(asker, asker.fighter, now);
    const Position start = query.start.value_or(asker.eyeAt(now));
    const Cast cast(def.shape, start, query.end ? *query.end - start : aim * def.range);
    Array<TargetMatch>& matches = sim.beat.matches;
    matches.clear();
    forEachBodyMet(
        sim, asker, asker.fighter.viewDelay, cast, now,
        [&](const Actor& other, Vec3 offset, Ticks seen) {
            if (!def.layers.contains(other.layer) || query.ignore.contains(sim.idOf(other)) ||
                !sim.holdsTag(other, other.fighter, sim.names[def.tag]) ||
                (def.sight && !inSight(sim, asker, other, now, seen))) {
                return;
            }
            const double angle = def.angleWeight > 0 ? degreesBetween(unitOr(cast.travel, aim),
                                                                      other.centreAt(seen) - start)
                                                     : 0;
            matches.push({sim.idOf(other), length(offset) + def.angleWeight * angle});
        });
    std::ranges::sort(matches, {}, [&](const TargetMatch& m) {
        return std::pair(m.score, sim.find(m.actor)->rank);
    });
    sim.observer.drawCast(sim.idOf(asker), cast.start, cast.hull, def.draw, !matches.empty(), now);
}

void lockOn(Simulation& sim, Actor& actor, const order::LockOn& order, Ticks now) {
    if (order.fault != kNone || actor.fighter.dead()) {
        fail(sim, actor, Reason::invalid,
             order.fault != kNone ? sim.names[order.fault] : "the actor is dead", now);
        return;
    }
    findLockable(sim, actor, order.query, now);
    if (sim.beat.matches.empty()) {
        fail(sim, actor, Reason::none, "the query met no living actor with its tag and layer", now);
    } else {
        startLock(sim, actor, sim.beat.matches[0].actor, order.query, now);
    }
}

void switchTarget(Simulation& sim, Actor& actor, Side side, Ticks now) {
    if (actor.lock.empty()) {
        fail(sim, actor, Reason::invalid, "there is no lock to switch", now);
        return;
    }
    // The fighters have moved since the lock began, so it is cast from the eye again.
    Query query = actor.lock[0].query;
    if (query.end)
        query.targeting.range = length(*query.end - query.start.value_or(actor.eyeAt(now)));
    query.start = query.end = std::nullopt;
    const auto yawTo = [&](ActorId id) {
        const Actor& other = *sim.find(id);
        return yawOf(other.timeline.positionAt(sim.seenAt(other, now, actor.fighter.viewDelay)) -
                     actor.timeline.positionAt(now));
    };
    const ActorId current = actor.lock[0].target;
    findLockable(sim, actor, query, now);
    ActorId next;
    double smallest = 180;
    for (const TargetMatch& match : sim.beat.matches) {
        // Yaw grows to the left.
        const double turn =
            wrapDegrees(yawTo(match.actor) - yawTo(current)) * (side == Side::left ? 1 : -1);
        if (match.actor != current && turn > 0 && turn < smallest) {
            next = match.actor;
            smallest = turn;
        }
    }
    if (next) {
        startLock(sim, actor, next, query, now);
    } else {
        fail(sim, actor, Reason::none, "there is no target on that side", now);
    }
}

void nextLockPoint(const Simulation& sim, Actor& actor) {
    for (Lock& lock : actor.lock) {
        const auto points = static_cast<int>(sim.find(lock.target)->rig().def->lockPoints.size());
        lock.point = lock.point + 1 < points ? lock.point + 1 : 0;
    }
}

void stopLock(Simulation& sim, Actor& actor, Reason reason, Ticks now) {
    if (actor.lock.empty()) return;
    Event& event = sim.emit(EventKind::targetStopped, actor, now);
    event.reason = reason;
    sim.setTarget(event, *sim.find(actor.lock[0].target));
    actor.lock.clear();
    sim.lockHolders.eraseIf([&](int index) { return index == sim.indexOf(actor); });
}

void breakLocks(Simulation& sim, Actor& actor, Reason reason, Ticks now) {
    stopLocksIf(sim, now, [&](const Actor& holder, const Lock& lock) {
        return &holder == &actor || lock.target == sim.idOf(actor) ? reason : Reason::none;
    });
}

void checkLocks(Simulation& sim) {
    const Ticks now = sim.time;
    stopLocksIf(sim, now, [&](const Actor& holder, Lock& lock) {
        const Targeting& def = lock.query.targeting;
        const Actor& target = *sim.find(lock.target);
        const Ticks seen = sim.seenAt(target, now, holder.fighter.viewDelay);
        if (length(target.timeline.positionAt(seen) - holder.timeline.positionAt(now)) >
            def.loseRange)
            return Reason::range;
        const bool hidden = def.sight && !inSight(sim, holder, target, now, seen);
        lock.hiddenSince = hidden ? std::min(lock.hiddenSince, now) : kNever;
        return hidden && now - lock.hiddenSince >= def.loseHidden ? Reason::hidden : Reason::none;
    });
}

LungeDef lungeDefOf(const Simulation& sim, const Actor& actor, const Fighter& fighter) {
    const int weapon = sim.weaponIn(actor, fighter, sim.catalog->rightSlot);
    return weapon == kNone ? LungeDef() : sim.catalog->weapons[weapon].lunge;
}

Lunge findLunge(Simulation& sim, const Actor& actor, const Fighter& fighter, Ticks now,
                const std::optional<ActorId>& chosen) {
    const LungeDef def = lungeDefOf(sim, actor, fighter);
    Lunge lunge{{}, def.speed, turnByYaw({0, 0, 1}, actor.timeline.yawAt(fighter.look, now))};
    if (def.speed == 0 || def.range == 0) return lunge;
    const auto draws = [&](const Actor& other) {
        return &other != &actor && !other.prop && !other.fighter.dead() &&
               !areTeammates(actor, other);
    };
    const Actor* target = nullptr;
    Vec3 offset;
    if (!chosen) {
        // A client's claim stands if a somewhat wider cast meets it: the two may differ that much
        // about where the client was.
        constexpr float kClaimSlack = 0.5F;
        const std::optional<ActorId>& claimed = actor.claimedTarget;
        const Cast cast({.radius = def.radius + (claimed ? kClaimSlack : 0)}, actor.eyeAt(now),
                        aimOf(actor, fighter, now) * def.range);
        forEachBodyMet(
            sim, actor, fighter.viewDelay, cast, now, [&](const Actor& other, Vec3 to, Ticks seen) {
                if (claimed && sim.idOf(other) != *claimed) return;
                const bool nearer = !target || std::pair(length(to), other.rank) <
                                                   std::pair(length(offset), target->rank);
                if (!nearer || !draws(other) || !inSight(sim, actor, other, now, seen)) return;
                target = &other;
                offset = to;
            });
        sim.observer.drawCast(sim.idOf(actor), cast.start, cast.hull, DrawDef(), target != nullptr,
                              now);
    } else if (const Actor* given = sim.find(*chosen); given && draws(*given)) {
        target = given;
        offset = given->timeline.positionAt(sim.seenAt(*given, now, fighter.viewDelay)) -
                 actor.timeline.positionAt(now);
    }
    if (!target) return lunge;
    const float share = std::min(length(level(offset)) / def.range, 1.0F);
    return {sim.idOf(*target),
            std::max(def.speed + (def.targetSpeed - def.speed) * share, def.speed),
            unitOr(level(offset), lunge.direction)};
}

}  // namespace riposte::detail
