// The demo's arena, which is built into the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "riposte/scene.h"

namespace riposte::cli {

/// The arena if `path` is empty. A scene with no actor is refused.
Result<Scene> loadSceneOrArena(const std::string& path);

/// A file of demo/, as it was at the build. embed_demo.cmake writes this function.
std::optional<std::string> demoFile(std::string_view name);

}  // namespace riposte::cli
