// Includes, versions, paths, and the ways that editors save a file.
#include <filesystem>
#include <fstream>

#include "load/support.h"

namespace riposte::test {
namespace {

namespace fs = std::filesystem;

TEST(Includes, AreRelativeAndReadOnce) {
    Disk disk{{{"kit/a.toml", "include = ['../base.toml']\nrig.a = {}"},
               {"kit/b.toml", "include = ['./a.toml', '../base.toml']\nrig.b = {}"},
               {"base.toml", "rig.base = {}"}}};
    const auto library = disk.combat("include = ['kit/a.toml', 'kit/b.toml', 'base.toml']");
    ASSERT_TRUE(loads(library));
    EXPECT_EQ(library->def().rigs.size(), 3U);
    EXPECT_EQ(disk.reads,
              (std::map<std::string, int>{
                  {"base.toml", 1}, {"kit/a.toml", 1}, {"kit/b.toml", 1}, {"main.toml", 1}}));
}

TEST(Includes, TheIncludingFilesSettingsWinKeyByKey) {
    Disk disk{{{"a.toml", "[world]\nbeat = 30\ngravity = 5"}}};
    const auto library = disk.combat("world.beat = 20\ninclude = ['a.toml']");
    ASSERT_TRUE(loads(library));
    EXPECT_EQ(library->def().world.beat, 20);
    EXPECT_EQ(library->def().world.gravity, 5);
    EXPECT_TRUE(
        fails(disk.combat("include = ['a.toml']\n\n\nworld.beat = -1"), "main.toml:4: ", ""));
}

TEST(Includes, FaultsNameTheFileThatHasThem) {
    Disk disk{{{"a.toml", "\n\nrig.x = {}"},
               {"loop.toml", "\ninclude = ['main.toml']"},
               {"bad.toml", "[rig.y]\n\neye = 1\nscale = -1"}}};
    EXPECT_TRUE(fails(disk.combat("include = ['a.toml']\nrig.x.eye = 1"),
                      "main.toml:2: ", "rig \"x\" is defined twice; it is also at a.toml:3"));
    EXPECT_TRUE(fails(disk.combat("include = ['loop.toml']"),
                      "loop.toml:2: ", "cycle: main.toml -> loop.toml -> main.toml"));
    EXPECT_TRUE(fails(disk.combat("\ninclude = ['gone.toml']"), "main.toml:2: ", "\"gone.toml\""));
    EXPECT_TRUE(
        fails(disk.combat("include = ['bad.toml']\nrig.Y.scale = 1"), "bad.toml:4: ", "scale"));
}

TEST(Includes, HaveALimit) {
    const LoadOptions endless{
        [](const std::string&) { return std::string("include = ['x/a.toml']"); }};
    EXPECT_EQ(loadCombat("a.toml", endless).status().code, ErrorCode::limit);
}

TEST(Format, ANewerOneIsNamedBeforeItsUnknownKeys) {
    EXPECT_TRUE(
        fails(Disk().combat("future = 1\nformat = 2"), "main.toml:2: ", "format 2 is newer"));
    EXPECT_TRUE(fails(Disk().combat("format = 0"), "main.toml:1: ", "must be 1"));
}

std::string everywhere(const std::string& text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    if (at == std::string::npos) return text;
    return text.substr(0, at) + to + everywhere(text.substr(at + from.size()), from, to);
}

TEST(Spelling, ChangesNothing) {
    const std::string plain =
        "rig.a.model = \"rigs/new.gltf\"\n"
        "rig.b.eye = 2.0\n"
        "action.x = { duration = \"30f\", lunge = true, windows = [{ kind = \"armor\" }] }\n";
    const auto fingerprint = [](const std::string& toml) {
        Disk disk;
        addSlider(disk, "rigs/new", "[{}]", "slide");
        const auto library = disk.combat(toml);
        EXPECT_TRUE(loads(library));
        return library ? library->fingerprint() : 0;
    };
    std::string little = "\xff\xfe";
    std::string big;
    for (const char c : plain) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    for (const std::string& variant :
         {"\xef\xbb\xbf" + plain, everywhere(plain, "\n", "\r\n"), everywhere(plain, "\n", "\r"),
          little, big, everywhere(plain, " ", "\xc2\xa0"), replaced(plain, "/", "\\"),
          replaced(plain, "/", "\\\\"), replaced(plain, "2.0", "2"),
          replaced(plain, "rig.b.eye", "RIG.b.Eye"), replaced(plain, "armor", "Armor"),
          replaced(plain, "true", "True"), replaced(plain, "30f", "30F"), "format = 1\n" + plain}) {
        EXPECT_EQ(fingerprint(variant), fingerprint(plain)) << variant;
    }
    EXPECT_NE(fingerprint(replaced(plain, "2.0", "2.5")), fingerprint(plain));
}

TEST(Spelling, TheUsersOwnTextIsKept) {
    const auto library = Disk().combat(R"(action.x.duration = 1 # it's "quoted" “here”
        action.x.data = { a = "line\nTrue = “x” # y", b = 'c:\new', c = """q"
True""", True = 1 })");
    ASSERT_TRUE(loads(library));
    EXPECT_EQ(library->def().actions.at("x").data, (Data{{"a", std::string("line\nTrue = “x” # y")},
                                                         {"b", std::string("c:\\new")},
                                                         {"c", std::string("q\"\nTrue")},
                                                         {"True", 1.0}}));
}

TEST(Spelling, Utf16KeepsCharactersOfEveryLength) {
    std::string bytes;
    for (const char16_t unit : std::u16string(u"\ufeffrig.\"é剣🗡\" = {}")) {
        bytes += {static_cast<char>(unit & 0xff), static_cast<char>(unit >> 8)};
    }
    const auto library = Disk().combat(bytes);
    ASSERT_TRUE(loads(library));
    EXPECT_TRUE(library->def().rigs.contains("é剣🗡"));
}

class OnDisk : public testing::Test {
protected:
    void SetUp() override {
        fs::remove_all(root);
        fs::create_directories(root / "Kit/scenes");
        std::ofstream(root / "Kit/Base.toml") << "rig.a = {}";
        std::ofstream(root / "Kit/scenes/one.toml") << "include = ['../Base.toml']";
    }
    void TearDown() override { fs::remove_all(root); }

    Result<Library> including(const std::string& list) {
        std::ofstream(root / "main.toml") << "include = " << list;
        return loadCombat((root / "main.toml").string());
    }

    const fs::path root =
        fs::current_path() /
        (std::string("on-disk-") + testing::UnitTest::GetInstance()->current_test_info()->name());
};

TEST_F(OnDisk, APathInAnotherCaseIsTheSameFile) {
    const auto library = including(R"(["kit\base.TOML", "Kit/Base.toml"])");
    ASSERT_TRUE(loads(library));
    EXPECT_TRUE(library->def().rigs.contains("a"));
}

TEST_F(OnDisk, DotDotAfterALinkFollowsIt) {
    std::error_code error;
    fs::create_directory_symlink(root / "Kit/scenes", root / "link", error);
    if (error) GTEST_SKIP() << "no symbolic links here";
    const auto library = including("['link/one.toml', 'Kit/Base.toml']");
    ASSERT_TRUE(loads(library));
    EXPECT_TRUE(library->def().rigs.contains("a"));
}

TEST_F(OnDisk, AFolderOrAMissingFileIsNamed) {
    EXPECT_TRUE(fails(including("['Kit']"), "", "it is a folder"));
    EXPECT_TRUE(fails(including("['Kit/none.toml']"), "", "no such file"));
}

}  // namespace
}  // namespace riposte::test
