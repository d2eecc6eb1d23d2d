using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using Riposte;

namespace Tests;

internal static class Fights
{
    // A blade that turns from -90° at 900° a second touches a body 1.2 m away when 1.2 sin(angle)
    // is the sum of their radii. 2 mm is 0.00012 s.
    private static readonly double s_hitTime = (90 - Math.Asin(0.4 / 1.2) * 180 / Math.PI) / 900;

    private sealed class Walls : ILevel
    {
        public Func<bool> Ray { get; set; } = () => false;
        public int Casts { get; private set; }

        public bool CastRay(Position origin, Position destination, out LevelHit hit)
        {
            ++Casts;
            hit = new() { Point = new(0, 1, 0.5), Normal = new(0, 0, -1), Fraction = 0.5f, Surface = "stone" };
            return Ray();
        }

        public bool CastCapsule(Position a, Position b, float radius, Vec3 travel, out LevelHit hit)
        {
            hit = default;
            return false;
        }
    }

    private sealed class Files(Func<string, byte[]?> read) : IFileReader
    {
        public byte[]? Read(string path) => read(path);
    }

    private static BoneTransform HandAt(float seconds) =>
        new(Quat.FromDegrees(90, 900 * seconds - 90, 0), new(0, 1.2f, 0));

    private static Library MakeLibrary()
    {
        float[] times = [0, 0.1f, 0.2f];
        float[] values = times.Select(t => HandAt(t).Rotation).SelectMany(q => new[] { q.X, q.Y, q.Z, q.W }).ToArray();
        using var model = new Model(new()
        {
            Bones = [new() { Name = "hand", Rest = HandAt(0) }],
            Clips = [new() { Name = "swing", Channels = [new() { Times = times, Values = values }] }],
        });
        DataEntry sound = new() { Key = "sound", Kind = DataKind.Text, Text = "épée" };
        WindowDef window = new() { From = ActionTime.Seconds(0), To = ActionTime.Frames(12) };
        return new Library(new()
        {
            Rigs = [new() { Name = "knight", Model = model, Slots = [new() { Name = "right", Bone = "hand" }] }],
            Actions = [new() { Name = "slash", Clip = "swing", Windows = [window] }],
            Weapons =
            [
                new()
                {
                    Name = "sword",
                    Moveset = [new() { Input = "light", Action = "slash" }],
                    Hitboxes = [new() { Name = "slash", Strike = [new() { Capsule = { Length = 1.5f, Radius = 0.05f } }] }],
                    Damage = [new() { Name = "slash", Amount = 20, Data = [sound] }],
                },
            ],
        });
    }

    private static ActorDef Knight(string key, double z) =>
        new() { Key = key, Rig = "knight", At = new(0, 0, z), Weapons = [new() { Slot = "right", Weapon = "sword" }] };

    private static World MakeWorld(ILevel? level = null)
    {
        using Library library = MakeLibrary();
        var world = new World(library, new() { Level = level });
        world.Spawn(Knight("hero", 0));
        world.Spawn(Knight("орк", 1.2));
        return world;
    }

    private static CombatEvent[] Hits(World world) => world.Events().ToArray().Where(e => e.Kind == EventKind.Hit).ToArray();

    private static CombatEvent[] Slash(World world)
    {
        world.Start(world.Find("hero"), "slash");
        world.Step(0.25);
        return Hits(world);
    }

