// Actions, the host's windows and traces, and targeting.
#include "definitions.h"
#include "objects.h"

using namespace riposte;
using namespace riposte::c;

rp_result rp_world_start(rp_world* world, rp_actor_id actor, const char* action,
                         const rp_start_options* options, double when) {
    return changing(world, [&](World& w) {
        return w.start(twin(actor), textOf(action, "action"), whenOf(when),
                       convert(optionalDef(options)));
    });
}

rp_result rp_world_press(rp_world* world, rp_actor_id actor, const char* input, double when) {
    return changing(world, [&](World& w) {
        return w.press(twin(actor), textOf(input, "input"), whenOf(when));
    });
}

rp_result rp_world_release(rp_world* world, rp_actor_id actor, const char* input, double when) {
    return changing(world, [&](World& w) {
        return w.release(twin(actor), textOf(input, "input"), whenOf(when));
    });
}

rp_result rp_world_cancel(rp_world* world, rp_actor_id actor, double when) {
    return changing(world, [&](World& w) { return w.cancel(twin(actor), whenOf(when)); });
}

rp_result rp_world_set_rate(rp_world* world, rp_actor_id actor, double rate, double when) {
    return changing(world, [&](World& w) { return w.setRate(twin(actor), rate, whenOf(when)); });
}

rp_result rp_world_set_playback(rp_world* world, rp_actor_id actor, double position,
                                double seconds) {
    return changing(world, [&](World& w) { return w.setPlayback(twin(actor), position, seconds); });
}

rp_result rp_world_seek(rp_world* world, rp_actor_id actor, double position, double when) {
    return changing(world, [&](World& w) { return w.seek(twin(actor), position, whenOf(when)); });
}

rp_result rp_world_open(rp_world* world, rp_actor_id actor, const rp_window_def* def,
                        const rp_actor_id* ignore, size_t ignore_count, double when,
                        rp_window_id* window) {
    return changing(world, [&](World& w) {
        rp_window_id& out = required(window, "window");
        return give(w.open(twin(actor), convert(requiredDef(def, "def")), whenOf(when),
                           twins(ignore, ignore_count, "ignore")),
                    out);
    });
}

rp_result rp_world_close(rp_world* world, rp_window_id window, double when) {
    return changing(world, [&](World& w) { return w.close(twin(window), whenOf(when)); });
}

rp_result rp_world_forget(rp_world* world, rp_actor_id actor, uint32_t swing, rp_actor_id target,
                          double when) {
    return changing(
        world, [&](World& w) { return w.forget(twin(actor), swing, twin(target), whenOf(when)); });
}

rp_result rp_world_register_profile(rp_world* world, rp_actor_id actor, const rp_profile_def* def,
                                    double when) {
    return changing(world, [&](World& w) {
        const rp_profile_def profile = requiredDef(def, "def");
        return w.registerProfile(twin(actor), textOf(profile.name, "the profile's name"),
                                 convert(profile), whenOf(when));
    });
}

rp_result rp_world_unregister_profile(rp_world* world, rp_actor_id actor, const char* tag,
                                      double when) {
    return changing(world, [&](World& w) {
        return w.unregisterProfile(twin(actor), textOf(tag, "tag"), whenOf(when));
    });
}

rp_result rp_world_set_profile_mesh(rp_world* world, rp_actor_id actor, const char* tag,
                                    const char* on, double when) {
    return changing(world, [&](World& w) {
        return w.setProfileMesh(twin(actor), textOf(tag, "tag"), textOf(on, "on"), whenOf(when));
    });
}

rp_result rp_world_clear_profiles(rp_world* world, rp_actor_id actor, double when) {
    return changing(world, [&](World& w) { return w.clearProfiles(twin(actor), whenOf(when)); });
}

rp_result rp_world_trace(rp_world* world, rp_actor_id actor, const char* tag, rp_bool on,
                         const char* damage_row, double when) {
    return changing(world, [&](World& w) {
        return w.trace(twin(actor), textOf(tag, "tag"), on != 0, textOf(damage_row, "damage_row"),
                       whenOf(when));
    });
}

rp_result rp_world_query(rp_world* world, rp_actor_id asker, const rp_targeting_def* def,
                         rp_target_match* matches, size_t match_count,
                         const rp_query_options* options, int32_t* found) {
    return changing(world, [&](World& w) {
        std::int32_t& out = required(found, "found");
        const Result<std::size_t> all =
            w.query(twin(asker), convert(requiredDef(def, "def")),
                    twins(matches, match_count, "matches"), convert(optionalDef(options)));
        if (all) out = static_cast<std::int32_t>(*all);
        return all.status();
    });
}

rp_result rp_world_lock(rp_world* world, rp_actor_id actor, const char* targeting,
                        const rp_query_options* options, double when) {
    return changing(world, [&](World& w) {
        return w.lock(twin(actor), textOf(targeting, "targeting"), whenOf(when),
                      convert(optionalDef(options)));
    });
}

rp_result rp_world_lock_with(rp_world* world, rp_actor_id actor, const rp_targeting_def* def,
                             const rp_query_options* options, double when) {
    return changing(world, [&](World& w) {
        return w.lock(twin(actor), convert(requiredDef(def, "def")), whenOf(when),
                      convert(optionalDef(options)));
    });
}

rp_result rp_world_switch_target(rp_world* world, rp_actor_id actor, rp_side side, double when) {
    return changing(world, [&](World& w) {
        return w.switchTarget(twin(actor), enumOf(side, Side::right, "side"), whenOf(when));
    });
}

rp_result rp_world_next_lock_point(rp_world* world, rp_actor_id actor, double when) {
    return changing(world, [&](World& w) { return w.nextLockPoint(twin(actor), whenOf(when)); });
}

rp_result rp_world_unlock(rp_world* world, rp_actor_id actor, double when) {
    return changing(world, [&](World& w) { return w.unlock(twin(actor), whenOf(when)); });
}

rp_result rp_world_lock_point(rp_world* world, rp_actor_id actor, rp_position* point) {
    return changing(world, [&](World& w) {
        rp_position& out = required(point, "point");
        return give(w.lockPoint(twin(actor)), out);
    });
}

rp_result rp_world_find_lunge(rp_world* world, rp_actor_id actor, rp_lunge* lunge) {
    return changing(world, [&](World& w) {
        rp_lunge& out = required(lunge, "lunge");
        return give(w.findLunge(twin(actor)), out);
    });
}

rp_result rp_world_end_slide(rp_world* world, rp_actor_id actor, double when) {
    return changing(world, [&](World& w) { return w.endSlide(twin(actor), whenOf(when)); });
}
