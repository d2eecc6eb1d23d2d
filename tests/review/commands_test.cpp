// `riposte check` and `riposte reach`, as a user runs them.
#ifdef RIPOSTE_PROGRAM
#include "cli/program.h"

namespace riposte::test {
namespace {

class ReviewCommand : public Program {};

TEST_F(ReviewCommand, CheckNamesTheIncludedFileAndLine) {
    EXPECT_TRUE(passes(riposte("check kit.toml")));
    write("moves.toml", R"(include = ["kit.toml"]
[action.late]
clip = "sweep"
windows = [
  { kind = "armor" },
  { from = 0.35, hitboxes = "slash" },
]
)");
    const Output found = riposte("check", "include = ['moves.toml']");
    EXPECT_EQ(found.status, 1);
    EXPECT_TRUE(has(found.out,
                    R"(moves.toml:6: Hitbox "slash" of action "late" is open from 0.35 to 0.5 s)"));
    EXPECT_TRUE(has(found.out, "Try from = 0, to = 0.2."));
    EXPECT_TRUE(
        has(riposte("check --json s.toml").out,
            R"({"finding":"still","file":"moves.toml","line":6,"action":"late","window":1,)"));
}

TEST_F(ReviewCommand, CheckReadsTheParentOfALinkedFolder) {
    std::filesystem::create_directories(folder() / "real");
    std::filesystem::create_directories(folder() / "far");
    std::filesystem::create_directory_symlink("../real", folder() / "far/link");
    write("real/moves.toml", "include = ['../kit.toml']");
    EXPECT_TRUE(passes(riposte("check far/link/moves.toml")));
}

TEST_F(ReviewCommand, CheckFindsTheDemosSlashOpenedOnItsWindUp) {
    const std::string moves = "include = ['" RIPOSTE_SOURCE_DIR R"(/demo/fighter.toml']
[action.eager]
clip = "slash"
fps = 30
windows = [{ from = "2f", to = "12f", hitboxes = "blade", damage = "cut" }])";
    EXPECT_TRUE(has(riposte("check", moves).out, "can hit on the wind-up"));
}

TEST_F(ReviewCommand, BadInputExitsWith2) {
    EXPECT_EQ(riposte("check", "# nothing yet").status, 2);
    EXPECT_EQ(riposte("check nothing.toml").status, 2);
    EXPECT_EQ(riposte("check", "[action.x]\nclpi = 1").status, 2);
    EXPECT_EQ(riposte("reach kit.toml slash --cell 0").status, 2);
    const Output unknown = riposte("reach kit.toml slsah");
    EXPECT_EQ(unknown.status, 2);
    EXPECT_TRUE(has(unknown.err, R"(did you mean "slash"?)"));
    EXPECT_EQ(unknown.out, "");
}

TEST_F(ReviewCommand, ReachKeepsNamesAsText) {
    write("s.toml", R"(include = ["kit.toml"]
action."<b>&" = { clip = "sweep", windows = [{ to = 0.2, hitboxes = "slash" }] })");
    const Output svg = riposte("reach s.toml '<b>&' --target post");
    EXPECT_TRUE(passes(svg));
    EXPECT_TRUE(has(svg.out, "Reach of &#60;b&#62;&#38;"));
    EXPECT_FALSE(has(svg.out, "<b>"));
    EXPECT_TRUE(has(svg.out, ">1.90 m<"));
    EXPECT_TRUE(has(riposte("reach s.toml '<b>&' --json").out,
                    R"("fps":60.0,"start_up":0.0,"active":12.0,"recovery":18.0})"));
}

}  // namespace
}  // namespace riposte::test
#endif
