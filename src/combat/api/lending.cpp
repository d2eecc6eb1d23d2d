// A whole crowd's frame in one call, with no pose copied or looked at until a blade is near it.
#include "combat/api/calls.h"
#include "combat/api/frames.h"

namespace riposte {

using namespace detail;

namespace {

bool isBox(Vec3 low, Vec3 high) {
    constexpr auto kLargest = static_cast<float>(kLargestSize);
    const auto rises = [](float a, float b) { return -kLargest <= a && a <= b && b <= kLargest; };
    return rises(low.x, high.x) && rises(low.y, high.y) && rises(low.z, high.z);
}

bool isSound(const Actor* actor, const LentPose& pose, Ticks since) {
    return actor && actor->movement == Movement::host && within(pose.at, kFurthest) &&
           within(pose.yaw, kLargestAngle) && isBox(pose.low, pose.high) &&
           pose.bones.size() == actor->rig().skeleton.modelBone.size() &&
           since >= std::max(actor->timeline.travels.back().since, actor->timeline.lastPoseTime());
}

[[gnu::noinline]] Status faultOf(const Actor* actor, const LentPose& pose, std::size_t index) {
    Checker check;
    if (!actor) {
        check.fail({}, staleActor().message, ErrorCode::staleHandle);
    } else {
        check.require(actor->movement == Movement::host, {},
                      "only an actor with Movement::host can be lent a pose; use setPose");
        check.vector("at", pose.at, kFurthest);
        check.range("yaw", pose.yaw, -kLargestAngle, kLargestAngle);
        check.vector("low", pose.low);
        check.vector("high", pose.high);
        check.require(isBox(pose.low, pose.high), "high", "high may not be below low");
        if (const std::size_t needed = actor->rig().skeleton.modelBone.size();
            pose.bones.size() != needed) {
            check.fail("bones", "the pose has " + std::to_string(pose.bones.size()) +
                                    " bones, but neededBones lists " + std::to_string(needed) +
                                    " for rig " + inQuotes(actor->rig().name));
        }
        check.fail("time", "time is before the actor's last placement or pose");
    }
    Status status = check.status();
    status.message = "pose " + std::to_string(index) + ": " + status.message;
    return status;
}

Status lend(Simulation& sim, const LentPose& pose, Ticks since, std::size_t index) {
    Actor* actor = sim.find(pose.actor);
    if (!isSound(actor, pose, since)) return faultOf(actor, pose, index);
    const int slot = sim.indexOf(*actor);
    Glance& glance = sim.beat.glances[slot];
    glance.until = Glance::kStale;
    Timeline& timeline = actor->timeline;
    if (timeline.hasUnboundedPose()) boundPosesNow(sim, timeline);
    PoseKey* key = sparePoseKey(timeline, sim.horizon(), since, pose.poseCut);
    // Where the past is kept it will be copied, and a refusal costs nothing yet.
    const bool needsRoom = sim.history > 0 || sim.rewindFrom != kNever || pose.bones.empty();
    if (key && needsRoom && !timeline.roomFor(*key)) key = nullptr;
    if (key) addPlacement(timeline.travels, sim.horizon(), since, pose.at, pose.yaw, pose.placeCut);
    if (!key || sim.memory.failed) return memoryStatus(sim);
    // A bare body has no bones, and its own place stands for them.
    key->lent = pose.bones.empty() ? nullptr : pose.bones.data();
    key->bounded = true;
    key->bounds = Cylinder::around({pose.low, pose.high});
    keepPoseKey(timeline, *key);
    sim.loans.add(slot, since);
    takeLentGlance(sim, *actor, {pose.low, pose.high}, glance);

    const bool isRoutine =
        timeline.travels.size() == 2 && timeline.poseCount == 2 && !pose.bones.empty();
    sim.loans.accounts[slot] = {
        since, actor->generation, static_cast<std::uint32_t>(pose.bones.size()),
        isRoutine ? timeline.travels.data() : nullptr, timeline.poseKeys.data()};
    return {};
}

/// What is the same for all the loans of one call.
struct Term {
    Ticks from;  ///< The world's horizon.
    Ticks to;
    Travel::Pace pace;
};

/// What lend does, where the last loan has just been played to its end and nothing else has
/// happened: nearly always. False, with nothing done, for any other case or any fault. It touches
/// only the actor's own, so threads may share the actors out.
bool renew(Simulation& sim, const LentPose& pose, const Term& term) {
    const auto slot = static_cast<int>(pose.actor.index);
    Loans::Account& account = sim.loans.accounts[slot];
    Glance& glance = sim.beat.glances[slot];
    if (!glance.promised || glance.until != term.from || account.latest != term.from ||
        !account.travels || account.generation != pose.actor.generation ||
        account.bones != pose.bones.size() || pose.placeCut || !within(pose.at, kFurthest) ||
        !within(pose.yaw, kLargestAngle))
        return false;
    PoseKey& before = account.keys[0];
    PoseKey& after = account.keys[1];
    // A smaller box than the last leaves the cylinders as they are, and they still hold.
    const Box box{pose.low, pose.high};
    if (box != glance.stance.box) {
        if (!isBox(box.lo, box.hi) || !after.bounds.holds(Cylinder::around(box))) return false;
        glance.stance.box = box;
    }
    const int spare = before.slot;
    const PosePair poses{after.lent, pose.poseCut ? after.lent : pose.bones.data()};
    before = after;
    after.since = term.to;
    after.lent = pose.bones.data();
    after.slot = spare;
    after.cut = pose.poseCut;

    // Field by field: reading part of a struct that has just been copied whole stalls the CPU.
    Travel& next = account.travels[1];
    const double yaw = wrapDegrees(pose.yaw);
    const Vec3 velocity = term.pace.velocity(next.origin, pose.at);
    const double yawRate = term.pace.yawRate(next.yaw, yaw);
    glance.moveOn(term.from, next.origin, velocity, next.yaw, yawRate, poses, term.to);
    Travel& travel = account.travels[0];
    travel.since = std::exchange(next.since, term.to);
    travel.origin = next.origin;
    travel.velocity = velocity;
    travel.yaw = std::exchange(next.yaw, yaw);
    travel.yawRate = yawRate;
    travel.jump = std::exchange(next.jump, false);
    next.origin = pose.at;
    account.latest = term.to;
    return true;
}

void prefetchFor(const Simulation& sim, const LentPose& pose) {
    const auto slot = static_cast<int>(pose.actor.index);
    const Loans::Account& account = sim.loans.accounts[slot];
    prefetch(&sim.beat.glances[slot], sizeof(Glance));
    if (account.travels) {
        prefetch(account.travels, 2 * sizeof(Travel));
        prefetch(account.keys, 2 * sizeof(PoseKey));
    } else {
        prefetch(&sim.actors[slot], kActorHeadBytes);
    }
}

/// Renews what it can, and notes which.
struct Renewals {
    Simulation& sim;
    std::span<const LentPose> poses;
    Term term;
    int threads;

