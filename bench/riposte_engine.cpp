// Riposte, through its public API alone.
#include <string>

#include "engine.h"
#include "require.h"
#include "riposte/world.h"
#include "scenes/thread_pool.h"

namespace riposte::bench {
namespace {

class RiposteEngine final : public Engine {
public:
    RiposteEngine(const Battle& battle, const EngineOptions& options)
        : battle_(&battle),
          poses_(options.poses),
          pool_(options.threads),
          world_(createWorld(options)),
          windows_(battle.fighters().size()) {
        for (int index = 0; index < std::ssize(battle.fighters()); ++index) spawn(index);
    }

    void step(const StepInput& input, std::vector<Hit>& hits) override {
        if (poses_ == Poses::host) {
            givePoses(input);
        } else {
            giveActions(input);
        }
        require(world_.step(secondsOf(kSubSteps)));
        for (const Event& event : world_.events()) {
            if (event.kind == EventKind::hit) {
                const Fighter& attacker = battle_->fighters()[fighterOf_[event.actor.index]];
                hits.push_back(
                    {attacker.swings.at(event.swing - 1), fighterOf_[event.target.index]});
            } else if (event.kind == EventKind::refused || event.kind == EventKind::warning) {
                throw std::runtime_error("Riposte left the script: " + std::string(event.message) +
                                         std::string(nameOf(event.reason)));
            }
        }
    }

private:
    World createWorld(const EngineOptions& options) {
        const WorldSettings settings{
            .beat = poses_ == Poses::host ? 0.0 : kStepsPerSecond,
            .apply = {.health = false, .interrupt = false, .hitStop = false, .launch = false}};
        return require(World::create(battle_->kit().library(),
                                     {.settings = settings,
                                      .simd = options.simd,
                                      .jobs = options.threads > 1 ? &pool_ : nullptr}));
    }

    void spawn(int index) {
        const Fighter& fighter = battle_->fighters()[index];
        const bool hostMoves = poses_ == Poses::host;
        const ActorId actor =
            require(world_.spawn({.key = std::to_string(index),
                                  .rig = Kit::kRig,
                                  .at = battle_->placeAt(index, 0),
                                  .yaw = fighter.yaw,
                                  .movement = hostMoves ? Movement::host : Movement::kinematic,
                                  .velocity = hostMoves ? Vec3{} : fighter.velocity,
                                  .weapons = {{"right", Kit::kWeapon}},
                                  .idlePhase = secondsOf(fighter.runPhase)}));
        if (hostMoves) {
            require(world_.setPose(actor, 0, battle_->kit().pose(battle_->playingAt(index, 0))));
        }
        actors_.push_back(actor);
        if (fighterOf_.size() <= actor.index) fighterOf_.resize(actor.index + 1);
        fighterOf_[actor.index] = index;
    }

    void givePoses(const StepInput& input) {
        const double time = secondsOf((input.step + 1) * kSubSteps);
        for (std::size_t i = 0; i < actors_.size(); ++i) {
            const Placement& placement = input.after.placements[i];
            require(world_.place(actors_[i], time, placement.at, battle_->fighters()[i].yaw,
                                 placement.placeCut));
            require(
                world_.setPose(actors_[i], time, input.after.pose(i), {.cut = placement.poseCut}));
        }
        for (const int index : input.cues->opening) {
            const Swing& swing = battle_->swings()[index];
            windows_[swing.fighter] = require(world_.open(actors_[swing.fighter],
                                                          battle_->kit().moves()[swing.move].window,
                                                          secondsOf(swing.opens)));
        }
        for (const int index : input.cues->closing) {
            const Swing& swing = battle_->swings()[index];
            require(world_.close(windows_[swing.fighter], secondsOf(swing.closes)));
        }
    }

    void giveActions(const StepInput& input) {
        for (const int fighter : input.wrapping) {
            require(world_.teleport(actors_[fighter], battle_->placeAt(fighter, input.step)));
        }
        for (const int index : input.cues->starting) {
            const Swing& swing = battle_->swings()[index];
            require(world_.start(actors_[swing.fighter], battle_->kit().moves()[swing.move].action,
                                 secondsOf(swing.start)));
        }
    }

    const Battle* battle_;
    Poses poses_;
    scenes::ThreadPool pool_;
    World world_;
    std::vector<ActorId> actors_;
    std::vector<int> fighterOf_;  ///< By the index of an actor's handle.
    std::vector<WindowId> windows_;
};

}  // namespace

std::unique_ptr<Engine> makeRiposte(const Battle& battle, const EngineOptions& options) {
    return std::make_unique<RiposteEngine>(battle, options);
}

}  // namespace riposte::bench
