// The whole fight: Riposte plays the clips, moves the fighters and keeps their health, as on a
// dedicated server. The game only gives inputs and reads events.
//
//   riposte-example-whole-fight demo/duel.toml
#include <riposte/load.h>
#include <riposte/riposte.h>

#include <cstdio>
#include <string>

int main(int argc, char** argv) {
    using namespace riposte;
    const Result<Library> library = loadCombat(argc > 1 ? argv[1] : "demo/duel.toml");
    if (!library) {
        std::puts(library.status().message.c_str());
        return 1;
    }
    World world = *World::create(*library);

    ActorDef fighter{.key = "hero",
                     .rig = "fighter",
                     .movement = Movement::walking,
                     .weapons = {{"right", "sabre"}},
                     .health = 40};
    const Result<ActorId> hero = world.spawn(fighter);
    if (!hero) {
        std::puts(hero.status().message.c_str());
        return 1;
    }
    fighter.key = "rival";
    fighter.at = {0, 0, 3.5};
    fighter.yaw = 180;
    const ActorId rival = *world.spawn(fighter);

    // The player mashes one button. The buffer and the cancel windows make a combo of it.
    for (int frame = 0; frame < 300 && !world.state(rival)->dead; ++frame) {
        if (frame % 5 == 0) world.press(*hero, "light");
        world.step(1.0 / 30);
        for (const Event& event : world.events()) {
            const std::string action(event.action);
            if (event.kind == EventKind::lunge)
                std::printf("%s lunges at %g m/s\n", action.c_str(), double{event.speed});
            if (event.kind == EventKind::hit)
                std::printf("%s hits for %g\n", action.c_str(), event.damage);
            if (event.kind == EventKind::died)
                std::printf("%s dies\n", std::string(event.actorKey).c_str());
        }
    }
}
