// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable
using System;

namespace Riposte
{
    public sealed unsafe partial class Client
    {
        /// <summary>Any bytes at all. They take effect in the next step.</summary>
        public void Receive(ReadOnlySpan<byte> datagram)
        {
            fixed (byte* datagramStart = datagram)
            {
                Native.Check(Native.rp_client_receive(Handle, datagramStart, (nuint)datagram.Length));
            }
        }

        /// <summary>Moves the client on by <c>seconds</c>.</summary>
        public void Step(double seconds)
        {
            Native.Check(Native.rp_client_step(Handle, seconds));
        }

        /// <summary>Says goodbye in the next step's datagrams.</summary>
        public void Disconnect()
        {
            Native.Check(Native.rp_client_disconnect(Handle));
        }

        private Results<Datagram>? _outgoing;

        /// <summary>What the last step made, to send.</summary>
        public ReadOnlySpan<Datagram> Outgoing()
        {
            rp_datagram* first;
            nuint count;
            Native.Check(Native.rp_client_outgoing(Handle, &first, &count, (nuint)sizeof(rp_datagram)));
            _outgoing ??= new Results<Datagram>(Texts);
            Span<Datagram> items = _outgoing.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = new Datagram(first[i], _outgoing);
            GC.KeepAlive(this);
            return items;
        }

        private Results<Notice>? _notices;

        /// <summary>Of the last step.</summary>
        public ReadOnlySpan<Notice> Notices()
        {
            rp_notice* first;
            nuint count;
            Native.Check(Native.rp_client_notices(Handle, &first, &count, (nuint)sizeof(rp_notice)));
            _notices ??= new Results<Notice>(Texts);
            Span<Notice> items = _notices.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = new Notice(first[i], _notices);
            GC.KeepAlive(this);
            return items;
        }

        private Results<CombatEvent>? _events;

        /// <summary>Of the last step, each with its standing.</summary>
        public ReadOnlySpan<CombatEvent> Events()
        {
            rp_event* first;
            nuint count;
            Native.Check(Native.rp_client_events(Handle, &first, &count, (nuint)sizeof(rp_event)));
            _events ??= new Results<CombatEvent>(Texts);
            Span<CombatEvent> items = _events.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = new CombatEvent(first[i], _events);
            GC.KeepAlive(this);
            return items;
        }

        private Results<LungeComparison>? _lunges;

        /// <summary>If it debugs lunges, those that the last step settled.</summary>
        public ReadOnlySpan<LungeComparison> Lunges()
        {
            rp_lunge_comparison* first;
            nuint count;
            Native.Check(Native.rp_client_lunges(Handle, &first, &count, (nuint)sizeof(rp_lunge_comparison)));
            _lunges ??= new Results<LungeComparison>(Texts);
            Span<LungeComparison> items = _lunges.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = new LungeComparison(first[i], _lunges);
            GC.KeepAlive(this);
            return items;
        }

        /// <summary>Whether it is joining, playing or closed.</summary>
        public ClientPhase State
        {
            get
            {
                ClientPhase result;
                Native.Check(Native.rp_client_state(Handle, &result));
                return result;
            }
        }

        /// <summary>How the connection is doing.</summary>
        public LinkStats Stats()
        {
            LinkStats result;
            Native.Check(Native.rp_client_stats(Handle, &result, (nuint)sizeof(LinkStats)));
            return result;
        }

        /// <summary>Its own. All zeros unless it is playing.</summary>
        public ActorId Actor
        {
            get
            {
                ActorId result;
                Native.Check(Native.rp_client_actor(Handle, &result));
                return result;
            }
        }

        /// <summary>How to draw an actor now.</summary>
        public Sighting See(ActorId actor)
        {
            rp_sighting result;
            Native.Check(Native.rp_client_see(Handle, actor, &result, (nuint)sizeof(rp_sighting)));
            var report = new Sighting(result, Texts);
            GC.KeepAlive(this);
            return report;
        }

        /// <summary>Too fast a velocity is shortened.</summary>
        public void SetVelocity(Vec3 velocity)
        {
            Native.Check(Native.rp_client_set_velocity(Handle, velocity));
        }

        /// <summary>The body follows the yaw.</summary>
        public void Aim(double yaw, double pitch)
        {
            Native.Check(Native.rp_client_aim(Handle, yaw, pitch));
        }

        /// <summary>Leaves the ground at <c>speed</c> m/s.</summary>
        public void Jump(float speed)
        {
            Native.Check(Native.rp_client_jump(Handle, speed));
        }

        /// <summary>Holds an input, and requests the action that the moveset gives it.</summary>
        public void Press(string input)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_client_press(Handle, scratch.Text(input)));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Lets go of an input.</summary>
        public void Release(string input)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_client_release(Handle, scratch.Text(input)));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>One of the actions that the server allows it by name.</summary>
        public void Start(string action)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_client_start(Handle, scratch.Text(action)));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Locks on by one of the library's ways.</summary>
        public void Lock(string targeting, QueryOptions? options = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_client_lock(Handle, scratch.Text(targeting), options is null ? null : scratch.Keep(options.ToNative(ref scratch))));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Locks on by a way of its own, within the library's limits.</summary>
        public void LockWith(TargetingDef def, QueryOptions? options = null)
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_client_lock_with(Handle, def is null ? null : scratch.Keep(def.ToNative(ref scratch)), options is null ? null : scratch.Keep(options.ToNative(ref scratch))));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Moves the lock to the next target on that side.</summary>
        public void SwitchTarget(Side side)
        {
            Native.Check(Native.rp_client_switch_target(Handle, side));
        }

        /// <summary>Moves the lock to the next of its target's lock points.</summary>
        public void NextLockPoint()
        {
            Native.Check(Native.rp_client_next_lock_point(Handle));
        }

        /// <summary>Lets go of the target.</summary>
        public void Unlock()
        {
            Native.Check(Native.rp_client_unlock(Handle));
        }
    }
}
