#include "scenes/stage.h"

#include <set>
#include <utility>

namespace riposte::scenes {
namespace {

class Prompter {
public:
    Prompter(Stage& stage, Removal removal) : stage_(stage), removal_(removal) {}

    Status queue(const Command& command) {
        if (retired_.contains(command.actor)) return {};
        World& world = stage_.world;
        const ActorId actor = stage_.actors.at(command.actor);
        const std::string& name = command.name;
        const double t = command.t;
        switch (command.verb) {
            case Verb::start: return world.start(actor, name, t);
            case Verb::press: return world.press(actor, name, t);
            case Verb::release: return world.release(actor, name, t);
            case Verb::cancel: return world.cancel(actor, t);
            case Verb::open: return open(actor, command);
            case Verb::close: return world.close(windows_[{command.actor, name}], t);
            case Verb::equip: return world.equip(actor, command.slot, name, t);
            case Verb::stance: return world.setStance(actor, name, t);
            case Verb::velocity: return world.setVelocity(actor, command.velocity, t);
            case Verb::yaw: return world.aim(actor, command.degrees, std::nullopt, t);
            case Verb::pitch: return world.aim(actor, std::nullopt, command.degrees, t);
            case Verb::teleport: return world.teleport(actor, command.to, t);
            case Verb::trace: return world.trace(actor, name, command.on, command.damageRow, t);
            case Verb::addTag: return world.addTag(actor, name, t);
            case Verb::removeTag: return world.removeTag(actor, name, t);
            case Verb::lock: return world.lock(actor, name, t);
            case Verb::switchTarget: return world.switchTarget(actor, command.side, t);
            case Verb::unlock: return world.unlock(actor, t);
            case Verb::remove: return remove(actor, command);
        }
        return {ErrorCode::invalidArgument, "unknown verb"};
    }

private:
    Status open(ActorId actor, const Command& command) {
        const Result<WindowId> window = stage_.world.open(actor, command.window, command.t);
        if (window) windows_[{command.actor, command.name}] = *window;
        return window.status();
    }

    Status remove(ActorId actor, const Command& command) {
        if (removal_ == Removal::remove) return stage_.world.remove(actor, command.t);
        retired_.insert(command.actor);
        const Status cancelled = stage_.world.cancel(actor, command.t);
        return cancelled ? stage_.world.addTag(actor, "State.Dead", command.t) : cancelled;
    }

    Stage& stage_;
    Removal removal_;
    std::map<std::pair<std::string, std::string>, WindowId> windows_;  ///< By actor and id.
    std::set<std::string> retired_;
};

}  // namespace

Result<Stage> stageScene(const Scene& scene, const WorldDef& def, Removal removal) {
    Result<World> world = World::create(scene.library, def);
    if (!world) return world.status();
    Stage stage{std::move(*world)};
    for (const ScenePiece& piece : scene.level) {
        const Result<PieceId> added = stage.world.addPiece(piece.def);
        if (!added) return piece.origin.locate(added.status());
    }
    for (const SceneActor& actor : scene.actors) {
        const Result<ActorId> spawned = stage.world.spawn(actor.def);
        if (!spawned) return actor.origin.locate(spawned.status());
        stage.actors[actor.def.key] = *spawned;
    }
    Prompter prompter(stage, removal);
    for (const Command& command : scene.script) {
        const Status queued = prompter.queue(command);
        if (!queued) return command.origin.locate(queued);
    }
    return stage;
}

}  // namespace riposte::scenes
