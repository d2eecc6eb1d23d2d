#include "snapshot/brawl.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "support/arena.h"

namespace riposte::brawl {
namespace {

constexpr double kRound = 0.5;
constexpr auto kRoundTicks = static_cast<std::int64_t>(kRound * kTicksPerSecond);

using support::must;

std::string keyOf(int fighter) { return "f" + std::to_string(100 + fighter).substr(1); }
int numberOf(std::string_view key) { return std::stoi(std::string(key.substr(1))); }

Movement movementOf(int fighter) {
    if (fighter % 8 == 3) return Movement::host;
    return fighter % 16 == 5 ? Movement::kinematic : Movement::walking;
}

bool hostPoses(int fighter) { return fighter % 8 == 3 || fighter % 16 == 4; }

/// Clear of the walls and the ramp. Two spots come up often, so that actors share them.
Position spot(Dice& dice) {
    const double side = dice.oneIn(2) ? 1 : -1;
    if (dice.oneIn(4)) return {2 * side, 0, -1};
    return {side * dice.between(0.6, kYard - 0.6), 0, dice.between(0.6 - kYard, 2)};
}

void buildYard(World& world) {
    constexpr float kHeight = 200;
    const auto wall = [&](float x, float z, float width, float depth) {
        must(
            world.addPiece({.at = {x, 0, z}, .size = {width, kHeight, depth}, .surface = "stone"}));
    };
    for (const float side : {-1.0F, 1.0F}) {
        wall(side * (kYard + kHalfThickness), 0, 2 * kHalfThickness, 3 * kYard);
        wall(0, side * (kYard + kHalfThickness), 3 * kYard, 2 * kHalfThickness);
        wall(0, side * (kHalfDoor + kYard), 2 * kHalfThickness, 2 * kYard);
    }
    must(world.addPiece({.at = {3, 0, 3}, .mesh = "ramp", .surface = "earth"}));
}

ActorDef fighterDef(int fighter, Dice dice, bool first) {
    const bool crate = fighter % 16 == 14;
    return {.key = keyOf(fighter),
            .rig = crate              ? "post"
                   : fighter % 3 == 2 ? "slow_rotor"
                                      : "rotor",
            .at = first && fighter < 2 ? Position{2, 0, -1} : spot(dice),
            .yaw = dice.between(-180, 180),
            .movement = movementOf(fighter),
            .weapons = {{"right", dice.among({"sword", "sword", "maul"})}},
            .health = fighter % 7 == 6 ? std::nullopt : std::optional(dice.between(40, 200)),
            .shield = dice.oneIn(3) ? 20.0 : 0.0,
            .stamina = dice.oneIn(2) ? std::optional(15.0) : std::nullopt,
            .team = fighter % 4 == 0 ? std::nullopt : std::optional(fighter % 4),
            .prop = crate,
            .tags = {"Target.Fighter"},
            .viewDelay = dice.oneIn(4) ? dice.between(0, 0.35) : 0,
            .idlePhase = dice.between(0, 3),
            .userData = static_cast<std::uint64_t>(fighter) << 40};
}

/// One fighter's requests for one round.
class Turn {
public:
    static constexpr std::size_t kKinds = 29;

    Turn(World& world, int fighter, Dice dice, std::vector<Promise>* promises)
        : world_(world),
          fighter_(fighter),
          id_(world.find(keyOf(fighter))),
          now_(world.now()),
          dice_(dice),
          promises_(promises) {}

    void play() {
        const ActorState state = must(world_.state(id_));
        if (state.dead) {
            if (dice_.oneIn(2) && state.health) must(world_.revive(id_, 100, when()));
            if (dice_.oneIn(3)) must(world_.remove(id_, when()));
        }
        move(state.at);
        if (hostPoses(fighter_)) pose();
        for (std::size_t count = dice_.below(3); count > 0; --count) attack();
        for (std::size_t count = dice_.below(3); count > 0; --count) ask(dice_.below(kKinds));
    }

