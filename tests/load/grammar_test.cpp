// Each key of every_key.toml reaches its own field.
#include <tuple>

#include "load/support.h"

namespace riposte::test {
namespace {

using Texts = std::vector<std::string>;

class EveryKey : public testing::Test {
protected:
    void SetUp() override {
        const auto library = loadCombat(RIPOSTE_SOURCE_DIR "/tests/load/every_key.toml");
        ASSERT_TRUE(loads(library));
        def = library->def();
    }
    CombatDef def;
};

/// "12f" or "0.250000", so that a time's unit is compared too.
std::string text(ActionTime time) {
    return time.inFrames ? std::to_string(static_cast<int>(time.value)) + "f"
                         : std::to_string(time.value);
}

TEST_F(EveryKey, WorldAndLimits) {
    const WorldSettings& w = def.world;
    EXPECT_EQ(std::tie(w.beat, w.gravity, w.braking, w.maxRewind, w.reboundAngle, w.reboundHeight),
              std::tuple(30, 9, 20, 0.25, 45, 0.75));
    EXPECT_EQ(w.favor, Favor::attacker);
    EXPECT_EQ(w.parryGrace, 0.125);
    EXPECT_TRUE(w.apply.health && w.apply.launch && !w.apply.interrupt && !w.apply.hitStop);
    const Limits& l = def.limits;
    EXPECT_EQ(std::tie(l.maxDistance, l.minSize, l.maxSize, l.maxOrigin),
              std::tuple(40, 0.5, 4, 2));
}

TEST_F(EveryKey, Rig) {
    const RigDef& r = def.rigs.at("knight");
    EXPECT_EQ(std::tie(r.scale, r.body.radius, r.body.height, r.eye, r.turnRate),
              std::tuple(2, 0.25, 1.5, 1.25, 720));
    EXPECT_EQ((Texts{r.idle, r.aimBone, r.unarmed, r.lockPoints.at(0), r.slots.at(0).name,
                     r.slots[0].bone, r.slots.at(1).name, r.sockets.at(0).name}),
              (Texts{"hold", "shoulder", "staff", "hand", "right", "hand", "left", "knuckle"}));
    EXPECT_EQ(r.slots[0].at, (Vec3{1, 2, 3}));
    EXPECT_NEAR(r.slots[0].rotation.y, 0.70710678, 1e-6);

    const HurtboxDef& head = r.hurtboxes.at(0);
    EXPECT_EQ(std::tie(head.name, head.capsule.bone, head.capsule.axis, head.capsule.length,
                       head.capsule.radius, head.multiplier, head.rank),
              std::tuple("head", "shoulder", Axis::minusZ, 0.5, 0.25, 2, 1));
    EXPECT_EQ(head.capsule.offset, (Vec3{0, 1, 0}));
    EXPECT_EQ(head.data, (Data{{"soft", true}}));
    EXPECT_EQ(r.hurtboxes.at(1).capsule.toBone, "link");
    EXPECT_EQ(r.hurtboxes[1].capsule.extra, 0.5);
    EXPECT_EQ(r.hurtboxes.at(2).box, (Vec3{1, 2, 3}));
}

TEST_F(EveryKey, Weapon) {
    const WeaponDef& w = def.weapons.at("spear");
    EXPECT_EQ((Texts{w.base, w.sockets.at(0).name, w.sockets.at(1).name,
                     w.moveset.at("high").at("heavy")}),
              (Texts{"staff", "tip", "neck", "thrust"}));
    EXPECT_NEAR(w.sockets[1].rotation.x, 0.70710678, 1e-6);
    const LungeDef& l = w.lunge.value();
    EXPECT_EQ(std::tie(l.speed, l.targetSpeed, l.range, l.radius, l.ledgeGuard, l.wait),
              std::tuple(5, 15, 4, 0.5, true, true));

    const HitboxRowDef& row = w.hitboxes.at("thrust");
    EXPECT_EQ(
        std::tie(row.strike.at(0).throughWalls, row.strike.at(1).view, row.rebound.at(0).radius,
                 row.spark.at(0).radius, row.policy, row.teammates, row.clash),
        std::tuple(true, 2, 0.5, 0.75, Policy::rehitAfterDelay, Teammates::hurt, true));
    EXPECT_EQ(text(row.rehit), "12f");
    EXPECT_EQ(row.layers, (Texts{"pawn", "crate"}));

    const DamageRowDef& d = w.damage.at("thrust");
    EXPECT_EQ(std::tie(d.amount, d.knockback, d.knockbackAlong, d.lift, d.hitStop, d.backstab,
                       d.cleave, d.blockable, d.parryable),
              std::tuple(20, 3, KnockbackAlong::blade, 4, 0.125, 5, 0.5, false, false));
    EXPECT_EQ(d.data, (Data{{"poise", 30.0}, {"element", std::string("fire")}}));
}

TEST_F(EveryKey, Action) {
    const ActionDef& a = def.actions.at("thrust");
    EXPECT_EQ(std::tie(a.rate, a.fps, a.followAim, a.cost, a.lunge),
              std::tuple(2, 30, true, 7, true));
    EXPECT_EQ((Texts{text(a.duration.value()), text(a.blendIn), text(a.blendOut),
                     text(a.loop.value().from), text(a.loop->to), text(a.cooldown), text(a.tie)}),
              (Texts{"60f", "3f", "0.250000", "0.250000", "15f", "90f", "0.125000"}));
    EXPECT_EQ((Texts{a.clip, a.rootMotion, a.loop->input, a.onHit, a.tags.at(0), a.blockedBy.at(0),
                     a.shakes.start, a.shakes.hit, a.shakes.wall}),
              (Texts{"hold", "root", "heavy", "rest", "State.Attacking", "State.Stunned", "swing",
                     "thud", "rumble"}));
    EXPECT_EQ(a.data, (Data{{"heavy", true}}));
}

TEST_F(EveryKey, Windows) {
    const std::vector<WindowDef>& all = def.actions.at("thrust").windows;
    ASSERT_EQ(all.size(), 9U);
    const WindowDef& w = all[0];
    EXPECT_EQ((Texts{text(w.from.value()), text(w.to.value()), text(w.rehit.value()), w.hitboxes,
                     w.damage, w.slot, text(all[1].at.value()), all[1].profile}),
              (Texts{"0.750000", "30f", "0.250000", "thrust", "thrust", "left", "1.000000",
                     "Trace.Tip"}));
    EXPECT_EQ(std::tie(w.group, w.rank, w.multiplier, w.final, w.policy),
              std::tuple(1, 2, 3, true, Policy::rehitAfterDelay));
    EXPECT_EQ(w.data, (Data{{"x", 1.0}}));
    EXPECT_EQ(
        (std::vector{all[1].kind, all[2].kind, all[3].kind, all[4].kind, all[5].kind, all[6].kind,
                     all[7].kind, all[8].kind}),
        (std::vector{WindowKind::damage, WindowKind::iframes, WindowKind::parry, WindowKind::block,
                     WindowKind::armor, WindowKind::tags, WindowKind::buffer, WindowKind::cancel}));
    EXPECT_EQ(std::tie(all[3].arc, all[4].absorb, all[6].tags.at(0), all[8].into.at(0),
                       all[8].next.at("light"), all[8].onMove),
              std::tuple(90, 0.5, "Lock.Move", "rest", "rest", true));
}

TEST_F(EveryKey, ProfileAndTargeting) {
    const ProfileDef& p = def.profiles.at("Trace.Tip");
    EXPECT_EQ((Texts{p.on, p.sockets.at(0), p.include, p.skip}), (Texts{"left", "tip", "t", "z"}));
    EXPECT_EQ(std::tie(p.method, p.shape.kind, p.shape.radius, p.shape.halfHeight, p.exact,
                       p.minSpeed, p.complex, p.ignoreSelf),
              std::tuple(TraceMethod::acrossSockets, ShapeKind::capsule, 0.25, 0.5, false, 2, false,
                         false));

    const TargetingDef& t = def.targeting.at("foes");
    EXPECT_EQ(std::tie(t.shape.kind, t.range, t.tag, t.layers.at(0), t.sight, t.angleWeight,
                       t.loseRange, t.loseHidden),
              std::tuple(ShapeKind::box, 10, "Target.Hostile", "crate", false, 0.5, 15, 2));
    EXPECT_EQ(t.shape.halfSize, (Vec3{1, 2, 3}));
    EXPECT_NEAR(t.shape.rotation.z, 0.70710678, 1e-6);
    EXPECT_EQ(std::tie(t.draw.value().color, t.draw->hitColor, t.draw->seconds),
              std::tuple(0x12abefU, 1U, 3));
}

TEST_F(EveryKey, Shake) {
    const ShakeDef& s = def.shakes.at("rumble");
    EXPECT_EQ(std::tie(s.duration, s.blendIn, s.blendOut, s.rotationScale, s.locationScale, s.wave),
              std::tuple(1, 0.25, 0.5, 2, 3, Wave::noise));
    std::vector<float> numbers;
    for (const Oscillation& o : {s.pitch, s.yaw, s.roll, s.fov, s.forward, s.side, s.up}) {
        numbers.insert(numbers.end(), {o.amplitude, o.hertz});
    }
    EXPECT_EQ(numbers,
              (std::vector<float>{1, 11, 2, 12, 3, 13, 4, 14, 0.5, 15, 0.25, 16, 0.125, 17}));
}

}  // namespace
}  // namespace riposte::test
