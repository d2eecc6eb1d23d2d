// Poses the strikes, finds whom they come near, and poses only those.
#include "combat/beat/sweeper.h"

#include "combat/beat/prefetching.h"
#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// Enough to fill vectors, and few enough that their curves stay in the cache.
constexpr std::size_t kAsksAtOnce = 512;
/// Boxes are of curves, so they are widened by what the solver counts as touching.
constexpr float kMargin = kContactGap + kPathError;

}  // namespace

bool mayMeet(const Simulation& sim, const Strike& strike, const Actor& target) {
    const Actor& attacker = sim.actors[strike.actor];
    if (&target == &attacker)
        return strike.profile != kNone && !sim.profiles[strike.profile].ignoreSelf;
    if (strike.ignore.contains(sim.idOf(target))) return false;
    if (!strike.row) return true;
    return (strike.row->layers.empty() || strike.row->layers.contains(target.layer)) &&
           !(strike.row->def->teammates == Teammates::ignore && areTeammates(attacker, target));
}

Sweeper::Sweeper(Memory& memory, Simd simd, OutlineFinder& outlines)
    : contacts(memory),
      misposed(memory),
      memory_(&memory),
      outlines_(&outlines),
      sweepCapsules_(capsuleSweep(simd)),
      paths_(memory, simd),
      strokes_(memory),
      meetings_(memory),
      trials_(memory),
      capsules_(memory),
      targetPaths_(memory),
      firstTargetPath_(memory) {}

void Sweeper::matchRoom(const Sweeper& other) {
    matchRooms(*this, other, &Sweeper::paths_, &Sweeper::strokes_, &Sweeper::meetings_,
               &Sweeper::trials_, &Sweeper::capsules_, &Sweeper::targetPaths_,
               &Sweeper::firstTargetPath_);
}

void Sweeper::run(const Simulation& sim, Strike* strikes, std::span<const Ask> asks,
                  const SweepOptions& options) {
    sim_ = &sim;
    strikes_ = strikes;
    options_ = options;
    if (firstTargetPath_.size() < sim.actors.size() &&
        !firstTargetPath_.assign(2 * sim.actors.size(), kNone))
        return;
    for (std::size_t first = 0; first < asks.size() && !memory_->failed; first += kAsksAtOnce) {
        runChunk(asks.subspan(first, std::min(kAsksAtOnce, asks.size() - first)));
        for (const TargetPath& known : targetPaths_) firstTargetPath_[known.actor] = kNone;
        targetPaths_.clear();
    }
}

void Sweeper::runChunk(std::span<const Ask> asks) {
    paths_.clear();
    strokes_.clear();
    meetings_.clear();
    trials_.clear();
    capsules_.clear();

    prefetchActors(asks);
    if (asks.size() >= kWorthPrefetching) {
        if (sim_->beat.glances[strikes_[asks[0].strike].actor].limbs == Limbs::clip) {
            prefetchKernel(sim_->kernels.placeCurves, 6);
        } else {
            prefetchKernel(sim_->kernels.fitRigidPaths, 22);
        }
        prefetchKernel(sweepCapsules_, 9);
    }
    traceStrokes(asks);
    for (int i = 0; i < strokes_.size() && !memory_->failed; ++i) {
        const Stroke& stroke = strokes_[i];
        if (options_.level && stroke.set->meetsLevel && stroke.ask.target == kNone &&
            !sim_->level.empty())
            sweepLevel(stroke);
        if (!stroke.ask.levelOnly && stroke.set->meetsActors) findTargets(i);
    }
    paths_.build();
    if (memory_->failed) return;
    for (int i = 0; i < meetings_.size(); ++i) {
        noteFaults(*strokes_[meetings_[i].stroke].strike, meetings_[i].target, meetings_[i].path);
        prefetchWindows(sim_->actors[strokes_[meetings_[i].stroke].strike->actor]);
        pairShapes(i);
    }
    if (memory_->failed) return;
    sweepCapsules_(capsules_.data(), capsules_.size());
    collectContacts();
}

void Sweeper::prefetchActors(std::span<const Ask> asks) const {
    const auto forEachSide = [&](auto ofAttacker, auto ofTarget) {
        for (const Ask& ask : asks) {
            ofAttacker(sim_->actors[strikes_[ask.strike].actor]);
            if (ask.target != kNone) ofTarget(sim_->actors[ask.target]);
        }
    };
    forEachSide(prefetchAttacker, [&](const Actor& target) {
        prefetchTarget(target);
        prefetchLine(&firstTargetPath_[sim_->indexOf(target)]);
    });
    forEachSide(prefetchAttackersLists, prefetchTargetsLists);
}

