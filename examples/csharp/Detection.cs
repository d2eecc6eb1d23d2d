using Riposte;

namespace Examples;

/// <summary>The engine keeps its animation, movement and health, and asks who was hit.</summary>
internal static class Detection
{
    public static void Run()
    {
        using var skeleton = new Model(new ModelDef { Bones = [new() { Name = "hand" }] });
        var blade = new HitboxDef { Capsule = { Length = 1.5f, Radius = 0.05f } };
        using var library = new Library(new LibraryDef
        {
            World = new() { Beat = 0 },  // Decide hits in the frame that they happen.
            Rigs = [new() { Name = "knight", Model = skeleton, Slots = [new() { Name = "right", Bone = "hand" }] }],
            Weapons =
            [
                new()
                {
                    Name = "sword",
                    Hitboxes = [new() { Name = "blade", Strike = [blade] }],
                    Damage = [new() { Name = "blade", Amount = 20 }],
                },
            ],
        });

        using var world = new World(library);
        ActorId hero = world.Spawn(new() { Key = "hero", Rig = "knight" });
        ActorId orc = world.Spawn(new() { Key = "orc", Rig = "knight", At = new(0, 0, 1.2) });
        world.Equip(hero, "right", "sword");
        WindowId swing = world.Open(hero, new() { Hitboxes = "blade" });  // An animation event.

        var bones = new BoneTransform[1];
        for (int frame = 0; frame <= 2; ++frame)  // The game's loop: half a turn, at 10 Hz.
        {
            double time = frame * 0.1;
            bones[0] = new(Quat.FromDegrees(90, 90 * frame - 90, 0), new(0, 1.2f, 0));
            world.SetPose(hero, time, bones);
            world.Place(orc, time, new(0, 0, 1.2), 180);
            if (frame > 0) world.Step(0.1);
            foreach (ref readonly CombatEvent e in world.Events())
            {
                if (e.Kind == EventKind.Hit) Console.WriteLine($"{e.TargetKey} takes {e.Damage} at {e.T:F3} s");
            }
        }
        world.Close(swing);
    }
}
