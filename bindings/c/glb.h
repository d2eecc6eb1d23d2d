#pragma once

#include <string>

#include "riposte/motion.h"

namespace riposte::c {

/// A valid model as the bytes of a GLB file, which is how the loader takes models.
std::string glbOf(const Model& model);

}  // namespace riposte::c
