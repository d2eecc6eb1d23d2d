// Reading combat data and models from files: the library riposte::load, which is apart from the
// core. docs/files.md describes the formats and their limits.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "riposte/library.h"
#include "riposte/motion.h"
#include "riposte/result.h"

namespace riposte {

/// What loadCombat and loadScene made of model files, for a tool that loads again after each edit.
/// A file in it is not read again, so make a new one when a model changes. One load at a time.
struct ModelCache;
std::shared_ptr<ModelCache> makeModelCache();

struct LoadOptions {
    /// Gives a file's bytes, or a Status whose message says why not. Paths are UTF-8, with forward
    /// slashes and no needless "..". One load asks for each path once. None: readFile.
    std::function<Result<std::string>(const std::string& path)> read;
    std::shared_ptr<ModelCache> models;  ///< None: each load reads its models.
    /// `read` goes to the disk in the end, so symbolic links count as they do without it.
    bool readsDisk = false;
};

/// A regular file's bytes from disk. Where the path names nothing but for its letter case, as
/// one typed on Windows may, it reads the file that was meant.
Result<std::string> readFile(const std::string& path);

/// The path by which the loader asks for the file that the file at `from` calls `name`.
std::string resolvePath(const std::string& from, const std::string& name,
                        const LoadOptions& options = {});

/// The skeleton and clips of a glTF or GLB file, checked by validateModel. Every node is a bone,
/// in the file's order. What has no name is called "node_3" or "clip_0", by its index.
Result<Model> loadModel(const std::string& path, const LoadOptions& options = {});

/// A TOML file with all that it includes and names. A failure's message is
/// "file:line: what is wrong".
Result<Library> loadCombat(const std::string& path, const LoadOptions& options = {});

}  // namespace riposte
