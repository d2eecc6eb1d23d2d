// `riposte run --html`. What the page then shows is tested in a browser, in tests/page.
#include "cli/program.h"

namespace riposte::test {
namespace {

TEST_F(Program, HtmlReplacesOnlyItsOwnPageAndNamesNoFolder) {
    const Output first = riposte("run --html fight.html", kDuel + kSlash);
    if (first.err.find("without Node") != std::string::npos) GTEST_SKIP() << "there is no page";
    ASSERT_TRUE(passes(first));
    ASSERT_TRUE(passes(riposte("run --html fight.html '" + (folder() / "s.toml").string() + "'")));
    const std::string page = *readFile(folder() / "fight.html");
    EXPECT_TRUE(has(page, "body, 10 damage"));
    EXPECT_EQ(page.find(folder().filename().string()), std::string::npos);

    const Output refused = riposte("run s.toml --html s.toml");
    EXPECT_EQ(refused.status, 2);
    EXPECT_TRUE(has(refused.err, "exists, and is not such a page"));
    EXPECT_EQ(*readFile(folder() / "s.toml"), kDuel + kSlash);
}

}  // namespace
}  // namespace riposte::test
