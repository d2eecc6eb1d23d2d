#include <algorithm>
#include <cmath>

#include "film/reel.h"
#include "review/rehearsal.h"
#include "review/tracks.h"
#include "scenes/stage.h"

namespace riposte::film {
namespace {

/// Frames a second. A scene is filmed at its own beat, if that lies between these.
constexpr double kSlowestRate = 30, kUsualRate = 60, kFastestRate = 120;
/// An action is filmed at kFastestRate or over, unless that would take more frames than this.
constexpr double kMostActionFrames = 1500;
/// m/s². It leaves a lunge under a millimetre, so that the film agrees with the reach map.
constexpr float kStoppingDead = 1e6F;

int framesIn(double seconds, double rate) {
    return 1 + std::max(static_cast<int>(std::ceil(seconds * rate - 1e-6)), 1);
}

/// A whole number of frames to each of the action's own, where there is room.
double rateFor(const ActionDef& action, double seconds) {
    const double own = action.fps * action.rate;
    const double most = std::min(kMostActionFrames / seconds, 1000.0);
    if (own > most) return most;
    return own * std::min(std::ceil(kFastestRate / own), std::floor(most / own));
}

/// At each frame, between the frames on either side.
std::vector<float> speedsOf(const std::vector<review::Track>& tracks, const Reel& reel) {
    std::vector<float> speeds(static_cast<std::size_t>(reel.frames));
    const auto distance = [](Position a, Position b) {
        return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
    };
    for (const review::Track& track : tracks) {
        const std::size_t count = std::min(track.ends.size(), speeds.size());
        for (std::size_t frame = 0; frame < count && count > 1; ++frame) {
            const std::size_t from = frame - std::min<std::size_t>(frame, 1);
            const std::size_t to = std::min(frame + 1, count - 1);
            const double metres =
                std::max(distance(track.ends[from].first, track.ends[to].first),
                         distance(track.ends[from].second, track.ends[to].second));
            speeds[frame] =
                std::max(speeds[frame],
                         static_cast<float>(metres * reel.rate / static_cast<double>(to - from)));
        }
    }
    return speeds;
}

}  // namespace

Result<std::string> filmScene(const Scene& scene, const ModelFiles& models,
                              const std::function<void(double done)>& onProgress) {
    const CombatDef& def = scene.library.def();
    const double beat = def.world.beat;
    Reel reel{.rate = beat >= kSlowestRate && beat <= kFastestRate ? beat : kUsualRate};
    reel.frames = framesIn(scene.duration, reel.rate);
    Result<scenes::Stage> stage = scenes::stageScene(scene, {.history = 2 / reel.rate});
    if (!stage) return stage.status();
    for (const SceneActor& actor : scene.actors) {
        reel.performers.push_back(cast(def, actor.def, scene.script, models, reel));
        reel.performers.back().id = stage->actors.at(actor.def.key);
    }
    reel.level = trianglesOf(def, scene.level);
    if (Status shot = shoot(stage->world, scene.duration, reel, onProgress); !shot) return shot;
    return jsonOf(reel);
}

std::set<std::string> modelsIn(const Scene& scene, const ModelFiles& models) {
    std::set<std::string> paths;
    for (const SceneActor& actor : scene.actors) {
        const Performer performer = cast(scene.library.def(), actor.def, scene.script, models, {});
        if (!performer.model.empty()) paths.insert(performer.model);
        for (const HeldWeapon& held : performer.weapons) paths.insert(held.model);
    }
    return paths;
}

Result<std::string> filmAction(const Library& library, std::span<const ScenePiece> level,
                               const ModelFiles& models, const review::Matchup& matchup,
                               const Spot& dummy) {
    const Result<review::Rehearsal> rehearsal = review::rehearse(library, matchup);
    if (!rehearsal) return rehearsal.status();
    const CombatDef& def = library.def();
    const ActionDef& action = def.actions.at(matchup.action);
    Reel reel{.rate = rateFor(action, rehearsal->length)};
    reel.frames = framesIn(rehearsal->length, reel.rate);
    const auto tracks = review::trackHitboxes(library, matchup, reel.rate);
    if (!tracks) return tracks.status();
    reel.action = {
        matchup, rehearsal->length * action.rate, action.rate, {}, speedsOf(*tracks, reel)};
    reel.level = trianglesOf(def, level);

    WorldSettings settings = def.world;
    settings.beat = reel.rate;
    settings.braking = kStoppingDead;
    settings.apply = {false, false, false, false};
    Result<World> world = World::create(library, {.settings = settings, .history = 2 / reel.rate});
    if (!world) return world.status();
    for (const ScenePiece& piece : level) {
        if (const Result<PieceId> added = world->addPiece(piece.def); !added)
            return piece.origin.locate(added.status());
    }
    std::array actors{rehearsal->attacker, ActorDef{.key = "dummy",
                                                    .rig = matchup.targetRig,
                                                    .at = {dummy.x, 0, dummy.z},
                                                    .yaw = dummy.yaw,
                                                    .movement = Movement::kinematic}};
    actors[0].key = "attacker";
    for (const ActorDef& actor : actors) {
        const Result<ActorId> spawned = world->spawn(actor);
        if (!spawned) return spawned.status();
        reel.performers.push_back(cast(def, actor, {}, models, reel));
        reel.performers.back().id = *spawned;
    }
    Status status = world->start(reel.performers[0].id, matchup.action);
    if (status) status = shoot(*world, rehearsal->length, reel);
    if (!status) return status;
    std::erase_if(reel.events,
                  [](const scenes::Record& event) { return event.text("event") == "lunge"; });
    return jsonOf(reel);
}

}  // namespace riposte::film
