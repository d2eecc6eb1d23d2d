#include "motion/baked_clip.h"

#include "motion/sampling.h"

namespace riposte::detail {
namespace {

bool changes(const Channel& channel) {
    if (channel.interpolation == Interpolation::cubic) return channel.times.size() > 1;
    const auto width = static_cast<std::ptrdiff_t>(channel.values.size() / channel.times.size());
    return !std::equal(channel.values.begin() + width, channel.values.end(),
                       channel.values.begin());
}

std::vector<Transform> keptPose(const Model& model, const Clip* clip, const Skeleton& skeleton,
                                Ticks time, Approach approach) {
    std::vector<Transform> pose;
    pose.reserve(skeleton.modelBone.size());
    for (const int bone : skeleton.modelBone) pose.push_back(model.bones[bone].rest);
    if (!clip) return pose;
    for (const Channel& channel : clip->channels) {
        const int bone = skeleton.keptBone[channel.bone];
        if (bone == kNone) continue;
        setProperty(pose[bone], channel.property, sampleChannel(channel, time, approach).value);
    }
    return pose;
}

/// The inner Bézier control point beside one end of an interval: a third of it along the tangent.
KeyValue controlPoint(const Channel& channel, Ticks time, Ticks toOtherEnd) {
    const Approach approach = toOtherEnd > 0 ? Approach::fromAfter : Approach::fromBefore;
    auto [value, slope] = sampleChannel(channel, time, approach);
    for (std::size_t i = 0; i < value.size(); ++i) value[i] += slope[i] * toSeconds(toOtherEnd) / 3;
    return value;
}

}  // namespace

std::vector<Ticks> keyTimes(const Clip* clip, const Skeleton& skeleton) {
    std::vector<Ticks> times{0};
    if (!clip) return times;
    for (const Channel& channel : clip->channels) {
        if (skeleton.keptBone[channel.bone] == kNone || !changes(channel)) continue;
        for (const float time : channel.times) times.push_back(keyTicks(time));
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

BakedClip::BakedClip(const Model& model, const Clip* clip, const Skeleton& skeleton,
                     int rootMotionBone)
    : bones_(skeleton.parent.size()), length_(clip ? clipTicks(*clip) : 0) {
    const auto append = [&](Ticks time, const std::vector<Transform>& pose) {
        times_.push_back(time);
        poses_.insert(poses_.end(), pose.begin(), pose.end());
    };
    for (const Ticks time : keyTimes(clip, skeleton)) {
        const auto before = keptPose(model, clip, skeleton, time, Approach::fromBefore);
        const auto after = keptPose(model, clip, skeleton, time, Approach::fromAfter);
        if (time > 0 && before != after) append(time, before);
        append(time, after);
    }
    for (Transform& bone : poses_) scaled_ |= tidyScale(bone.scale);
    if (clip) bakeControls(*clip, skeleton);
    if (controls_.empty()) {
        // A cubic's ends keep their lengths, since those shape the curve.
        for (Transform& bone : poses_) bone.rotation = normalized(bone.rotation);
    }
    if (rootMotionBone != kNone) extractTravel(skeleton, rootMotionBone);
    if (poses_.empty()) poses_.emplace_back();  // So that even a bare body's pose is not null.
}

void BakedClip::bakeControls(const Clip& clip, const Skeleton& skeleton) {
    const auto isCubic = [&](const Channel& channel) {
        return channel.interpolation == Interpolation::cubic && changes(channel) &&
               skeleton.keptBone[channel.bone] != kNone;
    };
    if (std::ranges::none_of(clip.channels, isCubic)) return;
    for (std::size_t i = 0; i + bones_ < poses_.size(); ++i) {
        controls_.push_back({blend(poses_[i], poses_[i + bones_], 1.0 / 3),
                             blend(poses_[i], poses_[i + bones_], 2.0 / 3)});
    }
    for (const Channel& channel : clip.channels) {
        if (!isCubic(channel)) continue;
        for (std::size_t frame = 0; frame + 1 < times_.size(); ++frame) {
            const Ticks interval = times_[frame + 1] - times_[frame];
            CubicControls& controls = controls_[frame * bones_ + skeleton.keptBone[channel.bone]];
            setProperty(controls.leaving, channel.property,
                        controlPoint(channel, times_[frame], interval));
            setProperty(controls.arriving, channel.property,
                        controlPoint(channel, times_[frame + 1], -interval));
            if (channel.property == Property::rotation) controls.cubicRotation = 1;
            if (channel.property == Property::scale) {
                scaled_ |= tidyScale(controls.leaving.scale);
                scaled_ |= tidyScale(controls.arriving.scale);
            }
        }
    }
}

// The actor travels straight from pose to pose. Whatever the bone does besides stays in the pose,
// so the sum of the two is still the clip.
void BakedClip::extractTravel(const Skeleton& skeleton, int bone) {
    const Vec3 start = skeleton.matrixOf(bone, poses_.data()).origin;
    Vec3 previousShift;
    for (std::size_t frame = 0; frame < times_.size(); ++frame) {
        Transform* pose = &poses_[frame * bones_];
        travel_.push_back(level(skeleton.matrixOf(bone, pose).origin - start));
        const Vec3 shift =
            inverse(skeleton.matrixOf(skeleton.parent[bone], pose)).direction(-travel_.back());
        pose[bone].translation = pose[bone].translation + shift;
        if (frame > 0 && !controls_.empty()) {
            CubicControls& controls = controls_[(frame - 1) * bones_ + bone];
            Vec3& leaving = controls.leaving.translation;
            Vec3& arriving = controls.arriving.translation;
            leaving = leaving + lerp(previousShift, shift, 1.0F / 3);
            arriving = arriving + lerp(previousShift, shift, 2.0F / 3);
        }
        previousShift = shift;
    }
}

bool BakedClip::jumpsWhenLooped() const {
    const auto same = [](const Transform& a, const Transform& b) {
        const float along = dot(normalized(a.rotation), normalized(b.rotation));
        return std::fabs(along) > 1 - 2e-7F &&
               riposte::length(a.translation - b.translation) < 1e-5F &&
               riposte::length(a.scale - b.scale) < 1e-5F;
    };
    const Transform* first = poses_.data();
    return !std::equal(first, first + bones_, first + (times_.size() - 1) * bones_, same);
}

std::size_t BakedClip::frameAt(Ticks time) const {
    // Keys are nearly always evenly spaced, so a guess saves the search.
    const std::size_t last = times_.size() - 1;
    if (time >= times_[last]) return last;
    const auto guess = static_cast<std::size_t>(
        static_cast<double>(time) * static_cast<double>(last) / static_cast<double>(times_[last]));
    if (guess < last && times_[guess] <= time && time < times_[guess + 1]) return guess;
    return static_cast<std::size_t>(std::ranges::upper_bound(times_, time) - times_.begin()) - 1;
}

BakedClip::Stretch BakedClip::stretchAt(Ticks time) const {
    const std::size_t frame = frameAt(time);
    const Transform* from = poses_.data() + frame * bones_;
    if (frame + 1 == times_.size())
        return {{.from = from, .to = from, .frame = static_cast<int>(frame)}, kNever};
    const double perTick = 1 / static_cast<double>(times_[frame + 1] - times_[frame]);
    return {{from, from + bones_, controls_.empty() ? nullptr : &controls_[frame * bones_],
             static_cast<double>(time - times_[frame]) * perTick, perTick, static_cast<int>(frame)},
            times_[frame + 1]};
}

Vec3 BakedClip::travelAt(Ticks time) const {
    if (travel_.empty()) return {};
    const std::size_t frame = frameAt(time);
    if (frame + 1 == times_.size()) return travel_.back();
    return lerp(travel_[frame], travel_[frame + 1], static_cast<float>(stretchAt(time).poses.u));
}

}  // namespace riposte::detail
