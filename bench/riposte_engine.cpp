// Riposte, through its public API alone.
#include <string>

#include "engine.h"
#include "peer_bounds.h"
#include "require.h"
#include "riposte/world.h"
#include "scenes/thread_pool.h"
#include "terrain.h"

namespace riposte::bench {
namespace {

constexpr std::size_t kLoansAtOnce = 128;

Library libraryFor(const Battle& battle, Twist twist) {
    if (twist == Twist::level) return withTerrain(battle);
    if (twist != Twist::lunge) return battle.kit().library();
    CombatDef def = battle.kit().library().def();
    for (auto& [name, action] : def.actions) action.lunge = true;
    return require(Library::build(def));
}

class RiposteEngine final : public Engine {
public:
    RiposteEngine(const Battle& battle, const EngineOptions& options)
        : battle_(&battle),
          poses_(options.poses),
          twist_(options.twist),
          copies_(options.copyPoses),
          pool_(options.threads),
          world_(createWorld(options)) {
        for (int index = 0; index < std::ssize(battle.fighters()); ++index) spawn(index);
        if (poses_ == Poses::host) prepareLoans(options.threads);
        if (twist_ == Twist::level) require(world_.addPiece({.mesh = kTerrain}));
    }

    void prepare(const StepInput& input) override {
        if (twist_ != Twist::save && twist_ != Twist::restore) return;
        std::vector<Hit> hits;
        fight(input, hits);
        snapshot_.resize(world_.snapshotSize());
        if (twist_ == Twist::restore) require(world_.save(snapshot_));
    }

    [[nodiscard]] std::optional<std::uint64_t> hash() const override { return world_.hash(); }

    void step(const StepInput& input, std::vector<Hit>& hits) override {
        if (twist_ == Twist::save) {
            require(world_.save(snapshot_));
        } else if (twist_ == Twist::restore) {
            require(world_.restore(snapshot_));
        } else {
            fight(input, hits);
        }
    }

private:
    struct Cue {
        Swing swing;
        WindowId window;
    };

    void fight(const StepInput& input, std::vector<Hit>& hits) {
        if (poses_ == Poses::host) {
            givePoses(input);
        } else {
            giveActions(input);
        }
        require(world_.step(secondsOf(kSubSteps)));
        for (const Event& event : world_.events()) {
            if (event.kind == EventKind::hit) {
                hits.push_back({firstSwing_[event.actor.index] + static_cast<int>(event.swing) - 1,
                                fighterOf_[event.target.index]});
            } else if (event.kind == EventKind::refused || event.kind == EventKind::warning) {
                throw std::runtime_error("Riposte left the script: " + std::string(event.message) +
                                         std::string(nameOf(event.reason)));
            }
        }
    }

    World createWorld(const EngineOptions& options) {
        const WorldSettings settings{
            .beat = poses_ == Poses::host ? 0.0 : kStepsPerSecond,
            .apply = {.health = false, .interrupt = false, .hitStop = false, .launch = false}};
        return require(World::create(libraryFor(*battle_, twist_),
                                     {.settings = settings,
                                      .simd = options.simd,
                                      .jobs = options.threads > 1 ? &pool_ : nullptr}));
    }

    void spawn(int index) {
        const Fighter& fighter = battle_->fighters()[index];
        const bool hostMoves = poses_ == Poses::host;
        const bool walks = twist_ == Twist::level || twist_ == Twist::lunge;
        const Movement ownWay = walks ? Movement::walking : Movement::kinematic;
        // From 50 to 200 ms, as players' are.
        const double delay = twist_ == Twist::rewind ? 0.05 + 0.001 * (index * 37 % 151) : 0;
        const ActorId actor =
            require(world_.spawn({.key = std::to_string(index),
                                  .rig = Kit::kRig,
                                  .at = battle_->placeAt(index, 0),
                                  .yaw = fighter.yaw,
                                  .movement = hostMoves ? Movement::host : ownWay,
                                  .velocity = hostMoves ? Vec3{} : fighter.velocity,
                                  .weapons = {{"right", Kit::kWeapon}},
                                  .viewDelay = delay,
                                  .idlePhase = secondsOf(fighter.runPhase)}));
        if (hostMoves) {
            require(world_.setPose(actor, 0, battle_->kit().pose(battle_->playingAt(index, 0))));
        }
        actors_.push_back(actor);
        windows_.push_back({actor});
        if (fighterOf_.size() <= actor.index) fighterOf_.resize(actor.index + 1);
        fighterOf_[actor.index] = index;
        firstSwing_.resize(fighterOf_.size());
        firstSwing_[actor.index] = fighter.swings.empty() ? 0 : fighter.swings.front();
    }

