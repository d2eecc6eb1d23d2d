#include <cmath>
#include <cstdint>
#include <filesystem>

#include "load/support.h"

namespace riposte::test {
namespace {

constexpr float kHalfRoot2 = 0.70710678F;

Result<Model> modelOf(const std::string& bytes, const std::string& name = "m.gltf") {
    Disk disk{{{name, bytes}}};
    return loadModel(name, disk.options());
}

Transform restOf(const std::string& matrix) {
    const auto model = modelOf(gltf(R"("nodes":[{"matrix":[)" + matrix + "]}]"));
    EXPECT_TRUE(loads(model));
    return model ? model->bones[0].rest : Transform{};
}

bool sameRotation(Quat a, Quat b) {
    return std::abs(std::abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) - 1) < 1e-6F;
}

/// One node with one channel. Its times are the first view, and `output` is accessor 1.
Result<Model> animated(const std::string& path, const std::string& sampler,
                       const std::string& output, std::initializer_list<std::string> views) {
    Disk disk;
    addGltf(disk, "m",
            R"("nodes":[{}],"animations":[{"samplers":[{"input":0,"output":1)" + sampler +
                R"(}],"channels":[{"sampler":0,"target":{"node":0,"path":")" + path + R"("}}]}],
            "accessors":[{"bufferView":0,"componentType":5126,"count":2,"type":"SCALAR"},)" +
                output + "]",
            views);
    return loadModel("m.gltf", disk.options());
}

std::vector<float> valuesOf(const Result<Model>& model) {
    EXPECT_TRUE(loads(model));
    return model ? model->clips.at(0).channels.at(0).values : std::vector<float>();
}

std::string glbOf(std::string json, const std::string& bin) {
    json.append((4 - json.size() % 4) % 4, ' ');
    const auto word = [](std::size_t n) { return bytesOf({static_cast<std::uint32_t>(n)}); };
    return "glTF" + word(2) + word(28 + json.size() + bin.size()) + word(json.size()) + "JSON" +
           json + word(bin.size()) + std::string("BIN\0", 4) + bin;
}

std::string sliderGlb() {
    Disk disk;
    addSlider(disk, "m", "[{}]", "slide");
    return glbOf(replaced(disk.files["m.gltf"], R"("uri":"m.bin",)", ""), disk.files["m.bin"]);
}

TEST(Gltf, EveryNodeIsABoneInTheFilesOrder) {
    const auto model = modelOf(gltf(R"("nodes":[
        {"name":"hand","translation":[1,2,3],"rotation":[0,1,0,0],"scale":[4,5,6]},
        {"children":[0]}, {"name":"root","children":[1]}])"));
    ASSERT_TRUE(loads(model));
    ASSERT_EQ(model->bones.size(), 3U);
    EXPECT_EQ(model->bones[0].rest, (Transform{{0, 1, 0, 0}, {1, 2, 3}, {4, 5, 6}}));
    EXPECT_EQ(model->bones[0].parent, 1);
    EXPECT_EQ(model->bones[1].name, "node_1");
    EXPECT_EQ(model->bones[1].parent, 2);
    EXPECT_EQ(model->bones[2].parent, -1);
}

TEST(Gltf, AMatrixIsDecomposed) {
    // Scaled by 2, 3 and 4, then turned a quarter about Y, which takes +X to -Z.
    const Transform rest = restOf("0,0,-2,0, 0,3,0,0, 4,0,0,0, 5,6,7,1");
    EXPECT_TRUE(near(rest.scale, {2, 3, 4}));
    EXPECT_TRUE(near(rest.translation, {5, 6, 7}));
    EXPECT_TRUE(sameRotation(rest.rotation, {0, kHalfRoot2, 0, kHalfRoot2}));
}

TEST(Gltf, HalfTurnsAndThirdTurnsAreDecomposed) {
    EXPECT_TRUE(
        sameRotation(restOf("1,0,0,0, 0,-1,0,0, 0,0,-1,0, 0,0,0,1").rotation, {1, 0, 0, 0}));
    EXPECT_TRUE(
        sameRotation(restOf("-1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,0,1").rotation, {0, 1, 0, 0}));
    EXPECT_TRUE(sameRotation(restOf("-1,0,0,0, 0,0,1,0, 0,1,0,0, 0,0,0,1").rotation,
                             {0, kHalfRoot2, kHalfRoot2, 0}));
    // 120 degrees about (1, 1, 1) takes X to Y, Y to Z and Z to X.
    EXPECT_TRUE(sameRotation(restOf("0,1,0,0, 0,0,1,0, 1,0,0,0, 0,0,0,1").rotation,
                             {0.5F, 0.5F, 0.5F, 0.5F}));
}

TEST(Gltf, AMirrorOrAFlatAxisStaysInTheScale) {
    const Transform mirror = restOf("1,0,0,0, 0,-2,0,0, 0,0,1,0, 0,0,0,1");
    EXPECT_TRUE(near(mirror.scale, {1, -2, 1}));
    EXPECT_TRUE(sameRotation(mirror.rotation, {}));
    const Transform flat = restOf("0,0,-1,0, 0,0,0,0, 1,0,0,0, 0,0,0,1");
    EXPECT_TRUE(near(flat.scale, {1, 0, 1}));
    EXPECT_TRUE(sameRotation(flat.rotation, {0, kHalfRoot2, 0, kHalfRoot2}));
    EXPECT_TRUE(sameRotation(restOf("0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1").rotation, {}));
}

TEST(Gltf, KeysKeepTheirInterpolation) {
    const auto step = animated("scale", R"(,"interpolation":"STEP")",
                               R"({"bufferView":1,"componentType":5126,"count":2,"type":"VEC3"})",
                               {floats({0.5F, 1}), floats({1, 2, 3, 4, 5, 6})});
    ASSERT_TRUE(loads(step));
    EXPECT_EQ(step->clips[0].name, "clip_0");
    const Channel& channel = step->clips[0].channels.at(0);
    EXPECT_EQ(channel.property, Property::scale);
    EXPECT_EQ(channel.interpolation, Interpolation::step);
    EXPECT_EQ(channel.times, (std::vector<float>{0.5F, 1}));

    // Halfway from 0 to 1, leaving at slope 4 and arriving level: 0.5 + 4 / 8.
    const auto cubic =
        animated("translation", R"(,"interpolation":"CUBICSPLINE")",
                 R"({"bufferView":1,"componentType":5126,"count":6,"type":"VEC3"})",
                 {floats({0, 1}), floats({9, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 1, 0, 0, 9, 0, 0})});
    ASSERT_TRUE(loads(cubic));
    Transform pose;
    ASSERT_TRUE(sampleClip(*cubic, cubic->clips[0], 0.5, {&pose, 1}).ok());
    EXPECT_TRUE(near(pose.translation, {1, 0, 0}));
}

TEST(Gltf, NormalisedIntegersAreScaled) {
    const auto rotations = [](int type, const std::string& bytes) {
        return valuesOf(animated("rotation", "",
                                 R"({"bufferView":1,"normalized":true,"count":2,"type":"VEC4",
                                     "componentType":)" +
                                     std::to_string(type) + "}",
                                 {floats({0, 1}), bytes}));
    };
    const std::vector<float> signedValues = {-1, 0, 0, 0, 0, -1, 0, 1};
    const std::vector<float> unsignedValues = {1, 0, 0, 0, 0, 0.2F, 0, 1};
    EXPECT_EQ(rotations(5120, bytesOf<std::int8_t>({-128, 0, 0, 0, 0, -127, 0, 127})),
              signedValues);
    EXPECT_EQ(rotations(5121, bytesOf<std::uint8_t>({255, 0, 0, 0, 0, 51, 0, 255})),
              unsignedValues);
    EXPECT_EQ(rotations(5122, bytesOf<std::int16_t>({-32768, 0, 0, 0, 0, -32767, 0, 32767})),
              signedValues);
    EXPECT_EQ(rotations(5123, bytesOf<std::uint16_t>({65535, 0, 0, 0, 0, 13107, 0, 65535})),
              unsignedValues);
}