    void run(int thread) const {
        constexpr std::size_t kLookAhead = 8;
        // By slot, so that an actor who is in the list twice is one thread's.
        const auto slots = static_cast<std::uint64_t>(sim.actors.size());
        const std::uint64_t first = slots * static_cast<std::uint64_t>(thread) / threads;
        const std::uint64_t count =
            slots * static_cast<std::uint64_t>(thread + 1) / threads - first;
        const auto isOurs = [&](const LentPose& pose) { return pose.actor.index - first < count; };
        std::uint8_t* renewed = sim.loans.renewed.data();
        for (std::size_t i = 0; i < poses.size(); ++i) {
            if (i + kLookAhead < poses.size() && isOurs(poses[i + kLookAhead]))
                prefetchFor(sim, poses[i + kLookAhead]);
            if (!isOurs(poses[i])) continue;
            if (renew(sim, poses[i], term)) {
                renewed[i] = 1;
            } else {
                // A later pose of the same actor must not overtake this one.
                sim.loans.accounts[static_cast<int>(poses[i].actor.index)].travels = nullptr;
            }
        }
    }
};

}  // namespace

Result<std::span<const int>> World::neededBones(ActorId actor) const {
    const Actor* found = sim_->find(actor);
    if (!found) return staleActor();
    return std::span<const int>(found->rig().skeleton.modelBone);
}

Status World::lendPoses(double time, std::span<const LentPose> poses) {
    Simulation& sim = *sim_;
    if (Checker check; !check.range("time", time, -kLongestTime, kLongestTime))
        return check.status();
    const auto count = static_cast<int>(std::min<std::size_t>(poses.size(), INT32_MAX));
    if (!sim.loans.reserve(count, sim.actors.size())) return memoryStatus(sim);
    sim.beat.bodies.forget();
    const Ticks since = toTicks(time);
    if (const Ticks horizon = sim.horizon(); since > horizon) {
        constexpr int kLeastForAThread = 1000;
        const Renewals renewals{sim,
                                poses,
                                {horizon, since, Travel::Pace(since - horizon)},
                                sim.threadsFor(count / kLeastForAThread)};
        sim.share(renewals.threads, [&](int thread) { renewals.run(thread); });
    }
    Status firstFault;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        if (sim.loans.renewed[static_cast<int>(i)] != 0) {
            sim.loans.add(static_cast<int>(poses[i].actor.index), since);
        } else if (Status status = lend(sim, poses[i], since, i); !status && firstFault) {
            firstFault = std::move(status);
        }
    }
    return firstFault;
}

}  // namespace riposte