void Sweeper::traceStrokes(std::span<const Ask> asks) {
    for (const Ask& ask : asks) {
        Strike& strike = strikes_[ask.strike];
        const Actor& actor = sim_->actors[strike.actor];
        Stroke stroke{&strike,
                      &sim_->shapes[strike.shapes],
                      ask,
                      std::max(ask.from, strike.from),
                      std::min(strike.to, options_.to),
                      kNone,
                      {},
                      {}};
        if (stroke.from >= stroke.to) continue;
        Ticks from = stroke.from;
        if (stroke.set->perFrame) {
            from = actor.timeline.lastJump(strike.tracedFrom, stroke.to - 1);
            stroke.from = stroke.to - 1;
        }
        std::uint64_t parts = kAllParts;
        if (stroke.set->perFrame || stroke.set->fromEye) {
            stroke.path = addPath(paths_, actor, *stroke.set, from, stroke.to);
        } else if (!strokes_.empty() && strokes_.back().strike == &strike &&
                   strokes_.back().from == from) {
            stroke.path = strokes_.back().path;
        } else {
            stroke.path =
                replayPath(actor, strike.shapes, from, stroke.to, {.vetted = strike.vetted}, parts);
        }
        strokes_.push(stroke);
    }
    paths_.build();
    if (memory_->failed) return;
    for (Stroke& stroke : strokes_) {
        noteFaults(*stroke.strike, stroke.strike->actor, stroke.path);
        if (stroke.ask.target != kNone && !stroke.set->perFrame) continue;
        const Piece* piece = paths_.first(stroke.path);
        stroke.origin = piece->origin;
        for (; piece; piece = paths_.after(*piece))
            stroke.reach.add(paths_.bounds(*piece).moved(piece->origin - stroke.origin));
        stroke.reach = stroke.reach.grown(kMargin);
        if (stroke.ask.target == kNone && !options_.evenAsleep) {
            stroke.strike->origin = stroke.origin;
            stroke.strike->reach = stroke.reach;
        }
    }
}

void Sweeper::noteFaults(Strike& strike, int actor, int path) {
    if (paths_.hasStandIn(path)) misposed.push(actor);
    if (paths_.pieceCount(path) > kManyPieces) strike.rough = metRoughPath = true;
}

bool Sweeper::comesNear(const Stroke& stroke, const Grid::Item& item) const {
    if (stroke.set->perFrame || paths_.pieceCount(stroke.path) == 1) return true;
    for (const Piece* piece = paths_.first(stroke.path); piece; piece = paths_.after(*piece)) {
        if (Grid::overlaps(item, piece->origin, paths_.bounds(*piece).grown(kMargin))) return true;
    }
    return false;
}

void Sweeper::findTargets(int index) {
    const Stroke& stroke = strokes_[index];
    const Beat& beat = sim_->beat;
    if (stroke.ask.target != kNone) {
        meet(index, sim_->actors[stroke.ask.target]);
        return;
    }
    beat.footprints.forEachNear(stroke.origin, stroke.reach, [&](int slot) {
        const Grid::Item item = beat.plannedBounds(slot);
        if (!Grid::overlaps(item, stroke.origin, stroke.reach)) return;
        const bool outdated =
            !beat.replanned.empty() && sim_->actors[slot].notes.replannedAt >= beat.begin;
        if (!outdated && comesNear(stroke, item)) meet(index, sim_->actors[slot]);
    });
    for (const Grid::Item& item : beat.replanned) {
        if (Grid::overlaps(item, stroke.origin, stroke.reach)) meet(index, sim_->actors[item.id]);
    }
}

void Sweeper::meet(int index, const Actor& target) {
    const Stroke& stroke = strokes_[index];
    const Strike& strike = *stroke.strike;
    const Actor& attacker = sim_->actors[strike.actor];
    if (!mayMeet(*sim_, strike, target) || !target.live) return;
    if (strike.clashes() && !stroke.set->fromEye) meetBlades(index, target);
    if (target.fighter.dead() && target.notes.firstInput == kNone && !options_.evenAsleep) return;

    Ticks from = std::max(stroke.from, target.spawnedAt);
    if (const Mark* mark =
            options_.evenAsleep ? nullptr : attacker.mark(strike.swing, sim_->idOf(target))) {
        const Swing* swing = attacker.fighter.swing(strike.swing);
        if (swing)
            from = std::max(from, attacker.fighter.clockOf(*swing).timeOf(mark->asleepUntil));
    }
    if (from >= stroke.to) return;
    const Ticks delay = &target == &attacker ? 0 : strike.viewDelay;
    const bool bodyOnly = strike.profile != kNone && !sim_->profiles[strike.profile].complex;
    const ShapeSet& set = bodyOnly ? target.rig().body : target.rig().hurt;
    const Meeting meeting{index,
                          sim_->indexOf(target),
                          ContactKind::actor,
                          &set,
                          pathOf(target, set, delay, stroke.ask.parts, stroke.ask.vetted),
                          from,
                          stroke.to,
                          kNone,
                          0};
    meetings_.push(meeting);
    if (&target != &attacker) meetGuards(meeting, target, delay);
}

