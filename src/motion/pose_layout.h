// How the bones of a pose lie in memory.
#pragma once

#include <cstdint>
#include <cstring>

#include "riposte/math.h"

namespace riposte::detail {

/// Each value is the number of floats from one bone to the next.
enum class Layout : std::uint8_t {
    whole = sizeof(Transform) / sizeof(float),
    /// Without the scales, which are all 1. One more float may be read after the last bone.
    packed = offsetof(Transform, scale) / sizeof(float),
};

constexpr int floatsOf(Layout layout) { return static_cast<int>(layout); }
constexpr std::size_t bytesOf(Layout layout) {
    return sizeof(float) * static_cast<std::size_t>(layout);
}

inline Transform boneAt(const void* pose, Layout layout, int bone) {
    const float* f = static_cast<const float*>(pose) + bone * floatsOf(layout);
    return {{f[0], f[1], f[2], f[3]},
            {f[4], f[5], f[6]},
            layout == Layout::whole ? Vec3{f[7], f[8], f[9]} : Vec3{1, 1, 1}};
}

/// Writes `count` bones, from bone `first` on, with scales of 1 whatever theirs are.
inline void setUnscaledBones(float* pose, Layout layout, int first, const Transform* bones,
                             int count) {
    constexpr Vec3 kOnes{1, 1, 1};
    float* to = pose + first * floatsOf(layout);
    for (int i = 0; i < count; ++i, to += floatsOf(layout)) {
        std::memcpy(to, bones + i, bytesOf(Layout::packed));
        if (layout == Layout::whole)
            std::memcpy(to + floatsOf(Layout::packed), &kOnes, sizeof kOnes);
    }
}

/// Likewise, with their own scales where the layout has room for those.
inline void setBones(float* pose, Layout layout, int first, const Transform* bones, int count) {
    if (layout == Layout::packed) {
        setUnscaledBones(pose, layout, first, bones, count);
        return;
    }
    std::memcpy(pose + first * floatsOf(layout), bones,
                sizeof(Transform) * static_cast<std::size_t>(count));
}

}  // namespace riposte::detail