TEST(Gltf, SparseValuesReplaceTheBaseOrZeros) {
    const auto sparse = [](const std::string& base, std::uint32_t index) {
        return animated(
            "translation", "", "{" + base + R"("componentType":5126,"count":2,"type":"VEC3",
            "sparse":{"count":1,"indices":{"bufferView":2,"componentType":5125},
                      "values":{"bufferView":3}}})",
            {floats({0, 1}), floats({1, 2, 3, 4, 5, 6}), bytesOf({index}), floats({7, 8, 9})});
    };
    EXPECT_EQ(valuesOf(sparse(R"("bufferView":1,)", 0)), (std::vector<float>{7, 8, 9, 4, 5, 6}));
    EXPECT_EQ(valuesOf(sparse("", 1)), (std::vector<float>{0, 0, 0, 7, 8, 9}));
    EXPECT_TRUE(fails(sparse("", 2), "m.gltf: ", "a sparse index is past"));
}

TEST(Gltf, InterleavedKeysFollowTheStride) {
    Disk disk;
    addGltf(disk, "m", R"("nodes":[{}],"animations":[{"samplers":[{"input":0,"output":1}],
        "channels":[{"sampler":0,"target":{"node":0,"path":"translation"}},
                    {"sampler":0,"target":{"path":"rotation"}},
                    {"sampler":0,"target":{"node":0,"path":"weights"}}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":2,"type":"SCALAR"},
                     {"bufferView":0,"byteOffset":4,"componentType":5126,"count":2,"type":"VEC3"}])",
            {floats({0, 1, 2, 3, 0.5F, 4, 5, 6})}, R"("byteStride":16,)");
    const auto model = loadModel("m.gltf", disk.options());
    EXPECT_EQ(valuesOf(model), (std::vector<float>{1, 2, 3, 4, 5, 6}));
    EXPECT_EQ(model->clips[0].channels[0].times, (std::vector<float>{0, 0.5F}));
    EXPECT_EQ(model->clips[0].channels.size(), 1U) << "no node, and morph weights, are ignored";
}

