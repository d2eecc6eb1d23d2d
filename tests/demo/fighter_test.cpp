// The demo's fighter is built as promised, and its clips are as hard as real ones.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <set>

#include "demo/ranks.h"
#include "riposte/load.h"

namespace riposte {
namespace {

double distance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

class DemoFighter : public testing::Test {
protected:
    void SetUp() override {
        Result<Model> loaded = loadModel(RIPOSTE_SOURCE_DIR "/demo/fighter.gltf");
        ASSERT_TRUE(loaded) << loaded.status().message;
        model_ = *std::move(loaded);
    }

    const Clip& clip(const std::string& name) const {
        return model_.clips.at(std::ranges::find(model_.clips, name, &Clip::name) -
                               model_.clips.begin());
    }

    Transform frameOf(const std::string& bone, const Clip& played, double seconds) const {
        std::vector<Transform> pose(model_.bones.size());
        EXPECT_TRUE(sampleClip(model_, played, seconds, pose));
        EXPECT_TRUE(toModelSpace(model_, pose));
        return pose.at(std::ranges::find(model_.bones, bone, &Bone::name) - model_.bones.begin());
    }

    /// Of a 1 m sword along the right grip's +Y.
    Vec3 tip(const Clip& played, double seconds) const {
        const Transform grip = frameOf("grip.r", played, seconds);
        const auto [x, y, z, w] = grip.rotation;
        const Vec3 at = grip.translation;
        return {at.x + 2 * (x * y - w * z), at.y + 1 - 2 * (x * x + z * z),
                at.z + 2 * (y * z + w * x)};
    }

    /// Metres by which the sword's tip leaves the slash, at most, in a world that is given a pose
    /// `rate` times a second, `offset` of an interval before each even instant.
    double strayOfTip(int rate, double offset) const {
        using support::must;
        constexpr int kLooksASecond = 1920;
        const Clip& slash = clip("slash");
        World world =
            must(World::create(support::demoLibrary(), {.settings = WorldSettings{.beat = 0}}));
        const ActorId actor =
            must(world.spawn({.key = "a", .rig = "fighter", .weapons = {{"right", "sword"}}}));
        world.setDebugDraw(true);
        must(world.open(actor, {.hitboxes = "blade"}));
        std::vector<Transform> pose(model_.bones.size());
        double posedUntil = -1;
        int poses = 0;
        double worst = 0;
        for (int look = 1; look <= kLooksASecond * 14 / 30; ++look) {
            const double t = static_cast<double>(look) / kLooksASecond;
            while (posedUntil < t) {
                posedUntil = std::max((poses++ - offset) / rate, 0.0);
                must(sampleClip(model_, slash, posedUntil, pose));
                must(world.setPose(actor, posedUntil, pose));
            }
            must(world.step(t - world.now()));
            if (look < kLooksASecond * 7 / 30) continue;
            for (const DebugShape& shape : world.debugShapes()) {
                if (shape.role != DebugRole::hitbox) continue;
                const Vec3 truth = tip(slash, t);
                worst = std::max(worst, std::hypot(shape.b.x - truth.x, shape.b.y - truth.y,
                                                   shape.b.z - truth.z));
            }
        }
        return worst;
    }

    Model model_;
};

TEST_F(DemoFighter, StandsUprightWithItsRightHandAtMinusX) {
    const Clip rest;
    EXPECT_NEAR(frameOf("head", rest, 0).translation.y, 1.58, 1e-5);
    EXPECT_NEAR(frameOf("foot.l", rest, 0).translation.y, 0.08, 1e-5);
    EXPECT_LT(frameOf("grip.r", rest, 0).translation.x, -0.2);
    EXPECT_GT(frameOf("grip.l", rest, 0).translation.x, 0.2);
    EXPECT_GT(tip(rest, 0).z, 0.8);
}

TEST_F(DemoFighter, EveryClipHasThirtyKeysASecondOnTheWholeBody) {
    std::set<std::string> names;
    for (const Clip& played : model_.clips) {
        names.insert(played.name);
        EXPECT_GE(played.channels.size(), 18U) << played.name;
        for (const Channel& channel : played.channels) {
            for (std::size_t key = 0; key < channel.times.size(); ++key) {
                ASSERT_NEAR(channel.times[key] * 30, key, 1e-4) << played.name;
            }
        }
    }
    EXPECT_EQ(names, (std::set<std::string>{"idle", "run", "slash", "backslash", "thrust", "chop",
                                            "spin", "kick", "drop_kick", "guard", "dodge"}));
}

TEST_F(DemoFighter, TheSlashPeaksNearSixtyMetresASecond) {
    const Clip& slash = clip("slash");
    constexpr double kInterval = 0.001;
    double fastest = 0;
    for (int i = 0; i * kInterval < clipLength(slash); ++i) {
        const double moved = distance(tip(slash, i * kInterval), tip(slash, (i + 1) * kInterval));
        fastest = std::max(fastest, moved / kInterval);
    }
    EXPECT_NEAR(fastest, 60, 3);
}

// Prints the table in docs/engine.md.
TEST_F(DemoFighter, HostPosesStrayLessAtHigherRates) {
    double coarser = INFINITY;
    for (const int rate : {30, 60, 240}) {
        double worst = 0;
        for (int eighth = 0; eighth < 8; ++eighth)
            worst = std::max(worst, strayOfTip(rate, eighth / 8.0));
        std::printf("%d poses a second: %.1f cm\n", rate, worst * 100);
        EXPECT_LT(worst, coarser);
        coarser = worst;
    }
    EXPECT_LT(strayOfTip(1920, 0), 0.002);
}

TEST_F(DemoFighter, LoopsEndAsTheyBeginAndStayInPlace) {
    for (const char* name : {"idle", "run"}) {
        const Clip& loop = clip(name);
        for (const Bone& bone : model_.bones) {
            EXPECT_LT(distance(frameOf(bone.name, loop, 0).translation,
                               frameOf(bone.name, loop, clipLength(loop)).translation),
                      1e-5)
                << name << ", " << bone.name;
        }
        EXPECT_EQ(frameOf("root", loop, clipLength(loop) / 2).translation, Vec3{}) << name;
    }
}

TEST_F(DemoFighter, TheDodgeCarriesTheRootTwoMetresBack) {
    const Clip& dodge = clip("dodge");
    EXPECT_LT(distance(frameOf("root", dodge, clipLength(dodge)).translation, {0, 0, -2}), 1e-5);
}

TEST_F(DemoFighter, NeitherFeetNorBladeGoThroughTheFloor) {
    for (const Clip& played : model_.clips) {
        for (int i = 0; i / 120.0 < clipLength(played); ++i) {
            const double t = i / 120.0;
            ASSERT_GT(frameOf("foot.r", played, t).translation.y, 0.05) << played.name << " " << t;
            ASSERT_GT(frameOf("foot.l", played, t).translation.y, 0.05) << played.name << " " << t;
            ASSERT_GT(tip(played, t).y, 0) << played.name << " " << t;
        }
    }
}

}  // namespace
}  // namespace riposte
