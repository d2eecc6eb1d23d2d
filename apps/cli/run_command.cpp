#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/page_file.h"
#include "import/import.h"
#include "scenes/recording.h"

namespace riposte::cli {
namespace {

void printRun(const scenes::Run& run, const Options& options) {
    if (options.json) {
        for (const scenes::Record& record : run.records) fmt::print("{}\n", jsonOf(record));
        return;
    }
    printTable(run.records);
    const auto explains = [](const scenes::Record& r) { return r.text("event") == "explain"; };
    if (options.run.explain && std::ranges::none_of(run.records, explains)) {
        fmt::print("\nNo swing came within a metre of another actor.\n");
    }
}

}  // namespace

int runCommand(const std::string& path, const Options& options) {
    const LoadOptions loading = import::withImport();
    const Result<Scene> scene = loadScene(path, loading);
    if (!scene) return complain(scene.status().message);
    // They are not checked against the events, but a misspelt one is bad input to any command.
    const auto expectations = scenes::resolveExpectations(*scene);
    if (!expectations) return complain(expectations.status().message);

    scenes::RunOptions settings = options.run;
    settings.hz = settings.hz.value_or(60);
    const Result<scenes::Run> run = scenes::runScene(*scene, settings);
    if (!run) return complain(run.status().message);
    warnOfLateLines(*scene);
    if (!options.record.empty()) {
        const auto recording = scenes::recordRun(path, settings, run->hash, import::withImport);
        const Status saved =
            recording ? scenes::writeRecording(options.record, *recording) : recording.status();
        if (!saved) return complain(options.record + ": cannot record: " + saved.message);
    }
    if (!options.html.empty()) {
        if (const Status saved = savePage(options.html, path, *scene, loading); !saved)
            return complain(options.html + ": cannot write the page: " + saved.message);
    }
    printRun(*run, options);
    return kPassed;
}

int replayCommand(const std::string& path, const Options& options) {
    const auto refuse = [&](const Status& why) { return complain(path + ": " + why.message); };
    const Result<scenes::Recording> recording = scenes::readRecording(path);
    if (!recording) return refuse(recording.status());
    const Result<Scene> scene = scenes::sceneOf(*recording, import::withImport);
    if (!scene) return refuse(scene.status());
    const auto run = scenes::runScene(*scene, scenes::optionsOf(*recording, options.run));
    if (!run) return refuse(run.status());
    warnOfLateLines(*scene);
    printRun(*run, options);
    if (run->hash == recording->hash) return kPassed;
    complain(fmt::format("{}: the hash differs: riposte {} recorded {}, and riposte {} gives {}",
                         path, recording->release, scenes::hashText(recording->hash), version(),
                         scenes::hashText(run->hash)));
    return kExpectationFailed;
}

}  // namespace riposte::cli
