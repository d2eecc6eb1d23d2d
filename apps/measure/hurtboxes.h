// Capsules around a character's body.
#pragma once

#include <vector>

#include "measure/anatomy.h"
#include "riposte/definitions.h"

namespace riposte::measure {

/// One for each sizeable bone of the body, the head's first. Fingers count with their hand, and
/// toes with their foot. A bare skeleton gets a human's thickness.
std::vector<HurtboxDef> fitHurtboxes(const Character& character, const Anatomy& anatomy);

}  // namespace riposte::measure
