#include "collide/slabs.h"

#include "math/simd_targets.h"

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/slabs.cpp"
#include <hwy/foreach_target.h>

#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {
namespace {

struct SlabLanes {
    V3 normal;
    F middle, half;
};

/// Clips each capsule's segment to the slabs, widened by its radius. A bit for each lane.
HWY_INLINE std::uint64_t enters(const SlabLanes* slabs, const float* rows, int stride) {
    const auto row = [=](int index) HWY_ATTR { return hn::LoadU(Tag(), rows + index * stride); };
    const V3 a{row(0), row(1), row(2)};
    const V3 along = V3{row(3), row(4), row(5)} - a;
    F from = all(0), to = all(1);
    for (int i = 0; i < 3; ++i) {
        const F change = dot(slabs[i].normal, along);
        const F perChange = all(1) / pick(hn::Abs(change) < all(1e-6F), all(1e-6F), change);
        const F middle = (slabs[i].middle - dot(slabs[i].normal, a)) * perChange;
        const F half = (slabs[i].half + row(6)) * hn::Abs(perChange);
        // Where infinite bounds have made a NaN, these keep what they had.
        from = most(middle - half, from);
        to = least(middle + half, to);
    }
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(Tag(), from <= to, bits);
    return bits[0] | (kLanes > 8 ? std::uint64_t{bits[1]} << 8 : 0);
}

std::uint64_t oneBox(const Slabs& box, const float* capsules, int stride, int count) {
    SlabLanes slabs[3];
    for (std::size_t i = 0; i < 3; ++i) {
        slabs[i] = {all(box.slabs[i].normal), all(box.slabs[i].middle), all(box.slabs[i].half)};
    }
    std::uint64_t entering = 0;
    for (int first = 0; first < count; first += kLanes)
        entering |= enters(slabs, capsules + first, stride) << first;
    return entering & (~std::uint64_t{0} >> (64 - count));
}

void manyBoxes(const Slabs* boxes, int lanes, const float* capsules, int count,
               std::uint64_t* entering) {
    const Sources from = sourcesOf(boxes, lanes, [](const Slabs& box) { return &box; });
    const V4 p = gather4(from, 0), q = gather4(from, 4), r = gather4(from, 8),
             s = gather4(from, 12);
    const SlabLanes slabs[3] = {
        {firstThree(p), p.w, q.x}, {lastThree(q), r.x, r.y}, {{r.z, r.w, s.x}, s.y, s.z}};
    for (int lane = 0; lane < lanes; ++lane) entering[lane] = 0;
    for (int i = 0; i < count; ++i) {
        std::uint64_t bits = enters(slabs, capsules + i * kCapsuleRows * kLanes, kLanes) &
                             ((std::uint64_t{1} << lanes) - 1);
        for (; bits != 0; bits &= bits - 1)
            entering[hwy::Num0BitsBelowLS1Bit_Nonzero64(bits)] |= std::uint64_t{1} << i;
    }
}

}  // namespace

SlabKernels slabKernelsHere() { return {oneBox, manyBoxes}; }

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte::detail {

SlabKernels slabKernels(Simd path) {
    return RIPOSTE_SIMD_VERSIONS(slabKernelsHere)[static_cast<std::size_t>(path)]();
}

}  // namespace riposte::detail
#endif
