#include <gtest/gtest.h>

#include <string>

#include "riposte/load.h"

namespace riposte {
namespace {

/// The text of a file between the first `open` and the next `close`. Empty if there is none.
std::string between(const std::string& path, const std::string& open, const std::string& close) {
    const Result<std::string> text = readFile(RIPOSTE_SOURCE_DIR "/" + path);
    EXPECT_TRUE(text) << text.status().message;
    if (!text || text->find(open) == std::string::npos) return "";
    const std::size_t from = text->find(open) + open.size();
    return text->substr(from, text->find(close, from) - from);
}

TEST(Readme, ItsFirstCppBlockIsTheDetectionExample) {
    const std::string example =
        between("examples/detection.cpp", "// readme: begin\n", "// readme: end\n");
    ASSERT_NE(example, "");
    EXPECT_EQ(between("README.md", "```cpp\n", "```\n"), example);
}

}  // namespace
}  // namespace riposte
