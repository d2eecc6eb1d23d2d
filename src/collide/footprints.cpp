#include "collide/footprints.h"

#include "math/prefetch.h"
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

HWY_INLINE I cellsOf(F metres, int shift) {
    const F limit = all(Footprints::kLargestCell);
    const F cells = least(most(metres * all(0.5F), all(0) - limit), limit);
    return hn::ShiftRightSame(hn::ConvertTo(Ints(), hn::Floor(cells)) + allInts(Footprints::kEdge),
                              shift);
}

/// As Level::bucketOf, but counted from the level's first.
HWY_INLINE I bucketsOf(I x, I z, const Footprints::Level& level) {
    const I mask = allInts(static_cast<int>(level.buckets) - 1);
    // The stride is one more than a power of two.
    const I shifted = hn::ShiftLeftSame(hn::And(z, mask), std::countr_zero(level.rowStride - 1));
    return hn::And(hn::And(shifted, mask) + hn::And(z, mask) + hn::And(x, mask), mask);
}

void file(const Footprints::Rows& circles, int count, int index, const Footprints::Level& level,
          int* buckets) {
    for (int i = 0; i < count; i += kLanes) {
        const I bucket = bucketsOf(cellsOf(hn::LoadU(Tag(), circles.x + i), 2 * index),
                                   cellsOf(hn::LoadU(Tag(), circles.z + i), 2 * index + 1), level);
        const Mask ours = isOfLevel(hn::LoadU(Tag(), circles.radius + i), index);
        hn::StoreU(hn::IfThenElse(hn::RebindMask(Ints(), ours), allInts(level.firstBucket) + bucket,
                                  hn::LoadU(Ints(), buckets + i)),
                   Ints(), buckets + i);
    }
}

/// For each lane, the cells that hold the centres of all a level's circles that may overlap a box.
struct Blocks {
    int corner[kLanes];
    int moreColumns[kLanes];
    int moreRows[kLanes];
};

