#include "review/subject.h"

#include "riposte/scene.h"

namespace riposte::review {

Result<Subject> loadSubject(const std::string& path, const LoadOptions& options) {
    if (const Result<Scene> scene = loadScene(path, options)) {
        Subject subject{scene->library, {}};
        for (const SceneActor& actor : scene->actors) subject.cast.push_back(actor.def);
        return subject;
    } else if (scene.status().field != std::vector<std::string>{"duration"}) {
        return scene.status();
    }
    const Result<Library> library = loadCombat(path, options);
    if (!library) return library.status();
    return Subject{*library, {}};
}

}  // namespace riposte::review
