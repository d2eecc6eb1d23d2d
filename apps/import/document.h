// A glTF file as JSON and bytes, to read and to write. Unlike the loader, this keeps materials,
// images and whatever else it does not know.
#pragma once

#include <bit>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <vector>

#include "import/steps.h"

namespace riposte::import {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are");

using Json = nlohmann::json;

/// glTF's component types.
inline constexpr std::size_t kByte = 5120, kUnsignedByte = 5121, kShort = 5122,
                             kUnsignedShort = 5123, kUnsignedInt = 5125, kFloat = 5126;
/// Compression and shared meshes let a small file ask for any amount, so amounts are capped.
inline constexpr std::size_t kMostElements = std::size_t{1} << 24;
inline constexpr std::size_t kMostBytes = std::size_t{1} << 30;

/// Null where there is none, which has no members and no items.
const Json& member(const Json& object, const char* key);
/// Throws unless it is from 0 to 2^31 - 1.
std::size_t whole(const Json& value, const char* what);
std::size_t wholeAt(const Json& object, const char* key, std::optional<std::size_t> absent = {});
std::size_t componentSize(std::size_t componentType);
/// Components in one element.
std::size_t widthOf(const Json& accessor);

class Document {
public:
    /// Whether a buffer may be any file, or only one that is named as a buffer by a relative path.
    enum class Buffers { anyFile, onlyBinFiles };

    /// `bytes` must outlive the document.
    Document(std::string_view bytes, Sources& sources, Buffers allowed = Buffers::anyFile);

    Json json;

    Json& item(const char* section, const Json& index);
    /// A buffer view's bytes, with meshopt compression undone.
    std::string_view view(const Json& index);
    /// An accessor's components, with normalised integers scaled.
    std::vector<double> numbers(const Json& accessor, std::size_t width);
    /// An image's bytes, which may be of any kind. Empty if they cannot be had.
    std::string image(const Json& image);
    /// Gives a Draco primitive plain accessors. Any other is left as it is.
    void decodeDraco(Json& primitive);

private:
    std::string_view buffer(const Json& index);
    /// The bytes that an object's buffer, byteOffset and byteLength mean.
    std::string_view range(const Json& object);
    std::vector<double> elements(const Json& place, const Json& format, std::size_t count,
                                 std::size_t width);
    std::string decodeMeshopt(const Json& extension);
    std::size_t addView(std::string bytes);
    void countDecoded(std::size_t bytes);

    Sources& sources_;
    Buffers allowed_;
    std::string_view binaryChunk_;
    std::map<std::size_t, std::string> dataBuffers_;
    std::map<std::size_t, std::string> decodedViews_;
    std::size_t decodedBytes_ = 0;
};

class GlbWriter {
public:
    Json json = {{"asset", {{"version", "2.0"}}}};

    /// These return the new item's index.
    std::size_t add(const char* section, Json item);
    std::size_t addView(std::string_view bytes, std::size_t stride = 0);
    std::string finish();

private:
    std::string binary_;
};

}  // namespace riposte::import
