// Starting, ending, buffering, looping and blending actions.
#include <cmath>
#include <functional>
#include <numbers>

#include "fight.h"
#include "support/rotor.h"

namespace riposte::support {
namespace {

const double kTouch = sweepTouchesPostAt(0);

/// The bearing of a rotor's arm.
double armAt(const Fight& f, ActorId actor, double time) {
    std::vector<Transform> pose = rotorPose(0);
    EXPECT_TRUE(isOk(f.readPose(actor, time, pose)));
    const Quat q = pose[kShoulder].rotation;
    return std::remainder(std::atan2(q.y, q.w) * 360 / std::numbers::pi, 360);
}

// The rest pose points at 0°. `sweep` begins at -90°, turns at 900° a second, and holds at 90°.
constexpr const char* kBlends = R"(
    action.soft = { clip = 'sweep', blend_in = 0.1, blend_out = 0.2 }
    action.hard = { clip = 'sweep' }
    action.point = { clip = 'hold', blend_in = 0.1 }
    action.light = { clip = 'sweep', blend_out = 0.2, windows = [
      { kind = 'cancel', from = 0.3, on_move = true }] })";

TEST(Blends, MixLinearlyFromTheIdleAndBackWithNoJump) {
    Fight f(kit(kBlends), {.history = 2});
    const ActorId a = f.add({.key = "a", .rig = "rotor"});
    f.start(a, "soft", 0.105);
    f.runTo(1);
    for (const auto& [time, degrees] : {std::pair(0.105, 0.0),
                                        {0.13, -67.5 / 4},
                                        {0.155, -22.5},
                                        {0.255, 45},
                                        {0.605, 90},
                                        {0.655, 67.5},
                                        {0.805, 0}}) {
        EXPECT_NEAR(armAt(f, a, time), degrees, 0.01) << time;
    }
    EXPECT_EQ(*f.jumps(a, 0, 1), std::vector<double>{});
}

TEST(Blends, LeftOutAreJumps) {
    Fight f(kit(kBlends), {.history = 2});
    const ActorId a = f.add({.key = "a", .rig = "rotor"});
    f.start(a, "hard", 0.25);
    f.runTo(1);
    EXPECT_EQ(*f.jumps(a, 0, 1), (std::vector{0.25, 0.75}));
}

TEST(Blends, FadeAClipThatWalkingCancels) {
    Fight f(kit(kBlends), {.history = 2});
    const ActorId a = f.add({.key = "a", .rig = "rotor"});
    f.start(a, "light");
    f.setVelocity(a, {1, 0, 0}, 0.25);
    f.runTo(1);
    EXPECT_NEAR(f.only("ended light cancelled").t, 0.3, 1e-9);
    EXPECT_NEAR(armAt(f, a, 0.4), 45, 0.01);
    EXPECT_NEAR(armAt(f, a, 0.5), 0, 0.01);
    EXPECT_EQ(*f.jumps(a, 0.01, 1), std::vector<double>{});
}

TEST(Blends, GoFromOneActionStraightIntoTheNext) {
    for (const char* first : {"light", "hard"}) {
        Fight f(kit(kBlends), {.history = 2});
        const ActorId a = f.add({.key = "a", .rig = "rotor"});
        f.start(a, first);
        f.cancel(a, 0.35);
        f.start(a, "point", 0.35);
        f.runTo(1);
        EXPECT_NEAR(armAt(f, a, 0.35), 90, 0.01) << first;
        EXPECT_NEAR(armAt(f, a, 0.375), 67.5, 0.01) << first;
        EXPECT_EQ(*f.jumps(a, 0.01, 1), std::vector<double>{}) << first;
    }
}

TEST(Rate, ChangesInMidSwingAndMayPause) {
    Fight f(kit());
    const ActorId a = f.add({.key = "a", .rig = "rotor"});
    f.add({.key = "b", .rig = "post", .at = {0, 0, 1.2}});
    f.start(a, "slash");
    f.setRate(a, 0, 0.04);
    f.setRate(a, 0.25, 0.14);
    f.runTo(2.5);
    const Kept hit = f.only("hit slash b");
    EXPECT_NEAR(hit.t, 0.14 + 4 * (kTouch - 0.04), 4 * kSweepBand);
    EXPECT_NEAR(f.only("ended slash finished").t, 0.14 + 4 * 0.46, 1e-6);
}

/// One way for `a`'s action `swing` to end, with `b` in front of it.
struct Route {
    const char* name;
    const char* reason;
    double when;
    bool keepsBuffer;
    std::function<void(Fight&, ActorId, ActorId)> arrange;
};

std::ostream& operator<<(std::ostream& out, const Route& route) { return out << route.name; }

constexpr const char* kRoutes = R"(
    action.next.duration = 0.1
    action.parry = { duration = 1, windows = [{ kind = 'parry' }] }
    action.swing = { clip = 'sweep', tags = ['Busy'], windows = [
      { hitboxes = 'slash' }, { kind = 'buffer' }, { kind = 'tags', tags = ['Lock.Move'] },
      { kind = 'block', arc = 0, absorb = 0, hitboxes = 'slash' }] }
    weapon.once = { base = 'sword', hitboxes.slash = { policy = 'first_hit_only', strike = [
      { length = 1, radius = 0.05 }] } }
    weapon.stiff = { base = 'sword', hitboxes.slash.rebound = [{ length = 1, radius = 0.05 }] }
    weapon.steel = { base = 'sword', hitboxes.slash = { clash = true, strike = [
      { length = 1, radius = 0.05 }] } })";

