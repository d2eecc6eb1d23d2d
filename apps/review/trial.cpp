#include "review/trial.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace riposte::review {
namespace {

/// Targets in one World. More would fall out of the processor's cache.
constexpr int kBatch = 256;

/// A view hitbox meets only the nearest actor, so there each target needs an attacker of its own.
bool mayUseViewHitbox(const Rehearsal& rehearsal) {
    const auto& [name, action] = *rehearsal.def.actions.begin();
    for (const WindowDef& window : action.windows) {
        for (const auto& weapon : rehearsal.def.weapons) {
            const auto* row = entryNamed(weapon.second.hitboxes, hitboxesOf(name, window));
            if (row && std::ranges::any_of(row->second.strike,
                                           [](const HitboxDef& h) { return h.view.has_value(); })) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

Trial::Trial(Rehearsal rehearsal, Library library, Footprint footprint, std::string targetRig,
             std::optional<double> targetYaw)
    : rehearsal_(std::move(rehearsal)),
      library_(std::move(library)),
      footprint_(std::move(footprint)),
      targetRig_(std::move(targetRig)),
      targetYaw_(targetYaw) {}

Result<Trial> Trial::prepare(Rehearsal rehearsal, std::string targetRig,
                             std::optional<double> targetYaw) {
    Result<Library> library = Library::build(rehearsal.def);
    if (!library) return library.status();
    Result<Footprint> footprint = findFootprint(*library, rehearsal, targetRig);
    if (!footprint) return footprint.status();
    return Trial(std::move(rehearsal), *std::move(library), *std::move(footprint),
                 std::move(targetRig), targetYaw);
}

Result<std::vector<Trial::Hit>> Trial::play(std::span<const Position> spots,
                                            const std::function<void(double)>& onProgress) const {
    std::vector<Hit> hits;
    const int count = static_cast<int>(spots.size());
    for (int first = 0; first < count; first += kBatch) {
        const int size = std::min(kBatch, count - first);
        if (Status played = playBatch(spots.subspan(first, size), first, hits); !played)
            return played;
        if (onProgress) onProgress(static_cast<double>(first + size) / count);
    }
    return hits;
}

Status Trial::playBatch(std::span<const Position> spots, int first, std::vector<Hit>& hits) const {
    Result<World> world = World::create(library_);
    if (!world) return world.status();
    const bool inPairs = mayUseViewHitbox(rehearsal_);
    const Footprint::Box bounds = footprint_.bounds();
    const double spacing = inPairs ? std::ceil(2 * (bounds.right - bounds.left)) + 4 : 0;
    const int count = static_cast<int>(spots.size());
    for (int i = 0; i < (inPairs ? count : 1); ++i) {
        const auto attacker =
            rehearsal_.begin(*world, std::to_string(i) + "a", {i * spacing, 0, 0});
        if (!attacker) return attacker.status();
    }

    // The targets come just before the first window opens. Their idle goes by the world's clock.
    const double beat = beatOf(library_.def().world);
    const Span active = rehearsal_.active();
    while (world->now() + 2 * beat < active.from) {
        if (Status stepped = world->step(beat); !stepped) return stepped;
    }
    std::vector<int> spotOf;  // By the index of a target's handle; negative for an attacker.
    ActorDef target{.rig = targetRig_, .movement = Movement::kinematic};
    for (int i = 0; i < count; ++i) {
        const Position spot = spots[i];
        target.key = std::to_string(i);
        target.at = {spot.x + i * spacing, 0, spot.z};
        target.yaw = targetYaw_.value_or(180 + std::atan2(spot.x, spot.z) * 180 / std::numbers::pi);
        const Result<ActorId> actor = world->spawn(target);
        if (!actor) return actor.status();
        spotOf.resize(std::max<std::size_t>(spotOf.size(), actor->index + 1), -1);
        spotOf[actor->index] = first + i;
    }
    while (world->simulated() < active.to + beat / 1000) {
        if (Status stepped = world->step(beat); !stepped) return stepped;
        for (const Event& event : world->events()) {
            if (event.kind == EventKind::hit && event.target != event.actor)
                hits.push_back({spotOf[event.target.index], windowOf(event), event.t});
        }
    }
    return {};
}

}  // namespace riposte::review
