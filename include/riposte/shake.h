#pragma once

#include "riposte/definitions.h"

namespace riposte {

/// What to add to the camera.
struct ShakeOffset {
    float pitch = 0, yaw = 0, roll = 0, fov = 0;  ///< Degrees.
    float forward = 0, side = 0, up = 0;          ///< Metres.
};

/// The offset `seconds` after the shake began; zero before it and after its end.
ShakeOffset shakeOffset(const ShakeDef& shake, double seconds);

}  // namespace riposte
