// Plays the repository's scenes on every SIMD path, and compares their hashes with golden.txt.
// It needs no library but Riposte, so that `make cross` can build it for other systems.
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "riposte/world.h"
#include "scenes/runner.h"

namespace {

using namespace riposte;
using Lines = std::vector<std::string>;

constexpr const char* kGoldenFile = "tests/cross/golden.txt";
constexpr const char* kHeading =
    "# At 60 Hz: from clips, from host poses. `make golden` writes this.";

Lines tomlFiles() {
    Lines files;
    for (const char* folder : {"demo", "tests/scenes"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.path().extension() == ".toml") files.push_back(entry.path().generic_string());
        }
    }
    std::ranges::sort(files);
    return files;
}

Result<std::string> hashOnEveryPath(const Scene& scene, bool hostPoses) {
    std::string agreed;
    for (const std::string_view path : simdPaths()) {
        const Result<scenes::Run> run =
            scenes::runScene(scene, {.hostPoses = hostPoses, .simd = std::string(path)});
        if (!run) return run.status();
        char hash[17];
        std::snprintf(hash, sizeof hash, "%016" PRIx64, run->hash);
        if (agreed.empty()) agreed = hash;
        if (agreed != hash) {
            return Status{ErrorCode::invalidArgument,
                          std::string(path) + " gives " + hash + ", and the best path " + agreed};
        }
    }
    return agreed;
}

Result<Lines> playScenes() {
    const LoadOptions options{.models = makeModelCache()};
    Lines lines{kHeading};
    for (const std::string& file : tomlFiles()) {
        const Result<Scene> scene = loadScene(file, options);
        if (!scene && scene.status().field == Lines{"duration"}) continue;  // Not a scene.
        if (!scene) return scene.status();
        std::string line;
        for (const bool hostPoses : {false, true}) {
            const Result<std::string> hash = hashOnEveryPath(*scene, hostPoses);
            if (!hash) return Status{hash.status().code, file + ": " + hash.status().message};
            line += *hash + " ";
        }
        lines.push_back(line + file);
    }
    return lines;
}

/// Prints the lines that `others` lacks, and counts them.
int printMissing(const char* label, const Lines& lines, const Lines& others) {
    int count = 0;
    for (const std::string& line : lines) {
        if (std::ranges::find(others, line) != others.end()) continue;
        std::printf("%s %s\n", label, line.c_str());
        ++count;
    }
    return count;
}

bool matchGolden(const Lines& played) {
    Lines golden;
    std::ifstream file(kGoldenFile);
    for (std::string line; std::getline(file, line);) golden.push_back(line);
    const int stale = printMissing("golden", golden, played);
    if (stale + printMissing("played", played, golden) > 0) {
        std::printf("These differ. If the scenes or the rules were meant to, run `make golden`.\n");
        return false;
    }
    std::printf("%zu scenes have their golden hashes on", played.size() - 1);
    for (const std::string_view path : simdPaths()) std::printf(" %s", std::string(path).c_str());
    std::printf("\n");
    return true;
}

bool writeGolden(const Lines& played) {
    std::ofstream file(kGoldenFile, std::ios::binary);
    for (const std::string& line : played) file << line << '\n';
    file.close();
    std::printf("%s %s\n", file ? "Wrote" : "Could not write", kGoldenFile);
    return file.good();
}

}  // namespace

int main(int argc, char** argv) {
    const Lines arguments(argv + 1, argv + argc);
    const bool write = arguments == Lines{"--write"};
    const bool needsPath = arguments.size() == 2 && arguments[0] == "--needs";
    if ((!arguments.empty() && !write && !needsPath) || !std::filesystem::exists("tests/scenes")) {
        std::puts("usage, in the repository's root: riposte-hashes [--write | --needs SIMD_PATH]");
        return 2;
    }
    if (needsPath && std::ranges::count(simdPaths(), arguments[1]) == 0) {
        std::printf("This build does not run the path %s here.\n", arguments[1].c_str());
        return 1;
    }
    const Result<Lines> played = playScenes();
    if (!played) {
        std::puts(played.status().message.c_str());
        return 1;
    }
    return (write ? writeGolden(*played) : matchGolden(*played)) ? 0 : 1;
}
