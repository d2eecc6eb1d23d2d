// FBX and BVH files small enough to pose on paper.
#include <thread>

#include "support.h"

namespace riposte::test {
namespace {

// The hips turn by Z, X, Y and the arm by X, Y, Z. Line ends are mixed, as in CMU's files.
const std::string kBvh =
    "HIERARCHY\r\nROOT hips\r\n{\n OFFSET 0 0 0\r\n"
    " CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\r\n"
    " JOINT arm\n {\n  OFFSET 0 0 0\n  CHANNELS 3 Xrotation Yrotation Zrotation\n"
    "  JOINT hand\n  {\n   OFFSET 2 0 0\n   CHANNELS 3 Zrotation Yrotation Xrotation\n"
    "   End Site\r\n   {\n    OFFSET 0 1 0\n   }\n  }\n }\n}\n"
    "MOTION\r\nFrames: 3\r\nFrame Time: .25\r\n"
    "0 10 0  0 0 0    0 0 0    0 0 0\r\n"
    "4 10 0  90 90 0  0 0 0    0 0 0\n"
    "4 10 0  0 0 0    90 90 0  0 0 0\r\n";

TEST(Bvh, PosesFollowEachJointsOwnOrderOfTurns) {
    Folder folder{{{"moves/kick.bvh", kBvh}}};
    const Model model = must(folder.model("moves/kick.bvh"));
    ASSERT_EQ(model.bones.size(), 4U);
    const Clip& clip = model.clips.at(0);
    EXPECT_EQ(clip.name, "kick");
    EXPECT_DOUBLE_EQ(clipLength(clip), 0.5);
    EXPECT_TRUE(near(placeOf(model, "EndSite_hand"), {2, 1, 0}));
    EXPECT_TRUE(near(placeOf(model, "hips", clip, 0.125), {2, 10, 0}));
    // Rz(90) Rx(90) takes x to y, and y to z.
    EXPECT_TRUE(near(placeOf(model, "hand", clip, 0.25), {4, 12, 0}));
    EXPECT_TRUE(near(placeOf(model, "EndSite_hand", clip, 0.25), {4, 12, 1}));
    // So does Rx(90) Ry(90). The other order would take x to -z.
    EXPECT_TRUE(near(placeOf(model, "EndSite_hand", clip, 0.5), {4, 12, 1}));
}

TEST(Bvh, IsABareSkeletonWithNoUnits) {
    Folder folder{{{"kick.BVH", "\xEF\xBB\xBF" + kBvh}}};
    for (const LoadOptions& source : {folder.options(), import::withImport(folder.options())}) {
        const import::Figure figure = must(import::loadFigure("kick.BVH", source));
        EXPECT_TRUE(figure.parts.empty());
        EXPECT_EQ(figure.joints, (std::vector{0, 1, 2, 3}));
        EXPECT_FALSE(figure.statesUnits);
    }
}

std::string vector(const std::string& name, const std::string& values) {
    return "P: \"" + name + "\", \"Vector3D\", \"Vector\", \"\"," + values + "\n";
}

std::string number(const std::string& name, const std::string& type, const std::string& value) {
    return "P: \"" + name + "\", \"" + type + "\", \"\", \"\"," + value + "\n";
}

const std::string kCentimetres = number("UnitScaleFactor", "double", "1");

/// An ASCII FBX file. Objects are numbered by the caller, and 0 is the scene's root.
struct Fbx {
    std::string settings = kCentimetres;
    std::string objects, connections;

