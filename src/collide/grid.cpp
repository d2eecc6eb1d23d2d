#include "collide/grid.h"

#include "math/simd_targets.h"

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/grid.cpp"
#include <hwy/foreach_target.h>

#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

/// Without a branch for each entry, since none could be predicted. It reads and writes up to a
/// vector past the ends.
int probeAll(const Grid::Entries& entries, std::span<const Grid::Probe> probes, int* owners,
             int* ids) {
    const hn::RebindToSigned<Tag> ints;
    int found = 0;
    for (const Grid::Probe& probe : probes) {
        int i = probe.first;
        do {
            const F x = hn::LoadU(Tag(), entries.x + i);
            const F z = hn::LoadU(Tag(), entries.z + i);
            const F dx = x - least(most(x, all(probe.lowX)), all(probe.highX));
            const F dz = z - least(most(z, all(probe.lowZ)), all(probe.highZ));
            const Mask near = dx * dx + dz * dz <= hn::LoadU(Tag(), entries.squaredRadius + i);
            const auto kept = hn::And(hn::RebindMask(ints, near),
                                      hn::Iota(ints, 0) < hn::Set(ints, probe.end - i));
            hn::StoreU(hn::Set(ints, probe.owner), ints, owners + found);
#if HWY_TARGET == HWY_AVX3
            hn::StoreU(hn::Compress(hn::LoadU(ints, entries.id + i), kept), ints, ids + found);
            found += static_cast<int>(hn::CountTrue(ints, kept));
#else
            // Elsewhere Highway's Compress copies a table onto the stack, each time.
            std::int32_t lanes[kLanes];
            hn::StoreU(hn::VecFromMask(ints, kept), ints, lanes);
            for (int lane = 0; lane < kLanes; ++lane) {
                ids[found] = entries.id[i + lane];
                found -= lanes[lane];
            }
#endif
            i += kLanes;
        } while (i < probe.end);
    }
    return found;
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte::detail {

Grid::Grid(Memory& memory, Simd simd)
    : probeAll_(RIPOSTE_SIMD_VERSIONS(probeAll)[static_cast<std::size_t>(simd)]),
      items_(memory),
      bucketOf_(memory),
      starts_(memory),
      rows_(memory),
      ids_(memory),
      itemOf_(memory) {}

void Grid::clear() {
    items_.clear();
    levels_.fill({});
    usedLevels_ = 0;
}

void Grid::build() {
    constexpr unsigned kFewestBuckets = 64;
    int buckets = 0;
    unsigned used = 0;
    for (int index = 0; index < kLevels; ++index) {
        Level& level = levels_[index];
        if (level.count == 0) continue;
        used |= 1U << index;
        level.buckets = std::bit_ceil(std::max(static_cast<unsigned>(level.count), kFewestBuckets));
        level.rowStride = (1U << std::bit_width(level.buckets) / 2) + 1;
        level.firstBucket = buckets;
        buckets += static_cast<int>(level.buckets);
    }
    const int count = items_.size();
    const int padded = count + kMostLanes;
    if (!starts_.assign(buckets + 1, 0) || !bucketOf_.resize(count) || !itemOf_.resize(count) ||
        !rows_.resize(3 * padded) || !ids_.resize(padded))
        return;
    usedLevels_ = used;

    int* starts = starts_.data();
    for (int i = 0; i < count; ++i) {
        const Item& item = items_[i];
        const int level = used == 1 ? 0 : levelOf(item);
        bucketOf_[i] =
            levels_[level].bucketOf(cellOf(item.at.x, level), cellOf(item.at.z, level) / 2);
        ++starts[bucketOf_[i]];
    }
    // A counting sort: each bucket's end, then filled backwards down to its start.
    int sum = 0;
    for (int& start : starts_) start = sum += start;
    float* x = rows_.data();
    float* z = x + padded;
    float* squaredRadius = z + padded;
    for (int i = 0; i < count; ++i) {
        const Item& item = items_[i];
        const int entry = --starts[bucketOf_[i]];
        const float radius = item.bounds.radius + roundingAt(item.at);
        x[entry] = static_cast<float>(item.at.x);
        z[entry] = static_cast<float>(item.at.z);
        squaredRadius[entry] = radius * radius;
        ids_[entry] = item.id;
        itemOf_[entry] = i;
    }
    for (float* row : {x, z, squaredRadius}) std::fill_n(row + count, kMostLanes, 0.0F);
    std::fill_n(ids_.data() + count, kMostLanes, 0);
}

void Grid::answer(Search& search) const {
    std::int64_t most = kMostLanes;
    for (const Probe& probe : search.probes) most += probe.end - probe.first;
    const auto room = static_cast<int>(std::min<std::int64_t>(most, INT32_MAX));
    int found = 0;
    if (search.owners.resize(room) && search.ids.resize(room)) {
        const float* x = rows_.data();
        found = probeAll_({x, x + ids_.size(), x + 2 * ids_.size(), ids_.data()},
                          search.probes.span(), search.owners.data(), search.ids.data());
    }
    search.owners.truncate(found);
    search.ids.truncate(found);
    search.probes.clear();
}

}  // namespace riposte::detail
#endif
