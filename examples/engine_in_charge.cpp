// The engine animates and keeps the clock; Riposte runs the action's window, cost and damage.
#include <riposte/riposte.h>

#include <cstdio>

int main() {
    using namespace riposte;
    CombatDef def{.world = {.beat = 0}};  // A game would read this with loadCombat.
    def.rigs["knight"] = {.model = std::make_shared<Model>(Model{.bones = {{"hand"}}}),
                          .slots = {{.name = "right", .bone = "hand"}}};
    def.weapons["sword"].hitboxes["slash"].strike = {{{.length = 1.5F, .radius = 0.05F}}};
    def.weapons["sword"].damage["slash"].amount = 20;
    def.actions["slash"] = {.duration = 0.2, .cost = 25, .windows = {{.from = 0.06, .to = 0.09}}};
    const Result<Library> library = Library::build(def);
    if (!library) {
        std::puts(library.status().message.c_str());
        return 1;
    }

    World world = *World::create(*library);
    const ActorId hero = *world.spawn(
        {.key = "hero", .rig = "knight", .weapons = {{"right", "sword"}}, .stamina = 100});
    const ActorId orc =
        *world.spawn({.key = "orc", .rig = "knight", .at = {0, 0, 1.2}, .health = 50});

    // The engine's animation: the blade turns from -90° at 900° a second.
    const auto poseAt = [](double playback) {
        const auto yaw = static_cast<float>(900 * playback - 90);
        return Transform{rotationFromDegrees({90, yaw, 0}), {0, 1.2F, 0}};
    };
    double playback = 0;
    Transform hand = poseAt(playback);
    world.setPose(hero, world.now(), {&hand, 1});
    world.start(hero, "slash", {}, {.hostClock = true});

    for (int frame = 0; frame < 5; ++frame) {
        // At 10 Hz and half speed, no frame falls inside the window.
        const double dt = 0.1;
        playback += dt / 2;
        hand = poseAt(playback);
        world.setPose(hero, world.now() + dt, {&hand, 1});
        world.setPlayback(hero, playback, dt);
        world.step(dt);
        for (const Event& event : world.events()) {
            if (event.kind == EventKind::hit) std::printf("hit at %.3f s\n", event.t);
            if (event.kind == EventKind::ended) std::printf("ended at %.3f s\n", event.t);
        }
    }
    std::printf("health %g, stamina %g\n", world.state(orc)->health.value_or(0),
                world.state(hero)->stamina.value_or(0));
}
