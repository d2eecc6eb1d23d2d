#include "combat/rules/verdicts.h"

#include "combat/rules/conduct.h"
#include "combat/rules/decisions.h"
#include "combat/rules/grace.h"
#include "combat/rules/guards.h"
#include "math/trig.h"

namespace riposte::detail {
namespace {

/// Of 60.0001° from straight behind, so that 60° counts however it is rounded.
constexpr double kBackstabCosine = 0.4999984885;

/// One contact of an open window, with all that the rules ask about it.
class Case {
public:
    Case(Simulation& sim, const Contact& contact, const OpenWindow& open, Swing& swing)
        : sim_(sim),
          contact_(contact),
          attacker_(sim.actors[contact.attacker]),
          open_(open),
          window_(sim.windowOf(attacker_, open)),
          swing_(swing),
          now_(contact.time) {}

    void judgeLevel() {
        const bool rebounds = contact_.kind == ContactKind::rebound;
        if (!rebounds && (swing_.sparked || swing_.touchedAnyone)) return;
        swing_.sparked |= !rebounds;
        const Action* action =
            open_.opener == Opener::action ? &sim_.catalog->actions[open_.action] : nullptr;
        Event& event =
            sim_.emit(rebounds ? EventKind::rebound : EventKind::spark, attacker_, reportedTime());
        event.swing = open_.swing;
        event.point = contact_.point;
        event.normal = contact_.normal;
        event.velocity = contact_.velocity;
        event.surface = contact_.surface;
        if (action) event.action = action->name;
        if (action && !action->wallShake.empty())
            sim_.emit(EventKind::shake, attacker_, reportedTime()).shake = action->wallShake;
        if (rebounds) stop(attacker_, open_, Reason::rebound);
    }

    void judgeClash(Actor& other) {
        const OpenWindow* met = other.fighter.window(contact_.otherWindow);
        if (!met) return;
        const OpenWindow theirs = *met;
        reportClash(attacker_, open_, other, contact_.normal);
        reportClash(other, theirs, attacker_, -contact_.normal);
        stop(attacker_, open_, Reason::clash);
        stop(other, theirs, Reason::clash);
    }

    void judgeActor(Actor& target) {
        const ActorId id = sim_.idOf(target);
        const Mark* known = attacker_.mark(open_.swing, id);
        if (known && known->asleepUntil > attacker_.fighter.clockOf(swing_).at(now_)) return;
        if (findIf(attacker_.retries,
                   [&](const Retry& retry) { return isRetryOf(retry, id) && retry.until > now_; }))
            return;

        seen_ = &target == &attacker_ ? now_ : sim_.seenAt(target, now_, swing_.viewDelay);
        Blow blow = blowOn(target);
        const Look& then = target.timeline.lookAt(seen_);
        const Look& now = target.timeline.lookAt(now_);
        if (target.fighter.dead() || isSwitchedOff(target, contact_.part)) {
            sim_.observer.note(sim_, attacker_, target, blow, Outcome::filtered);
            if (!target.fighter.dead()) askWhenItChanges(target);
            return;
        }
        if (!attacker_.heldBlows.empty() && awaitsFirstHit(sim_, attacker_, open_)) {
            sim_.observer.note(sim_, attacker_, target, blow, Outcome::cutShort);
            return;
        }
        if (const auto outcome = obstacle()) {
            sim_.observer.note(sim_, attacker_, target, blow, *outcome);
            retryNextFrame(target);
            return;
        }
        if (then.invulnerable || (now.invulnerable && sim_.settings.favor == Favor::defender)) {
            dodge(target, blow);
            return;
        }
        Mark* mark = markOf(attacker_, open_.swing, id);
        if (!mark) return;
        if (contact_.part == kGuardPart) {
            // A guard's capsules count only if they come no later than the defender.
            const Pending* tie = findIf(attacker_.pendings, [&](const Pending& p) {
                return p.swing == open_.swing && p.target == id;
            });
            if (tie && mark->guardsTouched.empty()) return;
            if (!mark->guardsTouched.contains(contact_.guard))
                mark->guardsTouched.push(contact_.guard);
        }
        const Guard* guard = guardAgainst(target, then, seen_, *mark, nullptr);
        if (sim_.settings.favor == Favor::defender)
            guard = guardAgainst(target, now, now_, *mark, guard);
        if (!guard && contact_.part == kGuardPart) return;
        weigh(target, guard, blow);
        compete(sim_, attacker_, target, blow);
        decideDue(sim_, attacker_, now_);
        if (attacker_.notes.diverged) {
            settleForReal(sim_, attacker_, now_);
        } else {
            // Its windows and clocks are as they were, so it needs no new forecast.
            sim_.observer.follow(sim_, attacker_, now_);
            schedule(sim_, attacker_, now_);
        }
        attacker_.pendings.shed();
    }

private:
    [[nodiscard]] Ticks reportedTime() const { return now_ + (contact_.early ? 1 : 0); }
    [[nodiscard]] Ticks frame() const {
        return open_.opener == Opener::action ? sim_.catalog->actions[open_.action].frame
                                              : toTicks(1 / kDefaultFps);
    }
    [[nodiscard]] bool isSwitchedOff(const Actor& target, int part) const {
        return part >= 0 && (target.timeline.lookAt(now_).hurtboxesOff >> part & 1U) != 0;
    }
    [[nodiscard]] bool isRetryOf(const Retry& retry, ActorId target) const {
        return retry.window == open_.serial && retry.shape == contact_.shape &&
               retry.target == target && retry.part == contact_.part;
    }

