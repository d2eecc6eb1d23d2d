// Which files need importing, and the cache of what they became.
#include "import/import.h"

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

#include "import/steps.h"

namespace riposte::import {
namespace {

struct Imported {
    std::string path;
    std::map<std::string, std::string> inputs;  ///< The bytes that it was made from, by path.
    std::string glb;

    [[nodiscard]] std::size_t size() const {
        std::size_t bytes = glb.size();
        for (const auto& input : inputs) bytes += input.second.size();
        return bytes;
    }

    bool isCurrent(Sources& sources) const {
        const auto same = [&](const auto& input) {
            const Result<std::string>& now = sources.read(input.first);
            return now && *now == input.second;
        };
        // The model first: once changed, it may no longer name the others.
        return same(*inputs.find(path)) && std::ranges::all_of(inputs, same);
    }
};

/// One for the process. An entry is used only for the very bytes that it was made from.
class Cache {
public:
    std::shared_ptr<const Imported> find(const std::string& path) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(newestFirst_, path, &Imported::path);
        return found == newestFirst_.end() ? nullptr : *found;
    }

    void keep(const std::shared_ptr<const Imported>& entry) {
        constexpr std::size_t kMostBytes = std::size_t{256} << 20;
        const std::scoped_lock lock(mutex_);
        std::size_t bytes = 0;
        newestFirst_.remove_if([&](const auto& old) {
            return old->path == entry->path || (bytes += old->size()) > kMostBytes;
        });
        newestFirst_.push_front(entry);
    }

private:
    std::mutex mutex_;
    std::list<std::shared_ptr<const Imported>> newestFirst_;
};

std::optional<Format> formatOf(std::string_view path, std::string_view bytes) {
    if (bytes.starts_with("glTF") || hasExtension(path, ".toml")) return std::nullopt;
    if (bytes.starts_with("Kaydara FBX") || bytes.starts_with("; FBX")) return Format::fbx;
    if (bytes.starts_with("HIERARCHY") || hasExtension(path, ".bvh")) return Format::bvh;
    if (hasExtension(path, ".fbx")) return Format::fbx;
    return std::nullopt;
}

/// By its name too, since a buffer may start with the same two bytes.
bool isModelInUtf16(std::string_view path, std::string_view bytes) {
    return (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) &&
           (hasExtension(path, ".gltf") || hasExtension(path, ".bvh") ||
            hasExtension(path, ".fbx"));
}

bool isCompressedGltf(std::string_view bytes) {
    const std::size_t start = bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    if (start == std::string_view::npos || (bytes[start] != '{' && !bytes.starts_with("glTF"))) {
        return false;
    }
    return bytes.find("\"KHR_draco_mesh_compression\"") != std::string_view::npos ||
           bytes.find("_meshopt_compression\"") != std::string_view::npos;
}

std::string stemOf(std::string_view path) {
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    return std::string(name.substr(0, name.find('.', 1)));
}

std::string convert(std::string_view bytes, Format format, const std::string& stem) {
    if (bytes.empty()) throw Fault("it is empty");
    if (bytes.starts_with("version https://git-lfs")) {
        throw Fault("it is a Git LFS pointer, not the model; run `git lfs pull`");
    }
    return isolated([&] { return convertToGlb(bytes, format, stem); });
}

/// The model as plain glTF or GLB, or any other file as it is.
Result<std::string> plainBytes(Sources& sources) {
    const std::string& path = sources.model();
    const Result<std::string>& bytes = sources.read(path);
    if (!bytes) return bytes;
    if (isModelInUtf16(path, *bytes)) throw Fault("it is UTF-16; save it as UTF-8");
    const std::optional<Format> format = formatOf(path, *bytes);
    if (!format && !isCompressedGltf(*bytes)) return bytes;

    static Cache cache;
    if (const auto known = cache.find(path); known && known->isCurrent(sources)) return known->glb;
    const auto made = std::make_shared<Imported>();
    made->path = path;
    made->glb = format ? convert(*bytes, *format, stemOf(path)) : decompressedGlb(*bytes, sources);
    for (const auto& input : sources.everythingRead()) {
        if (input.second) made->inputs[input.first] = *input.second;
    }
    cache.keep(made);
    return made->glb;
}

template <class Value, class Work>
Result<Value> resultOf(const std::string& prefix, Work work) {
    try {
        return work();
    } catch (const Fault& fault) {
        return Status{ErrorCode::badFile, prefix + fault.what()};
    } catch (const std::bad_alloc&) {
        return Status{ErrorCode::outOfMemory, prefix + "there is not enough memory to read it"};
    } catch (const std::exception& error) {
        // From nlohmann/json, whose messages start with "[json.exception.type_error.302] ".
        std::string_view why = error.what();
        if (why.starts_with('[')) why.remove_prefix(why.find(' ') + 1);
        return Status{ErrorCode::badFile, prefix + "it is not valid glTF: " + printable(why)};
    }
}

/// Calls `work` with the model's plain bytes, and names the model in any failure.
template <class Value, class Work>
Result<Value> withModel(const std::string& path, const LoadOptions& source, Work work) {
    const std::string prefix = printable(path) + ": ";
    return resultOf<Value>(prefix, [&]() -> Result<Value> {
        Sources sources(Sources("", source).beside(path), source);
        const Result<std::string> gltf = plainBytes(sources);
        if (!gltf) return Status{gltf.status().code, prefix + gltf.status().message};
        return work(*gltf, sources);
    });
}

}  // namespace

LoadOptions withImport(LoadOptions source) {
    LoadOptions options = source;
    options.readsDisk |= !source.read;
    options.read = [source = std::move(source)](const std::string& path) {
        Sources sources(path, source);
        // The loader names the file.
        return resultOf<std::string>("", [&] { return plainBytes(sources); });
    };
    return options;
}

Result<std::string> displayGlb(const std::string& path, const LoadOptions& source) {
    return withModel<std::string>(path, source, selfContainedGlb);
}

Result<Figure> loadFigure(const std::string& path, const LoadOptions& source) {
    return withModel<Figure>(
        path, source, [&](const std::string& gltf, Sources& sources) -> Result<Figure> {
            const auto read = [&](const std::string& file) -> Result<std::string> {
                if (file == sources.model()) return gltf;
                return sources.read(file);
            };
            const Result<Model> model = loadModel(path, {read});
            if (!model) return model.status();
            return figureOf(gltf, sources, *model);
        });
}

}  // namespace riposte::import
