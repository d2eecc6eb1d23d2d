// Bytes to a tinygltf model. tinygltf passes over a value of the wrong type and stops at a bad
// image, so the JSON is first checked and cut down to the parts that Riposte reads.
#include <algorithm>
#include <array>
#include <climits>
#include <fstream>  // For tinygltf, whose writer is compiled even without its file system.
#include <nlohmann/json.hpp>
#include <string_view>

#define TINYGLTF_IMPLEMENTATION
#include "load/gltf/gltf.h"
#include "math/names.h"

namespace riposte::detail {
namespace {

using Json = nlohmann::json;
using namespace std::string_view_literals;

constexpr int kDeepestJson = 32;
constexpr std::size_t kGlbHeader = 20;  // The file's 12 bytes, and the first chunk's 8.
constexpr std::size_t kChunkHeader = 8;

constexpr std::array kSections = {"accessors"sv, "animations"sv, "bufferViews"sv, "buffers"sv,
                                  "meshes"sv,    "nodes"sv,      "scenes"sv};
constexpr std::array kWholeNumbers = {
    "POSITION"sv,      "buffer"sv,  "bufferView"sv, "byteLength"sv, "byteOffset"sv, "byteStride"sv,
    "componentType"sv, "count"sv,   "input"sv,      "mesh"sv,       "mode"sv,       "node"sv,
    "output"sv,        "sampler"sv, "scene"sv,      "skin"sv};
constexpr std::array kTexts = {"interpolation"sv, "name"sv, "path"sv, "uri"sv};
constexpr std::array kObjectLists = {"channels"sv, "primitives"sv, "samplers"sv};

bool isOneOf(std::string_view key, const auto& keys) {
    return std::ranges::find(keys, key) != keys.end();
}

void require(bool holds, const std::string& key, const char* what) {
    if (!holds) throw Fault(inQuotes(key) + " must be " + what);
}

void requireWhole(Json& value, const std::string& key) {
    const double number = value.is_number() ? value.get<double>() : -1;
    require(number >= 0 && number <= INT_MAX && number == static_cast<int>(number), key,
            "a whole number, 0 or more");
    value = static_cast<unsigned>(number);  // glTF allows 2.0 for 2.
}

bool isListOf(const Json& value, bool (Json::*test)() const noexcept) {
    return value.is_array() && std::all_of(value.begin(), value.end(),
                                           [&](const Json& item) { return (item.*test)(); });
}

void checkMember(const std::string& key, Json& value) {
    if (isOneOf(key, kWholeNumbers) || (key == "indices" && !value.is_object())) {
        requireWhole(value, key);
    } else if (isOneOf(key, kTexts)) {
        require(value.is_string() || value.is_null(), key, "text");
    } else if (isOneOf(key, kObjectLists)) {
        require(isListOf(value, &Json::is_object), key, "a list of objects");
    } else if (key == "children" || key == "nodes") {
        require(value.is_array(), key, "a list");
        for (Json& index : value) requireWhole(index, key);
    } else if (key == "translation" || key == "scale") {
        require(isListOf(value, &Json::is_number) && value.size() == 3, key, "3 numbers");
    } else if (key == "rotation") {
        require(isListOf(value, &Json::is_number) && value.size() == 4, key, "4 numbers");
    } else if (key == "matrix") {
        require(isListOf(value, &Json::is_number) && value.size() == 16, key, "16 numbers");
    } else if (key == "normalized") {
        require(value.is_boolean(), key, "true or false");
    }
}

void checkAndTrim(Json& value, int depth) {
    if (depth > kDeepestJson) throw Fault("its JSON is nested too deeply", ErrorCode::limit);
    if (value.is_array()) {
        for (Json& item : value) checkAndTrim(item, depth + 1);
    } else if (value.is_object()) {
        for (const char* unread : {"extras", "min", "max", "targets"}) value.erase(unread);
        for (auto member = value.begin(); member != value.end(); ++member) {
            if (member.key() == "extensions" && member->is_object()) {
                // Only which extensions there are matters.
                for (Json& extension : *member) extension = Json::object();
            } else {
                checkMember(member.key(), *member);
                checkAndTrim(*member, depth + 1);
            }
        }
    }
}

void checkVersion(const Json& root) {
    const Json::json_pointer where("/asset/version");
    if (!root.is_object() || !root.contains(where) || !root.at(where).is_string()) {
        throw Fault("it is JSON, but not glTF: it has no asset.version");
    }
    const auto version = root.at(where).get<std::string>();
    if (!version.starts_with("2.")) {
        throw Fault("it is glTF " + printable(version) + ", and only glTF 2 is supported");
    }
    const auto required = root.find("extensionsRequired");
    if (required == root.end()) return;
    for (const Json& name : *required) {
        if (name == "EXT_meshopt_compression" || name == "KHR_meshopt_compression") {
            throw Fault(
                "only the command-line tools read meshopt compression; export it uncompressed");
        }
    }
}

/// Checks what tinygltf would drop without a word, and moves each primitive's indices.
void prepareForTinygltf(Json& kept) {
    for (Json& animation : kept["animations"]) {
        for (Json& channel : animation["channels"]) {
            if (!channel.contains("sampler") || !channel["target"].contains("path")) {
                throw Fault("an animation channel lacks its sampler or its target's path");
            }
        }
    }
    for (Json& mesh : kept["meshes"]) {
        for (Json& primitive : mesh["primitives"]) {
            require(primitive["attributes"].is_object(), "attributes", "an object");
            if (!primitive.contains("indices")) continue;
            requireWhole(primitive["indices"], "indices");
            primitive["attributes"][kIndicesAttribute] = primitive["indices"];
            primitive.erase("indices");
        }
    }
}

std::string neededJson(std::string_view text) {
    Json root;
    try {
        root = Json::parse(text);
    } catch (const Json::exception& error) {
        constexpr std::size_t kLongest = 200;
        const std::string_view why = error.what();
        throw Fault("it is not valid glTF: " + printable(why.substr(why.find(' ') + 1, kLongest)));
    }
    checkVersion(root);
    Json kept = {{"asset", {{"version", "2.0"}}}};
    if (root.contains("scene")) {
        requireWhole(root["scene"], "scene");
        kept["scene"] = root["scene"];
    }
    for (const std::string_view section : kSections) {
        const std::string key(section);
        if (!root.contains(key)) continue;
        Json& items = kept[key] = std::move(root[key]);
        require(isListOf(items, &Json::is_object), key, "a list of objects");
        for (std::size_t i = 0; i < items.size(); ++i) {
            within(key + "[" + std::to_string(i) + "]", [&] { checkAndTrim(items[i], 0); });
        }
    }
    prepareForTinygltf(kept);
    return kept.dump();
}

std::size_t wordAt(std::string_view bytes, std::size_t offset) {
    std::size_t word = 0;
    for (std::size_t i = 4; i-- > 0;)
        word = word << 8 | static_cast<unsigned char>(bytes[offset + i]);
    return word;
}

void appendWord(std::string& bytes, std::size_t word) {
    for (int i = 0; i < 4; ++i) bytes += static_cast<char>(word >> (8 * i) & 0xff);
}

void appendChunk(std::string& glb, std::string_view type, std::string_view data, char padding) {
    const std::size_t padded = (data.size() + 3) / 4 * 4;
    appendWord(glb, padded);
    glb.append(type).append(data).append(padded - data.size(), padding);
}

/// The same GLB with only the needed JSON, and with chunk sizes that are known to be in bounds.
std::string neededGlb(std::string_view glb) {
    const auto requireBytes = [&](std::size_t from, std::size_t count) {
        if (from > glb.size() || count > glb.size() - from) throw Fault("the GLB is cut short");
    };
    requireBytes(0, kGlbHeader);
    if (wordAt(glb, 4) != 2) throw Fault("only version 2 of GLB is supported");
    requireBytes(0, wordAt(glb, 8));
    if (glb.substr(16, 4) != "JSON") throw Fault("the GLB does not start with a JSON chunk");
    const std::size_t jsonSize = wordAt(glb, 12);
    requireBytes(kGlbHeader, jsonSize);

    std::string chunks;
    appendChunk(chunks, "JSON", neededJson(glb.substr(kGlbHeader, jsonSize)), ' ');
    const std::size_t second = kGlbHeader + jsonSize;
    if (glb.size() > second + kChunkHeader && glb.substr(second + 4, 4) == "BIN\0"sv) {
        const std::size_t size = wordAt(glb, second);
        requireBytes(second + kChunkHeader, size);
        if (size > 0) appendChunk(chunks, "BIN\0"sv, glb.substr(second + kChunkHeader, size), '\0');
    }
    std::string header(glb.substr(0, 8));
    appendWord(header, 12 + chunks.size());
    return header + chunks;
}

void refuseOtherFormats(std::string_view path, std::string_view bytes) {
    if (bytes.starts_with("glTF")) return;  // LoadOptions::read may have converted it.
    const std::string_view extension = path.substr(std::min(path.rfind('.'), path.size()));
    if (equalIgnoringCase(extension, ".fbx") || bytes.starts_with("Kaydara FBX")) {
        throw Fault("only the riposte tools read FBX; for the library, export it as glTF or GLB");
    }
    if (equalIgnoringCase(extension, ".bvh") || bytes.starts_with("HIERARCHY")) {
        throw Fault("only the riposte tools read BVH; for the library, export it as glTF or GLB");
    }
    if (bytes.starts_with("version https://git-lfs")) {
        throw Fault("it is a Git LFS pointer, not the model; run `git lfs pull`");
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw Fault("it is UTF-16; save it as UTF-8");
    }
    if (bytes.empty()) throw Fault("it is empty");
}

/// Newer releases of tinygltf ask for a file's size first. Files::read keeps the limit.
template <class Callbacks>
void allowAnySize(Callbacks& fs) {
    if constexpr (requires { fs.GetFileSizeInBytes; }) {
        fs.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
            *size = 1;
            return true;
        };
    }
}

/// Lets tinygltf read a model's .bin files through Files.
struct BufferSource {
    Files& files;
    const std::string& model;

