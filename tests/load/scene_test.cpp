#include <tuple>

#include "load/support.h"

namespace riposte::test {
namespace {

const std::string kStart = "duration = 2\nrig.r = {}\n";

TEST(SceneFile, ActorsHaveEveryKey) {
    const auto scene = Disk().scene(kStart + R"(
        actor.z = { rig = "r" }
        [actor.a]
        rig = "r"
        at = [70000.001, 2, 3]
        yaw = 4
        pitch = 5
        scale = 6
        kinematic = true
        velocity = [7, 8, 9]
        weapons.left = "shield"
        stance = "high"
        health = 10
        shield = 11
        stamina = 12
        team = 13
        prop = true
        layer = "crate"
        tags = ["A.B"]
        view_delay = 0.25
        idle_phase = 0.5)");
    ASSERT_TRUE(loads(scene));
    EXPECT_EQ(scene->duration, 2);
    const ActorDef& plain = scene->actors.at(0).def;
    EXPECT_EQ(plain.movement, Movement::walking);
    EXPECT_FALSE(plain.health || plain.stamina || plain.team);
    const ActorDef& a = scene->actors.at(1).def;
    EXPECT_EQ(std::tie(a.key, a.rig, a.weapons.at("left"), a.stance, a.layer, a.tags.at(0)),
              std::tuple("a", "r", "shield", "high", "crate", "A.B"));
    EXPECT_EQ(std::tie(a.yaw, a.pitch, a.scale, a.health, a.shield, a.stamina, a.team, a.prop,
                       a.viewDelay, a.idlePhase, a.movement),
              std::tuple(4, 5, 6, 10, 11, 12, 13, true, 0.25, 0.5, Movement::kinematic));
    EXPECT_EQ(a.at, (Position{70000.001, 2, 3}));
    EXPECT_EQ(a.velocity, (Vec3{7, 8, 9}));

    const Origin& origin = scene->actors[1].origin;
    EXPECT_EQ(origin.locate({ErrorCode::unknownName, "no", {"weapons", "left"}}).message,
              "main.toml:13: no");
    EXPECT_EQ(origin.locate({ErrorCode::unknownName, "no"}).message, "main.toml:5: no");
}

TEST(SceneFile, TheScriptIsInOrderOfTimeThenOfWriting) {
    const auto scene = Disk().scene(kStart + R"(actor.Ann.rig = "r"
        script = [
          { t = 1, actor = "ann", close = "W" },
          { t = 0.5, actor = "Ann", stance = "high", press = "light", equip = { right = "", left = "axe" } },
          { t = 0.5, actor = "Ann", id = "w", open = { kind = "parry", arc = 90 } },
          { t = 0, actor = "Ann", on = true, damage = "cut", trace = "Edge", switch = "right" },
        ])");
    ASSERT_TRUE(loads(scene));
    std::vector<std::tuple<double, Verb, std::string, std::string>> script;
    for (const Command& command : scene->script) {
        EXPECT_EQ(command.actor, "Ann");
        script.emplace_back(command.t, command.verb, command.name, command.slot);
    }
    ASSERT_EQ(script, (decltype(script){{0, Verb::trace, "Edge", ""},
                                        {0, Verb::switchTarget, "", ""},
                                        {0.5, Verb::stance, "high", ""},
                                        {0.5, Verb::press, "light", ""},
                                        {0.5, Verb::equip, "", "right"},
                                        {0.5, Verb::equip, "axe", "left"},
                                        {0.5, Verb::open, "w", ""},
                                        {1, Verb::close, "w", ""}}));
    EXPECT_TRUE(scene->script[0].on);
    EXPECT_EQ(scene->script[0].damageRow, "cut");
    EXPECT_EQ(scene->script[1].side, Side::right);
    EXPECT_EQ(scene->script[6].window.arc, 90);
    EXPECT_EQ(scene->script[6].origin.at(), "main.toml:7");
}

TEST(SceneFile, ExpectationsKeepTheirFields) {
    const auto scene = Disk().scene(kStart + R"(
        [[expect]]
        Event = "hit"
        count = 2
        within = 0.5
        point = [1, 2, 3]
        tags = []
        final = true
        data.poise = 30)");
    ASSERT_TRUE(loads(scene));
    const Expectation& expectation = scene->expectations.at(0);
    EXPECT_EQ(expectation.count, 2);
    EXPECT_EQ(expectation.within, 0.5);
    EXPECT_EQ(expectation.fields,
              (decltype(expectation.fields){{"event", std::string("hit")},
                                            {"point", std::vector<double>{1, 2, 3}},
                                            {"tags", std::vector<std::string>{}},
                                            {"final", true},
                                            {"data", Data{{"poise", 30.0}}}}));
}

TEST(SceneFile, IncludedPartsAddUp) {
    Disk disk{{{"arena.toml", kStart + "actor.a.rig = 'r'\nlevel = [{ size = [1, 1, 1] }]"}}};
    const auto scene = disk.scene(
        "include = ['arena.toml']\nduration = 3\nactor.b.rig = 'r'\nlevel = [{ size = [2, 2, 2] "
        "}]");
    ASSERT_TRUE(loads(scene));
    EXPECT_EQ(scene->duration, 3);
    EXPECT_EQ(scene->actors.size(), 2U);
    EXPECT_EQ(scene->level.at(1).def.size.x, 2);
}

TEST(SceneFile, OnlyAFileThatExpectsNothingMayLackADuration) {
    const std::vector<std::string> notAScene = {"duration"};
    EXPECT_EQ(Disk().scene("action.a.clip = 'elsewhere'").status().field, notAScene);
    const auto forgotten = Disk().scene("expect = [{ event = 'hit' }]");
    EXPECT_TRUE(fails(forgotten, "main.toml:1: ", "\"duration\""));
    EXPECT_NE(forgotten.status().field, notAScene);
}

}  // namespace
}  // namespace riposte::test