    void add(const std::string& kind, int id, const std::string& name, const std::string& type,
             const std::string& body) {
        objects += kind + ": " + std::to_string(id) + ", \"" + kind + "::" + name + "\", \"" +
                   type + "\" {\n" + body + "}\n";
    }
    void connect(int child, int parent, const std::string& property = "") {
        connections += (property.empty() ? "C: \"OO\"," : "C: \"OP\",") + std::to_string(child) +
                       "," + std::to_string(parent) +
                       (property.empty() ? "" : ", \"" + property + '"') + "\n";
    }
    void node(int id, const std::string& name, int parent, const std::string& properties,
              const std::string& type = "LimbNode") {
        add("Model", id, name, type, "Version: 232\nProperties70: {\n" + properties + "}\n");
        connect(id, parent);
    }
    static std::string array(const std::string& name, const std::string& values) {
        return name + ": *" + std::to_string(std::ranges::count(values, ',') + 1) +
               " {\na: " + values + "\n}\n";
    }
    /// The one take, "swing": one component of one property, keyed at 0 s and at 1 s.
    void animate(int node, const std::string& property, const std::string& axis,
                 const std::string& values) {
        add("AnimationStack", 90, "swing", "", "");
        add("AnimationLayer", 91, "base", "", "");
        add("AnimationCurveNode", 92, "R", "", "");
        add("AnimationCurve", 93, "", "",
            array("KeyTime", "0,46186158000") + array("KeyValueFloat", values));
        connect(91, 90);
        connect(92, 91);
        connect(92, node, property);
        connect(93, 92, "d|" + axis);
    }
    /// The triangle (0, 0, 0), (100, 0, 0), (0, 100, 0).
    void triangle(int node) {
        add("Geometry", 80, "triangle", "Mesh",
            array("Vertices", "0,0,0,100,0,0,0,100,0") + array("PolygonVertexIndex", "0,1,-3"));
        connect(80, node);
    }
    [[nodiscard]] std::string text() const {
        return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
               "GlobalSettings: {\nProperties70: {\n" +
               settings + "}\n}\nObjects: {\n" + objects + "}\nConnections: {\n" + connections +
               "}\n";
    }
    [[nodiscard]] Model model() const { return must(Folder{{{"a.fbx", text()}}}.model("a.fbx")); }
    [[nodiscard]] import::Figure figure() const {
        return must(import::loadFigure("a.fbx", Folder{{{"a.fbx", text()}}}.options()));
    }
};

/// Hips 100 up, and an arm of 50 along X, with `more` properties.
Fbx armFbx(const std::string& more = "") {
    Fbx fbx;
    fbx.node(1, "hips", 0, vector("Lcl Translation", "0,100,0"));
    fbx.node(2, "arm", 1, more);
    fbx.node(3, "hand", 2, vector("Lcl Translation", "50,0,0"));
    return fbx;
}

TEST(Fbx, UnitsAreConvertedOnlyWhereStated) {
    Fbx fbx = armFbx();
    EXPECT_TRUE(near(placeOf(fbx.model(), "hand"), {0.5F, 1, 0}));
    EXPECT_TRUE(fbx.figure().statesUnits);
    fbx.settings = number("UnitScaleFactor", "double", "2.54");
    EXPECT_TRUE(near(placeOf(fbx.model(), "hand"), {1.27F, 2.54F, 0}));
    fbx.settings = number("UpAxis", "int", "1");
    EXPECT_TRUE(near(placeOf(fbx.model(), "hand"), {50, 100, 0}));
    EXPECT_FALSE(fbx.figure().statesUnits);
}

TEST(Fbx, ZUpBecomesYUpAtRestAndInClips) {
    Fbx fbx = armFbx();
    fbx.settings += number("UpAxis", "int", "2") + number("FrontAxis", "int", "1") +
                    number("FrontAxisSign", "int", "-1");
    fbx.animate(1, "Lcl Rotation", "Y", "0,-90");  // Takes x to z, which is up.
    const Model model = fbx.model();
    EXPECT_TRUE(near(placeOf(model, "hand"), {0.5F, 0, -1}));
    EXPECT_TRUE(near(placeOf(model, "hand", model.clips.at(0), 1), {0, 0.5F, -1}));
}

TEST(Fbx, AnEvenScaleMovesIntoTheTranslations) {
    Fbx fbx = armFbx(vector("Lcl Scaling", "100,100,100"));
    fbx.animate(3, "Lcl Translation", "X", "1,2");
    const Model model = fbx.model();
    for (const Bone& bone : model.bones) EXPECT_EQ(bone.rest.scale, (Vec3{1, 1, 1}));
    EXPECT_TRUE(near(placeOf(model, "hand"), {50, 1, 0}));
    EXPECT_TRUE(near(placeOf(model, "hand", model.clips.at(0), 0.5), {1.5F, 1, 0}));
}

TEST(Fbx, AnimatedAndUnevenScalesStay) {
    Fbx fbx = armFbx(vector("Lcl Scaling", "2,2,2"));
    fbx.animate(2, "Lcl Scaling", "X", "2,6");
    const Model model = fbx.model();
    EXPECT_TRUE(near(placeOf(model, "hand", model.clips.at(0), 1), {3, 1, 0}));
    EXPECT_TRUE(near(placeOf(armFbx(vector("Lcl Scaling", "4,1,1")).model(), "hand"), {2, 1, 0}));
}

TEST(Fbx, APreRotationAddsNoBone) {
    Fbx fbx = armFbx(vector("PreRotation", "90,0,0"));
    fbx.animate(2, "Lcl Rotation", "Z", "0,90");
    const Model model = fbx.model();
    EXPECT_EQ(model.bones.size(), 3U);
    const Clip& clip = model.clips.at(0);
    EXPECT_EQ(clip.name, "swing");
    EXPECT_DOUBLE_EQ(clipLength(clip), 1);
    // Rx(90) Rz(90) takes x to z.
    EXPECT_TRUE(near(placeOf(model, "hand", clip, 1), {0, 1, 0.5F}));
    EXPECT_TRUE(near(placeOf(model, "hand", clip, 0.5), {0.35355F, 1, 0.35355F}));
}

TEST(Fbx, APostRotationIsUndoneAfterTheKeys) {
    Fbx fbx = armFbx(vector("PostRotation", "0,0,90"));
    fbx.animate(2, "Lcl Rotation", "X", "0,90");
    const Model model = fbx.model();
    // Rz(-90) takes x to -y, and Rx(90) takes that to -z.
    EXPECT_TRUE(near(placeOf(model, "hand"), {0, 0.5F, 0}));
    EXPECT_TRUE(near(placeOf(model, "hand", model.clips.at(0), 1), {0, 1, -0.5F}));
}

TEST(Fbx, ANodeTurnsAboutItsPivot) {
    Fbx fbx = armFbx(vector("RotationPivot", "20,0,0"));
    fbx.animate(2, "Lcl Rotation", "Z", "0,90");
    const Model model = fbx.model();
    EXPECT_EQ(model.bones.size(), 3U);
    EXPECT_TRUE(near(placeOf(model, "hand", model.clips.at(0), 1), {0.2F, 1.3F, 0}));
    EXPECT_TRUE(near(placeOf(model, "hand", model.clips.at(0), 0.5), {0.41213F, 1.21213F, 0}));
}

TEST(Fbx, APivotedNodeKeepsItsOtherTransformsInAClip) {
    Fbx fbx = armFbx(vector("RotationPivot", "20,0,0") + vector("PreRotation", "90,0,0") +
                     vector("Lcl Rotation", "0,0,90") + vector("Lcl Translation", "10,0,0"));
    fbx.animate(2, "Lcl Translation", "X", "0,100");
    const Model model = fbx.model();
    EXPECT_TRUE(near(placeOf(model, "hand"), {0.3F, 1, 0.3F}));
    EXPECT_TRUE(near(placeOf(model, "hand", model.clips.at(0), 1), {1.2F, 1, 0.3F}));
}

TEST(Fbx, TwoKeysAWholeTurnApartMakeASpin) {
    Fbx fbx = armFbx();
    fbx.animate(2, "Lcl Rotation", "Z", "0,360");
    const Model model = fbx.model();
    EXPECT_TRUE(near(placeOf(model, "hand", model.clips.at(0), 0.25), {0, 1.5F, 0}));
    EXPECT_TRUE(near(placeOf(model, "hand", model.clips.at(0), 0.75), {0, 0.5F, 0}));
}

TEST(Fbx, AGeometricOffsetMovesTheMeshAlone) {
    Fbx fbx = armFbx();
    fbx.node(4, "blade", 1, vector("GeometricTranslation", "0,0,30"), "Mesh");
    fbx.node(5, "tip", 4, vector("Lcl Translation", "100,0,0"));
    fbx.triangle(4);
    EXPECT_EQ(fbx.model().bones.size(), 5U);
    EXPECT_TRUE(near(placeOf(fbx.model(), "blade"), {0, 1, 0}));
    EXPECT_TRUE(near(placeOf(fbx.model(), "tip"), {1, 1, 0}));
    EXPECT_TRUE(near(fbx.figure().parts.at(0).vertices.at(1), {1, 1, 0.3F}));
}

TEST(Fbx, ASkinUnderMovedGroupsStaysWhereItWasBound) {
    Fbx fbx = armFbx();
    fbx.node(4, "outer", 0, vector("Lcl Translation", "0,0,100"), "Null");
    fbx.node(5, "inner", 4, vector("Lcl Translation", "0,0,100"), "Null");
    fbx.node(6, "body", 5,
             vector("Lcl Scaling", "2,2,2") + vector("GeometricTranslation", "0,10,0"), "Mesh");
    fbx.triangle(6);
    fbx.add("Deformer", 70, "skin", "Skin", "");
    // Transform is the mesh in the bone's space, and TransformLink the bone in the scene's.
    fbx.add("Deformer", 71, "hand", "Cluster",
            Fbx::array("Indexes", "0,1,2") + Fbx::array("Weights", "1,1,1") +
                Fbx::array("Transform", "2,0,0,0,0,2,0,0,0,0,2,0,-50,-100,200,1") +
                Fbx::array("TransformLink", "1,0,0,0,0,1,0,0,0,0,1,0,50,100,0,1"));
    fbx.connect(70, 80);
    fbx.connect(71, 70);
    fbx.connect(3, 71);
    const import::Figure::Part part = fbx.figure().parts.at(0);
    EXPECT_TRUE(part.skinned);
    EXPECT_EQ(fbx.model().bones.at(part.bones.at(1)).name, "hand");
    EXPECT_TRUE(near(part.vertices.at(1), {2, 0.2F, 2}));
}

TEST(Import, ClipsJoinByBoneNameAcrossFormats) {
    Fbx fbx = armFbx();
    fbx.animate(2, "Lcl Rotation", "Z", "0,90");
    Folder folder{{{"a.fbx", fbx.text()}, {"kick.bvh", kBvh}}};
    folder.files["rig.gltf"] = R"({"asset":{"version":"2.0"},"nodes":[
        {"name":"hand","translation":[0.7,0,0]},{"name":"arm","children":[0]},
        {"name":"hips","translation":[0,2,0],"children":[1]}]})";
    const Library library =
        must(folder.combat("[rig.r]\nmodel = 'rig.gltf'\nanimations = ['a.fbx', 'kick.bvh']"));
    const Model& rig = *library.def().rigs.at("r").model;
    EXPECT_TRUE(near(placeOf(rig, "hand", rig.clips.at(0), 1), {0, 2.7F, 0}));
    // The rig keeps its own arm's length, and takes the BVH's place for the hips.
    EXPECT_TRUE(near(placeOf(rig, "hand", rig.clips.at(1), 0.25), {4, 10.7F, 0}));
}

