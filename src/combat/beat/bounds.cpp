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
            const bool scaled = key.scaled || previous.scaled;
            if (count_ == kernels_.lanes || timeline.rig != rig_ || scaled != scaled_) flush();
            rig_ = timeline.rig;
            scaled_ = scaled;
            jobs_[count_++] = {timeline.poseOf(previous), timeline.poseOf(key), &key.bounds,
                               &key.sag};
            key.bounded = true;
        }
    }

    void flush() {
        if (count_ > 0)
            kernels_.boundPoses(rig_->hurt.chain, scaled_, rig_->def->scale, jobs_.data(), count_);
        count_ = 0;
    }

private:
    const MotionKernels& kernels_;
    const Rig* rig_ = nullptr;
    bool scaled_ = false;
    int count_ = 0;
    std::array<BoundsJob, kMostLanes> jobs_{};
};

/// For what has no bounds worked out beforehand: a ball that its bones' lengths cannot leave.
Cylinder reachOf(const Actor& actor, const Chain& chain, Ticks from, Ticks to) {
    float reach = 0;
    for (Ticks time = from; time < to;) {
        const Span span = actor.timeline.spanAt(Source::bones, time);
        reach = std::max(reach, chain.reach(span, actor.rig().def->scale));
        time = span.end;
    }
    return {reach, -reach, reach};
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

}  // namespace

Grid::Item travelBounds(const Simulation& sim, const Actor& actor, Ticks from, Ticks to,
                        Cylinder shape) {
    const Array<Travel>& travels = actor.timeline.travels;
    int i = keyIndexAt(travels, from);
    const Position start = travels[i].at(std::max(from, travels[i].since));
    Box box{{}, {}};
    for (; i < travels.size() && travels[i].since < to; ++i) {
        const Travel& travel = travels[i];
        const Ticks first = std::max(from, travel.since);
        const Ticks last = i + 1 < travels.size() ? std::min(to, travels[i + 1].since) : to;
        const float seconds = toShortSeconds(last - first);
        // The control points of a parabola.
        const Vec3 begin = travel.at(first) - start;
        const Vec3 halfway = begin + travel.velocityAt(first) * (seconds / 2);
        box.add(begin);
        box.add(halfway);
        box.add(halfway + travel.velocityAt(last) * (seconds / 2));
    }
    const Vec3 half = (box.hi - box.lo) * 0.5F;
    // The last term is for rounding, where a teleport has made the box kilometres wide.
    const float spread = length(level(half)) * 1.00001F;
    return {start + box.centre(),
            {shape.radius + spread, shape.bottom - half.y, shape.top + half.y},
            sim.indexOf(actor)};
}

Grid::Item boundsOf(const Simulation& sim, const Actor& actor) {
    const Timeline& timeline = actor.timeline;
    const Rig& rig = actor.rig();
    const Ticks from = std::max(sim.beat.begin - sim.beat.longestDelay, actor.spawnedAt);
    const Ticks to = sim.beat.end;
    Cylinder shape = rig.body.chain.frameBounds;
    if (timeline.poseCount > 0) shape.add(hostPoseBounds(timeline, from, to));
    for (int i = keyIndexAt(timeline.looks, from); i < timeline.looks.size(); ++i) {
        const Look& look = timeline.looks[i].look;
        const Ticks first = std::max(from, timeline.looks[i].since);
        const Ticks last = i + 1 < timeline.looks.size() ? timeline.looks[i + 1].since : to;
        if (timeline.poseCount == 0) {
            const bool asBaked =
                !look.blendsAt(first) && !(look.playing.followsAim && look.pitch != 0);
            shape.add(asBaked ? rig.clips[look.playing.clip].bounds
                              : reachOf(actor, rig.hurt.chain, first, last));
        }
        for (const Guard& guard : look.guards) {
            if (guard.shapes != kNone)
                shape.add(reachOf(actor, sim.shapes[guard.shapes].chain, first, last));
        }
    }
    for (int i = actor.notes.firstStrike; i < actor.notes.strikeEnd; ++i) {
        const Strike& strike = sim.beat.strikes[i];
        const ShapeSet& set = sim.shapes[strike.shapes];
        if (strike.clashes() && !set.fromEye)
            shape.add(reachOf(actor, set.chain, strike.from, strike.to));
    }
    return travelBounds(sim, actor, from, to, shape.scaled(actor.scale));
}

void buildGrid(Simulation& sim) {
    Beat& beat = sim.beat;
    beat.longestDelay = 0;
    for (const Strike& strike : beat.strikes)
        beat.longestDelay = std::max(beat.longestDelay, strike.viewDelay);

    const auto rigOf = [&](int index) { return sim.actors[index].rigIndex; };
    if (sim.catalog->rigs.size() > 1 && !std::ranges::is_sorted(beat.posed, {}, rigOf))
        std::ranges::sort(beat.posed, {}, rigOf);
    PoseBounder bounder(sim.kernels);
    for (const int index : beat.posed) bounder.add(sim.actors[index].timeline);
    bounder.flush();

    beat.grid.clear();
    for (const Actor& actor : sim.actors) {
        if (actor.live) beat.grid.add(boundsOf(sim, actor));
    }
    beat.grid.build();
    beat.gridBuiltFor = beat.end;
}

}  // namespace riposte::detail
