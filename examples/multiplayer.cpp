// A server and a client in one loop. A game would put its own transport between them.
#include <riposte/load.h>
#include <riposte/net.h>

#include <cstdio>

int main(int argc, char** argv) {
    using namespace riposte;
    const Result<Library> library = loadCombat(argc > 1 ? argv[1] : "demo/arena.toml");
    if (!library) {
        std::puts(library.status().message.c_str());
        return 1;
    }
    World world = *World::create(*library);
    const ActorId dummy =
        *world.spawn({.key = "dummy", .rig = "fighter", .at = {0, 0, 1.2}, .health = 100});
    Server server = *Server::create(world);
    const ClientId id = *server.connect(
        {.actor = {.key = "hero", .rig = "fighter", .weapons = {{"right", "longsword"}}}});
    Client client = *Client::create(*library);

    for (int frame = 0; frame < 120; ++frame) {
        if (frame == 30) client.press("light");
        client.step(1.0 / 60);
        for (const Datagram& datagram : client.outgoing()) server.receive(id, datagram.bytes);
        server.step(1.0 / 60);
        for (const Datagram& datagram : server.outgoing()) client.receive(datagram.bytes);

        for (const NetEvent& news : client.events()) {
            if (news.event.kind != EventKind::hit) continue;
            if (news.standing == Standing::predicted) std::puts("sparks fly");
            if (news.standing == Standing::confirmed)
                std::printf("the server agrees: %g left\n",
                            client.world().state(dummy)->health.value_or(0));
        }
    }
}
