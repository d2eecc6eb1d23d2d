// Library::build says where a fault is, by the keys that a file would have.
#include <limits>

#include "support/arena.h"

namespace riposte::support {
namespace {

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();

/// A kit with one of everything, and short names for its parts.
struct Kit {
    CombatDef def = rotorKit();
    RigDef& rig = def.rigs["rotor"];
    HurtboxDef& hurtbox = def.rigs["ball"].hurtboxes[0];
    WeaponDef& weapon = def.weapons["sword"];
    HitboxRowDef& row = weapon.hitboxes["slash"];
    CapsuleDef& blade = row.strike[0].capsule;
    DamageRowDef& damage = weapon.damage["slash"];
    ActionDef& action = def.actions["slash"];
    WindowDef& window = action.windows[0];
    ProfileDef& profile = def.profiles["Trace"] = {};
    TargetingDef& targeting = def.targeting["foes"] = {.range = 10, .tag = "Foe"};
};

struct Fault {
    const char* field;
    void (*make)(Kit& kit);
};

/// The status may point below the field, at an element of a list or a key of a table.
void expectEach(ErrorCode code, std::initializer_list<Fault> faults) {
    for (const Fault& fault : faults) {
        Kit kit;
        fault.make(kit);
        const Status status = Library::build(kit.def).status();
        std::string field;
        for (const std::string& key : status.field) field += key + ".";
        EXPECT_EQ(status.code, code) << fault.field << ": " << status.message;
        EXPECT_TRUE(field.starts_with(std::string(fault.field) + "."))
            << "Wanted " << fault.field << ", got " << field << " " << status.message;
    }
}

TEST(Library, BuildsTheKit) { EXPECT_TRUE(isOk(Library::build(Kit().def).status())); }

TEST(Library, AWindowPastTheActionsEndIsNamedByItsPlace) {
    Kit kit;
    kit.action.windows.push_back({.from = 0.3, .to = 0.6});
    const Status status = Library::build(kit.def).status();
    EXPECT_EQ(status.code, ErrorCode::invalidArgument);
    EXPECT_EQ(status.field, (std::vector<std::string>{"action", "slash", "windows", "1", "to"}));
}

TEST(Library, NamesTheFieldOfABadValue) {
    expectEach(
        ErrorCode::invalidArgument,
        {
            {"world.beat", [](Kit& k) { k.def.world.beat = -1; }},
            {"world.max_rewind", [](Kit& k) { k.def.world.maxRewind = kNotANumber; }},
            {"limits.max_distance", [](Kit& k) { k.def.limits.maxDistance = kNotANumber; }},
            {"rig.rotor.scale", [](Kit& k) { k.rig.scale = 0; }},
            {"rig.rotor.body.radius", [](Kit& k) { k.rig.body.radius = -1; }},
            {"rig.rotor.turn_rate", [](Kit& k) { k.rig.turnRate = -90; }},
            {"rig.rotor.slots.right.at", [](Kit& k) { k.rig.slots[0].at.x = kNotANumber; }},
            {"rig.rotor.slots.right.rotate", [](Kit& k) { k.rig.slots[0].rotation.w = 0; }},
            {"rig.rotor.model",
             [](Kit& k) {
                 Model model = rotorModel();
                 model.bones[kRoot].parent = kHand;
                 k.rig.model = std::make_shared<Model>(model);
             }},
            {"rig.ball.hurtboxes.0.radius", [](Kit& k) { k.hurtbox.capsule.radius = -1; }},
            {"rig.ball.hurtboxes.0.rank", [](Kit& k) { k.hurtbox.rank = -1; }},
            {"rig.ball.hurtboxes.0.box",
             [](Kit& k) {
                 k.hurtbox.box = Vec3{1, -1, 1};
             }},
            {"weapon.sword.hitboxes.slash.strike.0.length",
             [](Kit& k) { k.blade.length = kNotANumber; }},
            {"weapon.sword.hitboxes.slash.strike.0.offset",
             [](Kit& k) { k.blade.offset.y = kNotANumber; }},
            {"weapon.sword.hitboxes.slash.spark.0.radius",
             [](Kit& k) { k.row.spark = {{.radius = -1}}; }},
            {"weapon.sword.hitboxes.slash.layers", [](Kit& k) { k.row.layers.emplace(); }},
            {"weapon.sword.damage.slash.amount", [](Kit& k) { k.damage.amount = kNotANumber; }},
            {"weapon.sword.damage.slash.hit_stop", [](Kit& k) { k.damage.hitStop = -1; }},
            {"weapon.sword.lunge.target_speed",
             [](Kit& k) { k.weapon.lunge = LungeDef{.targetSpeed = kNotANumber}; }},
            {"weapon.sword.base", [](Kit& k) { k.weapon.base = "sword"; }},
            {"action.slash.rate", [](Kit& k) { k.action.rate = -1; }},
            {"action.slash.rate", [](Kit& k) { k.action.rate = 101; }},
            {"action.slash.fps", [](Kit& k) { k.action.fps = 0; }},
            {"action.slash.fps", [](Kit& k) { k.action.fps = 1001; }},
            {"action.slash.blend_in", [](Kit& k) { k.action.blendIn = -1; }},
            {"action.slash.duration", [](Kit& k) { k.action.duration = kNotANumber; }},
            {"action.slash", [](Kit& k) { k.action.clip.clear(); }},
            {"action.slash.loop",
             [](Kit& k) {
                 k.action.loop = LoopDef{0.3, 0.2, "heavy"};
             }},
            {"action.slash.windows.0.from", [](Kit& k) { k.window.from = -0.1; }},
            {"action.slash.windows.0", [](Kit& k) { k.window.from = 0.3; }},
            {"action.slash.windows.0.to", [](Kit& k) { k.window.to = ActionTime::frames(31); }},
            {"action.slash.windows.0.at", [](Kit& k) { k.window = {.at = 0.51}; }},
            {"action.slash.windows.0.rank", [](Kit& k) { k.window.rank = -1; }},
            {"profile.Trace.shape", [](Kit& k) { k.profile.shape.radius = -1; }},
            {"profile.Trace.min_speed", [](Kit& k) { k.profile.minSpeed = kNotANumber; }},
            {"targeting.foes.tag", [](Kit& k) { k.targeting.tag.clear(); }},
            {"targeting.foes.layers", [](Kit& k) { k.targeting.layers.clear(); }},
            {"shake.quake.duration", [](Kit& k) { k.def.shakes["quake"].duration = -1; }},
        });
}

TEST(Library, NamesTheFieldOfAnUnknownName) {
    expectEach(
        ErrorCode::unknownName,
        {
            {"rig.rotor.idle", [](Kit& k) { k.rig.idle = "nap"; }},
            {"rig.rotor.aim_bone", [](Kit& k) { k.rig.aimBone = "spine"; }},
            {"rig.rotor.lock_points", [](Kit& k) { k.rig.lockPoints = {"head"}; }},
            {"rig.rotor.unarmed", [](Kit& k) { k.rig.unarmed = "claws"; }},
            {"rig.rotor.slots.right.bone", [](Kit& k) { k.rig.slots[0].bone = "paw"; }},
            {"rig.ball.hurtboxes.0.bone", [](Kit& k) { k.hurtbox.capsule.bone = "head"; }},
            {"weapon.sword.base", [](Kit& k) { k.weapon.base = "stick"; }},
            {"weapon.sword.moveset.default.light",
             [](Kit& k) { k.weapon.moveset["default"]["light"] = "stab"; }},
            {"weapon.sword.hitboxes.slash.strike.0.bone", [](Kit& k) { k.blade.bone = "paw"; }},
            {"weapon.sword.hitboxes.slash.strike.0.to_bone",
             [](Kit& k) { k.blade = {.bone = "hand", .toBone = "paw"}; }},
            {"action.slash.clip", [](Kit& k) { k.action.clip = "swoop"; }},
            {"action.slash.root_motion", [](Kit& k) { k.action.rootMotion = "hips"; }},
            {"action.slash.on_hit", [](Kit& k) { k.action.onHit = "throw"; }},
            {"action.slash.shakes.hit", [](Kit& k) { k.action.shakes.hit = "quake"; }},
            {"action.slash.windows.0.hitboxes", [](Kit& k) { k.window.hitboxes = "stab"; }},
            {"action.slash.windows.0.damage", [](Kit& k) { k.window.damage = "stab"; }},
            {"action.slash.windows.0.into",
             [](Kit& k) { k.window = {.kind = WindowKind::cancel, .into = {"roll"}}; }},
        });
}

TEST(Library, OffersTheNearestName) {
    Kit kit;
    kit.rig.aimBone = "sholder";
    const std::string message = Library::build(kit.def).status().message;
    EXPECT_NE(message.find("sholder"), std::string::npos) << message;
    EXPECT_NE(message.find("shoulder"), std::string::npos) << message;
}

TEST(Library, RefusesATriangleWithAMissingVertex) {
    Kit kit;
    kit.def.meshes["wall"] = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 3}}};
    EXPECT_EQ(Library::build(kit.def).status().code, ErrorCode::invalidArgument);
}

