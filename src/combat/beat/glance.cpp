#include "combat/beat/glance.h"

#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// Each of these two says whether the actor keeps one facing from `from` on.
bool faceAsPlaced(const Timeline& timeline, Ticks from, Ticks to, Glance& glance) {
    const Array<Travel>& travels = timeline.travels;
    const int first = keyIndexAt(travels, from);
    const double yaw = travels[first].yawAt(from);
    double spread = 0;
    for (int i = first; i < travels.size() && travels[i].since < to; ++i) {
        const Travel& travel = travels[i];
        if (i > first && travel.jump) spread += std::fabs(wrapDegrees(travel.yaw - yaw));
        spread +=
            std::fabs(travel.yawRate) * static_cast<double>(to - std::max(from, travel.since));
    }
    glance.face(wrapDegrees(yaw), spread);
    return spread == 0;
}

bool faceAsItLooks(const Timeline& timeline, Ticks from, Ticks to, Glance& glance) {
    const double yaw = timeline.lookAt(from).yawAt(from);
    double spread = 0;
    forEachLook(timeline, from, to, [&](const Look& look, Ticks first, Ticks end) {
        const double start = look.yawAt(first);
        spread = std::max(spread,
                          std::fabs(wrapDegrees(start - yaw)) + std::fabs(look.yawAt(end) - start));
        return true;
    });
    glance.face(wrapDegrees(yaw), spread);
    return spread == 0;
}

/// Returns when its straight line ends.
Ticks follow(const Timeline& timeline, Ticks from, Ticks to, Glance& glance) {
    const int index = keyIndexAt(timeline.travels, from);
    const Travel& travel = timeline.travels[index];
    const Ticks end = endOfKey(timeline.travels, index);
    if (from >= travel.since && end >= to && travel.acceleration == Vec3{}) {
        glance.anchor = travel.since;
        glance.origin = travel.origin;
        glance.stance.velocity = travel.velocity;
        return end;
    }
    const Drift drift = driftOf(timeline, from, to);
    glance.anchor = from;
    glance.origin = drift.middle;
    glance.stance.slack = drift.slack;
    return to;
}

void findLimbs(const Timeline& timeline, Ticks from, Ticks to, Glance& glance) {
    glance.guarded = !forEachLook(timeline, from, to, [](const Look& look, Ticks, Ticks) {
        return std::ranges::all_of(look.guards,
                                   [](const Guard& guard) { return guard.shapes == kNone; });
    });
    if (timeline.poseCount > 0) {
        glance.posedUntil = timeline.poseKeys[timeline.poseCount - 1].since;
        glance.layout = timeline.layout;
        int intervals = 0;
        const bool plain = forEachInterval(timeline, from, to, [&](PosePair poses) {
            glance.poses = poses;
            ++intervals;
        });
        if (plain && intervals == 1) glance.limbs = Limbs::poses;
        glance.posedAtAnchor = timeline.poseCount > 1 &&
                               timeline.poseKeys[timeline.poseCount - 2].since == glance.anchor;
    } else if (const LookKey& key = timeline.looks.back();
               key.since <= from && key.look.playsAsBakedAt(from)) {
        glance.limbs = Limbs::clip;
        glance.clip = key.look.playing.clip;
        glance.clock = key.look.playing.clock;
    }
}

void takeGlance(Simulation& sim, Actor& actor, Glance& glance) {
    if (!actor.live) {
        glance = {.until = kNever, .limbs = Limbs::absent};
        return;
    }
    const Ticks from = std::max(sim.beat.begin, actor.spawnedAt);
    const Ticks to = std::max(sim.beat.end, from + 1);
    describe(actor, shapeOver(sim, actor, from, to), from, to, glance);
    if (glance.until == to || actor.notes.shapeSince > from) glance.until = sim.beat.end;
}

}  // namespace

bool holdsItsSlot(const Simulation& sim, ActorId id) {
    const Array<Glance>& glances = sim.beat.glances;
    return (std::cmp_less(id.index, glances.size()) &&
            glances[static_cast<int>(id.index)].generation == id.generation) ||
           sim.find(id);
}

void describe(const Actor& actor, Cylinder shape, Ticks from, Ticks to, Glance& glance) {
    const Timeline& timeline = actor.timeline;
    glance.limbs = Limbs::varied;
    glance.promised = false;
    glance.rig = actor.rigIndex;
    glance.generation = actor.generation;
    glance.posedUntil = kNever;
    glance.stance = {.scale = actor.scale,
                     .radius = shape.radius * actor.scale,
                     .box = {{-shape.radius, shape.bottom, -shape.radius},
                             {shape.radius, shape.top, shape.radius}}};
    const Ticks straightUntil = follow(timeline, from, to, glance);
    const bool keepsFacing = timeline.hostMoved ? faceAsPlaced(timeline, from, to, glance)
                                                : faceAsItLooks(timeline, from, to, glance);
    findLimbs(timeline, from, to, glance);
    glance.bounds = shape.scaled(actor.scale).grown(glance.stance.slack);
    glance.until = keepsFacing && glance.limbs == Limbs::clip ? straightUntil : to;
}

void takeGlances(Simulation& sim, std::span<const int> slots) {
    const auto actorAt = [&](int i) -> Actor& { return sim.actors[slots[i]]; };
    forEachAhead(
        static_cast<int>(slots.size()), 4, [&](int i) { prefetch(&actorAt(i), kActorHeadBytes); },
        [&](int i) {
            if (actorAt(i).live) actorAt(i).timeline.prefetchPresent();
        },
        [&](int i) { takeGlance(sim, actorAt(i), sim.beat.glances[slots[i]]); });
}

void takeLentGlance(const Simulation& sim, const Actor& actor, const Box& box, Glance& glance) {
    const Timeline& timeline = actor.timeline;
    glance.until = Glance::kStale;
    if (timeline.poseCount < 2 || timeline.travels.size() < 2) return;
    const PoseKey& before = timeline.poseKeys[timeline.poseCount - 2];
    const PoseKey& after = timeline.poseKeys[timeline.poseCount - 1];
    const Travel& travel = timeline.travels[timeline.travels.size() - 2];
    if (std::max({before.since, travel.since, actor.notes.shapeSince}) > sim.time || before.scaled)
        return;

    Cylinder shape = after.bounds;
    shape.add(actor.notes.shape);
    glance.bounds = shape.scaled(actor.scale);
    glance.limbs = Limbs::poses;
    glance.guarded = false;
    glance.promised = true;
    glance.layout = timeline.layout;
    glance.stance = {.scale = actor.scale, .radius = glance.bounds.radius, .box = box};
    glance.rig = actor.rigIndex;
    glance.generation = actor.generation;
    glance.posedAtAnchor = before.since == travel.since;
    glance.origin = travel.origin;
    glance.stance.velocity = travel.velocity;
    glance.moveOn(travel.since,
                  {timeline.givenPose(before), timeline.givenPose(after.cut ? before : after)},
                  after.since);
    glance.turnAs(travel);
}

}  // namespace riposte::detail
