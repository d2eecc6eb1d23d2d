// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable
using System;

namespace Riposte
{
    public sealed unsafe partial class World
    {
        /// <summary>Moves the clock on by <c>seconds</c>, and runs the whole beats that are
        /// due.</summary>
        public void Step(double seconds)
        {
            Native.Check(Native.rp_world_step(Handle, seconds));
        }

        /// <summary>Runs what is left as a short beat, in place of a step: for the end of a
        /// fight.</summary>
        public void Flush()
        {
            Native.Check(Native.rp_world_flush(Handle));
        }

        /// <summary>The sum of the steps.</summary>
        public double Now
        {
            get
            {
                double result;
                Native.Check(Native.rp_world_now(Handle, &result));
                return result;
            }
        }

        /// <summary>Where the last beat ended; less than a beat before now.</summary>
        public double Simulated
        {
            get
            {
                double result;
                Native.Check(Native.rp_world_simulated(Handle, &result));
                return result;
            }
        }

        private Results<CombatEvent>? _events;

        /// <summary>What the last step decided, in that order.</summary>
        public ReadOnlySpan<CombatEvent> Events()
        {
            rp_event* first;
            nuint count;
            Native.Check(Native.rp_world_events(Handle, &first, &count, (nuint)sizeof(rp_event)));
            _events ??= new Results<CombatEvent>(Texts);
            Span<CombatEvent> items = _events.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = new CombatEvent(first[i], _events);
            GC.KeepAlive(this);
            return items;
        }

        /// <summary>Of every event so far and the actors' present state.</summary>
        public ulong Hash()
        {
            ulong result;
            Native.Check(Native.rp_world_hash(Handle, &result));
            return result;
        }

