#include "fuzz/c_api/host.h"

namespace riposte::fuzz::c_api {
namespace {

std::uint64_t hashOf(rp_world* world) {
    std::uint64_t hash = 0;
    Call{rp_world_hash, world, &hash};
    return hash;
}

void runBackwards(void* /*user*/, std::int32_t count, rp_job job, void* context) {
    while (count-- > 0) job(context, count);
}

/// A wall at x = 1, of which the host reports a little or a lot of nonsense.
rp_bool castAtWall(void* user, const rp_position* from, const rp_position* to, rp_level_hit* hit) {
    if ((from->x < 1) == (to->x < 1)) return 0;
    Choices& choose = *static_cast<Choices*>(user);
    *hit = {{1, from->y, choose.number(0, 2)},
            {from->x < 1 ? -1.0F : 1.0F, choose.single(0, 0.1), 0},
            choose.single(0, 1),
            "wall"};
    return 1;
}

rp_bool castCapsuleAtWall(void* user, const rp_position* a, const rp_position* /*b*/,
                          float /*radius*/, const rp_vec3* travel, rp_level_hit* hit) {
    const rp_position to{a->x + travel->x, a->y, a->z};
    return castAtWall(user, a, &to, hit);
}

void afterStep(Host& host, rp_world* world, const Call& stepped) {
    if (stepped.ok() || stepped.result == RP_ERROR_OUT_OF_MEMORY) {
        for (Host::Loan& loan : host.loans) loan.stepsLeft -= loan.world == world ? 1 : 0;
        std::erase_if(host.loans, [](const Host::Loan& loan) { return loan.stepsLeft == 0; });
    }
    readResults(host, world);
}

void save(Host& host, rp_world* world) {
    std::size_t size = 0;
    if (!Call(rp_world_snapshot_size, world, &size).ok()) return;
    host.saved = std::vector<char>(size - (host.choose.oneIn(16) ? 1 : 0));
    if (!Call(rp_world_save, world, host.saved.data(), host.saved.size(), &size).ok()) return;
    rp_world* copy = nullptr;
    if (world == host.worlds[2] || !Call(rp_world_create, host.library, nullptr, &copy).ok())
        return;
    const Call restored(rp_world_restore, copy, host.saved.data(), size);
    require(restored.ok(), "what was saved can be restored", rp_last_error());
    require(hashOf(copy) == hashOf(world), "a restored world has the saved one's hash");
    Call{rp_world_destroy, copy};
}

void exchangeDatagrams(Host& host) {
    const rp_datagram* sent = nullptr;
    std::size_t count = 0;
    Call{rp_client_step, host.client, host.stepLength()};
    Call{rp_client_outgoing, host.client, &sent, &count, sizeof *sent};
    for (const rp_datagram& one : std::span(sent, count))
        Call{rp_server_receive, host.server, host.connection, one.bytes, one.byte_count};
    afterStep(host, host.worlds[0], Call(rp_server_step, host.server, 0.05));
    count = 0;
    Call{rp_server_outgoing, host.server, &sent, &count, sizeof *sent};
    for (const rp_datagram& one : std::span(sent, count))
        Call{rp_client_receive, host.client, one.bytes, one.byte_count};
    const rp_event* events = nullptr;
    count = 0;
    Call{rp_client_events, host.client, &events, &count, sizeof *events};
    for (const rp_event& event : std::span(events, count)) checkNumbers(event);
}

void serveAndJoin(Host& host) {
    const rp_server_def def{sizeof def, host.choose.number(20, 60), host.choose.number(10, 0.1), 4,
                            host.flag()};
    Call{rp_server_create, host.worlds[0], &def, &host.server};
    const rp_actor_def actor = actorDef(host);
    const char* const action = "lunge";
    const rp_player_def player{sizeof player, &actor, host.choose.single(8, 0), 8, &action, 1};
    Call{rp_server_connect, host.server, &player, &host.connection};
    Call{rp_client_destroy, host.client};
    Call{rp_client_create, host.library, nullptr, &host.client};
    Call{rp_client_world, host.client, &host.worlds[2]};
    for (int frame = 0; frame < 3; ++frame) exchangeDatagrams(host);
}

}  // namespace

void createWorld(Host& host, rp_world*& world) {
    Choices& choose = host.choose;
    rp_world_settings settings = rp_default_world_settings();
    settings.beat =
        host.slowBeats ? choose.among({0.0, 0.01}) : choose.among({30.0, 60.0, 0.0, 7.0});
    settings.gravity = choose.single(20, 0);
    settings.braking = choose.single(40, 0);
    settings.max_rewind = choose.number(0.3, 0);
    settings.parry_grace = choose.oneIn(2) ? choose.number(0, 0.2) : 0;
    settings.favor = choose.upTo(1);
    const rp_allocator allocator = host.heap.allocator();
    const rp_job_system jobs{nullptr, runBackwards, choose.upTo(3) + 1};
    const rp_level level{&choose, castAtWall, castCapsuleAtWall};
    const rp_world_def def{sizeof def,
                           &settings,
                           choose.oneIn(4) ? "scalar" : nullptr,
                           &allocator,
                           choose.oneIn(2) ? &jobs : nullptr,
                           choose.oneIn(4) ? &level : nullptr,
                           choose.number(0, 1)};
    Call{rp_world_create, host.library, &def, &world};
}

void spawn(Host& host) {
    const rp_actor_def def = actorDef(host);
    rp_actor_id actor{};
    if (Call(rp_world_spawn, host.world(), &def, &actor).ok()) host.actors.push_back(actor);
}

void step(Host& host) {
    rp_world* const world = host.world();
    if (host.choose.oneIn(16))
        return readResults(host, Call(rp_world_flush, world).ok() ? world : nullptr);
    const Call stepped(rp_world_step, world, host.stepLength());
    afterStep(host, world, stepped);
    if (stepped.result == RP_ERROR_IN_USE) exchangeDatagrams(host);
}

void saveOrRestore(Host& host) {
    rp_world* const world = host.world();
    if (!host.choose.oneIn(2)) return save(host, world);
    const std::uint64_t before = hashOf(world);
    const std::size_t size = host.choose.oneIn(8) ? host.saved.size() / 2 : host.saved.size();
    if (!Call(rp_world_restore, world, host.saved.data(), size).ok())
        require(hashOf(world) == before, "a failed restore leaves the hash");
}

void useNetwork(Host& host) {
    Choices& choose = host.choose;
    rp_sighting seen{};
    switch (choose.below(12)) {
        case 1: return serveAndJoin(host);
        case 2: Call{rp_client_press, host.client, host.name({"light", "heavy"})}; return;
        case 3: Call{rp_client_start, host.client, host.name({"lunge", "slash"})}; return;
        case 4: Call{rp_client_set_velocity, host.client, host.vector(9)}; return;
        case 5:
            Call{rp_client_aim, host.client, choose.number(0, 360), choose.number(0, 90)};
            return;
        case 6: Call{rp_client_see, host.client, host.actor(), &seen, sizeof seen}; return;
        case 7:
            Call{rp_server_disconnect, host.server, host.connection, host.name({"bye"})};
            return;
        default: return exchangeDatagrams(host);
    }
}

void createOrDestroy(Host& host) {
    rp_world*& world = host.worlds[host.choose.below(2)];
    switch (host.choose.below(12)) {
        case 1: Call{rp_world_destroy, host.choose.of(host.worlds)}; return;
        case 2:
            if (Call(rp_world_destroy, world).result != RP_ERROR_IN_USE) createWorld(host, world);
            return;
        case 3: Call{rp_server_destroy, host.server}; return;
        case 4: Call{rp_client_destroy, host.client}; return;
        case 5:
            if (host.library != sharedLibrary()) Call{rp_library_destroy, host.library};
            return;
        case 6: {
            const Call confused(rp_server_destroy, reinterpret_cast<rp_server*>(world));
            return require(!world || !confused.ok(), "a handle of another kind is refused");
        }
        default:
            host.heap.untilFailure = host.choose.upTo(40);
            host.heap.failuresLeft = host.choose.among({1, 1, 3, 30});
    }
}

}  // namespace riposte::fuzz::c_api
