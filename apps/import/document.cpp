#include "import/document.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstring>

namespace riposte::import {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kGlbHeader = 12, kChunkHeader = 8;

template <class Number>
Number numberAt(const char* bytes) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

std::string_view partOfGlb(std::string_view glb, std::size_t from, std::size_t size) {
    if (from > glb.size() || size > glb.size() - from) throw Fault("the GLB is cut short");
    return glb.substr(from, size);
}

std::string_view chunkAt(std::string_view glb, std::size_t offset) {
    const auto size = numberAt<std::uint32_t>(partOfGlb(glb, offset, kChunkHeader).data());
    return partOfGlb(glb, offset + kChunkHeader, size);
}

/// Copying and writing JSON both recurse.
void requireShallow(const Json& value, int levelsLeft) {
    if (!value.is_structured()) return;
    if (levelsLeft == 0) throw Fault("its JSON is nested too deeply");
    for (const Json& inner : value) requireShallow(inner, levelsLeft - 1);
}

std::string bytesOfDataUri(std::string_view uri) {
    constexpr auto kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"sv;
    constexpr auto kMark = ";base64,"sv;
    const std::size_t mark = uri.find(kMark);
    if (mark == std::string_view::npos) throw MissingFile("a data URI is not base64");
    std::string bytes;
    std::size_t bits = 0;
    int held = 0;
    for (const char letter : uri.substr(mark + kMark.size())) {
        const std::size_t digit = kDigits.find(letter);
        if (digit == std::string_view::npos) break;
        bits = bits << 6 | digit;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes += static_cast<char>(bits >> held & 0xff);
    }
    return bytes;
}

std::string pathOfUri(std::string_view uri) {
    std::string path;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char code = 0;
        const char* digits = uri.data() + i + 1;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        path += escaped ? static_cast<char>(code) : uri[i];
        if (escaped) i += 2;
    }
    return path;
}

template <class Integer>
double integerAt(const char* bytes, bool normalized) {
    const double value = numberAt<Integer>(bytes);
    return normalized ? std::max(value / std::numeric_limits<Integer>::max(), -1.0) : value;
}

double componentAt(const char* bytes, std::size_t type, bool normalized) {
    switch (type) {
        case kByte: return integerAt<std::int8_t>(bytes, normalized);
        case kUnsignedByte: return integerAt<std::uint8_t>(bytes, normalized);
        case kShort: return integerAt<std::int16_t>(bytes, normalized);
        case kUnsignedShort: return integerAt<std::uint16_t>(bytes, normalized);
        case kUnsignedInt: return integerAt<std::uint32_t>(bytes, normalized);
        default: return numberAt<float>(bytes);
    }
}

std::string word(std::size_t value) {
    const auto narrow = static_cast<std::uint32_t>(value);
    return {reinterpret_cast<const char*>(&narrow), sizeof narrow};
}

void padToWord(std::string& bytes, char padding) {
    bytes.resize((bytes.size() + 3) / 4 * 4, padding);
}

}  // namespace

const Json& member(const Json& object, const char* key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

std::size_t whole(const Json& value, const char* what) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > INT_MAX || number != static_cast<int>(number)) {
        throw Fault('"' + std::string(what) + "\" must be a whole number, 0 or more");
    }
    return static_cast<std::size_t>(number);
}

std::size_t wholeAt(const Json& object, const char* key, std::optional<std::size_t> absent) {
    return absent && !object.contains(key) ? *absent : whole(member(object, key), key);
}

std::size_t componentSize(std::size_t componentType) {
    if (componentType == kByte || componentType == kUnsignedByte) return 1;
    if (componentType == kShort || componentType == kUnsignedShort) return 2;
    if (componentType == kUnsignedInt || componentType == kFloat) return 4;
    throw Fault("component type " + std::to_string(componentType) + " is not one of glTF's");
}

std::size_t widthOf(const Json& accessor) {
    const std::string type = accessor.value("type", "");
    if (type == "SCALAR") return 1;
    if (type == "VEC2" || type == "VEC3" || type == "VEC4") return type.back() - '0';
    if (type == "MAT4") return 16;
    throw Fault("an accessor cannot be of type \"" + printable(type) + "\" here");
}

Document::Document(std::string_view bytes, Sources& sources, Buffers allowed)
    : sources_(sources), allowed_(allowed) {
    std::string_view text = bytes;
    if (bytes.starts_with("glTF")) {
        text = chunkAt(bytes, kGlbHeader);
        partOfGlb(bytes, 0, numberAt<std::uint32_t>(bytes.data() + 8));
        const std::size_t second = kGlbHeader + kChunkHeader + text.size();
        if (bytes.size() > second + kChunkHeader && bytes.substr(second + 4, 4) == "BIN\0"sv) {
            binaryChunk_ = chunkAt(bytes, second);
        }
    }
    json = Json::parse(text);
    requireShallow(json, 64);
    const Json& version = member(member(json, "asset"), "version");
    if (!version.is_string() || !version.get<std::string>().starts_with("2.")) {
        throw Fault("it is JSON, but not glTF 2");
    }
}

Json& Document::item(const char* section, const Json& index) {
    const std::size_t at = whole(index, section);
    const Json& items = member(json, section);
    if (!items.is_array() || at >= items.size() || !items[at].is_object()) {
        throw Fault(std::string(section) + "[" + std::to_string(at) + "] does not exist");
    }
    return json[section][at];
}

