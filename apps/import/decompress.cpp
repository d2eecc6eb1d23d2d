// KHR_draco_mesh_compression and EXT_meshopt_compression.
#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "import/document.h"

namespace riposte::import {
namespace {

constexpr const char* kDraco = "KHR_draco_mesh_compression";

/// Vertex attributes start on multiples of four bytes.
std::size_t strideOf(const Json& accessor) {
    return (componentSize(wholeAt(accessor, "componentType")) * widthOf(accessor) + 3) / 4 * 4;
}

template <class Component>
std::string valuesAs(const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                     const Json& accessor) {
    const auto width = static_cast<std::int8_t>(widthOf(accessor));
    const std::size_t stride = strideOf(accessor);
    std::string bytes;
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        std::array<Component, 16> value{};
        const draco::AttributeValueIndex index = attribute.mapped_index(point);
        if (index.value() >= attribute.size() ||
            !attribute.ConvertValue(index, width, value.data())) {
            throw Fault("a Draco attribute does not fit its accessor");
        }
        bytes.append(reinterpret_cast<const char*>(value.data()), stride);
    }
    return bytes;
}

std::string valuesOf(const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                     const Json& accessor) {
    switch (wholeAt(accessor, "componentType")) {
        case kByte: return valuesAs<std::int8_t>(mesh, attribute, accessor);
        case kUnsignedByte: return valuesAs<std::uint8_t>(mesh, attribute, accessor);
        case kShort: return valuesAs<std::int16_t>(mesh, attribute, accessor);
        case kUnsignedShort: return valuesAs<std::uint16_t>(mesh, attribute, accessor);
        case kUnsignedInt: return valuesAs<std::uint32_t>(mesh, attribute, accessor);
        default: return valuesAs<float>(mesh, attribute, accessor);
    }
}

std::string cornersOf(const draco::Mesh& mesh) {
    std::string bytes;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh.face(face)) {
            const std::uint32_t corner = point.value();
            bytes.append(reinterpret_cast<const char*>(&corner), sizeof corner);
        }
    }
    return bytes;
}

/// meshoptimizer asserts these, so they are checked first.
void requireMeshopt(bool holds) {
    if (!holds) throw Fault("a meshopt buffer view's stride or count does not suit its mode");
}

void undoFilter(const std::string& filter, std::string& bytes, std::size_t count,
                std::size_t stride) {
    if (filter == "OCTAHEDRAL") {
        requireMeshopt(stride == 4 || stride == 8);
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION") {
        requireMeshopt(stride == 8);
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (filter != "NONE") {
        throw Fault("meshopt's filter \"" + printable(filter) + "\" is not supported");
    }
}

}  // namespace

void Document::countDecoded(std::size_t bytes) {
    decodedBytes_ += bytes;
    if (decodedBytes_ > kMostBytes) throw Fault("it unpacks to more than 1 GiB");
}

std::string Document::decodeMeshopt(const Json& extension) {
    const std::string_view packed = range(extension);
    const auto* source = reinterpret_cast<const unsigned char*>(packed.data());
    const std::size_t count = wholeAt(extension, "count");
    const std::size_t stride = wholeAt(extension, "byteStride");
    const std::string mode = extension.value("mode", "");
    requireMeshopt(count > 0 && stride > 0 && stride <= 256);
    countDecoded(count * stride);
    std::string bytes(count * stride, '\0');
    int error = 0;
    if (mode == "ATTRIBUTES") {
        requireMeshopt(stride % 4 == 0);
        error = meshopt_decodeVertexBuffer(bytes.data(), count, stride, source, packed.size());
        if (error == 0) undoFilter(extension.value("filter", "NONE"), bytes, count, stride);
    } else if (mode == "TRIANGLES") {
        requireMeshopt((stride == 2 || stride == 4) && count % 3 == 0);
        error = meshopt_decodeIndexBuffer(bytes.data(), count, stride, source, packed.size());
    } else if (mode == "INDICES") {
        requireMeshopt(stride == 2 || stride == 4);
        error = meshopt_decodeIndexSequence(bytes.data(), count, stride, source, packed.size());
    } else {
        throw Fault("meshopt's mode \"" + printable(mode) + "\" is not supported");
    }
    if (error == -1) {
        throw Fault("its meshopt data is damaged, or newer than this build's meshoptimizer reads");
    }
    if (error != 0) throw Fault("its meshopt data is damaged");
    return bytes;
}

void Document::decodeDraco(Json& primitive) {
    const Json extension = member(member(primitive, "extensions"), kDraco);
    if (extension.is_null()) return;
    const std::string_view packed = view(member(extension, "bufferView"));
    draco::DecoderBuffer input;
    input.Init(packed.data(), packed.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&input);
    if (!decoded.ok()) {
        throw Fault("a Draco mesh is damaged: " + printable(decoded.status().error_msg_string()));
    }
    const draco::Mesh& mesh = *decoded.value();

    // Primitives may share an accessor, so each gets new ones.
    const auto addAccessor = [&](Json accessor, std::size_t count, std::string bytes) {
        accessor.erase("byteOffset");
        accessor["count"] = count;
        accessor["bufferView"] = addView(std::move(bytes));
        json["accessors"].push_back(std::move(accessor));
        return json["accessors"].size() - 1;
    };
    const Json& attributes = member(extension, "attributes");
    for (auto id = attributes.begin(); id != attributes.end(); ++id) {
        const draco::PointAttribute* attribute =
            mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(whole(*id, "attributes")));
        if (attribute == nullptr) throw Fault("a Draco mesh lacks its " + printable(id.key()));
        Json& index = primitive["attributes"][id.key()];
        const Json accessor = item("accessors", index);
        countDecoded(mesh.num_points() * strideOf(accessor));
        index = addAccessor(accessor, mesh.num_points(), valuesOf(mesh, *attribute, accessor));
        json["bufferViews"].back()["byteStride"] = strideOf(accessor);
    }
    const std::size_t corners = std::size_t{3} * mesh.num_faces();
    countDecoded(corners * sizeof(std::uint32_t));
    primitive["indices"] = addAccessor({{"componentType", kUnsignedInt}, {"type", "SCALAR"}},
                                       corners, cornersOf(mesh));
    primitive.erase("mode");  // Strips too are decoded as a list.
    primitive["extensions"].erase(kDraco);
}

}  // namespace riposte::import
