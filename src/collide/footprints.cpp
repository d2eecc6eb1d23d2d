#include "collide/footprints.h"

#include "math/simd_targets.h"

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/footprints.cpp"
#include <hwy/foreach_target.h>

#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {
namespace {

using Ints = hn::RebindToSigned<Tag>;
using I = hn::Vec<Ints>;

HWY_INLINE I allInts(int value) { return hn::Set(Ints(), value); }

HWY_INLINE Mask isOfLevel(F radius, int level) {
    const auto cellWidth = [](int index) { return static_cast<float>(2 << 2 * index); };
    const Mask tooWideBelow = level == 0 ? radius >= all(0) : radius > all(cellWidth(level - 1));
    if (level + 1 == Footprints::kLevels) return tooWideBelow;
    return hn::And(tooWideBelow, radius <= all(cellWidth(level)));
}

void measure(const Footprints::Rows& circles, int count, int index, Footprints::Level& level) {
    F widest = all(0);
    int found = 0;
    for (int i = 0; i < count; i += kLanes) {
        const F radius = hn::LoadU(Tag(), circles.radius + i);
        const Mask ours = isOfLevel(radius, index);
        widest = most(widest, pick(ours, radius, all(0)));
        found += static_cast<int>(hn::CountTrue(Tag(), ours));
    }
    level.count = found;
    level.widest = hn::GetLane(hn::MaxOfLanes(Tag(), widest));
}

HWY_INLINE I cellsOf(const float* metres, int shift) {
    const F limit = all(Footprints::kLargestCell);
    const F cells = least(most(hn::LoadU(Tag(), metres) * all(0.5F), all(0) - limit), limit);
    return hn::ShiftRightSame(hn::ConvertTo(Ints(), hn::Floor(cells)) + allInts(Footprints::kEdge),
                              shift);
}

void file(const Footprints::Rows& circles, int count, int index, const Footprints::Level& level,
          int* buckets) {
    const I mask = allInts(static_cast<int>(level.buckets) - 1);
    const I first = allInts(level.firstBucket);
    // The stride is one more than a power of two.
    const int strideBits = std::countr_zero(level.rowStride - 1);
    for (int i = 0; i < count; i += kLanes) {
        const I x = hn::And(cellsOf(circles.x + i, 2 * index), mask);
        const I z = hn::And(cellsOf(circles.z + i, 2 * index + 1), mask);
        const I wound = hn::And(hn::ShiftLeftSame(z, strideBits), mask) + z + x;
        const Mask ours = isOfLevel(hn::LoadU(Tag(), circles.radius + i), index);
        hn::StoreU(hn::IfThenElse(hn::RebindMask(Ints(), ours), first + hn::And(wound, mask),
                                  hn::LoadU(Ints(), buckets + i)),
                   Ints(), buckets + i);
    }
}

/// Writes up to a whole vector, and returns how many it kept.
HWY_INLINE int keepIds(const int* ids, hn::Mask<Ints> kept, int* to) {
#if HWY_TARGET == HWY_AVX3
    hn::StoreU(hn::Compress(hn::LoadU(Ints(), ids), kept), Ints(), to);
    return static_cast<int>(hn::CountTrue(Ints(), kept));
#else
    // Elsewhere Highway's Compress copies a table onto the stack, each time.
    std::int32_t lanes[kLanes];
    hn::StoreU(hn::VecFromMask(Ints(), kept), Ints(), lanes);
    int count = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
        to[count] = ids[lane];
        count -= lanes[lane];
    }
    return count;
#endif
}

/// Without a branch for each entry, since none could be predicted.
int probe(const Footprints::Rows& entries, const int* entryIds,
          std::span<const Footprints::Probe> probes, int* owners, int* ids) {
    int found = 0;
    for (const Footprints::Probe& box : probes) {
        int i = box.first;
        do {
            const F x = hn::LoadU(Tag(), entries.x + i), z = hn::LoadU(Tag(), entries.z + i);
            const F radius = hn::LoadU(Tag(), entries.radius + i);
            // Widened by the rounding of both the circle and the box.
            const F reach = radius + (hn::Abs(x) + hn::Abs(z) + radius) * all(8e-7F) + all(2e-4F);
            const F dx = x - least(most(x, all(box.lowX)), all(box.highX));
            const F dz = z - least(most(z, all(box.lowZ)), all(box.highZ));
            // Zero in the lanes of exceptions.
            const hn::RebindToUnsigned<Tag> words;
            const I near = hn::LoadU(Ints(), entryIds + i);
            auto unlike = hn::Set(words, 1);
            for (const int id : *box.but)
                unlike = hn::Min(unlike, hn::BitCast(words, hn::Xor(near, allInts(id))));
            const auto kept = hn::And(hn::RebindMask(Ints(), dx * dx + dz * dz <= reach * reach),
                                      hn::And(hn::Iota(Ints(), 0) < allInts(box.end - i),
                                              allInts(0) < hn::BitCast(Ints(), unlike)));
            hn::StoreU(allInts(box.owner), Ints(), owners + found);
            found += keepIds(entryIds + i, kept, ids + found);
            i += kLanes;
        } while (i < box.end);
    }
    return found;
}

}  // namespace

