// What each actor can fill during a beat, found without posing it.
#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// Bounds the host's new poses, a vector of them at a time.
class PoseBounder {
public:
    explicit PoseBounder(const MotionKernels& kernels) : kernels_(kernels) {}

    void add(Timeline& timeline) {
        for (int i = timeline.poseCount - 1; i >= 0 && !timeline.poseKeys[i].bounded; --i) {
            PoseKey& key = timeline.poseKeys[i];
            const PoseKey& previous = i == 0 || key.cut ? key : timeline.poseKeys[i - 1];
            const PosePair pair{timeline.poseOf(previous), timeline.poseOf(key)};
            key.bounded = true;
            if (key.scaled || previous.scaled) {
                boundScaled(*timeline.rig, pair, key);
                continue;
            }
            if (count_ == kernels_.lanes || timeline.rig != rig_ || timeline.layout != layout_)
                flush();
            rig_ = timeline.rig;
            layout_ = timeline.layout;
            keys_[count_] = &key;
            jobs_[count_++] = pair;
        }
    }

    void flush() {
        if (count_ == 0) return;
        std::array<PoseBounds, kMostLanes> bounds;
        kernels_.boundPoses(rig_->hurt.chain, {rig_->def->scale, layout_}, jobs_.data(), count_,
                            bounds.data());
        for (int i = 0; i < count_; ++i) {
            keys_[i]->bounds = bounds[i].bounds;
            keys_[i]->sag = bounds[i].sag;
        }
        count_ = 0;
    }

private:
    static void boundScaled(const Rig& rig, PosePair pair, PoseKey& key) {
        const float reach = rig.hurt.chain.reach({.pose = {pair.from, pair.to}}, rig.def->scale);
        key.bounds = {reach, -reach, reach};
        key.sag = 0;
    }

    const MotionKernels& kernels_;
    const Rig* rig_ = nullptr;
    Layout layout_ = Layout::whole;
    int count_ = 0;
    std::array<PosePair, kMostLanes> jobs_;
    std::array<PoseKey*, kMostLanes> keys_;
};

/// Bounds the poses of Beat::posed.
void boundNewPoses(Simulation& sim) {
    Array<int>& posed = sim.beat.posed;
    const auto rigOf = [&](int index) { return sim.actors[index].timeline.rig; };
    if (sim.catalog->rigs.size() > 1) std::ranges::sort(posed, {}, rigOf);
    PoseBounder bounder(sim.kernels);
    for (const int index : posed) bounder.add(sim.actors[index].timeline);
    bounder.flush();
    posed.clear();
}

Cylinder hostPoseBounds(const Timeline& timeline, Ticks from, Ticks to) {
    int i = keyIndexAt(timeline.poseKeys.data(), timeline.poseCount, from);
    Cylinder bounds = timeline.poseKeys[i].bounds;
    float sag = 0;
    for (; i + 1 < timeline.poseCount && timeline.poseKeys[i].since < to; ++i) {
        bounds.add(timeline.poseKeys[i + 1].bounds);
        sag = std::max(sag, timeline.poseKeys[i + 1].sag);
    }
    return bounds.grown(sag);
}

/// What its looks and blades can fill, at a scale of 1. Notes whether that will hold for later
/// beats.
Cylinder lookBounds(const Simulation& sim, Actor& actor, Ticks from, Ticks to) {
    const Timeline& timeline = actor.timeline;
    const Rig& rig = actor.rig();
    Cylinder shape = rig.body.chain.frameBounds;
    bool steady = true;
    const auto addReach = [&](const Chain& chain, Ticks first, Ticks last) {
        shape.add(reachOf(actor, chain, first, last));
        steady = false;
    };
    for (int i = keyIndexAt(timeline.looks, from); i < timeline.looks.size(); ++i) {
        const Look& look = timeline.looks[i].look;
        const Ticks first = std::max(from, timeline.looks[i].since);
        const Ticks last = i + 1 < timeline.looks.size() ? timeline.looks[i + 1].since : to;
        if (timeline.poseCount == 0 && look.playsAsBakedAt(first)) {
            shape.add(rig.clips[look.playing.clip].bounds);
        } else if (timeline.poseCount == 0) {
            addReach(rig.hurt.chain, first, last);
        }
        for (const Guard& guard : look.guards) {
            if (guard.shapes != kNone) addReach(sim.shapes[guard.shapes].chain, first, last);
        }
    }
    for (int i = actor.notes.firstStrike; i < actor.notes.strikeEnd; ++i) {
        const Strike& strike = sim.beat.strikes[i];
        const ShapeSet& set = sim.shapes[strike.shapes];
        if (strike.clashes() && !set.fromEye) addReach(set.chain, strike.from, strike.to);
    }
    actor.notes.shape = shape;
    actor.notes.shapeSince =
        steady && timeline.looks.back().since <= from ? timeline.looks.back().since : kNever;
    return shape;
}

