#include "scenes/animator.h"

namespace riposte::scenes {

Result<Animator> Animator::create(const Scene& scene, WorldDef def, double longestStep) {
    // The twin is up to a step and a beat past the end of the step whose start is read.
    const double beat = def.settings.value_or(scene.library.def().world).beat;
    def.history = 3 * longestStep + (beat > 0 ? 2 / beat : 0);
    Result<Stage> twin = stageScene(scene, def, Removal::retire);
    if (!twin) return twin.status();

    Animator animator(std::move(*twin));
    for (const auto& [key, actor] : animator.twin_.actors) {
        const Result<ActorState> state = animator.twin_.world.state(actor);
        if (!state) return state.status();
        const auto& model = scene.library.def().rigs.at(std::string(state->rig)).model;
        if (!model || model->bones.empty()) continue;
        animator.puppets_.push_back({key, actor, std::vector<Transform>(model->bones.size())});
    }
    return animator;
}

Status Animator::pose(Stage& stage, Ticks from, Ticks to) {
    // A jump at `to` belongs to the beat that starts there, so the twin must be past it.
    while (toTicks(twin_.world.simulated()) <= to) {
        const double least = toSeconds(to + 1) - twin_.world.now();
        constexpr double kShortest = 1e-4;
        Status stepped = twin_.world.step(std::max({least, toSeconds(to - from), kShortest}));
        if (!stepped) return stepped;
    }
    for (Puppet& puppet : puppets_) {
        if (Status posed = poseOne(stage, puppet, from, to); !posed) return posed;
    }
    return {};
}

Status Animator::poseOne(Stage& stage, Puppet& puppet, Ticks from, Ticks to) {
    const ActorId actor = stage.actors.at(puppet.key);
    if (!stage.world.contains(actor)) return {};
    const auto jumps = twin_.world.jumps(puppet.twin, toSeconds(from), toSeconds(to));
    if (!jumps) return jumps.status();

    Status status;
    const auto give = [&](Ticks time, bool cut) {
        if (!status || time <= puppet.posed) return;
        puppet.posed = time;
        status = twin_.world.readPose(puppet.twin, toSeconds(time), puppet.bones);
        if (status)
            status = stage.world.setPose(actor, toSeconds(time), puppet.bones, {.cut = cut});
    };
    give(from, false);
    for (const double jump : *jumps) {
        give(toTicks(jump) - 1, false);
        give(toTicks(jump), true);
    }
    give(to, false);
    return status;
}

}  // namespace riposte::scenes
