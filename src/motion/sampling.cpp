#include "motion/sampling.h"

#include "math/names.h"
#include "math/rotation.h"

namespace riposte {
namespace detail {
namespace {

enum class Part { inTangent, value, outTangent };

KeyValue keyOf(const Channel& channel, std::size_t key, Part part = Part::value) {
    const std::size_t width = channel.property == Property::rotation ? 4 : 3;
    const bool cubic = channel.interpolation == Interpolation::cubic;
    const std::size_t group = cubic ? 3 * key + static_cast<std::size_t>(part) : key;
    KeyValue value{};
    std::copy_n(channel.values.data() + group * width, width, value.begin());
    return value;
}

Quat toQuat(const KeyValue& v) {
    return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2]),
            static_cast<float>(v[3])};
}

ChannelSample hermite(const Channel& channel, std::size_t key, double u, double seconds) {
    const KeyValue from = keyOf(channel, key);
    const KeyValue to = keyOf(channel, key + 1);
    const KeyValue leaving = keyOf(channel, key, Part::outTangent);
    const KeyValue arriving = keyOf(channel, key + 1, Part::inTangent);
    ChannelSample sample;
    for (std::size_t i = 0; i < from.size(); ++i) {
        const double c1 = leaving[i] * seconds;
        const double c2 = 3 * (to[i] - from[i]) - 2 * c1 - arriving[i] * seconds;
        const double c3 = to[i] - from[i] - c1 - c2;
        sample.value[i] = u == 1 ? to[i] : from[i] + u * (c1 + u * (c2 + u * c3));
        sample.slope[i] = (c1 + u * (2 * c2 + u * 3 * c3)) / seconds;
    }
    return sample;
}

Status wrongSize(const Model& model, std::size_t given) {
    return {ErrorCode::invalidArgument, "the pose has " + std::to_string(given) +
                                            " bones, but the model has " +
                                            std::to_string(model.bones.size())};
}

}  // namespace

ChannelSample sampleChannel(const Channel& channel, Ticks time, Approach approach) {
    const Ticks lastPassed = approach == Approach::fromAfter ? time : time - 1;
    const auto next = static_cast<std::size_t>(
        std::ranges::upper_bound(channel.times, lastPassed, {}, keyTicks) - channel.times.begin());
    if (next == 0) return {keyOf(channel, 0)};
    const std::size_t key = next - 1;
    if (next == channel.times.size() || channel.interpolation == Interpolation::step) {
        return {keyOf(channel, key)};
    }
    const Ticks begin = keyTicks(channel.times[key]);
    const Ticks interval = keyTicks(channel.times[next]) - begin;
    const double u = static_cast<double>(time - begin) / static_cast<double>(interval);
    if (channel.interpolation == Interpolation::cubic) {
        return hermite(channel, key, u, toSeconds(interval));
    }
    KeyValue value = keyOf(channel, key);
    const KeyValue to = keyOf(channel, next);
    if (u == 0 || u == 1) return {u == 0 ? value : to};
    if (channel.property == Property::rotation) {
        const Quat q = slerp(toQuat(value), toQuat(to), u);
        return {{q.x, q.y, q.z, q.w}};
    }
    for (std::size_t i = 0; i < value.size(); ++i) value[i] += (to[i] - value[i]) * u;
    return {value};
}

void setProperty(Transform& transform, Property property, const KeyValue& value) {
    const Quat q = toQuat(value);
    switch (property) {
        case Property::rotation: transform.rotation = q; break;
        case Property::translation: transform.translation = {q.x, q.y, q.z}; break;
        case Property::scale: transform.scale = {q.x, q.y, q.z}; break;
    }
}

Ticks clipTicks(const Clip& clip) {
    Ticks last = 0;
    for (const Channel& channel : clip.channels) {
        if (!channel.times.empty()) last = std::max(last, keyTicks(channel.times.back()));
    }
    return last;
}

void samplePose(const Model& model, const Clip* clip, Ticks time, Transform* pose) {
    for (std::size_t i = 0; i < model.bones.size(); ++i) pose[i] = model.bones[i].rest;
    if (!clip) return;
    for (const Channel& channel : clip->channels) {
        Transform& bone = pose[channel.bone];
        setProperty(bone, channel.property,
                    sampleChannel(channel, time, Approach::fromAfter).value);
        if (channel.property == Property::rotation) bone.rotation = normalized(bone.rotation);
    }
}

std::vector<int> parentsFirst(const Model& model) {
    const int count = static_cast<int>(model.bones.size());
    // Children as linked lists, last first, so that a stack gives them back in their own order.
    std::vector<int> lastChild(model.bones.size() + 1, kNone);
    std::vector<int> earlierSibling(model.bones.size());
    for (int bone = 0; bone < count; ++bone) {
        earlierSibling[bone] = std::exchange(lastChild[model.bones[bone].parent + 1], bone);
    }
    std::vector<int> order;
    std::vector<int> stack{kNone};
    while (!stack.empty()) {
        const int bone = stack.back();
        stack.pop_back();
        if (bone != kNone) order.push_back(bone);
        for (int child = lastChild[bone + 1]; child != kNone; child = earlierSibling[child]) {
            stack.push_back(child);
        }
    }
    return order;
}

}  // namespace detail

double clipLength(const Clip& clip) { return detail::toSeconds(detail::clipTicks(clip)); }

Status sampleClip(const Model& model, const Clip& clip, double seconds, std::span<Transform> pose) {
    if (pose.size() != model.bones.size()) return detail::wrongSize(model, pose.size());
    if (std::isnan(seconds)) return {ErrorCode::invalidArgument, "the time is NaN"};
    for (const Channel& channel : clip.channels) {
        if (static_cast<std::size_t>(channel.bone) >= pose.size()) {
            return {ErrorCode::invalidArgument,
                    "clip " + detail::inQuotes(clip.name) + " moves a bone that the model lacks"};
        }
    }
    const double clamped = std::clamp(seconds, 0.0, detail::kLongestTime);
    detail::samplePose(model, &clip, detail::toTicks(clamped), pose.data());
    return {};
}

Status toModelSpace(const Model& model, std::span<Transform> pose) {
    if (pose.size() != model.bones.size()) return detail::wrongSize(model, pose.size());
    std::vector<detail::Affine> matrices(pose.size());
    for (const int bone : detail::parentsFirst(model)) {
        const int parent = model.bones[bone].parent;
        matrices[bone] = detail::toAffine(pose[bone]);
        if (parent == detail::kNone) continue;
        matrices[bone] = detail::multiply(matrices[parent], matrices[bone]);
        pose[bone] = detail::toTransform(matrices[bone]);
    }
    return {};
}

}  // namespace riposte
