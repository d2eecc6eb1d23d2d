using Riposte;

namespace Examples;

/// <summary>A server and a client in one loop. A game would put its own transport between them.</summary>
internal static class Multiplayer
{
    public static void Run(string path)
    {
        using var library = Library.Load(path);
        using var world = new World(library);
        ActorId dummy = world.Spawn(new() { Key = "dummy", Rig = "fighter", At = new(0, 0, 1.2), Health = 100 });
        using var server = new Server(world);
        ClientId id = server.Connect(new()
        {
            Actor = new() { Key = "hero", Rig = "fighter", Weapons = [new() { Slot = "right", Weapon = "longsword" }] },
        });
        using var client = new Client(library);

        for (int frame = 0; frame < 120; ++frame)
        {
            if (frame == 30) client.Press("light");
            client.Step(1.0 / 60);
            foreach (Datagram datagram in client.Outgoing()) server.Receive(id, datagram.Bytes.Span);
            server.Step(1.0 / 60);
            foreach (Datagram datagram in server.Outgoing()) client.Receive(datagram.Bytes.Span);

            foreach (ref readonly CombatEvent e in client.Events())
            {
                if (e.Kind != EventKind.Hit) continue;
                if (e.Standing == Standing.Predicted) Console.WriteLine("sparks fly");
                if (e.Standing == Standing.Confirmed)
                    Console.WriteLine($"the server agrees: {client.World.State(dummy).Health} left");
            }
        }
    }
}
