// A run in one file: the scene with every file that it reads, the options, and the hash that came
// of them. docs/snapshots.md describes the format.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "scenes/runner.h"

namespace riposte::scenes {

struct Recording {
    std::string release;  ///< That made it.
    std::string scene;    ///< One of `files`.
    /// By path from the scene's folder.
    std::map<std::string, std::string> files;
    // The options that can change a fight.
    double hz = 60;
    std::optional<double> beat;
    bool hostPoses = false;
    std::uint64_t hash = 0;
};

// recording.cpp

/// Comes between the files as they are stored and the loader, to convert models.
using Adapt = LoadOptions (*)(LoadOptions source);

/// Gathers the files of a scene whose run with `options` gave `hash`, and proves that they give it
/// again.
Result<Recording> recordRun(const std::string& scenePath, const RunOptions& options,
                            std::uint64_t hash, Adapt adapt);
/// Reads nothing from disk.
Result<Scene> sceneOf(const Recording& recording, Adapt adapt);
/// `options`, with those that the recording fixes replaced.
RunOptions optionsOf(const Recording& recording, RunOptions options);

// recording_file.cpp

/// Replaces an earlier recording whole or not at all, and never any other file.
Status writeRecording(const std::string& path, const Recording& recording);
Result<Recording> decodeRecording(std::string_view whole);
Result<Recording> readRecording(const std::string& path);

}  // namespace riposte::scenes
