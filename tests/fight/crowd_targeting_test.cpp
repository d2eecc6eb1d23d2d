// Many queries in a crowd go through an index of bodies. Their answers are checked here against
// plain geometry, after each way that there is to move someone.
#include <algorithm>
#include <cmath>
#include <map>

#include "fight.h"
#include "support/must.h"
#include "support/snapshot_of.h"

namespace riposte::support {
namespace {

constexpr int kAskers = 36;
constexpr int kFoes = 120;
constexpr double kDelay = 0.15;

/// Evenly spread over 0 to 1.
double scattered(int index, double step) { return std::fmod(index * step, 1); }

Position spot(int index) {
    return {30 * scattered(index, 0.754878), 0, 30 * scattered(index, 0.569840)};
}

Position inFrontOf(int asker) { return {spot(asker).x, 0, spot(asker).z + 0.1}; }

/// Askers stand still and face +Z. The foes either run straight, or stand where they were put.
class Throng {
public:
    Throng() : fight(kit()) {
        for (int i = 0; i < kAskers; ++i) {
            askers.push_back(must(fight.spawn({.key = "asker" + std::to_string(i),
                                               .rig = "rotor",
                                               .at = spot(i),
                                               .team = 1,
                                               .viewDelay = delayOf(i)})));
        }
        for (int i = 0; i < kFoes; ++i) add();
    }

    /// Of each three foes, the first runs, the second can be teleported and the third is the
    /// host's.
    void add() {
        const auto i = static_cast<int>(foes_.size());
        const float speed = i % 3 == 0 ? 9 : 0;
        const auto turn = static_cast<float>(i);
        Foe foe{{},
                fight.now(),
                spot(kAskers + i),
                {speed * std::sin(turn), 0, speed * std::cos(turn)}};
        foe.id = must(fight.spawn({.key = "foe" + std::to_string(i),
                                   .rig = "post",
                                   .at = foe.from,
                                   .movement = i % 3 == 2 ? Movement::host : Movement::kinematic,
                                   .velocity = foe.velocity}));
        foes_.push_back(foe);
    }

    /// Puts a foe that does not run right in front of an asker.
    ActorId bring(int foe, int asker, double time) {
        foes_[foe].since = time;
        foes_[foe].from = inFrontOf(asker);
        return foes_[foe].id;
    }
    void teleport(int foe, int asker, double time) {
        const ActorId id = bring(foe, asker, time);
        must(fight.teleport(id, foes_[foe].from, time));
    }

    /// A sphere of 0.9 m goes 5 m from the eye, which is 0.15 m above a body's segment.
    [[nodiscard]] ActorId targetOf(int asker, double time) const {
        const double reach = std::sqrt(1.25 * 1.25 - 0.15 * 0.15);
        std::map<double, ActorId> byDistance;
        for (const Foe& foe : foes_) {
            const double running = std::max(time - delayOf(asker) - foe.since, 0.0);
            const double x = foe.from.x + foe.velocity.x * running - spot(asker).x;
            const double z = foe.from.z + foe.velocity.z * running - spot(asker).z;
            if (std::hypot(x, z - std::clamp(z, 0.0, 5.0)) < reach)
                byDistance[std::hypot(x, z)] = foe.id;
        }
        return byDistance.empty() ? ActorId() : byDistance.begin()->second;
    }

    void expectAnswersNow() {
        int found = 0;
        for (int i = 0; i < kAskers; ++i) {
            const ActorId target = targetOf(i, fight.now());
            EXPECT_EQ(must(fight.findLunge(askers[i])).target, target) << i;
            found += target ? 1 : 0;
        }
        EXPECT_GT(found, kAskers / 2);
    }

    Fight fight;
    std::vector<ActorId> askers;

private:
    struct Foe {
        ActorId id;
        double since;
        Position from;
        Vec3 velocity;
    };

    /// Those with none come first, so that the index has to be widened.
    static double delayOf(int asker) { return asker < kAskers / 2 ? 0 : kDelay; }

    std::vector<Foe> foes_;
};

TEST(CrowdQueries, BetweenStepsSeeEveryMove) {
    Throng throng;
    Fight& fight = throng.fight;
    fight.runTo(0.3);
    throng.expectAnswersNow();
    const std::vector<std::byte> snapshot = support::snapshotOf(fight);

    const Position before = spot(kAskers + 2);
    const ActorId placed = throng.bring(2, 7, fight.now());
    must(fight.place(placed, fight.now(), inFrontOf(7), 0, true));
    throng.expectAnswersNow();
    must(fight.restore(snapshot));
    EXPECT_EQ(fight.at(placed), before);
    EXPECT_NE(must(fight.findLunge(throng.askers[7])).target, placed);

    for (int i = 0; i < kAskers; ++i) must(fight.findLunge(throng.askers[i]));
    const std::array loan{LentPose{.actor = placed, .at = inFrontOf(7), .placeCut = true}};
    must(fight.lendPoses(fight.now(), loan));
    throng.expectAnswersNow();

    for (int i = 0; i < 40; ++i) throng.add();
    throng.expectAnswersNow();
    fight.runTo(0.6);
    throng.expectAnswersNow();
}

TEST(CrowdQueries, LungesOnAMarkOrInsideABeatSeeEveryMove) {
    for (const double apart : {0.0, 0.0004}) {
        Throng throng;
        Fight& fight = throng.fight;
        fight.runTo(0.3);
        throng.expectAnswersNow();
        std::map<std::uint32_t, ActorId> expected;
        for (int i = 0; i < kAskers; ++i) {
            const double time = fight.now() + apart * i;
            if (i % 10 == 9) throng.teleport(1 + i / 10 * 3, i, time);
            must(fight.start(throng.askers[i], "lunge_punch", time));
            expected[throng.askers[i].index] = throng.targetOf(i, time);
        }
        fight.runTo(0.35);
        const std::vector<Kept> lunges = fight.all(EventKind::lunge);
        ASSERT_EQ(lunges.size(), expected.size());
        for (const Kept& lunge : lunges)
            EXPECT_EQ(lunge.target, expected.at(lunge.actor.index)) << lunge.line;
    }
}

}  // namespace
}  // namespace riposte::support
