// A host's poses are kept without scales until one is scaled or lent. No hit may show which.
#include <array>

#include "support/arena.h"

namespace riposte::support {
namespace {

enum class Later { nothing, scaled, lent };

class KeptPoses : public testing::TestWithParam<Later> {
protected:
    static CombatDef kit() {
        CombatDef def = rotorKit();
        def.rigs["sentry"] = def.rigs["rotor"];
        // As wide as a post, and upright, on the end of the arm.
        def.rigs["sentry"].hurtboxes = {
            {"pole", {.bone = "hand", .axis = Axis::z, .length = 0.5F, .radius = 0.35F}}};
        return def;
    }

    /// Its arm turns from `from` to `to` in 0.1 s. What it is given for 0.2 s is no part of that.
    void pose(ActorId actor, double from, double to, Later later) {
        must(arena->setPose(actor, 0, rotorPose(from)));
        must(arena->setPose(actor, 0.1, rotorPose(to)));
        std::vector<Transform> last = rotorPose(to);
        last[kShoulder].scale = {3, 3, 3};
        if (later == Later::scaled) must(arena->setPose(actor, 0.2, last));
        if (later != Later::lent) return;
        const auto& bones = lent.emplace_back(neededPart(*arena, actor, last));
        const LentPose loan{actor, must(arena->state(actor)).at, 0, bones, {-2, 0, -2}, {2, 2, 2}};
        must(arena->lendPoses(0.2, std::array{loan}));
    }

    /// The sentry stands 1.7 m off with its arm held back, so its pole is where a post would be.
    void stageDuel(double x, Later ofAttacker, Later ofSentry) {
        const ActorId attacker = arena.spawn(swordsman("attacker" + std::to_string(x), {x, 0, 0}));
        const ActorId sentry =
            arena.spawn({.key = "sentry" + std::to_string(x), .rig = "sentry", .at = {x, 0, 1.7}});
        pose(attacker, -90, 0, ofAttacker);
        pose(sentry, 180, 180, ofSentry);
        must(arena->open(attacker, {.hitboxes = "slash"}));
    }

    void stageEveryMix() {
        stageDuel(0, Later::nothing, GetParam());
        stageDuel(10, GetParam(), Later::nothing);
        stageDuel(20, GetParam(), GetParam());
    }

    void expectHitsOnTime() {
        arena.step(0.1);
        EXPECT_EQ(arena.events().size(), 3);
        EXPECT_EQ(arena.events(EventKind::hit).size(), 3);
        for (const Event& hit : arena.events())
            EXPECT_NEAR(hit.t, sweepTouchesPostAt(0), kSweepBand) << hit.actorKey;
    }

    std::deque<std::vector<Transform>> lent;
    Arena arena{kit()};
};

TEST_P(KeptPoses, ALaterPoseLeavesTheEarlierOnesWhole) {
    stageEveryMix();
    expectHitsOnTime();
}

TEST_P(KeptPoses, AndSoDoesASnapshot) {
    stageEveryMix();
    const std::vector<std::byte> bytes = snapshotOf(*arena);
    must(arena->restore(bytes));
    EXPECT_EQ(snapshotOf(*arena), bytes);
    expectHitsOnTime();
}

TEST_P(KeptPoses, NoiseInAScaleIsNotKept) {
    const ActorId actor = arena.spawn(swordsman("actor"));
    pose(actor, 0, 0, GetParam());
    std::vector<Transform> noisy = rotorPose(0);
    noisy[kShoulder].scale.x = 1.000001F;
    must(arena->setPose(actor, 0.3, noisy));
    const std::vector<std::byte> bytes = snapshotOf(*arena);
    must(arena->setPose(actor, 0.3, rotorPose(0)));
    EXPECT_EQ(snapshotOf(*arena), bytes);
}

INSTANTIATE_TEST_SUITE_P(Given, KeptPoses,
                         testing::Values(Later::nothing, Later::scaled, Later::lent));

}  // namespace
}  // namespace riposte::support