Drift driftOverKeys(const Array<Travel>& travels, int first, Ticks from, Ticks to) {
    const Position start = travels[first].at(std::max(from, travels[first].since));
    Box box{{}, {}};
    for (int i = first; i < travels.size() && travels[i].since < to; ++i) {
        const Travel& travel = travels[i];
        const Ticks begin = std::max(from, travel.since);
        const Ticks end = std::min(to, endOfKey(travels, i));
        const float seconds = toShortSeconds(end - begin);
        const Vec3 origin = (begin == travel.since ? travel.origin : travel.at(begin)) - start;
        if (travel.acceleration == Vec3{}) {
            box.add(origin);
            box.add(origin + travel.velocity * seconds);
            continue;
        }
        // The control points of a parabola.
        const Vec3 halfway = origin + travel.velocityAt(begin) * (seconds / 2);
        box.add(origin);
        box.add(halfway);
        box.add(halfway + travel.velocityAt(end) * (seconds / 2));
    }
    // The factor is for rounding, where a teleport has made the box kilometres wide.
    return {start + box.centre(), {}, length(box.hi - box.lo) * 0.50001F};
}

/// No view goes back past a teleport, which would also make its bounds as wide as the leap.
Ticks oldestSeen(const Simulation& sim, const Actor& actor) {
    const Beat& beat = sim.beat;
    const Ticks oldest = std::max({beat.begin - beat.longestDelay, sim.horizon(), actor.spawnedAt});
    return std::max(oldest, actor.timeline.seenAt(beat.begin, beat.longestDelay, oldest));
}

/// For a beat that looks back.
void recall(const Simulation& sim, Actor& actor, Past& past) {
    const Ticks from = oldestSeen(sim, actor);
    const Ticks to = sim.beat.end;
    past = {shapeOver(sim, actor, from, to), std::max(from, sim.rewindFrom)};
    const Array<Travel>& travels = actor.timeline.travels;
    for (int i = travels.size() - 1; i >= 0 && travels[i].since > past.unbrokenSince; --i) {
        if (travels[i].jump) past.unbrokenSince = travels[i].since;
    }
    past.bounds = travelBounds(sim, actor, from, to, past.shape.scaled(actor.scale));
}

/// It touches only these slots' own, so threads may share them out.
void placeSome(Simulation& sim, const Footprints::Plan plan, int first, int end) {
    Beat& beat = sim.beat;
    const Ticks until = beat.end;
    const Ticks middle = beat.middle();
    const float halfSeconds = beat.halfSeconds();
    const Glance* glances = beat.glances.data();
    Position* middles = beat.middles.data();
    const auto place = [&](int slot) {
        const Glance& glance = glances[slot];
        const Position at = glance.at(middle);
        // Part by part: a copy of the whole would wait for the parts to reach the cache.
        middles[slot].x = at.x;
        middles[slot].y = at.y;
        middles[slot].z = at.z;
        plan.set(slot, at, glance.boundsOver(halfSeconds).radius);
        if (glance.limbs == Limbs::absent) plan.leaveOut(slot);
    };
    // The stale are placed twice, which is quicker than a second pass over all or a branch on each.
    int* stale = beat.stale.data() + first;
    for (int slot = first; slot < end; ++slot) {
        constexpr int kLookAhead = 64;
        const int later = std::min(slot + kLookAhead, end - 1);
        prefetchRun(glances[later]);
        prefetchLine(&middles[later]);
        place(slot);
        *stale = slot;
        stale += glances[slot].until < until ? 1 : 0;
    }
    const std::span<const int> slots(beat.stale.data() + first, stale);
    takeGlances(sim, slots);
    for (const int slot : slots) place(slot);
    for (int slot = first; beat.longestDelay > 0 && slot < end; ++slot) {
        if (glances[slot].limbs == Limbs::absent) continue;
        Past& past = beat.pasts[slot];
        recall(sim, sim.actors[slot], past);
        plan.set(slot, past.bounds.at, past.bounds.bounds.radius);
    }
}

}  // namespace