std::vector<Route> routes() {
    return {
        {"Finished", "finished", 0.5, true, [](Fight&, ActorId, ActorId) {}},
        {"Cancelled", "cancelled", 0.03, true,
         [](Fight& f, ActorId a, ActorId) { f.cancel(a, 0.03); }},
        {"Hit", "hit", kTouch, true,
         [](Fight& f, ActorId a, ActorId) { f.equip(a, "right", "once"); }},
        {"Parried", "parried", kTouch, true,
         [](Fight& f, ActorId, ActorId b) { f.start(b, "parry"); }},
        // The tip is 0.05 m from a wall 0.8 m ahead when the arm is 60° short of it.
        {"Rebound", "rebound", 30.0 / 900, true,
         [](Fight& f, ActorId a, ActorId) {
             f.equip(a, "right", "stiff");
             f.addBox({-5, 0, 0.8}, {5, 3, 0.81});
         }},
        // The other's tip is 1 m ahead, and so 0.1 m from the blade at asin(0.1) short of it.
        {"Clash", "clash", (90 - 5.7392) / 900, true,
         [](Fight& f, ActorId a, ActorId b) {
             for (const ActorId actor : {a, b}) f.equip(actor, "right", "steel");
             f.teleport(b, {0, 0, 2.5});
             f.start(b, "hold");
         }},
        {"Interrupted", "interrupted", 2 * kBeat, false,
         [](Fight& f, ActorId, ActorId b) {
             f.teleport(b, {0, 0, -1.2});
             f.aim(b, 0, {});
             f.start(b, "hold", 0.02);
         }},
        {"Died", "died", 2 * kBeat, false,
         [](Fight& f, ActorId a, ActorId) { f.hurt(a, 100, {}, 0.02); }},
    };
}

class EndOfAnAction : public testing::TestWithParam<Route> {};

TEST_P(EndOfAnAction, ClosesEverythingAndSettlesTheBuffer) {
    const Route& route = GetParam();
    Fight f(kit(kRoutes));
    const ActorId a = f.add({.key = "a", .rig = "rotor", .health = 100});
    const ActorId b = f.add({.key = "b", .rig = "rotor", .at = {0, 0, 1.2}, .yaw = 180});
    route.arrange(f, a, b);
    f.start(a, "swing");
    f.start(a, "slash", 0.005);
    f.start(a, "next", 0.01);
    f.runTo(kBeat);
    EXPECT_EQ(f.of(a).openWindows, 4);
    EXPECT_EQ(*f.tags(a), (std::vector<std::string>{"Busy", "Lock.Move"}));

    f.runTo(route.when + 2 * kBeat);
    const double ended = f.only(std::string("ended swing ") + route.reason).t;
    EXPECT_NEAR(ended, route.when, 2e-4);
    EXPECT_EQ(f.of(a).openWindows, 0);
    EXPECT_FALSE(f.hasTag(a, "Busy") || f.hasTag(a, "Lock"));
    EXPECT_EQ(f.of(a).action, route.keepsBuffer ? "next" : "");
    if (route.keepsBuffer) {
        EXPECT_EQ(f.only("started next").t, ended);
    }
    EXPECT_TRUE(f.all(EventKind::refused).empty());
}

INSTANTIATE_TEST_SUITE_P(Routes, EndOfAnAction, testing::ValuesIn(routes()),
                         testing::PrintToStringParamName());

TEST(Buffer, GoesWithItsActor) {
    Fight f(kit(kRoutes));
    const ActorId a = f.add({.key = "a", .rig = "rotor"});
    f.start(a, "swing");
    f.start(a, "next", 0.01);
    f.remove(a, 0.03);
    f.runTo(1);
    EXPECT_EQ(f.story(a), "started swing, ended swing cancelled");
}

TEST(Buffer, IsRefusedAtTheEndIfItCannotBePaidFor) {
    Fight f(kit(kRoutes));
    const ActorId a = f.add({.key = "a", .rig = "rotor", .stamina = 19});
    f.start(a, "swing");
    f.start(a, "drop_kick", 0.01);
    f.runTo(1);
    EXPECT_EQ(f.story(a), "started swing, ended swing finished, refused drop_kick stamina");
}

