#include "review/footprint.h"

#include <algorithm>
#include <cmath>

namespace riposte::review {
namespace {

/// Metres for what an idling target does between two looks at it, and for the 2 mm of a contact.
constexpr double kSlack = 0.03;
/// Where the target idles: out of any hitbox's reach.
constexpr double kAside = 1e6;

void include(std::optional<Footprint::Box>& box, Position at) {
    const Footprint::Box old = box.value_or(Footprint::Box{at.x, at.x, at.z, at.z});
    box = {std::min(old.left, at.x), std::max(old.right, at.x), std::min(old.back, at.z),
           std::max(old.front, at.z)};
}

}  // namespace

double beatOf(const WorldSettings& settings) {
    return 1 / (settings.beat > 0 ? settings.beat : WorldSettings().beat);
}

Footprint::Box Footprint::bounds() const {
    Box all;
    for (const Box& box : boxes) {
        all = {std::min(all.left, box.left - margin), std::max(all.right, box.right + margin),
               std::min(all.back, box.back - margin), std::max(all.front, box.front + margin)};
    }
    return all;
}

bool Footprint::mayHit(double x, double z) const {
    return std::ranges::any_of(boxes, [&](const Box& box) {
        const double across = x - std::clamp(x, box.left, box.right);
        const double along = z - std::clamp(z, box.back, box.front);
        return across * across + along * along <= margin * margin;
    });
}

Result<Footprint> findFootprint(const Library& library, const Rehearsal& rehearsal,
                                const std::string& targetRig) {
    Result<World> world = World::create(library);
    if (!world) return world.status();
    const Result<ActorId> attacker = rehearsal.begin(*world, "attacker");
    if (!attacker) return attacker.status();
    const Result<ActorId> target = world->spawn(
        {.key = "target", .rig = targetRig, .at = {kAside, 0, 0}, .movement = Movement::kinematic});
    if (!target) return target.status();

    // A profile with `complex = false` meets the body, which is not drawn.
    double targetRadius = 0;
    for (const auto& [tag, profile] : library.def().profiles) {
        if (!profile.complex)
            targetRadius = entryNamed(library.def().rigs, targetRig)->second.body.radius;
    }
    double hitboxRadius = 0;
    Footprint footprint;
    const double beat = beatOf(library.def().world);
    const Span active = rehearsal.active();
    while (world->simulated() < active.to + beat) {
        const double began = world->simulated();
        world->setDebugDraw(began + 2 * beat >= active.from);
        if (Status stepped = world->step(beat); !stepped) return stepped;
        std::optional<Footprint::Box> swept;
        for (const DebugShape& shape : world->debugShapes()) {
            for (const Position end : {shape.a, shape.b}) {
                if (shape.actor == *target) {
                    targetRadius =
                        std::max(targetRadius, std::hypot(end.x - kAside, end.z) + shape.radius);
                } else if (shape.role == DebugRole::hitbox ||
                           (shape.role == DebugRole::trail && shape.t >= began)) {
                    hitboxRadius = std::max<double>(hitboxRadius, shape.radius);
                    include(swept, end);
                }
            }
        }
        if (swept) footprint.boxes.push_back(*swept);
        for (const Event& event : world->events()) {
            if (event.kind == EventKind::warning &&
                std::ranges::count(footprint.warnings, event.message) == 0) {
                footprint.warnings.emplace_back(event.message);
            }
        }
    }
    footprint.margin = hitboxRadius + targetRadius + kSlack;
    return footprint;
}

}  // namespace riposte::review
