// demo/fighter.gltf is what demo/generator writes, but for the last digits of another libm.
#include <gtest/gtest.h>
#include <tiny_gltf.h>

#include <cstring>
#include <vector>

namespace {

constexpr double kTolerance = 1e-5;

tinygltf::Model read(const std::string& path) {
    tinygltf::Model file;
    std::string error;
    std::string warning;
    EXPECT_TRUE(tinygltf::TinyGLTF().LoadASCIIFromFile(&file, &error, &warning, path)) << error;
    EXPECT_EQ(warning, "");
    return file;
}

std::vector<double> valuesOf(const tinygltf::Model& file, const tinygltf::Accessor& accessor) {
    const tinygltf::BufferView& view = file.bufferViews.at(accessor.bufferView);
    const unsigned char* bytes = &file.buffers.at(view.buffer).data.at(view.byteOffset);
    if (accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT) {
        return {bytes, bytes + view.byteLength};
    }
    std::vector<float> floats(view.byteLength / sizeof(float));
    std::memcpy(floats.data(), bytes, view.byteLength);
    return {floats.begin(), floats.end()};
}

TEST(DemoGenerator, ReproducesTheCommittedFighter) {
    SCOPED_TRACE("To update it: build/riposte-make-fighter demo/fighter.gltf");
    const tinygltf::Model committed = read(RIPOSTE_SOURCE_DIR "/demo/fighter.gltf");
    const tinygltf::Model generated = read(RIPOSTE_GENERATED_FIGHTER);

    EXPECT_TRUE(committed.nodes == generated.nodes);
    EXPECT_TRUE(committed.skins == generated.skins);
    EXPECT_TRUE(committed.meshes == generated.meshes);
    EXPECT_TRUE(committed.materials == generated.materials);
    EXPECT_TRUE(committed.animations == generated.animations);
    ASSERT_TRUE(committed.bufferViews == generated.bufferViews);
    ASSERT_EQ(committed.accessors.size(), generated.accessors.size());
    ASSERT_FALSE(committed.accessors.empty());
    for (std::size_t a = 0; a < committed.accessors.size(); ++a) {
        const std::vector<double> old = valuesOf(committed, committed.accessors[a]);
        const std::vector<double> fresh = valuesOf(generated, generated.accessors[a]);
        ASSERT_EQ(old.size(), fresh.size()) << "accessor " << a;
        for (std::size_t i = 0; i < old.size(); ++i) {
            ASSERT_NEAR(old[i], fresh[i], kTolerance) << "accessor " << a << ", value " << i;
        }
    }
}

}  // namespace
