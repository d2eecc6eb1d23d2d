// Each fighter is one loose box in the broad phase, moved only when the fighter leaves it. Live
// blades are posed, and find candidates there. A candidate that the swing has not hit yet, and
// whose own turned box the blade enters, has its limbs posed once. Limbs whose boxes meet a
// sub-step's get a straight cast.
#include "peer_engine.h"

#include <array>

#include "peer_bounds.h"
#include "peer_poser.h"

namespace riposte::bench {
namespace {

constexpr float kStepSeconds = 1.0F / kStepsPerSecond;

/// How far ahead of a runner its box in the broad phase reaches, in steps.
constexpr float kStepsOfSlack = 8;

struct LiveSwing {
    int index = 0;
    std::vector<int> victims;
};

/// A live strike capsule, through one step.
struct Blade {
    int path = 0;
    int fromSlice = 0;
    int toSlice = 0;
    float radius = 0;
    std::array<std::pair<Vec3, Vec3>, kSubSteps + 1> ends;
    std::array<Box, kSubSteps> swept;
    Box bounds;
};

struct Candidate {
    int swing = 0;  ///< Among the live ones.
    int target = 0;
};

/// A turning capsule can only be cast straight: it is held as it lies half way.
MovingCapsule straightened(const std::pair<Vec3, Vec3>& from, const std::pair<Vec3, Vec3>& to,
                           float radius) {
    const Vec3 travel = ((to.first - from.first) + (to.second - from.second)) * 0.5F;
    return {(from.first + to.first - travel) * 0.5F, (from.second + to.second - travel) * 0.5F,
            radius, travel};
}

Box around(const std::pair<Vec3, Vec3>& from, const std::pair<Vec3, Vec3>& to, float radius) {
    return Box{lowest(lowest(from.first, from.second), lowest(to.first, to.second)),
               highest(highest(from.first, from.second), highest(to.first, to.second))}
        .grown(radius);
}

class PeerEngine final : public Engine {
public:
    PeerEngine(const Battle& battle, const EngineOptions& options, MakePhysics makePhysics)
        : battle_(&battle), poses_(options.poses), bounds_(battle.kit()), poser_(battle, options) {
        for (int index = 0; index < std::ssize(battle.fighters()); ++index) {
            const Fighter& fighter = battle.fighters()[index];
            places_.push_back(battle.placeAt(index, 0));
            runners_.push_back({places_.back() - Position{}, fighter.velocity});
            facings_.push_back(Facing::ofYaw(fighter.yaw));
            const Box shape = bounds_.facing(facings_.back());
            const Vec3 ahead = fighter.velocity * (kStepsOfSlack * kStepSeconds);
            Box slack{{}, {}};
            slack.add(ahead);
            slacks_.push_back(slack.grown(0.001F));
            shapes_.push_back({shape.lo + slacks_.back().lo, shape.hi + slacks_.back().hi});
            anchors_.push_back(runners_.back().at);
            bodies_.push_back(shapes_.back().moved(anchors_.back()));
        }
        limbPaths_.resize(runners_.size(), kNotPosed);
        physics_ = makePhysics(bodies_);
    }

    void step(const StepInput& input, std::vector<Hit>& hits) override {
        stepStart_ = input.step * kSubSteps;
        if (poses_ == Poses::host) {
            followHost(input);
        } else {
            followScript(input);
        }
        moveBodies();
        for (const int index : input.cues->opening) live_.push_back({index});

        poser_.beginStep(input);
        poseBlades();
        findCandidates();
        poser_.build();
        for (const Candidate& candidate : candidates_) {
            if (!strikes(blades_[candidate.swing], limbPaths_[candidate.target])) continue;
            live_[candidate.swing].victims.push_back(candidate.target);
            hits.push_back({live_[candidate.swing].index, candidate.target});
        }

        for (const Candidate& candidate : candidates_) limbPaths_[candidate.target] = kNotPosed;
        std::erase_if(live_, [&](const LiveSwing& swing) {
            return battle_->swings()[swing.index].closes <= stepStart_ + kSubSteps;
        });
    }

private:
    static constexpr int kNotPosed = -1;