void Sweeper::meetGuards(const Meeting& meeting, const Actor& target, Ticks delay) {
    const Array<LookKey>& looks = target.timeline.looks;
    const int first = keyIndexAt(looks, meeting.from - delay);
    for (int i = first; i < looks.size(); ++i) {
        for (const Guard& guard : looks[i].look.guards) {
            if (guard.shapes == kNone) continue;
            Meeting guarded = meeting;
            guarded.kind = ContactKind::guard;
            guarded.guard = guard.shapes;
            guarded.set = &sim_->shapes[guard.shapes];
            if (i > first) guarded.from = looks[i].since + delay;
            if (i + 1 < looks.size()) guarded.to = std::min(meeting.to, looks[i + 1].since + delay);
            if (guarded.from >= guarded.to) continue;
            guarded.path = pathOf(target, *guarded.set, delay, kAllParts, false);
            meetings_.push(guarded);
        }
    }
}

void Sweeper::meetBlades(int index, const Actor& target) {
    const Stroke& stroke = strokes_[index];
    const Actor& attacker = sim_->actors[stroke.strike->actor];
    // Each blade finds the other. One of them is enough.
    if (attacker.rank >= target.rank) return;
    for (int i = target.notes.firstStrike; i < target.notes.strikeEnd; ++i) {
        const Strike& theirs = strikes_[i];
        const ShapeSet& set = sim_->shapes[theirs.shapes];
        const Ticks from = std::max(stroke.from, theirs.from);
        const Ticks to = std::min(stroke.to, theirs.to);
        if (!theirs.clashes() || set.fromEye || from >= to || !mayMeet(*sim_, theirs, attacker))
            continue;
        meetings_.push({index, theirs.actor, ContactKind::clash, &set,
                        addPath(paths_, target, set, from, to), from, to, kNone, theirs.window});
    }
}

int Sweeper::pathOf(const Actor& target, const ShapeSet& set, Ticks delay, std::uint64_t parts,
                    bool vetted) {
    const int actor = sim_->indexOf(target);
    for (int i = firstTargetPath_[actor]; i != kNone; i = targetPaths_[i].next) {
        const TargetPath& known = targetPaths_[i];
        if (known.set == &set && known.delay == delay && known.vetted == vetted &&
            (parts & ~known.parts) == 0)
            return known.path;
    }
    const Ticks from = std::max(options_.from, target.spawnedAt);
    const View view{delay, sim_->rewindFrom, vetted};
    const bool mayReplay = &set == &target.rig().hurt;
    const int path = mayReplay ? replayPath(target, kNone, from, options_.to, view, parts)
                               : addPath(paths_, target, set, from, options_.to, view);
    if (targetPaths_.push({actor, &set, delay, mayReplay ? parts : kAllParts, vetted, path,
                           firstTargetPath_[actor]}))
        firstTargetPath_[actor] = targetPaths_.size() - 1;
    return path;
}

int Sweeper::replayPath(const Actor& actor, int shapes, Ticks from, Ticks to, View view,
                        std::uint64_t& parts) {
    const Chain& chain = shapes == kNone ? actor.rig().hurt.chain : sim_->shapes[shapes].chain;
    const int path = paths_.begin(chain, actor.rig().def->scale, actor.scale);
    bool whole = true;
    for (Ticks time = from; time < to && path != kNone;) {
        Span span = actor.timeline.seenSpanAt(view.vetted ? Source::vettedBones : Source::bones,
                                              time, view.delay, view.oldest);
        time = span.end = std::min(span.end, to);
        const bool isPlain = span.plainClip != kNone && span.yaw.rate == 0 &&
                             actor.scale <= ClipCurves::kLargestScale;
        const Outline* outline =
            isPlain ? outlines_->find(*sim_, actor.rigIndex, span.plainClip, shapes) : nullptr;
        if (outline && !outline->curves().empty()) {
            paths_.replay(span, outline->curves(), parts);
            whole = false;
        } else {
            paths_.add(span);
        }
    }
    if (whole) parts = kAllParts;
    return path;
}

}  // namespace riposte::detail