    void ask(std::size_t kind) {
        const double t = when();
        const double until = t + (dice_.oneIn(8) ? 0 : dice_.between(0, 0.7));
        switch (kind) {
            case 0: return must(world_.cancel(id_, t));
            case 1:
                must(world_.setRate(id_, dice_.oneIn(3) ? 0 : dice_.between(0.3, 4), t));
                return must(world_.setRate(id_, 1, until));
            case 2: return must(world_.seek(id_, dice_.between(0, 0.6), t));
            case 3:
                must(world_.start(id_, "slash", now_, {.hostClock = true}));
                must(world_.setPlayback(id_, dice_.between(0, 0.7), kRound));
                return must(world_.cancel(id_, until + kRound));
            case 4:
            case 5: return open(t, until);
            case 6: return trace(dice_.among({"Trace.Blade", "Trace.Frames"}), t, until);
            case 7:
                must(world_.registerProfile(id_, "Trace.Own", ownProfile(), t));
                must(world_.setProfileMesh(id_, "Trace.Own", "body", (t + until) / 2));
                trace("Trace.Own", t, until);
                return must(world_.unregisterProfile(id_, "Trace.Own", until + 0.1));
            case 8: return must(world_.forget(id_, 1 + dice_.below(6), anyone(), t));
            case 9:
            case 10:
                return must(world_.equip(id_, dice_.among({"right", "right", "right", "left"}),
                                         dice_.among({"sword", "sword", "maul", ""}), t));
            case 11: return must(world_.setStance(id_, dice_.among({"low", "default"}), t));
            case 12: return switchOff(t, until);
            case 13: return must(world_.setViewDelay(id_, dice_.oneIn(2) ? 0 : until - t, t));
            case 14: return teleport(t);
            case 15:
                if (movementOf(fighter_) == Movement::walking) must(world_.jump(id_, 6, t));
                return;
            case 16: return hold(t, until);
            case 17: return must(world_.hurt(id_, dice_.between(0, 80), anyone(), t));
            case 18: return must(world_.heal(id_, 30, t));
            case 19: return must(world_.setShield(id_, 15, t));
            case 20: return must(world_.restoreStamina(id_, 40, t));
            case 21: return must(world_.lock(id_, "foes", t));
            case 22: return lockByHand(t);
            case 23:
                return must(world_.switchTarget(id_, dice_.oneIn(2) ? Side::left : Side::right, t));
            case 24: return must(world_.nextLockPoint(id_, t));
            case 25: return must(world_.unlock(id_, t));
            case 26: return must(world_.endSlide(id_, t));
            case 27:
                if (dice_.oneIn(4)) must(world_.clearProfiles(id_, t));
                return;
            default:
                if (dice_.oneIn(2)) must(world_.remove(id_, t));
        }
    }

    void attack() {
        const double t = when();
        if (dice_.oneIn(2)) {
            const char* input = dice_.among({"light", "light", "light", "heavy", "guard"});
            must(world_.press(id_, input, t));
            must(world_.release(id_, input, t + dice_.between(0, 1.2)));
            return;
        }
        const std::array spared{anyone()};
        StartOptions options;
        if (dice_.oneIn(6)) options.ignore = spared;
        if (dice_.oneIn(4)) options.lungeTarget = anyone();
        must(world_.start(id_,
                          dice_.among({"slash", "slash", "grab", "flick", "charge", "lunge",
                                       "punch", "roll", "block", "parry"}),
                          t, options));
    }

private:
    /// Often on a mark, where it ties with others.
    double when() {
        return now_ + (dice_.oneIn(3) ? static_cast<double>(dice_.below(5)) / 10
                                      : dice_.between(0, kRound));
    }

    ActorId anyone() {
        std::vector<ActorId> all = world_.actors();
        while (!must(world_.state(all.back())).key.starts_with('f')) all.pop_back();
        return all[dice_.below(all.size())];
    }

    void promise(Promise::Kind kind, double from, double to) {
        if (promises_) promises_->push_back({kind, id_, from, to});
    }