TEST(Import, DamagedFilesAreNamedWithTheirFault) {
    const auto load = [](const std::string& name, const std::string& bytes) {
        return Folder{{{name, bytes}}}.model(name);
    };
    EXPECT_TRUE(fails(load("a.fbx", ""), "a.fbx", "empty"));
    EXPECT_TRUE(fails(load("a.fbx", "version https://git-lfs"), "a.fbx", "Git LFS"));
    EXPECT_TRUE(fails(load("a.fbx", "a shopping list"), "a.fbx", "not a valid FBX"));
    EXPECT_TRUE(fails(load("a.bvh", replaced(kBvh, ".25", "0")), "a.bvh", "frame time"));
    EXPECT_TRUE(fails(load("a.bvh", replaced(kBvh, ": 3", ": 4")), "a.bvh", "end of file"));
    EXPECT_TRUE(fails(load("a.bvh", replaced(kBvh, ": 3", ": 4000000000")), "a.bvh", ""));
    EXPECT_TRUE(fails(load("a.bvh", replaced(kBvh, "Xrot", "Wrot")), "a.bvh", "Wrotation"));
    EXPECT_TRUE(fails(load("a.bvh", replaced(kBvh, "Xrot", "é\xff\x1b_")), "a.bvh", "é?\?_"));
    for (std::size_t size = 1; size + 4 < kBvh.size(); size += 11) {
        EXPECT_TRUE(fails(load("a.bvh", kBvh.substr(0, size)), "a.bvh", "BVH")) << size;
    }
    const std::string fbx = armFbx().text();
    for (std::size_t size = 1; size + 2 < fbx.size(); size += 17) {
        EXPECT_TRUE(fails(load("a.fbx", fbx.substr(0, size)), "a.fbx", "")) << size;
    }
}

TEST(Import, AFileThatOverflowsAssimpsStackIsOnlyAnError) {
    std::string nested = "; FBX\n";
    for (int i = 0; i < 300'000; ++i) nested += "A: {\n";
    EXPECT_TRUE(fails(Folder{{{"a.fbx", nested}}}.model("a.fbx"), "a.fbx", ""));
}

TEST(Import, ThreadsWithDifferentBytesUnderOneNameEachGetTheirOwn) {
    std::vector<std::jthread> threads;
    for (int length = 1; length <= 4; ++length) {
        threads.emplace_back([length] {
            Folder folder{
                {{"a.bvh", replaced(kBvh, "OFFSET 2", "OFFSET " + std::to_string(length))}}};
            for (int again = 0; again < 5; ++again) {
                EXPECT_EQ(placeOf(must(folder.model("a.bvh")), "hand").x, length);
            }
        });
    }
}

}  // namespace
}  // namespace riposte::test
