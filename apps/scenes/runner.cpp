#include "scenes/runner.h"

#include <iterator>

#include "scenes/animator.h"
#include "scenes/stage.h"
#include "scenes/steps.h"

namespace riposte::scenes {
namespace {

WorldDef worldDefOf(const Scene& scene, const RunOptions& options) {
    WorldSettings settings = scene.library.def().world;
    settings.beat = options.beat.value_or(settings.beat);
    return {.settings = settings, .simd = options.simd, .jobs = options.jobs};
}

Status addEnding(Run& run, const World& world) {
    for (const ActorId actor : world.actors()) {
        const Result<ActorState> state = world.state(actor);
        if (!state) return state.status();
        Result<std::vector<std::string>> tags = world.tags(actor);
        if (!tags) return tags.status();
        run.records.push_back(stateRecord(world.now(), *state, std::move(*tags)));
    }
    run.hash = world.hash();
    run.records.push_back(endRecord(world.now(), run.hash));
    return {};
}

}  // namespace

Result<Run> runScene(const Scene& scene, const RunOptions& options) {
    const WorldDef def = worldDefOf(scene, options);
    Result<Stage> stage = stageScene(scene, def);
    if (!stage) return stage.status();
    World& world = stage->world;
    world.setExplain(options.explain);

    Steps steps(options.hz, scene.duration);
    std::optional<Animator> animator;
    if (options.hostPoses) {
        Result<Animator> created = Animator::create(scene, def, steps.longest());
        if (!created) return created.status();
        animator = std::move(*created);
    }

    Run run;
    // Kept apart, because the step decides which events they would otherwise come between.
    std::vector<Record> explanations;
    const auto collect = [&] {
        for (const Event& event : world.events()) run.records.push_back(recordOf(event));
        for (const Explanation& one : world.explanations()) explanations.push_back(recordOf(one));
    };
    while (!steps.done()) {
        const Ticks length = steps.advance();
        Status status =
            animator ? animator->pose(*stage, steps.now() - length, steps.now()) : Status();
        if (status) status = world.step(toSeconds(length));
        if (!status) return status;
        collect();
    }
    if (Status flushed = world.flush(); !flushed) return flushed;
    collect();

    std::ranges::move(explanations, std::back_inserter(run.records));
    if (Status ended = addEnding(run, world); !ended) return ended;
    return run;
}

bool hashIsSteady(const Scene& scene, const RunOptions& options) {
    return !options.hostPoses && worldDefOf(scene, options).settings->beat != 0;
}

}  // namespace riposte::scenes
