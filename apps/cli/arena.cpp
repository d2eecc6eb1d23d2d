#include "cli/arena.h"

#include "import/import.h"

namespace riposte::cli {

Result<Scene> loadSceneOrArena(const std::string& path) {
    if (!path.empty()) return loadScene(path, import::withImport());
    const auto read = [](const std::string& name) -> Result<std::string> {
        if (std::optional<std::string> bytes = demoFile(name)) return std::move(*bytes);
        return Status{ErrorCode::badFile, "it is not built into the program"};
    };
    return loadScene("arena.toml", {.read = read});
}

}  // namespace riposte::cli
