#pragma once

#include "riposte/scene.h"

namespace riposte::cli {

/// Writes one page that plays the scene, which `options` loaded from `file`.
Status savePage(const std::string& target, const std::string& file, const Scene& scene,
                const LoadOptions& options);

}  // namespace riposte::cli
