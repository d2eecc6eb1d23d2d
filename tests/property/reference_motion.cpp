#include "property/reference_motion.h"

#include <algorithm>

namespace riposte::property {
namespace {

struct Local {
    Quaternion rotation;
    Vector translation;
    Vector scale;
};
using Pose = std::vector<Local>;

Local localOf(const Transform& t) {
    return {widen(t.rotation), widen(t.translation), widen(t.scale)};
}

Local mix(const Local& a, const Local& b, double u) {
    return {slerp(a.rotation, b.rotation, u), lerp(a.translation, b.translation, u),
            lerp(a.scale, b.scale, u)};
}

/// Translations and scales come back in the vector part.
Quaternion sample(const Channel& channel, double time) {
    const bool rotation = channel.property == Property::rotation;
    const bool cubic = channel.interpolation == Interpolation::cubic;
    const auto group = [&](std::size_t index) {
        const float* f = &channel.values[index * (rotation ? 4 : 3)];
        return Quaternion{{f[0], f[1], f[2]}, rotation ? f[3] : 0};
    };
    const auto value = [&](std::size_t key) { return group(cubic ? 3 * key + 1 : key); };

    std::size_t key = 0;
    while (key + 1 < channel.times.size() && channel.times[key + 1] <= time) ++key;
    if (time <= channel.times[0] || key + 1 == channel.times.size() ||
        channel.interpolation == Interpolation::step) {
        return value(key);
    }
    const double span = static_cast<double>(channel.times[key + 1]) - channel.times[key];
    const double u = (time - channel.times[key]) / span;
    if (cubic) {
        const double u2 = u * u;
        const double u3 = u2 * u;
        return value(key) * (2 * u3 - 3 * u2 + 1) +
               group(3 * key + 2) * (span * (u3 - 2 * u2 + u)) +
               value(key + 1) * (3 * u2 - 2 * u3) + group(3 * key + 3) * (span * (u3 - u2));
    }
    if (rotation) return slerp(unit(value(key)), unit(value(key + 1)), u);
    return value(key) * (1 - u) + value(key + 1) * u;
}

const Clip* clipNamed(const Fighter& fighter, std::string_view name) {
    if (!fighter.rig.model) return nullptr;
    for (const Clip& clip : fighter.rig.model->clips) {
        if (clip.name == name) return &clip;
    }
    return nullptr;
}

Pose clipPose(const Model& model, const Clip* clip, double time) {
    Pose pose;
    pose.reserve(model.bones.size());
    for (const Bone& bone : model.bones) pose.push_back(localOf(bone.rest));
    if (clip == nullptr) return pose;
    for (const Channel& channel : clip->channels) {
        const Quaternion value = sample(channel, time);
        Local& local = pose[channel.bone];
        switch (channel.property) {
            case Property::rotation: local.rotation = unit(value); break;
            case Property::translation: local.translation = value.v; break;
            case Property::scale: local.scale = value.v; break;
        }
    }
    return pose;
}

Pose idlePose(const Fighter& fighter, double time) {
    const Clip* idle = clipNamed(fighter, fighter.rig.idle);
    const double phase =
        idle == nullptr ? 0 : std::fmod(time + fighter.actor.idlePhase, lengthOf(*idle));
    return clipPose(*fighter.rig.model, idle, phase);
}

struct Playback {
    const ActionDef* action = nullptr;  ///< Null: none shows.
    double clock = 0;                   ///< It runs on through the blend out.
    double weight = 0;                  ///< Of the action, against the idle.
};

Playback playbackAt(const Fighter& fighter, double time) {
    if (!fighter.action) return {};
    const ActionDef& action = fighter.action->value;
    const double clock = (time - fighter.action->time) * action.rate;
    const double overrun = clock - action.duration.value_or(0).value;
    if (clock < 0 || overrun >= action.blendOut.value) return {};
    if (overrun >= 0) return {&action, clock, 1 - overrun / action.blendOut.value};
    return {&action, clock, clock < action.blendIn.value ? clock / action.blendIn.value : 1};
}

struct FramePair {
    const HostFrame* from;
    const HostFrame* to;
    double fraction;
};

FramePair framesAround(const std::vector<HostFrame>& frames, double time) {
    std::size_t i = 0;
    while (i + 1 < frames.size() && frames[i + 1].time <= time) ++i;
    if (i + 1 == frames.size()) return {&frames[i], &frames[i], 0};
    return {&frames[i], &frames[i + 1],
            (time - frames[i].time) / (frames[i + 1].time - frames[i].time)};
}

Pose poseAt(const Fighter& fighter, double time) {
    if (!fighter.frames.empty() && !fighter.frames[0].pose.empty()) {
        const auto [from, to, fraction] = framesAround(fighter.frames, time);
        Pose pose(from->pose.size());
        for (std::size_t i = 0; i < pose.size(); ++i) {
            pose[i] = mix(localOf(from->pose[i]), localOf(to->pose[i]), to->poseCut ? 0 : fraction);
        }
        return pose;
    }
    const auto [action, clock, weight] = playbackAt(fighter, time);
    if (action == nullptr || action->clip.empty()) return idlePose(fighter, time);
    Pose pose = clipPose(*fighter.rig.model, clipNamed(fighter, action->clip), clock);
    if (weight < 1) {
        const Pose idle = idlePose(fighter, time);
        for (std::size_t i = 0; i < pose.size(); ++i) pose[i] = mix(idle[i], pose[i], weight);
    }
    return pose;
}

double shortestTurn(double fromYaw, double toYaw) { return std::remainder(toYaw - fromYaw, 360); }

double yawAt(const Fighter& fighter, double time) {
    const double first = fighter.actor.yaw;
    if (!fighter.newYaw || time < fighter.newYaw->time) return first;
    if (!fighter.rig.turnRate) return fighter.newYaw->value;
    const double most = *fighter.rig.turnRate * (time - fighter.newYaw->time);
    return first + std::clamp(shortestTurn(first, fighter.newYaw->value), -most, most);
}

Vector travelAt(const Fighter& fighter, double time) {
    const auto walked = [&](double until) {
        const Vector first = widen(fighter.actor.velocity);
        if (!fighter.newVelocity || until < fighter.newVelocity->time) return first * until;
        const auto& [changed, second] = *fighter.newVelocity;
        return first * changed + widen(second) * (until - changed);
    };
    if (!fighter.teleport || time < fighter.teleport->time) return walked(time);
    return fighter.teleport->value + walked(time) - walked(fighter.teleport->time);
}

Frame actorFrame(const Fighter& fighter, double time) {
    Vector travel = travelAt(fighter, time);
    double yaw = yawAt(fighter, time);
    if (!fighter.frames.empty()) {
        const auto [from, to, fraction] = framesAround(fighter.frames, time);
        const double u = to->placeCut ? 0 : fraction;
        travel = lerp(from->travel, to->travel, u);
        yaw = from->yaw + shortestTurn(from->yaw, to->yaw) * u;
    }
    return frameOf(turn({0, 1, 0}, yaw), widen(fighter.actor.at) + travel,
                   Vector{1, 1, 1} * fighter.actor.scale);
}

double pitchAt(const Fighter& fighter, double time) {
    const Playback playback = playbackAt(fighter, time);
    if (playback.action == nullptr || !playback.action->followAim) return 0;
    const bool changed = fighter.newPitch && time >= fighter.newPitch->time;
    return playback.weight * (changed ? fighter.newPitch->value : fighter.actor.pitch);
}

Frame modelFrame(const RigDef& rig, const Pose& pose, double pitch, int index) {
    const Bone& bone = rig.model->bones[index];
    Frame frame = frameOf(pose[index].rotation, pose[index].translation, pose[index].scale);
    if (bone.parent >= 0) frame = modelFrame(rig, pose, pitch, bone.parent) * frame;
    if (pitch == 0 || bone.name != rig.aimBone) return frame;
    // Looking up takes +Z towards +Y, which is a negative turn about +X.
    const Quaternion up = turn({1, 0, 0}, -pitch);
    return {rotate(up, frame.x), rotate(up, frame.y), rotate(up, frame.z), frame.origin};
}

void addKeys(const Clip& clip, double start, double rate, std::vector<double>& times) {
    for (const Channel& channel : clip.channels) {
        for (const float key : channel.times) times.push_back(start + key / rate);
    }
}

/// A blend takes the shorter arc, so a bone jumps when its two rotations pass half a turn apart.
/// The blend lasts `length` from `start`, on the action's clock.
void addBlendFlips(const Fighter& fighter, double start, double length,
                   std::vector<double>& times) {
    constexpr int kScans = 500;
    const ActionDef& action = fighter.action->value;
    const Model& model = *fighter.rig.model;
    const auto timeAt = [&](double clock) { return fighter.action->time + clock / action.rate; };
    const auto sidesAt = [&](double clock) {
        const Pose idle = idlePose(fighter, timeAt(clock));
        const Pose clip = clipPose(model, clipNamed(fighter, action.clip), clock);
        unsigned sides = 0;
        for (std::size_t i = 0; i < idle.size(); ++i) {
            if (areOpposed(idle[i].rotation, clip[i].rotation)) sides |= 1U << i;
        }
        return sides;
    };
    double from = start;
    while (from < start + length) {
        const unsigned sides = sidesAt(from);
        double to = from + length / kScans;
        if (sidesAt(to) != sides) {
            while (to - from > 1 / kTicksPerSecond) {
                const double middle = (from + to) / 2;
                (sidesAt(middle) == sides ? from : to) = middle;
            }
            times.push_back(timeAt(to));
        }
        from = to;
    }
}

}  // namespace

Stance stanceAt(const Fighter& fighter, double time) {
    Stance stance{actorFrame(fighter, time), {}};
    if (!fighter.rig.model) return stance;
    const Pose pose = poseAt(fighter, time);
    const double pitch = pitchAt(fighter, time);
    stance.bones.reserve(pose.size());
    for (int i = 0; i < static_cast<int>(pose.size()); ++i) {
        const Frame f = modelFrame(fighter.rig, pose, pitch, i);
        stance.bones.push_back(
            stance.actor * Frame{unit(f.x), unit(f.y), unit(f.z), f.origin * fighter.rig.scale});
    }
    return stance;
}

std::vector<double> cornersOf(const Fighter& fighter, double until) {
    std::vector<double> times;
    times.reserve(fighter.frames.size());
    for (const HostFrame& frame : fighter.frames) times.push_back(frame.time);
    if (fighter.newPitch) times.push_back(fighter.newPitch->time);
    if (fighter.newVelocity) times.push_back(fighter.newVelocity->time);
    if (fighter.teleport) times.push_back(fighter.teleport->time);
    if (fighter.newYaw) {
        const auto [start, yaw] = *fighter.newYaw;
        times.push_back(start);
        if (fighter.rig.turnRate) {
            times.push_back(start +
                            std::abs(shortestTurn(fighter.actor.yaw, yaw)) / *fighter.rig.turnRate);
        }
    }
    if (const Clip* idle = clipNamed(fighter, fighter.rig.idle)) {
        const double period = lengthOf(*idle);
        for (int lap = 0; lap * period < until + fighter.actor.idlePhase; ++lap) {
            addKeys(*idle, lap * period - fighter.actor.idlePhase, 1, times);
        }
    }
    if (fighter.action) {
        const auto& [start, action] = *fighter.action;
        const double end = action.duration.value_or(0).value;
        for (const double clock : {0.0, action.blendIn.value, end, end + action.blendOut.value}) {
            times.push_back(start + clock / action.rate);
        }
        if (const Clip* clip = clipNamed(fighter, action.clip)) {
            addKeys(*clip, start, action.rate, times);
            addBlendFlips(fighter, 0, action.blendIn.value, times);
            addBlendFlips(fighter, end, action.blendOut.value, times);
        }
    }
    return times;
}

double lengthOf(const Clip& clip) {
    float last = 0;
    for (const Channel& channel : clip.channels) last = std::max(last, channel.times.back());
    return last;
}

std::vector<Transform> inModelSpace(const Model& model, std::span<const Transform> pose) {
    std::vector<Transform> result;
    for (std::size_t i = 0; i < pose.size(); ++i) {
        Local bone = localOf(pose[i]);
        for (int up = model.bones[i].parent; up >= 0; up = model.bones[up].parent) {
            const Local parent = localOf(pose[up]);
            bone = {parent.rotation * bone.rotation,
                    parent.translation + rotate(parent.rotation, bone.translation * parent.scale.x),
                    bone.scale * parent.scale.x};
        }
        result.push_back({narrow(bone.rotation), narrow(bone.translation), narrow(bone.scale)});
    }
    return result;
}

}  // namespace riposte::property
