#include "property/play.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "property/reference_motion.h"
#include "riposte/world.h"

namespace riposte::property {
namespace {

class Player {
public:
    Player(World world, const Fight& fight) : world_(std::move(world)), fight_(&fight) {}

    Report run(const std::vector<double>& stepEnds) {
        const ActorId attacker = spawn(fight_->attacker);
        for (const Fighter& victim : fight_->victims) spawn(victim);
        if (fight_->piece) check(world_.addPiece(*fight_->piece).status());
        if (fight_->hostWindow) {
            const auto window = world_.open(attacker, *fight_->hostWindow, fight_->opens);
            check(window ? world_.close(*window, fight_->closes) : window.status());
        }
        std::size_t frame = 0;
        for (const double end : stepEnds) {
            for (; frame < fight_->frameTimes.size() && fight_->frameTimes[frame] <= end; ++frame) {
                feed(fight_->attacker, frame);
                for (const Fighter& victim : fight_->victims) feed(victim, frame);
            }
            check(world_.step(end - world_.now()));
            collect();
        }
        check(world_.flush());
        collect();
        report_.hash = world_.hash();
        return report_;
    }

private:
    void check(const Status& status) {
        if (!status.ok() && report_.error.empty()) report_.error = "refused: " + status.message;
    }

    ActorId spawn(const Fighter& f) {
        const auto id = world_.spawn(f.actor);
        check(id.status());
        if (!id) return {};
        if (f.action) check(world_.start(*id, f.actor.key, f.action->time));
        if (f.newYaw) check(world_.aim(*id, f.newYaw->value, {}, f.newYaw->time));
        if (f.newPitch) check(world_.aim(*id, {}, f.newPitch->value, f.newPitch->time));
        if (f.newVelocity)
            check(world_.setVelocity(*id, f.newVelocity->value, f.newVelocity->time));
        if (f.teleport) {
            const Position to = toPosition(widen(f.actor.at) + f.teleport->value);
            check(world_.teleport(*id, to, f.teleport->time));
        }
        return *id;
    }

    void feed(const Fighter& f, std::size_t index) {
        const ActorId id = world_.find(f.actor.key);
        const HostFrame& frame = f.frames[index];
        const Position at = toPosition(widen(f.actor.at) + frame.travel);
        if (fight_->lends) {
            lend(id, frame, at);
            return;
        }
        check(world_.place(id, frame.time, at, frame.yaw, frame.placeCut));
        if (frame.pose.empty()) return;
        const std::vector<Transform> pose =
            f.poseSpace == Space::model ? inModelSpace(*f.rig.model, frame.pose) : frame.pose;
        check(world_.setPose(id, frame.time, pose, {f.poseSpace, frame.poseCut}));
    }

    void lend(ActorId id, const HostFrame& frame, Position at) {
        constexpr Vec3 kCorner{6, 6, 6};  // Past seven bones in a row, a socket and a capsule.
        const auto needed = world_.neededBones(id);
        check(needed.status());
        if (!needed) return;
        std::vector<Transform>& bones = lent_.emplace_back();
        for (const int bone : *needed) bones.push_back(frame.pose[bone]);
        const LentPose loan{id,
                            at,
                            frame.yaw,
                            bones,
                            Vec3{-kCorner.x, -kCorner.y, -kCorner.z},
                            kCorner,
                            frame.placeCut,
                            frame.poseCut};
        check(world_.lendPoses(frame.time, {&loan, 1}));
    }

    void collect() {
        for (const Event& event : world_.events()) {
            if (event.kind == EventKind::warning) report_.warnings.emplace_back(event.message);
            if (event.kind != EventKind::hit && event.kind != EventKind::spark) continue;
            const auto victim = std::ranges::find_if(
                fight_->victims, [&](const Fighter& f) { return f.actor.key == event.targetKey; });
            report_.contacts.push_back({static_cast<std::size_t>(victim - fight_->victims.begin()),
                                        std::string(event.hurtbox), event.t, widen(event.point),
                                        widen(event.normal), widen(event.velocity)});
        }
    }

    World world_;
    const Fight* fight_;
    Report report_;
    std::deque<std::vector<Transform>> lent_;
};

}  // namespace

Result<Library> libraryOf(const Fight& fight) {
    CombatDef def;
    def.world.beat = fight.beat;
    const auto add = [&](const Fighter& fighter) {
        def.rigs[fighter.actor.rig] = fighter.rig;
        if (fighter.action) def.actions[fighter.actor.key] = fighter.action->value;
    };
    add(fight.attacker);
    for (const Fighter& victim : fight.victims) add(victim);
    def.weapons["weapon"] = fight.weapon;
    if (fight.profile) def.profiles[kSwing] = *fight.profile;
    if (!fight.mesh.triangles.empty()) def.meshes["mesh"] = fight.mesh;
    return Library::build(std::move(def));
}

std::vector<double> randomSteps(Random& random, const Fight& fight) {
    std::vector<double> ends;
    const bool steady = random.chance(0.5);
    if (fight.frameTimes.empty()) {
        const double step = 1 / random.oneOf({2.0, 10.0, 30.0, 60.0, 144.0, 500.0});
        double end = onTick(step);
        while (end < fight.duration) {
            ends.push_back(end);
            end = onTick(end + step * (steady ? 1 : random.between(0.01, 2)));
        }
    } else {
        for (std::size_t i = 1; i + 1 < fight.frameTimes.size(); ++i) {
            if (steady || fight.lockstep || random.chance(0.5)) ends.push_back(fight.frameTimes[i]);
        }
    }
    ends.push_back(fight.duration);
    return ends;
}

Report play(const Library& library, const Fight& fight, const std::vector<double>& stepEnds,
            std::string_view simd) {
    auto world = World::create(library, {.simd = std::string(simd)});
    if (!world) return {.error = "no world: " + world.status().message};
    return Player(*std::move(world), fight).run(stepEnds);
}

}  // namespace riposte::property
