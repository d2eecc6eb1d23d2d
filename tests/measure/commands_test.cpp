// `riposte inspect` and `riposte init`, on the demo's fighter and on a capture that the test makes.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "cli/program.h"
#include "measure/attacks.h"
#include "measure/hurtboxes.h"

namespace riposte::test {
namespace {

using namespace measure;

const std::string kFighter = RIPOSTE_SOURCE_DIR "/demo/fighter.gltf";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// Joints in a row, each at that offset from the one before. The last is the chain's end.
std::string chain(int& joints, const std::vector<std::array<int, 3>>& offsets) {
    std::ostringstream text;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        const bool isEnd = i + 1 == offsets.size();
        text << (isEnd ? "End Site" : "JOINT j" + std::to_string(joints++)) << "\n{\nOFFSET "
             << offsets[i][0] << ' ' << offsets[i][1] << ' ' << offsets[i][2] << '\n'
             << (isEnd ? "" : "CHANNELS 3 Zrotation Yrotation Xrotation\n");
    }
    for (std::size_t i = 0; i < offsets.size(); ++i) text << "}\n";
    return text.str();
}

/// 8 s of a performer 180 units tall, whose joints' names say nothing. After one frame of T-pose
/// it stands 3 m away facing +X, and swings its right leg level from 3 to 3.2 s and 6 to 6.2 s.
std::string capture() {
    constexpr const char* kTurns = "Zrotation Yrotation Xrotation\n";
    std::ostringstream text;
    int joints = 1;
    text << "HIERARCHY\nROOT j0\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition "
         << kTurns;
    for (const int x : {-10, 10}) {
        text << chain(joints, {{x, -5, 0}, {0, -45, 0}, {0, -42, 0}, {0, -8, 15}});
    }
    text << "JOINT j" << joints++ << "\n{\nOFFSET 0 40 0\nCHANNELS 3 " << kTurns;
    text << chain(joints, {{0, 18, 0}, {0, 22, 0}});
    for (const int x : {-1, 1}) {
        text << chain(joints, {{20 * x, 5, 0}, {28 * x, 0, 0}, {26 * x, 0, 0}, {10 * x, 0, 0}});
    }
    text << "}\n}\nMOTION\nFrames: 481\nFrame Time: 0.0166667\n";
    for (int frame = 0; frame <= 480; ++frame) {
        const double t = frame < 180 ? 2 : std::fmod(frame / 60.0, 3);
        const double lift = std::max(0.0, std::min(t / 0.2, 1 - (t - 0.2) / 1.5));
        text << (frame == 0 ? "0 100 0 0 0 0" : "0 100 300 0 90 0") << " 0 0 " << -90 * lift;
        for (int joint = 2; joint < joints; ++joint) text << " 0 0 0";
        text << '\n';
    }
    return text.str();
}

class Measuring : public Program {
protected:
    /// Saves what `init` prints as s.toml, which must then hit as it expects at every step size.
    std::string init(const std::string& model) {
        const Output made = riposte("init '" + model + "'");
        EXPECT_TRUE(passes(made));
        EXPECT_TRUE(has(made.out, "event = \"hit\""));
        EXPECT_TRUE(passes(riposte("test", made.out)));
        return made.out;
    }