std::string_view Document::buffer(const Json& index) {
    const Json& source = item("buffers", index);
    if (!source.contains("uri")) return binaryChunk_;
    const auto& uri = source["uri"].get_ref<const std::string&>();
    if (uri.starts_with("data:")) {
        std::string& bytes = dataBuffers_[whole(index, "buffer")];
        if (bytes.empty()) bytes = bytesOfDataUri(uri);
        return bytes;
    }
    const std::string name = pathOfUri(uri);
    const std::string path = sources_.beside(name);
    const auto missing = [&](const std::string& why) {
        return MissingFile("cannot read its buffer \"" + printable(path) + "\": " + why);
    };
    // Nothing in a buffer's bytes says that it is one. These are the extensions that glTF lists.
    if (allowed_ == Buffers::onlyBinFiles &&
        !(isRelative(name) && (hasExtension(name, ".bin") || hasExtension(name, ".glbin") ||
                               hasExtension(name, ".glbuf")))) {
        throw missing("it is not a .bin file named by a relative path");
    }
    const Result<std::string>& bytes = sources_.read(path);
    if (!bytes) throw missing(bytes.status().message);
    if (bytes->size() < wholeAt(source, "byteLength")) {
        throw Fault("its buffer \"" + printable(path) + "\" is cut short");
    }
    return *bytes;
}

std::string_view Document::range(const Json& object) {
    const std::string_view bytes = buffer(member(object, "buffer"));
    const std::size_t offset = wholeAt(object, "byteOffset", 0);
    const std::size_t length = wholeAt(object, "byteLength");
    if (offset + length > bytes.size())
        throw Fault("a buffer view runs past the end of its buffer");
    return bytes.substr(offset, length);
}

std::string_view Document::view(const Json& index) {
    const Json& source = item("bufferViews", index);
    const std::size_t at = whole(index, "bufferView");
    if (const auto known = decodedViews_.find(at); known != decodedViews_.end()) {
        return known->second;
    }
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        const Json& extension = member(member(source, "extensions"), name);
        if (!extension.is_null()) return decodedViews_[at] = decodeMeshopt(extension);
    }
    return range(source);
}

std::size_t Document::addView(std::string bytes) {
    Json& views = json["bufferViews"];
    views.push_back(Json::object());
    decodedViews_[views.size() - 1] = std::move(bytes);
    return views.size() - 1;
}

std::vector<double> Document::elements(const Json& place, const Json& format, std::size_t count,
                                       std::size_t width) {
    if (count > kMostElements) throw Fault("an accessor has too many elements");
    if (!place.contains("bufferView") || count == 0) return std::vector<double>(count * width);
    const std::size_t type = wholeAt(format, "componentType");
    const bool normalized = format.value("normalized", false);
    const std::size_t size = componentSize(type);
    const std::string_view bytes = view(place["bufferView"]);
    const std::size_t offset = wholeAt(place, "byteOffset", 0);
    const std::size_t stride =
        std::max(wholeAt(item("bufferViews", place["bufferView"]), "byteStride", 0), size * width);
    if (offset + std::uint64_t{count - 1} * stride + size * width > bytes.size()) {
        throw Fault("an accessor runs past the end of its buffer view");
    }
    std::vector<double> values(count * width);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] =
            componentAt(&bytes[offset + i / width * stride + i % width * size], type, normalized);
    }
    return values;
}

std::vector<double> Document::numbers(const Json& accessor, std::size_t width) {
    const Json& source = item("accessors", accessor);
    if (widthOf(source) != width)
        throw Fault("accessor " + accessor.dump() + " has the wrong type");
    const std::size_t count = wholeAt(source, "count");
    std::vector<double> values = elements(source, source, count, width);
    const Json& sparse = member(source, "sparse");
    if (sparse.is_null()) return values;
    const std::size_t changed = wholeAt(sparse, "count");
    const auto indices = elements(sparse.at("indices"), sparse.at("indices"), changed, 1);
    const auto replacements = elements(sparse.at("values"), source, changed, width);
    for (std::size_t i = 0; i < changed; ++i) {
        if (!(indices[i] >= 0 && indices[i] < static_cast<double>(count))) {
            throw Fault("a sparse index is past its accessor's last element");
        }
        std::copy_n(&replacements[i * width], width,
                    &values[static_cast<std::size_t>(indices[i]) * width]);
    }
    return values;
}

std::string Document::image(const Json& image) {
    try {
        if (image.contains("bufferView")) return std::string(view(image["bufferView"]));
        const std::string uri = image.value("uri", "");
        if (uri.starts_with("data:")) return bytesOfDataUri(uri);
        const std::string name = pathOfUri(uri);
        const auto namedAs = [&](const char* extension) { return hasExtension(name, extension); };
        if (!isRelative(name) ||
            std::ranges::none_of(std::array{".png", ".jpg", ".jpeg", ".webp"}, namedAs)) {
            return {};
        }
        const Result<std::string>& bytes = sources_.read(sources_.beside(name));
        return bytes ? *bytes : std::string();
    } catch (const MissingFile&) {
        return {};
    }
}

std::size_t GlbWriter::add(const char* section, Json item) {
    json[section].push_back(std::move(item));
    return json[section].size() - 1;
}

std::size_t GlbWriter::addView(std::string_view bytes, std::size_t stride) {
    if (binary_.size() + bytes.size() > kMostBytes) throw Fault("it unpacks to more than 1 GiB");
    Json view = {{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
    if (stride != 0) view["byteStride"] = stride;
    binary_ += bytes;
    padToWord(binary_, '\0');
    return add("bufferViews", std::move(view));
}

std::string GlbWriter::finish() {
    if (!binary_.empty()) add("buffers", {{"byteLength", binary_.size()}});
    // Names in an FBX or BVH file need not be UTF-8.
    std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    padToWord(text, ' ');
    std::string chunks = word(text.size()) + "JSON" + text;
    if (!binary_.empty()) chunks.append(word(binary_.size())).append("BIN\0"sv).append(binary_);
    return "glTF" + word(2) + word(kGlbHeader + chunks.size()) + chunks;
}

}  // namespace riposte::import
