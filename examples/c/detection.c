// Detection only: the engine keeps its animation, movement and health, and asks who was hit.
// Everything is defined in code.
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

    rp_socket_def grip = rp_default_socket_def();
    grip.name = "right";
    grip.bone = "hand";
    rp_rig_def knight = rp_default_rig_def();
    knight.name = "knight";
    knight.slots = &grip;
    knight.slot_count = 1;
    must(rp_model_create(&skeleton, &knight.model));

    rp_hitbox_def blade = rp_default_hitbox_def();
    blade.capsule = (rp_capsule){.length = 1.5F, .radius = 0.05F};
    rp_hitbox_row_def shapes = rp_default_hitbox_row_def();
    shapes.name = "blade";
    shapes.strike = &blade;
    shapes.strike_count = 1;
    rp_damage_row_def damage = rp_default_damage_row_def();
    damage.name = "blade";
    damage.amount = 20;
    rp_weapon_def sword = rp_default_weapon_def();
    sword.name = "sword";
    sword.hitboxes = &shapes;
    sword.hitbox_count = 1;
    sword.damage = &damage;
    sword.damage_count = 1;

    rp_world_settings settings = rp_default_world_settings();
    settings.beat = 0;  // Decide hits in the frame that they happen.
    rp_library_def def = rp_default_library_def();
    def.world = &settings;
    def.rigs = &knight;
    def.rig_count = 1;
    def.weapons = &sword;
    def.weapon_count = 1;
    rp_library* library;
    must(rp_library_create(&def, &library));
    rp_model_destroy(knight.model);
    return library;
}

int main(void) {
    rp_library* library = make_library();
    rp_world* world;
    must(rp_world_create(library, NULL, &world));

    rp_actor_id hero, orc;
    rp_actor_def actor = rp_default_actor_def();
    actor.rig = "knight";
    actor.key = "hero";
    must(rp_world_spawn(world, &actor, &hero));
    actor.key = "orc";
    actor.at.z = 1.2;
    must(rp_world_spawn(world, &actor, &orc));
    must(rp_world_equip(world, hero, "right", "sword", RP_NOW));

    rp_window_def window = rp_default_window_def();
    window.hitboxes = "blade";
    rp_window_id swing;
    must(rp_world_open(world, hero, &window, NULL, 0, RP_NOW, &swing));  // An animation event.

    for (int frame = 0; frame <= 2; ++frame) {  // The game's loop: half a turn, at 10 Hz.
        const double time = frame * 0.1;
        rp_transform hand = {.translation = {0, 1.2F, 0}, .scale = {1, 1, 1}};
        must(rp_rotation_from_degrees((rp_vec3){90, 90.0F * (float)frame - 90, 0}, &hand.rotation));
        must(rp_world_set_pose(world, hero, time, &hand, 1, RP_SPACE_PARENT, 0));
        must(rp_world_place(world, orc, time, actor.at, 180, 0));
        if (frame > 0) must(rp_world_step(world, 0.1));

        const rp_event* events;
        size_t count;
        must(rp_world_events(world, &events, &count, sizeof *events));
        for (size_t i = 0; i < count; ++i) {
            const rp_event* e = &events[i];
            if (e->kind == RP_EVENT_HIT)
                printf("%s takes %g at %.3f s\n", e->target_key, e->damage, e->t);
        }
    }
    must(rp_world_close(world, swing, RP_NOW));
    rp_world_destroy(world);
    rp_library_destroy(library);
    return 0;
}
