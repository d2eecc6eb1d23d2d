#include "fuzz/c_api/host.h"

namespace riposte::fuzz::c_api {
namespace {

void startAction(Host& host, rp_world* world, rp_actor_id actor, double when) {
    const std::vector<rp_actor_id> ignored(host.choose.among({0, 0, 0, 1, 9}), host.actor());
    const rp_start_options options{sizeof options, host.choose.oneIn(8), host.flag(),
                                   host.actor(),   ignored.data(),       ignored.size()};
    Call{
        rp_world_start, world,
        actor,          host.name({"slash", "slash", "whirl", "charge", "lunge", "punch", "guard"}),
        &options,       when};
}

void openWindow(Host& host, rp_world* world, rp_actor_id actor, double when) {
    const rp_window_def def = windowDef(host);
    rp_window_id window{};
    if (Call(rp_world_open, world, actor, &def, nullptr, 0, when, &window).ok())
        host.windows.push_back(window);
}

void addPiece(Host& host, rp_world* world, double when) {
    Choices& choose = host.choose;
    const rp_piece_def def{sizeof def,           host.place(),
                           choose.number(0, 90), {choose.single(0.1, 1), choose.single(0.1, 4), 1},
                           choose.single(1, 2),  choose.oneIn(4) ? "ramp" : nullptr,
                           host.name({"stone"})};
    rp_piece_id piece{};
    if (Call(rp_world_add_piece, world, &def, when, &piece).ok()) host.pieces.push_back(piece);
}

void lendPoses(Host& host, rp_world* world, double time) {
    std::vector<rp_lent_pose> poses(1 + host.choose.below(3));
    for (rp_lent_pose& pose : poses) {
        pose = {.actor = host.actor(),
                .at = host.place(),
                .yaw = host.choose.number(-180, 180),
                .low = {-3, host.choose.single(-3, 1), -3},
                .high = {3, 3, host.choose.single(3, -1)},
                .place_cut = host.choose.oneIn(8),
                .pose_cut = host.choose.oneIn(8)};
        const std::int32_t* needed = nullptr;
        Call{rp_world_needed_bones, world, pose.actor, &needed, &pose.bone_count};
        if (host.choose.oneIn(32)) ++pose.bone_count;
        host.loans.push_back({std::vector<rp_transform>(pose.bone_count), world});
        for (rp_transform& bone : host.loans.back().bones) bone = host.bone();
        pose.bones = host.loans.back().bones.data();
    }
    Call{rp_world_lend_poses, world, time, poses.data(), poses.size()};
}

}  // namespace

void giveInput(Host& host) {
    Choices& choose = host.choose;
    rp_world* const world = host.world();
    const rp_actor_id actor = host.actor();
    const double when = host.when();
    const auto give = [&](auto function, auto... arguments) {
        Call{function, world, actor, arguments..., when};
    };
    const auto tag = [&] {
        return host.name({"State.Dead", "State.Invulnerable", "Lock.Turn", "Target"});
    };
    const auto profile = [&] { return host.name({"Blade", "Own"}); };
    switch (choose.below(48)) {
        case 1: return give(rp_world_remove);
        case 2: return give(rp_world_equip, "right", host.name({"sword", "fists", ""}));
        case 3: return give(rp_world_set_stance, host.name({"low", "default"}));
        case 4:
            Call{rp_world_enable_hurtbox,    world,       actor,
                 host.name({"body", "arm"}), host.flag(), when};
            return;
        case 5: return give(rp_world_set_view_delay, choose.number(0, 0.4));
        case 6: return give(rp_world_teleport, host.place());
        case 7: return give(rp_world_set_velocity, host.vector(5));
        case 8: return give(rp_world_aim_yaw, choose.number(-180, 180));
        case 9: return give(rp_world_aim_pitch, choose.number(-90, 90));
        case 10: return give(rp_world_jump, choose.single(0, 8));
        case 11: return give(rp_world_press, host.name({"light", "heavy"}));
        case 12: return give(rp_world_release, host.name({"light", "heavy"}));
        case 13: return give(rp_world_cancel);
        case 14: return give(rp_world_set_rate, choose.number(0, 4));
        case 15:
            Call{rp_world_set_playback, world, actor, choose.number(0, 1), choose.number(0, 0.2)};
            return;
        case 16: return give(rp_world_seek, choose.number(0, 1));
        case 17:
        case 18: return openWindow(host, world, actor, when);
        case 19: Call{rp_world_close, world, choose.of(host.windows), when}; return;
        case 20: Call{rp_world_forget, world, actor, choose.upTo(3), host.actor(), when}; return;
        case 21: {
            const rp_profile_def def = profileDef(host);
            return give(rp_world_register_profile, &def);
        }
        case 22: return give(rp_world_unregister_profile, profile());
        case 23:
            Call{rp_world_set_profile_mesh,    world, actor, profile(),
                 host.name({"body", "right"}), when};
            return;
        case 24: return give(rp_world_clear_profiles);
        case 25:
            Call{rp_world_trace,           world, actor, profile(), !choose.oneIn(3),
                 host.name({"slash", ""}), when};
            return;
        case 26: return give(rp_world_add_tag, tag());
        case 27: return give(rp_world_remove_tag, tag());
        case 28:
            Call{rp_world_hurt, world, actor, choose.number(0, 50), host.actor(), when};
            return;
        case 29: return give(rp_world_heal, choose.number(0, 50));
        case 30: return give(rp_world_revive, choose.number(0, 50));
        case 31: return give(rp_world_set_shield, choose.number(0, 50));
        case 32: return give(rp_world_restore_stamina, choose.number(0, 50));
        case 33: return give(rp_world_lock, host.name({"foes"}), nullptr);
        case 34: {
            const rp_targeting_def def = targetingDef(host);
            const rp_query_options options{sizeof options, host.flag(), host.place(), host.flag(),
                                           host.place()};
            return give(rp_world_lock_with, &def, &options);
        }
        case 35: return give(rp_world_switch_target, choose.upTo(2));
        case 36: return give(rp_world_next_lock_point);
        case 37: return give(rp_world_unlock);
        case 38: return give(rp_world_end_slide);
        case 39: return addPiece(host, world, when);
        case 40: Call{rp_world_remove_piece, world, choose.of(host.pieces), when}; return;
        default: return startAction(host, world, actor, when);
    }
}

void givePoses(Host& host) {
    Choices& choose = host.choose;
    rp_world* const world = host.world();
    const double time = host.now() + choose.number(-0.02, 0.22);
    if (choose.oneIn(2)) return lendPoses(host, world, time);
    if (choose.oneIn(2)) {
        Call{rp_world_place,           world,          host.actor(), time, host.place(),
             choose.number(-180, 180), choose.oneIn(8)};
        return;
    }
    std::vector<rp_transform> bones(choose.among({5, 5, 5, 4}));
    for (rp_transform& bone : bones) bone = host.bone();
    Call{rp_world_set_pose, world,        host.actor(),   time,
         bones.data(),      bones.size(), choose.upTo(1), choose.oneIn(8)};
}

}  // namespace riposte::fuzz::c_api
