#include "scenes/recording.h"

#include <algorithm>
#include <filesystem>

namespace riposte::scenes {
namespace {

namespace fs = std::filesystem;

fs::path pathOf(const std::string& utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string textOf(const fs::path& path) {
    const std::u8string utf8 = path.generic_u8string();
    return {utf8.begin(), utf8.end()};
}

std::string lowered(std::string text) {
    for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
    return text;
}

/// Reads from disk for the loader, under paths that do not say where the scene's folder is.
class Gatherer {
public:
    Gatherer(fs::path folder, Recording& recording)
        : folder_(std::move(folder)), files_(recording.files) {}

    Result<std::string> operator()(const std::string& path) {
        const fs::path onDisk = locate(path);
        Result<std::string> bytes = readFile(textOf(onDisk));
        if (!bytes) return bytes;
        // The loader can tell on disk, but not here, that two paths name one file. As it includes
        // each file once, the second is empty.
        std::error_code error;
        const std::string identity = lowered(textOf(fs::weakly_canonical(onDisk, error)));
        const auto [first, isNew] = firstPaths_.emplace(identity, path);
        if (!isNew && identity.ends_with(".toml") && files_[first->second] == *bytes)
            bytes->clear();
        files_[path] = *bytes;
        return bytes;
    }

private:
    /// The loader has folded each ".." away, which on disk leads elsewhere after a symbolic link.
    /// So where nothing is there, the way is tried from the folder of each earlier file.
    [[nodiscard]] fs::path locate(const std::string& path) const {
        std::error_code error;
        fs::path plain = fs::absolute(folder_ / pathOf(path), error);
        if (fs::exists(plain, error)) return plain;
        for (const auto& [identity, earlier] : firstPaths_) {
            const fs::path from = pathOf(earlier).parent_path();
            fs::path linked = folder_ / from / pathOf(path).lexically_relative(from);
            if (fs::is_regular_file(linked, error)) return linked;
        }
        return plain;
    }

    fs::path folder_;
    std::map<std::string, std::string>& files_;
    std::map<std::string, std::string> firstPaths_;
};

}  // namespace

Result<Recording> recordRun(const std::string& scenePath, const RunOptions& options,
                            std::uint64_t hash, Adapt adapt) {
    std::string slashed = scenePath;
    std::ranges::replace(slashed, '\\', '/');
    const fs::path path = pathOf(slashed);
    Recording recording{.release = std::string(version()),
                        .scene = textOf(path.filename()),
                        .hz = options.hz.value_or(60),
                        .beat = options.beat,
                        .hostPoses = options.hostPoses,
                        .hash = hash};
    const Result<Scene> scene =
        loadScene(recording.scene, adapt({Gatherer(path.parent_path(), recording)}));
    if (!scene) return scene.status();
    const Result<Run> run = runScene(*scene, optionsOf(recording, options));
    if (!run) return run.status();
    if (run->hash == hash) return recording;
    return Status{ErrorCode::badFile,
                  "the scene's files gave another fight when they were read again"};
}

Result<Scene> sceneOf(const Recording& recording, Adapt adapt) {
    const auto read = [&](const std::string& path) -> Result<std::string> {
        const auto file = recording.files.find(path);
        if (file != recording.files.end()) return file->second;
        return Status{ErrorCode::badFile, "the recording does not hold this file"};
    };
    return loadScene(recording.scene, adapt({read}));
}

RunOptions optionsOf(const Recording& recording, RunOptions options) {
    options.hz = recording.hz;
    options.beat = recording.beat;
    options.hostPoses = recording.hostPoses;
    return options;
}

}  // namespace riposte::scenes
