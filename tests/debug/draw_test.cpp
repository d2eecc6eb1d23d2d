// Debug drawing on the rotor, and that watching a fight changes nothing in it.
#include <algorithm>
#include <set>

#include "support/arena.h"
#include "support/flaky_allocator.h"

namespace riposte::support {
namespace {

std::vector<DebugShape> shapesOf(Arena& arena, DebugRole role) {
    std::vector<DebugShape> shapes;
    for (const DebugShape& shape : arena->debugShapes()) {
        if (shape.role == role) shapes.push_back(shape);
    }
    return shapes;
}

double lengthOf(const DebugShape& s) {
    return std::hypot(s.a.x - s.b.x, s.a.y - s.b.y, s.a.z - s.b.z);
}

/// Switches drawing on, and has a swordsman start the action.
ActorId begin(Arena& arena, const char* action = "slash") {
    arena->setDebugDraw(true);
    const ActorId actor = arena.spawn(swordsman("a"));
    must(arena->start(actor, action));
    return actor;
}

TEST(Draw, HueShowsRankAndShadeShowsGroup) {
    EXPECT_EQ(hitboxColor(0, 0), 0xff0000U);
    EXPECT_EQ(hitboxColor(2, 0), 0xffff00U);
    EXPECT_EQ(hitboxColor(2, 1), 0xbfbf00U);
    std::set<std::uint32_t> colors;
    for (int i = 0; i < 24; ++i) colors.insert(hitboxColor(i % 6, i / 6));
    EXPECT_EQ(colors.size(), 24U);
    EXPECT_TRUE(colors.contains(hitboxColor(1'000'000, -7)));
}

TEST(Draw, AHitboxStandsWhereTheLastBeatLeftIt) {
    CombatDef kit = rotorKit();
    kit.actions["slash"].windows = {{.to = 0.2, .group = 1, .rank = 2}};
    Arena arena(kit);
    const ActorId actor = begin(arena);
    arena.step(0.1);
    const auto hitboxes = shapesOf(arena, DebugRole::hitbox);
    ASSERT_EQ(hitboxes.size(), 1U);
    EXPECT_EQ(hitboxes[0].actor, actor);
    EXPECT_TRUE(isNear(hitboxes[0].a, {0, 1.2, 0.5}, 0.001));
    EXPECT_TRUE(isNear(hitboxes[0].b, {0, 1.2, 1.5}, 0.001));
    EXPECT_FLOAT_EQ(hitboxes[0].radius, 0.05F);
    EXPECT_EQ(hitboxes[0].color, hitboxColor(2, 1));
    arena.step(0.15);
    EXPECT_TRUE(shapesOf(arena, DebugRole::hitbox).empty());
}

TEST(Draw, TheTrailOfWildMotionIsOfBoundedSize) {
    CombatDef kit = rotorKit();
    Channel turns{.bone = kShoulder};
    for (int quarter = 0; quarter <= 400; ++quarter) {
        const Quat q = yawed(90.0 * quarter);
        turns.times.push_back(static_cast<float>(quarter) / 400);
        turns.values.insert(turns.values.end(), {q.x, q.y, q.z, q.w});
    }
    Model model = rotorModel();
    model.clips.push_back({"turns", {turns}});
    kit.rigs["rotor"].model = std::make_shared<Model>(model);
    kit.actions["whirl"] = {.clip = "turns", .rate = 100, .windows = {{.hitboxes = "slash"}}};
    Arena arena(kit);
    arena->setDebugDraw(true);
    ActorDef giant = swordsman("giant");
    giant.scale = 1000;
    must(arena->start(arena.spawn(giant), "whirl"));
    arena.step(1.0 / 60);
    const std::size_t lines = shapesOf(arena, DebugRole::trail).size();
    EXPECT_GT(lines, 1000U);
    EXPECT_LE(lines, 3 * 2048U);  // Each end of the blade, and the rungs.
}

TEST(Draw, TheTrailFollowsTheArcEvenInOneLongBeatAndThenFades) {
    Arena arena(rotorKitAtBeat(5));
    begin(arena);
    arena.step(0.2);
    double tipTravel = 0;
    for (const DebugShape& line : shapesOf(arena, DebugRole::trail)) {
        if (std::hypot(line.a.x, line.a.z) < 1) continue;
        EXPECT_NEAR(std::hypot((line.a.x + line.b.x) / 2, (line.a.z + line.b.z) / 2), 1.5, 0.002);
        EXPECT_NEAR(std::atan2(line.b.x, line.b.z), (line.t * 5 - 0.5) * std::numbers::pi, 0.002);
        tipTravel += lengthOf(line);
    }
    EXPECT_NEAR(tipTravel, 1.5 * std::numbers::pi, 0.003);
    arena.step(0.2);
    EXPECT_FALSE(shapesOf(arena, DebugRole::trail).empty());
    arena.step(0.4);
    EXPECT_TRUE(shapesOf(arena, DebugRole::trail).empty());
}

TEST(Draw, AStepWithoutABeatKeepsThePicture) {
    Arena arena;
    begin(arena);
    arena.step(0.05);
    const std::size_t count = arena->debugShapes().size();
    arena.step(0.001);
    EXPECT_EQ(arena->debugShapes().size(), count);
    EXPECT_EQ(shapesOf(arena, DebugRole::hitbox).size(), 1U);
    EXPECT_EQ(shapesOf(arena, DebugRole::hurtbox).size(), 1U);
    arena->setDebugDraw(false);
    arena.step(0.05);
    EXPECT_TRUE(arena->debugShapes().empty());
}

TEST(Draw, ABoxIsTwelveEdgesAndAHurtboxThatIsOffIsNone) {
    CombatDef kit = rotorKit();
    kit.rigs["ball"].hurtboxes.push_back({.name = "crate", .box = Vec3{0.1F, 0.2F, 0.4F}});
    Arena arena(kit);
    arena->setDebugDraw(true);
    must(arena->enableHurtbox(arena.spawn({.key = "b", .rig = "ball", .yaw = 30}), "ball", false));
    arena.run(0.1);
    std::multiset<long> millimetres;
    for (const DebugShape& edge : arena->debugShapes())
        millimetres.insert(std::lround(lengthOf(edge) * 1000));
    EXPECT_EQ(millimetres,
              (std::multiset<long>{200, 200, 200, 200, 400, 400, 400, 400, 800, 800, 800, 800}));
}

TEST(Draw, AGuardsCapsules) {
    Arena arena;
    arena->setDebugDraw(true);
    must(
        arena->open(arena.spawn(swordsman("a")), {.kind = WindowKind::block, .hitboxes = "slash"}));
    arena.run(0.1);
    const auto guards = shapesOf(arena, DebugRole::guard);
    ASSERT_EQ(guards.size(), 1U);
    EXPECT_TRUE(isNear(guards[0].b, {0, 1.2, 1.5}, 0.001));
    EXPECT_TRUE(shapesOf(arena, DebugRole::hitbox).empty());
}

TEST(Draw, AContactAndItsNormalAreShownHoweverLongTheStep) {
    Arena arena;
    begin(arena);
    arena.spawn(postAt("b", 0));
    arena.step(5);
    const auto contacts = shapesOf(arena, DebugRole::contact);
    ASSERT_EQ(contacts.size(), 2U);
    // The blade is asin(1/3) short of the post, so the normal is (-√8, 0, -1) / 3.
    const auto fromAxis = [](double metres) {
        return Position{-metres * std::sqrt(8) / 3, 1.2, 1.2 - metres / 3};
    };
    EXPECT_TRUE(isNear(contacts[0].a, fromAxis(0.35), 0.002));
    EXPECT_TRUE(isNear(contacts[1].b, fromAxis(0.6), 0.003));
    arena.run(0.1);
    EXPECT_TRUE(shapesOf(arena, DebugRole::contact).empty());
}

TEST(Draw, AReboundAndASpark) {
    for (const bool rebounds : {true, false}) {
        CombatDef kit = rotorKit();
        HitboxRowDef& row = kit.weapons["sword"].hitboxes["slash"];
        (rebounds ? row.rebound : row.spark) = {row.strike[0].capsule};
        Arena arena(kit);
        begin(arena);
        must(arena->addPiece({.at = {0, 1, 1.3}, .size = {4, 2, 0.2F}}));
        arena.run(0.2);
        const auto contacts = shapesOf(arena, DebugRole::contact);
        ASSERT_EQ(contacts.size(), 2U);
        const double x = -std::sqrt(1.5 * 1.5 - 1.15 * 1.15);
        EXPECT_TRUE(isNear(contacts[1].a, {x, 1.2, 1.2}, 0.003));
        EXPECT_TRUE(isNear(contacts[1].b, {x, 1.2, 0.95}, 0.004));
    }
}

TEST(Draw, ACastHasItsColoursAndLastsItsSeconds) {
    Arena arena;
    arena->setDebugDraw(true);
    const ActorId asker = arena.spawn(swordsman("a"));
    arena.spawn({.key = "b", .rig = "post", .at = {0, 0, 4}, .tags = {"Foe"}});
    TargetingDef def{.shape = {.radius = 0.5F},
                     .range = 2,
                     .tag = "Foe",
                     .draw = DrawDef{0x112233, 0x445566, 0.5}};
    must(arena->query(asker, def, {}));
    def.range = 5;
    must(arena->query(asker, def, {}));
    arena.run(0.4);
    const auto casts = shapesOf(arena, DebugRole::cast);
    ASSERT_EQ(casts.size(), 2U);
    EXPECT_EQ(casts[0].color, 0x112233U);
    EXPECT_EQ(casts[1].color, 0x445566U);
    EXPECT_TRUE(isNear(casts[1].a, {0, 1.6, 0}));
    EXPECT_TRUE(isNear(casts[1].b, {0, 1.6, 5}));
    EXPECT_EQ(casts[1].radius, 0.5F);
    arena.run(0.2);
    EXPECT_TRUE(shapesOf(arena, DebugRole::cast).empty());

    // Both ends' 12 edges, and a line from each corner.
    def.shape = {.kind = ShapeKind::box, .halfSize = {1, 1, 1}};
    must(arena->query(asker, def, {}));
    EXPECT_EQ(shapesOf(arena, DebugRole::cast).size(), 32U);
}

TEST(Draw, ALungeInsideABeatIsCastOnce) {
    CombatDef kit = rotorKit();
    kit.actions["slash"].lunge = true;
    Arena arena(kit);
    arena->setDebugDraw(true);
    must(arena->start(arena.spawn(swordsman("a")), "slash", 0.005));
    arena.run(0.1);
    const auto casts = shapesOf(arena, DebugRole::cast);
    ASSERT_EQ(casts.size(), 1U);
    EXPECT_NEAR(lengthOf(casts[0]), 5, 1e-5);
}

/// Six walkers in a ring, who lunge, clash, knock each other about and die.
void stageBrawl(Arena& arena) {
    for (int i = 0; i < 6; ++i) {
        const double angle = i * std::numbers::pi / 3;
        ActorDef def =
            swordsman("f" + std::to_string(i), {-1.6 * std::sin(angle), 0, -1.6 * std::cos(angle)});
        def.yaw = i * 60;
        def.movement = Movement::walking;
        def.health = 30;
        def.viewDelay = i % 2 * 0.1;
        const ActorId id = arena.spawn(def);
        for (int turn = 0; turn < 5; ++turn)
            must(arena->start(id, "slash", 0.07 * i + 0.61 * turn));
    }
}

CombatDef brawlKit() {
    CombatDef kit = rotorKit();
    kit.weapons["sword"].hitboxes["slash"].clash = true;
    kit.weapons["sword"].lunge = {.speed = 1, .targetSpeed = 3};
    kit.weapons["sword"].damage["slash"] = {.amount = 10, .knockback = 2, .hitStop = 0.03};
    kit.actions["slash"].lunge = true;
    kit.actions["slash"].windows = {{.from = 0.04, .to = 0.15, .rank = 1},
                                    {.from = 0.1, .to = 0.12}};
    return kit;
}

TEST(Watching, StartsAfreshAfterARestore) {
    Arena arena;
    arena->setExplain(true);
    arena.spawn(postAt("b", 0));
    begin(arena);
    arena.step(0.05);
    const std::vector<std::byte> beforeTheHit = snapshotOf(*arena);
    arena.step(0.05);
    must(arena->restore(beforeTheHit));
    EXPECT_TRUE(arena->debugShapes().empty());
    must(arena->teleport(arena->find("b"), {0, 0, 2.1}));
    arena.step(1);
    ASSERT_EQ(arena->explanations().size(), 1U);
    EXPECT_EQ(arena->explanations()[0].outcome, Outcome::missed);
    EXPECT_NEAR(arena->explanations()[0].gap, 0.2, 0.001);
}

TEST(Watching, ChangesNoResult) {
    Arena plain(brawlKit());
    Arena watched(brawlKit());
    watched->setDebugDraw(true);
    watched->setExplain(true);
    stageBrawl(plain);
    stageBrawl(watched);
    std::size_t lines = 0;
    for (int frame = 0; frame < 240; ++frame) {
        plain.step(1.0 / 60);
        watched.step(1.0 / 60);
        ASSERT_EQ(watched->hash(), plain->hash()) << frame;
        ASSERT_TRUE(snapshotOf(*watched) == snapshotOf(*plain)) << frame;
        ASSERT_TRUE(plain->debugShapes().empty() && plain->explanations().empty());
        lines += watched->explanations().size();
    }
    EXPECT_GT(plain.events(EventKind::hit).size(), 3U);
    EXPECT_GT(lines, plain.events(EventKind::hit).size());
}

TEST(Watching, SurvivesTheRefusalOfAnyBlock) {
    for (int granted = 0, refusals = 1; refusals > 0; ++granted) {
        FlakyAllocator allocator;
        Arena arena(brawlKit(), {.allocator = &allocator});
        stageBrawl(arena);
        allocator.refuseAfter(granted);
        arena->setDebugDraw(true);
        arena->setExplain(true);
        refusals = 0;
        for (int frame = 0; frame < 4; ++frame)
            refusals += arena->step(0.1).code == ErrorCode::outOfMemory ? 1 : 0;
        ASSERT_EQ(refusals, allocator.hasRefused() ? 1 : 0) << granted;
        must(arena->step(0.1).code == ErrorCode::outOfMemory ? arena->step(0.1) : Status());
        EXPECT_EQ(shapesOf(arena, DebugRole::hurtbox).size(), 6U);
    }
}

}  // namespace
}  // namespace riposte::support