    private static long BytesAllocatedBy(Action frame, int times)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < times; ++i) frame();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    public static void AStepAllocatesNothing()
    {
        var walls = new Walls();
        using World world = MakeWorld(walls);
        world.SetDebugDraw(true);
        ActorId hero = world.Find("hero"), orc = world.Find("орк");
        var guard = new WindowDef { Kind = WindowKind.Tags, Tags = ["State.Busy"] };
        int hits = 0, shapes = 0;
        void Frame()
        {
            world.Press(hero, "light");
            world.Place(orc, world.Now, new(0, 0, 1.2), 180);
            world.SetPose(orc, world.Now, [HandAt(0)]);
            world.Close(world.Open(orc, guard));
            world.Step(1.0 / 60);
            foreach (ref readonly CombatEvent e in world.Events())
            {
                if (e.Kind == EventKind.Hit && e.TargetKey == "орк" && e.Data.Span[0].Text == "épée") ++hits;
            }
            shapes += world.DebugShapes().Length;
            Expect.That(world.State(hero).Key == "hero");
        }
        Expect.That(BytesAllocatedBy(Frame, 120) > 0);  // Names are made and lists grow, once.
        hits = 0;
        Expect.Equal(BytesAllocatedBy(Frame, 2000), 0);
        Expect.That(hits > 100 && shapes > 0 && walls.Casts > 100);
    }

    public static void ANetworkStepAllocatesNothing()
    {
        using Library library = MakeLibrary();
        using var world = new World(library);
        world.Spawn(Knight("orc", 1.2));
        using var server = new Server(world);
        using var client = new Client(library);
        ClientId id = server.Connect(new() { Actor = Knight("hero", 0) });
        int frames = 0, confirmed = 0;
        void Frame()
        {
            if (client.State == ClientPhase.Playing && ++frames % 20 == 0) client.Press("light");
            client.Step(1.0 / 60);
            foreach (Datagram datagram in client.Outgoing()) server.Receive(id, datagram.Bytes.Span);
            server.Step(1.0 / 60);
            foreach (Datagram datagram in server.Outgoing()) client.Receive(datagram.Bytes.Span);
            foreach (ref readonly CombatEvent e in client.Events())
            {
                if (e.Kind == EventKind.Hit && e.Standing == Standing.Confirmed) ++confirmed;
            }
        }
        BytesAllocatedBy(Frame, 120);
        Expect.Equal(BytesAllocatedBy(Frame, 1000), 0);
        Expect.That(confirmed > 40);
    }

    public static void AHitHasItsFields()
    {
        using World world = MakeWorld();
        byte[] saved = new byte[world.SnapshotSize()];
        Expect.Equal(world.Save(saved), saved.Length);
        CombatEvent hit = Slash(world).Single();
        Expect.That(Math.Abs(hit.T - s_hitTime) < 0.00012);
        Expect.Equal((hit.ActorKey, hit.TargetKey, hit.Action, hit.Hurtbox, hit.Damage), ("hero", "орк", "slash", "body", 20));
        Expect.Equal(hit.Target, world.Find("орк"));
        Expect.Equal(hit.Data.Span[0].Text, "épée");
        Expect.Equal(world.State(hit.Target).Health, null);
        Expect.That(world.Find("nobody").IsNobody);
        world.Restore(saved);
        Expect.Equal(Slash(world).Single().T, hit.T);

        string longTag = new('t', 250);
        ActorDef tagged = Knight("tagged", 9);
        tagged.Tags = [longTag + "a", longTag + "b", longTag + "c"];  // More than the stack's room.
        Expect.That(world.Tags(world.Spawn(tagged)).SequenceEqual(tagged.Tags));
    }

    public static void LentPosesHit()
    {
        using World world = MakeWorld();
        ActorId hero = world.Find("hero");
        BoneTransform[] hands = GC.AllocateArray<BoneTransform>(2, pinned: true);
        world.Open(hero, new() { Hitboxes = "slash" });
        for (int frame = 0; frame < 2; ++frame)
        {
            hands[frame] = HandAt(0.1f * frame);
            IntPtr bones = Marshal.UnsafeAddrOfPinnedArrayElement(hands, frame);
            LentPose loan = new() { Actor = hero, Bones = bones, BoneCount = 1, Low = new(-1, 0, -1), High = new(1, 2, 1) };
            world.LendPoses(0.1 * frame, [loan]);
        }
        world.Step(0.1);
        Expect.That(Math.Abs(Hits(world).Single().T - s_hitTime) < 0.00012);
        GC.KeepAlive(hands);
    }

    public static void RefusalsAreExceptions()
    {
        using World world = MakeWorld();
        ActorId hero = world.Find("hero");
        static ErrorCode CodeOf(Action action) => Expect.Throws<RiposteException>(action).Code;
        Expect.That(Expect.Throws<RiposteException>(() => world.Start(hero, "slsh")).Message.Contains("\"slsh\""));
        Expect.Equal(CodeOf(() => world.Start(default, "slash")), ErrorCode.StaleHandle);
        Expect.Equal(CodeOf(() => world.Start(hero, null!)), ErrorCode.InvalidArgument);
        Expect.Equal(CodeOf(() => world.Spawn(null!)), ErrorCode.InvalidArgument);
        Expect.Equal(CodeOf(() => world.Step(double.NaN)), ErrorCode.InvalidArgument);
        Expect.Equal(CodeOf(() => world.SwitchTarget(hero, (Side)9)), ErrorCode.InvalidArgument);
        Expect.Equal(CodeOf(() => world.Save(new byte[3])), ErrorCode.Limit);
        Expect.Throws<ArgumentException>(() => world.Start(hero, "slash\0ed"));
        Expect.Throws<ArgumentException>(() => new Library(new() { Rigs = [null!] }).Dispose());
        LibraryDef bad = new() { Rigs = [new() { Name = "r", Scale = -1 }] };
        Expect.Equal(Expect.Throws<RiposteException>(() => new Library(bad).Dispose()).Field, "rig.r.scale");
    }

    public static void HandlesEndInAnyOrder()
    {
        World world = MakeWorld();
        var server = new Server(world);
        world.Dispose();
        server.Step(0.1);
        server.Dispose();
        server.Dispose();
        Expect.Throws<ObjectDisposedException>(() => server.Step(0.1));
        Expect.Throws<ObjectDisposedException>(() => world.Step(0.1));

        using Library library = MakeLibrary();
        var client = new Client(library);
        client.Dispose();
        Expect.Equal(Expect.Throws<RiposteException>(() => client.World.Find("x")).Code, ErrorCode.StaleHandle);

        WeakReference forgotten = ForgetAWorldThatItsLevelRefersTo();
        for (int i = 0; i < 3; ++i)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Expect.That(!forgotten.IsAlive);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference ForgetAWorldThatItsLevelRefersTo()
    {
        var walls = new Walls();
        World world = MakeWorld(walls);
        var server = new Server(world);
        walls.Ray = () => server.ActorOf(default).IsNobody && world.Now > 0;
        return new WeakReference(walls, trackResurrection: true);
    }

    public static void CallbacksReachTheGame()
    {
        var walls = new Walls { Ray = () => true };
        using World world = MakeWorld(walls);
        GC.Collect();
        Expect.Equal(Slash(world).Length, 0);
        walls.Ray = () => throw new TimeoutException();
        Expect.Throws<TimeoutException>(() => Slash(world));
        walls.Ray = () => world.Now > 0;
        Expect.Equal(Expect.Throws<RiposteException>(() => Slash(world)).Code, ErrorCode.InUse);
        walls.Ray = () => false;
        Expect.Equal(Slash(world).Length, 1);

        using var fromDisk = Library.Load("demo/duel.toml");
        using var fromPak = Library.Load("pak/duel.toml", new Files(path => File.ReadAllBytes("demo" + path[3..])));
        Expect.Equal(fromPak.Fingerprint, fromDisk.Fingerprint);
        using var slow = Library.Load("a", new Files(_ => Encoding.UTF8.GetBytes("world.beat = 7")));
        Expect.Equal(slow.Settings().Beat, 7);
        Expect.Equal(Expect.Throws<RiposteException>(() => Library.Load("a", new Files(_ => null))).Code, ErrorCode.BadFile);
        Expect.Throws<TimeoutException>(() => Model.Load("a", new Files(_ => throw new TimeoutException())));
    }
}