    void stop(Actor& actor, const OpenWindow& open, Reason reason) {
        Conduct(sim_, actor, now_).stop(open.opener, open.swing, reason);
        diverge(sim_, actor);
        settleForReal(sim_, actor, now_);
    }

    void reportClash(const Actor& actor, const OpenWindow& open, const Actor& other, Vec3 normal) {
        Event& event = sim_.emit(EventKind::clash, actor, reportedTime());
        sim_.setTarget(event, other);
        if (open.opener == Opener::action) event.action = sim_.catalog->actions[open.action].name;
        event.swing = open.swing;
        event.point = contact_.point;
        event.normal = normal;
    }

    [[nodiscard]] Blow blowOn(const Actor& target) const {
        Blow blow{.window = open_,
                  .rank = window_.rank,
                  .part = contact_.part,
                  .partRank = contact_.partRank,
                  .shape = contact_.shape,
                  .time = now_,
                  .reportedTime = reportedTime(),
                  .swingTime = attacker_.fighter.clockOf(swing_).at(now_),
                  .point = contact_.point,
                  .normal = contact_.normal,
                  .velocity = contact_.velocity,
                  .armored = (target.fighter.flags & kArmor) != 0};
        const HitboxRow* row = sim_.hitboxRow(open_.hitboxes);
        blow.policy = window_.policy.value_or(row ? row->def->policy : Policy::oncePerTarget);
        const ActionTime rehit = row ? row->def->rehit : ActionTime(0.5);
        const double seconds = rehit.inFrames
                                   ? std::min(rehit.value * toSeconds(frame()), kLongestAction)
                                   : rehit.value;
        blow.rehit = window_.rehit.value_or(toTicks(seconds));
        // With no delay at all, a blade resting in a body would hit without end.
        if (blow.policy == Policy::unlimited || blow.rehit == 0) blow.rehit = frame();
        blow.rehit = std::max(blow.rehit, toTicks(0.001));
        if (open_.opener == Opener::action) blow.held = attacker_.fighter.running.looped;
        return blow;
    }

