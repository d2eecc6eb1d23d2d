// What a model must be like before anything samples it.
#include "math/names.h"
#include "math/rotation.h"
#include "motion/sampling.h"

namespace riposte {
namespace {

using detail::inQuotes;
using detail::numberText;

constexpr std::size_t kMostBones = 32'767;
constexpr float kLongestClip = 86'400;  // Seconds.
constexpr float kLargestValue = 1e9F;

std::string channelFault(const Channel& channel) {
    if (channel.times.empty()) return "has no keys";
    const std::size_t width = channel.property == Property::rotation ? 4 : 3;
    const std::size_t groups = channel.interpolation == Interpolation::cubic ? 3 : 1;
    if (channel.values.size() != channel.times.size() * width * groups) {
        return "has " + std::to_string(channel.values.size()) + " values for " +
               std::to_string(channel.times.size()) + " keys, and needs " +
               std::to_string(width * groups) + " a key";
    }
    for (std::size_t key = 0; key < channel.times.size(); ++key) {
        const float time = channel.times[key];
        if (!(time >= 0 && time <= kLongestClip)) {
            return "has a key time of " + numberText(time) + "; times run from 0 to 86400 s";
        }
        if (key > 0 && time <= channel.times[key - 1]) {
            return std::string(time == channel.times[key - 1] ? "repeats the key time "
                                                              : "has key times out of order at ") +
                   numberText(time) + " s";
        }
        const std::span values(channel.values.data() + key * width * groups, width * groups);
        if (!std::ranges::all_of(values, [](float v) { return within(v, kLargestValue); })) {
            return "has a NaN, infinite or huge key at " + numberText(time) + " s";
        }
        const float* q = values.data() + groups / 3 * width;
        if (width == 4 && !detail::isRotation({q[0], q[1], q[2], q[3]})) {
            return "has a zero or huge quaternion at " + numberText(time) + " s";
        }
    }
    return {};
}

std::string skeletonFault(const Model& model) {
    if (model.bones.size() > kMostBones) {
        return "the model has " + std::to_string(model.bones.size()) + " bones; the limit is " +
               std::to_string(kMostBones);
    }
    for (const Bone& bone : model.bones) {
        if (bone.parent < -1 || bone.parent >= static_cast<int>(model.bones.size())) {
            return "bone " + inQuotes(bone.name) + " has parent " + std::to_string(bone.parent) +
                   ", which is no bone";
        }
        if (!detail::isRotation(bone.rest.rotation) ||
            !within(bone.rest.translation, kLargestValue) ||
            !within(bone.rest.scale, kLargestValue)) {
            return "bone " + inQuotes(bone.name) +
                   " rests at a NaN, infinite or huge value, or a zero quaternion";
        }
    }
    std::vector<bool> reached(model.bones.size());
    for (const int bone : detail::parentsFirst(model)) reached[bone] = true;
    const auto lost = std::find(reached.begin(), reached.end(), false);
    if (lost == reached.end()) return {};
    // Climbing as many steps as there are bones must end inside the cycle.
    auto bone = static_cast<int>(lost - reached.begin());
    for (std::size_t step = 0; step < model.bones.size(); ++step) bone = model.bones[bone].parent;
    return "bone " + inQuotes(model.bones[bone].name) + " is its own ancestor: a bone cycle";
}

}  // namespace

Status validateModel(const Model& model) {
    if (std::string fault = skeletonFault(model); !fault.empty()) {
        return {ErrorCode::invalidArgument, std::move(fault)};
    }
    for (const Clip& clip : model.clips) {
        for (const Channel& channel : clip.channels) {
            if (static_cast<std::size_t>(channel.bone) >= model.bones.size()) {
                return {ErrorCode::invalidArgument, "clip " + inQuotes(clip.name) + " moves bone " +
                                                        std::to_string(channel.bone) +
                                                        ", which is no bone"};
            }
            if (const std::string fault = channelFault(channel); !fault.empty()) {
                return {ErrorCode::invalidArgument, "clip " + inQuotes(clip.name) + ", bone " +
                                                        inQuotes(model.bones[channel.bone].name) +
                                                        ": a channel " + fault};
            }
        }
    }
    return {};
}

}  // namespace riposte
