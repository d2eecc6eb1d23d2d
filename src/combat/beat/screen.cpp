#include "combat/beat/screen.h"

#include "combat/state/simulation.h"
#include "math/trig.h"

namespace riposte::detail {
namespace {

/// Metres: more than the two paths' errors and the solver's gap together.
constexpr float kMargin = 0.002F;
constexpr std::uint64_t kAllParts = ~std::uint64_t{0};
constexpr int kLookAhead = 4;
/// More poses than this in a beat are cheaper to sweep than to screen one by one.
constexpr int kMostIntervals = 4;

Vec3 turned(Vec3 v, float sin, float cos) {
    return {cos * v.x + sin * v.z, v.y, cos * v.z - sin * v.x};
}

/// No point of the box is further than this from its frame's upright axis.
float reachOf(const Slabs& box) {
    float sum = 0;
    for (const Slabs::Slab& slab : box.slabs)
        sum += (std::fabs(slab.middle) + slab.half) * (std::fabs(slab.middle) + slab.half);
    return std::sqrt(sum);
}

/// Calls visit with each pair of poses that the host's bones move between. False if it cannot.
template <class Visit>
bool forEachInterval(const Timeline& timeline, Ticks from, Ticks to, Visit visit) {
    const PoseKey* keys = timeline.poseKeys.data();
    int i = keyIndexAt(keys, timeline.poseCount, from);
    for (const int most = i + kMostIntervals; i < most; ++i) {
        const bool isLast = i + 1 == timeline.poseCount;
        const PoseKey& next = isLast || keys[i + 1].cut ? keys[i] : keys[i + 1];
        if (keys[i].scaled || next.scaled) return false;
        visit(PosePair{timeline.poseOf(keys[i]), timeline.poseOf(next)});
        if (isLast || keys[i + 1].since >= to) return true;
    }
    return false;
}

/// Calls visit(look, from, to) for each look over a stretch, until one returns false.
template <class Visit>
bool forEachLook(const Timeline& timeline, Ticks from, Ticks to, Visit visit) {
    const Array<LookKey>& looks = timeline.looks;
    for (int i = keyIndexAt(looks, from); from < to; ++i) {
        const Ticks end = std::min(to, endOfKey(looks, i));
        if (!visit(looks[i].look, from, end)) return false;
        from = end;
    }
    return true;
}

/// Calls visit(outline, entry) for the entries that cover a clip-driven actor. False if it cannot.
template <class Visit>
bool forEachEntry(OutlineCache& outlines, const Actor& actor, int shapes, const ShapeSet& set,
                  Ticks from, Ticks to, Visit visit) {
    return forEachLook(actor.timeline, from, to, [&](const Look& look, Ticks first, Ticks end) {
        const Outline* outline =
            look.playsAsBakedAt(first)
                ? outlines.find(actor.rig(), actor.rigIndex, look.playing.clip, shapes, set)
                : nullptr;
        const Clock& clock = look.playing.clock;
        return outline && outline->cover(std::max(clock.at(first), Ticks{0}), clock.at(end),
                                         [&](int entry) { visit(*outline, entry); });
    });
}

}  // namespace

Screen::Screen(Memory& memory, Simd simd)
    : outlines(memory, simd),
      motion_(motionKernels(simd)),
      slabs_(slabKernels(simd)),
      sweeps_(memory),
      jobs_(memory),
      suspects_(memory),
      chords_(memory),
      capsules_(memory) {}

Screen::Facing Screen::facingOf(const Timeline& timeline, Ticks from, Ticks to) {
    double yaw = 0;
    double spread = 0;
    if (timeline.hostMoved) {
        const int first = keyIndexAt(timeline.travels, from);
        yaw = timeline.travels[first].yaw +
              timeline.travels[first].yawRate *
                  static_cast<double>(from - timeline.travels[first].since);
        for (int i = first; i < timeline.travels.size() && timeline.travels[i].since < to; ++i) {
            const Travel& travel = timeline.travels[i];
            if (i > first && travel.jump) spread += std::fabs(wrapDegrees(travel.yaw - yaw));
            spread +=
                std::fabs(travel.yawRate) * static_cast<double>(to - std::max(from, travel.since));
        }
    } else {
        yaw = timeline.lookAt(from).yawAt(from);
        forEachLook(timeline, from, to, [&](const Look& look, Ticks first, Ticks end) {
            const double start = look.yawAt(first);
            spread = std::max(
                spread, std::fabs(wrapDegrees(start - yaw)) + std::fabs(look.yawAt(end) - start));
            return true;
        });
    }
    const auto [sin, cos] = roughSinCos(static_cast<float>(wrapDegrees(yaw)));
    return {sin, cos, static_cast<float>(spread * kRadiansPerDegree) + kRoughSinCosError};
}

bool Screen::boxStrike(int index) {
    const Strike& strike = sim_->beat.strikes[index];
    const ShapeSet& set = sim_->shapes[strike.shapes];
    const Actor& actor = sim_->actors[strike.actor];
    const bool bodyOnly = strike.profile != kNone && !sim_->profiles[strike.profile].complex;
    if (set.fromEye || set.perFrame || bodyOnly || strike.viewDelay > 0 || strike.clashes() ||
        (set.meetsLevel && !sim_->level.empty())) {
        return false;
    }
    const int sweeps = sweeps_.size();
    const int jobs = jobs_.size();
    const bool boxed =
        actor.timeline.poseCount > 0
            ? forEachInterval(
                  actor.timeline, strike.from, strike.to,
                  [&](PosePair poses) {
                      jobs_.push({&set.chain, actor.rig().def->scale, sweeps_.size(), poses, {}});
                      sweeps_.push({index, {}});
                  })
            : forEachEntry(outlines, actor, strike.shapes, set, strike.from, strike.to,
                           [&](const Outline& outline, int entry) {
                               sweeps_.push({index, outline.box(entry)});
                           });
    if (!boxed) {
        sweeps_.truncate(sweeps);
        jobs_.truncate(jobs);
    }
    return boxed;
}

template <class Use>
void Screen::poseJobs(Use use) {
    // Each chain's jobs come to the front in turn. Their order changes nothing.
    for (Job* first = jobs_.begin(); first != jobs_.end() && !sim_->memory.failed;) {
        const Chain& chain = *first->chain;
        const Job* end =
            std::partition(first, jobs_.end(), [&](const Job& job) { return job.chain == &chain; });
        chords_.clear();
        capsules_.clear();
        if (!chords_.extend(chain.points.size() * kChordRows * motion_.lanes) ||
            !capsules_.extend(chain.groups.size() * kCapsuleRows * motion_.lanes))
            break;
        while (first != end) {
            const int count = std::min(static_cast<int>(end - first), motion_.lanes);
            std::array<PosePair, kMostLanes> poses;
            for (int i = 0; i < count; ++i) poses[i] = first[i].poses;
            for (const Job& next : std::span<const Job>(
                     first + count, std::min<const Job*>(first + 2 * count, end))) {
                const std::size_t bytes =
                    chain.links.empty()
                        ? 0
                        : sizeof(Transform) * static_cast<std::size_t>(chain.links.back().bone + 1);
                prefetch(next.poses.from, bytes);
                prefetch(next.poses.to, bytes);
            }
            motion_.findChords(chain, first->boneScale, poses.data(), count, chords_.data());
            use(first, count);
            first += count;
        }
    }
    jobs_.clear();
}

void Screen::boxHostStrikes() {
    poseJobs([&](const Job* jobs, int count) {
        const Chain& chain = *jobs->chain;
        const int lanes = motion_.lanes;
        for (int lane = 0; lane < count; ++lane) {
            const auto at = [&](int point, int row) {
                const float* rows = &chords_[(point * kChordRows + row) * lanes + lane];
                return Vec3{rows[0], rows[lanes], rows[2 * lanes]};
            };
            const int base = chain.groupPoints[0];
            const int tip = chain.groupPoints.back();
            Slabs::Fitter fitter(at(tip, 0) + at(tip, 3) - at(base, 0) - at(base, 3),
                                 at(tip, 0) - at(tip, 3));
            for (const Chain::Group& group : chain.groups) {
                for (int i = 0; i < group.count; ++i) {
                    const int point = chain.groupPoints[group.first + i];
                    const float pad = group.pad + chords_[(point * kChordRows + 6) * lanes + lane];
                    fitter.add(at(point, 0), pad);
                    fitter.add(at(point, 3), pad);
                }
            }
            sweeps_[jobs[lane].owner].box = fitter.result();
        }
    });
}

void Screen::findSuspects(std::span<Sweep> sweeps) {
    Strike& strike = sim_->beat.strikes[sweeps[0].strike];
    const Actor& attacker = sim_->actors[strike.actor];
    const Drift drift = driftOf(attacker.timeline, strike.from, strike.to);
    const Facing facing = facingOf(attacker.timeline, strike.from, strike.to);
    strike.origin = drift.middle;
    for (Sweep& sweep : sweeps) {
        Slabs& box = sweep.box;
        const float slack =
            (reachOf(box) * facing.spread + kMargin) * attacker.scale + drift.slack + kMargin;
        for (auto& [normal, middle, half] : box.slabs) {
            normal = turned(normal, facing.sin, facing.cos);
            middle *= attacker.scale;
            half = half * attacker.scale + std::fabs(dot(normal, drift.half)) + slack;
        }
        strike.reach.add(box.bounds());
    }
    sim_->beat.grid.query(strike.origin, strike.reach, [&](const Grid::Item& item) {
        if (item.id == strike.actor && strike.profile == kNone) return;
        for (const Mark& mark : attacker.marks) {
            if (mark.target.index == static_cast<std::uint32_t>(item.id) &&
                mark.swing == strike.swing && mark.asleepUntil == kNever && sim_->find(mark.target))
                return;
        }
        suspects_.push({sweeps, item.id, item.bounds.radius, 0});
        prefetch(&sim_->actors[item.id], kActorHeadBytes);
    });
}

void Screen::trySuspect(int index) {
    const Suspect& suspect = suspects_[index];
    const Strike& strike = sim_->beat.strikes[suspect.sweeps[0].strike];
    const Actor& target = sim_->actors[suspect.target];
    const Ticks from = std::max(strike.from, target.spawnedAt);
    if (from >= strike.to) return;
    const Drift drift = driftOf(target.timeline, from, strike.to);
    const Facing facing = facingOf(target.timeline, from, strike.to);
    const Vec3 offset = drift.middle - strike.origin;
    const float slack = suspect.radius * facing.spread + drift.slack;
    const float perScale = 1 / target.scale;
    for (const Sweep& sweep : suspect.sweeps) {
        Slabs box = sweep.box;
        for (auto& [normal, middle, half] : box.slabs) {
            middle = (middle - dot(normal, offset)) * perScale;
            half = (half + std::fabs(dot(normal, drift.half)) + slack) * perScale + kMargin;
            normal = turned(normal, -facing.sin, facing.cos);
        }
        tryLimbs(target, strike, box, index);
    }
}

void Screen::tryLimbs(const Actor& target, const Strike& strike, const Slabs& box, int suspect) {
    const Rig& rig = target.rig();
    const Ticks from = std::max(strike.from, target.spawnedAt);
    std::uint64_t& parts = suspects_[suspect].parts;
    // A guard's own capsules are not screened. An actor whose bounds are steady has none.
    const bool unguarded =
        target.notes.shapeSince <= from ||
        forEachLook(target.timeline, from, strike.to, [](const Look& look, Ticks, Ticks) {
            return std::ranges::all_of(look.guards,
                                       [](const Guard& guard) { return guard.shapes == kNone; });
        });
    const bool tried =
        unguarded &&
        (target.timeline.poseCount > 0
             ? forEachInterval(
                   target.timeline, from, strike.to,
                   [&](PosePair poses) {
                       jobs_.push({&rig.hurt.chain, rig.def->scale, suspect, poses, box});
                   })
             : forEachEntry(outlines, target, kNone, rig.hurt, from, strike.to,
                            [&](const Outline& outline, int entry) {
                                parts |= slabs_.oneBox(box, outline.capsules(entry),
                                                       outline.rowLength(), rig.hurt.shapes.size());
                            }));
    if (!tried) parts = kAllParts;
}

void Screen::tryHostLimbs() {
    poseJobs([&](const Job* jobs, int count) {
        const Chain& chain = *jobs->chain;
        std::array<Slabs, kMostLanes> boxes;
        std::array<std::uint64_t, kMostLanes> entering;
        for (int lane = 0; lane < count; ++lane) boxes[lane] = jobs[lane].box;
        motion_.thickenChords(chain, chords_.data(), capsules_.data());
        slabs_.manyBoxes(boxes.data(), count, capsules_.data(), chain.groups.size(),
                         entering.data());
        for (int lane = 0; lane < count; ++lane)
            suspects_[jobs[lane].owner].parts |= entering[lane];
    });
}

void Screen::run(Simulation& sim, Array<Ask>& asks) {
    sim_ = &sim;
    sweeps_.clear();
    suspects_.clear();
    jobs_.clear();
    for (int i = 0; i < sim.beat.strikes.size(); ++i) {
        if (i + kLookAhead < sim.beat.strikes.size()) {
            const Actor& later = sim.actors[sim.beat.strikes[i + kLookAhead].actor];
            later.timeline.prefetchPresent();
            prefetch(&later.marks, sizeof(later.marks));
        }
        const Strike& strike = sim.beat.strikes[i];
        if (strike.from < strike.to && !boxStrike(i)) asks.push({i, sim.beat.begin});
    }
    boxHostStrikes();
    for (int first = 0, end = 0; first < sweeps_.size() && !sim.memory.failed; first = end) {
        while (end < sweeps_.size() && sweeps_[end].strike == sweeps_[first].strike) ++end;
        if (end < sweeps_.size())
            prefetchEnd(sim.actors[sim.beat.strikes[sweeps_[end].strike].actor].marks, 4);
        findSuspects({sweeps_.begin() + first, sweeps_.begin() + end});
    }
    for (int i = 0; i < suspects_.size(); ++i) {
        if (i + kLookAhead < suspects_.size())
            sim.actors[suspects_[i + kLookAhead].target].timeline.prefetchPresent();
        trySuspect(i);
    }
    tryHostLimbs();
    for (const Suspect& suspect : suspects_) {
        if (suspect.parts != 0)
            asks.push({suspect.sweeps[0].strike, sim.beat.begin, suspect.target, suspect.parts});
    }
}

}  // namespace riposte::detail
