// Poses that the host gives, and poses that it reads back.
#include "combat/api/calls.h"
#include "combat/api/frames.h"
#include "motion/sampling.h"

namespace riposte {

using namespace detail;

namespace {

Status wrongBoneCount(const Rig& rig, std::size_t given) {
    return {ErrorCode::invalidArgument, "the pose has " + std::to_string(given) +
                                            " bones, but rig " + inQuotes(rig.name) + " has " +
                                            std::to_string(rig.model->bones.size())};
}

/// The slow look at a pose that is not plain. `modelBone` maps its bones, unless it has them all.
Status inspect(const Rig& rig, std::span<const Transform> pose, const int* modelBone) {
    for (std::size_t i = 0; i < pose.size(); ++i) {
        const char* fault = nullptr;
        if (!within(pose[i].scale, kLargestBoneValue)) fault = "scale is NaN, infinite or huge";
        if (!within(pose[i].translation, kLargestBoneValue))
            fault = "translation is NaN, infinite or huge";
        if (!isRotation(pose[i].rotation)) fault = "rotation is NaN, infinite or zero";
        if (!fault) continue;
        const Bone& bone = rig.model->bones[modelBone ? static_cast<std::size_t>(modelBone[i]) : i];
        return {ErrorCode::invalidArgument, "bone " + inQuotes(bone.name) + ": its " + fault};
    }
    return {};
}

/// Makes rotations of unit length, and says whether any scale matters.
bool tidy(Transform* pose, int count) {
    bool scaled = false;
    for (Transform& bone : std::span(pose, static_cast<std::size_t>(count))) {
        if (std::fabs(dot(bone.rotation, bone.rotation) - 1) >= kUnitSlack)
            bone.rotation = normalized(bone.rotation);
        scaled |= tidyScale(bone.scale);
    }
    return scaled;
}

void toParentSpace(const Skeleton& skeleton, bool rigid, Transform* pose) {
    // Children first, while their parents are still in model space.
    for (int i = skeleton.size() - 1; i >= 0; --i) {
        if (skeleton.parent[i] == kNone) continue;
        const Transform& parent = pose[skeleton.parent[i]];
        const Quat q = normalized(parent.rotation);
        const Quat back{-q.x, -q.y, -q.z, q.w};
        if (rigid) {
            pose[i] = {multiply(back, pose[i].rotation),
                       rotate(back, pose[i].translation - parent.translation)};
        } else {
            pose[i] = toTransform(multiply(inverse(toAffine(parent)), toAffine(pose[i])));
        }
    }
}

/// Under an unevenly scaled parent, a bone's own transform cannot say all that its model-space
/// one did. Its origin, at least, is put back exactly.
void restoreOrigins(const Skeleton& skeleton, const Transform* given, Transform* pose) {
    for (int i = 0; i < skeleton.size(); ++i) {
        if (skeleton.parent[i] == kNone) continue;
        pose[i].translation = inverse(skeleton.matrixOf(skeleton.parent[i], pose))
                                  .point(given[skeleton.modelBone[i]].translation);
    }
}

/// Writes the kept bones as the kernels take them, and says whether any scale matters.
Result<bool> rework(const Simulation& sim, const Rig& rig, std::span<const Transform> given,
                    bool plain, Space space, Transform* pose) {
    const Skeleton& skeleton = rig.skeleton;
    for (const Skeleton::Run& run : skeleton.runs)
        std::copy_n(given.data() + run.model, run.count, pose + run.kept);
    bool scaled = !plain && tidy(pose, skeleton.size());
    if (space != Space::model) return scaled;
    toParentSpace(skeleton, !scaled, pose);
    if (!sim.kernels.isPlainPose(pose, skeleton.size())) scaled |= tidy(pose, skeleton.size());
    if (!scaled) return false;
    restoreOrigins(skeleton, given.data(), pose);
    const std::span kept(pose, skeleton.modelBone.size());
    if (Status status = inspect(rig, kept, skeleton.modelBone.data()); !status) return status;
    return true;
}

/// Hosts mostly go through their actors in the order that they spawned them.
void prefetchFollowers(const Simulation& sim, const Actor& actor) {
    const int index = sim.indexOf(actor);
    if (index + 4 >= sim.actors.size()) return;
    prefetch(&sim.actors[index + 4], kActorHeadBytes);
    const Timeline& next = sim.actors[index + 2].timeline;
    prefetchEnd(next.travels, 2);
    prefetchEnd(next.poseKeys, 2);
    if (next.poseKeys.size() == 2) prefetchEnd(next.poses, next.poses.size());
}

Affine modelMatrix(const Model& model, int bone, const Transform* pose) {
    Affine matrix;
    for (; bone != kNone; bone = model.bones[bone].parent)
        matrix = multiply(toAffine(pose[bone]), matrix);
    return matrix;
}

void samplePlayback(const Rig& rig, const Playback& playback, Ticks time, Transform* pose) {
    const RigClip& clip = rig.clips[playback.clip];
    const Ticks clipTime = clipTimeOf(rig, playback, time);
    samplePose(*rig.model, clip.source, clipTime, pose);
    if (clip.rootMotionBone == kNone) return;
    const int root = rig.skeleton.modelBone[clip.rootMotionBone];
    const Affine toLocal = inverse(modelMatrix(*rig.model, rig.model->bones[root].parent, pose));
    pose[root].translation =
        pose[root].translation - toLocal.direction(clip.baked.travelAt(clipTime));
}

void applyPitch(const Rig& rig, double pitch, Transform* pose) {
    const int bone = rig.skeleton.modelBone[rig.aimBone];
    const Affine parent = modelMatrix(*rig.model, rig.model->bones[bone].parent, pose);
    const Affine turn = toAffine({rotationFromDegrees({static_cast<float>(-pitch), 0, 0})});
    const Affine local =
        multiply(inverse(parent), multiply(turn, multiply(parent, toAffine(pose[bone]))));
    pose[bone].rotation = toTransform(local, pose[bone].scale).rotation;
}

/// Whether it may have a live hitbox before `until`.
void markAttackers(Simulation& sim, Ticks until, Array<int>& attacks) {
    for (const Actor& actor : sim.actors) {
        const Fighter& fighter = actor.fighter;
        attacks[sim.indexOf(actor)] =
            !fighter.swings.empty() || !fighter.buffered.empty() ||
            (fighter.acting() &&
             sim.catalog->actions[fighter.running.action].firstDamageEdge != kNone);
    }
    for (const Input& input : sim.inputs.waiting()) {
        const bool mayStrike = std::holds_alternative<order::Start>(input.order) ||
                               std::holds_alternative<order::Press>(input.order) ||
                               std::holds_alternative<order::Open>(input.order) ||
                               std::holds_alternative<order::Teleport>(input.order);
        if (const Actor* actor = mayStrike && input.time < until ? sim.find(input.actor) : nullptr)
            attacks[sim.indexOf(*actor)] = 1;
    }
}

}  // namespace

Status World::setPose(ActorId actor, double time, std::span<const Transform> bones,
                      PoseOptions options) {
    Actor* found = sim_->find(actor);
    if (!found) return staleActor();
    prefetchFollowers(*sim_, *found);
    Timeline& timeline = found->timeline;
    const Rig& rig = *timeline.rig;
    if (bones.size() != rig.model->bones.size()) return wrongBoneCount(rig, bones.size());
    if (!within(time, kLongestTime))
        return {ErrorCode::invalidArgument,
                "time is " + numberText(time) + "; it must be within 1e8 s of 0"};
    const Ticks since = toTicks(time);
    if (const Ticks last = timeline.lastPoseTime(); since < last) {
        return {ErrorCode::invalidArgument, "time is " + numberText(time) +
                                                ", before the actor's last pose at " +
                                                numberText(toSeconds(last))};
    }
    sim_->beat.glances[sim_->indexOf(*found)].until = Glance::kStale;
    const Skeleton& skeleton = rig.skeleton;
    const bool plain = sim_->kernels.isPlainPose(bones.data(), static_cast<int>(bones.size()));
    if (Status status = plain ? Status() : inspect(rig, bones, nullptr); !status) return status;
    const bool asGiven = plain && options.space != Space::model;
    Array<Transform>& reworked = sim_->reworkedPose;
    bool scaled = false;
    if (!asGiven) {
        if (!reworked.resize(skeleton.size())) return memoryStatus(*sim_);
        const Result<bool> result =
            rework(*sim_, rig, bones, plain, options.space, reworked.data());
        if (!result) return result.status();
        scaled = *result;
    }
    if (scaled && !timeline.unpack()) return memoryStatus(*sim_);
    PoseKey* spare = sparePoseKey(timeline, sim_->horizon(), since, options.cut);
    float* pose = spare ? timeline.roomFor(*spare) : nullptr;
    if (!pose) return memoryStatus(*sim_);
    for (const Skeleton::Run& run : skeleton.runs) {
        const Transform* first = asGiven ? bones.data() + run.model : &reworked[run.kept];
        if (scaled) {
            setBones(pose, timeline.layout, run.kept, first, run.count);
        } else {
            setUnscaledBones(pose, timeline.layout, run.kept, first, run.count);
        }
    }
    PoseKey& key = *spare;
    key.scaled = scaled;
    keepPoseKey(timeline, key);
    boundPoseSoon(*sim_, *found);
    return {};
}

Result<std::span<const ActorId>> World::actorsNeedingPoses(double seconds) {
    // Poses and placements are not known yet, so both get a generous allowance.
    constexpr float kStretch = 1.5F;
    constexpr float kUnforeseenSpeed = 20;
    Simulation& sim = *sim_;
    Checker check;
    if (!check.range("seconds", seconds, 0, kLongestAction)) return check.status();
    // The step after this one begins from these poses, so it is looked at too.
    const Ticks until = sim.now + 2 * toTicks(seconds) +
                        (sim.settings.beat > 0 ? toTicks(1 / sim.settings.beat) : 0);
    const auto reachOf = [&](const Actor& actor, float beyondBones) {
        const Cylinder idle = actor.rig().clips[kIdleClip].bounds;
        const float size = std::max(
            {actor.rig().boneReach * kStretch, idle.radius, idle.top, actor.rig().def->eye});
        const float reach = (size + beyondBones) * actor.scale +
                            kUnforeseenSpeed * toShortSeconds(until - sim.time);
        return travelBounds(sim, actor, sim.time, until, {reach, -reach, reach});
    };
    float weaponReach = sim.catalog->weaponReach;
    float traceReach = 0;
    for (const Profile& profile : sim.profiles)
        traceReach = std::max(traceReach, profile.radius + length(profile.halfSize));
    weaponReach += traceReach;

    Array<int>& needs = sim.beat.walkOf;
    Grid& grid = sim.beat.grid;
    sim.poseRequests.clear();
    if (!needs.assign(sim.actors.size(), 0)) return memoryStatus(sim);
    markAttackers(sim, until, needs);
    grid.clear();
    for (const int index : sim.byKey) {
        if (needs[index]) grid.add(reachOf(sim.actors[index], weaponReach));
    }
    grid.build();
    for (const int index : sim.byKey) {
        const Actor& actor = sim.actors[index];
        // Rewind may ask later for any pose of now.
        bool needed = needs[index] || sim.rewindFrom != kNever;
        const Grid::Item item = reachOf(actor, actor.fighter.look.guards.empty() ? 0 : weaponReach);
        if (!needed)
            grid.query(item.at, Grid::boxAround(item.bounds),
                       [&](const Grid::Item&) { needed = true; });
        if (needed) sim.poseRequests.push(sim.idOf(actor));
    }
    if (sim.memory.failed) return memoryStatus(sim);
    return sim.poseRequests.span();
}

Status World::readPose(ActorId actor, double time, std::span<Transform> bones) const {
    const Actor* found = sim_->find(actor);
    if (!found) return staleActor();
    const Rig& rig = found->rig();
    if (bones.size() != rig.model->bones.size()) return wrongBoneCount(rig, bones.size());
    Checker check;
    if (!check.range("time", time, -kLongestTime, kLongestTime)) return check.status();
    const Ticks at = toTicks(time);
    const Look& look = at >= sim_->time ? found->fighter.look : found->timeline.lookAt(at);
    samplePlayback(rig, look.playing, at, bones.data());
    double share = look.playing.followsAim ? 1 : 0;
    if (look.blendsAt(at)) {
        const double weight = std::max(look.weightAt(at), 0.0);
        std::vector<Transform> old(bones.size());
        samplePlayback(rig, look.fading, at, old.data());
        for (std::size_t i = 0; i < bones.size(); ++i) bones[i] = blend(old[i], bones[i], weight);
        share = share * weight + (look.fading.followsAim ? 1 - weight : 0);
    }
    if (rig.aimBone != kNone && look.pitch * share != 0)
        applyPitch(rig, look.pitch * share, bones.data());
    return {};
}

Result<std::vector<double>> World::jumps(ActorId actor, double from, double to) const {
    const Actor* found = sim_->find(actor);
    if (!found) return staleActor();
    Checker check;
    check.range("from", from, -kLongestTime, kLongestTime);
    check.range("to", to, -kLongestTime, kLongestTime);
    if (!check.ok()) return check.status();
    std::vector<double> times;
    const Ticks last = std::min(toTicks(to), sim_->time);
    const Timeline& timeline = found->timeline;
    const Ticks first = std::max(toTicks(from), found->spawnedAt);
    for (Ticks jump = timeline.nextPoseJump(first, last); jump <= last;
         jump = timeline.nextPoseJump(jump, last)) {
        times.push_back(toSeconds(jump));
    }
    return times;
}

}  // namespace riposte
