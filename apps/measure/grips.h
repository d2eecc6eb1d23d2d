// Where a hand holds a weapon, and which way the blade points.
#pragma once

#include "measure/anatomy.h"

namespace riposte::measure {

/// Whether the bone is named as a place for a weapon.
bool isNamedAsSocket(const Character& character, int bone);

/// From a mesh in the hand; else from a socket bone; else from the shape of the hand.
Grip findGrip(const Character& character, const Anatomy& anatomy, const Limb& arm);

}  // namespace riposte::measure
