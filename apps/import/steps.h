// The steps of an import. Each throws a Fault that does not name the model; import.cpp does.
#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "import/import.h"

namespace riposte::import {

struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A file that the model names cannot be had.
struct MissingFile : Fault {
    using Fault::Fault;
};

/// A model and the files that it names. Each is asked for once.
class Sources {
public:
    Sources(std::string model, const LoadOptions& options);

    [[nodiscard]] const std::string& model() const { return model_; }
    const Result<std::string>& read(const std::string& path);
    /// The path of a file that the model names.
    [[nodiscard]] std::string beside(const std::string& name) const;
    [[nodiscard]] const auto& everythingRead() const { return read_; }

private:
    std::string model_;
    const LoadOptions& options_;
    std::map<std::string, Result<std::string>> read_;
};

/// Whether `path` ends in `extension`, such as ".fbx", in any letter case.
bool hasExtension(std::string_view path, std::string_view extension);
/// False for an absolute path and for a URL.
bool isRelative(std::string_view path);
/// Text from a file, cut short, as UTF-8 with no control characters, for a message.
std::string printable(std::string_view text);

enum class Format { fbx, bvh };

/// An FBX or BVH file as GLB. A BVH's one clip is called `stem`.
std::string convertToGlb(std::string_view bytes, Format format, const std::string& stem);
/// A glTF or GLB file as GLB with nothing compressed. It reads no image.
std::string decompressedGlb(std::string_view gltf, Sources& sources);
std::string selfContainedGlb(std::string_view gltf, Sources& sources);
/// `model` is the loader's reading of the same file, so its bones are known to form trees.
Figure figureOf(std::string_view gltf, Sources& sources, const Model& model);

/// Runs `work` in a process of its own where there is fork(), so that a crash or an endless loop
/// in it becomes a Fault.
std::string isolated(const std::function<std::string()>& work);

}  // namespace riposte::import