    [[nodiscard]] bool behindWall(const Contact& contact) const {
        if (contact.throughWalls || sim_.level.empty()) return false;
        // Short of the point by a hair, which may itself lie on a wall or the floor.
        const Position centre = attacker_.centreAt(now_);
        const Position end = contact.point + unitOr(centre - contact.point, {}) * (2 * kContactGap);
        return sim_.level.castRay(centre, end, now_).has_value();
    }

    /// Of all whom a view hitbox meets now: foes before teammates, ahead before behind, then the
    /// nearest.
    [[nodiscard]] bool isNearestInView() const {
        const Look& look = attacker_.timeline.lookAt(now_);
        const Vec3 aim = aimDirection(attacker_.timeline.aimYawAt(look, now_), look.pitch);
        const auto order = [&](const Contact& c) {
            const bool behindTheEye = dot(c.point - attacker_.eyeAt(now_), aim) < 0;
            return std::tuple(areTeammates(attacker_, sim_.actors[c.target]), behindTheEye, c.along,
                              c.targetRank);
        };
        // One whom this very blow has killed still stands in its way.
        const auto stands = [&](const Actor& actor) {
            const Mark* mark = attacker_.mark(open_.swing, sim_.idOf(actor));
            return !actor.fighter.dead() ||
                   (mark && mark->asleepUntil > attacker_.fighter.clockOf(swing_).at(now_));
        };
        const Contact* nearest = nullptr;
        for (const Contact& other : probe(sim_, contact_.strike, now_)) {
            if (other.shape != contact_.shape || other.kind != ContactKind::actor) continue;
            const Actor& actor = sim_.actors[other.target];
            if (!actor.live || !stands(actor) || (nearest && order(*nearest) <= order(other)))
                continue;
            if (!isSwitchedOff(actor, other.part) && !behindWall(other)) nearest = &other;
        }
        return !nearest || nearest->target == contact_.target;
    }

    [[nodiscard]] std::optional<Outcome> obstacle() const {
        if (open_.profile != kNone &&
            length(contact_.velocity) < sim_.profiles[open_.profile].minSpeed)
            return Outcome::tooSlow;
        if (behindWall(contact_)) return Outcome::wall;
        if (contact_.fromView && !isNearestInView()) return Outcome::notNearest;
        return std::nullopt;
    }

    void retryNextFrame(const Actor& target) {
        // Traces that are not exact come once a beat, and each is a new try.
        if (sim_.shapes[sim_.beat.strikes[contact_.strike].shapes].perFrame) return;
        const Clock clock = attacker_.fighter.clockOf(swing_);
        const Ticks until =
            clock.rate > 0 ? std::max(clock.timeOf(clock.at(now_) + frame()), now_ + toTicks(0.001))
                           : now_ + frame();
        const ActorId id = sim_.idOf(target);
        attacker_.retries.eraseIf([&](const Retry& retry) { return retry.until <= now_; });
        attacker_.retries.push({open_.serial, contact_.shape, id, contact_.part, until});
        askAgain(sim_, attacker_, open_.swing, target, until);
    }

    void askWhenItChanges(const Actor& target) {
        const Ticks next = std::min(target.timeline.nextLookAfter(now_),
                                    target.timeline.nextLookAfter(seen_) + swing_.viewDelay);
        Mark* mark = markOf(attacker_, open_.swing, sim_.idOf(target));
        if (mark && next > now_ && std::exchange(mark->askedFrom, next) != next)
            askAgain(sim_, attacker_, open_.swing, target, next);
    }

    void dodge(const Actor& target, Blow& blow) {
        Mark* mark = markOf(attacker_, open_.swing, sim_.idOf(target));
        if (mark && !std::exchange(mark->dodged, true)) {
            blow.outcome = EventKind::dodged;
            reportBlow(sim_, attacker_, target, blow, 0);
            sim_.observer.note(sim_, attacker_, target, blow, Outcome::dodged);
        }
        askWhenItChanges(target);
    }