    void followHost(const StepInput& input) {
        for (std::size_t i = 0; i < runners_.size(); ++i) {
            const Position& from = input.before.placements[i].at;
            const Placement& to = input.after.placements[i];
            runners_[i].at = from - Position{};
            runners_[i].velocity = to.placeCut ? Vec3{} : (to.at - from) * kStepsPerSecond;
        }
    }

    void followScript(const StepInput& input) {
        for (const int fighter : input.wrapping)
            places_[fighter] = battle_->placeAt(fighter, input.step);
        for (std::size_t i = 0; i < runners_.size(); ++i) {
            runners_[i].at = places_[i] - Position{};
            places_[i] = places_[i] + runners_[i].velocity * kStepSeconds;
        }
        for (const int index : input.cues->starting) {
            const Swing& swing = battle_->swings()[index];
            Runner& runner = runners_[swing.fighter];
            runner.attack = swing.move;
            runner.attackStart = swing.start;
            runner.attackEnd = swing.start + battle_->kit().moves()[swing.move].length;
        }
    }

    void moveBodies() {
        moved_.clear();
        for (std::size_t i = 0; i < runners_.size(); ++i) {
            const Vec3 end = runners_[i].at + runners_[i].velocity * kStepSeconds;
            if (slacks_[i].overlaps({end - anchors_[i], end - anchors_[i]})) continue;
            anchors_[i] = runners_[i].at;
            bodies_[i] = shapes_[i].moved(anchors_[i]);
            moved_.push_back(static_cast<int>(i));
        }
        physics_->moveBodies(bodies_, moved_);
    }

    void poseBlades() {
        blades_.resize(live_.size());
        for (std::size_t i = 0; i < live_.size(); ++i) {
            const Swing& swing = battle_->swings()[live_[i].index];
            Blade& blade = blades_[i];
            blade.fromSlice = std::max(swing.opens - stepStart_, 0);
            blade.toSlice = std::min(swing.closes - stepStart_, kSubSteps);
            blade.radius = battle_->kit().moves()[swing.move].strike.radius;
            blade.path = poser_.addStrike(swing.fighter, runners_[swing.fighter], swing.move,
                                          blade.fromSlice, blade.toSlice);
        }
        poser_.build();
        for (Blade& blade : blades_) {
            poser_.forEachPiece(blade.path, [&](const detail::Piece& piece, int from, int to) {
                const CapsulePath path = poser_.path(piece, 0);
                for (int slice = from; slice <= to; ++slice) blade.ends[slice] = path.ends(slice);
            });
            blade.bounds = {};
            for (int slice = blade.fromSlice; slice < blade.toSlice; ++slice) {
                blade.swept[slice] = around(blade.ends[slice], blade.ends[slice + 1], blade.radius);
                blade.bounds.add(blade.swept[slice]);
            }
        }
    }

    void findCandidates() {
        candidates_.clear();
        for (int i = 0; i < std::ssize(live_); ++i) {
            const int attacker = battle_->swings()[live_[i].index].fighter;
            found_.clear();
            physics_->findBodies(blades_[i].bounds, found_);
            for (const int target : found_) {
                if (target == attacker || std::ranges::count(live_[i].victims, target) > 0 ||
                    !entersBox(blades_[i], target))
                    continue;
                candidates_.push_back({i, target});
                if (limbPaths_[target] == kNotPosed)
                    limbPaths_[target] = poser_.addLimbs(target, runners_[target]);
            }
        }
    }

