// Random fights against a dense reference in doubles. Two environment variables steer it:
//   RIPOSTE_CASES=5000   runs that many fights of each family, for a longer hunt
//   RIPOSTE_SEED=1234    runs that one fight; pick the family with --gtest_filter
#include <gtest/gtest.h>

#include <cstdlib>
#include <memory>

#include "property/encounter.h"
#include "property/judge.h"
#include "property/play.h"

namespace riposte::property {
namespace {

constexpr std::uint64_t kDefaultCases = 100;
constexpr int kMostFaultsShown = 10;

std::optional<std::uint64_t> numberFromEnvironment(const char* name) {
    const char* text = std::getenv(name);
    if (text == nullptr) return {};
    return std::stoull(text);
}

struct Family {
    const char* name;
    Features features;

    friend std::ostream& operator<<(std::ostream& out, const Family& f) { return out << f.name; }

    /// Each family has its own seeds, so that they do not all swing the same skeletons.
    [[nodiscard]] std::uint64_t firstSeed() const {
        std::uint64_t sum = 0;
        for (const char letter : std::string_view(name)) sum += static_cast<unsigned char>(letter);
        return sum * 100'000;
    }
};

class Exactness : public testing::TestWithParam<Family> {};

TEST_P(Exactness, AgreesWithTheReference) {
    const auto only = numberFromEnvironment("RIPOSTE_SEED");
    const std::uint64_t first = only.value_or(GetParam().firstSeed());
    const std::uint64_t cases =
        only ? 1 : numberFromEnvironment("RIPOSTE_CASES").value_or(kDefaultCases);
    Tally tally;
    int shown = 0;
    for (std::uint64_t seed = first; seed < first + cases; ++seed) {
        for (const std::string& fault : faultsOf(seed, GetParam().features, tally)) {
            ADD_FAILURE() << "RIPOSTE_SEED=" << seed << " " << GetParam() << ": " << fault;
            ASSERT_LT(++shown, kMostFaultsShown) << "Stopped after " << seed - first << " fights.";
        }
    }
    std::cout << tally.targets << " targets: " << tally.hits << " hits (" << tally.grazingHits
              << " grazing), " << tally.misses << " misses (" << tally.nearMisses << " near), "
              << tally.sweptContacts << " contacts in mid-path\n";
    if (cases < kDefaultCases) return;
    EXPECT_GE(tally.hits, tally.targets / 4);
    EXPECT_GE(tally.misses, tally.targets / 8);
    EXPECT_GE(tally.grazingHits, tally.targets / 20);
    EXPECT_GE(tally.nearMisses, tally.targets / 20);
    EXPECT_GE(tally.sweptContacts, tally.targets / 6);
}

std::vector<Family> families() {
    return {
        {"Capsules", {}},
        {"ParallelCapsules", {.parallel = true}},
        {"TurnsAndTeleports", {.inputs = true}},
        {"AimPitch", {.inputs = true, .aim = true}},
        {"Blends", {.blends = true}},
        {"BlendsOut", {.blends = true, .blendsOut = true}},
        {"BlendsThatFollowAim", {.aim = true, .blends = true}},
        {"BlendsOutOfAim", {.aim = true, .blendsOut = true}},
        {"MirroredClips", {.aim = true, .blends = true, .mirrors = true, .boxes = true}},
        {"MirroredPosesInParentSpace", {.mirrors = true, .hostPoses = Space::parent}},
        {"MirroredPosesInModelSpace", {.mirrors = true, .hostPoses = Space::model}},
        {"HostPlacements", {.hostPlaces = true}},
        {"HostPosesInParentSpace", {.hostPoses = Space::parent}},
        {"HostPosesInModelSpace", {.hostPoses = Space::model}},
        {"RigidPosesInLockstep", {.hostPoses = Space::parent, .lockstep = true}},
        {"LentPosesInLockstep", {.hostPoses = Space::parent, .lockstep = true, .lends = true}},
        {"BoxHurtboxes", {.boxes = true}},
        {"ParallelBoxes", {.parallel = true, .boxes = true}},
        {"LineTraces", {.boxes = true, .trace = ShapeKind::line}},
        {"SphereTraces", {.boxes = true, .trace = ShapeKind::sphere}},
        {"CapsuleTraces", {.boxes = true, .trace = ShapeKind::capsule}},
        {"BoxTraces", {.boxes = true, .trace = ShapeKind::box}},
        {"LevelBoxes", {.inputs = true, .level = Level::box}},
        {"LevelTriangles", {.inputs = true, .level = Level::mesh}},
        {"ParallelWalls", {.parallel = true, .level = Level::mesh}},
    };
}

INSTANTIATE_TEST_SUITE_P(Random, Exactness, testing::ValuesIn(families()),
                         testing::PrintToStringParamName());

TEST(Cost, CubicKeysInABlendUnderUnevenScalesNeedNoWarning) {
    for (const std::uint64_t seed : {60'000'192, 60'000'476}) {
        const Fight fight = randomFight(seed, {.blends = true});
        const Result<Library> library = libraryOf(fight);
        ASSERT_TRUE(library.ok());
        Random random(~seed);
        const Report report = play(*library, fight, randomSteps(random, fight), "scalar");
        EXPECT_EQ(report.error, "");
        EXPECT_EQ(report.warnings, std::vector<std::string>()) << seed;
    }
}

// The reference is only worth its verdicts if it gets what can be done on paper.

TEST(Reference, MeasuresGapsAndDepths) {
    const Convex upright = capsule({0, 0, 0}, {0, 1, 0}, 0.1);
    EXPECT_NEAR(separation(capsule({-1, 0.5, 2}, {1, 0.5, 2}, 0.2), upright).gap, 1.7, 1e-9);
    EXPECT_NEAR(separation(capsule({0.15, 0.5, 0}, {0.15, 3, 0}, 0.1), upright).gap, -0.05, 1e-9);
    EXPECT_NEAR(gapTo({3, 5, 0}, upright), 4.9, 1e-9);

    Convex box;
    box.addBox({}, {1, 2, 3});
    EXPECT_NEAR(gapTo({2, 4, 5}, box), 3, 1e-9);
    EXPECT_NEAR(gapTo({0.2, 1.75, 0}, box), -0.25, 1e-9);
    EXPECT_NEAR(separation(box.movedBy({1.9, 1, 1}), box).gap, -0.1, 1e-9);
    // The line x + y = 2.9 cuts off the edge at (1, 2).
    EXPECT_NEAR(separation(capsule({2.9, 0, 0}, {0, 2.9, 0}, 0), box).gap, -0.1 / std::sqrt(2),
                1e-9);

    const Convex triangle{{Vector{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}, 3, 0};
    EXPECT_NEAR(gapTo({1, 1, -2}, triangle), 2, 1e-9);
    EXPECT_NEAR(separation(capsule({1, 0.3, -1}, {1, 0.3, 1}, 0), triangle).gap, -0.3, 1e-9);
    EXPECT_NEAR(separation(capsule({1, 1, -1}, {1, 1, 0.01}, 0), triangle).gap, -0.01, 1e-9);
}

TEST(Reference, FindsAGrazeBetweenItsSamples) {
    // A point 1 m out turns 90° about Y in 1/32 s, and passes 3 mm inside another at 30°.
    const auto half = static_cast<float>(std::sqrt(0.5));
    const Channel quarter{.times = {0, 0.03125F}, .values = {0, 0, 0, 1, 0, half, 0, half}};
    Fight fight{.closes = 0.03};
    fight.attacker.rig = {.model = std::make_shared<Model>(Model{{{"arm"}}, {{"turn", {quarter}}}}),
                          .idle = "turn"};
    fight.weapon.hitboxes[kSwing].strike = {{{.bone = "arm", .offset = {0, 0, 1}}}};
    Fighter victim;
    victim.rig.hurtboxes = {{}};
    victim.actor.at = toPosition(Vector{0.5, 0, std::sqrt(0.75)} * 1.003);
    fight.victims = {victim};

    const Moment closest = Encounter(fight, 0).closest(fight.closes, {});
    EXPECT_NEAR(closest.gap, 3 * kMillimetre, kSearchTolerance);
    EXPECT_NEAR(closest.time, 0.03125 / 3, 2e-5);
}

}  // namespace
}  // namespace riposte::property