    /// Level, and zero where they are too near to have a direction.
    [[nodiscard]] Vec3 toAttackerFrom(const Actor& target, Ticks at) const {
        const Vec3 way =
            level(attacker_.timeline.positionAt(now_) - target.timeline.positionAt(at));
        return length(way) < 1e-6F ? Vec3{} : way;
    }

    /// Degrees from the target's facing to the attacker.
    [[nodiscard]] double bearing(const Actor& target, Ticks at) const {
        const Vec3 way = toAttackerFrom(target, at);
        if (way == Vec3{}) return 0;
        return std::fabs(wrapDegrees(yawOf(way) - target.timeline.yawAt(at)));
    }

    /// Every contact asks, so it does without bearing's arctangent.
    [[nodiscard]] bool isBehind(const Actor& target) const {
        const Vec3 way = toAttackerFrom(target, seen_);
        const auto [sin, cos] = sinCosDegrees(target.timeline.yawAt(seen_));
        return sin * way.x + cos * way.z < -kBackstabCosine * length(way);
    }

    [[nodiscard]] const Guard* guardAgainst(const Actor& target, const Look& look, Ticks at,
                                            const Mark& mark, const Guard* best) const {
        return bestGuard(sim_.damageRow(open_.damage), look, best, [&](const Guard& guard) {
            return (guard.shapes == kNone || mark.guardsTouched.contains(guard.shapes)) &&
                   covers(guard, bearing(target, at));
        });
    }

    void weigh(const Actor& target, const Guard* guard, Blow& blow) const {
        blow.backstab = isBehind(target);
        if (guard) blow.outcome = guard->parries ? EventKind::parried : EventKind::blocked;
        const DamageRow* row = sim_.damageRow(open_.damage);
        if (!row || blow.outcome == EventKind::parried) return;
        const DamageRowDef& def = *row->def;
        const HitboxRow* hitboxes = sim_.hitboxRow(open_.hitboxes);
        const bool spared = &target != &attacker_ && areTeammates(attacker_, target) &&
                            !(hitboxes && hitboxes->def->teammates == Teammates::hurt);
        if (!spared) {
            blow.damage = def.amount * window_.multiplier * target.hurtbox(blow.part).multiplier *
                          (blow.backstab ? def.backstab : 1) * (guard ? 1 - guard->absorb : 1);
        }
        if (guard || (def.knockback == 0 && def.lift == 0)) return;
        Vec3 along = turnByYaw({0, 0, 1}, attacker_.timeline.yawAt(now_));
        if (def.knockbackAlong == KnockbackAlong::away) {
            along = unitOr(
                level(target.timeline.positionAt(seen_) - attacker_.timeline.positionAt(now_)),
                along);
        } else if (def.knockbackAlong == KnockbackAlong::blade &&
                   length(level(blow.velocity)) > 0.01F) {
            along = unitOr(level(blow.velocity), along);
        }
        blow.launch = along * def.knockback + Vec3{0, def.lift, 0};
    }

    Simulation& sim_;
    const Contact& contact_;
    Actor& attacker_;
    const OpenWindow open_;
    const Window& window_;
    Swing& swing_;  ///< Not to be used once a rule has ended anything.
    const Ticks now_;
    Ticks seen_ = 0;  ///< The time at which the target is met.
};

}  // namespace

void judge(Simulation& sim, const Contact& contact) {
    Actor& attacker = sim.actors[contact.attacker];
    const OpenWindow* open = attacker.live ? attacker.fighter.window(contact.window) : nullptr;
    if (!open) return;
    Swing* swing =
        findIf(attacker.fighter.swings, [open](const Swing& s) { return s.number == open->swing; });
    if (!swing) return;
    Case current(sim, contact, *open, *swing);
    if (contact.target == kNone) {
        current.judgeLevel();
    } else if (Actor& target = sim.actors[contact.target]; !target.live) {
        return;
    } else if (contact.kind == ContactKind::clash) {
        current.judgeClash(target);
    } else {
        current.judgeActor(target);
    }
}

}  // namespace riposte::detail
