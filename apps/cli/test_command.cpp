#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "cli/commands.h"
#include "cli/output.h"
#include "import/import.h"

namespace riposte::cli {
namespace {

namespace fs = std::filesystem;

bool isToml(const fs::path& path) {
    const std::string_view wanted = ".toml";
    return resolveName("extension", path.extension().string(), std::span(&wanted, 1)).ok();
}

/// Spelt as on disk, where only its letter case differs. The loader finds files the same way.
fs::path folderLike(const fs::path& path) {
    fs::path found;
    for (const fs::path& part : path) {
        std::error_code error;
        if (fs::exists(found / part, error)) {
            found /= part;
            continue;
        }
        std::vector<std::string> entries;
        for (fs::directory_iterator entry(found.empty() ? "." : found, error);
             !error && entry != fs::directory_iterator(); entry.increment(error)) {
            entries.push_back(entry->path().filename().string());
        }
        const std::vector<std::string_view> names(entries.begin(), entries.end());
        const Result<std::string> name = resolveName("folder", part.string(), names);
        if (!name) return path;
        found /= *name;
    }
    return found;
}

/// The path itself, or a folder's TOML files at any depth, in order. Hidden ones are left out.
Result<std::vector<std::string>> filesUnder(const std::string& path) {
    std::error_code error;
    std::string slashed = path;
    std::ranges::replace(slashed, '\\', '/');
    const fs::path folder = folderLike(slashed);
    if (!fs::is_directory(folder, error)) return std::vector{path};
    std::vector<std::string> files;
    for (fs::recursive_directory_iterator entry(folder, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        std::error_code unknown;
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (isToml(entry->path()) && !entry->is_directory(unknown)) {
            files.push_back(entry->path().generic_string());
        }
    }
    if (error)
        return Status{ErrorCode::badFile, path + ": cannot list this folder: " + error.message()};
    std::ranges::sort(files);
    return files;
}

std::string rateText(std::optional<double> hz) {
    return hz ? fmt::format("{} Hz", *hz) : "uneven steps";
}

bool hashesAgree(const Verdict& verdict) {
    return std::ranges::all_of(verdict.passes, [&](const Verdict::Pass& pass) {
        return pass.hash == verdict.passes[0].hash;
    });
}

Verdict::Failure hashFailure(const Verdict& verdict) {
    Verdict::Failure failure{
        {scenes::printable(verdict.scene) + ":1: the hash depends on the step"}};
    for (const Verdict::Pass& pass : verdict.passes) {
        failure.miss.evidence.push_back(scenes::hashText(pass.hash) + " at " + rateText(pass.hz));
    }
    return failure;
}

Result<Verdict> testScene(const std::string& path, const Scene& scene, scenes::RunOptions options) {
    const auto expectations = scenes::resolveExpectations(scene);
    if (!expectations) return expectations.status();
    const bool showExplanations = options.explain;
    options.explain = options.explain || scenes::needsExplanations(*expectations);
    std::vector<std::optional<double>> rates = {10, 60, 144, std::nullopt};
    if (options.hz) rates = {options.hz};

    Verdict verdict{path};
    std::map<std::size_t, Verdict::Failure> failures;  // By expectation, as first seen.
    for (const std::optional<double>& hz : rates) {
        options.hz = hz;
        const Result<scenes::Run> run = scenes::runScene(scene, options);
        if (!run) return run.status();
        verdict.passes.push_back({hz, run->hash});
        const bool passedSoFar = failures.empty();
        for (std::size_t i = 0; i < expectations->size(); ++i) {
            const std::optional<scenes::Miss> miss =
                scenes::check((*expectations)[i], run->records);
            if (!miss) continue;
            std::string& at = failures.try_emplace(i, Verdict::Failure{*miss}).first->second.rates;
            at.append(at.empty() ? "" : ", ").append(rateText(hz));
        }
        if (!showExplanations || !passedSoFar || failures.empty()) continue;
        verdict.explanations = explanationsOf(run->records);
    }
    for (auto& entry : failures) verdict.failures.push_back(std::move(entry.second));
    if (scenes::hashIsSteady(scene, options) && !hashesAgree(verdict)) {
        verdict.failures.push_back(hashFailure(verdict));
    }
    return verdict;
}

void printVerdict(const Verdict& verdict) {
    const bool passed = verdict.failures.empty();
    const std::string hash = hashesAgree(verdict) ? scenes::hashText(verdict.passes[0].hash) : "-";
    fmt::print("{}  {}  {}\n", passed ? tinted("ok  ", Tint::green) : tinted("FAIL", Tint::red),
               tinted(fmt::format("{:<16}", hash), Tint::faint), scenes::printable(verdict.scene));
    for (const Verdict::Failure& failure : verdict.failures) {
        fmt::print("  {}\n", failure.miss.summary);
        if (!failure.rates.empty()) fmt::print("    at {}\n", failure.rates);
        for (const std::string& line : failure.miss.evidence) fmt::print("    {}\n", line);
    }
    for (const std::string& sentence : verdict.explanations) fmt::print("  {}\n", sentence);
}

struct Tally {
    int passed = 0;
    int failed = 0;
    int bad = 0;
    int withoutExpectations = 0;

    void reject(const Status& status) {
        complain(status.message);
        ++bad;
    }
};

void testFile(const std::string& path, const Options& options, Tally& tally) {
    const Result<Scene> scene = loadScene(path, import::withImport());
    const bool notAScene = !scene && scene.status().field == std::vector<std::string>{"duration"};
    if (notAScene || (scene && scene->expectations.empty())) {
        ++tally.withoutExpectations;
        return;
    }
    const Result<Verdict> verdict = scene ? testScene(path, *scene, options.run) : scene.status();
    if (!verdict) {
        tally.reject(verdict.status());
        return;
    }
    warnOfLateLines(*scene);
    ++(verdict->failures.empty() ? tally.passed : tally.failed);
    if (options.json) {
        fmt::print("{}\n", jsonOf(*verdict));
    } else {
        printVerdict(*verdict);
    }
}

void printTally(const Tally& tally) {
    std::string line = fmt::format("{} passed, {} failed", tally.passed, tally.failed);
    if (tally.bad > 0) line += fmt::format(", {} with bad input", tally.bad);
    if (tally.withoutExpectations > 0) {
        line += fmt::format(", {} without expectations", tally.withoutExpectations);
    }
    fmt::print("\n{}\n", line);
}

}  // namespace

int testCommand(const std::vector<std::string>& paths, const Options& options) {
    Tally tally;
    for (const std::string& path : paths) {
        const Result<std::vector<std::string>> files = filesUnder(path);
        if (!files) {
            tally.reject(files.status());
            continue;
        }
        for (const std::string& file : *files) testFile(file, options, tally);
    }
    if (tally.passed + tally.failed == 0) {
        if (tally.bad > 0) return kBadInput;
        return complain(paths.front() +
                        ":1: found no scene with expectations, so nothing was tested");
    }
    if (!options.json) printTally(tally);
    if (tally.bad > 0) return kBadInput;
    return tally.failed > 0 ? kExpectationFailed : kPassed;
}

}  // namespace riposte::cli
