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

/// What lend does, where the last loan has just been played to its end and nothing else has
/// happened: nearly always. False, with nothing done, for any other case or any fault.
bool renew(Simulation& sim, const LentPose& pose, Ticks since, Ticks horizon) {
    if (pose.actor.index >= static_cast<std::uint32_t>(sim.actors.size())) return false;
    const auto slot = static_cast<int>(pose.actor.index);
    const Loans::Account& account = sim.loans.accounts[slot];
    Glance& glance = sim.beat.glances[slot];
    if (!glance.promised || glance.until != horizon || account.latest != horizon ||
        !account.travels || account.generation != pose.actor.generation ||
        account.bones != pose.bones.size() || since <= horizon || pose.placeCut ||
        !within(pose.at, kFurthest) || !within(pose.yaw, kLargestAngle))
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
    before = after;
    after.since = since;
    after.lent = pose.bones.data();
    after.slot = spare;
    after.cut = pose.poseCut;

    const double yaw = wrapDegrees(pose.yaw);
    Travel& travel = account.travels[0];
    Travel& next = account.travels[1];
    travel = next;
    travel.headFor(since, pose.at, yaw);
    next.since = since;
    next.origin = pose.at;
    next.yaw = yaw;
    next.jump = false;
    glance.moveOn(travel, {before.lent, after.cut ? before.lent : after.lent}, since);
    sim.loans.add(slot, since);
    return true;
}

void prefetchFor(const Simulation& sim, const LentPose& pose) {
    if (pose.actor.index >= static_cast<std::uint32_t>(sim.actors.size())) return;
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
    const Ticks since = toTicks(time);
    const Ticks horizon = sim.horizon();
    for (std::size_t i = 0; i < poses.size(); ++i) {
        constexpr std::size_t kLookAhead = 8;
        if (i + kLookAhead < poses.size()) prefetchFor(sim, poses[i + kLookAhead]);
        if (renew(sim, poses[i], since, horizon)) continue;
        if (Status status = lend(sim, poses[i], since, i); !status) return status;
    }
    return {};
}

}  // namespace riposte
