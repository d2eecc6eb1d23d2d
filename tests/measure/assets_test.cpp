// Real characters. Every expected figure is from the assets' README.
#include <set>

#include "cli/program.h"
#include "measure/attacks.h"
#include "measure/hurtboxes.h"
#include "measure/swing.h"

namespace riposte::test {
namespace {

using namespace measure;

const std::string kAssets = RIPOSTE_SHARED_DIR "/assets/";
const std::string kKnight = kAssets + "kaykit-adventurers/Knight.glb";
const std::string kMannequin = kAssets + "quaternius-ual/AnimationLibrary_Godot_Standard.gltf";

class MeasuredAssets : public Program {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(kKnight)) GTEST_SKIP() << "there is no " << kKnight;
        Program::SetUp();
    }

    void expectInitToHit(const std::string& model) {
        const Output made = riposte("init '" + model + "'");
        ASSERT_TRUE(passes(made));
        const Output run = riposte("run --json", made.out);
        EXPECT_TRUE(passes(run));
        EXPECT_TRUE(has(run.out, "\"hit\""));
        EXPECT_TRUE(passes(riposte("check s.toml")));
    }
};

struct Fast {
    std::string clip, bone;
    double from = 0, to = 0;
};

void expectWindowsToHold(const std::string& model, const std::vector<Fast>& parts) {
    constexpr double kRounding = 0.0051;  // The README gives hundredths.
    Result<Character> character = loadCharacter(model);
    ASSERT_TRUE(character);
    const Anatomy anatomy = findAnatomy(*character);
    for (const Fast& fast : parts) {
        // As it is named, and then with no hint of what it holds.
        for (const std::string& name :
             {fast.clip, "take " + std::to_string(&fast - parts.data())}) {
            SCOPED_TRACE(fast.clip + " as " + name);
            for (Clip& clip : character->model.clips) {
                if (clip.name == fast.clip) clip.name = name;
            }
            const Result<Swing> swing = measureSwing(*character, anatomy, {name, fast.bone});
            ASSERT_TRUE(swing) << swing.status().message;
            ASSERT_EQ(swing->strikes.size(), 1U);
            const Window window = windowOf(swing->strikes[0], swing->fps);
            EXPECT_LE(window.from / swing->fps, fast.from + kRounding);
            EXPECT_GE(window.to / swing->fps, fast.to - kRounding);
            EXPECT_LT((window.to - window.from) / swing->fps, 0.4);
            EXPECT_GT(window.from / swing->fps, fast.from - 0.15);
        }
    }
}

TEST_F(MeasuredAssets, EveryModelInspects) {
    int models = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(kAssets)) {
        const std::string kind = file.path().extension();
        if (kind != ".gltf" && kind != ".glb" && kind != ".fbx" && kind != ".bvh") continue;
        ++models;
        const Output output = riposte("inspect '" + file.path().string() + "'");
        EXPECT_TRUE(passes(output)) << file.path();
        EXPECT_TRUE(has(output.out, "Size at rest")) << file.path();
    }
    EXPECT_GE(models, 70);
}

TEST_F(MeasuredAssets, InitHitsWithTheKnight) { expectInitToHit(kKnight); }
TEST_F(MeasuredAssets, InitHitsWithTheMannequin) { expectInitToHit(kMannequin); }
TEST_F(MeasuredAssets, InitHitsWithTheFbxKnight) {
    expectInitToHit(kAssets + "quaternius-fbx/KnightCharacter.fbx");
}
TEST_F(MeasuredAssets, InitHitsWithAJumpKick) { expectInitToHit(kAssets + "cmu-bvh/90_05.bvh"); }
TEST_F(MeasuredAssets, InitHitsWithFrontKicks) { expectInitToHit(kAssets + "cmu-bvh/144_05.bvh"); }

