// Channels as the glTF specification defines them. Everything faster is baked from this.
#pragma once

#include <array>
#include <vector>

#include "math/ticks.h"
#include "riposte/motion.h"

namespace riposte::detail {

/// A channel's value: three components, or four for a rotation.
using KeyValue = std::array<double, 4>;

/// Which limit to take at a key, where a stepped value or a tangent may jump.
enum class Approach { fromBefore, fromAfter };

struct ChannelSample {
    KeyValue value{};  ///< A cubic rotation is not yet normalised.
    KeyValue slope{};  ///< A second. Only of a cubic channel.
};

ChannelSample sampleChannel(const Channel& channel, Ticks time, Approach approach);

void setProperty(Transform& transform, Property property, const KeyValue& value);

Ticks clipTicks(const Clip& clip);

/// Writes every bone of the model. A null clip gives the rest pose.
void samplePose(const Model& model, const Clip* clip, Ticks time, Transform* pose);

/// The bones' indices, depth first. Those in or under a cycle are missing.
std::vector<int> parentsFirst(const Model& model);

}  // namespace riposte::detail
