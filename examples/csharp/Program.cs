// The C++ examples again. Tests compare what the two print.
using Examples;

try
{
    switch (args)
    {
        case ["detection"]: Detection.Run(); return 0;
        case ["engine-in-charge"]: EngineInCharge.Run(); return 0;
        case ["whole-fight"]: WholeFight.Run("demo/duel.toml"); return 0;
        case ["multiplayer"]: Multiplayer.Run("demo/arena.toml"); return 0;
        default:
            Console.Error.WriteLine("Name one of: detection engine-in-charge whole-fight multiplayer");
            return 2;
    }
}
catch (Riposte.RiposteException refusal)
{
    Console.Error.WriteLine(refusal.Message);
    return 1;
}
