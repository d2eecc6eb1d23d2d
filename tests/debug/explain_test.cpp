// Every outcome on the rotor, whose blade turns from -90° at 900° a second and reaches 1.55 m.
#include <algorithm>

#include "support/arena.h"

namespace riposte::support {
namespace {

const double kTouch = sweepTouchesPostAt(0);

class Explain : public testing::Test {
protected:
    /// Spawns the swordsman "a", and the target "b".
    void begin(const ActorDef& target = postAt("b", 0), const ActorDef& attacker = swordsman("a")) {
        arena_.emplace(kit_);
        lines_.clear();
        world().setExplain(true);
        a_ = arena_->spawn(attacker);
        b_ = arena_->spawn(target);
    }

    void collect() {
        for (Explanation line : world().explanations()) {
            line.actorKey = texts_.emplace_back(line.actorKey);
            line.targetKey = texts_.emplace_back(line.targetKey);
            lines_.push_back(line);
        }
    }

    void run(double seconds, double hz = 60) {
        for (long frame = std::lround(seconds * hz); frame > 0; --frame) {
            arena_->step(1 / hz);
            collect();
        }
    }

    void slash() {
        must(world().start(a_, "slash"));
        run(1);
    }

    /// "b landed, c missed".
    [[nodiscard]] std::string summary() const {
        std::string text;
        for (const Explanation& line : lines_) {
            text.append(text.empty() ? "" : ", ")
                .append(line.targetKey)
                .append(" ")
                .append(nameOf(line.outcome));
            if (!line.cause.empty()) text.append(":").append(line.cause);
        }
        return text;
    }

    /// The slash goes out to +90° and comes back, at the same speed.
    void swingThereAndBack() {
        Model model = rotorModel();
        model.clips[0].channels = {
            yawKeys(kShoulder, {{0, -90}, {0.1F, 0}, {0.2F, 90}, {0.3F, 0}, {0.4F, -90}})};
        kit_.rigs["rotor"].model = std::make_shared<Model>(model);
        windows() = {{}};
    }

    World& world() { return **arena_; }
    std::vector<WindowDef>& windows() { return kit_.actions["slash"].windows; }
    HitboxRowDef& row() { return kit_.weapons["sword"].hitboxes["slash"]; }

