// Queries, locks, lunges and camera shakes. An eye is 1.6 m up; a body's segment runs from 0.35 m
// to 1.45 m, with a radius of 0.35 m.
#include <array>
#include <cmath>
#include <functional>
#include <numbers>

#include "fight.h"

namespace riposte::support {
namespace {

ActorId foe(Fight& f, const std::string& key, Position at) {
    return f.add({.key = key,
                  .rig = "post",
                  .at = at,
                  .movement = Movement::kinematic,
                  .tags = {"Foe.Orc"}});
}

TargetingDef foes(ShapeDef shape = {.radius = 3}) {
    return {.shape = shape, .range = 10, .tag = "Foe"};
}

std::string matches(Fight& f, const TargetingDef& def, const QueryOptions& options = {}) {
    std::array<TargetMatch, 8> found;
    const std::size_t count = *f.query(f.find("me"), def, found, options);
    std::string keys;
    for (std::size_t i = 0; i < count; ++i) keys += f.of(found[i].actor).key;
    return keys;
}

/// Whether the shape meets a body 1 cm inside `edge`, and not one 1 cm further `out`.
void expectEdge(const ShapeDef& shape, Position edge, Vec3 out) {
    Fight f(kit());
    f.add({.key = "me", .rig = "post", .tags = {"Foe"}});
    for (const double by : {-0.01, 0.01})
        foe(f, by < 0 ? "in" : "out",
            {edge.x + by * out.x, edge.y + by * out.y, edge.z + by * out.z});
    EXPECT_EQ(matches(f, foes(shape)), "in") << edge.x << ", " << edge.y << ", " << edge.z;
}

TEST(Queries, CastASphere) {
    expectEdge({.radius = 1}, {1.35, 1, 5}, {1, 0, 0});
    expectEdge({.radius = 1}, {0, 1, 11.35}, {0, 0, 1});
    expectEdge({.radius = 1}, {0, 1, -1.35}, {0, 0, -1});
}

TEST(Queries, CastAnUprightCapsuleWhoseHalfHeightIncludesItsCaps) {
    const ShapeDef capsule{.kind = ShapeKind::capsule, .radius = 0.5F, .halfHeight = 2};
    expectEdge(capsule, {0, 3.6, 5}, {0, 1, 0});
    expectEdge(capsule, {-0.85, 2, 5}, {-1, 0, 0});
}

TEST(Queries, CastATurnedBox) {
    ShapeDef box{.kind = ShapeKind::box, .halfSize = {1, 0.5F, 1}};
    expectEdge(box, {1.35, 1, 5}, {1, 0, 0});
    expectEdge(box, {0, 2.1, 5}, {0, 1, 0});
    box.rotation = rotationFromDegrees({0, 45, 0});
    expectEdge(box, {std::numbers::sqrt2 + 0.35, 1, 5}, {1, 0, 0});
    expectEdge(box, {0, 1, 10.35 + std::numbers::sqrt2}, {0, 0, 1});
}

TEST(Queries, FilterByIgnoreListLayerAndEndsAndCountPastTheBuffer) {
    Fight f(kit());
    const ActorId me = f.add({.key = "me", .rig = "post"});
    const std::array ignored{foe(f, "a", {0, 0, 2})};
    foe(f, "b", {0, 0, 4});
    foe(f, "c", {20, 0, 0});
    f.add({.key = "d", .rig = "post", .at = {0, 0, 6}, .layer = "ghost", .tags = {"Foe"}});
    EXPECT_EQ(matches(f, foes()), "ab");
    EXPECT_EQ(matches(f, foes(), {.ignore = ignored}), "b");
    EXPECT_EQ(matches(f, foes(), {.start = Position{15, 1, 0}, .end = Position{25, 1, 0}}), "c");
    TargetingDef both = foes();
    both.layers = {"ghost", "pawn"};
    EXPECT_EQ(matches(f, both), "abd");
    std::array<TargetMatch, 1> best;
    EXPECT_EQ(*f.query(me, both, best), 3U);
    EXPECT_EQ(best[0].actor, ignored[0]);
}

// Both centres are level with the eye. One is 45° off the aim and 2.91 m away, one ahead at 5.05 m.
TEST(Queries, WeighTheAngleOffTheAim) {
    Fight f(kit());
    const ActorId me = f.add({.key = "me", .rig = "post"});
    foe(f, "n", {2, 0.7, 2});
    foe(f, "a", {0, 0.7, 5});
    TargetingDef def = foes();
    EXPECT_EQ(matches(f, def), "na");
    def.angleWeight = 0.1F;
    std::array<TargetMatch, 2> found;
    ASSERT_EQ(*f.query(me, def, found), 2U);
    EXPECT_NEAR(found[0].score, std::hypot(5, 0.7), 0.005);
    EXPECT_NEAR(found[1].score, std::hypot(2, 0.7, 2) + 4.5, 0.005);
}

TEST(Queries, ThatAreInvalidNameTheFieldAndTheValue) {
    struct Fault {
        const char* words;
        std::function<void(TargetingDef&, QueryOptions&)> make;
    };
    const std::array<ActorId, 9> nine{};
    using Def = TargetingDef;
    using Options = QueryOptions;
    const std::vector<Fault> faults{
        {"sphere is -2", [](Def& d, Options&) { d.shape.radius = -2; }},
        {"half height 1",
         [](Def& d, Options&) {
             d.shape = {ShapeKind::capsule, 2, 1};
         }},
        {"box is -3",
         [](Def& d, Options&) {
             d.shape = {ShapeKind::box, 0, 0, {1, -3, 1}};
         }},
        {"rotate is no rotation",
         [](Def& d, Options&) {
             d.shape = {ShapeKind::box, 0, 0, {1, 1, 1}, {0, 0, 0, 0}};
         }},
        {"shape is a line", [](Def& d, Options&) { d.shape.kind = ShapeKind::line; }},
        {"range is -4", [](Def& d, Options&) { d.range = -4; }},
        {"range is inf", [](Def& d, Options&) { d.range = INFINITY; }},
        {"tag is empty", [](Def& d, Options&) { d.tag = ""; }},
        {"tag \"Foe..Orc\"", [](Def& d, Options&) { d.tag = "Foe..Orc"; }},
        {"layers is empty", [](Def& d, Options&) { d.layers = {}; }},
        {"angle_weight is -5", [](Def& d, Options&) { d.angleWeight = -5; }},
        {"lose_range is -6", [](Def& d, Options&) { d.loseRange = -6; }},
        {"lose_hidden is -7", [](Def& d, Options&) { d.loseHidden = -7; }},
        {"start is inf",
         [](Def&, Options& o) {
             o.start = Position{INFINITY, 0, 0};
         }},
        {"end is 1e+30",
         [](Def&, Options& o) {
             o.end = Position{0, 1e30, 0};
         }},
        {"ignore has 9", [&](Def&, Options& o) { o.ignore = nine; }},
    };
    Fight f(kit());
    const ActorId me = f.add({.key = "me", .rig = "post"});
    const ActorId target = foe(f, "a", {0, 0, 2});
    f.lock(me, foes());
    for (const Fault& fault : faults) {
        TargetingDef def = foes();
        QueryOptions options;
        fault.make(def, options);
        const std::string message = f.query(me, def, {}, options).status().message;
        EXPECT_NE(message.find(fault.words), std::string::npos) << fault.words << ": " << message;
        ASSERT_TRUE(isOk(f.lock(me, def, {}, options)));
        f.runTo(f.now() + kBeat);
        EXPECT_EQ(f.all(EventKind::targetFailed).back().reason, Reason::invalid);
        EXPECT_EQ(f.all(EventKind::targetFailed).back().text, message);
    }
    EXPECT_EQ(f.of(me).lockTarget, target);
}

TEST(Locks, HoldAtPointBlankRange) {
    for (const double z : {0.7, 0.1, 0.0, -0.1}) {
        Fight f(kit());
        f.addBox({-5, 0, -1}, {5, 3, -0.5});
        const ActorId me = f.add({.key = "me", .rig = "post"});
        foe(f, "a", {0, 0, z});
        TargetingDef def = foes({.radius = 0.1F});
        def.angleWeight = 1;
        def.loseHidden = 0;
        f.lock(me, def);
        f.runTo(0.5);
        EXPECT_EQ(f.story(me), "target_started a") << z;
        EXPECT_TRUE(isNear(*f.lockPoint(me), {0, 0.9, z}));
    }
}

TEST(Locks, EndAfterAnUnbrokenSpellOutOfSight) {
    Fight f(kit());
    const ActorId me = f.add({.key = "me", .rig = "post"});
    foe(f, "a", {0, 0, 5});
    TargetingDef def = foes();
    def.loseHidden = 0.5;
    f.lock(me, def);
    const PieceDef screen{.at = {0, 1, 2}, .size = {2, 2, 0.1F}};
    f.removePiece(*f.addPiece(screen, 0.1), 0.5);
    ASSERT_TRUE(f.addPiece(screen, 0.7));
    f.runTo(2);
    EXPECT_NEAR(f.only("target_stopped a hidden").t, 1.2, 1e-9);
}

TEST(Locks, EndOutOfRangeAndAtEitherDeath) {
    const auto story = [](const std::function<void(Fight&, ActorId, ActorId)>& change) {
        Fight f(kit());
        const ActorId me = f.add({.key = "me", .rig = "post", .health = 1});
        const ActorId a = foe(f, "a", {0, 0, 5});
        TargetingDef def = foes();
        def.loseRange = 6;
        f.lock(me, def);
        f.runTo(0.1);
        change(f, me, a);
        f.runTo(1);
        EXPECT_FALSE(f.lockPoint(me));
        return f.story(me);
    };
    EXPECT_EQ(story([](Fight& f, ActorId, ActorId a) {
                  f.setVelocity(a, {0, 0, 2});
              }),
              "target_started a, target_stopped a range");
    EXPECT_EQ(story([](Fight& f, ActorId, ActorId a) { f.addTag(a, "State.Dead"); }),
              "target_started a, target_stopped a died");
    EXPECT_EQ(story([](Fight& f, ActorId me, ActorId) { f.hurt(me, 1); }),
              "target_started a, died, target_stopped a died");
}

TEST(Locks, GoRoundTheTargetsLockPointsAsTheyMove) {
    Fight f(
        kit("rig.boss = { model = 'rotor.gltf', lock_points = ['foot', 'hand'] }\n"
            "action.turn.clip = 'sweep'"));
    const ActorId me = f.add({.key = "me", .rig = "post"});
    const ActorId boss =
        f.add({.key = "b", .rig = "boss", .at = {0, 0, 5}, .scale = 2, .tags = {"Foe"}});
    f.lock(me, foes());
    f.start(boss, "turn");
    f.runTo(0.05);
    EXPECT_TRUE(isNear(*f.lockPoint(me), {0, 1.8, 5}, 0.001));
    f.nextLockPoint(me);
    f.runTo(0.15);
    EXPECT_TRUE(isNear(*f.lockPoint(me), {0.7071, 2.4, 5.7071}, 0.001));
    f.nextLockPoint(me);
    f.runTo(0.2);
    EXPECT_TRUE(isNear(*f.lockPoint(me), {0, 1.8, 5}, 0.001));
}

TEST(Lunges, AimedAtTheFloorGoLevelAlongTheFacing) {
    for (const double pitch : {-90.0, -60.0, 90.0}) {
        Fight f(kit());
        const ActorId me = f.add({.key = "me", .rig = "rotor", .yaw = 90, .pitch = pitch});
        foe(f, "a", {4, 0, 0});
        f.start(me, "lunge_punch");
        f.runTo(0.5);
        EXPECT_TRUE(isNear(f.only("lunge lunge_punch").direction, {1, 0, 0}));
        EXPECT_TRUE(isNear(f.at(me), {0.45, 0, 0}));
    }
}

TEST(Lunges, AtATargetOnTheSameSpotGoAlongTheFacing) {
    Fight f(kit());
    const ActorId me = f.add({.key = "me", .rig = "rotor", .pitch = -90});
    const ActorId a = foe(f, "a", {});
    const Lunge lunge = *f.findLunge(me);
    EXPECT_EQ(lunge.target, a);
    EXPECT_EQ(lunge.speed, 6);
    EXPECT_TRUE(isNear(lunge.direction, {0, 0, 1}));
}

TEST(Lunges, TakeTheTargetThatTheHostGives) {
    Fight f(kit());
    const ActorId me = *f.spawn({.key = "me", .rig = "rotor"});
    const ActorId ahead = foe(f, "a", {0, 0, 2.5});
    const ActorId aside = foe(f, "b", {-4, 0, 0});
    const Lunge found = *f.findLunge(me);
    EXPECT_EQ(found.target, ahead);
    EXPECT_EQ(found.speed, 11);
    f.start(me, "lunge_punch", 0, {.lungeTarget = aside});
    f.start(me, "lunge_punch", 1, {.lungeTarget = ActorId()});
    f.runTo(2);
    EXPECT_EQ(f.only("lunge lunge_punch b").speed, 14);
    EXPECT_TRUE(isNear(f.only("lunge lunge_punch b").direction, {-1, 0, 0}));
    EXPECT_EQ(f.only("lunge lunge_punch").speed, 6);
    EXPECT_TRUE(isNear(f.at(me), {0, 0, 0}));
}

TEST(Lunges, ThatWaitStrikeWhenTheHostsSlideEndsAndNeverEarly) {
    for (const double slideEnds : {0.1, 0.905}) {
        Fight f(kit("weapon.patient.lunge.wait = true"));
        const ActorId me =
            *f.spawn({.key = "me", .rig = "rotor", .weapons = {{"right", "patient"}}});
        foe(f, "a", {0, 0, 2});
        f.start(me, "lunge_punch");
        f.endSlide(me, slideEnds);
        f.runTo(2);
        const double strikes = std::max(slideEnds, 0.3);
        EXPECT_NEAR(f.only("hit lunge_punch a").t, strikes, 1e-6);
        EXPECT_NEAR(f.only("ended lunge_punch finished").t, strikes + 0.3, 1e-6);
    }
}

std::array<float, 7> axesOf(const ShakeOffset& o) {
    return {o.pitch, o.yaw, o.roll, o.forward, o.side, o.up, o.fov};
}

TEST(Shakes, ThatAreBuiltInAreSinesUnderALinearEnvelope) {
    struct Row {
        const char* name;
        double duration, in, out;
        std::array<double, 7> amplitude, hertz;
    };
    const std::array<Row, 2> table{{
        {"swing", 0.2, 0.03, 0.1, {1.2, 0.8, 0.6, 0.008, 0.005}, {18, 16, 14, 18, 16}},
        {"thud",
         0.35,
         0.01,
         0.22,
         {3, 1.8, 1.5, 0.035, 0.015, 0.02, 1.5},
         {22, 18, 16, 20, 18, 20, 18}},
    }};
    const Library library = *Library::build({});
    for (const Row& row : table) {
        for (int step = -3; step < 140; ++step) {
            const double t = step * 0.003;
            const double envelope =
                std::max(0.0, std::min({1.0, t / row.in, (row.duration - t) / row.out}));
            const auto got = axesOf(shakeOffset(*library.shake(row.name), t));
            for (std::size_t axis = 0; axis < got.size(); ++axis) {
                const double wave = std::sin(2 * std::numbers::pi * row.hertz[axis] * t);
                ASSERT_NEAR(got[axis], row.amplitude[axis] * envelope * wave, 1e-6)
                    << row.name << " " << axis << " " << t;
            }
        }
    }
}

TEST(Shakes, ScaleTheirRotationAndLocationButNotTheirFov) {
    const ShakeDef shake{.duration = 1,
                         .rotationScale = 2,
                         .locationScale = 3,
                         .roll = {1, 1},
                         .fov = {1, 1},
                         .up = {1, 1}};
    EXPECT_EQ(axesOf(shakeOffset(shake, 0.25)), (std::array<float, 7>{0, 0, 2, 0, 0, 3, 1}));
    EXPECT_EQ(axesOf(shakeOffset(shake, NAN)), (std::array<float, 7>{}));
}

// It can cross its whole range of 4 in half a cycle, easing, so by at most 0.12 in a millisecond.
TEST(Shakes, OfNoiseAreSmoothBoundedAndDifferByAxis) {
    const ShakeDef shake{.duration = 10, .wave = Wave::noise, .pitch = {2, 10}, .yaw = {2, 10}};
    float last = 0;
    double sum = 0;
    double power = 0;
    double shared = 0;
    for (int ms = 0; ms < 10'000; ++ms) {
        const ShakeOffset offset = shakeOffset(shake, ms / 1000.0);
        ASSERT_LE(std::fabs(offset.pitch), 2);
        ASSERT_NEAR(offset.pitch, last, 0.121);
        last = offset.pitch;
        sum += last;
        power += last * last;
        shared += last * offset.yaw;
    }
    EXPECT_NEAR(sum / 10'000, 0, 0.3);
    EXPECT_NEAR(power / 10'000, 4.0 / 3 * 26 / 35, 0.25);  // Of eased, uniform values.
    EXPECT_NEAR(shared / power, 0, 0.25);
}

TEST(Shakes, AreNamedToTheActingPlayerAtTheStartAHitAndAWall) {
    Fight f(kit(R"(
        shake.clang.duration = 0.1
        weapon.stiff = { base = 'sword', hitboxes.slash = { strike = [
          { length = 1, radius = 0.05 }], rebound = [{ length = 1, radius = 0.05 }] } }
        [action.loud]
        clip = 'sweep'
        windows = [{ hitboxes = 'slash' }]
        shakes = { start = 'swing', hit = 'thud', wall = 'clang' })"));
    f.addBox({1.2, 0, -5}, {2, 3, 5});
    const ActorId me = f.add({.key = "me", .rig = "rotor", .weapons = {{"right", "stiff"}}});
    const ActorId a = foe(f, "a", {0, 0, 1.2});
    f.start(me, "loud");
    f.runTo(1);
    EXPECT_EQ(f.story(me),
              "started loud, shake swing, hit loud a, shake thud, rebound loud, shake clang, "
              "ended loud rebound");
    EXPECT_EQ(f.only("shake thud").t, f.only("hit loud a").t);
    EXPECT_EQ(f.story(a), "");
}

}  // namespace
}  // namespace riposte::support