TEST(Gltf, ImagesAreNeverRead) {
    Disk disk{
        {{"m.gltf", gltf(R"("nodes":[{}],"images":[{"uri":"gone.png"},{"bufferView":7},{}])")}}};
    EXPECT_TRUE(loads(loadModel("m.gltf", disk.options())));
    EXPECT_EQ(disk.reads.size(), 1U);
}

TEST(Gltf, AGlbLoadsAndEveryTruncationOfItFails) {
    const std::string glb = sliderGlb();
    EXPECT_EQ(valuesOf(modelOf(glb, "m.glb")), (std::vector<float>{0, 0, 0, 2, 0, 0}));
    for (std::size_t size = 0; size < glb.size(); ++size) {
        EXPECT_TRUE(fails(modelOf(glb.substr(0, size), "m.glb"), "m.glb: ", "")) << size;
    }
}

TEST(Gltf, AnyOneDamagedByteGivesAValidModelOrAnError) {
    const std::string glb = sliderGlb();
    for (std::size_t i = 0; i < glb.size(); ++i) {
        for (const char damage : {'\0', '9', '\xff'}) {
            std::string damaged = glb;
            damaged[i] = damage;
            const auto model = modelOf(damaged, "m.glb");
            EXPECT_TRUE(model ? validateModel(*model).ok() : bool{fails(model, "m.glb: ", "")})
                << i;
        }
    }
}

