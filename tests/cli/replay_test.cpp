#include "cli/program.h"
#include "scenes/recording.h"

namespace riposte::test {
namespace {

namespace fs = std::filesystem;

class Replay : public Program {
protected:
    [[nodiscard]] static fs::path at(const std::string& name) {
        const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
        return fs::current_path() / ("cli-" + test) / name;
    }

    std::string record() {
        EXPECT_TRUE(passes(riposte("run --record r", kDuel + kSlash)));
        return *readFile(at("r"));
    }

    void expectBad(const std::string& bytes, const std::string& cause) {
        write("bad", bytes);
        const Output output = riposte("replay bad");
        EXPECT_EQ(output.status, 2);
        EXPECT_EQ(output.out, "");
        EXPECT_TRUE(has(output.err, "bad: "));
        EXPECT_TRUE(has(output.err, cause));
    }
};

TEST_F(Replay, PrintsWhatTheRunDidWithoutItsFiles) {
    const std::string options = "--hz 13.7 --beat 0 --host-poses";
    const Output table = riposte("run --record r " + options, kDuel + kSlash);
    const Output json = riposte("run --json --explain " + options + " s.toml");
    ASSERT_TRUE(passes(table));
    EXPECT_NE(table.out, riposte("run s.toml").out);
    for (const char* name : {"s.toml", "kit.toml", "rotor.gltf"}) fs::remove(at(name));
    const Output again = riposte("replay r");
    EXPECT_TRUE(passes(again));
    EXPECT_EQ(again.out, table.out);
    EXPECT_EQ(riposte("replay r --json --explain --simd scalar --threads 3").out, json.out);
    EXPECT_EQ(riposte("replay r --hz 60").status, 2);
}

TEST_F(Replay, HoldsNoNameOfTheFoldersAbove) {
    write("secret/s.toml", "include = ['../kit.toml']" + kDuel.substr(kDuel.find('\n')));
    ASSERT_TRUE(passes(riposte("run --record r '" + at("secret/s.toml").string() + "'")));
    const std::string bytes = *readFile(at("r"));
    EXPECT_TRUE(has(bytes, "\n../rotor.gltf\n"));
    EXPECT_FALSE(has(bytes, "secret") || has(bytes, "cli-"));
    EXPECT_TRUE(passes(riposte("replay r")));
}

TEST_F(Replay, FindsFilesAsTheLoaderDoesOnDisk) {
    write("deep/er/part.toml", "include = ['../more.toml']");
    write("deep/more.toml", "rig.extra = {}");
    fs::create_directory_symlink(at("deep/er"), at("link"));
    fs::create_symlink(at("kit.toml"), at("alias.toml"));
    ASSERT_TRUE(passes(riposte(
        "run --record r", "include = ['kit.toml', 'KIT.toml', 'alias.toml', 'link/part.toml']" +
                              kDuel.substr(kDuel.find('\n')) + "actor.x.rig = 'extra'")));
    EXPECT_TRUE(passes(riposte("replay r")));
}

TEST_F(Replay, AnotherHashIsStatus1) {
    record();
    scenes::Recording recording = *scenes::readRecording(at("r"));
    const std::string hash = scenes::hashText(std::exchange(recording.hash, 0xabc));
    ASSERT_TRUE(scenes::writeRecording(at("r"), recording));
    const Output output = riposte("replay r");
    EXPECT_EQ(output.status, 1);
    EXPECT_TRUE(has(output.out, hash));
    EXPECT_TRUE(has(output.err, "recorded 0000000000000abc"));
}

TEST_F(Replay, ABadRecordingIsStatus2) {
    const std::string good = record();
    const auto with = [&](const std::string& from, const std::string& to) {
        return std::string(good).replace(good.find(from), from.size(), to);
    };
    expectBad(kDuel, "not a Riposte recording");
    expectBad("\xEF\xBB\xBF" + good, "byte-order mark");
    expectBad(with("recording 1", "recording 2"), "version 2, newer");
    expectBad(with("recording 1", "recording 1\r"), "line endings");
    expectBad(with("health = 100", "health = 101"), "checksum");
    for (const std::size_t size :
         {std::size_t{18}, std::size_t{20}, good.size() / 2, good.size() - 1})
        expectBad(good.substr(0, size), "truncated");
    EXPECT_TRUE(has(riposte("replay absent").err, "absent: no such file"));

    const auto edited = [&](void (*edit)(scenes::Recording&)) {
        scenes::Recording recording = *scenes::readRecording(at("r"));
        edit(recording);
        EXPECT_TRUE(scenes::writeRecording(at("edited"), recording));
        return *readFile(at("edited"));
    };
    // The file is on disk beside it, and must not be taken from there.
    expectBad(edited([](auto& r) { r.files.erase("kit.toml"); }), "does not hold this file");
    expectBad(edited([](auto& r) { r.hz = 0; }), "malformed");
    expectBad(edited([](auto& r) { r.beat = -1; }), "beat");
}

TEST_F(Replay, RecordingLosesNothing) {
    const std::string good = record();
    const Output slip = riposte("run --record s.toml s.toml");
    EXPECT_EQ(slip.status, 2);
    EXPECT_TRUE(has(slip.err, "is not a recording"));
    EXPECT_EQ(*readFile(at("s.toml")), kDuel + kSlash);
    EXPECT_TRUE(has(riposte("run --record nowhere/r s.toml").err, "nowhere/r: cannot record"));
    EXPECT_EQ(riposte("run --record r", "duration = -1").status, 2);
    EXPECT_EQ(*readFile(at("r")), good);
    EXPECT_TRUE(passes(riposte("run --record r", kDuel)));
    EXPECT_NE(*readFile(at("r")), good);
    for (const auto& entry : fs::directory_iterator(at("")))
        EXPECT_NE(entry.path().extension(), ".part");
}

// A later release may round the contact otherwise, and so give another hash, but must play it.
TEST_F(Replay, Version1StillOpens) {
    const Output output =
        riposte("replay '" RIPOSTE_SOURCE_DIR "/tests/snapshot/fixtures/version-1.recording'");
    EXPECT_TRUE(output.status == 0 || has(output.err, "the hash differs"));
    EXPECT_TRUE(has(output.out, "0.0784  hit"));
}

}  // namespace
}  // namespace riposte::test