    CombatDef kit_ = rotorKit();
    std::optional<Arena> arena_;
    ActorId a_, b_;
    std::vector<Explanation> lines_;
    std::deque<std::string> texts_;
};

TEST_F(Explain, ALandedBlowIsOneLine) {
    begin();
    slash();
    ASSERT_EQ(summary(), "b landed");
    const Explanation& line = lines_[0];
    EXPECT_EQ(line.actor, a_);
    EXPECT_EQ(line.target, b_);
    EXPECT_EQ(line.actorKey, "a");
    EXPECT_EQ(line.action, "slash");
    EXPECT_EQ(line.swing, 1U);
    EXPECT_EQ(line.hitboxes, "slash");
    EXPECT_EQ(line.hurtbox, "body");
    EXPECT_EQ(line.gap, 0);
    EXPECT_NEAR(line.t, kTouch, kSweepBand);
}

TEST_F(Explain, AMissGivesTheClosestApproachAtAnyBeatAndFarFromTheOrigin) {
    const double sine = std::sin(std::numbers::pi / 9);
    const double cosine = std::cos(std::numbers::pi / 9);
    for (const double beat : {0, 5, 60, 240}) {
        kit_.world.beat = beat;
        begin({.key = "b", .rig = "post", .at = {1e5 + 2.1 * sine, 0, 2.1 * cosine}},
              swordsman("a", {1e5, 0, 0}));
        slash();
        ASSERT_EQ(summary(), "b missed");
        EXPECT_NEAR(lines_[0].gap, 2.1 - 0.35 - 1.55, 0.001);
        EXPECT_NEAR(lines_[0].t, 110.0 / 900, 0.0003);
        EXPECT_TRUE(isNear(lines_[0].point, {1e5 + 1.75 * sine, 1.2, 1.75 * cosine}, 0.005));
        EXPECT_TRUE(isNear(lines_[0].hitboxPoint, {1e5 + 1.55 * sine, 1.2, 1.55 * cosine}, 0.007));
    }
}

TEST_F(Explain, AMissNamesTheNearestShapesThatAreSwitchedOn) {
    row().strike.push_back({{.offset = {0, 1.2F, 0}, .radius = 0.1F}});
    kit_.rigs["ball"].hurtboxes = {
        {"low", {.offset = {0, 0.5F, 0}, .radius = 0.1F}},
        {.name = "crate", .capsule = {.offset = {0, 1.7F, 0}}, .box = Vec3{0.1F, 0.1F, 0.1F}},
        {"off", {.offset = {0, 1.45F, 0}, .radius = 0.1F}}};
    begin({.key = "b", .rig = "ball", .at = {0, 0, 1.7}});
    must(world().enableHurtbox(b_, "off", false));
    slash();
    ASSERT_EQ(summary(), "b missed");
    EXPECT_EQ(lines_[0].shape, 1);
    EXPECT_EQ(lines_[0].hurtbox, "crate");
    EXPECT_NEAR(lines_[0].gap, 1.6 - 1.3, 0.001);
}

TEST_F(Explain, OnlyThoseWithinAMetreCount) {
    begin({.key = "b", .rig = "post", .at = {0, 0, 2.89}});
    arena_->spawn({.key = "c", .rig = "post", .at = {0, 0, 2.91}});
    slash();
    EXPECT_EQ(summary(), "b missed");
}

TEST_F(Explain, AMissIsMeasuredAsTheAttackerSawIt) {
    for (const double delay : {0.0, 0.25}) {
        ActorDef attacker = swordsman("a");
        attacker.viewDelay = delay;
        begin({.key = "b",
               .rig = "post",
               .at = {0, 0, 1},
               .movement = Movement::kinematic,
               .velocity = {0, 0, 2}},
              attacker);
        must(world().start(a_, "slash", 0.7));
        run(1.5);
        std::pair<double, double> nearest{9, 0};
        for (int i = 0; i < 20'000; ++i) {
            const double t = 0.7 + i * 1e-5;
            const double angle = (i * 1e-5 * 5 - 0.5) * std::numbers::pi;
            const double z = 1 + 2 * (t - delay);
            nearest = std::min(
                nearest, {std::hypot(1.5 * std::sin(angle), z - 1.5 * std::cos(angle)) - 0.4, t});
        }
        ASSERT_EQ(summary(), "b missed");
        EXPECT_NEAR(lines_[0].gap, nearest.first, 0.001);
        EXPECT_NEAR(lines_[0].t, nearest.second, 0.0005);
    }
}

TEST_F(Explain, AWindowThatOpensTooLate) {
    windows() = {{.from = 0.15, .to = 0.2}};
    kit_.actions["slash"].rate = 0.5;
    kit_.actions["slash"].fps = 30;
    begin();
    must(world().start(a_, "slash", 0.1));
    run(0.6);
    // At 45°, as the window opens. The swing is over, but its action is not.
    ASSERT_EQ(summary(), "b missed");
    EXPECT_NEAR(lines_[0].gap, 1.2 * std::sqrt(0.5) - 0.4, 0.001);
    EXPECT_NEAR(lines_[0].t, 0.4, 1e-5);
    run(0.6);
    ASSERT_EQ(summary(), "b missed, b window_shut");
    EXPECT_EQ(lines_[1].swing, 1U);
    EXPECT_NEAR(lines_[1].t, 0.1 + 2 * kTouch, 2 * kSweepBand);
    EXPECT_NEAR(lines_[1].actionTime, kTouch, kSweepBand);
    EXPECT_NEAR(lines_[1].frame, 30 * kTouch, 30 * kSweepBand);
    EXPECT_DOUBLE_EQ(lines_[1].windowFrom, 0.15);
    EXPECT_DOUBLE_EQ(lines_[1].windowTo, 0.2);
}

TEST_F(Explain, AWindowThatClosesTooSoon) {
    windows() = {{.to = 0.07}};
    begin();
    slash();
    ASSERT_EQ(summary(), "b missed, b window_shut");
    EXPECT_NEAR(lines_[0].gap, 1.2 * std::sin(27 * std::numbers::pi / 180) - 0.4, 0.001);
    EXPECT_NEAR(lines_[1].t, kTouch, kSweepBand);
}

TEST_F(Explain, AShutWindowIsNoNewsIfTheSwingLands) {
    windows() = {{.from = 0.09, .to = 0.1}};
    begin();
    slash();
    EXPECT_EQ(summary(), "b landed");
}

TEST_F(Explain, AWindowThatNeverOpened) {
    windows() = {{.from = 0.15, .to = 0.2}};
    begin();
    must(world().cancel(a_, 0.14));
    slash();
    ASSERT_EQ(summary(), "b window_shut:cancelled");
    EXPECT_EQ(lines_[0].swing, 0U);
    EXPECT_NEAR(lines_[0].t, kTouch, kSweepBand);
}

TEST_F(Explain, AWindowThatAChangeOfWeaponClosed) {
    kit_.weapons["sabre"].base = "sword";
    begin();
    must(world().equip(a_, "right", "sabre", 0.05));
    slash();
    EXPECT_EQ(summary(), "b missed, b window_shut:swapped");
}

TEST_F(Explain, AShutTouchBelongsToTheNearestOfTwoSwings) {
    swingThereAndBack();
    windows() = {{.from = 0.05, .to = 0.1}, {.from = 0.35, .to = 0.38}};
    begin();
    slash();
    ASSERT_EQ(summary(), "b landed, b missed, b window_shut");
    EXPECT_EQ(lines_[2].swing, 2U);
    EXPECT_NEAR(lines_[2].t, 0.2 + kTouch, kSweepBand);
}

TEST_F(Explain, AHostsWindowIsWatchedBrieflyAfterItCloses) {
    windows() = {};
    begin();
    must(world().close(must(world().open(a_, {.hitboxes = "slash"})), 0.05));
    slash();
    ASSERT_EQ(summary(), "b missed, b window_shut");
    EXPECT_EQ(lines_[1].action, "");
    EXPECT_NEAR(lines_[1].t, kTouch, kSweepBand);

    begin();
    must(world().close(must(world().open(a_, {.hitboxes = "slash"})), 0.05));
    must(world().start(a_, "slash", 0.2));
    run(1);
    EXPECT_EQ(summary().find("window_shut"), std::string::npos);
}

TEST_F(Explain, ABladeThatComesBackHasAlreadyHit) {
    swingThereAndBack();
    begin();
    slash();
    ASSERT_EQ(summary(), "b landed, b already_hit");
    EXPECT_NEAR(lines_[1].t, 0.2 + kTouch, kSweepBand);
}

TEST_F(Explain, ATargetThatCanBeHitAgainIsNotAlreadyHit) {
    swingThereAndBack();
    begin();
    must(world().forget(a_, 1, b_, 0.2));
    slash();
    EXPECT_EQ(summary(), "b landed");
    EXPECT_EQ(arena_->events(EventKind::hit).size(), 2U);

    row().policy = Policy::rehitAfterDelay;
    for (const double rehit : {0.15, 0.3}) {
        row().rehit = rehit;
        begin();
        slash();
        EXPECT_EQ(summary(), rehit < 0.2 ? "b landed" : "b landed, b already_hit");
    }
}

TEST_F(Explain, ASweetspotWinsInsideTheTieAndIsTooLateAfterIt) {
    windows() = {{.to = 0.2, .rank = 1}, {.from = 0.085, .to = 0.2}};
    begin();
    slash();
    ASSERT_EQ(summary(), "b outranked, b landed");
    EXPECT_NEAR(lines_[0].t, kTouch, kSweepBand);
    EXPECT_NEAR(lines_[1].t, 0.085, 1e-6);

    windows()[1].from = 0.11;
    begin();
    slash();
    ASSERT_EQ(summary(), "b landed, b already_hit");
    EXPECT_NEAR(lines_[1].t, 0.11, 1e-6);
}

TEST_F(Explain, ABetterHurtboxBehindTheFirstIsAlreadyHit) {
    kit_.rigs["ball"].hurtboxes = {
        {"arm", {.offset = {0, 1.2F, 0}, .radius = 0.35F}},
        {.name = "heart", .capsule = {.offset = {0, 1.2F, 0}, .radius = 0.07F}, .multiplier = 3}};
    begin({.key = "b", .rig = "ball", .at = {0, 0, 1.2}});
    slash();
    ASSERT_EQ(summary(), "b landed, b already_hit");
    EXPECT_EQ(lines_[1].hurtbox, "heart");
    EXPECT_NEAR(lines_[1].t, 0.1 - std::asin(0.1) / (5 * std::numbers::pi), kSweepBand);
}

TEST_F(Explain, AWall) {
    windows() = {{.from = 0.09, .to = 0.1}};
    begin();
    must(world().addPiece({.at = {0, 1, 0.4}, .size = {4, 2, 0.05F}}));
    slash();
    ASSERT_EQ(summary(), "b wall");
    EXPECT_NEAR(lines_[0].t, 0.09, 1e-6);
}

TEST_F(Explain, ADodgeAndABlock) {
    begin();
    must(world().addTag(b_, "State.Invulnerable"));
    slash();
    ASSERT_EQ(summary(), "b dodged");
    EXPECT_NEAR(lines_[0].t, kTouch, kSweepBand);

    begin();
    must(world().open(b_, {.kind = WindowKind::block, .arc = 360}));
    slash();
    EXPECT_EQ(summary(), "b landed:blocked");
}

TEST_F(Explain, ATraceThatIsTooSlow) {
    kit_.weapons["sword"].sockets = {{.name = "edge", .at = {0, 0.7F, 0}}};
    kit_.profiles["edge"] = {.shape = {.radius = 0.05F}, .minSpeed = 20};  // It goes at 18.8 m/s.
    windows() = {{.to = 0.2, .profile = "edge"}};
    begin();
    slash();
    ASSERT_EQ(summary(), "b too_slow");
    EXPECT_EQ(lines_[0].hitboxes, "edge");
    EXPECT_NEAR(lines_[0].t, 0.1 - 2 * std::asin(0.2 / 1.2) / (5 * std::numbers::pi), 0.0002);
}

TEST_F(Explain, APerFrameTraceMissesByItsChord) {
    kit_.world.beat = 5;
    kit_.weapons["sword"].sockets = {{.name = "edge", .at = {0, 0.7F, 0}}};
    kit_.profiles["edge"] = {.shape = {.radius = 0.05F}, .exact = false};
    windows() = {{.to = 0.2, .profile = "edge"}};
    begin();
    slash();
    ASSERT_EQ(summary(), "b missed");
    EXPECT_NEAR(lines_[0].gap, 1.2 - 0.4, 0.001);
}

TEST_F(Explain, AViewHitboxMeetsOnlyTheNearest) {
    row().strike = {{.capsule = {.radius = 0.2F}, .view = 3}};
    windows() = {{.at = 0.1}};
    begin();
    arena_->spawn({.key = "c", .rig = "post", .at = {0, 0, 2.2}});
    arena_->spawn({.key = "d", .rig = "post", .at = {1, 0, 2.2}});
    slash();
    ASSERT_EQ(summary(), "b landed, c not_nearest, d missed");
    EXPECT_NEAR(lines_[1].t, 0.1, 1e-6);
    // The eye is 0.15 m above the top of the post's segment.
    EXPECT_NEAR(lines_[2].gap, std::hypot(1, 0.15) - 0.55, 0.001);
}

TEST_F(Explain, EachFilterIsNamed) {
    row().layers = {{"pawn"}};
    row().teammates = Teammates::ignore;
    ActorDef attacker = swordsman("a");
    attacker.team = 1;
    begin(postAt("b", 0), attacker);
    arena_->spawn({.key = "c", .rig = "post", .at = {0, 0, 1.2}, .layer = "ghost"});
    arena_->spawn({.key = "d", .rig = "post", .at = {0, 0, 1.2}, .team = 1});
    arena_->spawn({.key = "e", .rig = "post", .at = {0, 0, 1.2}, .health = 0});
    must(world().enableHurtbox(arena_->spawn(postAt("f", 0)), "body", false));
    must(world().start(a_, "slash", {}, {.ignore = {&b_, 1}}));
    run(1);
    EXPECT_EQ(summary(),
              "b filtered:ignored, c filtered:layer, d filtered:teammate, e filtered:dead, f "
              "filtered:hurtbox_off");
    for (const Explanation& line : lines_) EXPECT_NEAR(line.t, kTouch, kSweepBand);
}

TEST_F(Explain, TheFirstHitCutsTheOthersShort) {
    row().policy = Policy::firstHitOnly;
    windows() = {{.to = 0.2, .rank = 1}, {.from = 0.09, .to = 0.2}};
    begin();
    arena_->spawn(postAt("c", 5));
    arena_->spawn(postAt("d", 36));
    slash();
    ASSERT_EQ(summary(), "b outranked, b landed, c cut_short:hit, d missed:hit");
    EXPECT_NEAR(lines_[2].t, sweepTouchesPostAt(5), kSweepBand);
    EXPECT_NEAR(lines_[3].gap, 1.2 * std::sqrt(0.5) - 0.4, 0.001);
}

TEST_F(Explain, ActorsThatAreRemovedKeepTheirKeysAndStopCounting) {
    begin();
    must(world().remove(b_, 0.055));
    must(world().remove(a_, 0.15));
    slash();
    ASSERT_EQ(summary(), "b missed:cancelled");
    EXPECT_EQ(lines_[0].actorKey, "a");
    EXPECT_NEAR(lines_[0].gap, 1.2 * std::sin(40.5 * std::numbers::pi / 180) - 0.4, 0.001);

    windows() = {{.to = 0.2, .rank = 1}, {.from = 0.09, .to = 0.2}};
    begin();
    must(world().remove(b_, 0.085));
    slash();
    EXPECT_EQ(summary(), "b filtered:removed");
}

TEST_F(Explain, FlushReportsOpenSwingsOnce) {
    begin({.key = "b", .rig = "post", .at = {0, 0, 2.1}});
    must(world().start(a_, "hold"));
    run(1);
    EXPECT_EQ(summary(), "");
    must(world().flush());
    collect();
    ASSERT_EQ(summary(), "b missed");
    EXPECT_NEAR(lines_[0].gap, 0.2, 0.001);
    EXPECT_NEAR(lines_[0].t, 0, 1e-6);
    run(3);
    EXPECT_EQ(summary(), "b missed");
}

TEST_F(Explain, ASwingThatHasHitBeforeItIsSwitchedOnIsLeftOut) {
    begin();
    world().setExplain(false);
    must(world().start(a_, "slash"));
    run(0.1);
    world().setExplain(true);
    run(0.9);
    EXPECT_EQ(summary(), "");
    slash();
    EXPECT_EQ(summary(), "b landed");
}

TEST_F(Explain, LinesDependOnNeitherTheStepNorTheOrderOfCreation) {
    windows() = {{.from = 0.05, .to = 0.15}};
    std::vector<ActorDef> cast = {swordsman("x"), swordsman("y", {0.3, 0, 0}), postAt("p", -75),
                                  postAt("q", 0), postAt("r", 80)};
    std::vector<std::tuple<std::string, std::string, Outcome, double, float>> first;
    for (const double hz : {1, 10, 60, 144}) {
        std::ranges::reverse(cast);
        arena_.emplace(kit_);
        lines_.clear();
        world().setExplain(true);
        for (const ActorDef& def : cast) {
            const ActorId id = arena_->spawn(def);
            if (def.rig == "rotor") must(world().start(id, "slash"));
        }
        run(1, hz);
        decltype(first) lines;
        for (const Explanation& l : lines_)
            lines.emplace_back(l.actorKey, l.targetKey, l.outcome, l.t, l.gap);
        if (first.empty()) first = lines;
        EXPECT_EQ(lines, first) << hz;
    }
    EXPECT_GE(first.size(), 10U);
}

}  // namespace
}  // namespace riposte::support
