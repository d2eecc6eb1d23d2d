#include "collide/slabs.h"

#include <cstring>

#include "math/simd_targets.h"

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/slabs.cpp"
#include <hwy/foreach_target.h>

#include "collide/stance_lanes-inl.h"
#include "math/bow_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {
namespace {

struct SlabLanes {
    V3 normal;
    F middle, half;
};

struct BoxLanes {
    SlabLanes slabs[3];

    /// Around it, along its frame's axes.
    HWY_INLINE V3 centre() const {
        return slabs[0].normal * slabs[0].middle + slabs[1].normal * slabs[1].middle +
               slabs[2].normal * slabs[2].middle;
    }
    HWY_INLINE V3 halfSize() const {
        return magnitudes(slabs[0].normal) * slabs[0].half +
               magnitudes(slabs[1].normal) * slabs[1].half +
               magnitudes(slabs[2].normal) * slabs[2].half;
    }
};

HWY_INLINE BoxLanes loadBoxes(const Sources& from) {
    const V4 p = gather4(from, 0), q = gather4(from, 4), r = gather4(from, 8),
             s = gather4(from, 12);
    return {{{firstThree(p), p.w, q.x}, {lastThree(q), r.x, r.y}, {{r.z, r.w, s.x}, s.y, s.z}}};
}

/// Writes a whole vector of them.
HWY_INLINE void storeBoxes(const BoxLanes& box, float* floats) {
    constexpr int kStride = sizeof(Slabs) / sizeof(float);
    const auto& [a, b, c] = box.slabs;
    scatter4({a.normal.x, a.normal.y, a.normal.z, a.middle}, floats, kStride);
    scatter4({a.half, b.normal.x, b.normal.y, b.normal.z}, floats + 4, kStride);
    scatter4({b.middle, b.half, c.normal.x, c.normal.y}, floats + 8, kStride);
    scatter4({c.normal.z, c.middle, c.half, all(0)}, floats + 12, kStride);
}

/// `v` at unit length, or `fallback` where it is too short to have a direction.
HWY_INLINE V3 unitOr(V3 v, V3 fallback) {
    const F size = length(v);
    return pick(size > all(1e-6F), v * (all(1) / most(size, all(1e-6F))), fallback);
}

void fitBoxes(const float* bows, int count, Slabs* boxes) {
    const BowLanes first = loadBow(bows, 0), last = loadBow(bows, count - 1);
    // As Slabs::Fitter does.
    const V3 along = last.later + last.earlier - first.later - first.earlier;
    const V3 across = last.later - last.earlier;
    const V3 u = unitOr(along, unitOr(across, all(Vec3{1, 0, 0})));
    const V3 spare = pick(hn::Abs(u.y) < all(0.7F), all(Vec3{0, 1, 0}), all(Vec3{1, 0, 0}));
    V3 w = cross(u, across);
    w = pick(dot(w, w) < all(1e-6F), cross(u, spare), w);
    const V3 v = unit(cross(w, u));
    BoxLanes box{{{u, {}, {}}, {v, {}, {}}, {cross(u, v), {}, {}}}};
    for (SlabLanes& slab : box.slabs) {
        F low = all(kInfinity), high = all(-kInfinity);
        F poison = all(0);  // It keeps a NaN, which `least` and `most` may drop.
        for (int i = 0; i < count; ++i) {
            const BowLanes bow = loadBow(bows, i);
            const F a = dot(bow.later, slab.normal), b = dot(bow.earlier, slab.normal);
            // A parabola's crest is at most its bend and a quarter of its rise past its middle.
            const F middle = (a + b) * all(0.5F), quarter = hn::Abs(a - b) * all(0.25F);
            const F bend = dot(bow.bend, slab.normal);
            low = least(low, middle - quarter - most(quarter, all(0) - bend) - bow.slack);
            high = most(high, middle + quarter + most(quarter, bend) + bow.slack);
            poison = poison + (middle + bow.slack) * all(0);
        }
        slab.middle = (low + high) * all(0.5F);
        slab.half = high - slab.middle + poison;
    }
    storeBoxes(box, &boxes->slabs[0].normal.x);
}

void carry(const CarriedBox* boxes, int count, float halfSeconds, Slabs* carried, Extent* extents) {
    for (int first = 0; first < count; first += kLanes) {
        const JobLanes jobs(boxes + first, count - first);
        BoxLanes box = loadBoxes(jobs.each([](const CarriedBox& j) { return j.box; }));
        const StanceLanes stance(jobs.each([](const CarriedBox& j) { return j.stance; }),
                                 halfSeconds);
        F squaredReach = all(0);
        for (const SlabLanes& slab : box.slabs) {
            const F furthest = hn::Abs(slab.middle) + slab.half;
            squaredReach = squaredReach + furthest * furthest;
        }
        const F slack = (root(squaredReach) * stance.spread + all(kMargin)) * stance.scale +
                        stance.slack + all(kMargin);
        for (SlabLanes& slab : box.slabs) {
            slab.normal = turned(slab.normal, stance.sin, stance.cos);
            slab.middle = slab.middle * stance.scale;
            slab.half = slab.half * stance.scale + hn::Abs(dot(slab.normal, stance.half)) + slack;
        }
        storeBoxes(box, &carried[first].slabs[0].normal.x);
        const V3 low = box.centre() - box.halfSize(), high = box.centre() + box.halfSize();
        constexpr int kStride = sizeof(Extent) / sizeof(float);
        float* floats = &extents[first].box.lo.x;
        scatter4({low.x, low.y, low.z, high.x}, floats, kStride);
        scatter4({high.y, high.z, all(0), all(0)}, floats + 4, kStride);
    }
}

int approach(const BoxAndBody* pairs, int count, float halfSeconds, Slabs* seen, int* entering) {
    int found = 0;
    for (int first = 0; first < count; first += kLanes) {
        const JobLanes jobs(pairs + first, count - first);
        BoxLanes box = loadBoxes(jobs.each([](const BoxAndBody& j) { return j.box; }));
        const Sources stances = jobs.each([](const BoxAndBody& j) { return j.stance; });
        const StanceLanes stance(stances, halfSeconds);
        const V3 offset = firstThree(gather4(jobs.each([](const BoxAndBody& j) { return &j; }), 0));
        const V3 low = firstThree(gather4(stances, 8)), high = lastThree(gather4(stances, 10));
        const V3 centre = (low + high) * all(0.5F), halfSize = high - centre;
        const F slack = stance.radius * stance.spread + stance.slack;
        const F perScale = all(1) / stance.scale;
        // The widest gap along any of the two boxes' six axes.
        F gap = all(-kInfinity);
        for (SlabLanes& slab : box.slabs) {
            slab.middle = (slab.middle - dot(slab.normal, offset)) * perScale;
            slab.half = (slab.half + hn::Abs(dot(slab.normal, stance.half)) + slack) * perScale +
                        all(kMargin);
            slab.normal = turned(slab.normal, all(0) - stance.sin, stance.cos);
            gap = most(hn::Abs(dot(slab.normal, centre) - slab.middle) - slab.half -
                           dot(magnitudes(slab.normal), halfSize),
                       gap);
        }
        const V3 gaps = magnitudes(box.centre() - centre) - box.halfSize() - halfSize;
        gap = most(gaps.x, most(gaps.y, most(gaps.z, gap)));
        HWY_ALIGN float boxes[kLanes][sizeof(Slabs) / sizeof(float)];
        storeBoxes(box, boxes[0]);
        const std::uint64_t apart = bitsOf(gap > all(0));
        for (int lane = 0; lane < std::min(count - first, kLanes); ++lane) {
            entering[found] = first + lane;
            std::memcpy(static_cast<void*>(seen + found), boxes[lane], sizeof(Slabs));
            found += static_cast<int>(~apart >> lane & 1U);
        }
    }
    return found;
}

/// Clips each capsule's segment to the slabs, widened by its radius. A bit for each lane.
HWY_INLINE Mask enters(const BoxLanes& box, const float* rows, int stride) {
    const auto row = [=](int index) HWY_ATTR { return hn::LoadU(Tag(), rows + index * stride); };
    const V3 a{row(0), row(1), row(2)};
    const V3 along = V3{row(3), row(4), row(5)} - a;
    F from = all(0), to = all(1);
    for (const SlabLanes& slab : box.slabs) {
        const F change = dot(slab.normal, along);
        const F perChange = all(1) / pick(hn::Abs(change) < all(1e-6F), all(1e-6F), change);
        const F middle = (slab.middle - dot(slab.normal, a)) * perChange;
        const F half = (slab.half + row(6)) * hn::Abs(perChange);
        // Where infinite bounds have made a NaN, these keep what they had.
        from = most(middle - half, from);
        to = least(middle + half, to);
    }
    return from <= to;
}

std::uint64_t oneBox(const Slabs& slabs, const float* capsules, int stride, int count) {
    BoxLanes box;
    for (std::size_t i = 0; i < 3; ++i) {
        const Slabs::Slab& slab = slabs.slabs[i];
        box.slabs[i] = {all(slab.normal), all(slab.middle), all(slab.half)};
    }
    std::uint64_t entering = 0;
    for (int first = 0; first < count; first += kLanes)
        entering |= bitsOf(enters(box, capsules + first, stride)) << first;
    return entering & (~std::uint64_t{0} >> (64 - count));
}

std::uint64_t manyBoxes(const Slabs* const* boxes, int lanes, const float* capsules, int count,
                        std::uint64_t* entering) {
    const BoxLanes box = loadBoxes(JobLanes(boxes, lanes).each([](const Slabs* j) { return j; }));
    // Floats add up this many bits exactly.
    constexpr int kBitsAtOnce = 16;
    std::uint64_t any = 0;
    for (int first = 0; first < count; first += kBitsAtOnce) {
        F bits = all(0), bit = all(1);
        for (int i = first; i < std::min(first + kBitsAtOnce, count); ++i, bit = bit + bit) {
            const Mask inside = enters(box, capsules + i * kCapsuleRows * kLanes, kLanes);
            bits = bits + pick(inside, bit, all(0));
        }
        float sums[kLanes];
        store(bits, sums);
        for (int lane = 0; lane < kLanes; ++lane) {
            const auto some = static_cast<std::uint32_t>(static_cast<int>(sums[lane]));
            entering[lane] = first == 0 ? some : entering[lane] | std::uint64_t{some} << first;
        }
        any |= bitsOf(bits > all(0));
    }
    return any;
}

}  // namespace

SlabKernels slabKernelsHere() { return {fitBoxes, carry, approach, oneBox, manyBoxes}; }

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte::detail {

SlabKernels slabKernels(Simd path) {
    return RIPOSTE_SIMD_VERSIONS(slabKernelsHere)[static_cast<std::size_t>(path)]();
}

}  // namespace riposte::detail
#endif
