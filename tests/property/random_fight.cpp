#include "property/random_fight.h"

#include <algorithm>
#include <memory>
#include <string>

#include "property/placement.h"
#include "property/random_model.h"
#include "property/reference_motion.h"

namespace riposte::property {
namespace {

/// Seconds. Inputs and host windows fall before this, when most actions are still running.
constexpr double kBusyTime = 0.35;

class Generator {
public:
    Generator(std::uint64_t seed, const Features& features) : random_(seed), features_(features) {}

    Fight fight() {
        fight_.beat = random_.oneOf({0.0, 5.0, 60.0, 60.0});
        if (features_.lockstep) fight_.beat = 0;
        fight_.lockstep = features_.lockstep;
        fight_.lends = features_.lends;
        if (random_.chance(0.3)) {
            const Vector away = random_.direction();
            site_ = unit(Vector{away.x, away.y * 0.01, away.z}) * 100'000;
        }
        if (features_.hostPlaces || features_.hostPoses) addFrameTimes();
        fight_.attacker = fighter("attacker");
        arm();
        addWindow();
        fight_.duration = fight_.frameTimes.empty()
                              ? onTick(fight_.closes + random_.between(0.001, 0.1))
                              : fight_.frameTimes.back();
        if (features_.level == Level::none) {
            for (int i = random_.whole(1, 2); i > 0; --i) addVictim("victim" + std::to_string(i));
        } else {
            addPiece();
        }
        for (std::size_t i = 0; i < fight_.targets(); ++i) placeTarget(random_, fight_, i);
        return fight_;
    }

private:
    double busyTime() { return onTick(random_.between(0, kBusyTime)); }
    float radius() { return random_.chance(0.2) ? 0 : random_.size(0.002, 0.15); }

    void addFrameTimes() {
        const double spacing = random_.oneOf({1.0 / 60, 1.0 / 30, 0.1});
        const bool steady = random_.chance(0.5);
        fight_.frameTimes = {0};
        while (fight_.frameTimes.back() < kBusyTime + 0.1) {
            const double next = spacing * (steady ? 1 : random_.between(0.7, 2));
            fight_.frameTimes.push_back(onTick(fight_.frameTimes.back() + next));
        }
    }

    Fighter fighter(const std::string& key) {
        const ModelStyle style{
            .unit = random_.oneOf({1.0, 1.0, 0.01, 2.5}),
            .upright = features_.parallel,
            .evenScales = features_.hostPoses == Space::model,
            .mirrors = features_.mirrors,
            .rigid = features_.lockstep,
            .briskness = features_.lockstep ? random_.oneOf({0.1, 0.3, 1.0}) : 1};
        const Model model = randomModel(random_, style, {key + "-idle", key + "-action"});
        Fighter f;
        f.rig.model = std::make_shared<Model>(model);
        f.rig.scale = static_cast<float>(style.unit);
        if (random_.chance(0.7)) f.rig.idle = model.clips[0].name;
        for (int i = random_.whole(2, 3); i > 0; --i) {
            f.rig.sockets.push_back(socket("stud" + std::to_string(i), anyBone(f.rig), 0.2));
        }
        f.actor = {.key = key, .rig = key, .at = toPosition(site_ + random_.within(1))};
        f.actor.yaw = random_.between(-180, 180);
        f.actor.pitch = random_.between(-80, 80);
        if (random_.chance(0.4)) f.actor.scale = random_.size(0.4, 2.2);
        if (random_.chance(0.7)) f.actor.idlePhase = onTick(random_.between(0, 0.5));
        if (features_.aim) f.rig.aimBone = anyBone(f.rig);
        if (!features_.hostPoses && (key == "attacker" || random_.chance(0.4))) {
            f.action = action(model.clips[1]);
        }
        if (fight_.frameTimes.empty()) {
            addMovement(f);
        } else {
            addFrames(f, style);
        }
        return f;
    }

    Timed<ActionDef> action(const Clip& clip) {
        ActionDef def{.clip = clip.name};
        def.duration = lengthOf(clip) * random_.oneOf({1.0, 1.0, 0.8, 1.2});
        if (random_.chance(0.5)) def.rate = random_.between(0.5, 2.5);
        if (features_.blends) def.blendIn = lengthOf(clip) * random_.between(0.2, 0.75);
        if (features_.blendsOut) def.blendOut = random_.between(0.03, 0.25);
        def.followAim = features_.aim && random_.chance(0.9);
        return {random_.chance(0.2) ? 0 : onTick(random_.between(0, 0.12)), def};
    }

