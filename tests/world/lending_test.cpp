// World::lendPoses: the same fight as place and setPose give, read from the host's own memory.
#include <sys/mman.h>

#include <array>
#include <cstring>
#include <limits>
#include <random>

#include "support/arena.h"

namespace riposte::support {
namespace {

constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
/// Holds the arm's hurtbox, which reaches 0.6 m, at any bearing.
constexpr Vec3 kLow{-0.61F, 0, -0.61F}, kHigh{0.61F, 1.8F, 0.61F};

CombatDef armedKit(double beat) {
    CombatDef kit = rotorKitAtBeat(beat);
    kit.world.apply = {false, false, false, false};
    kit.rigs["rotor"].hurtboxes = {
        {"arm", {.bone = "shoulder", .toBone = "hand", .radius = 0.1F}},
        {"leg", {.bone = "foot", .axis = Axis::minusY, .length = 0.5F, .radius = 0.2F}}};
    return kit;
}

class Lending : public testing::Test {
protected:
    LentPose loan(ActorId actor, double degrees, Position at = {}) {
        const auto& bones = kept.emplace_back(neededPart(*arena, actor, rotorPose(degrees)));
        return {.actor = actor, .at = at, .bones = bones, .low = kLow, .high = kHigh};
    }
    void lend(double time, const LentPose& pose) { must(arena->lendPoses(time, {&pose, 1})); }

    /// The attacker's blade goes through `ahead`, whose arm is across its path.
    void swingThrough(const LentPose& ahead) {
        lend(0, loan(attacker, -90));
        lend(0, loan(ahead.actor, 180, ahead.at));
        must(arena->open(attacker, {.hitboxes = "slash"}));
        lend(0.1, loan(attacker, -90));
        lend(0.1, loan(ahead.actor, 180, ahead.at));
        arena.step(0.1);
        lend(0.2, loan(attacker, 10));
        lend(0.2, ahead);
        arena.step(0.1);
    }

