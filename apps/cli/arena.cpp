#include "cli/arena.h"

#include "import/import.h"

namespace riposte::cli {
namespace {

Result<Scene> loadPlayableScene(const std::string& path) {
    Result<Scene> scene = loadScene(path, import::withImport());
    if (!scene || !scene->actors.empty()) return scene;
    return Status{ErrorCode::badFile,
                  path + ": there is no actor for players to be copies of; add [actor.player]"};
}

}  // namespace

Result<Scene> loadSceneOrArena(const std::string& path) {
    if (!path.empty()) return loadPlayableScene(path);
    const auto read = [](const std::string& name) -> Result<std::string> {
        if (std::optional<std::string> bytes = demoFile(name)) return std::move(*bytes);
        return Status{ErrorCode::badFile, "it is not built into the program"};
    };
    return loadScene("arena.toml", {.read = read});
}

}  // namespace riposte::cli
