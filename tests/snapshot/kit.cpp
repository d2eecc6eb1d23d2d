// The rotor, with an action for each rule. Its numbers are written out, so that its fingerprint
// depends on no maths library.
#include "snapshot/brawl.h"

namespace riposte::brawl {
namespace {

constexpr float kHalfRoot = 0.70710678F;

Model rotor() {
    const auto turns = [](std::vector<float> times, std::initializer_list<int> quarters) {
        constexpr std::array kSines{-kHalfRoot, 0.0F, kHalfRoot, 1.0F, kHalfRoot, 0.0F};
        constexpr std::array kCosines{kHalfRoot, 1.0F, kHalfRoot, 0.0F, -kHalfRoot, -1.0F};
        Channel keys{.bone = 1, .times = std::move(times)};
        for (const int quarter : quarters)
            keys.values.insert(keys.values.end(),
                               {0, kSines[quarter + 1], 0, kCosines[quarter + 1]});
        return keys;
    };
    Channel snap = turns({0, 0.125F, 0.25F}, {-1, 0, 1});
    snap.interpolation = Interpolation::step;
    const Channel dash{
        0, Property::translation, Interpolation::linear, {0, 0.4F}, {0, 0, 0, 0, 0, 2}};
    return {.bones = {{"root", -1, {}},
                      {"shoulder", 0, {.translation = {0, 1.2F, 0}}},
                      {"hand", 1, {{kHalfRoot, 0, 0, kHalfRoot}, {0, 0, 0.5F}}},
                      {"tassel", 2, {}}},
            .clips = {{"sway", {turns({0, 1.5F, 3}, {0, 1, 0})}},
                      {"sweep", {turns({0, 0.1F, 0.2F, 0.5F}, {-1, 0, 1, 1})}},
                      {"back", {turns({0, 0.15F, 0.3F, 0.4F}, {1, 0, -1, -1})}},
                      {"spin", {turns({0, 0.1F, 0.2F, 0.3F, 0.4F, 0.5F}, {-1, 0, 1, 2, 3, 4})}},
                      {"hold", {turns({0, 0.8F}, {0, 0})}},
                      {"snap", {snap}},
                      {"dash", {dash}}}};
}

void addRigs(CombatDef& kit) {
    kit.rigs["rotor"] = {
        .model = std::make_shared<Model>(rotor()),
        .idle = "sway",
        .aimBone = "shoulder",
        .lockPoints = {"shoulder", "hand"},
        .unarmed = "fists",
        .slots = {{.name = "right", .bone = "hand"}, {.name = "left", .bone = "shoulder"}},
        .sockets = {{.name = "knuckle", .bone = "hand"}},
        .hurtboxes = {{"arm", {.bone = "shoulder", .toBone = "hand", .radius = 0.1F}, {}, 0.5, 2},
                      {"trunk", {.offset = {0, 0.3F, 0}, .length = 1, .radius = 0.3F}, {}, 1, 1},
                      {"head",
                       {.offset = {0, 1.45F, 0}},
                       Vec3{0.15F, 0.25F, 0.15F},
                       2,
                       0,
                       {{"vital", true}}}}};
    kit.rigs["slow_rotor"] = kit.rigs["rotor"];
    kit.rigs["slow_rotor"].turnRate = 540;
    kit.rigs["slow_rotor"].hurtboxes.clear();
    kit.rigs["post"] = {};
}

void addWeapons(CombatDef& kit) {
    const CapsuleDef blade{.length = 1, .radius = 0.05F};
    const CapsuleDef tip{.offset = {0, 0.8F, 0}, .length = 0.2F, .radius = 0.08F};
    WeaponDef& sword = kit.weapons["sword"];
    sword.sockets = {{.name = "hilt"}, {.name = "tip", .at = {0, 1, 0}}};
    sword.moveset = {{"default", {{"light", "slash"}, {"heavy", "whirl"}, {"guard", "block"}}},
                     {"low", {{"light", "grab"}}}};
    sword.hitboxes["slash"] = {.strike = {{blade}}, .spark = {blade}, .clash = true};
    sword.hitboxes["tip"] = {.strike = {{tip}}};
    sword.hitboxes["guard"].strike = {{{.length = 1, .radius = 0.3F}}};
    sword.damage["slash"] = {.amount = 12, .knockback = 3, .backstab = 2, .cleave = 0.5};
    sword.damage["tip"] = {.amount = 20, .hitStop = 0.06, .data = {{"poise", 30.0}}};

    WeaponDef& maul = kit.weapons["maul"];
    maul.base = "sword";
    maul.lunge = {.targetSpeed = 12, .ledgeGuard = true, .wait = true};
    maul.hitboxes["slash"] = {.strike = {{blade}}, .rebound = {tip}, .teammates = Teammates::hurt};
    maul.damage["slash"] = {.amount = 25,
                            .knockback = 30,
                            .knockbackAlong = KnockbackAlong::blade,
                            .lift = 4,
                            .hitStop = 0.1,
                            .blockable = false};

    WeaponDef& fists = kit.weapons["fists"];
    fists.moveset["default"] = {{"light", "punch"}};
    fists.hitboxes["punch"].strike = {{.capsule = {.radius = 0.4F}, .view = 1.5F}};
    fists.damage["punch"] = {.amount = 8, .knockback = 60, .knockbackAlong = KnockbackAlong::away};
    kit.profiles["Trace.Blade"] = {.method = TraceMethod::betweenSockets, .minSpeed = 1};
    kit.profiles["Trace.Frames"] = {.exact = false, .complex = false};
}

void addActions(CombatDef& kit) {
    using enum WindowKind;
    const auto locks = [](double to) {
        return WindowDef{.kind = tags, .to = to, .tags = {"Lock.Move", "Lock.Turn", "Lock.Jump"}};
    };
    auto& actions = kit.actions;
    actions["slash"] = {
        .clip = "sweep",
        .blendIn = 0.05,
        .blendOut = 0.1,
        .cost = 5,
        .tie = ActionTime::frames(4),
        .shakes = {"swing", "thud", "thud"},
        .windows = {{.from = 0.02, .to = 0.2, .rank = 1},
                    {.from = 0.08, .to = 0.22, .hitboxes = "tip"},
                    {.kind = buffer, .from = 0.05},
                    {.kind = cancel, .from = 0.3, .next = {{"light", "backhand"}}, .onMove = true},
                    locks(0.2)}};
    actions["backhand"] = {
        .clip = "back",
        .blendIn = 0.08,
        .followAim = true,
        .windows = {{.to = 0.3, .hitboxes = "slash", .final = true}, {.kind = armor}}};
    actions["whirl"] = {
        .clip = "spin",
        .loop = LoopDef{0.05, 0.45, "heavy"},
        .cooldown = 1,
        .windows = {{.hitboxes = "slash", .policy = Policy::rehitAfterDelay, .rehit = 0.2}}};
    actions["grab"] = {
        .clip = "hold", .onHit = "flick", .windows = {{.to = 0.5, .hitboxes = "tip"}, locks(0.6)}};
    actions["flick"] = {.clip = "snap",
                        .windows = {{.hitboxes = "slash", .policy = Policy::firstHitOnly},
                                    {.at = 0.25, .hitboxes = "tip", .group = 1}}};
    actions["charge"] = {
        .clip = "dash",
        .rootMotion = "root",
        .windows = {{.hitboxes = "tip", .multiplier = 0.2, .policy = Policy::unlimited}}};
    actions["lunge"] = {.clip = "sweep",
                        .blockedBy = {"Host.Stunned"},
                        .lunge = true,
                        .windows = {{.from = 0.05, .to = 0.2, .hitboxes = "slash"}}};
    actions["punch"] = {.duration = 0.3, .lunge = true, .windows = {{.at = 0.15}}};
    actions["roll"] = {.clip = "dash",
                       .rate = 1.3,
                       .rootMotion = "root",
                       .windows = {{.kind = iframes, .from = 0.03, .to = 0.35}}};
    actions["block"] = {.clip = "hold",
                        .blendIn = 0.1,
                        .windows = {{.kind = block, .hitboxes = "guard", .arc = 300, .absorb = 0.8},
                                    {.kind = cancel, .into = {"roll"}}}};
    actions["parry"] = {.duration = 0.5, .windows = {{.kind = parry, .to = 0.3}, {.kind = block}}};
    for (auto& [name, action] : actions) action.tags = {"Doing." + name};
}

}  // namespace

CombatDef kit() {
    CombatDef kit;
    addRigs(kit);
    addWeapons(kit);
    addActions(kit);
    kit.targeting["foes"] = {.shape = {.radius = 2},
                             .range = 6,
                             .tag = "Target",
                             .angleWeight = 0.02F,
                             .loseRange = 5,
                             .loseHidden = 0.3};
    kit.meshes["ramp"] = {{{0, 0, 0}, {2, 0, 0}, {0, 0.6F, 2}, {2, 0.6F, 2}},
                          {{{0, 1, 2}}, {{1, 3, 2}}}};
    return kit;
}

}  // namespace riposte::brawl
