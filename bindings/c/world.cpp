// A world's life and time, its level, snapshots and debugging.
#include "definitions.h"
#include "objects.h"

namespace riposte::c {

World& WorldObject::changeable() {
    if (!own) refuse("this world is a client's, and can only be asked", RP_ERROR_IN_USE);
    return *own;
}

World& WorldObject::unserved() {
    if (served) refuse("this world has a server: step that, or destroy it first", RP_ERROR_IN_USE);
    return changeable();
}

void WorldObject::checkCallbacks() {
    if (!mishap.threw) return;
    mishap.threw = false;
    refuse("a callback threw an exception; the call went on without its answer", RP_ERROR_INTERNAL);
}

}  // namespace riposte::c

using namespace riposte;
using namespace riposte::c;

rp_result rp_world_create(rp_library* library, const rp_world_def* def, rp_world** world) {
    return guarded([&] {
        const Library held = libraryOf(library);
        rp_world*& out = required(world, "world");
        const rp_world_def given = optionalDef(def);
        const auto object = std::make_shared<WorldObject>(given.allocator);
        WorldDef converted{.simd = given.simd ? given.simd : "", .history = given.history};
        if (given.settings) converted.settings = convert(complete(given.settings));
        if (given.allocator) converted.allocator = &object->allocator;
        if (given.jobs) converted.jobs = &object->jobs.emplace(*given.jobs, object->mishap);
        if (given.level) converted.level = &object->level.emplace(*given.level, object->mishap);
        Result<World> made = World::create(held, converted);
        if (!made) return made.status();
        object->world = &object->own.emplace(std::move(*made));
        out = pointerOf<rp_world>(enter(Kind::world, object));
        return Status();
    });
}

rp_result rp_world_destroy(rp_world* world) {
    if (!world) return RP_OK;
    return guarded([&] {
        Claim claim(Kind::world, handleOf(world));
        claim.as<WorldObject>().unserved();
        claim.destroy();
    });
}

rp_result rp_world_step(rp_world* world, double seconds) {
    return withWorld(world, [&](WorldObject& o) { return o.unserved().step(seconds); });
}

rp_result rp_world_flush(rp_world* world) {
    return withWorld(world, [&](WorldObject& o) { return o.unserved().flush(); });
}

rp_result rp_world_now(rp_world* world, double* seconds) {
    return reading(world, [&](const World& w) { required(seconds, "seconds") = w.now(); });
}

rp_result rp_world_simulated(rp_world* world, double* seconds) {
    return reading(world, [&](const World& w) { required(seconds, "seconds") = w.simulated(); });
}

rp_result rp_world_events(rp_world* world, const rp_event** events, size_t* count,
                          size_t item_size) {
    return withWorld(world, [&](WorldObject& o) {
        ListOut(events, count, item_size).give(o.world->events(), o.events, o.allocator);
    });
}

rp_result rp_world_hash(rp_world* world, uint64_t* hash) {
    return reading(world, [&](const World& w) { required(hash, "hash") = w.hash(); });
}

rp_result rp_world_add_piece(rp_world* world, const rp_piece_def* def, double when,
                             rp_piece_id* piece) {
    return changing(world, [&](World& w) {
        rp_piece_id& out = required(piece, "piece");
        return give(w.addPiece(convert(requiredDef(def, "def")), whenOf(when)), out);
    });
}

rp_result rp_world_remove_piece(rp_world* world, rp_piece_id piece, double when) {
    return changing(world, [&](World& w) { return w.removePiece(twin(piece), whenOf(when)); });
}

rp_result rp_world_snapshot_size(rp_world* world, size_t* bytes) {
    return reading(world, [&](const World& w) { required(bytes, "bytes") = w.snapshotSize(); });
}

rp_result rp_world_save(rp_world* world, void* buffer, size_t byte_count, size_t* used) {
    return reading(world, [&](const World& w) {
        std::size_t& out = required(used, "used");
        checkList(buffer, byte_count, kMostBytes, "buffer");
        const Result<std::size_t> saved = w.save({static_cast<std::byte*>(buffer), byte_count});
        if (saved) out = *saved;
        return saved.status();
    });
}

rp_result rp_world_restore(rp_world* world, const void* snapshot, size_t byte_count) {
    return withWorld(world, [&](WorldObject& o) {
        return o.unserved().restore(bytesOf(snapshot, byte_count, "snapshot"));
    });
}

rp_result rp_world_set_debug_draw(rp_world* world, rp_bool on) {
    return changing(world, [&](World& w) { w.setDebugDraw(on != 0); });
}

rp_result rp_world_debug_shapes(rp_world* world, const rp_debug_shape** shapes, size_t* count,
                                size_t item_size) {
    return withWorld(world, [&](WorldObject& o) {
        ListOut(shapes, count, item_size).give(o.world->debugShapes(), o.shapes, o.allocator);
    });
}

rp_result rp_world_set_explain(rp_world* world, rp_bool on) {
    return changing(world, [&](World& w) { w.setExplain(on != 0); });
}

rp_result rp_world_explanations(rp_world* world, const rp_explanation** explanations, size_t* count,
                                size_t item_size) {
    return withWorld(world, [&](WorldObject& o) {
        ListOut(explanations, count, item_size)
            .give(o.world->explanations(), o.explanations, o.allocator);
    });
}
