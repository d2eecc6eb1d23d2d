#include "cli/program.h"

namespace riposte::test {
namespace {

testing::AssertionResult isBadInput(const Output& output, const std::string& start,
                                    const std::string& part) {
    if (output.status == 2 && output.out.empty() && output.err.starts_with(start) &&
        output.err.find('\n') == output.err.size() - 1) {
        return has(output.err, part);
    }
    return testing::AssertionFailure() << output.status << "\n" << output.out << output.err;
}

TEST_F(Program, AFaultInAScriptIsFoundBeforeAnyOutput) {
    const std::pair<std::string, std::string> cases[] = {
        {"start = 'slsh'", "\"slash\""},           {"equip.right = 'swrod'", "\"sword\""},
        {"equip.rihgt = 'sword'", "\"right\""},    {"open.hitboxes = 'slsh'", "\"slash\""},
        {"trace = 'Edge', on = true", "\"Edge\""}, {"lock = 'foes'", "\"foes\""},
        {"teleport = [1e300, 0, 0]", ""}};
    for (const auto& [verb, part] : cases) {
        const std::string scene = kDuel + "script = [{ t = 0, actor = 'ann', start = 'slash' },\n" +
                                  "{ t = 0.6, actor = 'ann', " + verb + " }]";
        EXPECT_TRUE(isBadInput(riposte("run --json", scene), "s.toml:6: ", part)) << verb;
    }
}

TEST_F(Program, AFaultInAnActorOrPieceIsAtItsLine) {
    const std::pair<std::string, std::string> cases[] = {
        {"\n\n[actor.c]\nrig = 'psot'", "\"post\""},
        {"\n[actor.c]\nrig = 'rotor'\nweapons.right = 'sord'", "\"sword\""},
        {"\n[actor.c]\nrig = 'post'\nscale = 0", "scale"},
        {"\n[[level]]\nyaw = 1\nsize = [1, -1, 1]", "size"}};
    for (const auto& [tail, part] : cases) {
        EXPECT_TRUE(isBadInput(riposte("run", kDuel + tail), "s.toml:8: ", part)) << tail;
    }
}

TEST_F(Program, AMisspeltExpectationCannotPassByMatchingNothing) {
    const std::pair<std::string, std::string> cases[] = {
        {"event = 'hti'", R"(unknown event "hti"; did you mean "hit"?)"},
        {"event = 'hit', damge = 1", R"(unknown hit field "damge"; did you mean "damage"?)"},
        {"damage = 1, event = 'started'", "unknown started field"},
        {"event = 'hit', target = 'bbo'", R"(unknown actor "bbo"; did you mean "bob"?)"},
        {"event = 'hit', action = 'slsh'", "\"slash\""},
        {"event = 'hit', hurtbox = 'bdy'", "\"body\""},
        {"event = 'ended', reason = 'finish'", "\"finished\""},
        {"event = 'hit', damage = '10'", "must be a number"},
        {"event = 'hit', point = [1, 2]", "must be 3 numbers"},
        {"event = 3", "must be text"}};
    for (const auto& [fields, part] : cases) {
        const std::string scene = kDuel + "expect = [{ count = 0, " + fields + " }]";
        EXPECT_TRUE(isBadInput(riposte("test", scene), "s.toml:5: ", part)) << fields;
        EXPECT_TRUE(isBadInput(riposte("run", scene), "s.toml:5: ", part)) << fields;
    }
}

TEST_F(Program, BadOptionsAreNamed) {
    for (const std::string option :
         {"--hz 0", "--hz nan", "--hz 1e9", "--hz fast", "--beat -1", "--beat nan", "--beat ''",
          "--threads 0", "--simd mmx", "--jsno"}) {
        EXPECT_TRUE(isBadInput(riposte("run " + option, kDuel),
                               "riposte: ", option.substr(0, option.find(' '))))
            << option;
    }
    EXPECT_TRUE(isBadInput(riposte("run"), "riposte: ", "scene"));
    EXPECT_TRUE(isBadInput(riposte("rnu s.toml"), "riposte: ", R"("rnu"; did you mean "run"?)"));
    EXPECT_TRUE(isBadInput(riposte("run --hz 59,94", kDuel), "riposte: ", "decimal comma"));
    EXPECT_TRUE(passes(riposte("RUN", kDuel)));
    EXPECT_EQ(riposte("").status, 2);
    EXPECT_TRUE(passes(riposte("--help")));
}

TEST_F(Program, CheckAndReachRefuseASceneThatRunWould) {
    for (const char* line :
         {"actor.cy = { rig = 'pots' }", "actor.cy = { rig = 'rotor', weapons.right = 'swrod' }",
          "script = [{ t = 0, actor = 'ann', start = 'slsh' }]", "expect = [{ damage = '10' }]"}) {
        const Output run = riposte("run", kDuel + line);
        for (const char* command : {"check s.toml", "reach s.toml slash"})
            EXPECT_TRUE(isBadInput(riposte(command), "s.toml:5: ", run.err)) << line;
    }
}

TEST_F(Program, AModelInUtf16IsNamedAsSuch) {
    for (const std::string model : {"m.gltf", "m.bvh", "m.fbx"}) {
        write(model, std::string("\xFF\xFE{\0}\0", 6));
        EXPECT_TRUE(isBadInput(riposte("inspect " + model), model + ": ", "UTF-16"));
        EXPECT_TRUE(isBadInput(riposte("run", kDuel + "rig.r.model = '" + model + "'"),
                               "s.toml:5: ", "UTF-16"));
    }
}

TEST_F(Program, InitNamesTheModelThatItCannotUse) {
    std::string model = *readFile(RIPOSTE_SOURCE_DIR "/demo/fighter.gltf");
    model.insert(model.rfind('{', model.find(R"("chest")")) + 1, R"("scale": [0, 0, 0],)");
    write("flat.gltf", model);
    EXPECT_TRUE(isBadInput(riposte("init flat.gltf"), "flat.gltf: ", "zero scale"));
}

TEST_F(Program, WhatIsNotASceneIsNamed) {
    EXPECT_TRUE(isBadInput(riposte("run gone.toml"), "gone.toml:1: ", "no such file"));
    EXPECT_TRUE(isBadInput(riposte("test gone"), "gone:1: ", "no such file"));
    EXPECT_TRUE(isBadInput(riposte("run ."), ".:1: ", "folder"));
    EXPECT_TRUE(isBadInput(riposte("run kit.toml"), "kit.toml:1: ", "\"duration\""));
    EXPECT_TRUE(isBadInput(riposte("run rotor.gltf"), "rotor.gltf:1: ", ""));
}

TEST_F(Program, TestingNothingIsNotAPass) {
    write("s.toml", kDuel);
    EXPECT_TRUE(isBadInput(riposte("test ."), ".:1: ", "no scene with expectations"));
}

}  // namespace
}  // namespace riposte::test