Footprints::Kernels footprintKernelsHere() { return {measure, file, probe}; }

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte::detail {

Footprints::Footprints(Memory& memory, Simd simd)
    : kernels_(RIPOSTE_SIMD_VERSIONS(footprintKernelsHere)[static_cast<std::size_t>(simd)]()),
      circles_(memory),
      buckets_(memory),
      starts_(memory),
      entries_(memory),
      ids_(memory) {}

bool Footprints::begin(int count, Position base, Plan& plan) {
    const int padded = count + kMostLanes;
    usedLevels_ = 0;
    count_ = 0;
    if (!circles_.resize(3 * padded) || !entries_.resize(3 * padded) || !ids_.resize(padded))
        return false;
    count_ = count;
    plan.base_ = base_ = base;
    plan.x_ = circles_.data();
    plan.z_ = plan.x_ + padded;
    plan.radius_ = plan.z_ + padded;
    for (int id = count; id < padded; ++id) plan.leaveOut(id);
    return true;
}

void Footprints::build() {
    constexpr unsigned kFewestBuckets = 64;
    const int count = count_;
    const Rows circles = rowsOf(circles_);
    int buckets = 0;
    unsigned used = 0;
    for (int index = 0, left = count; index < kLevels && left > 0; ++index) {
        Level& level = levels_[index];
        kernels_.measure(circles, count, index, level);
        if (level.count == 0) continue;
        left -= level.count;
        used |= 1U << index;
        level.buckets = std::bit_ceil(std::max(static_cast<unsigned>(level.count), kFewestBuckets));
        level.rowStride = (1U << std::bit_width(level.buckets) / 2) + 1;
        level.firstBucket = buckets;
        buckets += static_cast<int>(level.buckets);
    }
    // One more bucket, which nobody looks in, takes those that were left out.
    if (used == 0 || !starts_.assign(buckets + 1, 0) ||
        !buckets_.assign(count + kMostLanes, buckets))
        return;
    usedLevels_ = used;
    for (; used != 0; used &= used - 1) {
        const int index = std::countr_zero(used);
        kernels_.file(circles, count, index, levels_[index], buckets_.data());
    }

    // A counting sort: each bucket's end, then filled backwards down to its start.
    const int* bucketOf = buckets_.data();
    int* starts = starts_.data();
    for (int id = 0; id < count; ++id) ++starts[bucketOf[id]];
    int sum = 0;
    for (int& start : starts_) start = sum += start;
    float* x = entries_.data();
    float* z = x + count + kMostLanes;
    float* radius = z + count + kMostLanes;
    int* ids = ids_.data();
    for (int id = 0; id < count; ++id) {
        const int entry = --starts[bucketOf[id]];
        x[entry] = circles.x[id];
        z[entry] = circles.z[id];
        radius[entry] = circles.radius[id];
        ids[entry] = id;
    }
    for (float* row : {x, z, radius}) std::fill_n(row + count, kMostLanes, 0.0F);
    std::fill_n(ids + count, kMostLanes, 0);
}

void Footprints::ask(Search& search, int owner, const Position& origin, const Box& box,
                     const Exceptions& but) const {
    constexpr std::uint32_t kUsualRows = 3;
    const double x = origin.x - base_.x, z = origin.z - base_.z;
    const auto lowX = static_cast<float>(x + box.lo.x), lowZ = static_cast<float>(z + box.lo.z);
    const auto highX = static_cast<float>(x + box.hi.x), highZ = static_cast<float>(z + box.hi.z);
    const auto probeOf = [&](int first, int end) {
        return Probe{lowX, lowZ, highX, highZ, &but, first, end, owner};
    };
    for (unsigned used = usedLevels_; used != 0; used &= used - 1) {
        const int index = std::countr_zero(used);
        const Level& level = levels_[index];
        const Cells cells = cellsNear(origin, box, index);
        const std::uint32_t width = cells.x1 - cells.x0 + 1, rows = cells.z1 - cells.z0 + 1;
        const int corner = level.bucketOf(cells.x0, cells.z0);
        const bool wraps =
            corner - level.firstBucket + kUsualRows * level.rowStride > level.buckets;
        if (rows > kUsualRows || width > level.rowStride || wraps ||
            !search.probes.reserveMore(kUsualRows)) {
            forEachRun(level, cells,
                       [&](int first, int end) { search.probes.push(probeOf(first, end)); });
            continue;
        }
        // Spare rows are written too, since a branch on their number could not be predicted.
        const int* starts = starts_.data() + corner;
        for (Probe& probe : std::span(search.probes.end(), kUsualRows)) {
            probe = probeOf(starts[0], starts[width]);
            starts += level.rowStride;
        }
        search.probes.resize(search.probes.size() + static_cast<int>(rows));
    }
}

void Footprints::answer(Search& search) const {
    std::int64_t most = kMostLanes;
    for (const Probe& probe : search.probes) most += probe.end - probe.first;
    const auto room = static_cast<int>(std::min<std::int64_t>(most, INT32_MAX));
    int found = 0;
    if (search.owners.resize(room) && search.ids.resize(room)) {
        found = kernels_.probe(rowsOf(entries_), ids_.data(), search.probes.span(),
                               search.owners.data(), search.ids.data());
    }
    search.owners.truncate(found);
    search.ids.truncate(found);
    search.probes.clear();
}

}  // namespace riposte::detail
#endif
