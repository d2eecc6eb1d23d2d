#include "cli/page_file.h"

#include "cli/output.h"
#include "film/film.h"
#include "import/import.h"
#include "scenes/saving.h"
#include "studio/model_files.h"
#include "studio/page.h"

namespace riposte::cli {
namespace {

constexpr std::string_view kShowingTag = R"(<script id="showing" type="application/json">)";
constexpr std::string_view kNoShowing = "null";

/// Gives each model a number in place of its path, which would tell a reader of the sender's
/// folders.
Result<std::map<std::string, std::string>> embedModels(const Scene& scene,
                                                       film::ModelFiles& files) {
    std::map<std::string, std::string> numbers;
    std::map<std::string, std::string> glbs;
    for (const std::string& path : film::modelsIn(scene, files)) {
        Result<std::string> glb = import::displayGlb(path);
        if (!glb) return glb.status();
        glbs[numbers[path] = std::to_string(glbs.size())] = std::move(*glb);
    }
    for (auto* byName : {&files.rigs, &files.weapons}) {
        for (auto& [name, path] : *byName) path = numbers[path];
    }
    return glbs;
}

}  // namespace

Status savePage(const std::string& target, const std::string& file, const Scene& scene,
                const LoadOptions& options) {
    std::string page(studio::page());
    const std::size_t tag = page.find(std::string(kShowingTag).append(kNoShowing));
    if (tag == std::string::npos)
        return {ErrorCode::limit, "this program was built without Node, so it has no page"};
    Result<film::ModelFiles> files = studio::modelFilesOf(file, options);
    if (!files) return files.status();
    const auto models = embedModels(scene, *files);
    if (!models) return models.status();
    ProgressLine progress;
    const Result<std::string> film =
        film::filmScene(scene, *files, [&](double done) { progress.show(done); });
    progress.clear();
    if (!film) return film.status();
    const std::string title = file.substr(file.find_last_of("/\\") + 1);
    page.replace(tag + kShowingTag.size(), kNoShowing.size(),
                 film::showingOf(title, *film, *models));
    return scenes::saveFile(target, page, "such a page", [](std::string_view old) {
        return old.find(kShowingTag) != std::string_view::npos;
    });
}

}  // namespace riposte::cli