    void addMovement(Fighter& f) {
        f.actor.movement = Movement::kinematic;
        if (random_.chance(0.6)) f.actor.velocity = narrow(random_.within(6));
        if (features_.aim && random_.chance(0.5)) {
            f.newPitch = {busyTime(), random_.between(-80, 80)};
        }
        if (!features_.inputs) return;
        if (random_.chance(0.7)) f.rig.turnRate = random_.between(90, 1500);
        if (random_.chance(0.8)) f.newYaw = {busyTime(), random_.between(-360, 360)};
        if (random_.chance(0.5)) f.newVelocity = {busyTime(), narrow(random_.within(10))};
        if (random_.chance(0.3)) f.teleport = {busyTime(), random_.within(2)};
    }

    void addFrames(Fighter& f, const ModelStyle& style) {
        f.poseSpace = features_.hostPoses.value_or(Space::parent);
        HostFrame frame{.yaw = f.actor.yaw};
        if (features_.hostPoses) {
            for (const Bone& bone : f.rig.model->bones) frame.pose.push_back(bone.rest);
        }
        const double stride = random_.oneOf({0.0, 0.05, 0.3});
        const double swerve = random_.oneOf({0.0, 20.0, 170.0}) * style.briskness;
        for (const double time : fight_.frameTimes) {
            frame.time = time;
            f.frames.push_back(frame);
            frame.travel = frame.travel + random_.within(stride);
            frame.yaw = std::remainder(frame.yaw + random_.between(-swerve, swerve), 360);
            frame.pose = nextPose(random_, style, frame.pose);
            frame.placeCut = random_.chance(0.04);
            frame.poseCut = random_.chance(0.06);
        }
    }

    std::string anyBone(const RigDef& rig) {
        const auto& bones = rig.model->bones;
        return bones[random_.whole(0, static_cast<int>(bones.size()) - 1)].name;
    }

    /// A bone, a socket of the rig or of the weapon, or no name at all.
    std::string anyFrame(const RigDef& rig) {
        if (random_.chance(0.6)) return anyBone(rig);
        return random_.oneOf({"", "", "stud1", rig.slots.empty() ? "stud2" : "notch1"});
    }

    SocketDef socket(const std::string& name, const std::string& bone, double reach) {
        SocketDef def{name, bone, narrow(random_.within(reach)), {}};
        if (random_.chance(0.6)) {
            def.rotation = narrow(randomRotation(random_, {.upright = features_.parallel}));
        }
        // Nearly parallel is harder for a solver than exactly so.
        if (features_.parallel && random_.chance(0.5)) {
            def.rotation.x = random_.oneOf({1e-6F, 1e-4F, 1e-3F});
        }
        return def;
    }

    CapsuleDef capsuleOn(const RigDef& rig) {
        CapsuleDef def{.bone = anyFrame(rig), .radius = radius()};
        if (random_.chance(0.6)) def.offset = narrow(random_.within(0.25));
        if (features_.parallel) {
            def.axis = random_.oneOf({Axis::y, Axis::minusY});
            def.length = random_.size(0.3, 1.5);
        } else if (random_.chance(0.3)) {
            def.toBone = random_.chance(0.8) ? anyBone(rig) : "stud2";
            // A segment of no length has no direction for `extra` to follow.
            const bool directed = def.toBone != def.bone || def.offset != Vec3{};
            if (directed && random_.chance(0.6)) def.extra = random_.size(0.02, 0.4);
        } else {
            def.axis = static_cast<Axis>(random_.whole(0, 5));
            def.length = random_.chance(0.2) ? 0 : random_.size(0.05, 1.2);
        }
        return def;
    }

    void arm() {
        Fighter& attacker = fight_.attacker;
        attacker.rig.slots = {socket("right", anyBone(attacker.rig), 0.1)};
        attacker.actor.weapons["right"] = "weapon";
        for (int i = random_.whole(2, 3); i > 0; --i) {
            fight_.weapon.sockets.push_back(socket("notch" + std::to_string(i), "", 0.6));
        }
        fight_.weapon.damage[kSwing].amount = 10;
        HitboxRowDef& row = fight_.weapon.hitboxes[kSwing];
        for (int i = random_.whole(1, 2); i > 0; --i) {
            if (features_.level == Level::none) {
                row.strike.push_back({capsuleOn(attacker.rig)});
            } else {
                row.spark.push_back(capsuleOn(attacker.rig));
            }
        }
        if (!features_.trace) return;
        ProfileDef profile{.on = random_.chance(0.7) ? "right" : "body"};
        profile.method = static_cast<TraceMethod>(random_.whole(0, 2));
        profile.shape = {.kind = *features_.trace, .radius = random_.size(0.005, 0.12)};
        profile.shape.halfHeight = profile.shape.radius + random_.size(0, 0.25);
        profile.shape.halfSize = narrow(random_.inCube(0.005, 0.2));
        fight_.profile = profile;
    }