    void expectRefusal(const std::string& arguments, const std::string& cause) {
        const Output output = riposte(arguments);
        EXPECT_EQ(output.status, 2) << arguments;
        EXPECT_EQ(output.out, "");
        EXPECT_TRUE(has(output.err, cause));
    }
};

// The demo's sizes are those of demo/generator/skeleton.h, and its windows those of fighter.toml.

TEST_F(Measuring, InspectListsBonesClipsAndSize) {
    const Output text = riposte("inspect " + kFighter);
    EXPECT_TRUE(passes(text));
    for (const char* part : {"grip.r  (right grip)", "foot.l  (left foot)", "30  drop_kick",
                             "1.80 tall", "blade along +Y"}) {
        EXPECT_TRUE(has(text.out, part));
    }
    EXPECT_TRUE(has(riposte("inspect --json " + kFighter).out,
                    R"({"name": "hips", "parent": "root", "at": [0, 0.98, 0], "role": "hips"})"));
}

TEST_F(Measuring, InspectSaysWhichPointItTracked) {
    const std::string slash = "inspect " + kFighter + " --clip SLASH";
    for (const char* bone : {"", " --bone grip.r", " --bone hand.r"}) {
        const Output output = riposte(slash + bone);
        EXPECT_TRUE(has(output.out, "the tip of a held blade"));
        EXPECT_TRUE(has(output.out, "{ from = \"7f\""));
    }
    EXPECT_TRUE(has(riposte(slash + " --bone grip.r --offset 0,1.5,0 --json").out,
                    R"("bone": "grip.r", "offset": [0, 1.5, 0])"));
    EXPECT_TRUE(has(riposte(slash + " --bone root").out, "No strike"));
}

TEST_F(Measuring, BadInputNamesItsCause) {
    const std::string inspect = "inspect " + kFighter;
    expectRefusal(inspect + " --clip slahs", "did you mean \"slash\"");
    expectRefusal(inspect + " --clip slash --bone hed", "did you mean \"head\"");
    expectRefusal(inspect + " --offset 0,1,0", "--offset needs --bone");
    for (const char* offset : {"0,1", "0,1,0,2", "0,nan,0", "1e9,0,0"}) {
        expectRefusal(inspect + " --bone head --offset " + offset, "three numbers");
    }
    expectRefusal("init absent.glb", "absent.glb");
    write("flat.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"name": "a"}]})");
    expectRefusal("init flat.gltf", "no character");
    expectRefusal("inspect flat.gltf --bone a", "no clips");
}

TEST_F(Measuring, InitWritesAFileThatHitsAndPassesTheCheck) {
    write("art/fighter.gltf", *readFile(kFighter));
    const std::string text = init("art/fighter.gltf");
    for (const char* part : {"model = \"art/fighter.gltf\"", "idle = \"idle\"", "fps = 30",
                             "slots.right = { bone = \"grip.r\" }", "moveset.default"}) {
        EXPECT_TRUE(has(text, part));
    }
    EXPECT_TRUE(passes(riposte("check s.toml")));
}

TEST_F(Measuring, OddNamesSurvive) {
    std::string model = replaced(*readFile(kFighter), "\"slash\"", R"("Rig|Épée \"a.b\" \\ '#\n")");
    model = replaced(model, "\"grip.r\"", R"("grip \"右\".r")");
    write("héros \"1\".2.gltf", model);
    init("héros \"1\".2.gltf");
    const Result<Library> library = loadCombat(folder() / "s.toml");
    ASSERT_TRUE(library) << library.status().message;
    EXPECT_EQ(library->def().actions.at("Épée_a_b").clip, "Rig|Épée \"a.b\" \\ '#\n");
    EXPECT_EQ(library->def().rigs.at("héros_1_2").slots.at(0).bone, "grip \"右\".r");
}

TEST_F(Measuring, ACaptureIsScaledAndGetsAWindowForEachKick) {
    write("take.bvh", capture());
    EXPECT_TRUE(has(riposte("inspect take.bvh").out, "scale = 0.01 makes it human-sized"));
    const std::string text = init("take.bvh");
    EXPECT_TRUE(has(text, "\nscale = 0.01\n"));
    EXPECT_TRUE(has(text, R"({ from = "180f", to = "192f", hitboxes = "right_foot" })"));
    EXPECT_TRUE(has(text, R"({ from = "360f", to = "372f", hitboxes = "right_foot" })"));
    EXPECT_EQ(text.find("from = \"0f\""), std::string::npos);
}

TEST_F(Measuring, ACaptureMayStartFarFromTheOrigin) {
    write("take.bvh", replaced(capture(), "0 100 0 0 0 0", "0 100 300 0 90 0"));
    EXPECT_TRUE(has(init("take.bvh"), "root_motion = \"j0\""));
}

TEST_F(Measuring, AModelWithNoAttackStillGetsAFileThatHits) {
    std::string still = capture();
    still.erase(still.find("0 100 300"));
    write("still.bvh", replaced(still, "Frames: 481", "Frames: 1"));
    EXPECT_TRUE(has(init("still.bvh"), "No clip of this model looks like an attack"));
}

TEST(Nameless, MotionAndGeometryAloneFindThePartsAndTheAttacks) {
    Result<Character> fighter = loadCharacter(kFighter);
    ASSERT_TRUE(fighter);
    const Model named = fighter->model;
    int count = 0;
    for (Bone& bone : fighter->model.bones) {
        // Nothing but its name tells which way an empty grip points.
        bone.name = (bone.name.starts_with("grip") ? "grip" : "b") + std::to_string(count++);
    }
    for (Clip& clip : fighter->model.clips) clip.name = "take";

    const Anatomy anatomy = findAnatomy(*fighter);
    EXPECT_EQ(named.bones.at(anatomy.head).name, "head");
    EXPECT_EQ(named.bones.at(anatomy.hips).name, "hips");
    EXPECT_EQ(named.bones.at(anatomy.arms[kRight].value().end).name, "hand.r");
    EXPECT_EQ(named.bones.at(anatomy.legs[kLeft].value().end).name, "foot.l");

    const Repertoire repertoire = findRepertoire(*fighter, anatomy);
    std::string found;
    for (const Attack& attack : repertoire.attacks) {
        found +=
            named.clips[attack.clip].name + (attack.blows[0].means == Means::foot ? "! " : " ");
    }
    EXPECT_EQ(found, "slash backslash thrust chop spin kick! drop_kick! ");
    EXPECT_EQ(named.clips.at(repertoire.idle).name, "idle");
}

TEST(Hurtboxes, AreAsThickAsThoseThatTheDemoWasGiven) {
    const Result<Character> fighter = loadCharacter(kFighter);
    ASSERT_TRUE(fighter);
    std::map<std::string, CapsuleDef> fitted;
    for (const HurtboxDef& one : fitHurtboxes(*fighter, findAnatomy(*fighter))) {
        fitted[one.capsule.bone] = one.capsule;
    }
    const std::map<std::string, double> radii = {
        {"head", 0.11}, {"chest", 0.16}, {"forearm.r", 0.05}, {"thigh.l", 0.08}, {"shin.r", 0.06}};
    for (const auto& [bone, radius] : radii)
        EXPECT_NEAR(fitted[bone].radius, radius, 0.015) << bone;
    EXPECT_EQ(fitted["thigh.l"].toBone, "shin.l");
    EXPECT_FALSE(fitted.contains("root") || fitted.contains("grip.r"));
}

}  // namespace
}  // namespace riposte::test
