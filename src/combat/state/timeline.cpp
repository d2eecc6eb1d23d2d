#include "combat/state/timeline.h"

namespace riposte::detail {
namespace {

/// Also shortens the span to the clip's next key.
PoseInterval play(const Rig& rig, const Playback& playback, Span& span) {
    const BakedClip& clip = rig.clips[playback.clip].baked;
    const Ticks time = clipTimeOf(rig, playback, span.begin);
    auto [poses, end] = clip.stretchAt(time);
    if (playback.clip == kIdleClip && clip.times().size() > 1) end = std::min(end, clip.length());
    if (end != kNever) {
        span.end =
            std::min(span.end, playback.clock.timeOf(playback.clock.at(span.begin) + end - time));
    }
    poses.uRate *= playback.clock.rate;
    span.scaled |= clip.scaled();
    return poses;
}

void playClips(const Rig& rig, const Look& look, Span& span) {
    const double pitch = look.playing.followsAim ? look.pitch : 0;
    span.pose = play(rig, look.playing, span);
    span.pitch = {pitch, 0};
    if (!look.blendsAt(span.begin)) {
        if (pitch == 0) span.plainClip = look.playing.clip;
        return;
    }
    span.blendTo = std::exchange(span.pose, play(rig, look.fading, span));
    span.weight = {look.weightAt(span.begin),
                   look.fade.rate / static_cast<double>(look.fadeLength)};
    span.end = std::min(span.end, look.fade.timeOf(look.fadeLength));
    const double oldPitch = look.fading.followsAim ? look.pitch : 0;
    span.pitch = {oldPitch + (pitch - oldPitch) * span.weight.value,
                  (pitch - oldPitch) * span.weight.rate};
}

void playHostPoses(const Timeline& timeline, bool vetted, Span& span) {
    const auto poseOf = [&](const PoseKey& key) {
        const void* pose = vetted ? timeline.givenPose(key) : timeline.poseOf(key);
        span.standIn |= pose != timeline.givenPose(key);
        return pose;
    };
    const int index = keyIndexAt(timeline.poseKeys.data(), timeline.poseCount, span.begin);
    const PoseKey& key = timeline.poseKeys[index];
    span.pose.from = span.pose.to = poseOf(key);
    span.pose.layout = timeline.layout;
    span.scaled = key.scaled;
    if (span.begin < key.since) {
        span.end = std::min(span.end, key.since);
    } else if (index + 1 < timeline.poseCount) {
        const PoseKey& next = timeline.poseKeys[index + 1];
        span.end = std::min(span.end, next.since);
        if (next.cut) return;
        span.pose.to = poseOf(next);
        span.pose.uRate = 1 / static_cast<double>(next.since - key.since);
        span.pose.u = static_cast<double>(span.begin - key.since) * span.pose.uRate;
        span.scaled |= next.scaled;
    }
}

/// The first stepped key or wrap of a playback after `time`.
Ticks nextClipJump(const Rig& rig, const Playback& playback, Ticks time) {
    const BakedClip& clip = rig.clips[playback.clip].baked;
    const std::vector<Ticks>& keys = clip.times();
    const Ticks now = clipTimeOf(rig, playback, time);
    const auto step = std::adjacent_find(std::ranges::upper_bound(keys, now), keys.end());
    Ticks jump = step == keys.end() ? kNever : *step;
    if (playback.clip == kIdleClip && clip.jumpsWhenLooped()) jump = std::min(jump, clip.length());
    return jump == kNever ? kNever : playback.clock.timeOf(playback.clock.at(time) + jump - now);
}

}  // namespace

Ticks clipTimeOf(const Rig& rig, const Playback& playback, Ticks time) {
    const Ticks reading = std::max(playback.clock.at(time), Ticks{0});
    const Ticks length = rig.clips[playback.clip].baked.length();
    return playback.clip == kIdleClip && length > 0 ? reading % length : reading;
}

double Timeline::yawAt(const Look& look, Ticks time) const {
    if (!hostMoved) return look.yawAt(time);
    const Travel& travel = travelAt(time);
    return travel.yaw + travel.yawRate * static_cast<double>(time - travel.since);
}

bool isSoundButForScale(std::span<const Transform> pose) {
    return std::ranges::all_of(pose, [](const Transform& bone) {
        const auto [x, y, z, w] = bone.rotation;
        return within(Vec3{x, y, z}, kLargestBoneValue) && within(w, kLargestBoneValue) &&
               within(bone.translation, kLargestBoneValue);
    });
}

bool Timeline::unpack() {
    if (layout == Layout::whole) return true;
    const int slots = poses.size() / poseFloats();
    if (!poses.resize(slots * poseFloats(Layout::whole))) return false;
    // From the end, since each bone moves further on.
    for (int slot = slots - 1; slot >= 0; --slot) {
        for (int i = rig->skeleton.size() - 1; i >= 0; --i) {
            const Transform bone = boneAt(&poses[slot * poseFloats()], layout, i);
            setBones(&poses[slot * poseFloats(Layout::whole)], Layout::whole, i, &bone, 1);
        }
    }
    layout = Layout::whole;
    return true;
}

bool Timeline::copyLentPose(PoseKey& key, const void* from) {
    float* to = roomFor(key);
    key.lent = to ? nullptr : rig->restPose.data();
    if (!to) return false;
    setUnscaledBones(to, layout, 0, static_cast<const Transform*>(from), rig->skeleton.size());
    return true;
}

Ticks Timeline::nextLookAfter(Ticks time) const { return endOfKey(looks, keyIndexAt(looks, time)); }

Span Timeline::spanAt(Source source, Ticks time) const {
    const int lookIndex = keyIndexAt(looks, time);
    const int travelIndex = keyIndexAt(travels, time);
    const Look& look = looks[lookIndex].look;
    const Travel& travel = travels[travelIndex];
    Span span{.begin = time,
              .end = std::min(endOfKey(looks, lookIndex), endOfKey(travels, travelIndex)),
              .origin = travel.at(time),
              .velocity = travel.velocityAt(time),
              .acceleration = travel.acceleration};
    if (source == Source::eye && look.aimYaw) {
        span.yaw = {*look.aimYaw, 0};
    } else if (hostMoved) {
        span.yaw = {travel.yaw + travel.yawRate * static_cast<double>(time - travel.since),
                    travel.yawRate};
    } else {
        span.yaw = {look.yawAt(time), time < look.turnUntil ? look.turnRate : 0};
        if (time < look.turnUntil) span.end = std::min(span.end, look.turnUntil);
    }
    if (source == Source::eye) {
        span.pose.from = span.pose.to = &rig->eyePose;
        span.pitch = {look.pitch, 0};
    } else if (poseCount > 0) {
        playHostPoses(*this, source == Source::vettedBones, span);
    } else {
        playClips(*rig, look, span);
    }
    span.end = std::max(span.end, time + 1);
    return span;
}

Ticks Timeline::seenAt(Ticks time, Ticks delay, Ticks oldest) const {
    const Ticks wanted = std::max(time - delay, std::min(oldest, time));
    for (int i = keyIndexAt(travels, time); i >= 0 && travels[i].since > wanted; --i) {
        if (travels[i].jump) return std::min(travels[i].since, time);
    }
    return wanted;
}

Span Timeline::seenSpanAt(Source source, Ticks time, Ticks delay, Ticks oldest) const {
    if (delay == 0) return spanAt(source, time);
    const Ticks seen = seenAt(time, delay, oldest);
    Span span = spanAt(source, seen);
    span.begin = time;
    if (seen == time - delay) {
        span.end += delay;
    } else {
        // It stands as it was then, until the view catches up.
        span.end = seen + delay;
        span.pose.uRate = span.blendTo.uRate = span.weight.rate = span.yaw.rate = span.pitch.rate =
            0;
        span.velocity = span.acceleration = {};
    }
    for (int i = travels.size() - 1; i >= 0 && travels[i].since > time; --i) {
        if (travels[i].jump) span.end = std::min(span.end, travels[i].since);
    }
    return span;
}

Ticks Timeline::nextPoseJump(Ticks time, Ticks until) const {
    if (poseCount > 0) {
        for (int i = 0; i < poseCount; ++i) {
            if (poseKeys[i].cut && poseKeys[i].since > time) return poseKeys[i].since;
        }
        return kNever;
    }
    for (int i = keyIndexAt(looks, time); i < looks.size() && looks[i].since <= until; ++i) {
        const Look& look = looks[i].look;
        const Ticks from = std::max(time, looks[i].since);
        const Ticks end = endOfKey(looks, i);
        Ticks jump = nextClipJump(*rig, look.playing, from);
        if (look.blendsAt(from)) {
            const Ticks faded = nextClipJump(*rig, look.fading, from);
            if (faded < jump && look.blendsAt(faded)) jump = faded;
        }
        if (jump <= end) return jump;
        if (looks[i + 1].look.poseJumps != look.poseJumps) return end;
    }
    return kNever;
}

Ticks Timeline::lastJump(Ticks from, Ticks to) const {
    Ticks last = from;
    for (Ticks jump = nextPoseJump(from, to); jump <= to; jump = nextPoseJump(jump, to))
        last = jump;
    for (const Travel& travel : travels) {
        if (travel.jump && travel.since <= to) last = std::max(last, travel.since);
    }
    for (int i = 1; i < looks.size() && looks[i].since <= to; ++i) {
        if (looks[i].look.turnJumps != looks[i - 1].look.turnJumps)
            last = std::max(last, looks[i].since);
    }
    return last;
}

}  // namespace riposte::detail
