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

/// First an actor, and some poses later what it points to.
void prefetchAhead(const Simulation& sim, std::span<const LentPose> rest) {
    constexpr std::size_t kNear = 5;
    constexpr std::size_t kFar = 10;
    const auto slotOf = [&](std::size_t ahead) {
        const std::uint32_t slot = rest[std::min(ahead, rest.size() - 1)].actor.index;
        return static_cast<int>(std::min(slot, static_cast<std::uint32_t>(sim.actors.size() - 1)));
    };
    prefetch(&sim.actors[slotOf(kFar)], kActorHeadBytes);
    const Timeline& near = sim.actors[slotOf(kNear)].timeline;
    prefetch(near.travels.data(), 2 * sizeof(Travel));
    prefetch(near.poseKeys.data(), 2 * sizeof(PoseKey));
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
        const LentPose& pose = poses[i];
        Actor* actor = sim.find(pose.actor);
        if (!isSound(actor, pose, since)) [[unlikely]]
            return faultOf(actor, pose, i);
        prefetchAhead(sim, poses.subspan(i));
        Timeline& timeline = actor->timeline;
        if (timeline.hasUnboundedPose()) boundPosesNow(sim, timeline);
        PoseKey* key = sparePoseKey(timeline, horizon, since, pose.poseCut);
        if (key) addPlacement(timeline.travels, horizon, since, pose.at, pose.yaw, pose.placeCut);
        const auto slot = static_cast<int>(pose.actor.index);
        if (!key || sim.memory.failed) {
            sim.beat.glances[slot].until = Glance::kStale;
            return memoryStatus(sim);
        }
        // A bare body has no bones, and its own place stands for them.
        key->lent = pose.bones.empty() ? nullptr : pose.bones.data();
        key->bounded = true;
        key->bounds = Cylinder::around({pose.low, pose.high});
        keepPoseKey(timeline, *key);
        sim.loans.add(slot, since);
        takeLentGlance(sim, *actor, {pose.low, pose.high}, sim.beat.glances[slot]);
    }
    return {};
}

}  // namespace riposte