    void move(Position from) {
        const Position goal = dice_.oneIn(2) ? must(world_.state(anyone())).at : spot(dice_);
        const double x = goal.x - from.x;
        const double z = goal.z - from.z;
        const double yaw = std::atan2(x, z) * 180 / std::numbers::pi;
        must(world_.aim(id_, yaw, dice_.oneIn(4) ? dice_.between(-60, 60) : 0, when()));
        if (movementOf(fighter_) == Movement::host) {
            const Position to{from.x + x / 4, 0, from.z + z / 4};
            must(world_.place(id_, now_ + kRound, to, yaw, dice_.oneIn(10)));
            return;
        }
        const double haste = dice_.oneIn(30) && walks(keyOf(fighter_)) ? 40 : 0.6;
        const double pace = dice_.oneIn(3) ? 0 : haste;
        const Vec3 velocity{static_cast<float>(x * pace), 0, static_cast<float>(z * pace)};
        must(world_.setVelocity(id_, velocity, when()));
    }

    /// Now and then it gives none, as a host that has culled the actor would.
    void pose() {
        if (dice_.oneIn(6)) return;
        std::vector<Transform> bones;
        for (const Bone& bone : library().def().rigs.at("rotor").model->bones)
            bones.push_back(bone.rest);
        constexpr int kPoses = 5;
        for (int i = 1; i <= kPoses; ++i) {
            bones[1].rotation = support::yawed(dice_.between(-80, 80));
            bones[1].scale.z = dice_.oneIn(8) ? 1.2F : 1;
            must(world_.setPose(id_, now_ + kRound * i / kPoses, bones, {.cut = dice_.oneIn(10)}));
        }
    }

    void open(double from, double to) {
        using enum WindowKind;
        const std::array<WindowDef, 9> windows{
            {{.hitboxes = "slash", .rank = 1, .data = {{"by", std::string("host")}, {"n", 2.0}}},
             {.hitboxes = "tip", .policy = Policy::rehitAfterDelay, .rehit = 0.1},
             {.hitboxes = "slash", .slot = "left", .group = 1, .policy = Policy::firstHitOnly},
             {.kind = block, .hitboxes = "guard", .arc = 360, .absorb = 0.5},
             {.kind = parry, .arc = 120},
             {.kind = iframes},
             {.kind = buffer},
             {.kind = cancel, .into = {"parry"}, .next = {{"heavy", "lunge"}}},
             {.kind = tags, .tags = {"Host.Window"}}}};
        const WindowDef& window = windows[dice_.below(windows.size())];
        const std::array spared{anyone()};
        must(world_.close(must(world_.open(id_, window, from, spared)), to));
        promise(Promise::Kind::window, from, to);
        if (window.kind == damage) promise(Promise::Kind::strike, from, to);
        if (window.kind == tags) promise(Promise::Kind::tag, from, to);
    }

    ProfileDef ownProfile() {
        return {.sockets = {"knuckle", "shoulder"},
                .method = TraceMethod::acrossSockets,
                .shape = {.kind = ShapeKind::box, .halfSize = {0.2F, 0.1F, 0.3F}},
                .exact = dice_.oneIn(2)};
    }

    void trace(const char* tag, double from, double to) {
        must(world_.trace(id_, tag, true, dice_.among({"tip", ""}), from));
        must(world_.trace(id_, tag, false, {}, to));
        promise(Promise::Kind::window, from, to);
        promise(Promise::Kind::strike, from, to);
    }

    void switchOff(double from, double to) {
        const char* part = must(world_.state(id_)).rig == "rotor" ? "trunk" : "body";
        must(world_.enableHurtbox(id_, part, false, from));
        must(world_.enableHurtbox(id_, part, true, to));
    }

    void teleport(double t) {
        if (movementOf(fighter_) == Movement::host) return;
        must(world_.teleport(id_, spot(dice_), t));
        promise(Promise::Kind::teleport, t, t);
    }

