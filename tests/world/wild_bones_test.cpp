// Bones whose every number is allowed, but whose product is more than a float can hold.
#include <algorithm>
#include <array>
#include <cmath>

#include "support/arena.h"
#include "support/meter.h"

namespace riposte::support {
namespace {

template <class Triple>
bool isFinite(const Triple& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// Has a wall wherever it is asked, and counts the questions that a physics engine would choke on.
struct Walls : HostLevel {
    std::optional<LevelHit> castRay(Position /*from*/, Position /*to*/) override { return {}; }
    std::optional<LevelHit> castCapsule(Position a, Position b, float /*radius*/,
                                        Vec3 travel) override {
        unsound += isFinite(a) && isFinite(b) && isFinite(travel) ? 0 : 1;
        return LevelHit{.point = {0, 1, 1}, .normal = {1, 0, 0}};
    }
    int unsound = 0;
};

class WildBones : public testing::Test {
protected:
    void swing(const Model& model) {
        CombatDef kit = rotorKitAtBeat(0);
        kit.rigs["rotor"].model = std::make_shared<Model>(model);
        HitboxRowDef& row = kit.weapons["sword"].hitboxes["slash"];
        row.strike[0].capsule.bone = "link";
        row.spark = {row.strike[0].capsule};
        arena.emplace(kit, WorldDef{.allocator = &meter, .level = &walls});
        attacker = arena->spawn(swordsman("attacker"));
        must((*arena)->open(attacker, {.hitboxes = "slash"}));
    }

    void expectAWarningAndNoNaN() {
        arena->step(0.1);
        EXPECT_EQ(walls.unsound, 0);
        EXPECT_TRUE(std::ranges::any_of(arena->events(EventKind::warning), [](const Event& event) {
            return event.message.find("wild keys") != std::string_view::npos;
        }));
        const Event spark = arena->only(EventKind::spark);
        EXPECT_TRUE(isFinite(spark.point) && isFinite(spark.velocity));
        // At most 2,048 pieces and as many that they replaced, of under 400 bytes, and spare room.
        EXPECT_LT(meter.held, 2 * 4096 * 400);
    }

    Meter meter;
    Walls walls;
    std::optional<Arena> arena;
    ActorId attacker;
};

TEST_F(WildBones, InALentPoseGiveAWarningAndNoNaN) {
    swing(rotorModel());
    std::array<std::vector<Transform>, 2> poses;
    for (std::size_t frame = 0; frame < poses.size(); ++frame) {
        std::vector<Transform> whole = rotorPose(0);
        whole[kHand].rotation.x = frame == 0 ? 0 : 9e5F;
        poses.at(frame) = neededPart(**arena, attacker, whole);
        const std::array loan{LentPose{.actor = attacker, .bones = poses.at(frame)}};
        must((*arena)->lendPoses(0.1 * static_cast<double>(frame), loan));
    }
    expectAWarningAndNoNaN();
}

TEST_F(WildBones, InAGivenPoseGiveAWarningAndNoNaN) {
    swing(rotorModel());
    std::vector<Transform> pose = rotorPose(0);
    for (Transform& bone : pose) bone.scale = {9e5F, 9e5F, 9e5F};
    must((*arena)->setPose(attacker, 0, pose));
    must((*arena)->setPose(attacker, 0.1, pose));
    expectAWarningAndNoNaN();
}

TEST_F(WildBones, InAModelGiveAWarningAndNoNaN) {
    Model model = rotorModel();
    for (Bone& bone : model.bones) bone.rest.scale = {9e8F, 9e8F, 9e8F};
    swing(model);
    expectAWarningAndNoNaN();
}

}  // namespace
}  // namespace riposte::support
