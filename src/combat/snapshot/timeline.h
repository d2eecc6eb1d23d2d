// Where an actor is and has been, and how it looks.
#pragma once

#include "combat/snapshot/references.h"

namespace riposte::detail::snapshot {

/// No clock is read before its anchor, which is at most `present`, so none reads below 0.
template <class Io>
void transfer(Io& io, Subject<Io, Clock> clock, Ticks present) {
    io.number(clock.anchor, 0, present);
    duration(io, clock.position);
    // A host's playback can cross a whole action in one tick.
    io.number(clock.rate, 0, static_cast<double>(kMostTicks));
}

template <class Io>
void transfer(Io& io, Subject<Io, Playback> playback, const Rig& rig, Ticks present) {
    clip(io, playback.clip, rig);
    transfer(io, playback.clock, present);
    io.flag(playback.followsAim);
    io.require(playback.clip != kIdleClip || playback.clock.rate == 1,
               "an idle is off the world's clock");
}

template <class Io>
void transfer(Io& io, Subject<Io, Guard> guard) {
    WindowKind kind = guard.parries ? WindowKind::parry : WindowKind::block;
    int capsules = guard.shapes;
    keyword(io, kind, kGuardKinds);
    io.number(guard.arc, 0, 360);
    io.number(guard.absorb, 0, 1);
    shapes(io, capsules);
    if constexpr (Io::kReads) {
        guard.parries = kind == WindowKind::parry;
        guard.shapes = capsules;
    }
}

template <class Io>
void transfer(Io& io, Subject<Io, Look> look, const Rig& rig, Ticks present) {
    transfer(io, look.playing, rig, present);
    transfer(io, look.fading, rig, present);
    transfer(io, look.fade, present);
    duration(io, look.fadeLength);
    io.flag(look.rootMotion);
    degrees(io, look.yaw);
    degrees(io, look.turnRate);
    duration(io, look.turnFrom);
    deadline(io, look.turnUntil);
    degrees(io, look.turnTo);
    optional(io, look.aimYaw, [&](auto& yaw) { degrees(io, yaw); });
    degrees(io, look.pitch, 90);
    io.flag(look.invulnerable);
    list(io, look.guards, [&](auto& guard) { transfer(io, guard); });
    io.number(look.hurtboxesOff);
    io.number(look.poseJumps);
    io.number(look.turnJumps);
}

template <class Io>
void transfer(Io& io, Subject<Io, Travel> travel) {
    moment(io, travel.since);
    transfer(io, travel.origin);
    // Two of the host's placements may be a tick and the width of the world apart.
    vector(io, travel.velocity, 4 * kFurthest * kTicksPerSecond);
    vector(io, travel.acceleration, kMostSpeed);
    degrees(io, travel.yaw);
    degrees(io, travel.yawRate);
    io.flag(travel.jump);
}

template <class Io>
void transfer(Io& io, Subject<Io, Transform> bone) {
    // A pose given in model space is stored as differences, which can pass the limit on each.
    constexpr double kLargest = 10 * kLargestBoneValue;
    transfer(io, bone.rotation);
    vector(io, bone.translation, kLargest);
    vector(io, bone.scale, kLargest);
}

/// The host's poses, bone by bone under the model's indices. Which bones a rig keeps may differ
/// between releases: one that is no longer kept is dropped, and a new one is at rest.
template <class Io>
void poses(Io& io, Subject<Io, Timeline> timeline) {
    const Rig& rig = *timeline.rig;
    const Skeleton& skeleton = rig.skeleton;
    const int first = Io::kReads ? 0 : timeline.firstKeptPose(io.state.horizon());
    int count = timeline.poseCount - first;
    io.count(count);
    for (int i = 0; i < count && io.ok(); ++i) {
        if constexpr (Io::kReads) {
            if (!timeline.poseKeys.push({.slot = i})) return;
        }
        auto& key = timeline.poseKeys[first + i];
        moment(io, key.since);
        io.flag(key.cut);
        io.flag(key.scaled);
        if constexpr (Io::kReads) {
            float* pose = !key.scaled || timeline.unpack() ? timeline.roomFor(key) : nullptr;
            if (!pose) return;
            for (int j = 0; j < skeleton.size(); ++j)
                setBones(pose, timeline.layout, j, &rig.model->bones[skeleton.modelBone[j]].rest,
                         1);
            ++timeline.poseCount;
        }
        const void* given = timeline.poseOf(key);
        int bones = skeleton.size();
        io.count(bones);
        for (int j = 0; j < bones && io.ok(); ++j) {
            int bone = Io::kReads ? 0 : skeleton.modelBone[j];
            io.number(bone, 0, std::ssize(rig.model->bones) - 1);
            if (!io.ok()) return;
            const int kept = skeleton.keptBone[bone];
            Transform value = kept == kNone ? Transform() : boneAt(given, timeline.layout, kept);
            if (key.lent) value.scale = {1, 1, 1};
            if (!isRotation(value.rotation)) value.rotation = {};
            transfer(io, value);
            if constexpr (Io::kReads) {
                if (kept != kNone)
                    setBones(timeline.roomFor(key), timeline.layout, kept, &value, 1);
            }
        }
    }
}

template <class Io>
void transfer(Io& io, Subject<Io, Timeline> timeline) {
    // Keys that are past are dropped at no set time, and equal worlds must give equal bytes.
    const auto firstNeeded = [&](const auto& keys) {
        return Io::kReads ? 0 : keyIndexAt(keys, io.state.horizon());
    };
    const auto transferLook = [&](auto& key) {
        duration(io, key.since);
        transfer(io, key.look, *timeline.rig, std::max(key.since, io.state.time));
    };
    list(io, timeline.looks, transferLook, firstNeeded(timeline.looks));
    list(
        io, timeline.travels, [&](auto& travel) { transfer(io, travel); },
        timeline.hostMoved ? 0 : firstNeeded(timeline.travels));
    poses(io, timeline);
}

}  // namespace riposte::detail::snapshot
