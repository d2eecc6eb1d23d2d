// One step past each limit on files, and models that no exporter should write.
#include <limits>

#include "load/support.h"

namespace riposte::test {
namespace {

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (; times > 0; --times) all += text;
    return all;
}

Result<Library> rigOn(Disk& disk) {
    return disk.combat(
        "[rig.a]\nmodel = 'm.gltf'\nhurtboxes = [{ name = 'h', bone = 'hip', radius = 1 }]");
}

/// A model whose one clip has three keys for the hip.
Result<Library> rigWithKeys(const char* path, const std::string& times, const std::string& values,
                            const std::string& hip = R"({"name":"hip"})") {
    Disk disk;
    addGltf(disk, "m",
            R"("nodes":[)" + hip +
                R"(],"animations":[{"name":"c","samplers":[{"input":0,"output":1}],
            "channels":[{"sampler":0,"target":{"node":0,"path":")" +
                path + R"("}}]}],
            "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"SCALAR"},
                         {"bufferView":1,"componentType":5126,"count":3,"type":"VEC3"}])",
            {times, values});
    return rigOn(disk);
}

TEST(Limits, OfATomlFilesSize) {
    std::string comment(std::size_t{16} << 20, '#');
    EXPECT_TRUE(loads(Disk().combat(comment)));
    EXPECT_TRUE(fails(Disk().combat(comment + "#"), "main.toml:1: ", "at most 16 MiB"));
}

TEST(Limits, OfNesting) {
    EXPECT_TRUE(fails(Disk().combat("a = " + repeated("[", 33) + repeated("]", 33)),
                      "main.toml:1: ", "depth of 32"));
    EXPECT_TRUE(fails(Disk().combat("a" + repeated(".a", 32) + " = 1"),
                      "main.toml:1: ", "at most 32 parts"));
}

TEST(Limits, OfBones) {
    Disk disk;
    disk.files["m.gltf"] = gltf(R"("nodes":[{"name":"hip"})" + repeated(",{}", 32'767) + "]");
    EXPECT_TRUE(fails(rigOn(disk), "main.toml:2: ", "32768 bones; the limit is 32767"));
}

TEST(Limits, OfActorsInAScene) {
    std::string scene = "duration = 1\nrig.a = {}\n";
    for (int i = 0; i <= 100'000; ++i) scene += "actor.a" + std::to_string(i) + ".rig = 'a'\n";
    EXPECT_TRUE(fails(Disk().scene(scene), "main.toml:100003: ", "at most 100000 actors"));
}

TEST(BadKeys, NameTheFileTheClipAndTheCause) {
    constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
    const std::string still = floats({1, 1, 1, 1, 1, 1, 1, 1, 1});
    const std::string start = R"(main.toml:2: model "m.gltf": clip "c", bone "hip": )";
    EXPECT_TRUE(loads(rigWithKeys("translation", floats({0, 1, 2}), still)));
    EXPECT_TRUE(fails(rigWithKeys("translation", floats({0, 2, 1}), still), start, "out of order"));
    EXPECT_TRUE(fails(rigWithKeys("translation", floats({0, 1, 1}), still), start, "repeats"));
    EXPECT_TRUE(
        fails(rigWithKeys("translation", floats({0, kNaN, 2}), still), start, "time of nan"));
    EXPECT_TRUE(
        fails(rigWithKeys("translation", floats({0, 1, 2}), floats({0, 0, 0, 0, kNaN, 0, 0, 0, 0})),
              start, "NaN"));
}

TEST(ZeroScale, IsRefusedOnANeededBoneThatNoClipShows) {
    const std::string times = floats({0, 1, 2});
    const std::string appears = floats({0, 0, 0, 1, 1, 1, 1, 1, 1});
    const std::string flat = R"({"name":"hip","scale":[1,0,1]})";
    EXPECT_TRUE(fails(rigWithKeys("translation", times, appears, flat),
                      "main.toml:2: ", R"(bone "hip" has a zero scale)"));
    EXPECT_TRUE(loads(rigWithKeys("scale", times, appears, flat)));
    EXPECT_TRUE(loads(rigWithKeys("translation", times, appears,
                                  R"({"name":"hip"},{"name":"hidden prop","scale":[0,0,0]})")));
}

}  // namespace
}  // namespace riposte::test
