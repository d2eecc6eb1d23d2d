// Actors: their life, tags, health, movement and poses.
#include "definitions.h"
#include "objects.h"

using namespace riposte;
using namespace riposte::c;

namespace {

LentPose loanOf(const rp_lent_pose& pose) {
    return {.actor = twin(pose.actor),
            .at = twin(pose.at),
            .yaw = pose.yaw,
            .bones = twins(pose.bones, pose.bone_count, "a lent pose's bones"),
            .low = twin(pose.low),
            .high = twin(pose.high),
            .placeCut = pose.place_cut != 0,
            .poseCut = pose.pose_cut != 0};
}

}  // namespace

rp_result rp_world_spawn(rp_world* world, const rp_actor_def* def, rp_actor_id* actor) {
    return changing(world, [&](World& w) {
        rp_actor_id& out = required(actor, "actor");
        return give(w.spawn(convert(requiredDef(def, "def"))), out);
    });
}

rp_result rp_world_remove(rp_world* world, rp_actor_id actor, double when) {
    return changing(world, [&](World& w) { return w.remove(twin(actor), whenOf(when)); });
}

rp_result rp_world_contains(rp_world* world, rp_actor_id actor, rp_bool* contains) {
    return reading(
        world, [&](const World& w) { required(contains, "contains") = w.contains(twin(actor)); });
}

rp_result rp_world_find(rp_world* world, const char* key, rp_actor_id* actor) {
    return reading(world, [&](const World& w) {
        required(actor, "actor") = twin(w.find(textOf(key, "key")));
    });
}

rp_result rp_world_actors(rp_world* world, const rp_actor_id** actors, size_t* count) {
    return withWorld(world, [&](WorldObject& o) {
        ListOut(actors, count).give(o.world->actors(), o.actors, o.allocator);
    });
}

rp_result rp_world_state(rp_world* world, rp_actor_id actor, rp_actor_state* state, size_t size) {
    return withWorld(world, [&](WorldObject& o) {
        const ItemOut out(state, size, "state");
        const Result<ActorState> found = o.world->state(twin(actor));
        if (found) out.give(exported(*found, o.names));
        return found.status();
    });
}

rp_result rp_world_equip(rp_world* world, rp_actor_id actor, const char* slot, const char* weapon,
                         double when) {
    return changing(world, [&](World& w) {
        return w.equip(twin(actor), textOf(slot, "slot"), textOf(weapon, "weapon"), whenOf(when));
    });
}

rp_result rp_world_set_stance(rp_world* world, rp_actor_id actor, const char* stance, double when) {
    return changing(world, [&](World& w) {
        return w.setStance(twin(actor), textOf(stance, "stance"), whenOf(when));
    });
}

rp_result rp_world_enable_hurtbox(rp_world* world, rp_actor_id actor, const char* hurtbox,
                                  rp_bool enabled, double when) {
    return changing(world, [&](World& w) {
        return w.enableHurtbox(twin(actor), textOf(hurtbox, "hurtbox"), enabled != 0, whenOf(when));
    });
}

rp_result rp_world_set_view_delay(rp_world* world, rp_actor_id actor, double seconds, double when) {
    return changing(world,
                    [&](World& w) { return w.setViewDelay(twin(actor), seconds, whenOf(when)); });
}

rp_result rp_world_add_tag(rp_world* world, rp_actor_id actor, const char* tag, double when) {
    return changing(
        world, [&](World& w) { return w.addTag(twin(actor), textOf(tag, "tag"), whenOf(when)); });
}

rp_result rp_world_remove_tag(rp_world* world, rp_actor_id actor, const char* tag, double when) {
    return changing(world, [&](World& w) {
        return w.removeTag(twin(actor), textOf(tag, "tag"), whenOf(when));
    });
}

rp_result rp_world_has_tag(rp_world* world, rp_actor_id actor, const char* tag, rp_bool* holds) {
    return reading(world, [&](const World& w) {
        required(holds, "holds") = w.hasTag(twin(actor), textOf(tag, "tag"));
    });
}

rp_result rp_world_tags(rp_world* world, rp_actor_id actor, const char* const** tags,
                        size_t* count) {
    return withWorld(world, [&](WorldObject& o) {
        return ListOut<const char*>(tags, count)
            .give(o.world->tags(twin(actor)), o.tags, o.allocator);
    });
}

rp_result rp_world_hurt(rp_world* world, rp_actor_id actor, double amount, rp_actor_id by,
                        double when) {
    return changing(world,
                    [&](World& w) { return w.hurt(twin(actor), amount, twin(by), whenOf(when)); });
}