TEST(Requests, LaterInTheBeatOfAParryStartAndOfADeathAreRefused) {
    for (const bool parries : {true, false}) {
        Fight f(kit(kRoutes));
        const ActorId a = f.add({.key = "a", .rig = "rotor"});
        const ActorId b =
            f.add({.key = "b", .rig = "rotor", .at = {0, 0, 1.2}, .yaw = 180, .health = 10});
        if (parries) f.start(b, "parry");
        f.start(a, "slash");
        for (const ActorId actor : {a, b}) f.start(actor, "hold", 0.08);
        f.runTo(0.1);
        if (parries) {
            // The new action's blade is swept in that same beat, and meets the parry again.
            EXPECT_EQ(f.story(a),
                      "started slash, parried slash b, ended slash parried, "
                      "started hold, parried hold b, ended hold parried");
            EXPECT_NEAR(f.only("parried hold b").t, 0.08, 1e-6);
        } else {
            EXPECT_EQ(f.story(a), "started slash, hit slash b, refused hold busy");
            EXPECT_EQ(f.story(b), "died a, refused hold dead");
        }
    }
}

// Held until 0.7 s, it goes back at 0.4 s and 0.6 s, and passes at 0.8 s.
TEST(Loops, RepeatAWindowInsideAndKeepOneThatSpansThem) {
    const auto hitTimes = [](const std::string& window) {
        Fight f(
            kit("weapon.maul = { base = 'sword', moveset.default.heavy = 'drill' }\n"
                "action.drill = { clip = 'hold', duration = 0.6, loop = { from = 0.2, "
                "to = 0.4, while = 'heavy' }, windows = [{ hitboxes = 'slash', " +
                window + " }] }"));
        const ActorId a = f.add({.key = "a", .rig = "rotor", .weapons = {{"right", "maul"}}});
        f.add({.key = "b", .rig = "post", .at = {0, 0, 1.2}});
        f.press(a, "heavy");
        f.release(a, "heavy", 0.7);
        f.runTo(1.2);
        EXPECT_NEAR(f.only("ended drill finished").t, 1, 1e-9);
        std::vector<long> milliseconds;
        for (const Kept& hit : f.all(EventKind::hit))
            milliseconds.push_back(std::lround(hit.t * 1000));
        return milliseconds;
    };
    using Times = std::vector<long>;
    EXPECT_EQ(hitTimes("from = 0.25, to = 0.3"), (Times{250, 450, 650}));
    EXPECT_EQ(hitTimes("at = 0.2"), (Times{200, 400, 600}));
    EXPECT_EQ(hitTimes("from = 0.3, to = 0.5"), (Times{300, 500, 700}));
    EXPECT_EQ(hitTimes("from = 0.1, to = 0.3"), (Times{100, 400, 600}));
    EXPECT_EQ(hitTimes("from = 0.1, to = 0.5"), Times{100});
    EXPECT_EQ(hitTimes("from = 0.2, to = 0.4"), Times{200});
    EXPECT_EQ(hitTimes("from = 0.4"), Times{800});
    EXPECT_EQ(hitTimes("from = 0.1, to = 0.5, policy = 'rehit_after_delay', rehit = 0.35"),
              (Times{100, 450, 800}));
}

std::string grab(const std::string& policy) {
    return "action.throw.duration = 0.2\naction.next.duration = 0.1\n"
           "action.block = { duration = 1, windows = [{ kind = 'block' }] }\n"
           "action.grab = { clip = 'sweep', on_hit = 'throw', windows = [{ kind = 'buffer' }, "
           "{ hitboxes = 'slash', policy = '" +
           policy + "' }] }";
}

TEST(OnHit, StartsAtTheMarkAheadOfABufferedRequest) {
    for (const char* policy : {"once_per_target", "first_hit_only"}) {
        Fight f(kit(grab(policy)));
        const ActorId a = f.add({.key = "a", .rig = "rotor"});
        f.add({.key = "b", .rig = "post", .at = {0, 0, 1.2}});
        f.start(a, "grab");
        f.start(a, "next", 0.01);
        f.runTo(1);
        EXPECT_EQ(f.story(a),
                  "started grab, hit grab b, ended grab hit, started throw, ended throw finished")
            << policy;
        EXPECT_NEAR(f.only("started throw").t, 5 * kBeat, 1e-9);
    }
}

TEST(OnHit, IsNotSetOffByABlockOrAProp) {
    for (const bool prop : {false, true}) {
        Fight f(kit(grab("first_hit_only")));
        const ActorId a = f.add({.key = "a", .rig = "rotor"});
        const ActorId b =
            f.add({.key = "b", .rig = "post", .at = {0, 0, 1.2}, .yaw = 180, .prop = prop});
        if (!prop) f.start(b, "block");
        f.start(a, "grab");
        f.runTo(1);
        EXPECT_EQ(f.story(a), std::string("started grab, ") + (prop ? "hit" : "blocked") +
                                  " grab b, ended grab finished");
    }
}

TEST(Stamina, IsPaidAtTheStartAndRestoredByTheHost) {
    Fight f(kit("action.roll = { duration = 0.1, cost = 20 }"));
    const ActorId a = f.add({.key = "a", .rig = "post", .stamina = 30});
    for (const double time : {0.0, 0.2, 0.4}) f.start(a, "roll", time);
    f.restoreStamina(a, 10, 0.3);
    f.runTo(0.45);
    EXPECT_EQ(f.story(a), "started roll, ended roll finished, refused roll stamina, started roll");
    EXPECT_EQ(f.of(a).stamina, 0);
}

}  // namespace
}  // namespace riposte::support
