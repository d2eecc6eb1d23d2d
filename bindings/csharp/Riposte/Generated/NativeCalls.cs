// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    internal static unsafe partial class Native
    {
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern byte* rp_version();

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern byte* rp_last_error();

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern byte* rp_last_error_field();

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_rotation_from_degrees(Vec3 degrees, Quat* rotation);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_model_create(rp_model_def* def, IntPtr* model);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_model_load(byte* path, rp_file_reader* reader, IntPtr* model);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_model_destroy(IntPtr model);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_model_bone_count(NativeHandle model, int* count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_model_bone(NativeHandle model, int index, rp_bone_info* bone, nuint size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_model_clip_count(NativeHandle model, int* count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_model_clip(NativeHandle model, int index, rp_clip_info* clip, nuint size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_model_sample(NativeHandle model, int clip, double seconds, PoseSpace space, BoneTransform* bones, nuint bone_count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_library_create(rp_library_def* def, IntPtr* library);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_library_load(byte* path, IntPtr* library);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_library_destroy(IntPtr library);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_library_fingerprint(NativeHandle library, ulong* fingerprint);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_library_settings(NativeHandle library, rp_world_settings* settings);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_library_rig_model(NativeHandle library, byte* rig, IntPtr* model);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_library_shake_offset(NativeHandle library, byte* shake, double seconds, ShakeOffset* offset);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern byte* rp_event_kind_name(EventKind kind);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern byte* rp_reason_name(Reason reason);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_create(NativeHandle library, rp_world_def* def, IntPtr* world);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_destroy(IntPtr world);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_step(NativeHandle world, double seconds);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_flush(NativeHandle world);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_now(NativeHandle world, double* seconds);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_simulated(NativeHandle world, double* seconds);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_events(NativeHandle world, rp_event** events, nuint* count, nuint item_size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_hash(NativeHandle world, ulong* hash);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_spawn(NativeHandle world, rp_actor_def* def, ActorId* actor);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_remove(NativeHandle world, ActorId actor, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_contains(NativeHandle world, ActorId actor, byte* contains);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_find(NativeHandle world, byte* key, ActorId* actor);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_actors(NativeHandle world, ActorId** actors, nuint* count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_state(NativeHandle world, ActorId actor, rp_actor_state* state, nuint size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_equip(NativeHandle world, ActorId actor, byte* slot, byte* weapon, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_set_stance(NativeHandle world, ActorId actor, byte* stance, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_enable_hurtbox(NativeHandle world, ActorId actor, byte* hurtbox, byte enabled, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_set_view_delay(NativeHandle world, ActorId actor, double seconds, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_place(NativeHandle world, ActorId actor, double time, Position at, double yaw, byte cut);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_teleport(NativeHandle world, ActorId actor, Position to, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_set_velocity(NativeHandle world, ActorId actor, Vec3 velocity, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_aim_yaw(NativeHandle world, ActorId actor, double yaw, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_aim_pitch(NativeHandle world, ActorId actor, double pitch, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_jump(NativeHandle world, ActorId actor, float speed, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_set_pose(NativeHandle world, ActorId actor, double time, BoneTransform* bones, nuint bone_count, PoseSpace space, byte cut);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_lend_poses(NativeHandle world, double time, LentPose* poses, nuint pose_count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_needed_bones(NativeHandle world, ActorId actor, int** bones, nuint* count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_actors_needing_poses(NativeHandle world, double seconds, ActorId** actors, nuint* count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_read_pose(NativeHandle world, ActorId actor, double time, BoneTransform* bones, nuint bone_count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_jumps(NativeHandle world, ActorId actor, double from, double to, double** times, nuint* count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_start(NativeHandle world, ActorId actor, byte* action, rp_start_options* options, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_press(NativeHandle world, ActorId actor, byte* input, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_release(NativeHandle world, ActorId actor, byte* input, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_cancel(NativeHandle world, ActorId actor, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_set_rate(NativeHandle world, ActorId actor, double rate, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_set_playback(NativeHandle world, ActorId actor, double position, double seconds);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_seek(NativeHandle world, ActorId actor, double position, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_open(NativeHandle world, ActorId actor, rp_window_def* def, ActorId* ignore, nuint ignore_count, double when, WindowId* window);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_close(NativeHandle world, WindowId window, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_forget(NativeHandle world, ActorId actor, uint swing, ActorId target, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_register_profile(NativeHandle world, ActorId actor, rp_profile_def* def, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_unregister_profile(NativeHandle world, ActorId actor, byte* tag, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_set_profile_mesh(NativeHandle world, ActorId actor, byte* tag, byte* on, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_clear_profiles(NativeHandle world, ActorId actor, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_trace(NativeHandle world, ActorId actor, byte* tag, byte on, byte* damage_row, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_add_tag(NativeHandle world, ActorId actor, byte* tag, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_remove_tag(NativeHandle world, ActorId actor, byte* tag, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_has_tag(NativeHandle world, ActorId actor, byte* tag, byte* holds);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_tags(NativeHandle world, ActorId actor, byte*** tags, nuint* count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_hurt(NativeHandle world, ActorId actor, double amount, ActorId by, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_heal(NativeHandle world, ActorId actor, double amount, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_revive(NativeHandle world, ActorId actor, double health, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_set_shield(NativeHandle world, ActorId actor, double shield, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_restore_stamina(NativeHandle world, ActorId actor, double amount, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_query(NativeHandle world, ActorId asker, rp_targeting_def* def, TargetMatch* matches, nuint match_count, rp_query_options* options, int* found);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_lock(NativeHandle world, ActorId actor, byte* targeting, rp_query_options* options, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_lock_with(NativeHandle world, ActorId actor, rp_targeting_def* def, rp_query_options* options, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_switch_target(NativeHandle world, ActorId actor, Side side, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_next_lock_point(NativeHandle world, ActorId actor, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_unlock(NativeHandle world, ActorId actor, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_lock_point(NativeHandle world, ActorId actor, Position* point);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_find_lunge(NativeHandle world, ActorId actor, Lunge* lunge);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_end_slide(NativeHandle world, ActorId actor, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern byte* rp_outcome_name(Outcome outcome);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_add_piece(NativeHandle world, rp_piece_def* def, double when, PieceId* piece);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_remove_piece(NativeHandle world, PieceId piece, double when);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_snapshot_size(NativeHandle world, nuint* bytes);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_save(NativeHandle world, void* buffer, nuint byte_count, nuint* used);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_restore(NativeHandle world, void* snapshot, nuint byte_count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_set_debug_draw(NativeHandle world, byte on);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_debug_shapes(NativeHandle world, DebugShape** shapes, nuint* count, nuint item_size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_set_explain(NativeHandle world, byte on);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_world_explanations(NativeHandle world, rp_explanation** explanations, nuint* count, nuint item_size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern byte* rp_cause_name(Cause cause);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_server_create(NativeHandle world, rp_server_def* def, IntPtr* server);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_server_destroy(IntPtr server);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_server_connect(NativeHandle server, rp_player_def* player, ClientId* client);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_server_disconnect(NativeHandle server, ClientId client, byte* why);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_server_receive(NativeHandle server, ClientId client, void* datagram, nuint byte_count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_server_step(NativeHandle server, double seconds);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_server_outgoing(NativeHandle server, rp_datagram** datagrams, nuint* count, nuint item_size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_server_notices(NativeHandle server, rp_notice** notices, nuint* count, nuint item_size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_server_actor_of(NativeHandle server, ClientId client, ActorId* actor);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_server_stats(NativeHandle server, ClientId client, LinkStats* stats, nuint size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_create(NativeHandle library, rp_client_def* def, IntPtr* client);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_destroy(IntPtr client);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_receive(NativeHandle client, void* datagram, nuint byte_count);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_step(NativeHandle client, double seconds);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_disconnect(NativeHandle client);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_outgoing(NativeHandle client, rp_datagram** datagrams, nuint* count, nuint item_size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_notices(NativeHandle client, rp_notice** notices, nuint* count, nuint item_size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_events(NativeHandle client, rp_event** events, nuint* count, nuint item_size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_lunges(NativeHandle client, rp_lunge_comparison** lunges, nuint* count, nuint item_size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_state(NativeHandle client, ClientPhase* phase);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_stats(NativeHandle client, LinkStats* stats, nuint size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_actor(NativeHandle client, ActorId* actor);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_world(NativeHandle client, IntPtr* world);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_see(NativeHandle client, ActorId actor, rp_sighting* sighting, nuint size);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_set_velocity(NativeHandle client, Vec3 velocity);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_aim(NativeHandle client, double yaw, double pitch);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_jump(NativeHandle client, float speed);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_press(NativeHandle client, byte* input);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_release(NativeHandle client, byte* input);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_start(NativeHandle client, byte* action);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_lock(NativeHandle client, byte* targeting, rp_query_options* options);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_lock_with(NativeHandle client, rp_targeting_def* def, rp_query_options* options);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_switch_target(NativeHandle client, Side side);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_next_lock_point(NativeHandle client);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_client_unlock(NativeHandle client);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern ErrorCode rp_defaults(byte* type, void* def, nuint size);
    }
}