TEST(Gltf, FaultsNameTheirCause) {
    struct Flaw {
        const char* from;
        const char* to;
        const char* message;
    };
    for (const Flaw& c : std::initializer_list<Flaw>{
             {R"("count":2,"type":"VEC3")", R"("count":3,"type":"VEC3")",
              "past the end of buffer view 1"},
             {R"("byteLength":24)", R"("byteLength":28)", "past the end of its buffer"},
             {R"("bufferView":1)", R"("bufferView":2)", "buffer view 2 does not exist"},
             {R"("bufferView":1)", R"("bufferView":-1)", "\"bufferView\" must be a whole number"},
             {R"("bufferView":1,"componentType":5126,"count":2)",
              R"("componentType":5126,"count":2000000000)", "more than 16777216 elements"},
             {R"("bufferView":1,"componentType":5126,"count":2)",
              R"("componentType":5126,"count":16000000)", "no buffer view, yet 16000000 elements"},
             {R"("output":1)", R"("output":5)", "accessor 5 does not exist"},
             {R"("output":1)", R"("output":0)", "must be VEC3"},
             {R"("output":1)", R"("output":1,"interpolation":"BEZIER")", "\"BEZIER\""},
             {R"("sampler":0)", R"("sampler":1)", "sampler 1 does not exist"},
             {R"("sampler":0,)", "", "lacks its sampler"},
             {R"("node":0)", R"("node":4)", "node 4 does not exist"},
             {"[{}]", R"([{"children":[0]}])", "node 0 is its own ancestor: a bone cycle"},
             {"[{}]", R"([{"name":"hip","children":[0]}])", "node \"hip\" is its own ancestor"},
             {"[{}]", R"([{"children":[2]},{"children":[2]},{}])", "two parents"},
             {"[{}]", R"([{"children":[1]}])", "child node 1 does not exist"},
             {"[{}]", R"([{"translation":[1,2]}])", "must be 3 numbers"},
             {"[{}]", R"([{"scale":"big"}])", "must be 3 numbers"},
             {"[{}]", R"([{"matrix":[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]}])", "sheared"},
             {"m.bin", "lost.bin", "cannot read its buffer \"lost.bin\""},
             {"2.0", "1.0", "only glTF 2"},
             {R"("nodes")", R"("extensionsRequired":["EXT_meshopt_compression"],"nodes")",
              "meshopt"}}) {
        Disk disk;
        addSlider(disk, "m", "[{}]", "slide");
        disk.files["m.gltf"] = replaced(disk.files["m.gltf"], c.from, c.to);
        EXPECT_TRUE(fails(loadModel("m.gltf", disk.options()), "m.gltf: ", c.message));
    }
}

TEST(Gltf, OtherFilesAreNamedForWhatTheyAre) {
    EXPECT_TRUE(fails(modelOf("x", "a.FBX"), "a.FBX: ", "tools read FBX"));
    EXPECT_TRUE(fails(modelOf("HIERARCHY", "a.txt"), "a.txt: ", "tools read BVH"));
    EXPECT_TRUE(fails(modelOf("version https://git-lfs.example/spec"), "m.gltf: ", "Git LFS"));
    EXPECT_TRUE(fails(modelOf("\xFF\xFE{"), "m.gltf: ", "UTF-16"));
    EXPECT_TRUE(fails(modelOf("[1]"), "m.gltf: ", "not glTF"));
    const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
    EXPECT_TRUE(fails(modelOf(gltf(R"("nodes":[{"x":)" + deep + "}]")), "m.gltf: ", "too deeply"));
}

class SharedAssets : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no " << folder;
    }
    const std::string folder = RIPOSTE_SHARED_DIR "/assets/";
};

TEST_F(SharedAssets, EveryGltfLoads) {
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.path().extension() != ".gltf" && entry.path().extension() != ".glb") continue;
        EXPECT_TRUE(loads(loadModel(entry.path().string())));
        ++count;
    }
    EXPECT_GE(count, 60);
}

TEST_F(SharedAssets, ADracoFileHasItsPlainTwinsClipButNoMesh) {
    const std::string draco = folder + "khronos-samples/RiggedSimple/glTF-Draco/RiggedSimple.gltf";
    EXPECT_EQ(valuesOf(loadModel(draco)),
              valuesOf(loadModel(folder + "khronos-samples/RiggedSimple/glTF/RiggedSimple.gltf")));
    const LoadOptions options{[&](const std::string& path) {
        return path == "a.toml" ? "level = [{ model = '" + draco + "' }]" : readFile(path);
    }};
    EXPECT_TRUE(fails(loadCombat("a.toml", options), "a.toml:1: ", "tools read Draco meshes"));
}

}  // namespace
}  // namespace riposte::test