        /// <summary>The actor can be given inputs at once, and is in the fight from now.</summary>
        public ActorId Spawn(ActorDef def)
        {
            ActorId result;
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_spawn(Handle, def is null ? null : scratch.Keep(def.ToNative(ref scratch)), &result));
            }
            finally
            {
                scratch.Dispose();
            }
            return result;
        }

        /// <summary>Takes it out of the fight.</summary>
        public void Remove(ActorId actor, double? when = null)
        {
            Native.Check(Native.rp_world_remove(Handle, actor, when ?? Native.Now));
        }

        /// <summary>Whether the id names an actor.</summary>
        public bool Contains(ActorId actor)
        {
            byte result;
            Native.Check(Native.rp_world_contains(Handle, actor, &result));
            return result != 0;
        }

        /// <summary>All zeros if no actor has that key.</summary>
        public ActorId Find(string key)
        {
            ActorId result;
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_find(Handle, scratch.Text(key), &result));
            }
            finally
            {
                scratch.Dispose();
            }
            return result;
        }

        private Results<ActorId>? _actors;

        /// <summary>In the order of their keys.</summary>
        public ReadOnlySpan<ActorId> Actors()
        {
            ActorId* first;
            nuint count;
            Native.Check(Native.rp_world_actors(Handle, &first, &count));
            _actors ??= new Results<ActorId>(Texts);
            Span<ActorId> items = _actors.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = first[i];
            GC.KeepAlive(this);
            return items;
        }

        /// <summary>An actor as of the last beat.</summary>
        public ActorState State(ActorId actor)
        {
            rp_actor_state result;
            Native.Check(Native.rp_world_state(Handle, actor, &result, (nuint)sizeof(rp_actor_state)));
            var report = new ActorState(result, Texts);
            GC.KeepAlive(this);
            return report;
        }

        /// <summary>An empty name empties the slot. Windows that are open on the slot
        /// close.</summary>
        public void Equip(ActorId actor, string slot, string weapon, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_equip(Handle, actor, scratch.Text(slot), scratch.Text(weapon), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Chooses which of its weapon's movesets its presses use.</summary>
        public void SetStance(ActorId actor, string stance, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_set_stance(Handle, actor, scratch.Text(stance), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Switches the hurtboxes of that name on or off.</summary>
        public void EnableHurtbox(ActorId actor, string hurtbox, bool enabled, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_enable_hurtbox(Handle, actor, scratch.Text(hurtbox), Native.Flag(enabled), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>How old the world on this actor's screen is. Each swing keeps the delay it
        /// began with.</summary>
        public void SetViewDelay(ActorId actor, double seconds, double? when = null)
        {
            Native.Check(Native.rp_world_set_view_delay(Handle, actor, seconds, when ?? Native.Now));
        }

        /// <summary>Where an actor that the host moves is at <c>time</c>. It goes straight there,
        /// or with <c>cut</c> jumps.</summary>
        public void Place(ActorId actor, double time, Position at, double yaw, bool cut = false)
        {
            Native.Check(Native.rp_world_place(Handle, actor, time, at, yaw, Native.Flag(cut)));
        }

        /// <summary>Nothing is swept on the way.</summary>
        public void Teleport(ActorId actor, Position to, double? when = null)
        {
            Native.Check(Native.rp_world_teleport(Handle, actor, to, when ?? Native.Now));
        }

        /// <summary>For a kinematic or walking actor, in m/s.</summary>
        public void SetVelocity(ActorId actor, Vec3 velocity, double? when = null)
        {
            Native.Check(Native.rp_world_set_velocity(Handle, actor, velocity, when ?? Native.Now));
        }

        /// <summary>The body follows the yaw, unless the host moves it.</summary>
        public void AimYaw(ActorId actor, double yaw, double? when = null)
        {
            Native.Check(Native.rp_world_aim_yaw(Handle, actor, yaw, when ?? Native.Now));
        }

        /// <summary>From -90 to 90.</summary>
        public void AimPitch(ActorId actor, double pitch, double? when = null)
        {
            Native.Check(Native.rp_world_aim_pitch(Handle, actor, pitch, when ?? Native.Now));
        }

        /// <summary>Leaves the ground at <c>speed</c> m/s, unless airborne, sliding or holding
        /// <c>Lock.Jump</c>.</summary>
        public void Jump(ActorId actor, float speed, double? when = null)
        {
            Native.Check(Native.rp_world_jump(Handle, actor, speed, when ?? Native.Now));
        }

        /// <summary>The host's pose at <c>time</c>, one transform for each bone of the rig's model.
        /// Times may not go back. With <c>cut</c> the last pose holds until this one, and nothing
        /// between them is swept.</summary>
        public void SetPose(ActorId actor, double time, ReadOnlySpan<BoneTransform> bones, PoseSpace space = PoseSpace.Parent, bool cut = false)
        {
            fixed (BoneTransform* bonesStart = bones)
            {
                Native.Check(Native.rp_world_set_pose(Handle, actor, time, bonesStart, (nuint)bones.Length, space, Native.Flag(cut)));
            }
        }

        /// <summary>Places and poses a crowd. The bones must stay as they are until the second step
        /// from now has returned. A pose with a fault is left out, and the error names the first
        /// such.</summary>
        public void LendPoses(double time, ReadOnlySpan<LentPose> poses)
        {
            fixed (LentPose* posesStart = poses)
            {
                Native.Check(Native.rp_world_lend_poses(Handle, time, posesStart, (nuint)poses.Length));
            }
        }

        private Results<int>? _neededBones;

        /// <summary>The bones that the library's shapes need on this actor's rig, as indices in its
        /// model.</summary>
        public ReadOnlySpan<int> NeededBones(ActorId actor)
        {
            int* first;
            nuint count;
            Native.Check(Native.rp_world_needed_bones(Handle, actor, &first, &count));
            _neededBones ??= new Results<int>(Texts);
            Span<int> items = _neededBones.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = first[i];
            GC.KeepAlive(this);
            return items;
        }

        private Results<ActorId>? _actorsNeedingPoses;

        /// <summary>Those who could hit or be hit in a step of <c>seconds</c>. The others can go
        /// without a pose.</summary>
        public ReadOnlySpan<ActorId> ActorsNeedingPoses(double seconds)
        {
            ActorId* first;
            nuint count;
            Native.Check(Native.rp_world_actors_needing_poses(Handle, seconds, &first, &count));
            _actorsNeedingPoses ??= new Results<ActorId>(Texts);
            Span<ActorId> items = _actorsNeedingPoses.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = first[i];
            GC.KeepAlive(this);
            return items;
        }

        /// <summary>Writes a clip-driven actor's bones in parent space, at a time in the kept
        /// past.</summary>
        public void ReadPose(ActorId actor, double time, Span<BoneTransform> bones)
        {
            fixed (BoneTransform* bonesStart = bones)
            {
                Native.Check(Native.rp_world_read_pose(Handle, actor, time, bonesStart, (nuint)bones.Length));
            }
        }

        private Results<double>? _jumps;

        /// <summary>The times in (from, to] of the kept past at which a clip-driven actor's bones
        /// jump.</summary>
        public ReadOnlySpan<double> Jumps(ActorId actor, double from, double to)
        {
            double* first;
            nuint count;
            Native.Check(Native.rp_world_jumps(Handle, actor, from, to, &first, &count));
            _jumps ??= new Results<double>(Texts);
            Span<double> items = _jumps.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = first[i];
            GC.KeepAlive(this);
            return items;
        }

        /// <summary>Gives a started or a refused event.</summary>
        public void Start(ActorId actor, string action, StartOptions? options = null, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_start(Handle, actor, scratch.Text(action), options is null ? null : scratch.Keep(options.ToNative(ref scratch)), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Holds an input, and requests the action that the moveset gives it.</summary>
        public void Press(ActorId actor, string input, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_press(Handle, actor, scratch.Text(input), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Lets go of an input.</summary>
        public void Release(ActorId actor, string input, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_release(Handle, actor, scratch.Text(input), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Ends the running action.</summary>
        public void Cancel(ActorId actor, double? when = null)
        {
            Native.Check(Native.rp_world_cancel(Handle, actor, when ?? Native.Now));
        }

        /// <summary>Replaces the running action's rate. 0 pauses it.</summary>
        public void SetRate(ActorId actor, double rate, double? when = null)
        {
            Native.Check(Native.rp_world_set_rate(Handle, actor, rate, when ?? Native.Now));
        }

        /// <summary>For an action on the host's clock: over the step of <c>seconds</c> that comes
        /// next, it plays to <c>position</c>. Every window on the way counts.</summary>
        public void SetPlayback(ActorId actor, double position, double seconds)
        {
            Native.Check(Native.rp_world_set_playback(Handle, actor, position, seconds));
        }

        /// <summary>Moves the running action's clock, crossing no window on the way.</summary>
        public void Seek(ActorId actor, double position, double? when = null)
        {
            Native.Check(Native.rp_world_seek(Handle, actor, position, when ?? Native.Now));
        }

        /// <summary>Opens a window of the host's own. Its swing passes through the actors in
        /// <c>ignore</c>, 8 at most.</summary>
        public WindowId Open(ActorId actor, WindowDef def, ReadOnlySpan<ActorId> ignore = default, double? when = null)
        {
            WindowId result;
            Scratch scratch = default;
            try
            {
                fixed (ActorId* ignoreStart = ignore)
                {
                    Native.Check(Native.rp_world_open(Handle, actor, def is null ? null : scratch.Keep(def.ToNative(ref scratch)), ignoreStart, (nuint)ignore.Length, when ?? Native.Now, &result));
                }
            }
            finally
            {
                scratch.Dispose();
            }
            return result;
        }

        /// <summary>A window that a rule or a change of weapon has closed already is a stale
        /// handle.</summary>
        public void Close(WindowId window, double? when = null)
        {
            Native.Check(Native.rp_world_close(Handle, window, when ?? Native.Now));
        }

        /// <summary>Lets a swing hit <c>target</c> again, as if it never had.</summary>
        public void Forget(ActorId actor, uint swing, ActorId target, double? when = null)
        {
            Native.Check(Native.rp_world_forget(Handle, actor, swing, target, when ?? Native.Now));
        }

        /// <summary>Adds a profile to this actor's set, or replaces the one with that
        /// tag.</summary>
        public void RegisterProfile(ActorId actor, ProfileDef def, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_register_profile(Handle, actor, def is null ? null : scratch.Keep(def.ToNative(ref scratch)), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Takes a profile out of this actor's set.</summary>
        public void UnregisterProfile(ActorId actor, string tag, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_unregister_profile(Handle, actor, scratch.Text(tag), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Moves a profile to another slot's weapon, or to "body". A live trace goes on
        /// there.</summary>
        public void SetProfileMesh(ActorId actor, string tag, string on, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_set_profile_mesh(Handle, actor, scratch.Text(tag), scratch.Text(on), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Unregisters all of this actor's profiles, the library's included.</summary>
        public void ClearProfiles(ActorId actor, double? when = null)
        {
            Native.Check(Native.rp_world_clear_profiles(Handle, actor, when ?? Native.Now));
        }

        /// <summary>Switches a profile on, as a new swing, or off. With an empty row its hits do no
        /// damage.</summary>
        public void Trace(ActorId actor, string tag, bool on, string damageRow = "", double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_trace(Handle, actor, scratch.Text(tag), Native.Flag(on), scratch.Text(damageRow), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Holds a tag once more.</summary>
        public void AddTag(ActorId actor, string tag, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_add_tag(Handle, actor, scratch.Text(tag), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Releases one of the host's own holds.</summary>
        public void RemoveTag(ActorId actor, string tag, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_remove_tag(Handle, actor, scratch.Text(tag), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Whether it holds <c>tag</c> or one below it. False for an actor that is
        /// gone.</summary>
        public bool HasTag(ActorId actor, string tag)
        {
            byte result;
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_has_tag(Handle, actor, scratch.Text(tag), &result));
            }
            finally
            {
                scratch.Dispose();
            }
            return result != 0;
        }

        private Results<string>? _tags;

        /// <summary>Sorted.</summary>
        public ReadOnlySpan<string> Tags(ActorId actor)
        {
            byte** first;
            nuint count;
            Native.Check(Native.rp_world_tags(Handle, actor, &first, &count));
            _tags ??= new Results<string>(Texts);
            Span<string> items = _tags.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = _tags.Text(first[i]);
            GC.KeepAlive(this);
            return items;
        }

        /// <summary>Damage from outside the fight: shield first, and it can kill, but does not
        /// interrupt.</summary>
        public void Hurt(ActorId actor, double amount, ActorId by = default, double? when = null)
        {
            Native.Check(Native.rp_world_hurt(Handle, actor, amount, by, when ?? Native.Now));
        }

        /// <summary>Adds health to a living actor. The host keeps its own maximum.</summary>
        public void Heal(ActorId actor, double amount, double? when = null)
        {
            Native.Check(Native.rp_world_heal(Handle, actor, amount, when ?? Native.Now));
        }

        /// <summary>Brings it back with that health.</summary>
        public void Revive(ActorId actor, double health, double? when = null)
        {
            Native.Check(Native.rp_world_revive(Handle, actor, health, when ?? Native.Now));
        }

        /// <summary>Replaces its shield.</summary>
        public void SetShield(ActorId actor, double shield, double? when = null)
        {
            Native.Check(Native.rp_world_set_shield(Handle, actor, shield, when ?? Native.Now));
        }

        /// <summary>Adds stamina.</summary>
        public void RestoreStamina(ActorId actor, double amount, double? when = null)
        {
            Native.Check(Native.rp_world_restore_stamina(Handle, actor, amount, when ?? Native.Now));
        }

        /// <summary>Writes the best matches as of the last beat, as many as fit, and gives how many
        /// there are.</summary>
        public int Query(ActorId asker, TargetingDef def, Span<TargetMatch> matches, QueryOptions? options = null)
        {
            int result;
            Scratch scratch = default;
            try
            {
                fixed (TargetMatch* matchesStart = matches)
                {
                    Native.Check(Native.rp_world_query(Handle, asker, def is null ? null : scratch.Keep(def.ToNative(ref scratch)), matchesStart, (nuint)matches.Length, options is null ? null : scratch.Keep(options.ToNative(ref scratch)), &result));
                }
            }
            finally
            {
                scratch.Dispose();
            }
            return result;
        }

        /// <summary>Locks on by one of the library's ways. Gives a target-started or a target-
        /// failed event.</summary>
        public void Lock(ActorId actor, string targeting, QueryOptions? options = null, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_lock(Handle, actor, scratch.Text(targeting), options is null ? null : scratch.Keep(options.ToNative(ref scratch)), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>As above. Numbers in <c>def</c> that are not valid give a target-failed event,
        /// which says why.</summary>
        public void LockWith(ActorId actor, TargetingDef def, QueryOptions? options = null, double? when = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_lock_with(Handle, actor, def is null ? null : scratch.Keep(def.ToNative(ref scratch)), options is null ? null : scratch.Keep(options.ToNative(ref scratch)), when ?? Native.Now));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Moves the lock to the next target on that side.</summary>
        public void SwitchTarget(ActorId actor, Side side, double? when = null)
        {
            Native.Check(Native.rp_world_switch_target(Handle, actor, side, when ?? Native.Now));
        }

        /// <summary>Moves the lock to the next of its target's lock points.</summary>
        public void NextLockPoint(ActorId actor, double? when = null)
        {
            Native.Check(Native.rp_world_next_lock_point(Handle, actor, when ?? Native.Now));
        }

        /// <summary>Lets go of the target.</summary>
        public void Unlock(ActorId actor, double? when = null)
        {
            Native.Check(Native.rp_world_unlock(Handle, actor, when ?? Native.Now));
        }

        /// <summary>Where this actor's lock aims, as of the last beat. It fails if there is no
        /// lock.</summary>
        public Position LockPoint(ActorId actor)
        {
            Position result;
            Native.Check(Native.rp_world_lock_point(Handle, actor, &result));
            return result;
        }

        /// <summary>What a lunge would do, as of the last beat.</summary>
        public Lunge FindLunge(ActorId actor)
        {
            Lunge result;
            Native.Check(Native.rp_world_find_lunge(Handle, actor, &result));
            return result;
        }

        /// <summary>The host's slide is over, so a lunge that waits may strike.</summary>
        public void EndSlide(ActorId actor, double? when = null)
        {
            Native.Check(Native.rp_world_end_slide(Handle, actor, when ?? Native.Now));
        }

        /// <summary>Adds a wall, a floor or the like.</summary>
        public PieceId AddPiece(PieceDef def, double? when = null)
        {
            PieceId result;
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_world_add_piece(Handle, def is null ? null : scratch.Keep(def.ToNative(ref scratch)), when ?? Native.Now, &result));
            }
            finally
            {
                scratch.Dispose();
            }
            return result;
        }

        /// <summary>Takes a piece out of the level.</summary>
        public void RemovePiece(PieceId piece, double? when = null)
        {
            Native.Check(Native.rp_world_remove_piece(Handle, piece, when ?? Native.Now));
        }

        /// <summary>Bytes that saving would write now.</summary>
        public int SnapshotSize()
        {
            nuint result;
            Native.Check(Native.rp_world_snapshot_size(Handle, &result));
            return checked((int)result);
        }

        /// <summary>Writes the whole world, and gives the bytes used. Too small a buffer is left
        /// untouched.</summary>
        public int Save(Span<byte> buffer)
        {
            nuint result;
            fixed (byte* bufferStart = buffer)
            {
                Native.Check(Native.rp_world_save(Handle, bufferStart, (nuint)buffer.Length, &result));
            }
            return checked((int)result);
        }

        /// <summary>Becomes the saved world, whose ids are valid again. It needs the same
        /// library.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* snapshotStart = snapshot)
            {
                Native.Check(Native.rp_world_restore(Handle, snapshotStart, (nuint)snapshot.Length));
            }
        }

        /// <summary>It is off at first, costs nothing while off, and changes no result.</summary>
        public void SetDebugDraw(bool on)
        {
            Native.Check(Native.rp_world_set_debug_draw(Handle, Native.Flag(on)));
        }

        private Results<DebugShape>? _debugShapes;

        /// <summary>All that there is to draw now.</summary>
        public ReadOnlySpan<DebugShape> DebugShapes()
        {
            DebugShape* first;
            nuint count;
            Native.Check(Native.rp_world_debug_shapes(Handle, &first, &count, (nuint)sizeof(DebugShape)));
            _debugShapes ??= new Results<DebugShape>(Texts);
            Span<DebugShape> items = _debugShapes.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = first[i];
            GC.KeepAlive(this);
            return items;
        }

        /// <summary>It is off at first, costs nothing while off, and changes no result.</summary>
        public void SetExplain(bool on)
        {
            Native.Check(Native.rp_world_set_explain(Handle, Native.Flag(on)));
        }

        private Results<Explanation>? _explanations;

        /// <summary>For the swings that the last step saw the end of.</summary>
        public ReadOnlySpan<Explanation> Explanations()
        {
            rp_explanation* first;
            nuint count;
            Native.Check(Native.rp_world_explanations(Handle, &first, &count, (nuint)sizeof(rp_explanation)));
            _explanations ??= new Results<Explanation>(Texts);
            Span<Explanation> items = _explanations.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = new Explanation(first[i], _explanations);
            GC.KeepAlive(this);
            return items;
        }
    }
}
