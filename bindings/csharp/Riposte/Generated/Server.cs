// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable
using System;

namespace Riposte
{
    public sealed unsafe partial class Server
    {
        /// <summary>For a peer that the transport has let in. Its actor is spawned once it has
        /// joined.</summary>
        public ClientId Connect(PlayerDef player)
        {
            ClientId result;
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_server_connect(Handle, player is null ? null : scratch.Keep(player.ToNative(ref scratch)), &result));
            }
            finally
            {
                scratch.Dispose();
            }
            return result;
        }

        /// <summary>Removes its actor, and tells it <c>why</c>, which may be empty. One that is
        /// gone is ignored.</summary>
        public void Disconnect(ClientId client, string why = "")
        {
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_server_disconnect(Handle, client, scratch.Text(why)));
            }
            finally
            {
                scratch.Dispose();
            }
        }

        /// <summary>Any bytes at all. Those for a client that is gone are ignored.</summary>
        public void Receive(ClientId client, ReadOnlySpan<byte> datagram)
        {
            fixed (byte* datagramStart = datagram)
            {
                Native.Check(Native.rp_server_receive(Handle, client, datagramStart, (nuint)datagram.Length));
            }
        }

        /// <summary>Steps the world, whose events can then be read.</summary>
        public void Step(double seconds)
        {
            Native.Check(Native.rp_server_step(Handle, seconds));
        }

        private Results<Datagram>? _outgoing;

        /// <summary>What the last step made, to send.</summary>
        public ReadOnlySpan<Datagram> Outgoing()
        {
            rp_datagram* first;
            nuint count;
            Native.Check(Native.rp_server_outgoing(Handle, &first, &count, (nuint)sizeof(rp_datagram)));
            _outgoing ??= new Results<Datagram>(Texts);
            Span<Datagram> items = _outgoing.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = new Datagram(first[i], _outgoing);
            GC.KeepAlive(this);
            return items;
        }

        private Results<Notice>? _notices;

        /// <summary>Of the last step. Each client gets one dropped notice; send that step's
        /// datagrams first.</summary>
        public ReadOnlySpan<Notice> Notices()
        {
            rp_notice* first;
            nuint count;
            Native.Check(Native.rp_server_notices(Handle, &first, &count, (nuint)sizeof(rp_notice)));
            _notices ??= new Results<Notice>(Texts);
            Span<Notice> items = _notices.Begin(count);
            for (int i = 0; i < items.Length; ++i) items[i] = new Notice(first[i], _notices);
            GC.KeepAlive(this);
            return items;
        }

        /// <summary>All zeros until it has joined, and after it is dropped.</summary>
        public ActorId ActorOf(ClientId client)
        {
            ActorId result;
            Native.Check(Native.rp_server_actor_of(Handle, client, &result));
            return result;
        }

        /// <summary>How a client's connection is doing.</summary>
        public LinkStats Stats(ClientId client)
        {
            LinkStats result;
            Native.Check(Native.rp_server_stats(Handle, client, &result, (nuint)sizeof(LinkStats)));
            return result;
        }
    }
}