    /// With clips the moment's own box is known. A host's poses could be any.
    [[nodiscard]] const Box& boxOf(int fighter) const {
        const Runner& runner = runners_[fighter];
        const auto inStep = [&](int slice) {
            return slice > stepStart_ && slice < stepStart_ + kSubSteps;
        };
        if (poses_ == Poses::host || inStep(runner.attackStart) || inStep(runner.attackEnd))
            return bounds_.always();
        return bounds_.forStep(poser_.playingAt(fighter, runner, stepStart_));
    }

    /// In the target's frame, by where the blade is at first, half way and at last.
    [[nodiscard]] bool entersBox(const Blade& blade, int target) const {
        constexpr float kBulge = 0.04F;  // Metres by which an arc leaves those chords, at most.
        const Runner& runner = runners_[target];
        Box swept;
        for (const int slice :
             {blade.fromSlice, (blade.fromSlice + blade.toSlice) / 2, blade.toSlice}) {
            const Vec3 at = runner.at + runner.velocity * (static_cast<float>(slice) *
                                                           (kStepSeconds / kSubSteps));
            swept.add(facings_[target].toActor(blade.ends[slice].first - at));
            swept.add(facings_[target].toActor(blade.ends[slice].second - at));
        }
        return swept.grown(blade.radius + kBulge).overlaps(boxOf(target));
    }

    /// Looks for the earliest touch, as a game must to know which limb was hit.
    bool strikes(const Blade& blade, int limbsPath) {
        const std::vector<Capsule>& limbs = battle_->kit().hurtboxes();
        CastHit first;
        int firstSlice = blade.toSlice;
        poser_.forEachPiece(limbsPath, [&](const detail::Piece& piece, int from, int to) {
            from = std::max(from, blade.fromSlice);
            to = std::min(to, firstSlice);
            Box swept;
            for (int slice = from; slice < to; ++slice) swept.add(blade.swept[slice]);
            if (!swept.overlaps(poser_.bounds(piece))) return;

            for (int limb = 0; limb < std::ssize(limbs); ++limb) {
                const Box limbBounds = poser_.bounds(piece, limb);
                if (!swept.overlaps(limbBounds)) continue;
                const CapsulePath path = poser_.path(piece, limb);
                for (int slice = from; slice < to && slice <= firstSlice; ++slice) {
                    if (!blade.swept[slice].overlaps(limbBounds)) continue;
                    const auto start = path.ends(slice);
                    const auto end = path.ends(slice + 1);
                    if (!blade.swept[slice].overlaps(around(start, end, limbs[limb].radius)))
                        continue;
                    CastHit hit = slice == firstSlice ? first : CastHit{};
                    if (physics_->cast(
                            straightened(blade.ends[slice], blade.ends[slice + 1], blade.radius),
                            straightened(start, end, limbs[limb].radius), hit)) {
                        first = hit;
                        firstSlice = slice;
                    }
                }
            }
        });
        return firstSlice < blade.toSlice;
    }

    const Battle* battle_;
    Poses poses_;
    PeerBounds bounds_;
    PeerPoser poser_;
    std::unique_ptr<Physics> physics_;
    int stepStart_ = 0;  ///< In slices.

    // By fighter.
    std::vector<Runner> runners_;
    std::vector<Position> places_;  ///< With clips. A sum of steps in floats would drift.
    std::vector<Facing> facings_;
    std::vector<Box> shapes_;  ///< Its box in the broad phase, around its anchor.
    std::vector<Box> slacks_;  ///< Where it may stand, from its anchor, and stay in that box.
    std::vector<Vec3> anchors_;
    std::vector<Box> bodies_;
    std::vector<int> limbPaths_;

    std::vector<LiveSwing> live_;
    std::vector<Blade> blades_;  ///< One for each live swing.
    std::vector<Candidate> candidates_;
    std::vector<int> moved_;
    std::vector<int> found_;
};

}  // namespace

std::unique_ptr<Engine> makePeer(const Battle& battle, const EngineOptions& options,
                                 MakePhysics makePhysics) {
    return std::make_unique<PeerEngine>(battle, options, makePhysics);
}

}  // namespace riposte::bench
