// A call that is refused must leave no trace: the fight goes on as in a twin that never saw it.
#include <algorithm>
#include <array>
#include <limits>

#include "support/arena.h"

namespace riposte::support {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

TargetingDef anyHostile() { return {.range = 10, .tag = "Hostile"}; }

/// A slash on its way to a post, beside a rotor that the host poses and a walker.
class BadInput : public testing::Test {
protected:
    static CombatDef kit() {
        CombatDef def = rotorKit();
        def.weapons["sword"].sockets = {{.name = "tip", .at = {0, 1, 0}}};
        def.profiles["Trace"] = {};
        def.targeting["hostiles"] = anyHostile();
        return def;
    }

    void SetUp() override {
        for (Arena* each : {&twin, &arena}) {
            gone = each->spawn(postAt("gone", 180));
            must((*each)->remove(gone));
            each->run(1.0 / 30);
            attacker = each->spawn(swordsman("attacker"));
            post = each->spawn(postAt("post", 0));
            posed = each->spawn(swordsman("posed", {0, 0, 2.4}));
            walker = each->spawn(
                {.key = "walker", .rig = "post", .at = {9, 0, 0}, .movement = Movement::walking});
            must((*each)->start(attacker, "slash"));
            window = must((*each)->open(posed, {.hitboxes = "slash"}));
            must((*each)->setPose(posed, (*each)->now(), rotorPose(90)));
            each->run(1.0 / 30);
            must((*each)->setPose(posed, (*each)->now(), rotorPose(90)));
        }
    }

    void TearDown() override {
        EXPECT_EQ(arena->hash(), twin->hash());
        for (Arena* each : {&twin, &arena}) {
            must((*each)->setPose(posed, (*each)->now() + 0.5, rotorPose(200)));
            each->step(0.5);
            EXPECT_EQ(must((*each)->state(post)).health, 80) << "Both swords hit it.";
        }
        EXPECT_EQ(arena->hash(), twin->hash());
    }

    /// Each call's status, to be named by its place in the list.
    static void expectAll(ErrorCode code, std::initializer_list<Status> statuses) {
        int place = 0;
        for (const Status& status : statuses) {
            EXPECT_TRUE(status.code == code && !status.message.empty())
                << "Call " << place << (status.ok() ? " was accepted." : ": ") << status.message;
            ++place;
        }
    }

    void expectRefusedAsStale(ActorId id) {
        World& w = *arena;
        std::vector<Transform> pose = rotorPose(0);
        std::array<TargetMatch, 1> matches;
        expectAll(ErrorCode::staleHandle, {
                                              w.remove(id),
                                              w.state(id).status(),
                                              w.equip(id, "right", "sword"),
                                              w.setStance(id, "default"),
                                              w.enableHurtbox(id, "body", false),
                                              w.setViewDelay(id, 0.1),
                                              w.place(id, 1, {}, 0),
                                              w.teleport(id, {}),
                                              w.setVelocity(id, {1, 0, 0}),
                                              w.aim(id, 90, 10),
                                              w.jump(id, 5),
                                              w.setPose(id, 1, pose),
                                              w.readPose(id, w.simulated(), pose),
                                              w.jumps(id, 0, w.simulated()).status(),
                                              w.start(id, "slash"),
                                              w.press(id, "light"),
                                              w.release(id, "light"),
                                              w.cancel(id),
                                              w.setRate(id, 2),
                                              w.setPlayback(id, 0.1, 0.1),
                                              w.seek(id, 0.1),
                                              w.open(id, {.hitboxes = "slash"}).status(),
                                              w.close({id, window.serial}),
                                              w.forget(id, 1, post),
                                              w.forget(attacker, 1, id),
                                              w.registerProfile(id, "Other", {}),
                                              w.unregisterProfile(id, "Trace"),
                                              w.setProfileMesh(id, "Trace", "right"),
                                              w.clearProfiles(id),
                                              w.trace(id, "Trace", true),
                                              w.addTag(id, "Hostile"),
                                              w.removeTag(id, "Hostile"),
                                              w.tags(id).status(),
                                              w.hurt(id, 5),
                                              w.heal(id, 5),
                                              w.revive(id, 5),
                                              w.setShield(id, 5),
                                              w.restoreStamina(id, 5),
                                              w.query(id, anyHostile(), matches).status(),
                                              w.lock(id, "hostiles"),
                                              w.lock(id, anyHostile()),
                                              w.switchTarget(id, Side::left),
                                              w.nextLockPoint(id),
                                              w.unlock(id),
                                              w.lockPoint(id).status(),
                                              w.findLunge(id).status(),
                                              w.endSlide(id),
                                          });
        EXPECT_FALSE(w.contains(id));
        EXPECT_FALSE(w.hasTag(id, "Hostile"));
    }

