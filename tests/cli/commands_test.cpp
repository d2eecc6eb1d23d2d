#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/program.h"
#include "scenes/runner.h"

namespace riposte::test {
namespace {

using Json = nlohmann::ordered_json;

std::vector<Json> linesOf(const Output& output) {
    EXPECT_TRUE(passes(output));
    std::vector<Json> lines;
    std::istringstream stream(output.out);
    for (std::string line; std::getline(stream, line);) lines.push_back(Json::parse(line));
    return lines;
}

std::string keysOf(const Json& object) {
    std::string keys;
    for (const auto& member : object.items()) keys += (keys.empty() ? "" : " ") + member.key();
    return keys;
}

TEST_F(Program, VersionNamesThePathsWithScalarLast) {
    const Output output = riposte("--version");
    EXPECT_TRUE(passes(output));
    EXPECT_TRUE(has(output.out, "\nsimd: "));
    EXPECT_TRUE(output.out.ends_with(" scalar\n"));
}

TEST_F(Program, JsonHasEachEventThenTheStatesThenTheEnd) {
    const std::vector<Json> lines = linesOf(riposte("run --json", kDuel + kSlash));
    ASSERT_EQ(lines.size(), 6U);
    EXPECT_EQ(lines[0].dump(), R"({"t":0,"event":"started","actor":"ann","action":"slash"})");
    EXPECT_EQ(
        keysOf(lines[1]),
        "t event actor target action swing weapon slot hitboxes profile damage_row group rank "
        "final hurtbox bone point normal velocity damage launch hit_stop backstab held data");
    EXPECT_NEAR(lines[1]["t"].get<double>(), 0.0784, 0.0003);
    EXPECT_TRUE(lines[1]["swing"].is_number_integer());
    EXPECT_EQ(lines[2].dump(),
              R"({"t":0.5,"event":"ended","actor":"ann","action":"slash","reason":"finished"})");
    EXPECT_TRUE(lines[3]["health"].is_null());
    EXPECT_EQ(lines[4].dump(), R"({"t":0.61,"event":"state","actor":"bob","at":[0,0,1.2],"yaw":0,)"
                               R"("health":90,"shield":0,"stamina":null,"tags":[]})");
    EXPECT_EQ(lines[5]["hash"].get<std::string>().size(), 16U);
}

TEST_F(Program, JsonNumbersReadBackExactly) {
    const std::string path = RIPOSTE_SOURCE_DIR "/tests/scenes/sweep/far-from-the-origin.toml";
    const scenes::Record hit = scenes::runScene(*loadScene(path))->records.at(1);
    const Json printed = linesOf(riposte("run --json '" + path + "'")).at(1);
    EXPECT_EQ(printed["t"].get<double>(), hit.number("t"));
    for (const char* field : {"point", "normal", "velocity"}) {
        EXPECT_EQ(FieldValue(printed[field].get<std::vector<double>>()), *hit.find(field));
    }
}

TEST_F(Program, TheOutputIsTheSameAtAnyRateAndThreadCount) {
    // Lines for a window that the swap has closed, and for an actor that is gone.
    const std::string scene = kDuel + R"(script = [
        { t = 0.003, actor = "ann", start = "slash", open = { hitboxes = "slash", group = 1 }, id = "w" },
        { t = 0.21, actor = "ann", equip.right = "" },
        { t = 0.23, actor = "bob", remove = true },
        { t = 0.27, actor = "ann", close = "w" },
        { t = 0.29, actor = "bob", start = "punch" }])";
    const Output usual = riposte("run --json", scene);
    EXPECT_TRUE(passes(usual));
    EXPECT_TRUE(has(usual.out, R"("event":"hit")"));
    for (const char* options : {"--hz 0.5", "--hz 7", "--hz 59.94", "--hz 5000", "--threads 3"}) {
        EXPECT_EQ(riposte(std::string("run --json ") + options, scene).out, usual.out) << options;
    }
}

