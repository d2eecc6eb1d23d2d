#include "review/subject.h"

#include "riposte/scene.h"
#include "scenes/expectations.h"
#include "scenes/stage.h"

namespace riposte::review {

Result<Subject> loadSubject(const std::string& path, const LoadOptions& options) {
    const Result<Scene> scene = loadScene(path, options);
    if (scene) {
        // The loader leaves the names in actors, the script and expectations unchecked.
        if (const auto known = scenes::resolveExpectations(*scene); !known) return known.status();
        if (const auto stage = scenes::stageScene(*scene, {}); !stage) return stage.status();
        Subject subject{scene->library, {}};
        for (const SceneActor& actor : scene->actors) subject.cast.push_back(actor.def);
        return subject;
    }
    if (scene.status().field != std::vector<std::string>{"duration"}) return scene.status();
    const Result<Library> library = loadCombat(path, options);
    if (!library) return library.status();
    return Subject{*library, {}};
}

}  // namespace riposte::review
