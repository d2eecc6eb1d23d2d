#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "film/reel.h"

namespace riposte::film {
namespace {

/// Floats of poses and shapes: about 170 MB of a page.
constexpr std::size_t kMostFloats = 32'000'000;
/// Seconds. The core draws a beat's end as it is just before the mark, where a pose may jump.
constexpr double kJustBefore = 1 / kTicksPerSecond;

class Camera {
public:
    Camera(World& world, Reel& reel) : world_(world), reel_(reel) {}

    void takePlaces() {
        for (Performer& performer : reel_.performers) {
            std::array<float, 5>& place = performer.places.emplace_back();
            place.fill(NAN);
            const Result<ActorState> state = world_.state(performer.id);
            if (!state) continue;
            const std::array values{state->at.x, state->at.y, state->at.z, state->yaw,
                                    state->health.value_or(NAN)};
            std::ranges::transform(values, place.begin(),
                                   [](double v) { return static_cast<float>(v); });
        }
        if (!reel_.action) return;
        const ActorState attacker = *world_.state(reel_.performers[0].id);
        // The world forgets an action's clock as it ends, which a rebound can make it do early.
        std::vector<float>& clock = reel_.action->clock;
        const auto ended = std::ranges::find_if(reel_.events, [](const scenes::Record& event) {
            return event.text("event") == "ended";
        });
        const double rate = reel_.action->rate;
        clock.push_back(static_cast<float>(
            ended == reel_.events.end() ? attacker.actionTime : ended->number("t") * rate));
    }

    Status takePoses(double time) {
        for (Performer& performer : reel_.performers) {
            const std::size_t bones = performer.rig->model ? performer.rig->model->bones.size() : 0;
            performer.poses.resize(performer.poses.size() + bones);
            floats_ += bones * sizeof(Transform) / sizeof(float);
            if (!world_.contains(performer.id)) continue;
            if (Status read =
                    world_.readPose(performer.id, time, std::span(performer.poses).last(bones));
                !read)
                return read;
        }
        if (floats_ + reel_.shapes.size() <= kMostFloats) return {};
        return {
            ErrorCode::limit,
            fmt::format(
                "the fight is too long or too crowded for one page, which is full after {:.1f} s",
                time)};
    }

    /// A shape that lasts is listed after many steps, and kept once.
    void takeShapes(int frame, double since) {
        std::vector<DebugShape> trails;
        for (const DebugShape& shape : world_.debugShapes()) {
            // A query is metres wide, and would hide the fight.
            if (shape.role == DebugRole::cast) continue;
            const bool isTrail = shape.role == DebugRole::trail;
            if (isTrail && shape.t < since - kJustBefore) continue;
            const Position &a = shape.a, &b = shape.b;
            if (shape.seconds > 0 && !kept_
                                          .insert({shape.t, a.x, a.y, a.z, b.x, b.y, b.z,
                                                   static_cast<double>(shape.color)})
                                          .second)
                continue;
            if (isTrail) trails.push_back(shape);
            const auto owner = std::ranges::find(reel_.performers, shape.actor, &Performer::id);
            const int first = frame == 1 && shape.role == DebugRole::hurtbox ? 0 : frame;
            for (const double value : std::initializer_list<double>{
                     static_cast<double>(shape.role), static_cast<double>(shape.color), a.x, a.y,
                     a.z, b.x, b.y, b.z, shape.radius, static_cast<double>(first),
                     frame + std::floor(shape.seconds * reel_.rate),
                     owner == reel_.performers.end()
                         ? -1
                         : static_cast<double>(owner - reel_.performers.begin())})
                reel_.shapes.push_back(static_cast<float>(value));
        }
        weave(trails, reel_.ribbons);
    }

    void takeRecords() {
        for (const Event& event : world_.events()) reel_.events.push_back(scenes::recordOf(event));
        for (const Explanation& why : world_.explanations())
            reel_.explanations.push_back(scenes::recordOf(why));
    }

private:
    World& world_;
    Reel& reel_;
    std::size_t floats_ = 0;
    std::set<std::array<double, 8>> kept_;
};

}  // namespace

Status shoot(World& world, double duration, Reel& reel,
             const std::function<void(double done)>& onProgress) {
    world.setDebugDraw(true);
    world.setExplain(true);
    Camera camera(world, reel);
    camera.takePlaces();
    for (int frame = 1; frame < reel.frames; ++frame) {
        const double since = world.simulated();
        const bool last = frame + 1 == reel.frames;
        const double left = std::max(duration - world.now(), 0.0);
        Status status = world.step(last ? left : std::min(1 / reel.rate, left));
        if (status && last) {
            camera.takeRecords();
            camera.takeShapes(frame, since);
            const double stepped = world.simulated();
            status = world.flush();
            if (world.simulated() > stepped) camera.takeShapes(frame, stepped);
        } else {
            camera.takeShapes(frame, since);
        }
        // Only now have the inputs of time 0 acted.
        if (status && frame == 1) status = camera.takePoses(0);
        if (status) status = camera.takePoses(std::max(world.simulated() - kJustBefore, 0.0));
        if (!status) return status;
        camera.takeRecords();
        camera.takePlaces();
        if (onProgress) onProgress(static_cast<double>(frame) / reel.frames);
    }
    return {};
}

}  // namespace riposte::film
