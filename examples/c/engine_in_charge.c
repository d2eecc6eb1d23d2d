// The engine animates and keeps the clock; Riposte runs the action's window, cost and damage.
// The combat data is TOML in memory, and the skeleton that it names is the engine's.
#include <riposte.h>

#include <stdio.h>
#include <stdlib.h>

static void must(rp_result result) {
    if (result == RP_OK) return;
    fprintf(stderr, "%s\n", rp_last_error());
    exit(1);
}

static rp_library* make_library(void) {
    rp_bone_def hand = rp_default_bone_def();
    hand.name = "hand";
    rp_model_def skeleton = rp_default_model_def();
    skeleton.bones = &hand;
    skeleton.bone_count = 1;
    rp_model_file knight = {.path = "knight"};
    must(rp_model_create(&skeleton, &knight.model));

    rp_library_def def = rp_default_library_def();
    def.text =
        "world.beat = 0\n"
        "[rig.knight]\n"
        "model = 'knight'\n"
        "slots.right = { bone = 'hand' }\n"
        "[weapon.sword]\n"
        "hitboxes.slash.strike = [{ length = 1.5, radius = 0.05 }]\n"
        "damage.slash.amount = 20\n"
        "[action.slash]\n"
        "duration = 0.2\n"
        "cost = 25\n"
        "windows = [{ kind = 'damage', from = 0.06, to = 0.09 }]\n";
    def.models = &knight;
    def.model_count = 1;
    rp_library* library;
    must(rp_library_create(&def, &library));
    rp_model_destroy(knight.model);
    return library;
}

// The engine's animation: the blade turns from -90 degrees at 900 a second.
static void pose(rp_world* world, rp_actor_id actor, double time, double playback) {
    rp_transform hand = {.translation = {0, 1.2F, 0}, .scale = {1, 1, 1}};
    must(rp_rotation_from_degrees((rp_vec3){90, (float)(900 * playback - 90), 0}, &hand.rotation));
    must(rp_world_set_pose(world, actor, time, &hand, 1, RP_SPACE_PARENT, 0));
}

int main(void) {
    rp_library* library = make_library();
    rp_world* world;
    must(rp_world_create(library, NULL, &world));

    rp_actor_id hero, orc;
    const rp_equipment sword = {"right", "sword"};
    rp_actor_def actor = rp_default_actor_def();
    actor.key = "hero";
    actor.rig = "knight";
    actor.weapons = &sword;
    actor.weapon_count = 1;
    actor.has_stamina = 1;
    actor.stamina = 100;
    must(rp_world_spawn(world, &actor, &hero));
    actor = rp_default_actor_def();
    actor.key = "orc";
    actor.rig = "knight";
    actor.at.z = 1.2;
    actor.has_health = 1;
    actor.health = 50;
    must(rp_world_spawn(world, &actor, &orc));

    double playback = 0;
    pose(world, hero, 0, playback);
    rp_start_options options = rp_default_start_options();
    options.host_clock = 1;
    must(rp_world_start(world, hero, "slash", &options, RP_NOW));

    for (int frame = 0; frame < 5; ++frame) {
        // At 10 Hz and half speed, no frame falls inside the window.
        const double dt = 0.1;
        double now;
        must(rp_world_now(world, &now));
        playback += dt / 2;
        pose(world, hero, now + dt, playback);
        must(rp_world_set_playback(world, hero, playback, dt));
        must(rp_world_step(world, dt));

        const rp_event* events;
        size_t count;
        must(rp_world_events(world, &events, &count, sizeof *events));
        for (size_t i = 0; i < count; ++i) {
            if (events[i].kind == RP_EVENT_HIT) printf("hit at %.3f s\n", events[i].t);
            if (events[i].kind == RP_EVENT_ENDED) printf("ended at %.3f s\n", events[i].t);
        }
    }
    rp_actor_state attacker, victim;
    must(rp_world_state(world, hero, &attacker, sizeof attacker));
    must(rp_world_state(world, orc, &victim, sizeof victim));
    printf("health %g, stamina %g\n", victim.health, attacker.stamina);
    rp_world_destroy(world);
    rp_library_destroy(library);
    return 0;
}