    /// With the box that the peers have, and from the buffers that they read.
    void prepareLoans(int threads) {
        const std::span<const int> needed = require(world_.neededBones(actors_[0]));
        if (needed.back() != std::ssize(needed) - 1 || !std::ranges::is_sorted(needed))
            throw std::runtime_error("the host's poses are not laid out as neededBones says");
        lentBones_ = needed.size();
        for (const Fighter& fighter : battle_->fighters()) yaws_.push_back(fighter.yaw);
        const Box box = PeerBounds(battle_->kit()).always();
        lent_.assign(threads > 1 ? actors_.size() : kLoansAtOnce, {.low = box.lo, .high = box.hi});
    }

    void writeLoans(const HostFrame& frame, std::size_t fighter, std::span<LentPose> loans) const {
        const std::size_t bones = battle_->kit().model().bones.size();
        for (LentPose& loan : loans) {
            const Placement& placement = frame.placements[fighter];
            loan.actor = actors_[fighter];
            loan.at = placement.at;
            loan.yaw = yaws_[fighter];
            loan.bones = {frame.bones.data() + fighter * bones, lentBones_};
            loan.placeCut = placement.placeCut;
            loan.poseCut = placement.poseCut;
            ++fighter;
        }
    }

    void lendPoses(const HostFrame& frame, double time) {
        const auto partAt = [this](std::size_t place, std::size_t fighter) {
            return std::span(lent_.data() + place,
                             std::min(kLoansAtOnce, actors_.size() - fighter));
        };
        if (pool_.threads() == 1) {
            // A short list stays in the cache.
            for (std::size_t first = 0; first < actors_.size(); first += kLoansAtOnce) {
                writeLoans(frame, first, partAt(0, first));
                require(world_.lendPoses(time, partAt(0, first)));
            }
            return;
        }
        // Only a long one is shared among threads, and a game would write it on those too.
        const auto parts = static_cast<int>((actors_.size() + kLoansAtOnce - 1) / kLoansAtOnce);
        pool_.runEach(parts, [&](int part) {
            const std::size_t first = kLoansAtOnce * static_cast<std::size_t>(part);
            writeLoans(frame, first, partAt(first, first));
        });
        require(world_.lendPoses(time, lent_));
    }

    void copyPoses(const HostFrame& frame, double time) {
        for (std::size_t i = 0; i < actors_.size(); ++i) {
            const Placement& placement = frame.placements[i];
            require(world_.place(actors_[i], time, placement.at, yaws_[i], placement.placeCut));
            require(world_.setPose(actors_[i], time, frame.pose(i), {.cut = placement.poseCut}));
        }
    }

    /// In a loop of their own, as in the peers, so that the waits for the game's memory overlap.
    std::span<const Cue> lookUp(std::span<const int> cues) {
        cued_.clear();
        for (const int index : cues) {
            const Swing& swing = battle_->swings()[index];
            cued_.push_back({swing, windows_[swing.fighter]});
        }
        return cued_;
    }

    void givePoses(const StepInput& input) {
        const double time = secondsOf((input.step + 1) * kSubSteps);
        if (copies_) {
            copyPoses(input.after, time);
        } else {
            lendPoses(input.after, time);
        }
        for (const auto& [swing, last] : lookUp(input.cues->opening)) {
            windows_[swing.fighter] = require(world_.open(
                last.actor, battle_->kit().moves()[swing.move].window, secondsOf(swing.opens)));
        }
        for (const auto& [swing, window] : lookUp(input.cues->closing))
            require(world_.close(window, secondsOf(swing.closes)));
    }

    void giveActions(const StepInput& input) {
        for (const int fighter : input.wrapping) {
            require(world_.teleport(actors_[fighter], battle_->placeAt(fighter, input.step)));
        }
        for (const auto& [swing, last] : lookUp(input.cues->starting)) {
            require(world_.start(last.actor, battle_->kit().moves()[swing.move].action,
                                 secondsOf(swing.start)));
        }
    }

    const Battle* battle_;
    Poses poses_;
    Twist twist_;
    bool copies_;
    scenes::ThreadPool pool_;
    World world_;
    std::vector<ActorId> actors_;
    std::vector<int> fighterOf_;     ///< By the index of an actor's handle.
    std::vector<int> firstSwing_;    ///< Likewise. A fighter's swings are numbered in a row.
    std::vector<WindowId> windows_;  ///< Each fighter's last. It names the actor from the start.
    std::vector<Cue> cued_;
    std::vector<std::byte> snapshot_;
    std::vector<double> yaws_;
    std::vector<LentPose> lent_;
    std::size_t lentBones_ = 0;  ///< The first of the model's.
};

}  // namespace

std::unique_ptr<Engine> makeRiposte(const Battle& battle, const EngineOptions& options) {
    return std::make_unique<RiposteEngine>(battle, options);
}

}  // namespace riposte::bench