    std::deque<std::vector<Transform>> kept;
    Arena arena{armedKit(0)};
    ActorId attacker = arena.spawn(swordsman("attacker"));
};

TEST_F(Lending, ListsOnlyTheBonesThatShapesNeed) {
    const std::span<const int> bones = must(arena->neededBones(attacker));
    EXPECT_EQ(std::vector(bones.begin(), bones.end()),
              (std::vector{kRoot, kShoulder, kHand, kFoot}));
}

TEST_F(Lending, HitsAtTheTimeOnPaper) {
    arena.spawn(postAt("post", 0));
    lend(0, loan(attacker, -90));
    must(arena->open(attacker, {.hitboxes = "slash"}));
    lend(0.1, loan(attacker, 0));
    arena.step(0.1);
    EXPECT_NEAR(arena.only(EventKind::hit).t, sweepTouchesPostAt(0), kSweepBand);
    EXPECT_EQ(arena.events().size(), 1);
}

TEST_F(Lending, IgnoresScalesAtAnyBeat) {
    for (const double beat : {0, 60}) {
        Arena duel(armedKit(beat));
        const ActorId hero = duel.spawn(swordsman("hero"));
        duel.spawn(postAt("post", 0));
        const auto before = neededPart(*duel, hero, rotorPose(-90));
        auto after = neededPart(*duel, hero, rotorPose(0));
        for (Transform& bone : after) bone.scale = {kNaN, 0, 1e30F};
        must(duel->lendPoses(0, std::array{LentPose{hero, {}, 0, before, kLow, kHigh}}));
        must(duel->open(hero, {.hitboxes = "slash"}));
        must(duel->lendPoses(0.1, std::array{LentPose{hero, {}, 0, after, kLow, kHigh}}));
        duel.step(0.1);
        EXPECT_NEAR(duel.only(EventKind::hit).t, sweepTouchesPostAt(0), kSweepBand) << beat;
        EXPECT_EQ(duel.events().size(), 1);
    }
}

TEST_F(Lending, ASoundTargetGivesNoWarning) {
    swingThrough(loan(arena.spawn(swordsman("ahead", {0, 0, 1.5})), 180, {0, 0, 1.5}));
    EXPECT_EQ(arena.only(EventKind::hit).hurtbox, "arm");
    EXPECT_TRUE(arena.events(EventKind::warning).empty());
}

TEST_F(Lending, WarnsOfANaNThatABladeComesNear) {
    const ActorId ahead = arena.spawn(swordsman("ahead", {0, 0, 1.5}));
    lend(0, loan(ahead, 180, {0, 0, 1.5}));
    arena.spawn(postAt("post", -90));
    must(arena->open(attacker, {.hitboxes = "slash"}));
    lend(0, loan(attacker, -90));
    arena.step(0.1);
    const LentPose broken = loan(ahead, 180, {0, 0, 1.5});
    kept.back()[1].rotation.y = kNaN;
    lend(0.2, broken);
    lend(0.2, loan(attacker, 10));
    arena.step(0.1);
    const Event warning = arena.events(EventKind::warning).back();
    EXPECT_EQ(warning.actor, ahead);
    EXPECT_NE(warning.message.find("NaN"), std::string::npos);
    const std::vector<std::byte> bytes = snapshotOf(*arena);
    EXPECT_TRUE(arena->restore(bytes));
}

TEST_F(Lending, WarnsOfANaNUnderABlade) {
    lend(0, loan(attacker, -90));
    must(arena->open(attacker, {.hitboxes = "slash"}));
    const LentPose broken = loan(attacker, 0);
    kept.back()[2].translation.x = kNaN;
    lend(0.1, broken);
    arena.step(0.1);
    EXPECT_EQ(arena.only(EventKind::warning).actor, attacker);
}

TEST_F(Lending, WarnsOfANaNUnderABladeThatIsNotScreened) {
    CombatDef kit = armedKit(0);
    for (auto& [name, weapon] : kit.weapons) {
        for (auto& [row, hitboxes] : weapon.hitboxes) hitboxes.clash = true;
    }
    Arena duel(kit);
    const ActorId hero = duel.spawn(swordsman("hero"));
    const auto sound = neededPart(*duel, hero, rotorPose(-90));
    auto broken = neededPart(*duel, hero, rotorPose(0));
    broken[2].translation.x = kNaN;
    must(duel->lendPoses(0, std::array{LentPose{hero, {}, 0, sound, kLow, kHigh}}));
    must(duel->open(hero, {.hitboxes = "slash"}));
    must(duel->lendPoses(0.1, std::array{LentPose{hero, {}, 0, broken, kLow, kHigh}}));
    duel.step(0.1);
    EXPECT_EQ(duel.only(EventKind::warning).actor, hero);
}

TEST_F(Lending, WarnsOnceOfANaNThatItHasToCopy) {
    const LentPose broken = loan(attacker, 0);
    kept.back()[2].translation.x = kNaN;
    lend(0.1, broken);
    for (int step = 0; step < 5; ++step) arena.step(0.1);
    EXPECT_EQ(arena.only(EventKind::warning).actor, attacker);
}

TEST_F(Lending, DoesNotWarnOfAnActorThatHasBeenRemoved) {
    const LentPose broken = loan(attacker, 0);
    kept.back()[2].translation.x = kNaN;
    lend(0.1, broken);
    arena.step(0.1);
    arena.step(0.1);  // This copies it, and the next would warn.
    must(arena->remove(attacker));
    arena.step(0.1);
    EXPECT_TRUE(arena.events(EventKind::warning).empty());
}

TEST_F(Lending, WarnsOfALimbOutsideItsBox) {
    LentPose ahead = loan(arena.spawn(swordsman("ahead", {0, 0, 1.5})), 180, {0, 0, 1.5});
    ahead.low.z = -0.3F;
    swingThrough(ahead);
    EXPECT_EQ(arena.only(EventKind::warning).actor, ahead.actor);
}

TEST_F(Lending, NamesTheFaultyPoseAndLeavesItOut) {
    const ActorId other = arena.spawn(swordsman("other"));
    ActorDef def = swordsman("walker");
    def.movement = Movement::walking;
    const ActorId walker = arena.spawn(def);
    // Twice, so that the next loan of each is a routine one.
    for (const double time : {0.1, 0.2}) {
        must(arena->lendPoses(time, std::array{loan(attacker, 0), loan(other, 0)}));
        arena.step(0.1);
    }
    const auto refusal = [&](auto spoil) {
        std::array poses{loan(attacker, 0, {3, 0, 0}), loan(other, 0, {7, 0, 0})};
        spoil(poses[1]);
        return arena->lendPoses(0.3, poses).message;
    };
    EXPECT_TRUE(refusal([](LentPose& p) { p.at.x = kNaN; }).starts_with("pose 1: at is nan"));
    EXPECT_TRUE(refusal([](LentPose& p) { p.yaw = kNaN; }).starts_with("pose 1: yaw is nan"));
    EXPECT_TRUE(refusal([](LentPose& p) { p.low.y = kNaN; }).starts_with("pose 1: low is nan"));
    EXPECT_EQ(refusal([](LentPose& p) { p.high.y = -1; }), "pose 1: high may not be below low");
    EXPECT_EQ(refusal([](LentPose& p) { p.bones = p.bones.first(2); }),
              "pose 1: the pose has 2 bones, but neededBones lists 4 for rig \"rotor\"");
    EXPECT_NE(refusal([](LentPose& p) { ++p.actor.generation; }).find("stale"), std::string::npos);
    EXPECT_NE(refusal([](LentPose& p) { p.actor.index = 99; }).find("stale"), std::string::npos);
    EXPECT_NE(refusal([&](LentPose& p) { p.actor = walker; }).find("Movement::host"),
              std::string::npos);
    EXPECT_NE(arena->lendPoses(0.1, std::array{loan(other, 0)}).message.find("before"),
              std::string::npos);
    arena.step(0.1);
    EXPECT_EQ(must(arena->state(attacker)).at.x, 3);
    EXPECT_EQ(must(arena->state(other)).at.x, 0);
}

TEST_F(Lending, TakesThePosesAfterAFaultyOneToo) {
    const ActorId first = arena.spawn(swordsman("first"));
    const ActorId second = arena.spawn(swordsman("second"));
    // The first frame goes the long way, and the later ones are routine.
    for (const double frame : {1, 2, 3}) {
        const Status status = arena->lendPoses(
            frame / 10, std::array{loan(first, 0, {kNaN, 0, 0}), loan(second, 0, {0, kNaN, 0}),
                                   loan(attacker, 0, {frame, 0, 0})});
        EXPECT_TRUE(status.message.starts_with("pose 0: at is nan")) << status.message;
        arena.step(0.1);
        EXPECT_EQ(must(arena->state(attacker)).at.x, frame);
        EXPECT_EQ(must(arena->state(first)).at.x, 0);
    }
}

TEST_F(Lending, ALoanIsNotReadAfterItsSecondStepEvenIfNoBeatHasRun) {
    constexpr std::size_t kPage = 4096;
    void* page = mmap(nullptr, kPage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ASSERT_NE(page, MAP_FAILED);
    LentPose pose = loan(attacker, 0);
    std::memcpy(page, pose.bones.data(), pose.bones.size_bytes());
    pose.bones = {static_cast<const Transform*>(page), pose.bones.size()};
    arena.step(0.1);
    lend(0.05, pose);
    must(arena->setPose(attacker, 0.1, rotorPose(0)));
    arena.step(0);
    arena.step(0);
    ASSERT_EQ(mprotect(page, kPage, PROT_NONE), 0);

    arena.spawn(postAt("post", 0));
    must(arena->open(attacker, {.hitboxes = "slash"}));
    arena.step(0.1);
    EXPECT_EQ(arena.events(EventKind::hit).size(), 1);
    munmap(page, kPage);
}

struct Habits {
    double beat = 0;
    bool uneven = false;
    /// The shares of actors that, in a frame, get no pose, and get theirs by setPose.
    double skipped = 0, copied = 0;
    bool rewinds = false;
    bool restores = false;
    double steady = 0;  ///< The share that keep their heading.
};

/// A seeded mêlée, given to one world on loan and to another by place and setPose.
class Crowd : public testing::TestWithParam<Habits> {
protected:
    static constexpr int kActors = 24;

    double between(double low, double high) {
        return low + (high - low) * std::ldexp(static_cast<double>(dice()), -32);
    }
    bool chance(double share) { return between(0, 1) < share; }

    void spawn(int i) {
        at[i] = {between(-3, 3), 0, between(-3, 3)};
        ActorDef def = swordsman(std::to_string(spawned++), at[i]);
        def.scale = static_cast<float>(between(0.7, 1.3));
        ids[i] = lender.spawn(def);
        ASSERT_EQ(copier.spawn(def), ids[i]);
    }

    void giveInputs(int i, double dt) {
        const double time = lender->now() + between(0, dt);
        const bool toggles = chance(0.08);
        const bool delays = GetParam().rewinds && lender->now() > 0.5 && chance(0.01);
        WindowId opened;
        for (Arena* arena : {&lender, &copier}) {
            if (toggles && !windows[i].actor)
                opened = must((*arena)->open(ids[i], {.hitboxes = "slash"}, time));
            if (toggles && windows[i].actor) must((*arena)->close(windows[i], time));
            if (delays) must((*arena)->setViewDelay(ids[i], 0.1));
        }
        if (toggles) windows[i] = opened;
    }

    void giveFrame(double end, std::array<std::vector<Transform>, kActors>& buffer) {
        std::vector<LentPose> loans;
        for (int i = 0; i < kActors; ++i) {
            if (chance(GetParam().skipped)) continue;
            at[i] = {at[i].x + between(-0.1, 0.1), 0, at[i].z + between(-0.1, 0.1)};
            yaw[i] += chance(GetParam().steady) ? 0 : between(-10, 20);
            const std::vector<Transform> pose = rotorPose(arm[i] += between(-10, 40));
            const bool placeCut = chance(0.02), poseCut = chance(0.02);
            const bool copied = chance(GetParam().copied);
            for (Arena* arena : {&copier, &lender}) {
                if (arena == &lender && !copied) continue;
                must((*arena)->place(ids[i], end, at[i], yaw[i], placeCut));
                must((*arena)->setPose(ids[i], end, pose, {.cut = poseCut}));
            }
            if (copied) continue;
            buffer[i] = neededPart(*lender, ids[i], pose);
            const float wider = chance(0.1) ? 0.2F : 0;
            loans.push_back({ids[i],
                             at[i],
                             yaw[i],
                             buffer[i],
                             kLow,
                             {kHigh.x + wider, kHigh.y, kHigh.z},
                             placeCut,
                             poseCut});
        }
        must(lender->lendPoses(end, loans));
    }

    std::mt19937 dice;
    Arena lender{armedKit(GetParam().beat)};
    Arena copier{armedKit(GetParam().beat)};
    int spawned = 0;
    std::array<ActorId, kActors> ids{};
    std::array<WindowId, kActors> windows{};
    std::array<Position, kActors> at{};
    std::array<double, kActors> yaw{}, arm{};
};

TEST_P(Crowd, FightsAsWithCopiedPoses) {
    for (int i = 0; i < kActors; ++i) spawn(i);
    std::array<std::array<std::vector<Transform>, kActors>, 2> buffers;
    for (int frame = 0; frame < 300; ++frame) {
        // What was lent two steps ago is the host's again, and it spoils it.
        auto& buffer = buffers[frame % 2];
        for (auto& bones : buffer) std::ranges::fill(bones, Transform{{kNaN, kNaN, kNaN, kNaN}});
        if (GetParam().restores && frame % 7 == 6) {
            const std::vector<std::byte> bytes = snapshotOf(*lender);
            must(lender->restore(bytes));
        }
        if (frame % 20 == 19) {
            const int i = frame % kActors;
            for (Arena* arena : {&lender, &copier}) must((*arena)->remove(ids[i]));
            windows[i] = {};
            spawn(i);
        }
        const double dt = GetParam().uneven ? between(0.005, 0.04) : 1.0 / 60;
        for (int i = 0; i < kActors; ++i) giveInputs(i, dt);
        giveFrame(lender->now() + dt, buffer);
        lender.step(dt);
        copier.step(dt);
        ASSERT_EQ(lender->hash(), copier->hash()) << "frame " << frame;
    }
    EXPECT_GT(lender.events(EventKind::hit).size(), 200);
}

INSTANTIATE_TEST_SUITE_P(Lending, Crowd,
                         testing::Values(Habits{}, Habits{.uneven = true}, Habits{.beat = 60},
                                         Habits{.beat = 25, .uneven = true}, Habits{.skipped = 0.3},
                                         Habits{.copied = 0.3}, Habits{.rewinds = true},
                                         Habits{.restores = true}, Habits{.steady = 0.8},
                                         Habits{60, true, 0.2, 0.2, true, true, 0.8}),
                         [](const auto& habits) { return std::to_string(habits.index); });

}  // namespace
}  // namespace riposte::support