    Arena arena{kit()};
    Arena twin{kit()};
    ActorId gone, attacker, post, posed, walker;
    WindowId window;
};

TEST_F(BadInput, TheNullHandle) { expectRefusedAsStale({}); }

TEST_F(BadInput, AHandleThatNeverWas) {
    expectRefusedAsStale({1000, 1});
    expectRefusedAsStale({0xffffffff, 0xffffffff});
    expectRefusedAsStale({post.index, post.generation + 1});
}

TEST_F(BadInput, TheHandleOfARemovedActor) { expectRefusedAsStale(gone); }

TEST_F(BadInput, WindowsAndPiecesThatAreGoneOrNeverWere) {
    WindowId closed;
    PieceId removed;
    for (Arena* each : {&twin, &arena}) {
        closed = must((*each)->open(post, {.kind = WindowKind::armor}));
        removed = must((*each)->addPiece({.at = {50, 0, 0}, .size = {1, 1, 1}}));
        must((*each)->close(closed));
        must((*each)->removePiece(removed));
        each->run(1.0 / 60);
    }
    expectAll(ErrorCode::staleHandle,
              {arena->close(closed), arena->close({}), arena->close({posed, 0}),
               arena->close({posed, window.serial + 99}), arena->removePiece(removed),
               arena->removePiece({}), arena->removePiece({removed.serial + 99})});
}

TEST_F(BadInput, PosesThatAreNotFinite) {
    for (const float bad : {kNan, kInfinity, -kInfinity}) {
        for (const Transform& bone :
             {Transform{.rotation = {0, bad, 0, 1}}, Transform{.translation = {0, 0, bad}},
              Transform{.scale = {bad, 1, 1}}, Transform{.rotation = {0, 0, 0, 0}}}) {
            // The last bone, so that a pose copied before it is checked would show.
            std::vector<Transform> pose = rotorPose(0);
            pose.back() = bone;
            expectAll(ErrorCode::invalidArgument,
                      {arena->setPose(posed, 0.2, pose), arena->setPose(attacker, 0.2, pose),
                       arena->setPose(posed, 0.2, pose, {.space = Space::model})});
        }
    }
}

TEST_F(BadInput, PosesOfTheWrongSizeOrTime) {
    const std::vector<Transform> tooFew(4);
    const std::vector<Transform> tooMany(6);
    expectAll(ErrorCode::invalidArgument,
              {arena->setPose(posed, 0.2, {}), arena->setPose(posed, 0.2, tooFew),
               arena->setPose(attacker, 0.2, tooMany), arena->setPose(post, 0.2, tooFew),
               arena->setPose(posed, arena->now() - 0.01, rotorPose(0))});
}

TEST_F(BadInput, NumbersThatAreNotFinite) {
    World& w = *arena;
    std::vector<Transform> pose = rotorPose(0);
    std::array<TargetMatch, 1> matches;
    for (const float bad : {kNan, kInfinity, -kInfinity}) {
        SCOPED_TRACE(bad);
        expectAll(
            ErrorCode::invalidArgument,
            {
                w.step(bad),
                w.setViewDelay(attacker, bad),
                w.place(post, bad, {}, 0),
                w.place(post, 0.2, {0, bad, 0}, 0),
                w.place(post, 0.2, {}, bad),
                w.teleport(post, {0, 0, bad}),
                w.setVelocity(walker, {bad, 0, 0}),
                w.aim(walker, bad, 10),
                w.aim(walker, 10, bad),
                w.jump(walker, bad),
                w.setPose(posed, bad, pose),
                w.actorsNeedingPoses(bad).status(),
                w.readPose(attacker, bad, pose),
                w.setRate(attacker, bad),
                w.setPlayback(attacker, bad, 0.1),
                w.setPlayback(attacker, 0.1, bad),
                w.seek(attacker, bad),
                w.open(posed, {.hitboxes = "slash", .multiplier = bad}).status(),
                w.open(post, {.kind = WindowKind::block, .arc = bad}).status(),
                w.registerProfile(posed, "Other", {.shape = {.radius = bad}}),
                w.hurt(post, bad),
                w.heal(post, bad),
                w.revive(post, bad),
                w.setShield(post, bad),
                w.restoreStamina(post, bad),
                w.query(posed, {.range = bad, .tag = "Hostile"}, matches).status(),
                w.query(posed, anyHostile(), matches, {.start = Position{bad, 0, 0}}).status(),
                w.addPiece({.at = {bad, 0, 0}, .size = {1, 1, 1}}).status(),
                w.addPiece({.yaw = bad, .size = {1, 1, 1}}).status(),
                w.addPiece({.size = {1, bad, 1}}).status(),
            });
    }
}

TEST_F(BadInput, TimesThatAreNotFinite) {
    World& w = *arena;
    for (const double bad : {kNan, kInfinity}) {
        SCOPED_TRACE(bad);
        expectAll(ErrorCode::invalidArgument,
                  {w.remove(post, bad), w.equip(attacker, "right", "", bad),
                   w.enableHurtbox(post, "body", false, bad), w.teleport(post, {}, bad),
                   w.start(posed, "slash", bad), w.cancel(attacker, bad),
                   w.open(posed, {.hitboxes = "slash"}, bad).status(), w.close(window, bad),
                   w.trace(posed, "Trace", true, {}, bad), w.addTag(post, "State.Dead", bad),
                   w.hurt(post, 5, {}, bad), w.lock(posed, "hostiles", bad),
                   w.addPiece({.size = {9, 9, 9}}, bad).status()});
    }
}

TEST_F(BadInput, NumbersOutOfRange) {
    expectAll(ErrorCode::invalidArgument,
              {arena->step(-0.01), arena->setRate(attacker, -1), arena->hurt(post, -1),
               arena->heal(post, -1), arena->setViewDelay(attacker, -0.1),
               arena->open(posed, {.hitboxes = "slash", .rank = -1}).status(),
               arena->addPiece({.size = {1, -1, 1}}).status()});
    const std::vector<ActorId> nine(9, walker);
    EXPECT_FALSE(arena->start(posed, "slash", {}, {.ignore = nine}).ok());
}

TEST_F(BadInput, ActorsThatCannotBe) {
    const auto spawn = [&](const ActorDef& def) { return arena->spawn(def).status(); };
    expectAll(ErrorCode::invalidArgument,
              {
                  spawn({.key = "", .rig = "post"}),
                  spawn({.key = "post", .rig = "post"}),
                  spawn({.key = "new", .rig = "post", .at = {kNan, 0, 0}}),
                  spawn({.key = "new", .rig = "post", .yaw = kInfinity}),
                  spawn({.key = "new", .rig = "post", .pitch = kNan}),
                  spawn({.key = "new", .rig = "post", .scale = 0}),
                  spawn({.key = "new", .rig = "post", .scale = kNan}),
                  spawn({.key = "new", .rig = "post", .velocity = {0, kNan, 0}}),
                  spawn({.key = "new", .rig = "post", .health = kNan}),
                  spawn({.key = "new", .rig = "post", .shield = kNan}),
                  spawn({.key = "new", .rig = "post", .stamina = kNan}),
                  spawn({.key = "new", .rig = "post", .viewDelay = kNan}),
                  spawn({.key = "new", .rig = "post", .idlePhase = kNan}),
              });
    EXPECT_FALSE(spawn({.key = std::string(64, 'k'), .rig = "post"}).ok());
    EXPECT_EQ(arena->actors().size(), 4);
}

TEST_F(BadInput, UnknownNames) {
    World& w = *arena;
    expectAll(ErrorCode::unknownName,
              {
                  w.spawn({.key = "new", .rig = "rotr"}).status(),
                  w.spawn({.key = "new", .rig = "rotor", .weapons = {{"right", "axe"}}}).status(),
                  w.equip(attacker, "right", "axe"),
                  w.enableHurtbox(post, "head", false),
                  w.start(posed, "stab"),
                  w.open(posed, {.hitboxes = "stab"}).status(),
                  w.trace(posed, "Trace", true, "stab"),
                  w.lock(posed, "friends"),
                  w.addPiece({.mesh = "wall"}).status(),
              });
    EXPECT_NE(w.start(posed, "slahs").message.find("slash"), std::string::npos)
        << "The message offers the nearest name.";
}

TEST(Handles, ANewcomerInAnOldSlotAnswersToNoOldHandle) {
    Arena arena;
    std::vector<ActorId> old;
    for (int round = 0; round < 300; ++round) {
        const ActorId id = arena.spawn(postAt("same key", 0));
        ASSERT_TRUE(id);
        ASSERT_EQ(arena->find("same key"), id);
        ASSERT_TRUE(std::ranges::none_of(old, [&](ActorId o) { return arena->contains(o); }));
        must(arena->remove(id));
        arena.run(1.0 / 60);
        ASSERT_FALSE(arena->find("same key"));
        old.push_back(id);
    }
    EXPECT_LT(old.back().index, 100) << "Slots are reused.";
}

TEST(Handles, ANewcomerInheritsNeitherInputsNorHits) {
    Arena arena;
    const ActorId attacker = arena.spawn(swordsman("attacker"));
    const ActorId first = arena.spawn(postAt("first", 0));
    must(arena->start(attacker, "hold"));
    must(arena->hurt(first, 50, {}, 0.3));
    must(arena->remove(first, 0.05));
    arena.run(0.1);
    const ActorId second = arena.spawn(postAt("second", 0));
    arena.run(0.4);

    const std::vector<Event> hits = arena.events(EventKind::hit);
    ASSERT_EQ(hits.size(), 2);
    EXPECT_EQ(hits[0].target, first);
    EXPECT_EQ(hits[1].target, second);
    EXPECT_NEAR(hits[1].t, 0.1, 1e-9);
    EXPECT_EQ(must(arena->state(second)).health, 90);
}

TEST(WorldDef, IsChecked) {
    const Library library = must(Library::build(rotorKit()));
    EXPECT_FALSE(World::create(library, {.simd = "abacus"}).ok());
    EXPECT_FALSE(World::create(library, {.settings = WorldSettings{.beat = -1}}).ok());
    EXPECT_FALSE(World::create(library, {.settings = WorldSettings{.gravity = kNan}}).ok());
    EXPECT_FALSE(World::create(library, {.history = kNan}).ok());
    EXPECT_EQ(simdPaths().back(), "scalar");
}

/// A handle whose slot a hostile post has taken, 1.2 m from a rotor and 30° off its front.
class StaleReference : public testing::Test {
protected:
    static CombatDef kit() {
        CombatDef def = rotorKit();
        def.weapons["sword"].lunge = {.speed = 2, .targetSpeed = 6, .range = 3};
        def.actions["lunge"] = {.duration = 0.1, .lunge = true};
        return def;
    }

