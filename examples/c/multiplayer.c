// A server and a client in one loop. A game would put its own transport between them.
#include <riposte.h>

#include <stdio.h>
#include <stdlib.h>

static void must(rp_result result) {
    if (result == RP_OK) return;
    fprintf(stderr, "%s\n", rp_last_error());
    exit(1);
}

static void exchange(rp_server* server, rp_client* client, rp_client_id id) {
    const rp_datagram* datagrams;
    size_t count;
    must(rp_client_step(client, 1.0 / 60));
    must(rp_client_outgoing(client, &datagrams, &count, sizeof *datagrams));
    for (size_t i = 0; i < count; ++i)
        must(rp_server_receive(server, id, datagrams[i].bytes, datagrams[i].byte_count));
    must(rp_server_step(server, 1.0 / 60));
    must(rp_server_outgoing(server, &datagrams, &count, sizeof *datagrams));
    for (size_t i = 0; i < count; ++i)
        must(rp_client_receive(client, datagrams[i].bytes, datagrams[i].byte_count));
}

int main(int argc, char** argv) {
    rp_library* library;
    must(rp_library_load(argc > 1 ? argv[1] : "demo/arena.toml", &library));
    rp_world* world;
    must(rp_world_create(library, NULL, &world));
    rp_actor_def actor = rp_default_actor_def();
    actor.key = "dummy";
    actor.rig = "fighter";
    actor.at.z = 1.2;
    actor.has_health = 1;
    actor.health = 100;
    rp_actor_id dummy;
    must(rp_world_spawn(world, &actor, &dummy));

    rp_server* server;
    must(rp_server_create(world, NULL, &server));
    const rp_equipment sword = {"right", "longsword"};
    actor = rp_default_actor_def();
    actor.key = "hero";
    actor.rig = "fighter";
    actor.weapons = &sword;
    actor.weapon_count = 1;
    rp_player_def player = rp_default_player_def();
    player.actor = &actor;
    rp_client_id id;
    must(rp_server_connect(server, &player, &id));
    rp_client* client;
    must(rp_client_create(library, NULL, &client));
    rp_world* seen;
    must(rp_client_world(client, &seen));

    for (int frame = 0; frame < 120; ++frame) {
        if (frame == 30) must(rp_client_press(client, "light"));
        exchange(server, client, id);

        const rp_event* events;
        size_t count;
        must(rp_client_events(client, &events, &count, sizeof *events));
        for (size_t i = 0; i < count; ++i) {
            if (events[i].kind != RP_EVENT_HIT) continue;
            if (events[i].standing == RP_STANDING_PREDICTED) puts("sparks fly");
            if (events[i].standing != RP_STANDING_CONFIRMED) continue;
            rp_actor_state state;
            must(rp_world_state(seen, dummy, &state, sizeof state));
            printf("the server agrees: %g left\n", state.health);
        }
    }
    rp_client_destroy(client);
    rp_server_destroy(server);
    rp_world_destroy(world);
    rp_library_destroy(library);
    return 0;
}
