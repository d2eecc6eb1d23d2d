// demo/recipes/souls.toml, driven as docs/game-recipes.md says. The other recipes are scenes.
#include <algorithm>

#include "fight.h"

namespace riposte::support {
namespace {

/// An engine at 30 frames a second, in which a knight cuts at a hollow from behind.
class Souls : public testing::Test {
protected:
    void playCut() {
        const Model& model = *def_.rigs.at("fighter").model;
        const Clip& clip = *std::ranges::find(model.clips, "slash", &Clip::name);
        std::vector<Transform> pose(model.bones.size());
        f_.start(knight_, "light_1", {}, {.hostClock = true});
        for (int frame = 0; frame <= 25; ++frame) {
            const double time = frame / 30.0;
            ASSERT_TRUE(isOk(sampleClip(model, clip, time, pose)));
            ASSERT_TRUE(isOk(f_.setPose(knight_, time, pose)));
            if (frame == 0) continue;
            ASSERT_TRUE(isOk(f_.setPlayback(knight_, time, 1.0 / 30)));
            f_.runTo(time);
        }
    }

    CombatDef def_ = loaded("demo/recipes/souls.toml");
    Fight f_{def_};
    ActorId knight_ = *f_.spawn(
        {.key = "knight", .rig = "fighter", .weapons = {{"right", "longsword"}}, .stamina = 45});
    ActorId hollow_ = *f_.spawn(
        {.key = "hollow", .rig = "fighter", .at = {0, 0, 1.2}, .tags = {"Target.Hostile"}});
};

TEST_F(Souls, ABackstabIsReportedAndLeftToTheEngine) {
    f_.lock(knight_, "lock_on");
    f_.start(knight_, "roll", 0.4);
    playCut();
    EXPECT_EQ(f_.story(knight_),
              "target_started hollow, started light_1, hit light_1 hollow, "
              "ended light_1 cancelled, started roll");
    const Kept hit = f_.only("hit light_1 hollow");
    EXPECT_EQ(hit.damage, hit.part == "head" ? 120 : 60);
    EXPECT_TRUE(isNear(hit.launch, {0, 0, 2}));
    EXPECT_TRUE(isNear(f_.at(hollow_), {0, 0, 1.2}));
    EXPECT_NEAR(f_.only("started roll").t, 0.6, 1e-6);
    EXPECT_EQ(f_.of(knight_).stamina, 0);
}

TEST_F(Souls, ARollDodges) {
    f_.start(hollow_, "roll", 0.1);
    playCut();
    EXPECT_EQ(f_.story(knight_), "started light_1, dodged light_1 hollow, ended light_1 finished");
}

TEST_F(Souls, AStaggeredKnightCannotAct) {
    f_.addTag(knight_, "State.Staggered");
    playCut();
    EXPECT_EQ(f_.story(knight_), "refused light_1 blocked");
}

}  // namespace
}  // namespace riposte::support
