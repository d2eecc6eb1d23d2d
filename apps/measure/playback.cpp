#include "measure/playback.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "measure/words.h"

namespace riposte::measure {
namespace {

Vector level(Vector v) { return {v.x, 0, v.z}; }

}  // namespace

double frameRateOf(const Clip& clip) {
    constexpr double kDefault = 60, kSlowest = 10, kFastest = 1000;
    const auto densest = std::max_element(
        clip.channels.begin(), clip.channels.end(),
        [](const Channel& a, const Channel& b) { return a.times.size() < b.times.size(); });
    if (densest == clip.channels.end() || densest->times.size() < 2) return kDefault;
    const std::vector<float>& times = densest->times;
    std::vector<double> gaps;
    for (std::size_t i = 1; i < times.size(); ++i) gaps.push_back(times[i] - times[i - 1]);
    // Not the median: an exporter leaves out the keys that change nothing.
    const auto usual = gaps.begin() + std::ssize(gaps) / 4;
    std::nth_element(gaps.begin(), usual, gaps.end());
    const double fps = 1 / *usual;
    if (fps < kSlowest - 0.5 || fps > kFastest) return kDefault;
    // Times are floats, so one gap is too rough to tell 29.97 from 30. The whole span is not.
    const double span = times.back() - times.front();
    return std::round(100 * std::round(span * fps) / span) / 100;
}

Window windowOf(const Strike& strike, double fps) {
    // A sample that straddles a key should not cost a whole frame.
    const double slack = std::min(0.9 * fps / Playback::kRate, 0.25);
    const int from = static_cast<int>(std::floor(strike.from * fps + slack));
    return {from, std::max(from + 1, static_cast<int>(std::ceil(strike.to * fps - slack)))};
}

Result<Playback> Playback::of(const Character& character, const Anatomy& anatomy, const Clip& clip,
                              int bone) {
    const double length = clipLength(clip);
    if (length > kLongest) {
        return Status{ErrorCode::limit,
                      fmt::format("the clip {} lasts {:g} s, and at most {:g} s can be measured",
                                  quote(clip.name), length, kLongest),
                      {}};
    }
    Playback playback;
    playback.samples_ = static_cast<int>(length * kRate + 1e-3) + 1;
    playback.hips_ = anatomy.hips;
    playback.forward_ = anatomy.forward;
    std::vector<int> followed = {bone, anatomy.head};
    for (int up = anatomy.hips; up >= 0; up = character.parentOf(up)) followed.push_back(up);
    for (const auto& limbs : {anatomy.arms, anatomy.legs}) {
        for (const std::optional<Limb>& limb : limbs) {
            if (limb) followed.insert(followed.end(), {limb->striker.bone, limb->grip.point.bone});
        }
    }
    for (const int one : followed) {
        if (one >= 0) playback.frames_[one].reserve(playback.samples_);
    }

    std::vector<Transform> pose(character.model.bones.size());
    for (int i = 0; i < playback.samples_; ++i) {
        Status posed = sampleClip(character.model, clip, i / kRate, pose);
        if (posed) posed = toModelSpace(character.model, pose);
        if (!posed) return posed;
        for (auto& [one, frames] : playback.frames_) frames.push_back(character.frameOf(pose[one]));
    }
    if (anatomy.hips >= 0) playback.findTravel(character);
    return playback;
}

void Playback::findTravel(const Character& character) {
    constexpr double kLongestMove = 5;    // s. An animator's attack is shorter.
    constexpr double kSettled = 0.05;     // s. Past a capture's opening T-pose.
    constexpr double kTurnedAway = -0.2;  // A cosine. A fencer stands side on, but no further.
    const double height = character.height();
    const Frame& rest = character.rest[hips_];
    const Frame& start = frames_.at(hips_)[sampleAt(kSettled)];
    const Vector facing = start.turn * (glm::conjugate(rest.turn) * forward_);
    wanders_ = samples_ > kLongestMove * kRate || glm::dot(facing, forward_) < kTurnedAway ||
               glm::length(level(start.at - rest.at)) > 0.5 * height;

    for (int bone = hips_; bone >= 0; bone = character.parentOf(bone)) {
        const std::vector<Frame>& frames = frames_.at(bone);
        const double travelled = glm::length(level(frames.back().at - frames.front().at));
        if (travelled > 0.15 * height) rootMotion_ = bone;
    }
    if (wanders_ && rootMotion_ < 0) rootMotion_ = hips_;
}

int Playback::sampleAt(double seconds) const {
    return std::clamp(static_cast<int>(std::lround(seconds * kRate)), 0, samples_ - 1);
}

Vector Playback::at(const Point& point, int sample) const {
    return frames_.at(point.bone)[sample].toModel(point.offset);
}

Vector Playback::travel(int sample) const {
    if (rootMotion_ < 0) return Vector(0);
    const std::vector<Frame>& frames = frames_.at(rootMotion_);
    return level(frames[sample].at - frames.front().at);
}

Track Playback::track(const Point& point) const {
    const Vector left = glm::cross(Vector(0, 1, 0), forward_);
    const auto place = [&](const Point& one, int sample) {
        const Vector p = at(one, sample) - travel(sample);
        return Vec3{static_cast<float>(glm::dot(p, left)), static_cast<float>(p.y),
                    static_cast<float>(glm::dot(p, forward_))};
    };
    Track track;
    track.rate = kRate;
    for (int i = 0; i < samples_; ++i) {
        track.positions.push_back(place(point, i));
        if (wanders_) track.body.push_back(place({hips_}, i));
    }
    return track;
}

}  // namespace riposte::measure