    void hold(double from, double to) {
        const char* tag = dice_.among(
            {"Host.Stunned", "Lock.Turn", "State.Invulnerable", "State.Armor", "State.Dead"});
        must(world_.addTag(id_, tag, from));
        must(world_.removeTag(id_, tag, to));
        promise(Promise::Kind::tag, from, to);
    }

    void lockByHand(double t) {
        const Position from = must(world_.state(id_)).at;
        const std::array spared{anyone()};
        const TargetingDef def{.shape = {.kind = ShapeKind::box, .halfSize = {1, 2, 1}},
                               .range = dice_.oneIn(5) ? -1.0F : 4.0F,
                               .tag = "Target.Fighter",
                               .sight = false};
        must(world_.lock(id_, def, t, {from, spot(dice_), spared}));
    }

    World& world_;
    int fighter_;
    ActorId id_;
    double now_;
    Dice dice_;
    std::vector<Promise>* promises_;
};

void beginRound(World& world, const Plan& plan, std::uint64_t round,
                std::vector<Promise>* promises) {
    if (round == 0) buildYard(world);
    if (round % 4 == 0) {
        const PieceDef door{.size = {2 * kHalfThickness, 200, 2 * kHalfDoor}, .surface = "wood"};
        must(world.removePiece(must(world.addPiece(door, world.now() + 1)), world.now() + 2));
    }
    const auto diceOf = [&](int fighter, std::uint64_t use) {
        return Dice(plan.seed, round << 32 | use << 16 | static_cast<std::uint64_t>(fighter));
    };
    std::vector<int> order(static_cast<std::size_t>(plan.fighters));
    std::iota(order.begin(), order.end(), 0);
    Dice shuffler(plan.shuffle, round);
    for (std::size_t i = order.size(); plan.shuffle != 0 && i > 1; --i)
        std::swap(order[i - 1], order[shuffler.below(i)]);
    for (const int fighter : order) {
        const ActorId old = world.find(keyOf(fighter));
        // Some give their key to a newcomer in the instant that they leave.
        const bool replaced = old && diceOf(fighter, 0).oneIn(100);
        if (replaced) must(world.remove(old));
        if (replaced || !old)
            must(world.spawn(fighterDef(fighter, diceOf(fighter, 1), round == 0)));
    }
    for (int fighter = 0; fighter < plan.fighters; ++fighter)
        Turn(world, fighter, diceOf(fighter, 2), promises).play();
}

}  // namespace

const Library& library() {
    static const Library kLibrary = must(Library::build(kit()));
    return kLibrary;
}

bool Brawl::done() const { return ticks_ >= 2 * kRoundTicks * plan_.seconds; }

void Brawl::step(World& world) {
    const std::int64_t left = kRoundTicks - ticks_ % kRoundTicks;
    if (left == kRoundTicks)
        beginRound(world, plan_, static_cast<std::uint64_t>(ticks_ / kRoundTicks), promises_);
    const double u = Dice(plan_.seed, ++steps_).between(0, 1);
    const double seconds = plan_.hz > 0 ? 1.0 / plan_.hz : 0.0005 + 0.125 * u * u * u;
    const auto length = std::min<std::int64_t>(std::llround(seconds * kTicksPerSecond), left);
    ticks_ += length;
    must(world.step(static_cast<double>(length) / kTicksPerSecond));
}

void Brawl::askForEverything(World& world) const {
    for (std::size_t kind = 0; kind < 3 * Turn::kKinds; ++kind) {
        const int fighter = static_cast<int>(kind) % plan_.fighters;
        if (!world.find(keyOf(fighter))) continue;
        Turn(world, fighter, Dice(plan_.seed, kind), nullptr).ask(kind % Turn::kKinds);
    }
}

bool walks(std::string_view key) { return movementOf(numberOf(key)) == Movement::walking; }

World newWorld(const WorldDef& def) { return must(World::create(library(), def)); }

std::uint64_t play(const Plan& plan, const WorldDef& def) {
    World world = newWorld(def);
    for (Brawl brawl(plan); !brawl.done();) brawl.step(world);
    return world.hash();
}

}  // namespace riposte::brawl
