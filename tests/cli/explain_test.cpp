// What a designer reads under `riposte run --explain`.
#include "cli/program.h"

namespace riposte::test {
namespace {

/// The duel, with ann swinging through these windows.
std::string swinging(const std::string& windows, const std::string& more = "") {
    return kDuel + "action.cut = { clip = 'sweep', windows = [" + windows + "] }\n" +
           "script = [{ t = 0, actor = 'ann', start = 'cut' }]\n" + more;
}

TEST_F(Program, ExplainSaysWhichWayToMoveAWindow) {
    const Output late =
        riposte("run --explain", swinging("{ hitboxes = 'slash', from = 0.15, to = 0.2 }"));
    EXPECT_TRUE(has(late.out, "ann's cut (swing 1, slash[0]) touched bob's body at 0.078"));
    EXPECT_TRUE(has(late.out,
                    "open from 0.150 to 0.200 s of the action, and this was at 0.078 s (frame "
                    "4.7). Open it earlier."));
    EXPECT_FALSE(has(late.out, "missed"));
    EXPECT_TRUE(has(riposte("run --explain", swinging("{ hitboxes = 'slash', to = 0.05 }")).out,
                    "Close it later."));
}

TEST_F(Program, ExplainSaysWhereAMissPassed) {
    // The ball's top is 0.3 m under the blade's axis, less 0.02, and the blade's radius is 0.05.
    const Output output =
        riposte("run --explain",
                swinging("{ hitboxes = 'slash', to = 0.2 }",
                         "actor.low = { rig = 'ball', at = [0, -0.3, 1], kinematic = true }\n"));
    EXPECT_TRUE(has(output.out, "missed low's ball by 23.0 cm at 0."));
    EXPECT_TRUE(has(output.out, ", passing above."));
}

TEST_F(Program, ExplainNamesTheKeyBehindARule) {
    const std::string open = "{ hitboxes = 'slash', to = 0.2, rank = 1 }";
    const auto explain = [&](const std::string& scene) {
        return riposte("run --explain", scene).out;
    };
    EXPECT_TRUE(
        has(explain(swinging(open, "level = [{ at = [0, 1, 0.4], size = [4, 2, 0.05] }]\n")),
            "`through_walls`"));
    EXPECT_TRUE(has(explain(swinging(open + ", { hitboxes = 'slash', from = 0.085 }")), "`rank`"));
    EXPECT_TRUE(has(explain(swinging(open + ", { hitboxes = 'slash', from = 0.11 }")), "`policy`"));
    EXPECT_TRUE(has(
        explain(swinging(open, "actor.late = { rig = 'post', at = [0.8, 0, 0.8], health = 0 }\n")),
        "but the target was dead."));
}

TEST_F(Program, AScenePinsAShutWindowOnHostPosesToo) {
    const std::string scene = swinging("{ hitboxes = 'slash', from = 0.15, to = 0.2 }",
                                       "expect = [{ event = 'explain', outcome = 'window_shut', "
                                       "action_time = 0.0784, window_from = 0.15 }]\n");
    EXPECT_TRUE(passes(riposte("test", scene)));
    EXPECT_TRUE(passes(riposte("test --host-poses", scene)));
}

}  // namespace
}  // namespace riposte::test