    void SetUp() override {
        must(arena->remove(gone));
        arena.run(1.0 / 30);
        newcomer = arena.spawn(postAt("newcomer", 30));
        ASSERT_EQ(newcomer.index, gone.index);
        must(arena->addTag(newcomer, "Hostile"));
        arena.run(1.0 / 30);
    }

    Arena arena{kit()};
    ActorId rotor = arena.spawn(swordsman("rotor"));
    ActorId gone = arena.spawn(postAt("gone", 30));
    ActorId newcomer;
    std::array<ActorId, 1> ignore{gone};
};

TEST_F(StaleReference, IsNobodyToBlameForADeath) {
    must(arena->hurt(rotor, 100, gone));
    arena.run(0.1);
    EXPECT_EQ(arena.only(EventKind::died).target, ActorId());
}

TEST_F(StaleReference, IsNobodyToLungeAt) {
    must(arena->start(rotor, "lunge", {}, {.lungeTarget = gone}));
    arena.run(0.5);
    EXPECT_EQ(arena.only(EventKind::lunge).target, ActorId());
    EXPECT_EQ(arena.only(EventKind::lunge).speed, 2);

    must(arena->start(rotor, "lunge", {}, {.lungeTarget = newcomer}));
    arena.run(0.1);
    EXPECT_EQ(arena.events(EventKind::lunge).back().target, newcomer);
}

TEST_F(StaleReference, SparesNobodyFromAnActionOrAWindow) {
    must(arena->start(rotor, "slash", {}, {.ignore = ignore}));
    must(arena->open(rotor, {.hitboxes = "slash"}, {}, ignore));
    arena.run(0.25);
    EXPECT_EQ(must(arena->state(newcomer)).health, 80);
}

TEST_F(StaleReference, HidesNobodyFromAQueryOrALock) {
    const QueryOptions options{.start = Position{0.6, 1, 0}, .ignore = ignore};
    std::array<TargetMatch, 1> matches;
    ASSERT_EQ(must(arena->query(rotor, anyHostile(), matches, options)), 1);
    EXPECT_EQ(matches[0].actor, newcomer);
    must(arena->lock(rotor, anyHostile(), {}, options));
    arena.run(0.1);
    EXPECT_EQ(arena.only(EventKind::targetStarted).target, newcomer);
}

}  // namespace
}  // namespace riposte::support