TEST(Library, TakesNamesInAnotherCase) {
    Kit kit;
    kit.rig.slots[0].bone = "Hand";
    kit.action.clip = "SWEEP";
    Arena arena(kit.def);
    arena.spawn(postAt("post", 0));
    const ActorId attacker =
        arena.spawn({.key = "attacker", .rig = "Rotor", .weapons = {{"right", "Sword"}}});
    must(arena->start(attacker, "Slash"));
    arena.run(0.2);
    EXPECT_NEAR(arena.only(EventKind::hit).t, sweepTouchesPostAt(0), kSweepBand);
}

TEST(Library, TakesAccentedGreekAndCyrillicNamesInAnotherCase) {
    for (const auto& [lower, upper] :
         {std::pair("épée", "ÉPÉE"), {"łžÿœ", "ŁŽŸŒ"}, {"ξιφο", "ΞΙΦΟ"}, {"меч ёжа", "МЕЧ ЁЖА"}}) {
        Kit kit;
        kit.def.rigs[lower] = {};
        Arena arena(kit.def);
        const ActorId actor = arena.spawn({.key = "a", .rig = upper, .tags = {lower}});
        EXPECT_EQ(must(arena->state(actor)).rig, lower);
        EXPECT_TRUE(arena->hasTag(actor, upper));
        must(arena->removeTag(actor, upper));
        arena.run(0.1);
        EXPECT_FALSE(arena->hasTag(actor, lower));
    }
    Kit kit;
    kit.def.rigs["÷"] = kit.def.rigs["ź"] = {};
    Arena arena(kit.def);
    for (const char* other : {"×", "Ż", "\xC5", "\xBA\xC5"})
        EXPECT_FALSE(arena->spawn({.key = "a", .rig = other}).ok());
}

TEST(Library, ItsFingerprintFollowsTheData) {
    const auto fingerprint = [](void (*change)(Kit&)) {
        Kit kit;
        change(kit);
        return must(Library::build(kit.def)).fingerprint();
    };
    const std::uint64_t plain = fingerprint([](Kit&) {});
    EXPECT_EQ(fingerprint([](Kit&) {}), plain);
    EXPECT_NE(fingerprint([](Kit& k) { k.blade.radius = 0.051F; }), plain);
    EXPECT_NE(fingerprint([](Kit& k) { k.window.to = 0.21; }), plain);
    EXPECT_NE(fingerprint([](Kit& k) {
                  Model model = rotorModel();
                  model.clips[0].channels[0].times[1] = 0.11F;
                  k.rig.model = std::make_shared<Model>(model);
              }),
              plain);
}

}  // namespace
}  // namespace riposte::support
