// The server.
#include "definitions.h"
#include "objects.h"

using namespace riposte;
using namespace riposte::c;

namespace {

struct ServerObject : Object {
    ServerObject(WorldObject& served, Server made) : world(served), server(std::move(made)) {
        world.served = true;
    }
    ~ServerObject() override { world.served = false; }

    WorldObject& world;
    Server server;
    Shelf outgoing, notices;
};

template <class Body>
rp_result withServer(rp_server* server, Body body) {
    return guarded([&] {
        const Claim claim(Kind::server, handleOf(server));
        auto& object = claim.as<ServerObject>();
        return watching(object.world, [&] { return body(object); });
    });
}

}  // namespace

rp_result rp_server_create(rp_world* world, const rp_server_def* def, rp_server** server) {
    return withWorld(world, [&](WorldObject& o) {
        rp_server*& out = required(server, "server");
        const rp_server_def given = optionalDef(def);
        Result<Server> made = Server::create(o.unserved(), {.snapshotRate = given.snapshot_rate,
                                                            .rewind = given.rewind != 0,
                                                            .timeout = given.timeout,
                                                            .maxClients = given.max_clients});
        if (!made) return made.status();
        const auto object = std::make_shared<ServerObject>(o, std::move(*made));
        object->partner = handleOf(world);
        out = pointerOf<rp_server>(enter(Kind::server, object));
        return Status();
    });
}

rp_result rp_server_destroy(rp_server* server) {
    return server ? guarded([&] { Claim(Kind::server, handleOf(server)).destroy(); }) : RP_OK;
}

rp_result rp_server_connect(rp_server* server, const rp_player_def* player, rp_client_id* client) {
    return withServer(server, [&](ServerObject& o) {
        rp_client_id& out = required(client, "client");
        return give(o.server.connect(convert(requiredDef(player, "player"))), out);
    });
}

rp_result rp_server_disconnect(rp_server* server, rp_client_id client, const char* why) {
    return withServer(
        server, [&](ServerObject& o) { o.server.disconnect(twin(client), textOf(why, "why")); });
}

rp_result rp_server_receive(rp_server* server, rp_client_id client, const void* datagram,
                            size_t byte_count) {
    return withServer(server, [&](ServerObject& o) {
        o.server.receive(twin(client), bytesOf(datagram, byte_count, "datagram"));
    });
}

rp_result rp_server_step(rp_server* server, double seconds) {
    return withServer(server, [&](ServerObject& o) { return o.server.step(seconds); });
}

rp_result rp_server_outgoing(rp_server* server, const rp_datagram** datagrams, size_t* count,
                             size_t item_size) {
    return withServer(server, [&](ServerObject& o) {
        ListOut(datagrams, count, item_size)
            .give(o.server.outgoing(), o.outgoing, o.world.allocator);
    });
}

rp_result rp_server_notices(rp_server* server, const rp_notice** notices, size_t* count,
                            size_t item_size) {
    return withServer(server, [&](ServerObject& o) {
        ListOut(notices, count, item_size).give(o.server.notices(), o.notices, o.world.allocator);
    });
}

rp_result rp_server_actor_of(rp_server* server, rp_client_id client, rp_actor_id* actor) {
    return withServer(server, [&](ServerObject& o) {
        required(actor, "actor") = twin(o.server.actorOf(twin(client)));
    });
}

rp_result rp_server_stats(rp_server* server, rp_client_id client, rp_link_stats* stats,
                          size_t size) {
    return withServer(server, [&](ServerObject& o) {
        const ItemOut out(stats, size, "stats");
        const Result<LinkStats> found = o.server.stats(twin(client));
        if (found) out.give(exported(*found));
        return found.status();
    });
}
