// The whole fight: Riposte plays the clips, moves the fighters and keeps their health, as on a
// dedicated server. The game only gives inputs and reads events.
//
//   riposte-example-c-whole-fight demo/duel.toml
#include <riposte.h>

#include <stdio.h>
#include <stdlib.h>

static void must(rp_result result) {
    if (result == RP_OK) return;
    fprintf(stderr, "%s\n", rp_last_error());
    exit(1);
}

int main(int argc, char** argv) {
    rp_library* library;
    must(rp_library_load(argc > 1 ? argv[1] : "demo/duel.toml", &library));
    rp_world* world;
    must(rp_world_create(library, NULL, &world));

    rp_actor_id hero, rival;
    const rp_equipment sabre = {"right", "sabre"};
    rp_actor_def fighter = rp_default_actor_def();
    fighter.key = "hero";
    fighter.rig = "fighter";
    fighter.movement = RP_MOVEMENT_WALKING;
    fighter.weapons = &sabre;
    fighter.weapon_count = 1;
    fighter.has_health = 1;
    fighter.health = 40;
    must(rp_world_spawn(world, &fighter, &hero));
    fighter.key = "rival";
    fighter.at.z = 3.5;
    fighter.yaw = 180;
    must(rp_world_spawn(world, &fighter, &rival));

    // The player mashes one button. The buffer and the cancel windows make a combo of it.
    for (int frame = 0; frame < 300; ++frame) {
        rp_actor_state state;
        must(rp_world_state(world, rival, &state, sizeof state));
        if (state.dead) break;
        if (frame % 5 == 0) must(rp_world_press(world, hero, "light", RP_NOW));
        must(rp_world_step(world, 1.0 / 30));

        const rp_event* events;
        size_t count;
        must(rp_world_events(world, &events, &count, sizeof *events));
        for (size_t i = 0; i < count; ++i) {
            const rp_event* e = &events[i];
            if (e->kind == RP_EVENT_LUNGE) printf("%s lunges at %g m/s\n", e->action, e->speed);
            if (e->kind == RP_EVENT_HIT) printf("%s hits for %g\n", e->action, e->damage);
            if (e->kind == RP_EVENT_DIED) printf("%s dies\n", e->actor_key);
        }
    }
    rp_world_destroy(world);
    rp_library_destroy(library);
    return 0;
}
