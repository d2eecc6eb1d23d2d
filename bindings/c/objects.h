// What the handles name, and the frames in which a call gets at a world.
#pragma once

#include "handles.h"
#include "host.h"
#include "lists.h"

namespace riposte::c {

std::shared_ptr<const Model> modelOf(rp_model* model);
Library libraryOf(rp_library* library);

struct WorldObject : Object {
    explicit WorldObject(const rp_allocator* host = nullptr) : allocator(host, mishap) {}

    /// Refuses a client's world.
    World& changeable();
    /// For what moves the clock: refuses a server's world too.
    World& unserved();
    /// Fails the call if one of the host's callbacks has thrown during it.
    void checkCallbacks();

    // The world uses these, so they come before it and go after it.
    Mishap mishap;
    HostAllocator allocator;
    std::optional<HostJobs> jobs;
    std::optional<HostPhysics> level;

    std::optional<World> own;  ///< None for a client's.
    const World* world = nullptr;
    bool served = false;

    Names names;
    Shelf events, actors, tags, neededBones, needingPoses, jumps, shapes, explanations, loans;
};

/// Runs body(), then checks the world's callbacks.
template <class Body>
Status watching(WorldObject& world, Body body) {
    Status status;
    if constexpr (std::is_void_v<decltype(body())>) {
        body();
    } else {
        status = body();
    }
    world.checkCallbacks();
    return status;
}

/// A whole API call: body(WorldObject&) returns a Status or nothing.
template <class Body>
rp_result withWorld(rp_world* world, Body body) {
    return guarded([&] {
        const Claim claim(Kind::world, handleOf(world));
        auto& object = claim.as<WorldObject>();
        return watching(object, [&] { return body(object); });
    });
}

/// As withWorld, for body(const World&).
template <class Body>
rp_result reading(rp_world* world, Body body) {
    return withWorld(world, [&](WorldObject& object) { return body(*object.world); });
}

/// As withWorld, for body(World&).
template <class Body>
rp_result changing(rp_world* world, Body body) {
    return withWorld(world, [&](WorldObject& object) { return body(object.changeable()); });
}

}  // namespace riposte::c