Cylinder reachOf(const Actor& actor, const Chain& chain, Ticks from, Ticks to) {
    float reach = 0;
    for (Ticks time = from; time < to;) {
        const Span span = actor.timeline.spanAt(Source::bones, time);
        reach = std::max(reach, chain.reach(span, actor.rig().def->scale));
        time = span.end;
    }
    return {reach, -reach, reach};
}

Drift driftOf(const Timeline& timeline, Ticks from, Ticks to) {
    const Array<Travel>& travels = timeline.travels;
    const int index = keyIndexAt(travels, from);
    const Travel& travel = travels[index];
    if (from < travel.since || (index + 1 < travels.size() && travels[index + 1].since < to) ||
        travel.acceleration != Vec3{}) {
        return driftOverKeys(travels, index, from, to);
    }
    const double middle =
        static_cast<double>(from + to - 2 * travel.since) * (0.5 / kTicksPerSecond);
    const Vec3 v = travel.velocity;
    return {{travel.origin.x + v.x * middle, travel.origin.y + v.y * middle,
             travel.origin.z + v.z * middle},
            v * (toShortSeconds(to - from) / 2),
            0};
}

Grid::Item travelBounds(const Simulation& sim, const Actor& actor, Ticks from, Ticks to,
                        Cylinder shape) {
    const auto [middle, half, slack] = driftOf(actor.timeline, from, to);
    return {middle, shape.drifting(half, slack), sim.indexOf(actor)};
}

Cylinder shapeOver(const Simulation& sim, Actor& actor, Ticks from, Ticks to) {
    Cylinder shape =
        actor.notes.shapeSince <= from ? actor.notes.shape : lookBounds(sim, actor, from, to);
    if (actor.timeline.hasUnboundedPose()) boundPosesNow(sim, actor.timeline);
    if (actor.timeline.poseCount > 0) shape.add(hostPoseBounds(actor.timeline, from, to));
    return shape;
}

Grid::Item boundsOf(const Simulation& sim, Actor& actor) {
    const Ticks from = oldestSeen(sim, actor);
    const Ticks to = sim.beat.end;
    return travelBounds(sim, actor, from, to, shapeOver(sim, actor, from, to).scaled(actor.scale));
}

void boundPosesNow(const Simulation& sim, Timeline& timeline) {
    PoseBounder bounder(sim.kernels);
    bounder.add(timeline);
    bounder.flush();
}

void boundPoseSoon(Simulation& sim, const Actor& actor) {
    // While the poses are still in the cache. With several rigs, more wait so that vectors fill.
    const int enough = sim.kernels.lanes * (sim.catalog->rigs.size() > 1 ? 4 : 1);
    if (sim.beat.posed.room() > 0) sim.beat.posed.push(sim.indexOf(actor));
    if (sim.beat.posed.size() >= enough) boundNewPoses(sim);
}

bool placeActors(Simulation& sim) {
    Beat& beat = sim.beat;
    beat.longestDelay = 0;
    if (sim.rewindFrom != kNever) {
        for (const Strike& strike : beat.strikes)
            beat.longestDelay = std::max(beat.longestDelay, strike.viewDelay);
    }
    boundNewPoses(sim);
    const int slots = sim.actors.size();
    const bool looksBack = beat.longestDelay > 0;
    Footprints::Plan plan;
    const Position base = beat.strikes.empty()
                              ? Position{}
                              : sim.actors[beat.strikes[0].actor].timeline.travels.back().origin;
    if (!beat.footprints.begin(slots, base, plan) || !beat.middles.resize(slots) ||
        !beat.pasts.resize(looksBack ? slots : 0) || !beat.stale.resize(slots))
        return false;
    const int threads = sim.threadsForCrowd(slots);
    const int parts = threads > 1 ? 4 * threads : 1;
    sim.deal(threads, parts, [&](int /*thread*/, int part) {
        const auto [first, end] = partOf(slots, part, parts);
        placeSome(sim, plan, first, end);
    });
    beat.placedFor = beat.end;
    return true;
}

}  // namespace riposte::detail