rp_result rp_world_heal(rp_world* world, rp_actor_id actor, double amount, double when) {
    return changing(world, [&](World& w) { return w.heal(twin(actor), amount, whenOf(when)); });
}

rp_result rp_world_revive(rp_world* world, rp_actor_id actor, double health, double when) {
    return changing(world, [&](World& w) { return w.revive(twin(actor), health, whenOf(when)); });
}

rp_result rp_world_set_shield(rp_world* world, rp_actor_id actor, double shield, double when) {
    return changing(world,
                    [&](World& w) { return w.setShield(twin(actor), shield, whenOf(when)); });
}

rp_result rp_world_restore_stamina(rp_world* world, rp_actor_id actor, double amount, double when) {
    return changing(world,
                    [&](World& w) { return w.restoreStamina(twin(actor), amount, whenOf(when)); });
}

rp_result rp_world_place(rp_world* world, rp_actor_id actor, double time, rp_position at,
                         double yaw, rp_bool cut) {
    return changing(world,
                    [&](World& w) { return w.place(twin(actor), time, twin(at), yaw, cut != 0); });
}

rp_result rp_world_teleport(rp_world* world, rp_actor_id actor, rp_position to, double when) {
    return changing(world,
                    [&](World& w) { return w.teleport(twin(actor), twin(to), whenOf(when)); });
}

rp_result rp_world_set_velocity(rp_world* world, rp_actor_id actor, rp_vec3 velocity, double when) {
    return changing(
        world, [&](World& w) { return w.setVelocity(twin(actor), twin(velocity), whenOf(when)); });
}

rp_result rp_world_aim_yaw(rp_world* world, rp_actor_id actor, double yaw, double when) {
    return changing(world,
                    [&](World& w) { return w.aim(twin(actor), yaw, std::nullopt, whenOf(when)); });
}

rp_result rp_world_aim_pitch(rp_world* world, rp_actor_id actor, double pitch, double when) {
    return changing(
        world, [&](World& w) { return w.aim(twin(actor), std::nullopt, pitch, whenOf(when)); });
}

rp_result rp_world_jump(rp_world* world, rp_actor_id actor, float speed, double when) {
    return changing(world, [&](World& w) { return w.jump(twin(actor), speed, whenOf(when)); });
}

rp_result rp_world_set_pose(rp_world* world, rp_actor_id actor, double time,
                            const rp_transform* bones, size_t bone_count, rp_space space,
                            rp_bool cut) {
    return changing(world, [&](World& w) {
        return w.setPose(twin(actor), time, twins(bones, bone_count, "bones"),
                         {enumOf(space, Space::model, "space"), cut != 0});
    });
}

rp_result rp_world_lend_poses(rp_world* world, double time, const rp_lent_pose* poses,
                              size_t pose_count) {
    return withWorld(world, [&](WorldObject& o) {
        World& w = o.changeable();
        const auto given = listOf(poses, pose_count, "poses");
        const LentPose* loans = nullptr;
        o.loans.fill(o.allocator,
                     [&] { loans = o.loans.items<LentPose>(given, sizeof(LentPose), loanOf); });
        return w.lendPoses(time, {loans, pose_count});
    });
}

rp_result rp_world_needed_bones(rp_world* world, rp_actor_id actor, const int32_t** bones,
                                size_t* count) {
    return withWorld(world, [&](WorldObject& o) {
        return ListOut(bones, count)
            .give(o.world->neededBones(twin(actor)), o.neededBones, o.allocator);
    });
}

rp_result rp_world_actors_needing_poses(rp_world* world, double seconds, const rp_actor_id** actors,
                                        size_t* count) {
    return withWorld(world, [&](WorldObject& o) {
        return ListOut(actors, count)
            .give(o.changeable().actorsNeedingPoses(seconds), o.needingPoses, o.allocator);
    });
}

rp_result rp_world_read_pose(rp_world* world, rp_actor_id actor, double time, rp_transform* bones,
                             size_t bone_count) {
    return reading(world, [&](const World& w) {
        return w.readPose(twin(actor), time, twins(bones, bone_count, "bones"));
    });
}

rp_result rp_world_jumps(rp_world* world, rp_actor_id actor, double from, double to,
                         const double** times, size_t* count) {
    return withWorld(world, [&](WorldObject& o) {
        return ListOut(times, count)
            .give(o.world->jumps(twin(actor), from, to), o.jumps, o.allocator);
    });
}
