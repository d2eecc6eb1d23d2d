#include "review/lacks.h"

#include "review/rehearsal.h"

namespace riposte::review {
namespace {

/// The window as a host opens it: with no times, and no action to lend its name.
WindowDef hostWindow(const std::string& action, WindowDef window) {
    window.from = window.to = window.at = std::nullopt;
    if (window.kind != WindowKind::damage) return window;
    if (window.profile.empty()) window.hitboxes = hitboxesOf(action, window);
    if (window.damage.empty()) window.damage = window.hitboxes.empty() ? action : window.hitboxes;
    return window;
}

std::string lackIn(std::string_view warning) {
    constexpr std::string_view kLead = "the actor lacks ";
    const std::size_t at = warning.find(kLead);
    return std::string(at == std::string_view::npos ? warning : warning.substr(at + kLead.size()));
}

}  // namespace

Result<std::vector<Lack>> findLacks(const Library& library, const std::string& action,
                                    ActorDef attacker) {
    WorldSettings settings;
    settings.beat = 0;
    Result<World> world = World::create(library, {.settings = settings});
    if (!world) return world.status();
    attacker.movement = Movement::kinematic;
    const Result<ActorId> actor = world->spawn(attacker);
    if (!actor) return actor.status();

    constexpr double kInstant = 1e-6;
    std::vector<Lack> lacks;
    const std::vector<WindowDef>& windows = library.def().actions.at(action).windows;
    for (int index = 0; index < std::ssize(windows); ++index) {
        if (windows[index].kind != WindowKind::damage && windows[index].hitboxes.empty()) continue;
        const Result<WindowId> open = world->open(*actor, hostWindow(action, windows[index]));
        if (!open) return open.status();
        if (Status stepped = world->step(kInstant); !stepped) return stepped;
        for (const Event& event : world->events()) {
            if (event.kind == EventKind::warning) lacks.push_back({index, lackIn(event.message)});
        }
        if (Status closed = world->close(*open); !closed && closed.code != ErrorCode::staleHandle)
            return closed;
    }
    return lacks;
}

}  // namespace riposte::review
