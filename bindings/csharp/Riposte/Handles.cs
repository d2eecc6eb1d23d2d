// How each handle is made and ended. Its other calls are in Generated.
#nullable enable
using System;

namespace Riposte
{
    /// <summary>Something that lives in the native library until it is disposed or collected.</summary>
    public abstract class NativeObject : IDisposable
    {
        private Results? _texts;

        private protected NativeObject(NativeHandle handle) => Handle = handle;

        internal NativeHandle Handle { get; }

        private protected Results Texts => _texts ??= new Results(new TextCache());

        public void Dispose()
        {
            Handle.Dispose();
            GC.SuppressFinalize(this);
        }
    }

    /// <summary>A skeleton and its clips. It never changes, and threads may share it.</summary>
    public sealed unsafe partial class Model : NativeObject
    {
        public Model(ModelDef def) : this(Create(def)) { }

        internal Model(IntPtr model) : base(new NativeHandle(model, HandleKind.Model)) { }

        /// <summary>Reads a glTF or GLB file. Without a reader it is on the disk.</summary>
        public static Model Load(string path, IFileReader? reader = null)
        {
            Scratch scratch = default;
            try
            {
                IntPtr model;
                Native.Check(Native.rp_model_load(scratch.Text(path), scratch.Lend(reader), &model));
                return new Model(model);
            }
            finally
            {
                scratch.Dispose();
            }
        }

        private static IntPtr Create(ModelDef def)
        {
            if (def is null) throw new ArgumentNullException(nameof(def));
            Scratch scratch = default;
            try
            {
                IntPtr model;
                Native.Check(Native.rp_model_create(scratch.Keep(def.ToNative(ref scratch)), &model));
                return model;
            }
            finally
            {
                scratch.Dispose();
            }
        }
    }

    /// <summary>Checked combat data. It never changes, and worlds on any threads may share it.</summary>
    public sealed unsafe partial class Library : NativeObject
    {
        public Library(LibraryDef def) : base(Create(def)) { }

        /// <summary>The native library's release, such as "0.1.0".</summary>
        public static string Version => Native.Text(Native.rp_version());

        /// <summary>Reads a TOML file, with all that it includes and names.</summary>
        public static Library Load(string path, IFileReader? reader = null) => new(new LibraryDef
        {
            Path = path ?? throw new ArgumentNullException(nameof(path)),
            Reader = reader,
        });

        /// <summary>A copy of its <c>[world]</c>, to change and give to a world.</summary>
        public WorldSettings Settings()
        {
            var settings = Native.Defaults<rp_world_settings>("rp_world_settings");
            Native.Check(Native.rp_library_settings(Handle, &settings));
            return new WorldSettings(settings);
        }

        /// <summary>A rig's model, which the caller disposes. A bare body's has no bones.</summary>
        public Model RigModel(string rig)
        {
            Scratch scratch = default;
            try
            {
                IntPtr model;
                Native.Check(Native.rp_library_rig_model(Handle, scratch.Text(rig), &model));
                return new Model(model);
            }
            finally
            {
                scratch.Dispose();
            }
        }

        private static NativeHandle Create(LibraryDef def)
        {
            if (def is null) throw new ArgumentNullException(nameof(def));
            Scratch scratch = default;
            try
            {
                IntPtr library;
                Native.Check(Native.rp_library_create(scratch.Keep(def.ToNative(ref scratch)), &library));
                GC.KeepAlive(def);  // And so its models.
                return new NativeHandle(library, HandleKind.Library);
            }
            finally
            {
                scratch.Dispose();
            }
        }
    }

    /// <summary>A fight: give it inputs, step it, read its events. One thread at a time.</summary>
    public sealed unsafe partial class World : NativeObject
    {
        public World(Library library, WorldDef? def = null) : base(Create(library, def)) { }

        internal World(IntPtr world, Client client)
            : base(new NativeHandle(world, HandleKind.ClientsWorld)) => Partner = client;

        /// <summary>Its server or client, which must not be collected while this is in use.</summary>
        internal NativeObject? Partner { get; set; }

        private static NativeHandle Create(Library library, WorldDef? def)
        {
            if (library is null) throw new ArgumentNullException(nameof(library));
            Scratch scratch = default;
            try
            {
                IntPtr world;
                rp_world_def* given = def is null ? null : scratch.Keep(def.ToNative(ref scratch));
                Native.Check(Native.rp_world_create(library.Handle, given, &world));
                return new NativeHandle(world, HandleKind.World, scratch.TakeBridge());
            }
            finally
            {
                scratch.Dispose();
            }
        }
    }

    /// <summary>The authority over one world, which lives at least as long as it does.</summary>
    public sealed unsafe partial class Server : NativeObject
    {
        public Server(World world, ServerDef? def = null) : base(Create(world, def)) =>
            world.Partner = this;

        private static NativeHandle Create(World world, ServerDef? def)
        {
            if (world is null) throw new ArgumentNullException(nameof(world));
            Scratch scratch = default;
            try
            {
                IntPtr server;
                rp_server_def* given = def is null ? null : scratch.Keep(def.ToNative(ref scratch));
                Native.Check(Native.rp_server_create(world.Handle, given, &server));
                return new NativeHandle(server, HandleKind.Server, needed: world.Handle);
            }
            finally
            {
                scratch.Dispose();
            }
        }
    }

    /// <summary>One player. Its own actor runs ahead of the server, and the others behind it.</summary>
    public sealed unsafe partial class Client : NativeObject
    {
        /// <summary>Bytes. Neither side sends more in one datagram, or accepts more.</summary>
        public const int LargestDatagram = 1200;

        public Client(Library library, ClientDef? def = null) : base(Create(library, def))
        {
            IntPtr world;
            Native.Check(Native.rp_client_world(Handle, &world));
            World = new World(world, this);
        }

        /// <summary>To ask about health, tags and poses. It refuses any change.</summary>
        public World World { get; }

        private static NativeHandle Create(Library library, ClientDef? def)
        {
            if (library is null) throw new ArgumentNullException(nameof(library));
            Scratch scratch = default;
            try
            {
                IntPtr client;
                rp_client_def* given = def is null ? null : scratch.Keep(def.ToNative(ref scratch));
                Native.Check(Native.rp_client_create(library.Handle, given, &client));
                return new NativeHandle(client, HandleKind.Client);
            }
            finally
            {
                scratch.Dispose();
            }
        }
    }
}
