#include "fuzz/c_api/host.h"

#include <cstdlib>

namespace riposte::fuzz::c_api {

rp_allocator Heap::allocator() {
    return {this,
            [](void* user, std::size_t bytes) -> void* {
                Heap& heap = *static_cast<Heap*>(user);
                if (heap.failuresLeft > 0 && --heap.untilFailure < 0) {
                    --heap.failuresLeft;
                    return nullptr;
                }
                return heap.blocks.emplace(std::malloc(bytes), bytes).first->first;
            },
            [](void* user, void* block, std::size_t bytes) {
                const auto known = static_cast<Heap*>(user)->blocks.extract(block);
                require(known && known.mapped() == bytes, "a block comes back once, with its size");
                std::free(block);
            }};
}

Host::Host(std::string_view input) : choose(input), slowBeats(choose.oneIn(8)) {}

Host::~Host() {
    rp_client_destroy(client);
    rp_server_destroy(server);
    for (rp_world* each : worlds) rp_world_destroy(each);
    if (library != sharedLibrary()) rp_library_destroy(library);
}

rp_world* Host::world() { return choose.oneIn(16) ? choose.of(worlds) : worlds[0]; }

rp_actor_id Host::actor() {
    if (choose.oneIn(32))
        return {static_cast<std::uint32_t>(choose.whole(32)),
                static_cast<std::uint32_t>(choose.whole(32))};
    return actors[(1 + choose.below(actors.size())) % actors.size()];
}

double Host::now() {
    double seconds = 0;
    rp_world_now(worlds[0], &seconds);
    return seconds;
}

double Host::when() { return choose.oneIn(2) ? now() + choose.number(-0.05, 0.35) : RP_NOW; }

double Host::stepLength() {
    // The work grows with the time simulated, so the longest step allowed is left out.
    if (slowBeats) return std::fmod(choose.number(0, 2), 16);
    return choose.among(
        {1.0 / 60, 1.0 / 30, 0.05, 0.1, 0.1, 0.25, 0.0, 1e-9, 0.004, -1.0, 1e9, std::nan("")});
}

const char* Host::name(std::initializer_list<const char*> usual) {
    static const std::string kLong(300, 'x');
    if (!choose.oneIn(16)) return choose.among(usual);
    return choose.among<const char*>(
        {nullptr, "", "SLASH", "a..b", "\xff\n", "body", "sword", kLong.c_str()});
}

rp_transform Host::bone() {
    const float turn = choose.single(-1, 1);
    rp_transform bone{
        {0, turn, 0, std::sqrt(std::abs(1 - turn * turn))}, {0, 0.4F, 0.3F}, {1, 1, 1}};
    if (choose.oneIn(8)) bone.translation = vector(1);
    if (choose.oneIn(16)) bone.scale = vector(2);
    if (choose.oneIn(16)) bone.rotation.x = choose.single(-1, 1);
    return bone;
}

}  // namespace riposte::fuzz::c_api