    static bool read(std::vector<unsigned char>* out, std::string* /*error*/,
                     const std::string& uri, void* self) {
        auto& source = *static_cast<BufferSource*>(self);
        const std::string path = source.files.resolve(source.model, uri);
        within("cannot read its buffer " + inQuotes(path), [&] {
            const std::string& bytes = source.files.read(path);
            out->assign(bytes.begin(), bytes.end());
        });
        return true;
    }

    tinygltf::FsCallbacks callbacks() {
        tinygltf::FsCallbacks fs{};
        fs.FileExists = [](const std::string&, void*) { return true; };
        fs.ExpandFilePath = [](const std::string& path, void*) { return path; };
        fs.ReadWholeFile = &read;
        allowAnySize(fs);
        fs.user_data = this;
        return fs;
    }
};

std::string firstLine(std::string_view text) {
    constexpr std::size_t kLongest = 200;
    return printable(text.substr(0, std::min(text.find('\n'), kLongest)));
}

}  // namespace

Gltf parseGltf(Files& files, const std::string& path) {
    const std::string& bytes = files.read(path);
    refuseOtherFormats(path, bytes);
    const bool binary = bytes.starts_with("glTF");
    const std::string needed = binary ? neededGlb(bytes) : neededJson(bytes);
    const auto size = static_cast<unsigned>(needed.size());

    BufferSource source{files, path};
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(source.callbacks());
    Gltf gltf;
    std::string error;
    std::string warning;
    bool parsed = false;
    try {
        const auto* raw = reinterpret_cast<const unsigned char*>(needed.data());
        parsed = binary
                     ? parser.LoadBinaryFromMemory(&gltf, &error, &warning, raw, size)
                     : parser.LoadASCIIFromString(&gltf, &error, &warning, needed.data(), size, "");
    } catch (const std::out_of_range&) {
        error = "a buffer is empty";
    }
    if (!parsed) throw Fault("it is not valid glTF: " + firstLine(error));
    return gltf;
}

}  // namespace riposte::detail
