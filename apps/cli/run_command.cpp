#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/output.h"

namespace riposte::cli {

int runCommand(const std::string& path, const Options& options) {
    const Result<Scene> scene = loadScene(path);
    if (!scene) return complain(scene.status().message);
    // They are not checked against the events, but a misspelt one is bad input to any command.
    const auto expectations = scenes::resolveExpectations(*scene);
    if (!expectations) return complain(expectations.status().message);

    scenes::RunOptions settings = options.run;
    settings.hz = settings.hz.value_or(60);
    const Result<scenes::Run> run = scenes::runScene(*scene, settings);
    if (!run) return complain(run.status().message);
    warnOfLateLines(*scene);

    if (options.json) {
        for (const scenes::Record& record : run->records) fmt::print("{}\n", jsonOf(record));
        return kPassed;
    }
    printTable(run->records);
    const auto explains = [](const scenes::Record& r) { return r.text("event") == "explain"; };
    if (settings.explain && std::ranges::none_of(run->records, explains)) {
        fmt::print("\nNo swing came within a metre of another actor.\n");
    }
    return kPassed;
}

}  // namespace riposte::cli
