using Riposte;

namespace Examples;

/// <summary>Riposte plays the clips and moves the fighters. The game gives inputs and reads events.</summary>
internal static class WholeFight
{
    public static void Run(string path)
    {
        using var library = Library.Load(path);
        using var world = new World(library);
        var fighter = new ActorDef
        {
            Key = "hero",
            Rig = "fighter",
            Movement = Movement.Walking,
            Weapons = [new() { Slot = "right", Weapon = "sabre" }],
            Health = 40,
        };
        ActorId hero = world.Spawn(fighter);
        fighter.Key = "rival";
        fighter.At = new(0, 0, 3.5);
        fighter.Yaw = 180;
        ActorId rival = world.Spawn(fighter);

        // The player mashes one button. The buffer and the cancel windows make a combo of it.
        for (int frame = 0; frame < 300 && !world.State(rival).Dead; ++frame)
        {
            if (frame % 5 == 0) world.Press(hero, "light");
            world.Step(1.0 / 30);
            foreach (ref readonly CombatEvent e in world.Events())
            {
                if (e.Kind == EventKind.Lunge) Console.WriteLine($"{e.Action} lunges at {e.Speed} m/s");
                if (e.Kind == EventKind.Hit) Console.WriteLine($"{e.Action} hits for {e.Damage}");
                if (e.Kind == EventKind.Died) Console.WriteLine($"{e.ActorKey} dies");
            }
        }
    }
}
