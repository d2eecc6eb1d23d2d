// Runs the test that is named. CMakeLists.txt lists them.
using Tests;

Action[] tests =
[
    Fights.AStepAllocatesNothing,
    Fights.ANetworkStepAllocatesNothing,
    Fights.AHitHasItsFields,
    Fights.LentPosesHit,
    Fights.RefusalsAreExceptions,
    Fights.HandlesEndInAnyOrder,
    Fights.CallbacksReachTheGame,
    Interop.IsFitForAheadOfTimeBuilds,
    Interop.Layouts,
];
try
{
    tests.Single(test => test.Method.Name == args[0])();
    return 0;
}
catch (Exception failure)
{
    Console.Error.WriteLine(failure);
    return 1;
}
