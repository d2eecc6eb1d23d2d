// The screen may save time and nothing else. A row that can clash goes round it, so with no blade
// to clash with, such a row must give the very same fight.
#include <deque>

#include "property/random.h"
#include "ranks.h"

namespace riposte::support {
namespace {

constexpr std::array kMoves{"slash", "backslash", "thrust", "chop", "spin", "kick", "drop_kick"};

struct Trial {
    Bones bones;
    int stepsPerSecond;
    std::uint64_t seed;
};

Library libraryWith(bool clash) {
    CombatDef def = demoLibrary().def();
    for (auto& [name, weapon] : def.weapons) {
        for (auto& [row, hitboxes] : weapon.hitboxes) hitboxes.clash = clash;
    }
    // Thin shapes graze more often than they cross.
    for (HurtboxDef& hurtbox : def.rigs.at("fighter").hurtboxes) hurtbox.capsule.radius = 0.01F;
    def.weapons.at("sword").hitboxes.at("blade").strike.push_back(
        {{.bone = "hand.l", .toBone = "forearm.l", .extra = 0.5F, .radius = 0.01F}});
    def.weapons["knife"] = def.weapons.at("sword");
    def.weapons["knife"].hitboxes.at("blade").strike.pop_back();
    for (const char* move : kMoves) {
        ActionDef& harmless = def.actions[std::string("mime_") + move] = def.actions.at(move);
        harmless.windows.clear();
    }
    return must(Library::build(def));
}

/// Attackers far apart, each in a cloud of fighters who run about and mime attacks.
class Clouds {
public:
    static constexpr int kClouds = 14;
    static constexpr int kInEach = 50;

    Clouds(const Trial& trial, bool clash)
        : trial_(trial),
          world_(must(World::create(
              libraryWith(clash),
              {.settings = WorldSettings{.beat = 0, .apply = {.interrupt = false}}}))),
          random_(trial.seed) {
        for (int i = 0; i < kClouds * kInEach; ++i) spawn(i);
    }

    /// The hash, and how many hits there were.
    std::pair<std::uint64_t, int> fight() {
        int hits = 0;
        for (int step = 0; step <= trial_.stepsPerSecond; ++step) {
            const double end = static_cast<double>(step) / trial_.stepsPerSecond;
            if (trial_.bones != Bones::clips) pose(end);
            must(world_.step(std::max(end - world_.now(), 0.0)));
            hits +=
                static_cast<int>(std::ranges::count(world_.events(), EventKind::hit, &Event::kind));
        }
        return {world_.hash(), hits};
    }

private:
    struct Dancer {
        ActorId actor;
        Position at;
        Vec3 velocity;
        double yaw, start, rate;
        const Clip* clip;
    };

    static const Model& model() { return *demoLibrary().def().rigs.at("fighter").model; }
    double between(double low, double high) { return random_.between(low, high); }

    void spawn(int index) {
        const auto [cloud, place] = std::div(index, kInEach);
        const std::string move = kMoves.at((cloud + place) % kMoves.size());
        const double reach = place == 0 ? 0 : 2;
        Dancer dancer{
            .at = {20 * cloud + between(-reach, reach), between(-reach, reach) / 2,
                   between(-reach, reach)},
            .velocity = {static_cast<float>(between(-1, 1)), 0, static_cast<float>(between(-1, 1))},
            .yaw = between(-180, 180),
            .start = between(0, 0.2),
            .rate = between(0.5, 2),
            .clip = &*std::ranges::find(model().clips, move, &Clip::name)};
        const bool plays = trial_.bones == Bones::clips;
        dancer.actor =
            must(world_.spawn({.key = std::to_string(index),
                               .rig = "fighter",
                               .at = dancer.at,
                               .yaw = dancer.yaw,
                               .scale = static_cast<float>(between(0.8, 1.3)),
                               .movement = plays ? Movement::kinematic : Movement::host,
                               .velocity = plays ? dancer.velocity : Vec3{},
                               .weapons = {{"right", cloud % 4 == 0 ? "sword" : "knife"}}}));
        must(world_.start(dancer.actor, place == 0 ? move : "mime_" + move, dancer.start));
        must(world_.setRate(dancer.actor, dancer.rate, dancer.start));
        dancers_.push_back(dancer);
    }

    void pose(double time) {
        for (const Dancer& dancer : dancers_) {
            std::vector<Transform> pose(model().bones.size());
            must(sampleClip(model(), *dancer.clip, std::max(time - dancer.start, 0.0) * dancer.rate,
                            pose));
            const Position at{dancer.at.x + dancer.velocity.x * time, dancer.at.y,
                              dancer.at.z + dancer.velocity.z * time};
            if (trial_.bones == Bones::copied) {
                must(world_.place(dancer.actor, time, at, dancer.yaw));
                must(world_.setPose(dancer.actor, time, pose));
                continue;
            }
            if (lent_.size() == 3 * dancers_.size()) lent_.pop_front();
            const auto& bones = lent_.emplace_back(neededPart(world_, dancer.actor, pose));
            const LentPose loan{dancer.actor, at, dancer.yaw, bones, {-2, -1, -2}, {2, 3, 2}};
            must(world_.lendPoses(time, {&loan, 1}));
        }
    }

    Trial trial_;
    World world_;
    property::Random random_;
    std::vector<Dancer> dancers_;
    std::deque<std::vector<Transform>> lent_;
};

class Screening : public testing::TestWithParam<Bones> {};

TEST_P(Screening, ChangesNoHit) {
    constexpr std::array kSteps{30, 60, 15, 150};
    // Posing for the host takes most of the time.
    const std::size_t trials = GetParam() == Bones::clips ? 40 : 3;
    for (std::size_t seed = 0; seed < trials; ++seed) {
        const Trial trial{GetParam(), kSteps.at(seed % kSteps.size()), seed};
        const auto screened = Clouds(trial, false).fight();
        EXPECT_EQ(screened, Clouds(trial, true).fight()) << seed;
        EXPECT_GT(screened.second, 80);
    }
}

INSTANTIATE_TEST_SUITE_P(Bones, Screening,
                         testing::Values(Bones::clips, Bones::lent, Bones::copied));

}  // namespace
}  // namespace riposte::support
