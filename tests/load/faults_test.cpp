// Bad TOML is reported at its line, with its cause.
#include <algorithm>

#include "load/support.h"

namespace riposte::test {
namespace {

struct Case {
    std::string toml;
    std::string message;
};

/// Each case's fault is on its last line, which is not the file's first.
void expectFaults(std::initializer_list<Case> cases) {
    for (const Case& c : cases) {
        const auto lines = 4 + std::count(c.toml.begin(), c.toml.end(), '\n');
        Disk disk;
        addSlider(disk, "m", R"([{"name":"hand"}])", "slide");
        EXPECT_TRUE(fails(
            disk.scene("duration = 1\nrig.r.model = 'm.gltf'\nactor.ann.rig = 'r'\n" + c.toml),
            "main.toml:" + std::to_string(lines) + ": ", c.message))
            << c.toml;
    }
}

std::string hitbox(const std::string& keys) {
    return "weapon.w.hitboxes.h.strike = [{ " + keys + " }]";
}
std::string window(const std::string& keys) {
    return "action.a = { duration = 1, windows = [{ " + keys + " }] }";
}
std::string line(const std::string& keys) {
    return "script = [{ t = 0, actor = 'ann', " + keys + " }]";
}

TEST(Faults, UnknownKeysAndKeywordsGetTheNearest) {
    expectFaults(
        {{"wepon.w = {}", R"(unknown key "wepon"; did you mean "weapon"?)"},
         {hitbox("raduis = 1"), R"(did you mean "radius"?)"},
         {"[world]\nbeat = 30\nfavour = 'attacker'", R"(did you mean "favor"?)"},
         {"world.apply = ['hitstop']", R"(did you mean "hit_stop"?)"},
         {window("kind = 'armour'"), R"(did you mean "armor"?)"},
         {"actor.b = { rig = 'r', helth = 1 }", R"(did you mean "health"?)"},
         {line("strat = 'x'"), R"(did you mean "start"?)"},
         {"script = [{ t = 0, actor = 'anne', cancel = true }]", R"(did you mean "ann"?)"}});
}

TEST(Faults, WrongTypes) {
    expectFaults({{hitbox("radius = '0.5'"), "remove the quotes"},
                  {hitbox("radius = '0,5'"), "decimal comma"},
                  {hitbox("radius = 1, offset = [0, 1,5, 0]"), "decimal comma"},
                  {hitbox("radius = 1, offset = [0, 1]"), "must be 3 numbers"},
                  {hitbox("radius = nan"), "finite"},
                  {hitbox("radius = 1e40"), "too large"},
                  {window("group = 1.5"), "whole number"},
                  {window("group = 9999999999"), "too large"},
                  {window("to = '3 frames'"), R"(frames ("30f"))"},
                  {window("to = '7,5f'"), R"(decimal comma; write "7.5f")"},
                  {window("final = 1"), "true or false"},
                  {window("data.x = [1]"), "a number, text, true or false"},
                  {"action.a = { duration = 1, tags = 'A' }", "put it in [ ]"},
                  {"action.a = 3", "must be a table"},
                  {"world.beat = 1979-05-27", "not a date"},
                  {"targeting.t.draw.color = 'red'", "#ffff00"}});
}

TEST(Faults, Syntax) {
    expectFaults({{hitbox("radius = 0,05"), "decimal comma"},
                  {"world.beat = 0,5", "decimal comma"},
                  {"world.beat = .5", "digit before its point"},
                  {window("to = 30f"), "frames go in quotes"},
                  {"world.favor = attacker", "double quotes"},
                  {"[weapon.long sword]", "a name with a space"},
                  {"[weapon.sword 2.hitboxes]", "a name with a space"},
                  {"weapon.long sword = {}", "a name with a space"},
                  {"weapon = { axe = {}, long sword = {} }", "a name with a space"},
                  {"world.favor = “attacker”", "curly quotes"},
                  {"world.gravity = −1", "minus sign"},
                  {"# caf\xe9 au lait", "UTF-8"},
                  {"world.beat = 1\nworld.beat = 2", "redefine"},
                  {"world.beat = 1\nworld.BEAT = 2", "given twice"},
                  {"world.beat = 1\nWorld.beat = 2", "given twice"},
                  {hitbox("length = 12\" # épée"), "straight after a value"},
                  {"world.beat = [[], 1.'é']", "straight after a value"},
                  {"world = { x = [], beat = 1979-05-27 1'é' }", "straight after a value"},
                  {"world = { x = {}, 1.'é' = 2, 2.'é' = [{ 3.'é' = 1 }] }", "unknown key"},
                  {"# = [\n1.'é' = 2", "unknown key"},
                  {"[[=", "bad key"},
                  {"```toml", "Markdown"},
                  {R"(x = """\é""")", "after a backslash"},
                  {"x = " + std::string(100'000, '['), "depth"}});
    std::string dotted;
    for (int i = 0; i < 100'000; ++i) dotted += "a.";
    expectFaults({{dotted + "a = 1", "at most 32 parts"}});
}

TEST(Faults, KeysThatConflictOrDoNotBelong) {
    expectFaults(
        {{hitbox("radius = 1, to_bone = 'hand', length = 1"), R"("length" does not go with)"},
         {hitbox("radius = 1, extra = 1"), R"("extra" needs "to_bone")"},
         {hitbox("radius = 1, view = 1, bone = 'hand'"), R"(does not go with "view")"},
         {"weapon.w.hitboxes.h.spark = [{ view = 1, radius = 1 }]", "strike"},
         {"weapon.w.sockets.tip = { bone = 'hand' }", "in its grip"},
         {"rig.q.hurtboxes = [{ box = [1, 1, 1], radius = 1 }]", R"(does not go with "box")"},
         {window("arc = 90"), R"(it needs kind = "parry" or "block")"},
         {window("kind = 'parry', absorb = 1"), R"(it needs kind = "block")"},
         {window("at = 0, to = 1"), R"(does not go with "at")"},
         {window("hitboxes = 'h', profile = 'p'"), "use two windows"},
         {"profile.p.shape = { sphere = 1, box = [1, 1, 1] }", "exactly one"},
         {"profile.p.shape = 'sphere'", "needs its size"},
         {"targeting.t.shape = { sphere = 1, rotate = [1, 2, 3] }", "only a box"},
         {"level = [{ size = [1, 1, 1], scale = 2 }]", R"("scale" belongs to)"},
         {line("open = { to = 1 }"), R"(opens at "t")"},
         {line("start = 'a', id = 'x'"), R"("id" needs "open")"},
         {line("cancel = false"), "can only be true"}});
}

TEST(Faults, MissingKeys) {
    expectFaults({{hitbox("length = 1"), R"(needs "radius")"},
                  {"weapon.w.damage.d.lift = 1", R"(needs "amount")"},
                  {"[action.a]", R"(needs a "clip" or a "duration")"},
                  {"action.a = { duration = 1, loop.to = 0.5 }", R"(needs "while")"},
                  {window("kind = 'tags'"), R"(needs "tags")"},
                  {"targeting.t = { shape.sphere = 1, range = 1 }", R"(needs "tag")"},
                  {"shake.s.up = [1, 1]", R"(needs "duration")"},
                  {"level = [{ at = [0, 0, 0] }]", R"(needs "size" or "model")"},
                  {"actor.b.health = 1", R"(needs "rig")"},
                  {"script = [{ actor = 'ann', cancel = true }]", R"(needs "t")"},
                  {"script = [{ t = 0, actor = 'ann' }]", "does nothing"},
                  {line("trace = 'p'"), R"(needs "on")"},
                  {"expect = [{ count = 1 }]", R"(needs "event")"}});
}

TEST(Faults, Scenes) {
    expectFaults({{"script = [{ t = -1, actor = 'ann', cancel = true }]", "0 or more"},
                  {"expect = [{ event = 'hit', count = -1 }]", "0 or more"},
                  {"script = [{ t = 1, actor = 'ann', open = {}, id = 'x' },\n"
                   "{ t = 0, actor = 'ann', close = 'x' }]",
                   "has opened no window"},
                  {"script = [{ t = 0, actor = 'ann', open = {}, id = 'x' },\n"
                   "{ t = 0, actor = 'ann', open = {}, id = 'x' }]",
                   "is in use"}});
    EXPECT_TRUE(fails(Disk().scene("\nduration = 1e9"), "main.toml:2: ", "at most 3600"));
    EXPECT_TRUE(fails(Disk().scene("\nduration = 0"), "main.toml:2: ", "above 0"));
}

TEST(Faults, WhatTheLibraryFindsIsAtItsKeysLine) {
    expectFaults(
        {{"[action.a]\nrate = 1\nclip = 'slid'", R"(did you mean "slide"?)"},
         {"[action.a]\nduration = 1\nwindows = [{ kind = 'armor' },\n{ kind = 'armor', to = 2 }]",
          ""},
         {"[weapon.w.hitboxes.h]\nstrike = [\n{ radius = 1 },\n{ bone = 'hnad', radius = 1 }]",
          R"(did you mean "hand"?)"},
         {"[Weapon.w.Hitboxes.h]\nclash = true\nLayers = []", ""},
         {"[world]\ngravity = 1\nbeat = -1", "beat"}});
}

TEST(Faults, AMessageIsOneLineWhateverTheNames) {
    const auto result = Disk().combat(R"("a\nb.toml:9: forged\u001b[2J" = 1)");
    EXPECT_TRUE(fails(result, "main.toml:1: ", R"(a\u000ab)"));
    EXPECT_EQ(result.status().message.find_first_of("\n\x1b"), std::string::npos);
}

}  // namespace
}  // namespace riposte::test