    void addWindow() {
        WindowDef window{.damage = kSwing};
        (fight_.profile ? window.profile : window.hitboxes) = kSwing;
        auto& action = fight_.attacker.action;
        if (features_.blendsOut && action) {
            const ActionDef& def = action->value;
            const double end = action->time + def.duration.value_or(0).value / def.rate;
            const double fade = def.blendOut.value / def.rate;
            fight_.opens = onTick(std::max(0.0, end + fade * random_.between(-0.3, 0.5)));
            fight_.closes = fight_.opens + onTick(fade * random_.between(0.3, 1.3));
            fight_.hostWindow = window;
            return;
        }
        // A host's window may span the action's start and end, which are jumps.
        if (!action || !fight_.frameTimes.empty() || random_.chance(0.25)) {
            fight_.opens = random_.chance(0.2) ? 0 : busyTime() / 2;
            fight_.closes = fight_.opens + onTick(random_.between(0.001, 0.25));
            fight_.hostWindow = window;
            return;
        }
        const double end = action->value.duration.value_or(0).value;
        const double from = random_.chance(0.4) ? 0 : random_.between(0.01, 0.5) * end;
        double to = random_.chance(0.4) ? end : from + random_.between(0.01, 1) * (end - from);
        if (from > 0 && random_.chance(0.06)) {
            window.at = to = from;
        } else {
            window.from = from;
            if (to != end) window.to = to;
        }
        action->value.windows = {window};
        fight_.opens = action->time + from / action->value.rate;
        fight_.closes = action->time + to / action->value.rate;
    }

    void addVictim(const std::string& key) {
        Fighter victim = fighter(key);
        victim.rig.body = {random_.size(0.1, 0.4), random_.size(0.9, 2)};
        for (int i = random_.chance(0.1) ? 0 : random_.whole(1, 3); i > 0; --i) {
            HurtboxDef hurtbox{std::to_string(victim.rig.hurtboxes.size()), capsuleOn(victim.rig)};
            if (features_.boxes && random_.chance(0.75)) {
                hurtbox.capsule = {.bone = hurtbox.capsule.bone, .offset = hurtbox.capsule.offset};
                hurtbox.box = narrow(random_.inCube(0.003, 0.3));
            }
            victim.rig.hurtboxes.push_back(hurtbox);
        }
        fight_.victims.push_back(victim);
    }

    void addPiece() {
        PieceDef piece{.at = toPosition(site_)};
        if (random_.chance(0.8)) piece.yaw = random_.between(-180, 180);
        const double reach = random_.oneOf({0.1, 0.5, 0.5, 4.0});
        if (features_.level == Level::box) {
            piece.size = narrow(random_.inCube(0.01, 2 * reach));
            if (random_.chance(0.3)) piece.size.z = 0.01F;
        } else {
            piece.mesh = "mesh";
            piece.scale = random_.chance(0.5) ? 1 : random_.size(0.5, 2);
            addStrip(reach);
        }
        fight_.piece = piece;
    }

    /// Triangles that share edges, in one plane or crumpled, with the odd sliver.
    void addStrip(double reach) {
        auto& [vertices, triangles] = fight_.mesh;
        const bool flat = features_.parallel || random_.chance(0.3);
        const auto count = static_cast<std::uint32_t>(random_.whole(3, 10));
        for (std::uint32_t i = 0; i < count; ++i) {
            Vector vertex = random_.within(reach);
            if (i > 0 && random_.chance(0.1)) vertex = widen(vertices.back()) + vertex * 0.002;
            if (flat) vertex.z = 0;
            vertices.push_back(narrow(vertex));
            if (i >= 2) triangles.push_back({i - 2, i - 1, i});
        }
    }

    Random random_;
    Features features_;
    Vector site_;
    Fight fight_;
};

}  // namespace

Fight randomFight(std::uint64_t seed, const Features& features) {
    return Generator(seed, features).fight();
}

}  // namespace riposte::property
