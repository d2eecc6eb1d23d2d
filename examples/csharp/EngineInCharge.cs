using Riposte;

namespace Examples;

/// <summary>The engine animates and keeps the clock; Riposte runs the window, cost and damage.</summary>
internal static class EngineInCharge
{
    private const string Combat = """
        world.beat = 0

        [rig.knight]
        model = "knight"
        slots.right = { bone = "hand" }

        [weapon.sword]
        hitboxes.slash.strike = [{ length = 1.5, radius = 0.05 }]
        damage.slash.amount = 20

        [action.slash]
        duration = 0.2
        cost = 25
        windows = [{ kind = "damage", from = 0.06, to = 0.09 }]
        """;

    public static void Run()
    {
        using var skeleton = new Model(new ModelDef { Bones = [new() { Name = "hand" }] });
        using var library = new Library(new LibraryDef
        {
            Text = Combat,
            Models = [new() { Path = "knight", Model = skeleton }],
        });
        using var world = new World(library);
        ActorId hero = world.Spawn(new()
        {
            Key = "hero",
            Rig = "knight",
            Weapons = [new() { Slot = "right", Weapon = "sword" }],
            Stamina = 100,
        });
        ActorId orc = world.Spawn(new() { Key = "orc", Rig = "knight", At = new(0, 0, 1.2), Health = 50 });

        double playback = 0;
        world.SetPose(hero, world.Now, [HandAt(playback)]);
        world.Start(hero, "slash", new() { HostClock = true });

        for (int frame = 0; frame < 5; ++frame)
        {
            // At 10 Hz and half speed, no frame falls inside the window.
            const double dt = 0.1;
            playback += dt / 2;
            world.SetPose(hero, world.Now + dt, [HandAt(playback)]);
            world.SetPlayback(hero, playback, dt);
            world.Step(dt);
            foreach (ref readonly CombatEvent e in world.Events())
            {
                if (e.Kind == EventKind.Hit) Console.WriteLine($"hit at {e.T:F3} s");
                if (e.Kind == EventKind.Ended) Console.WriteLine($"ended at {e.T:F3} s");
            }
        }
        Console.WriteLine($"health {world.State(orc).Health}, stamina {world.State(hero).Stamina}");
    }

    // The engine's animation: the blade turns from -90° at 900° a second.
    private static BoneTransform HandAt(double playback) =>
        new(Quat.FromDegrees(90, (float)(900 * playback - 90), 0), new(0, 1.2f, 0));
}