TEST_F(Program, TheTableLinesUpAndKeepsNamesHarmless) {
    const Output output =
        riposte("run", kDuel +
                           R"(actor."é\n\u001b[2J" = { rig = "post", at = [9, 0, 0] })"
                           "\n" +
                           kSlash);
    EXPECT_TRUE(passes(output));
    EXPECT_TRUE(has(output.out,
                    "     t  event    actor             target  action  details\n"
                    "0.0000  started  ann                       slash\n"));
    EXPECT_TRUE(has(output.out, "  bob     slash   10 damage to body, "));
    EXPECT_TRUE(
        has(output.out, R"(state    é\u000a\u001b[2J                  at [9, 0, 0], yaw 0)"));
    EXPECT_EQ(output.out.find('\x1b'), std::string::npos);
}

TEST_F(Program, AFailedExpectationShowsTheNearestEvent) {
    const std::string scene = kDuel + kSlash + "expect = [{ event = 'hit', damage = 12 }]";
    const Output output = riposte("test", scene);
    EXPECT_EQ(output.status, 1);
    EXPECT_TRUE(
        has(output.out, R"(s.toml:6: expected 1 of { event = "hit", damage = 12 }, found 0)"));
    EXPECT_TRUE(has(output.out, "at 10 Hz, 60 Hz, 144 Hz, uneven steps\n"));
    EXPECT_TRUE(has(output.out, "differs in damage = 10\n"));
    EXPECT_TRUE(has(riposte("test --hz 25", scene).out, "at 25 Hz\n"));
    EXPECT_TRUE(passes(riposte("run", scene))) << "run does not check expectations";
}

TEST_F(Program, AFolderIsSearchedAndOneBadFileStopsNoOther) {
    const std::string scene =
        "include = ['../../duel.toml']\nexpect = [{ event = 'HIT', target = 'Bob' }]";
    write("duel.toml", kDuel + kSlash);
    write("all/deep/b.toml", scene);
    write("all/part.toml", "action.x.clip = 'in another file'");
    write("all/.hidden/c.toml", "not toml");
    const std::vector<Json> lines = linesOf(riposte("test --json all"));
    ASSERT_EQ(lines.size(), 1U);
    EXPECT_EQ(lines[0]["scene"], "all/deep/b.toml");
    EXPECT_EQ(lines[0]["runs"].size(), 4U);
    EXPECT_TRUE(has(riposte(R"(test 'ALL\Deep\')").out, "all/deep/b.toml"));

    write("all/a.toml", "expcet = []");
    const Output output = riposte("test all");
    EXPECT_EQ(output.status, 2);
    EXPECT_TRUE(has(output.err, "all/a.toml:1: "));
    EXPECT_TRUE(has(output.out, "1 passed, 0 failed, 1 with bad input"));
}

TEST_F(Program, BeatReplacesTheFilesBeat) {
    // The victim's action ends at the first mark after the hit.
    const std::string scene = kDuel + R"(script = [{ t = 0, actor = "ann", start = "slash" },
                                                   { t = 0, actor = "bob", start = "punch" }]
        expect = [{ event = "ended", actor = "bob", reason = "interrupted", t = 0.2 }])";
    EXPECT_TRUE(passes(riposte("test --beat 5", scene)));
    EXPECT_EQ(riposte("test", scene).status, 1);
}

TEST_F(Program, ALineAfterTheEndGetsAWarning) {
    const Output output =
        riposte("run", kDuel + "script = [{ t = 9, actor = 'ann', cancel = true }]");
    EXPECT_TRUE(passes(output));
    EXPECT_TRUE(has(output.err, "s.toml:5: warning: "));
}

TEST_F(Program, HostPosesGiveTheSweepScenesHits) {
    // At 240 Hz the rotor turns far less than half a turn between two poses.
    EXPECT_TRUE(
        passes(riposte("test --host-poses --hz 240 '" RIPOSTE_SOURCE_DIR "/tests/scenes/sweep'")));
}

TEST_F(Program, HostPosesAreOnlyAsTrueAsTheyAreFrequent) {
    // The spin is 1440 degrees a second, so at 4 Hz every pose is the same one, away from the post.
    const std::string scene =
        kDuel + R"(action.spin = { clip = "spin", windows = [{ hitboxes = "slash", to = 0.5 }] }
        script = [{ t = 0, actor = "ann", start = "spin" }]
        expect = [{ event = "hit" }])";
    EXPECT_TRUE(passes(riposte("test --hz 4", scene)));
    EXPECT_EQ(riposte("test --hz 4 --host-poses", scene).status, 1);
}

TEST_F(Program, HostPosesLastUntilAnActorIsRemoved) {
    EXPECT_TRUE(passes(riposte("test --host-poses", kDuel + R"(
        script = [{ t = 0, actor = "ann", start = "slash" }, { t = 0.09, actor = "ann", remove = true }]
        expect = [{ event = "hit", t = 0.0784 }, { event = "state", actor = "ann", count = 0 }])")));
}

TEST_F(Program, ExplainSaysByHowMuchASwingMissed) {
    // The blade reaches 1.55 m, and this post's surface is 2.1 - 0.35 m away.
    const std::string scene = kDuel + "actor.far = { rig = 'post', at = [0, 0, 2.1] }\n" + kSlash;
    const Output output = riposte("run --explain", scene);
    EXPECT_TRUE(has(output.out, "ann's slash (swing 1, slash[0]) landed on bob's body at 0.078"));
    EXPECT_TRUE(has(output.out, "missed far's body by "));
    EXPECT_TRUE(passes(riposte("test", scene + R"(expect = [
        { event = "explain", target = "far", outcome = "missed", gap = 0.2, within = 0.005 }])")));
    EXPECT_EQ(linesOf(riposte("run --json --explain", scene)).back(),
              linesOf(riposte("run --json", scene)).back());
}

}  // namespace
}  // namespace riposte::test
