#include "peer_poser.h"

#include <numeric>
#include <stdexcept>

namespace riposte::bench {
namespace {

detail::Simd simdNamed(const std::string& name) {
    for (int i = 0; i < detail::kSimdCount; ++i) {
        const auto path = static_cast<detail::Simd>(i);
        if (detail::nameOf(path) == name) return path;
    }
    return detail::bestSimd();
}

/// Keeping every bone in the model's order lets the sampler read the host's poses where they lie.
detail::Skeleton wholeSkeleton(const Model& model) {
    std::vector<int> bones(model.bones.size());
    std::iota(bones.begin(), bones.end(), 0);
    detail::Skeleton skeleton(model, bones);
    if (skeleton.modelBone != bones)
        throw std::runtime_error("the fighter's bones are not depth first");
    return skeleton;
}

}  // namespace

PeerPoser::PeerPoser(const Battle& battle, const EngineOptions& options)
    : battle_(&battle),
      poses_(options.poses),
      skeleton_(wholeSkeleton(battle.kit().model())),
      limbs_(chainOf(battle.kit().hurtboxes())),
      builder_(memory_, simdNamed(options.simd)) {
    for (const Move& move : battle.kit().moves()) {
        strikes_.push_back(chainOf({&move.strike, 1}));
        clips_.emplace_back(battle.kit().model(), move.clip, skeleton_);
    }
}

detail::Chain PeerPoser::chainOf(std::span<const Capsule> capsules) {
    detail::Chain chain(memory_);
    for (const Capsule& capsule : capsules) {
        const std::array ends{chain.addAnchor({capsule.a.bone, capsule.a.offset}),
                              chain.addAnchor({capsule.b.bone, capsule.b.offset})};
        chain.addGroup(ends, capsule.radius);
    }
    if (!chain.finish(skeleton_, detail::kNone))
        throw std::runtime_error("the fighter branches too deeply");
    return chain;
}

void PeerPoser::beginStep(const StepInput& input) {
    input_ = &input;
    builder_.clear();
}

int PeerPoser::addStrike(int fighter, const Runner& runner, int move, int fromSlice, int toSlice) {
    return add(strikes_[move], fighter, runner, fromSlice, toSlice);
}

int PeerPoser::addLimbs(int fighter, const Runner& runner) {
    return add(limbs_, fighter, runner, 0, kSubSteps);
}

void PeerPoser::build() {
    builder_.build();
    if (memory_.failed) throw std::bad_alloc();
}

Playing PeerPoser::playingAt(int fighter, const Runner& runner, int slice) const {
    if (slice >= runner.attackStart && slice < runner.attackEnd) {
        return {runner.attack, slice - runner.attackStart};
    }
    return {kRun,
            (slice + battle_->fighters()[fighter].runPhase) % battle_->kit().moves()[kRun].length};
}

int PeerPoser::add(const detail::Chain& chain, int fighter, const Runner& runner, int fromSlice,
                   int toSlice) {
    const int path = builder_.begin(chain, 1, 1);
    const int stepStart = input_->step * kSubSteps;
    for (int from = fromSlice, to = 0; from < toSlice; from = to) {
        detail::Span span;
        to = toSlice;
        if (poses_ == Poses::host) {
            const HostFrame& end =
                input_->after.placements[fighter].poseCut ? input_->before : input_->after;
            span.pose = {input_->before.pose(fighter).data(), end.pose(fighter).data(), nullptr,
                         static_cast<double>(from) / kSubSteps, 1.0 / (kSubSteps * kSliceTicks)};
        } else {
            const Playing playing = playingAt(fighter, runner, stepStart + from);
            const auto stretch = clips_[playing.move].stretchAt(playing.slice * kSliceTicks);
            span.pose = stretch.poses;
            to = std::min(to, from + nearestSlice(stretch.end) - playing.slice);
            if (runner.attackStart > stepStart + from)
                to = std::min(to, runner.attackStart - stepStart);
        }
        span.begin = from * kSliceTicks;
        span.end = to * kSliceTicks;
        span.yaw.value = battle_->fighters()[fighter].yaw;
        span.origin =
            Position{} + (runner.at + runner.velocity * static_cast<float>(secondsOf(from)));
        span.velocity = runner.velocity;
        builder_.add(span);
    }
    return path;
}

CapsulePath PeerPoser::path(const detail::Piece& piece, int capsule) const {
    const detail::Chain& chain = builder_.chainOf(piece);
    const int first = chain.groups[capsule].first;
    const Vec3 origin = piece.origin - Position{};
    return {builder_.curve(piece, chain.groupPoints[first]).moved(origin),
            builder_.curve(piece, chain.groupPoints[first + 1]).moved(origin), piece.sAt(0),
            static_cast<float>(piece.pace() * kSliceTicks)};
}

}  // namespace riposte::bench
