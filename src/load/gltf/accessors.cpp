// Accessors to arrays of numbers. No byte is read before its range is checked.
#include <algorithm>
#include <bit>
#include <span>

#include "load/gltf/gltf.h"

namespace riposte::detail {
namespace {

constexpr std::size_t kMostElements = std::size_t{1} << 24;

/// An accessor with no buffer view is zeros, so a few bytes could ask for gigabytes. A useful one
/// goes with key times or indices that are stored, and those take a byte or more an element.
void requireZerosInProportion(const Gltf& gltf, std::size_t count) {
    std::size_t most = std::size_t{1} << 16;
    for (const tinygltf::Buffer& buffer : gltf.buffers) most = std::max(most, buffer.data.size());
    if (count <= most) return;
    throw Fault("it has no buffer view, yet " + std::to_string(count) +
                    " elements, which is more than any buffer has bytes",
                ErrorCode::limit);
}

std::size_t componentSize(int type) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return 1;
        case TINYGLTF_COMPONENT_TYPE_SHORT:
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return 2;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return 4;
        default: throw Fault("component type " + std::to_string(type) + " is not one of glTF's");
    }
}

void requireUnsigned(int type) {
    if (type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE &&
        type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT &&
        type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
        throw Fault("indices must be unsigned integers");
    }
}

float toFloat(std::uint32_t bits, int type, bool normalized) {
    const auto scaled = [&](auto value, float most) {
        const auto number = static_cast<float>(value);
        return normalized ? std::max(number / most, -1.0F) : number;
    };
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return scaled(static_cast<std::int8_t>(bits), 127);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return scaled(bits, 255);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return scaled(static_cast<std::int16_t>(bits), 32767);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return scaled(bits, 65535);
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return std::bit_cast<float>(bits);
        default: return static_cast<float>(bits);
    }
}

struct Layout {
    int view = 0;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int componentType = 0;
};

/// Each component's bits, from little-endian bytes.
std::vector<std::uint32_t> readView(const Gltf& gltf, const Layout& layout) {
    const tinygltf::BufferView& view = itemAt(gltf.bufferViews, layout.view, "buffer view");
    const std::span buffer(itemAt(gltf.buffers, view.buffer, "buffer").data);
    const std::string viewName = "buffer view " + std::to_string(layout.view);
    if (std::uint64_t{view.byteOffset} + view.byteLength > buffer.size()) {
        throw Fault(viewName + " runs past the end of its buffer");
    }
    if (layout.count == 0) return {};
    const std::size_t size = componentSize(layout.componentType);
    const std::size_t element = size * layout.width;
    const std::size_t stride = view.byteStride == 0 ? element : view.byteStride;
    if (stride < element) throw Fault(viewName + " has a stride shorter than one element");
    if (layout.offset + std::uint64_t{layout.count - 1} * stride + element > view.byteLength) {
        throw Fault("it runs past the end of " + viewName);
    }
    std::vector<std::uint32_t> components(layout.count * layout.width);
    for (std::size_t i = 0; i < components.size(); ++i) {
        const std::size_t first =
            view.byteOffset + layout.offset + i / layout.width * stride + i % layout.width * size;
        for (std::size_t byte = 0; byte < size; ++byte) {
            components[i] |= std::uint32_t{buffer[first + byte]} << (8 * byte);
        }
    }
    return components;
}

void applySparse(const Gltf& gltf, const tinygltf::Accessor& accessor, std::size_t width,
                 std::vector<std::uint32_t>& components) {
    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    if (count > accessor.count) throw Fault("it has more sparse values than elements");
    requireUnsigned(sparse.indices.componentType);
    const auto indices = readView(
        gltf, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
               count, 1, sparse.indices.componentType});
    const auto values = readView(
        gltf, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
               width, accessor.componentType});
    for (std::size_t i = 0; i < count; ++i) {
        if (indices[i] >= accessor.count) throw Fault("a sparse index is past its last element");
        std::copy_n(&values[i * width], width, &components[indices[i] * width]);
    }
}

std::vector<std::uint32_t> readComponents(const Gltf& gltf, const tinygltf::Accessor& accessor,
                                          int wanted) {
    if (accessor.type == TINYGLTF_TYPE_MAT2 ||
        tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)) != wanted) {
        throw Fault("its type must be " +
                    (wanted == 1 ? "SCALAR" : "VEC" + std::to_string(wanted)));
    }
    if (accessor.count > kMostElements) {
        throw Fault("it has more than " + std::to_string(kMostElements) + " elements",
                    ErrorCode::limit);
    }
    if (accessor.bufferView < 0) requireZerosInProportion(gltf, accessor.count);
    const auto width = static_cast<std::size_t>(wanted);
    std::vector<std::uint32_t> components =
        accessor.bufferView < 0 ? std::vector<std::uint32_t>(accessor.count * width)
                                : readView(gltf, {accessor.bufferView, accessor.byteOffset,
                                                  accessor.count, width, accessor.componentType});
    if (accessor.sparse.isSparse) applySparse(gltf, accessor, width, components);
    return components;
}

}  // namespace

std::vector<float> readFloats(const Gltf& gltf, int accessor, int width) {
    const tinygltf::Accessor& source = itemAt(gltf.accessors, accessor, "accessor");
    const auto components = within("accessor " + std::to_string(accessor),
                                   [&] { return readComponents(gltf, source, width); });
    std::vector<float> values(components.size());
    std::ranges::transform(components, values.begin(), [&](std::uint32_t bits) {
        return toFloat(bits, source.componentType, source.normalized);
    });
    return values;
}

std::vector<std::uint32_t> readIndices(const Gltf& gltf, int accessor) {
    const tinygltf::Accessor& source = itemAt(gltf.accessors, accessor, "accessor");
    return within("accessor " + std::to_string(accessor), [&] {
        requireUnsigned(source.componentType);
        return readComponents(gltf, source, 1);
    });
}

}  // namespace riposte::detail
