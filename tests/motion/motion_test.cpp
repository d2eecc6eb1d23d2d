#include "riposte/motion.h"

#include <gtest/gtest.h>

#include <limits>

#include "support/near.h"
#include "support/rotor.h"

namespace riposte::support {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kRootHalf = std::numbers::sqrt2_v<float> / 2;

Transform sampleOne(const Channel& channel, double seconds) {
    const Model model{{{"bone"}}, {{"clip", {channel}}}};
    EXPECT_TRUE(isOk(validateModel(model)));
    Transform bone;
    EXPECT_TRUE(isOk(sampleClip(model, model.clips[0], seconds, {&bone, 1})));
    return bone;
}

Channel slide(Interpolation interpolation, std::vector<float> times, std::vector<float> values) {
    return {0, Property::translation, interpolation, std::move(times), std::move(values)};
}

TEST(SampleClip, LinearKeysInterpolateAndTheEndsHold) {
    const Channel keys = slide(Interpolation::linear, {1, 2, 4}, {1, 0, 0, 3, 4, 0, 3, 0, -8});
    EXPECT_TRUE(isNear(sampleOne(keys, 0).translation, {1, 0, 0}));
    EXPECT_TRUE(isNear(sampleOne(keys, 1.25).translation, {1.5F, 1, 0}));
    EXPECT_TRUE(isNear(sampleOne(keys, 2).translation, {3, 4, 0}));
    EXPECT_TRUE(isNear(sampleOne(keys, 3.5).translation, {3, 1, -6}));
    EXPECT_TRUE(isNear(sampleOne(keys, 99).translation, {3, 0, -8}));
}

TEST(SampleClip, ASingleKeyHoldsThroughout) {
    const Channel key = slide(Interpolation::cubic, {1}, {9, 9, 9, 1, 2, 3, 9, 9, 9});
    for (const double seconds : {0, 1, 2}) {
        EXPECT_TRUE(isNear(sampleOne(key, seconds).translation, {1, 2, 3}));
    }
}

TEST(SampleClip, ASteppedKeyTakesOverAtItsOwnTime) {
    const Channel keys = slide(Interpolation::step, {0, 0.5F, 1}, {1, 0, 0, 2, 0, 0, 3, 0, 0});
    EXPECT_EQ(sampleOne(keys, 0.4999).translation.x, 1);
    EXPECT_EQ(sampleOne(keys, 0.5).translation.x, 2);
    EXPECT_EQ(sampleOne(keys, 0.9999).translation.x, 2);
    EXPECT_EQ(sampleOne(keys, 1).translation.x, 3);
}

TEST(SampleClip, CubicTangentsAreScaledByTheSpan) {
    // A quarter of the way, Hermite's weights are 27/32, 9/64, 5/32 and -3/64. The span is 2 s.
    // Y has only the out-tangent and Z only the in-tangent; the outer tangents must not count.
    const Channel keys = slide(Interpolation::cubic, {1, 3},
                               {7, 7, 7, 32, 0, 0, 0, 32, 0,  //
                                0, 0, 32, 64, 0, 0, 7, 7, 7});
    EXPECT_TRUE(isNear(sampleOne(keys, 1.5).translation, {37, 9, -3}));
    EXPECT_TRUE(isNear(sampleOne(keys, 0).translation, {32, 0, 0}));
    EXPECT_TRUE(isNear(sampleOne(keys, 4).translation, {64, 0, 0}));
}

TEST(SampleClip, CubicRotationsAreNormalised) {
    // Half way from no turn to 180° the spline is (0, 1/2, 0, 1/2), plus 1/8 of the tangent in X.
    const Channel keys{.interpolation = Interpolation::cubic,
                       .times = {0, 1},
                       .values = {0, 0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 0,  //
                                  0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}};
    EXPECT_TRUE(isSameRotation(sampleOne(keys, 0.5).rotation, {1.0F / 3, 2.0F / 3, 0, 2.0F / 3}));
}

TEST(SampleClip, RotationsTurnAtAnEvenRate) {
    // A normalised lerp would give 35.8° here.
    const Channel keys = yawKeys(0, {{0, 0}, {1, 170}});
    EXPECT_TRUE(isSameRotation(sampleOne(keys, 0.25).rotation, yawed(42.5)));
}

TEST(SampleClip, RotationsTakeTheShorterArc) {
    EXPECT_TRUE(
        isSameRotation(sampleOne(yawKeys(0, {{0, 0}, {1, 270}}), 0.5).rotation, yawed(-45)));
    EXPECT_TRUE(
        isSameRotation(sampleOne(yawKeys(0, {{0, 30}, {1, 390}}), 0.5).rotation, yawed(30)));
}

TEST(SampleClip, KeysHalfATurnApartKeepTheirStoredSign) {
    for (const float sign : {1.0F, -1.0F}) {
        const Channel keys{.times = {0, 1}, .values = {0, 0, 0, 1, 0, sign, 0, 0}};
        EXPECT_TRUE(isSameRotation(sampleOne(keys, 0.5).rotation, yawed(90 * sign)));
    }
}

TEST(SampleClip, RotationKeysNeedNotBeOfUnitLength) {
    const Channel keys{.times = {0, 1}, .values = {0, 0, 0, 5, 0, 0.1F, 0, 0.1F}};
    EXPECT_TRUE(isSameRotation(sampleOne(keys, 0.5).rotation, yawed(45)));
}

TEST(SampleClip, ChannelsKeepTheirOwnTimesAndTheRestIsAtRest) {
    const Model model = rotorModel();
    const Channel grow{
        kShoulder, Property::scale, Interpolation::linear, {0, 4}, {1, 1, 1, 5, 1, 3}};
    const Clip clip{"mixed", {grow, yawKeys(kShoulder, {{0.5F, 0}, {1.5F, 60}})}};
    EXPECT_EQ(clipLength(clip), 4);

    std::vector<Transform> pose(model.bones.size(), {.translation = {9, 9, 9}});
    ASSERT_TRUE(isOk(sampleClip(model, clip, 1, pose)));
    EXPECT_TRUE(isNear(pose[kShoulder].scale, {2, 1, 1.5F}));
    EXPECT_TRUE(isSameRotation(pose[kShoulder].rotation, yawed(30)));
    EXPECT_TRUE(isNear(pose[kShoulder].translation, {0, 1.2F, 0}));
    EXPECT_TRUE(isNear(pose[kHand].translation, {0, 0, 0.5F}));
    EXPECT_TRUE(isSameRotation(pose[kHand].rotation, {kRootHalf, 0, 0, kRootHalf}));
}

TEST(SampleClip, RefusesAPoseOfTheWrongSizeAndATimeThatIsNoNumber) {
    const Model model = rotorModel();
    std::vector<Transform> pose(model.bones.size());
    EXPECT_EQ(sampleClip(model, model.clips[0], kNan, pose).code, ErrorCode::invalidArgument);
    pose.pop_back();
    EXPECT_FALSE(sampleClip(model, model.clips[0], 0, pose).ok());
    EXPECT_FALSE(toModelSpace(model, pose).ok());
}

TEST(ToModelSpace, ComposesFromTheRoot) {
    std::vector<Transform> pose = rotorPose(90);
    ASSERT_TRUE(isOk(toModelSpace(rotorModel(), pose)));
    EXPECT_TRUE(isNear(pose[kHand].translation, {0.5F, 1.2F, 0}));
    EXPECT_TRUE(isNear(pose[kLink].translation, {1, 1.2F, 0}));
    EXPECT_TRUE(isSameRotation(pose[kLink].rotation, {0.5F, 0.5F, -0.5F, 0.5F}));
    EXPECT_TRUE(isNear(pose[kFoot].translation, {0, 0.9F, 0}));
}

TEST(ToModelSpace, TakesChildrenBeforeParentsAndMultipliesEvenScales) {
    const Model model{{{"tip", 2}, {"root", -1}, {"middle", 1}}, {}};
    std::vector<Transform> pose{{.translation = {0, 0, 1}},
                                {yawed(90), {0, 5, 0}, {2, 2, 2}},
                                {yawed(90), {0, 0, 1}, {3, 3, 3}}};
    ASSERT_TRUE(isOk(toModelSpace(model, pose)));
    EXPECT_TRUE(isNear(pose[2].translation, {2, 5, 0}));
    EXPECT_TRUE(isNear(pose[0].translation, {2, 5, -6}));
    EXPECT_TRUE(isNear(pose[0].scale, {6, 6, 6}));
    EXPECT_TRUE(isSameRotation(pose[0].rotation, yawed(180)));
}

TEST(ToModelSpace, KeepsTranslationsExactUnderAnUnevenScale) {
    // The tip is at (1, 0, 1) in the root's frame, whose X is then stretched by 3.
    const Model model{{{"root", -1}, {"middle", 0}, {"tip", 1}}, {}};
    std::vector<Transform> pose{
        {.scale = {3, 1, 1}}, {.rotation = yawed(45)}, {.translation = {0, 0, 2 * kRootHalf}}};
    ASSERT_TRUE(isOk(toModelSpace(model, pose)));
    EXPECT_TRUE(isNear(pose[2].translation, {3, 0, 1}));
}

TEST(ValidateModel, AcceptsTheRotorAndAnEmptyModel) {
    EXPECT_TRUE(isOk(validateModel(rotorModel())));
    EXPECT_TRUE(isOk(validateModel({})));
}

TEST(ValidateModel, RefusesEachFaultAndNamesItsBoneOrClip) {
    struct Fault {
        const char* what;
        const char* named;
        void (*make)(Bone& hand, Channel& sweep);
    };
    const std::initializer_list<Fault> faults{
        {"its own parent", "hand", [](Bone& b, Channel&) { b.parent = kHand; }},
        {"a cycle", "", [](Bone& b, Channel&) { b.parent = kLink; }},
        {"a parent past the end", "hand", [](Bone& b, Channel&) { b.parent = 5; }},
        {"a parent below -1", "hand", [](Bone& b, Channel&) { b.parent = -2; }},
        {"a NaN at rest", "hand", [](Bone& b, Channel&) { b.rest.translation.y = kNan; }},
        {"an infinite scale", "hand", [](Bone& b, Channel&) { b.rest.scale.z = kInfinity; }},
        {"a zero rotation", "hand",
         [](Bone& b, Channel&) {
             b.rest.rotation = {0, 0, 0, 0};
         }},
        {"a bone past the end", "sweep", [](Bone&, Channel& c) { c.bone = 5; }},
        {"a negative bone", "sweep", [](Bone&, Channel& c) { c.bone = -1; }},
        {"no keys", "sweep", [](Bone&, Channel& c) { c = {}; }},
        {"falling times", "sweep", [](Bone&, Channel& c) { c.times[2] = 0.05F; }},
        {"equal times", "sweep", [](Bone&, Channel& c) { c.times[2] = c.times[1]; }},
        {"a negative time", "sweep", [](Bone&, Channel& c) { c.times[0] = -1; }},
        {"a NaN time", "sweep", [](Bone&, Channel& c) { c.times[1] = kNan; }},
        {"an infinite time", "sweep", [](Bone&, Channel& c) { c.times[3] = kInfinity; }},
        {"a value short", "sweep", [](Bone&, Channel& c) { c.values.pop_back(); }},
        {"a NaN value", "sweep", [](Bone&, Channel& c) { c.values[5] = kNan; }},
        {"a zero rotation key", "sweep", [](Bone&, Channel& c) { c.values[7] = 0; }},
        {"no tangents", "sweep", [](Bone&, Channel& c) { c.interpolation = Interpolation::cubic; }},
    };
    for (const Fault& fault : faults) {
        Model model = rotorModel();
        fault.make(model.bones[kHand], model.clips[0].channels[0]);
        const Status status = validateModel(model);
        EXPECT_EQ(status.code, ErrorCode::invalidArgument) << fault.what;
        EXPECT_NE(status.message.find(fault.named), std::string::npos)
            << fault.what << ": " << status.message;
    }
}

TEST(RotationFromDegrees, TurnsRightHandedAboutEachAxis) {
    EXPECT_TRUE(isSameRotation(rotationFromDegrees({}), {}));
    EXPECT_TRUE(isSameRotation(rotationFromDegrees({90, 0, 0}), {kRootHalf, 0, 0, kRootHalf}));
    EXPECT_TRUE(isSameRotation(rotationFromDegrees({0, -90, 0}), {0, -kRootHalf, 0, kRootHalf}));
    EXPECT_TRUE(isSameRotation(rotationFromDegrees({0, 0, 60}), {0, 0, 0.5F, 0.8660254F}));
    EXPECT_TRUE(isSameRotation(rotationFromDegrees({0, 3690, 0}), {0, kRootHalf, 0, kRootHalf}));
}

TEST(RotationFromDegrees, TurnsAboutXThenYThenZ) {
    EXPECT_TRUE(isSameRotation(rotationFromDegrees({90, 90, 0}), {0.5F, 0.5F, -0.5F, 0.5F}));
    EXPECT_TRUE(isSameRotation(rotationFromDegrees({0, 90, 90}), {-0.5F, 0.5F, 0.5F, 0.5F}));
    EXPECT_TRUE(isSameRotation(rotationFromDegrees({90, 90, 90}), {0, kRootHalf, 0, kRootHalf}));
}

}  // namespace
}  // namespace riposte::support
