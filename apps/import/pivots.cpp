#include "import/pivots.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>

namespace riposte::import {
namespace {

/// "PreRotation" for "arm_$AssimpFbx$_PreRotation". Empty for a node of the file's.
std::string_view roleOf(const aiNode& node) {
    constexpr std::string_view kMark = "_$AssimpFbx$_";
    const std::string_view name = node.mName.C_Str();
    const std::size_t mark = name.rfind(kMark);
    return mark == std::string_view::npos ? "" : name.substr(mark + kMark.size());
}

bool undoesGeometry(const aiNode& node) {
    return roleOf(node).starts_with("Geometric") && roleOf(node).ends_with("Inverse");
}

const aiNodeAnim* channelOf(const aiNode& node, const aiAnimation& clip) {
    for (const aiNodeAnim* channel : std::span(clip.mChannels, clip.mNumChannels)) {
        if (channel->mNodeName == node.mName) return channel;
    }
    return nullptr;
}

Keys keysIn(const aiNodeAnim* channel) {
    if (channel == nullptr) return {};
    return {{channel->mPositionKeys, channel->mPositionKeys + channel->mNumPositionKeys},
            {channel->mRotationKeys, channel->mRotationKeys + channel->mNumRotationKeys},
            {channel->mScalingKeys, channel->mScalingKeys + channel->mNumScalingKeys}};
}

template <class Key>
auto valueAt(const std::vector<Key>& keys, double time, decltype(Key::mValue) value) {
    if (keys.empty()) return value;
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::mTime);
    if (next == keys.begin()) return keys.front().mValue;
    if (next == keys.end()) return keys.back().mValue;
    const Key& last = *(next - 1);
    const auto part = static_cast<float>((time - last.mTime) / (next->mTime - last.mTime));
    Assimp::Interpolator<Key>()(value, last, *next, part);
    return value;
}

/// Every link's key times, and more between them: a turn about a pivot moves the node on an arc.
std::vector<double> sampleTimes(const std::vector<Keys>& links, double ticksPerSecond) {
    constexpr double kSamplesPerSecond = 60, kMostBetweenKeys = 256;
    std::set<double> keyed;
    for (const Keys& link : links) {
        for (const aiVectorKey& key : link.positions) keyed.insert(key.mTime);
        for (const aiQuatKey& key : link.rotations) keyed.insert(key.mTime);
        for (const aiVectorKey& key : link.scales) keyed.insert(key.mTime);
    }
    std::vector<double> times;
    for (const double time : keyed) {
        const double last = times.empty() ? time : times.back();
        const double steps = std::min(
            std::round((time - last) / ticksPerSecond * kSamplesPerSecond), kMostBetweenKeys);
        for (int step = 1; step < steps; ++step)
            times.push_back(std::lerp(last, time, step / steps));
        times.push_back(time);
    }
    return times;
}

}  // namespace

FoldedNode::FoldedNode(const aiNode& top) : node(&top) {
    for (;; node = node->mChildren[0]) {
        if (roleOf(*node).starts_with("Geometric")) {
            geometry *= node->mTransformation;
        } else {
            links.push_back(node);
            rest *= node->mTransformation;
        }
        if (roleOf(*node).empty() || node->mNumChildren != 1) break;
    }
    const aiNode* last = node;
    while (last->mNumChildren == 1 && undoesGeometry(*last->mChildren[0]))
        last = last->mChildren[0];
    children = {last->mChildren, last->mNumChildren};
}

Keys keysOf(const FoldedNode& folded, const aiAnimation& clip) {
    // With no pivot, Assimp keys the whole product under the node's own name. There it applies
    // the post-rotation, where FBX means its inverse, which is what the link holds.
    if (const aiNodeAnim* whole = channelOf(*folded.node, clip)) {
        Keys keys = keysIn(whole);
        for (const aiNode* link : folded.links) {
            if (roleOf(*link) != "PostRotation") continue;
            const aiQuaternion inverse{aiMatrix3x3(link->mTransformation)};
            for (aiQuatKey& key : keys.rotations) key.mValue = key.mValue * inverse * inverse;
        }
        return keys;
    }
    std::vector<Keys> links;
    for (const aiNode* link : folded.links) links.push_back(keysIn(channelOf(*link, clip)));
    Keys keys;
    for (const double time : sampleTimes(links, clip.mTicksPerSecond)) {
        aiMatrix4x4 product;
        for (std::size_t i = 0; i < links.size(); ++i) {
            const Keys& link = links[i];
            product *= link.rotations.empty() && link.positions.empty() && link.scales.empty()
                           ? folded.links[i]->mTransformation
                           : aiMatrix4x4(valueAt(link.scales, time, {1, 1, 1}),
                                         valueAt(link.rotations, time, {}),
                                         valueAt(link.positions, time, {}));
        }
        aiVector3D scale, position;
        aiQuaternion rotation;
        product.Decompose(scale, rotation, position);
        keys.positions.emplace_back(time, position);
        keys.rotations.emplace_back(time, rotation);
        keys.scales.emplace_back(time, scale);
    }
    return keys;
}

}  // namespace riposte::import
