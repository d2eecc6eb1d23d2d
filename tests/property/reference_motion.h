// Where a fighter's bones are at an instant, worked out afresh from the definitions each time.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "property/fight.h"

namespace riposte::property {

/// Frames in the world, whose columns are as long as the actor's scale.
struct Stance {
    Frame actor;
    std::vector<Frame> bones;
};

Stance stanceAt(const Fighter& fighter, double time);

/// Every time up to `until` at which the fighter's path may have a corner or a jump, in no order.
std::vector<double> cornersOf(const Fighter& fighter, double until);

/// The time of the last key.
double lengthOf(const Clip& clip);

/// Exact only where every scale is even.
std::vector<Transform> inModelSpace(const Model& model, std::span<const Transform> pose);

}  // namespace riposte::property
