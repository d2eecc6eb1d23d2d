// Compressed glTF, figures, the GLB for display, and every shared model.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <filesystem>

#include "support.h"

namespace riposte::test {
namespace {

using import::Figure;

template <class Number>
std::string bytesOf(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

std::string gltf(const std::string& members) {
    return R"({"asset":{"version":"2.0"},)" + members + "}";
}

bool holds(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

bool hasVertex(const std::vector<Vec3>& vertices, Vec3 wanted) {
    return std::ranges::any_of(vertices, [&](Vec3 at) { return bool(near(at, wanted)); });
}

MeshDef levelOf(Folder& folder) {
    return must(folder.combat("level = [{ model = 'm.gltf' }]")).def().meshes.at("m");
}

std::string meshoptVertices(const std::string& plain, std::size_t stride) {
    const std::size_t count = plain.size() / stride;
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(count, stride));
    meshopt_encodeVertexVersion(0);
    packed.resize(
        meshopt_encodeVertexBuffer(packed.data(), packed.size(), plain.data(), count, stride));
    return bytesOf(packed);
}

/// As gltfpack writes it: a triangle in quantised shorts, scaled by its node, which turns
/// 90 degrees about Y in one step, at `seconds`.
Folder meshoptFolder(float seconds = 2) {
    std::string bin, views;
    std::size_t plainSize = 0;
    const auto addView = [&](const std::string& packed, int count, int stride,
                             const std::string& mode, const std::string& more = "") {
        views += std::string(views.empty() ? "" : ",") + R"({"buffer":1,"byteOffset":)" +
                 std::to_string(plainSize) + R"(,"byteLength":)" + std::to_string(count * stride) +
                 more + R"(,"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteOffset":)" +
                 std::to_string(bin.size()) + R"(,"byteLength":)" + std::to_string(packed.size()) +
                 R"(,"count":)" + std::to_string(count) + R"(,"byteStride":)" +
                 std::to_string(stride) + R"(,"mode":)" + mode + "}}}";
        bin += packed;
        plainSize += 32;
    };
    addView(meshoptVertices(bytesOf<std::uint16_t>({0, 0, 0, 0, 200, 0, 0, 0, 0, 300, 0, 0}), 8), 3,
            8, R"("ATTRIBUTES")", R"(,"byteStride":8)");
    const std::vector<unsigned> corners = {0, 1, 2};
    std::vector<unsigned char> packed(meshopt_encodeIndexBufferBound(3, 3));
    meshopt_encodeIndexVersion(1);
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), corners.data(), 3));
    addView(bytesOf(packed), 3, 2, R"("TRIANGLES")");
    addView(meshoptVertices(bytesOf<float>({0, seconds}), 4), 2, 4, R"("ATTRIBUTES")");
    const std::vector<float> turns = {0, 0, 0, 1, 0, 0.70711F, 0, 0.70711F};
    std::string filtered(16, '\0');
    meshopt_encodeFilterQuat(filtered.data(), 2, 8, 16, turns.data());
    addView(meshoptVertices(filtered, 8), 2, 8, R"("ATTRIBUTES","filter":"QUATERNION")");
    return {{{"m.bin", bin},
             {"m.gltf", gltf(R"(
        "extensionsRequired":["EXT_meshopt_compression","KHR_mesh_quantization"],
        "buffers":[{"uri":"m.bin","byteLength":)" +
                             std::to_string(bin.size()) + R"(},
            {"byteLength":128,"extensions":{"EXT_meshopt_compression":{"fallback":true}}}],
        "bufferViews":[)" + views +
                             R"(],
        "accessors":[{"bufferView":0,"componentType":5123,"count":3,"type":"VEC3"},
            {"bufferView":1,"componentType":5123,"count":3,"type":"SCALAR"},
            {"bufferView":2,"componentType":5126,"count":2,"type":"SCALAR"},
            {"bufferView":3,"componentType":5122,"normalized":true,"count":2,"type":"VEC4"}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
        "nodes":[{"mesh":0,"scale":[0.01,0.01,0.01],"children":[1]},
            {"name":"tip","translation":[100,0,0]}],
        "animations":[{"samplers":[{"input":2,"output":3,"interpolation":"STEP"}],
            "channels":[{"sampler":0,"target":{"node":0,"path":"rotation"}}]}])")}}};
}

TEST(Meshopt, AQuantisedMeshIsALevelPieceAndAFigure) {
    Folder folder = meshoptFolder();
    const MeshDef mesh = levelOf(folder);
    EXPECT_EQ(mesh.triangles.size(), 1U);
    EXPECT_TRUE(near(mesh.vertices.at(1), {2, 0, 0}));
    const Figure figure = must(import::loadFigure("m.gltf", folder.options()));
    EXPECT_TRUE(near(figure.parts.at(0).vertices.at(2), {0, 3, 0}));
    const std::string shown = must(import::displayGlb("m.gltf", folder.options()));
    EXPECT_TRUE(holds(shown, "KHR_mesh_quantization"));
    EXPECT_FALSE(holds(shown, "meshopt"));
}

TEST(Meshopt, KeysKeepTheirInterpolationAndTheCacheSeesANewBuffer) {
    Folder folder = meshoptFolder();
    const LoadOptions options = import::withImport(folder.options());
    Model model = must(loadModel("m.gltf", options));
    EXPECT_TRUE(near(placeOf(model, "tip", model.clips.at(0), 1.9), {1, 0, 0}));
    EXPECT_TRUE(near(placeOf(model, "tip", model.clips.at(0), 2), {0, 0, -1}));

    const std::string before = folder.files["m.gltf"];
    folder.files = meshoptFolder(8).files;
    ASSERT_EQ(folder.files["m.gltf"], before);
    folder.asked.clear();
    model = must(loadModel("m.gltf", options));
    EXPECT_TRUE(near(placeOf(model, "tip", model.clips.at(0), 7), {1, 0, 0}));
    EXPECT_EQ(folder.asked, (std::vector<std::string>{"m.gltf", "m.bin"}));
    folder.files.erase("m.bin");
    EXPECT_TRUE(fails(loadModel("m.gltf", options), "m.gltf", R"("m.bin": no such file)"));
}

TEST(Meshopt, DamageIsNamed) {
    for (const auto& [from, to, cause] : std::vector<std::array<std::string, 3>>{
             {R"("byteStride":8,"mode")", R"("byteStride":7,"mode")", "stride"},
             {R"("count":3)", R"("count":3000)", "meshopt data is damaged"},
             {R"("count":3)", R"("count":2000000000)", "1 GiB"},
             {"QUATERNION", "SEPIA", "SEPIA"},
             {R"("POSITION":0)", R"("POSITION":9)", "accessors[9]"},
             {R"("nodes":[)", R"("nodes":)", "not valid glTF"}}) {
        Folder folder = meshoptFolder();
        folder.files["m.gltf"] = replaced(folder.files["m.gltf"], from, to);
        EXPECT_TRUE(fails(folder.model("m.gltf"), "m.gltf", cause));
    }
    Folder folder = meshoptFolder();
    folder.files["m.bin"].pop_back();
    EXPECT_TRUE(fails(folder.model("m.gltf"), "m.gltf", "cut short"));
}

TEST(Draco, AMeshIsALevelPiece) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int position =
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const std::array<Vec3, 3> corners = {{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}};
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), &corners[0], &corners[1],
                                      &corners[2]);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    const std::string size = std::to_string(packed.size());
    Folder folder{{{"m.bin", {packed.data(), packed.size()}}}};
    folder.files["m.gltf"] = gltf(R"("extensionsRequired":["KHR_draco_mesh_compression"],
        "buffers":[{"uri":"m.bin","byteLength":)" +
                                  size + R"(}],
        "bufferViews":[{"buffer":0,"byteLength":)" +
                                  size + R"(}],
        "accessors":[{"componentType":5126,"count":3,"type":"VEC3"}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"extensions":
            {"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0}}}}]}],
        "nodes":[{"mesh":0,"translation":[0,0,5]}])");
    const MeshDef mesh = levelOf(folder);
    EXPECT_EQ(mesh.triangles.size(), 1U);
    for (const Vec3 at : corners) EXPECT_TRUE(hasVertex(mesh.vertices, {at.x, at.y, 5}));
    folder.files["m.bin"][0] = 'X';
    EXPECT_TRUE(fails(folder.model("m.gltf"), "m.gltf", "Draco mesh is damaged"));
}

const std::string kPng = "\x89PNG\r\n\x1a\npixels";

/// A textured triangle whose second corner is a quarter on joint 1 and the rest on joint 2.
Folder skinnedFolder() {
    const std::string bin = bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) +
                            bytesOf<std::uint8_t>({0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}) +
                            bytesOf<float>({1, 0, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0}) + "UNUSED";
    return {{{"art/m.bin", bin}, {"skins/a b.png", kPng}, {"art/m.gltf", gltf(R"(
        "buffers":[{"uri":"m.bin","byteLength":102}],
        "bufferViews":[{"buffer":0,"byteLength":96}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
            {"bufferView":0,"byteOffset":36,"componentType":5121,"count":3,"type":"VEC4"},
            {"bufferView":0,"byteOffset":48,"componentType":5126,"count":3,"type":"VEC4"}],
        "images":[{"uri":"../skins/a%20b.png"}], "textures":[{"source":0}],
        "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
        "meshes":[{"primitives":[
            {"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2},"material":0}]}],
        "skins":[{"joints":[1,2]}],
        "nodes":[{"mesh":0,"skin":0,"translation":[9,9,9]},
            {"translation":[0,1,0],"children":[2]},{"translation":[0,0,4]}])")}}};
}

TEST(Figure, ASkinnedVertexIsWhereItsJointsPutIt) {
    const Figure figure = must(import::loadFigure("art/m.gltf", skinnedFolder().options()));
    EXPECT_EQ(figure.joints, (std::vector{1, 2}));
    const Figure::Part& part = figure.parts.at(0);
    EXPECT_TRUE(part.skinned);
    EXPECT_EQ(part.bones, (std::vector{1, 2, 1}));
    EXPECT_TRUE(near(part.vertices.at(1), {1, 1, 3}));

    Folder folder = skinnedFolder();
    folder.files["art/m.gltf"] = replaced(folder.files["art/m.gltf"], "[1,2]", "[1]");
    EXPECT_TRUE(fails(import::loadFigure("art/m.gltf", folder.options()), "art/m.gltf", "joint"));
}

TEST(DisplayGlb, EmbedsWhatTheModelUses) {
    const std::string glb = must(import::displayGlb("art/m.gltf", skinnedFolder().options()));
    EXPECT_TRUE(holds(glb, kPng));
    EXPECT_TRUE(holds(glb, "baseColorTexture"));
    EXPECT_FALSE(holds(glb, "\"uri\""));
    EXPECT_FALSE(holds(glb, "UNUSED"));
    const Figure alone = must(import::loadFigure("m.glb", Folder{{{"m.glb", glb}}}.options()));
    EXPECT_TRUE(near(alone.parts.at(0).vertices.at(1), {1, 1, 3}));
}

TEST(DisplayGlb, LeavesOutWhatIsMissingOrIsNoImage) {
    for (const std::string uri : {"lost.png", "notes.png", "notes.txt", "/a.png", "x://a.png"}) {
        Folder folder = skinnedFolder();
        folder.files["art/notes.png"] = folder.files["art/notes.txt"] = "pixels";
        folder.files["/a.png"] = folder.files["art/x:/a.png"] = kPng;
        folder.files["art/m.gltf"] =
            replaced(folder.files["art/m.gltf"], "../skins/a%20b.png", uri);
        const std::string glb = must(import::displayGlb("art/m.gltf", folder.options()));
        EXPECT_TRUE(holds(glb, "POSITION")) << uri;
        for (const char* absent : {"pixels", "Texture", "\"uri\""}) {
            EXPECT_FALSE(holds(glb, absent)) << uri;
        }
    }
}

TEST(DisplayGlb, LeavesOutWhatIsMissingOrIsNoBuffer) {
    for (const std::string uri : {"lost.bin", "notes.txt", "/a.bin"}) {
        Folder folder = skinnedFolder();
        folder.files["art/notes.txt"] = folder.files["/a.bin"] = std::string(102, 'x');
        folder.files["art/m.gltf"] = replaced(folder.files["art/m.gltf"], "m.bin", uri);
        const std::string glb = must(import::displayGlb("art/m.gltf", folder.options()));
        EXPECT_FALSE(holds(glb, "xxxx")) << uri;
        EXPECT_FALSE(holds(glb, "POSITION")) << uri;
    }
    EXPECT_TRUE(fails(import::displayGlb("m.glb", Folder().options()), "m.glb", "no such file"));
}

TEST(Import, OtherFilesPassThrough) {
    Folder folder = skinnedFolder();
    folder.files["a.toml"] = "HIERARCHY = \"KHR_draco_mesh_compression\"";
    const LoadOptions options = import::withImport(folder.options());
    for (const auto& [path, bytes] : folder.files) EXPECT_EQ(must(options.read(path)), bytes);
}

void expectSameWhenDisplayed(const std::string& path) {
    SCOPED_TRACE(path);
    const Model model = must(loadModel(path, import::withImport()));
    const Figure figure = must(import::loadFigure(path));
    EXPECT_EQ(figure.parts.empty(), path.ends_with(".bvh"));
    Folder folder{{{"m.glb", must(import::displayGlb(path))}}};
    const Model shown = must(loadModel("m.glb", folder.options()));
    EXPECT_TRUE(shown.clips.empty());
    EXPECT_TRUE(std::ranges::equal(shown.bones, model.bones, {}, &Bone::name, &Bone::name));
    EXPECT_TRUE(std::ranges::equal(must(import::loadFigure("m.glb", folder.options())).parts,
                                   figure.parts, {}, &Figure::Part::vertices,
                                   &Figure::Part::vertices));
}

TEST(DisplayGlb, TheDemosFighterKeepsItsBonesAndLosesItsClips) {
    expectSameWhenDisplayed(RIPOSTE_SOURCE_DIR "/demo/fighter.gltf");
}

class SharedModels : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(assets)) GTEST_SKIP() << "no " << assets;
    }
    /// The lowest and highest y.
    [[nodiscard]] std::pair<float, float> heightsOf(const std::string& file) const {
        std::vector<float> heights;
        const Figure figure = must(import::loadFigure(assets + file));
        for (const Figure::Part& part : figure.parts) {
            for (const Vec3 at : part.vertices) {
                if (part.skinned) heights.push_back(at.y);
            }
        }
        return {std::ranges::min(heights), std::ranges::max(heights)};
    }
    const std::string assets = RIPOSTE_SHARED_DIR "/assets/";
};

TEST_F(SharedModels, EachLoadsAndHasAFigure) {
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(assets)) {
        const auto type = entry.path().extension();
        if (type != ".gltf" && type != ".glb" && type != ".fbx" && type != ".bvh") continue;
        expectSameWhenDisplayed(entry.path().string());
        ++count;
    }
    EXPECT_GE(count, 70);
}

// The figures from here on are those of the assets' README.
TEST_F(SharedModels, CharactersStandOnTheGround) {
    const auto knight = heightsOf("kaykit-adventurers/Knight.glb");
    EXPECT_NEAR(knight.first, 0, 0.01);
    EXPECT_NEAR(knight.second, 2.31, 0.01);
    EXPECT_NEAR(heightsOf("quaternius-ual/AnimationLibrary_Godot_Standard.gltf").second, 1.83,
                0.01);
    EXPECT_NEAR(heightsOf("quaternius-fbx/KnightCharacter.fbx").first, 0, 0.01);
}

TEST_F(SharedModels, TheFbxKnightIsUprightAndUnscaled) {
    const std::string file = "quaternius-fbx/KnightCharacter.fbx";
    const Model model = must(loadModel(assets + file, import::withImport()));
    EXPECT_EQ(model.bones.size(), 42U + 2);  // With the armature and the mesh.
    for (const Bone& bone : model.bones) EXPECT_EQ(bone.rest.scale, (Vec3{1, 1, 1})) << bone.name;
    const float top = heightsOf(file).second;
    EXPECT_TRUE(near(placeOf(model, "Head_end"), {0, top, 0}, top / 20));
    ASSERT_EQ(model.clips.size(), 12U);
    const auto attack =
        std::ranges::find(model.clips, "HumanArmature|Run_swordAttack", &Clip::name);
    ASSERT_NE(attack, model.clips.end());
    EXPECT_NEAR(clipLength(*attack), 20.0 / 24, 1e-4);

    const std::string bytes = must(readFile(assets + file));
    for (std::size_t size = 10; size < bytes.size() - 1000; size += 1 + size) {
        EXPECT_TRUE(
            fails(Folder{{{"a.fbx", bytes.substr(0, size)}}}.model("a.fbx"), "a.fbx", "FBX"));
    }
}

TEST_F(SharedModels, ACaptureLastsAsLongAsItsFrames) {
    const Model model = must(loadModel(assets + "cmu-bvh/90_05.bvh", import::withImport()));
    EXPECT_NEAR(clipLength(model.clips.at(0)), 513 / 120.0, 1e-3);
}

TEST_F(SharedModels, ADracoSkinMatchesItsPlainTwin) {
    const std::string folder = assets + "khronos-samples/RiggedSimple/";
    const auto plain = must(import::loadFigure(folder + "glTF/RiggedSimple.gltf")).parts.at(0);
    const auto draco =
        must(import::loadFigure(folder + "glTF-Draco/RiggedSimple.gltf")).parts.at(0);
    EXPECT_EQ(draco.triangles.size(), plain.triangles.size());
    for (const Vec3 vertex : plain.vertices) {
        EXPECT_TRUE(std::ranges::any_of(draco.vertices,
                                        [&](Vec3 at) { return bool(near(at, vertex, 0.01F)); }));
    }
}

}  // namespace
}  // namespace riposte::test