TEST_F(MeasuredAssets, TheKnightsWindowsHoldTheFastPart) {
    expectWindowsToHold(kKnight, {{"1H_Melee_Attack_Chop", "handslot.r", 0.53, 0.60},
                                  {"1H_Melee_Attack_Slice_Diagonal", "handslot.r", 0.37, 0.43},
                                  {"1H_Melee_Attack_Slice_Horizontal", "hand.r", 0.23, 0.30},
                                  {"1H_Melee_Attack_Stab", "handslot.r", 0.33, 0.43},
                                  {"2H_Melee_Attack_Chop", "handslot.r", 0.77, 0.87},
                                  {"2H_Melee_Attack_Slice", "handslot.r", 0.37, 0.43},
                                  {"2H_Melee_Attack_Stab", "handslot.r", 0.37, 0.40},
                                  {"Dualwield_Melee_Attack_Stab", "handslot.l", 0.34, 0.40},
                                  {"Unarmed_Melee_Attack_Kick", "toes.r", 0.23, 0.33},
                                  {"Unarmed_Melee_Attack_Punch_A", "handslot.r", 0.37, 0.47},
                                  {"Unarmed_Melee_Attack_Punch_B", "handslot.r", 0.37, 0.50},
                                  {"Block_Attack", "handslot.l", 0.30, 0.43}});
}

TEST_F(MeasuredAssets, TheMannequinsWindowsHoldTheFastPart) {
    expectWindowsToHold(kMannequin, {{"Sword_Attack", "DEF-hand.R", 0.38, 0.46},
                                     {"Sword_Attack_RM", "DEF-hand.R", 0.38, 0.46},
                                     {"Punch_Jab", "DEF-hand.L", 0.12, 0.17},
                                     {"Punch_Cross", "DEF-hand.R", 0.17, 0.22}});
}

TEST_F(MeasuredAssets, TheKnightsSwordsAreMeasuredAndItsControlsLeftOut) {
    const Result<Character> knight = loadCharacter(kKnight);
    ASSERT_TRUE(knight);
    const Anatomy anatomy = findAnatomy(*knight);
    const Grip grip = anatomy.arms[kRight].value().grip;
    EXPECT_EQ(knight->nameOf(grip.point.bone), "handslot.r");
    EXPECT_EQ(grip.direction, Vector(0, 1, 0));
    ASSERT_EQ(grip.blades.size(), 2U);
    EXPECT_NEAR(grip.blades[0].to, 1.443, 0.001);
    EXPECT_NEAR(grip.blades[1].to, 1.998, 0.001);

    const std::vector<HurtboxDef> hurtboxes = fitHurtboxes(*knight, anatomy);
    EXPECT_EQ(hurtboxes.at(0).capsule.bone, "head");
    EXPECT_NEAR(hurtboxes.at(0).capsule.radius, 1.09 / 2, 0.05);
    for (const HurtboxDef& hurtbox : hurtboxes) {
        for (const char* control : {"IK", "control", "root", "slot"}) {
            EXPECT_FALSE(has(hurtbox.capsule.bone, control));
        }
    }
}

TEST_F(MeasuredAssets, EachOfTheKnightsAttacksStrikesWithTheRightLimbs) {
    const Result<Character> knight = loadCharacter(kKnight);
    ASSERT_TRUE(knight);
    using Limbs = std::set<std::pair<Means, int>>;
    std::map<std::string, Limbs> found;
    for (const Attack& attack : findRepertoire(*knight, findAnatomy(*knight)).attacks) {
        for (const Blow& blow : attack.blows) {
            found[knight->model.clips[attack.clip].name].emplace(blow.means, blow.side);
        }
    }
    EXPECT_EQ(found.size(), 16U);
    for (const auto& [clip, limbs] : found) {
        Limbs expected = {{Means::blade, kRight}};
        if (has(clip, "Dualwield")) expected.emplace(Means::blade, kLeft);
        if (has(clip, "Punch")) expected = {{Means::fist, kRight}};
        if (has(clip, "Kick")) expected = {{Means::foot, kRight}};
        if (has(clip, "Block")) expected = {{Means::fist, kLeft}};
        EXPECT_EQ(limbs, expected) << clip;
    }
}

TEST_F(MeasuredAssets, AnEmptyHandHoldsItsBladeOnTheThumbsSide) {
    const Result<Character> mannequin = loadCharacter(kMannequin);
    ASSERT_TRUE(mannequin);
    const Grip grip = findAnatomy(*mannequin).arms[kRight].value().grip;
    EXPECT_EQ(mannequin->nameOf(grip.point.bone), "DEF-hand.R");
    EXPECT_EQ(grip.direction, Vector(0, 0, 1));
    EXPECT_LT(glm::distance(grip.point.offset, Vector(-0.03, 0.09, 0)), 0.04);
}

}  // namespace
}  // namespace riposte::test
