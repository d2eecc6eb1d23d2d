// Vector maths for kernels. Each lane is a job of its own and no operation crosses lanes, so a
// result depends neither on the vector's width nor on what the other lanes hold.
// Highway includes this once for each target, hence the toggling guard.
#if defined(RIPOSTE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_LANES_INL_H
#undef RIPOSTE_LANES_INL_H
#else
#define RIPOSTE_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <new>

#include "riposte/math.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<float>;
using F = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(Tag()));

HWY_INLINE F all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE F pick(Mask mask, F yes, F no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE void store(F value, float* to) { hn::StoreU(value, Tag(), to); }

// Compare and select is what x86's own instructions do; ARM's differ for -0 and NaN.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
HWY_INLINE F least(F a, F b) { return hn::Min(a, b); }
HWY_INLINE F most(F a, F b) { return hn::Max(a, b); }
#else
HWY_INLINE F least(F a, F b) { return pick(a < b, a, b); }
HWY_INLINE F most(F a, F b) { return pick(a > b, a, b); }
#endif
HWY_INLINE F clampUnit(F a) { return least(most(a, all(0)), all(1)); }

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE F root(F a) { return all(__builtin_sqrtf(hn::GetLane(a))); }
#else
HWY_INLINE F root(F a) { return hn::Sqrt(a); }
#endif

/// The lowest is the first lane's.
HWY_INLINE std::uint64_t bitsOf(Mask mask) {
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(Tag(), mask, bits);
    return bits[0] | (kLanes > 8 ? std::uint64_t{bits[1]} << 8 : 0);
}

struct V3 {
    F x, y, z;
};
HWY_INLINE V3 all(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE V3 operator+(V3 a, V3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE V3 operator-(V3 a, V3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE V3 operator*(V3 a, F k) { return {a.x * k, a.y * k, a.z * k}; }
HWY_INLINE F dot(V3 a, V3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE V3 cross(V3 a, V3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE F length(V3 a) { return root(dot(a, a)); }
HWY_INLINE V3 unit(V3 a) { return a * (all(1) / most(length(a), all(1e-20F))); }
HWY_INLINE V3 least(V3 a, V3 b) { return {least(a.x, b.x), least(a.y, b.y), least(a.z, b.z)}; }
HWY_INLINE V3 most(V3 a, V3 b) { return {most(a.x, b.x), most(a.y, b.y), most(a.z, b.z)}; }
HWY_INLINE V3 magnitudes(V3 a) { return {hn::Abs(a.x), hn::Abs(a.y), hn::Abs(a.z)}; }
HWY_INLINE F sumOfMagnitudes(V3 v) { return hn::Abs(v.x) + hn::Abs(v.y) + hn::Abs(v.z); }
HWY_INLINE V3 pick(Mask mask, V3 yes, V3 no) {
    return {pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z)};
}
HWY_INLINE void store(V3 v, float* rows) {
    store(v.x, rows);
    store(v.y, rows + kLanes);
    store(v.z, rows + 2 * kLanes);
}
HWY_INLINE V3 loadV3(const float* rows) {
    return {hn::LoadU(Tag(), rows), hn::LoadU(Tag(), rows + kLanes),
            hn::LoadU(Tag(), rows + 2 * kLanes)};
}

struct V4 {
    F x, y, z, w;
};
HWY_INLINE V4 operator+(V4 a, V4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
HWY_INLINE V4 operator-(V4 a, V4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
HWY_INLINE V4 operator*(V4 a, F k) { return {a.x * k, a.y * k, a.z * k, a.w * k}; }
HWY_INLINE F dot(V4 a, V4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
HWY_INLINE F length(V4 a) { return root(dot(a, a)); }
HWY_INLINE V4 unit(V4 a) { return a * (all(1) / most(length(a), all(1e-20F))); }
HWY_INLINE V4 pick(Mask mask, V4 yes, V4 no) {
    return {pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z),
            pick(mask, yes.w, no.w)};
}

HWY_INLINE V3 firstThree(V4 v) { return {v.x, v.y, v.z}; }
HWY_INLINE V3 lastThree(V4 v) { return {v.y, v.z, v.w}; }

/// Where each lane reads from.
struct Sources {
    const float* at[kLanes];
};

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE V4 gather4(const Sources& from, int offset) {
    const float* p = from.at[0] + offset;
    return {all(p[0]), all(p[1]), all(p[2]), all(p[3])};
}
HWY_INLINE V4 transposeBlocks(V4 v) { return v; }

HWY_INLINE void scatter4(V4 v, float* to, int /*stride*/) {
    store(firstThree(v), to);
    store(v.w, to + 3);
}
#else
/// Four floats from every fourth source, side by side.
template <class D>
HWY_INLINE hn::Vec<D> loadBlocks(D d, const float* const* from, int offset) {
    if constexpr (hn::MaxLanes(D()) == 4) {
        return hn::LoadU(d, from[0] + offset);
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, loadBlocks(half, from + hn::MaxLanes(half), offset),
                           loadBlocks(half, from, offset));
    }
}

template <class D>
HWY_INLINE void storeBlocks(D d, hn::Vec<D> v, float* to, int stride) {
    if constexpr (hn::MaxLanes(D()) == 4) {
        hn::StoreU(v, d, to);
    } else {
        const hn::Half<D> half;
        storeBlocks(half, hn::LowerHalf(half, v), to, stride);
        storeBlocks(half, hn::UpperHalf(half, v),
                    to + static_cast<int>(hn::MaxLanes(half)) * stride, stride);
    }
}

HWY_INLINE V4 transposeBlocks(V4 v) {
    const Tag d;
    const F xy02 = hn::InterleaveLower(d, v.x, v.z);
    const F xy13 = hn::InterleaveLower(d, v.y, v.w);
    const F zw02 = hn::InterleaveUpper(d, v.x, v.z);
    const F zw13 = hn::InterleaveUpper(d, v.y, v.w);
    return {hn::InterleaveLower(d, xy02, xy13), hn::InterleaveUpper(d, xy02, xy13),
            hn::InterleaveLower(d, zw02, zw13), hn::InterleaveUpper(d, zw02, zw13)};
}

/// The four floats at `offset` from each lane's source.
HWY_INLINE V4 gather4(const Sources& from, int offset) {
    const Tag d;
    return transposeBlocks({loadBlocks(d, from.at, offset), loadBlocks(d, from.at + 1, offset),
                            loadBlocks(d, from.at + 2, offset),
                            loadBlocks(d, from.at + 3, offset)});
}

/// Writes each lane's four floats, `stride` floats after the last lane's.
HWY_INLINE void scatter4(V4 v, float* to, int stride) {
    const V4 rows = transposeBlocks(v);
    storeBlocks(Tag(), rows.x, to, stride);
    storeBlocks(Tag(), rows.y, to + stride, stride);
    storeBlocks(Tag(), rows.z, to + 2 * stride, stride);
    storeBlocks(Tag(), rows.w, to + 3 * stride, stride);
}
#endif

struct V8 {
    V4 first, second;
};

/// The eight floats at `offset` from each lane's source.
HWY_INLINE V8 gather8(const Sources& from, int offset) {
#if HWY_TARGET == HWY_AVX3
    // Half the loads of two gather4s, and fewer shuffles.
    const auto two = [&](int lane) HWY_ATTR {
        const hn::Half<Tag> half;
        return hn::Combine(Tag(), hn::LoadU(half, from.at[lane + 8] + offset),
                           hn::LoadU(half, from.at[lane] + offset));
    };
    F first[4], second[4];
    for (int i = 0; i < 4; ++i) {
        const F even = two(i), odd = two(i + 4);
        first[i] = hn::OddEvenBlocks(hn::SwapAdjacentBlocks(odd), even);
        second[i] = hn::OddEvenBlocks(odd, hn::SwapAdjacentBlocks(even));
    }
    return {transposeBlocks({first[0], first[1], first[2], first[3]}),
            transposeBlocks({second[0], second[1], second[2], second[3]})};
#else
    return {gather4(from, offset), gather4(from, offset + 4)};
#endif
}

/// Fills four rows so that each lane's four floats lie together, at quadOffset.
HWY_INLINE void storeQuads(V4 v, float* rows) {
    const V4 quads = transposeBlocks(v);
    store(V3{quads.x, quads.y, quads.z}, rows);
    store(quads.w, rows + 3 * kLanes);
}
HWY_INLINE V4 loadQuads(const float* rows) {
    const V3 first = loadV3(rows);
    return transposeBlocks({first.x, first.y, first.z, hn::LoadU(Tag(), rows + 3 * kLanes)});
}

/// The next vector of `left` jobs. Where they are fewer, spare lanes repeat the first.
template <class Job>
class JobLanes {
public:
    HWY_INLINE JobLanes(const Job* jobs, int left) : jobs_(jobs) {
        if (left >= kLanes) return;
        Job* room = reinterpret_cast<Job*>(room_);
        HWY_UNROLL(1)
        for (int lane = 0; lane < kLanes; ++lane)
            new (room + lane) Job(jobs[lane < left ? lane : 0]);
        jobs_ = room;
    }
    JobLanes(const JobLanes&) = delete;
    JobLanes& operator=(const JobLanes&) = delete;
    ~JobLanes() = default;

    template <class Address>
    HWY_INLINE Sources each(Address address) const {
        Sources sources;
        for (int lane = 0; lane < kLanes; ++lane)
            sources.at[lane] =
                static_cast<const float*>(static_cast<const void*>(address(jobs_[lane])));
        return sources;
    }

private:
    const Job* jobs_;
    alignas(Job) std::byte room_[kLanes * sizeof(Job)];
};

/// Sources from `count` jobs. Spare lanes repeat the first.
template <class Job, class Address>
HWY_INLINE Sources sourcesOf(const Job* jobs, int count, Address address) {
    Sources sources;
    for (int lane = 0; lane < kLanes; ++lane) {
        const void* where = address(jobs[lane < count ? lane : 0]);
        sources.at[lane] = static_cast<const float*>(where);
    }
    return sources;
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
