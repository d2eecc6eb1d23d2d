#include "hits/arena.h"
#include "riposte/load.h"

namespace riposte::hits {
namespace {

TEST(WeaponRecipes, ShowTheDemosOwnToml) {
    const std::string page = must(readFile(RIPOSTE_SOURCE_DIR "/docs/weapon-recipes.md"));
    const std::string demo = must(readFile(RIPOSTE_SOURCE_DIR "/demo/armoury.toml")) +
                             must(readFile(RIPOSTE_SOURCE_DIR "/demo/armoury-trial.toml"));
    const std::string fence = "```toml\n";
    int blocks = 0;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        const std::string block = page.substr(at, page.find("```", at) - at);
        EXPECT_NE(demo.find(block), std::string::npos) << block;
        ++blocks;
    }
    EXPECT_GE(blocks, 5);
}

}  // namespace
}  // namespace riposte::hits