HWY_INLINE void findBlocks(V4 box, int index, const Footprints::Level& level, Blocks& blocks) {
    const auto cellsAt = [&](F edge, float outwards, int shift) HWY_ATTR {
        // Widened by the rounding of both the circle and the box.
        const F reach = all(level.widest * 1.0001F + 1e-4F) + hn::Abs(edge) * all(4e-7F);
        return cellsOf(edge + reach * all(outwards), shift);
    };
    const I x = cellsAt(box.x, -1, 2 * index), z = cellsAt(box.y, -1, 2 * index + 1);
    hn::StoreU(bucketsOf(x, z, level), Ints(), blocks.corner);
    hn::StoreU(cellsAt(box.z, 1, 2 * index) - x, Ints(), blocks.moreColumns);
    hn::StoreU(cellsAt(box.w, 1, 2 * index + 1) - z, Ints(), blocks.moreRows);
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

/// Without a branch for each entry, since none could be predicted. Returns how many it kept.
HWY_INLINE int tryRun(const Footprints::Files& files, const Footprints::Probe& box, int first,
                      int end, int number, int* numbers, int* ids) {
    int found = 0;
    int i = first;
    do {
        const F x = hn::LoadU(Tag(), files.entries.x + i);
        const F z = hn::LoadU(Tag(), files.entries.z + i);
        const F radius = hn::LoadU(Tag(), files.entries.radius + i);
        const F reach = radius + (hn::Abs(x) + hn::Abs(z) + radius) * all(8e-7F) + all(2e-4F);
        const F dx = x - least(most(x, all(box.lowX)), all(box.highX));
        const F dz = z - least(most(z, all(box.lowZ)), all(box.highZ));
        // Zero in the lanes of exceptions.
        const hn::RebindToUnsigned<Tag> words;
        const I near = hn::LoadU(Ints(), files.ids + i);
        auto unlike = hn::Set(words, 1);
        for (const int id : *box.but)
            unlike = hn::Min(unlike, hn::BitCast(words, hn::Xor(near, allInts(id))));
        const auto kept = hn::And(hn::RebindMask(Ints(), dx * dx + dz * dz <= reach * reach),
                                  hn::And(hn::Iota(Ints(), 0) < allInts(end - i),
                                          allInts(0) < hn::BitCast(Ints(), unlike)));
        hn::StoreU(allInts(number), Ints(), numbers + found);
        found += keepIds(files.ids + i, kept, ids + found);
        i += kLanes;
    } while (i < end);
    return found;
}

void search(const Footprints::Files& given, std::span<const Footprints::Probe> probes, int enough,
            Footprints::Progress& progress) {
    // Copies, which the compiler knows that no find overwrites.
    const Footprints::Files files = given;
    Footprints::Progress at = progress;
    while (std::cmp_less(at.nextProbe, probes.size()) && at.found <= enough) {
        const Footprints::Probe* boxes = probes.data() + at.nextProbe;
        const int lanes = std::min(static_cast<int>(probes.size()) - at.nextProbe, kLanes);
        const V4 edges =
            gather4(sourcesOf(boxes, lanes, [](const Footprints::Probe& p) { return &p; }), 0);
        Blocks blocks[Footprints::kLevels];
        for (unsigned used = files.usedLevels; used != 0; used &= used - 1) {
            const int index = std::countr_zero(used);
            findBlocks(edges, index, files.levels[index], blocks[index]);
        }
        for (int lane = 0; lane < lanes && at.found <= enough; ++lane, ++at.nextProbe) {
            const auto tryBuckets = [&](const int* first, const int* end) HWY_ATTR {
                at.found += tryRun(files, boxes[lane], *first, *end, at.nextProbe,
                                   at.probes + at.found, at.ids + at.found);
            };
            for (unsigned used = files.usedLevels; used != 0; used &= used - 1) {
                const Blocks& block = blocks[std::countr_zero(used)];
                const Footprints::Level level = files.levels[std::countr_zero(used)];
                const int* table = files.starts + level.firstBucket;
                auto first = static_cast<std::uint32_t>(block.corner[lane]);
                auto columns = static_cast<std::uint32_t>(block.moreColumns[lane]);
                auto rows = static_cast<std::uint32_t>(block.moreRows[lane]);
                if (!level.holdsApart(columns, rows)) [[unlikely]] {
                    first = rows = 0;
                    columns = level.buckets - 1;
                }
                for (++rows; rows > 0; --rows) {
                    std::uint32_t end = first + columns + 1;
                    if (end > level.buckets) [[unlikely]]
                        tryBuckets(table,
                                   table + (std::exchange(end, level.buckets) - level.buckets));
                    tryBuckets(table + first, table + end);
                    first = (first + level.rowStride) & (level.buckets - 1);
                }
            }
        }
    }
    progress = at;
}

}  // namespace

Footprints::Kernels footprintKernelsHere() { return {measure, file, search}; }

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
    // They are written in no order, so the CPU would not fetch them ahead by itself.
    prefetchEnd(ids_, ids_.size());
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
    // Reading in no order is quicker than writing so.
    for (int id = 0; id < count; ++id) ids[--starts[bucketOf[id]]] = id;
    for (int entry = 0; entry < count; ++entry) {
        x[entry] = circles.x[ids[entry]];
        z[entry] = circles.z[ids[entry]];
        radius[entry] = circles.radius[ids[entry]];
    }
    for (float* row : {x, z, radius}) std::fill_n(row + count, kMostLanes, 0.0F);
    std::fill_n(ids + count, kMostLanes, 0);
}

void Footprints::search(std::span<const Probe> probes, Finds& finds) const {
    const Files files{rowsOf(entries_), ids_.data(), starts_.data(), levels_.data(), usedLevels_};
    if (probes.size() >= kWorthPrefetching) prefetchKernel(kernels_.search, 3);
    Progress progress{};
    while (std::cmp_less(progress.nextProbe, probes.size())) {
        // One probe finds each circle once at most.
        const int enough = progress.found + static_cast<int>(probes.size());
        const int room = enough + count_ + kMostLanes;
        if (!finds.probes.resize(room) || !finds.ids.resize(room)) {
            progress.found = 0;
            break;
        }
        progress.probes = finds.probes.data();
        progress.ids = finds.ids.data();
        kernels_.search(files, probes, enough, progress);
    }
    finds.probes.truncate(progress.found);
    finds.ids.truncate(progress.found);
}

}  // namespace riposte::detail
#endif
