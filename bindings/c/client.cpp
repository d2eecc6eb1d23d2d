// The client.
#include "definitions.h"
#include "objects.h"

using namespace riposte;
using namespace riposte::c;

namespace {

struct ClientObject : Object {
    explicit ClientObject(Client made) : client(std::move(made)) {}

    Client client;
    Handle world = 0;  ///< Made when it is first asked for.
    Mishap mishap;
    HostAllocator allocator{nullptr, mishap};
    Names names;
    Shelf outgoing, notices, events, lunges;
};

template <class Body>
rp_result withClient(rp_client* client, Body body) {
    return guarded([&] {
        const Claim claim(Kind::client, handleOf(client));
        return body(claim.as<ClientObject>());
    });
}

}  // namespace

rp_result rp_client_create(rp_library* library, const rp_client_def* def, rp_client** client) {
    return guarded([&] {
        const Library held = libraryOf(library);
        rp_client*& out = required(client, "client");
        const rp_client_def given = optionalDef(def);
        Result<Client> made = Client::create(held, {given.timeout, given.debug_lunges != 0});
        if (!made) return made.status();
        out = pointerOf<rp_client>(
            enter(Kind::client, std::make_shared<ClientObject>(std::move(*made))));
        return Status();
    });
}

rp_result rp_client_destroy(rp_client* client) {
    if (!client) return RP_OK;
    return guarded([&] {
        Claim claim(Kind::client, handleOf(client));
        const Handle world = claim.as<ClientObject>().world;
        if (world != 0 && !destroyDependent(world))
            refuse("the client's world is in use by another call", RP_ERROR_IN_USE);
        claim.destroy();
    });
}

rp_result rp_client_receive(rp_client* client, const void* datagram, size_t byte_count) {
    return withClient(client, [&](ClientObject& o) {
        o.client.receive(bytesOf(datagram, byte_count, "datagram"));
    });
}

rp_result rp_client_step(rp_client* client, double seconds) {
    return withClient(client, [&](ClientObject& o) { return o.client.step(seconds); });
}

rp_result rp_client_disconnect(rp_client* client) {
    return withClient(client, [&](ClientObject& o) { o.client.disconnect(); });
}

rp_result rp_client_outgoing(rp_client* client, const rp_datagram** datagrams, size_t* count,
                             size_t item_size) {
    return withClient(client, [&](ClientObject& o) {
        ListOut(datagrams, count, item_size).give(o.client.outgoing(), o.outgoing, o.allocator);
    });
}

rp_result rp_client_notices(rp_client* client, const rp_notice** notices, size_t* count,
                            size_t item_size) {
    return withClient(client, [&](ClientObject& o) {
        ListOut(notices, count, item_size).give(o.client.notices(), o.notices, o.allocator);
    });
}

rp_result rp_client_events(rp_client* client, const rp_event** events, size_t* count,
                           size_t item_size) {
    return withClient(client, [&](ClientObject& o) {
        ListOut(events, count, item_size).give(o.client.events(), o.events, o.allocator);
    });
}

rp_result rp_client_lunges(rp_client* client, const rp_lunge_comparison** lunges, size_t* count,
                           size_t item_size) {
    return withClient(client, [&](ClientObject& o) {
        ListOut(lunges, count, item_size).give(o.client.lunges(), o.lunges, o.allocator);
    });
}

rp_result rp_client_state(rp_client* client, rp_client_phase* phase) {
    return withClient(client, [&](ClientObject& o) {
        required(phase, "phase") = static_cast<rp_client_phase>(o.client.state());
    });
}

rp_result rp_client_stats(rp_client* client, rp_link_stats* stats, size_t size) {
    return withClient(client, [&](ClientObject& o) {
        ItemOut(stats, size, "stats").give(exported(o.client.stats()));
    });
}

rp_result rp_client_actor(rp_client* client, rp_actor_id* actor) {
    return withClient(client,
                      [&](ClientObject& o) { required(actor, "actor") = twin(o.client.actor()); });
}

rp_result rp_client_world(rp_client* client, rp_world** world) {
    return withClient(client, [&](ClientObject& o) {
        rp_world*& out = required(world, "world");
        if (o.world == 0) {
            const auto view = std::make_shared<WorldObject>();
            view->world = &o.client.world();
            view->partner = handleOf(client);
            o.world = enter(Kind::world, view);
        }
        out = pointerOf<rp_world>(o.world);
    });
}

rp_result rp_client_see(rp_client* client, rp_actor_id actor, rp_sighting* sighting, size_t size) {
    return withClient(client, [&](ClientObject& o) {
        const ItemOut out(sighting, size, "sighting");
        const Result<Sighting> seen = o.client.see(twin(actor));
        if (seen) out.give(exported(*seen, o.names));
        return seen.status();
    });
}

rp_result rp_client_set_velocity(rp_client* client, rp_vec3 velocity) {
    return withClient(client,
                      [&](ClientObject& o) { return o.client.setVelocity(twin(velocity)); });
}

rp_result rp_client_aim(rp_client* client, double yaw, double pitch) {
    return withClient(client, [&](ClientObject& o) { return o.client.aim(yaw, pitch); });
}

rp_result rp_client_jump(rp_client* client, float speed) {
    return withClient(client, [&](ClientObject& o) { return o.client.jump(speed); });
}

rp_result rp_client_press(rp_client* client, const char* input) {
    return withClient(client,
                      [&](ClientObject& o) { return o.client.press(textOf(input, "input")); });
}

rp_result rp_client_release(rp_client* client, const char* input) {
    return withClient(client,
                      [&](ClientObject& o) { return o.client.release(textOf(input, "input")); });
}

rp_result rp_client_start(rp_client* client, const char* action) {
    return withClient(client,
                      [&](ClientObject& o) { return o.client.start(textOf(action, "action")); });
}

rp_result rp_client_lock(rp_client* client, const char* targeting,
                         const rp_query_options* options) {
    return withClient(client, [&](ClientObject& o) {
        return o.client.lock(textOf(targeting, "targeting"), convert(optionalDef(options)));
    });
}

rp_result rp_client_lock_with(rp_client* client, const rp_targeting_def* def,
                              const rp_query_options* options) {
    return withClient(client, [&](ClientObject& o) {
        return o.client.lock(convert(requiredDef(def, "def")), convert(optionalDef(options)));
    });
}

rp_result rp_client_switch_target(rp_client* client, rp_side side) {
    return withClient(client, [&](ClientObject& o) {
        return o.client.switchTarget(enumOf(side, Side::right, "side"));
    });
}

rp_result rp_client_next_lock_point(rp_client* client) {
    return withClient(client, [&](ClientObject& o) { return o.client.nextLockPoint(); });
}

rp_result rp_client_unlock(rp_client* client) {
    return withClient(client, [&](ClientObject& o) { return o.client.unlock(); });
}
