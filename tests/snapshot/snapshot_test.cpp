#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>

#include "snapshot/brawl.h"
#include "support/flaky_allocator.h"
#include "support/rotor.h"

namespace riposte::brawl {
namespace {

using Bytes = std::vector<std::byte>;

constexpr const char* kFixture = RIPOSTE_SOURCE_DIR "/tests/snapshot/fixtures/version-1.snapshot";

// The header, as docs/snapshots.md gives it.
constexpr std::size_t kVersionAt = 8, kLengthAt = 12, kChecksumAt = 20, kChecksummedFrom = 28;

void put(Bytes& bytes, std::size_t at, std::uint64_t value, std::size_t size = 8) {
    for (std::size_t i = 0; i < size && at + i < bytes.size(); ++i)
        bytes[at + i] = static_cast<std::byte>(value >> 8 * i);
}

void mend(Bytes& bytes) {
    put(bytes, kLengthAt, bytes.size());
    std::uint64_t sum = bytes.size() - kChecksummedFrom;
    for (std::size_t at = kChecksummedFrom; at < bytes.size();) {
        const std::size_t size = bytes.size() - at >= 8 ? 8 : 1;
        for (std::size_t i = 0; i < size; ++i)
            sum ^= static_cast<std::uint64_t>(bytes[at++]) << 8 * i;
        sum *= 0x9e3779b97f4a7c15;
        sum ^= sum >> 32;
    }
    put(bytes, kChecksumAt, sum);
}

/// A small brawl in mid-round, with every kind of input waiting.
World busyWorld(std::uint64_t seed = 1, const WorldDef& def = {}) {
    World world = newWorld(def);
    Brawl brawl({.seed = seed, .fighters = 6, .hz = 144});
    while (world.now() < 2.3) brawl.step(world);
    brawl.askForEverything(world);
    return world;
}

testing::AssertionResult refused(const Status& status, const std::string& cause) {
    if (status.code == ErrorCode::badFile && status.message.find(cause) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no `" << cause << "` in `" << status.message << "`";
}

/// A world that is offered bad snapshots, and a twin that is not.
class Refusal : public testing::Test {
protected:
    void TearDown() override {
        EXPECT_TRUE(snapshotOf(world) == snapshotOf(twin_));
        EXPECT_EQ(world.events().size(), twin_.events().size());
        EXPECT_TRUE(world.step(1) && twin_.step(1));
        EXPECT_EQ(world.hash(), twin_.hash());
    }

    World world = busyWorld(2);
    Bytes good = snapshotOf(busyWorld(1));

private:
    World twin_ = busyWorld(2);
};

TEST_F(Refusal, OfEveryTruncation) {
    for (std::size_t size = 0; size < good.size(); ++size)
        ASSERT_TRUE(refused(world.restore(std::span(good).first(size)), "truncated")) << size;
}

TEST_F(Refusal, OfTruncationsWhoseHeaderIsMended) {
    for (std::size_t size = 36; size < good.size(); size += 7) {
        Bytes cut(good.begin(), good.begin() + static_cast<std::ptrdiff_t>(size));
        mend(cut);
        ASSERT_TRUE(refused(world.restore(cut), "damaged")) << size;
    }
}

TEST_F(Refusal, OfAFlippedBitInAnyByte) {
    for (std::size_t bit = 0; bit < 8 * good.size(); bit += bit < 512 ? 1 : 7) {
        good[bit / 8] ^= std::byte{1} << bit % 8;
        ASSERT_EQ(world.restore(good).code, ErrorCode::badFile) << bit;
        good[bit / 8] ^= std::byte{1} << bit % 8;
    }
}

TEST_F(Refusal, OfWhatIsNotASnapshot) {
    for (const std::string_view text : {"x", "format = 1\n[rig.knight]\nmodel = \"Knight.glb\"\n"})
        EXPECT_TRUE(
            refused(world.restore(std::as_bytes(std::span(text))), "not a Riposte snapshot"));
}

TEST_F(Refusal, OfANewerVersion) {
    put(good, kVersionAt, 3, 4);
    EXPECT_TRUE(refused(world.restore(good), "version 3, newer than this release"));
}

TEST_F(Refusal, OfAnotherLibrarys) {
    CombatDef other = kit();
    other.weapons["sword"].damage["tip"].amount += 1;
    const World foreign = *World::create(*Library::build(other));
    EXPECT_TRUE(refused(world.restore(snapshotOf(foreign)), "another library"));
}

TEST(Restore, ChangesNothingWhereverMemoryRunsOut) {
    World source = busyWorld(1);
    const Bytes snapshot = snapshotOf(source);
    support::FlakyAllocator allocator;
    {
        World world = busyWorld(2, {.allocator = &allocator});
        const Bytes before = snapshotOf(world);
        int failures = 0;
        for (;; ++failures) {
            allocator.refuseAfter(failures);
            const Status status = world.restore(snapshot);
            if (status) break;
            ASSERT_EQ(status.code, ErrorCode::outOfMemory) << status.message;
            ASSERT_TRUE(snapshotOf(world) == before) << failures;
        }
        EXPECT_GT(failures, 20);
        EXPECT_FALSE(allocator.hasRefused()) << "a failure went unreported";
        allocator.refuseNone();
        ASSERT_TRUE(world.step(1) && source.step(1));
        EXPECT_EQ(world.hash(), source.hash());
    }
    EXPECT_EQ(allocator.liveBlocks(), 0U);
}

TEST(Save, AllocatesNothing) {
    support::FlakyAllocator allocator;
    const World world = busyWorld(1, {.allocator = &allocator});
    const int before = allocator.calls();
    snapshotOf(world);
    EXPECT_EQ(allocator.calls(), before);
}

TEST(Save, LeavesTooSmallABufferUntouchedAndTakesALargerOne) {
    const World world = busyWorld();
    const std::size_t size = world.snapshotSize();
    Bytes buffer(size + 9, std::byte{7});
    const Status small = world.save(std::span(buffer).first(size - 1)).status();
    EXPECT_EQ(small.code, ErrorCode::limit);
    EXPECT_NE(small.message.find(std::to_string(size)), std::string::npos);
    EXPECT_TRUE(buffer == Bytes(size + 9, std::byte{7}));
    EXPECT_EQ(*world.save(buffer), size);
    EXPECT_EQ(buffer[size], std::byte{7});
    EXPECT_TRUE(newWorld().restore(buffer));
}

TEST(Restore, InMidSwingTheHitComesWhenItShouldAndHandlesHold) {
    const Library rotors = *Library::build(support::rotorKit());
    World first = *World::create(rotors, {.settings = WorldSettings{.beat = 100}});
    const ActorId gone = *first.spawn({.key = "gone", .rig = "post", .at = {9, 0, 0}});
    const ActorId ann =
        *first.spawn({.key = "ann", .rig = "rotor", .weapons = {{"right", "sword"}}});
    const ActorId bob =
        *first.spawn({.key = "bob", .rig = "post", .at = {0, 0, 1.2}, .health = 50});
    const WindowId armor = *first.open(bob, {.kind = WindowKind::armor});
    const PieceId wall = *first.addPiece({.at = {20, 0, 0}, .size = {1, 1, 1}});
    ASSERT_TRUE(first.remove(gone) && first.start(ann, "slash") && first.step(0.055));

    // Another Library object with the same data, and other settings, which the snapshot replaces.
    World world = *World::create(*Library::build(support::rotorKit()));
    ASSERT_TRUE(world.spawn({.key = "stranger", .rig = "post"}) && world.step(3));
    ASSERT_TRUE(world.restore(snapshotOf(first)));
    EXPECT_TRUE(world.events().empty());
    EXPECT_EQ(world.now(), 0.055);
    EXPECT_EQ(world.simulated(), 0.05);
    EXPECT_FALSE(world.find("stranger") || world.contains(gone));
    EXPECT_TRUE(world.close(armor) && world.removePiece(wall));
    const ActorDef late{.key = "late", .rig = "post", .at = {9, 0, 0}};
    EXPECT_TRUE(*world.spawn(late) == *first.spawn(late));
    EXPECT_FALSE(world.contains(gone));

    ASSERT_TRUE(world.step(0.025));
    ASSERT_EQ(world.events().size(), 1U);
    EXPECT_TRUE(world.events()[0].actor == ann && world.events()[0].target == bob);
    EXPECT_NEAR(world.events()[0].t, support::sweepTouchesPostAt(0), support::kSweepBand);
    EXPECT_EQ(world.state(bob)->health, 40);
}

TEST(Restore, KeepsValuesAtTheLimitsOfEachCall) {
    World world = newWorld();
    const ActorId id = *world.spawn({.key = std::string(63, '\xff'),
                                     .rig = "rotor",
                                     .at = {-1e9, 1e9, -1e9},
                                     .scale = 0.001F,
                                     .health = 1e12,
                                     .team = INT32_MIN,
                                     .viewDelay = 1e8,
                                     .idlePhase = 86'400});
    const ActorId bare = *world.spawn({.key = "bare", .rig = "post", .scale = 1000});
    ASSERT_TRUE(world.place(id, 1 / kTicksPerSecond, {1e9, -1e9, 1e9}, 1e9));
    ASSERT_TRUE(world.setPose(bare, -1e8, {}) && world.setPose(bare, 1e8, {}));
    ASSERT_TRUE(world.start(id, "roll", {}, {.hostClock = true}));
    ASSERT_TRUE(world.setPlayback(id, 86'400, 0) && world.cancel(id, 1e8));
    ASSERT_TRUE(world.addPiece({.at = {1e9, 0, 0}, .yaw = -1e9, .size = {1e5, 1e-30F, 1}}, 1e8));
    for (const double step : {0.0, 0.02, 0.02}) {
        ASSERT_TRUE(world.step(step));
        World copy = newWorld();
        const Status status = copy.restore(snapshotOf(world));
        ASSERT_TRUE(status) << status.message;
        EXPECT_EQ(copy.hash(), world.hash());
    }
}

void exercise(World& world) {
    for (int step = 0; step < 4; ++step) {
        for (const ActorId actor : world.actors()) {
            std::array<Transform, 4> pose;
            (void)world.state(actor);
            (void)world.lockPoint(actor);
            (void)world.readPose(actor, world.now() - 0.1, pose);
            (void)world.open(actor, {.hitboxes = "slash"});
            (void)world.start(actor, "charge");
        }
        (void)world.actorsNeedingPoses(0.1);
        ASSERT_TRUE(world.step(0.11));
    }
    snapshotOf(world);
}

// Most of its worth is under the sanitizers. RIPOSTE_CORRUPTIONS=N tries N in place of 1,500.
TEST(Restore, WhatItAcceptsOfACorruptSnapshotCanBeStepped) {
    const char* asked = std::getenv("RIPOSTE_CORRUPTIONS");
    const int rounds = asked ? std::atoi(asked) : 1500;
    World world = newWorld();
    Bytes good;
    int accepted = 0;
    for (int round = 0; round < rounds; ++round) {
        if (round % 100 == 0) good = snapshotOf(busyWorld(static_cast<std::uint64_t>(round)));
        Dice dice(static_cast<std::uint64_t>(round));
        Bytes bad = good;
        for (std::size_t changes = 1 + dice.below(2); changes > 0; --changes) {
            const std::size_t at = 36 + dice.below(bad.size() - 36);
            const auto old = static_cast<std::uint64_t>(bad[at]);
            const std::array<std::uint64_t, 7> values{
                0, 1, old + 1, old - 1, old ^ 1U << dice.below(8), dice.next(), UINT64_MAX};
            put(bad, at, values[dice.below(values.size())], dice.oneIn(4) ? 8 : 1);
        }
        mend(bad);
        const Status status = world.restore(bad);
        if (status) {
            ++accepted;
            exercise(world);
        }
        ASSERT_TRUE(status || refused(status, "damaged")) << round;
    }
    EXPECT_GT(accepted, rounds / 10);
    EXPECT_LT(accepted, rounds * 9 / 10);
}

TEST(Version1, StillOpens) {
    std::ifstream file(kFixture, std::ios::binary);
    const std::string stored(std::istreambuf_iterator<char>(file), {});
    World world = newWorld();
    const Status status = world.restore(std::as_bytes(std::span(stored)));
    ASSERT_TRUE(status) << status.message;
    EXPECT_DOUBLE_EQ(world.now(), 332.0 / 144);
    EXPECT_EQ(world.actors().size(), 6U);
    EXPECT_EQ(world.state(world.find("f05"))->rig, "slow_rotor");
    EXPECT_EQ(world.state(world.find("f05"))->userData, std::uint64_t{5} << 40);
    // Golden: the hash of the world that was saved.
    EXPECT_EQ(world.hash(), 0x8aa3ee218c1a501eU);
    ASSERT_TRUE(world.step(2));
    EXPECT_GT(world.events().size(), 10U);
}

TEST(Version2, StillOpens) {
    std::ifstream file(RIPOSTE_SOURCE_DIR "/tests/snapshot/fixtures/version-2.snapshot",
                       std::ios::binary);
    const std::string stored(std::istreambuf_iterator<char>(file), {});
    World world = newWorld();
    const Status status = world.restore(std::as_bytes(std::span(stored)));
    ASSERT_TRUE(status) << status.message;
    // Golden: the hash of the world that was saved.
    EXPECT_EQ(world.hash(), 0xe3f4e4d1dadf190bU);
    ASSERT_TRUE(world.step(2));
}

// For when a release has a new version. Never write over an older version's file.
TEST(Version1, DISABLED_Write) {
    const World world = busyWorld();
    const Bytes bytes = snapshotOf(world);
    std::ofstream("new.snapshot", std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    std::printf("wrote new.snapshot, whose hash is 0x%016llx\n",
                static_cast<unsigned long long>(world.hash()));
}

TEST(Fingerprint, FollowsTheValuesAndNothingElse) {
    const auto after = [](void (*change)(CombatDef&)) {
        CombatDef def = kit();
        change(def);
        const Result<Library> built = Library::build(std::move(def));
        EXPECT_TRUE(built) << built.status().message;
        return built ? built->fingerprint() : 0;
    };
    const std::uint64_t plain = library().fingerprint();
    EXPECT_EQ(after([](CombatDef& d) { d.rigs["post"].body.radius = 0.35F; }), plain);
    EXPECT_EQ(after([](CombatDef& d) { d.actions["roll"].cost = -0.0; }), plain);
    EXPECT_EQ(after([](CombatDef& d) {
                  d.rigs["rotor"].model = std::make_shared<Model>(*d.rigs["rotor"].model);
              }),
              plain);
    for (void (*change)(CombatDef&) : std::initializer_list<void (*)(CombatDef&)>{
             [](CombatDef& d) { d.world.apply.launch = false; },
             [](CombatDef& d) { d.limits.maxOrigin = 2; },
             [](CombatDef& d) { d.rigs["pole"] = d.rigs.extract("post").mapped(); },
             [](CombatDef& d) { d.actions["slash"].tie = 4; },
             [](CombatDef& d) { d.actions["parry"].windows[0].from = 0; },
             [](CombatDef& d) { std::swap(d.actions["roll"].tags, d.actions["roll"].blockedBy); },
             [](CombatDef& d) { d.rigs["rotor"].hurtboxes[2].data["vital"] = 1.0; },
             [](CombatDef& d) { d.weapons["sword"].moveset["low"]["light"] = "roll"; },
             [](CombatDef& d) { d.meshes["ramp"].triangles[1][2] = 0; },
             [](CombatDef& d) {
                 Model model = *d.rigs["rotor"].model;
                 model.clips.back().channels[0].values.back() += 1e-6F;
                 d.rigs["rotor"].model = std::make_shared<Model>(std::move(model));
             }}) {
        EXPECT_NE(after(change), plain);
    }
}

}  // namespace
}  // namespace riposte::brawl
