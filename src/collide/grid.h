#pragma once

#include <bit>
#include <cstdint>

#include "math/array.h"
#include "math/simd.h"
#include "math/vector.h"

namespace riposte::detail {

/// The broad phase: upright cylinders in a grid over the ground, rebuilt for each beat in linear
/// time. Each is filed once, by its centre, in the finest of several grids whose cells are as wide
/// as its radius. A grid's rows are wound round a table about as long as it has items, so neither
/// giants nor empty kilometres cost the others anything.
class Grid {
public:
    struct Item {
        Position at;
        Cylinder bounds;
        int id;
    };
    /// A box's footprint, and neighbouring entries to try it against.
    struct Probe {
        float lowX, lowZ, highX, highZ;
        int first, end;
        int owner;
    };
    /// The items in floats, widened by their rounding, in the order of their cells.
    struct Entries {
        const float* x;
        const float* z;
        const float* squaredRadius;
        const int* id;
    };
    /// Many boxes at once. They are tried on the ground plan alone, and a little generously.
    struct Search {
        explicit Search(Memory& memory) : probes(memory), owners(memory), ids(memory) {}
        Array<Probe> probes;
        /// What was found: the item `ids[i]` for the box of `owners[i]`, in the order of asking.
        Array<int> owners;
        Array<int> ids;
    };

    Grid(Memory& memory, Simd simd);

    void clear();
    void add(const Item& item) {
        Level& level = levels_[levelOf(item)];
        level.widest = std::max(level.widest, item.bounds.radius);
        level.count += items_.push(item) ? 1 : 0;
    }
    void build();
    [[nodiscard]] std::span<const Item> items() const { return items_.span(); }

    /// Calls visit(item) for each that overlaps `box`, which is relative to `origin`. The order
    /// depends on the order of adding.
    template <class Visit>
    void query(Position origin, const Box& box, Visit visit) const {
        forEachRun(origin, box, [&](int first, int end) {
            for (int i = first; i < end; ++i) {
                const Item& item = items_[itemOf_[i]];
                if (overlaps(item, origin, box)) visit(item);
            }
        });
    }

    void ask(Search& search, int owner, Position origin, const Box& box) const {
        const Box rough = box.moved(origin - Position{}).grown(roundingAt(origin));
        forEachRun(origin, box, [&](int first, int end) {
            search.probes.push({rough.lo.x, rough.lo.z, rough.hi.x, rough.hi.z, first, end, owner});
        });
    }
    /// Answers all that was asked since the last time.
    void answer(Search& search) const;

    static bool overlaps(const Item& item, Position origin, const Box& box) {
        const Vec3 at = item.at - origin;
        const float dx = at.x - std::min(std::max(at.x, box.lo.x), box.hi.x);
        const float dz = at.z - std::min(std::max(at.z, box.lo.z), box.hi.z);
        return std::max({dx * dx + dz * dz - item.bounds.radius * item.bounds.radius,
                         at.y + item.bounds.bottom - box.hi.y,
                         box.lo.y - at.y - item.bounds.top}) <= 0;
    }

private:
    /// Cells are 2 m along X at level 0, and four times that at each level above. They are twice
    /// as long along Z, so that most boxes lie in two rows.
    static constexpr int kLevels = 8;
    static constexpr int kCellBits = 30;

    struct Level {
        int count = 0;
        float widest = 0;  ///< The largest radius.
        int firstBucket = 0;
        std::uint32_t buckets = 0;    ///< A power of two.
        std::uint32_t rowStride = 0;  ///< Odd, so that a column of cells uses every bucket.

        [[nodiscard]] int bucketOf(std::uint32_t x, std::uint32_t z) const {
            return firstBucket + static_cast<int>((z * rowStride + x) & (buckets - 1));
        }
    };

    /// Calls visit(first, end) for runs of entries that hold all that may overlap, each once.
    template <class Visit>
    void forEachRun(Position origin, const Box& box, Visit visit) const {
        for (unsigned used = usedLevels_; used != 0; used &= used - 1) {
            const int index = std::countr_zero(used);
            const Level& level = levels_[index];
            const std::uint32_t x0 = cellOf(origin.x + (box.lo.x - level.widest), index);
            const std::uint32_t x1 = cellOf(origin.x + (box.hi.x + level.widest), index);
            const std::uint32_t z0 = cellOf(origin.z + (box.lo.z - level.widest), index) / 2;
            const std::uint32_t z1 = cellOf(origin.z + (box.hi.z + level.widest), index) / 2;
            const int* starts = starts_.data();
            const int* table = starts + level.firstBucket;
            if (x1 - x0 >= level.rowStride ||
                std::uint64_t{z1 - z0 + 1} * level.rowStride > level.buckets) {
                visit(table[0], table[level.buckets]);
                continue;
            }
            for (std::uint32_t z = z0; z <= z1; ++z) {
                const int first = level.bucketOf(x0, z);
                const int last = level.bucketOf(x1, z);
                if (last < first) visit(starts[first], table[level.buckets]);
                visit(last < first ? table[0] : starts[first], starts[last + 1]);
            }
        }
    }

    static float roundingAt(Position at) {
        return static_cast<float>(std::fabs(at.x) + std::fabs(at.z)) * 4e-7F + 1e-4F;
    }
    static int levelOf(const Item& item) {
        int level = 0;
        while (item.bounds.radius > static_cast<float>(2 << 2 * level) && level + 1 < kLevels)
            ++level;
        return level;
    }
    /// Counted from an edge beyond any position, so that truncation rounds down.
    static std::uint32_t cellOf(double metres, int level) {
        constexpr double kEdge = 1 << (kCellBits - 1);
        const double cell = std::min(std::max(0.0, metres * 0.5 + kEdge), 2 * kEdge - 1);
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(cell)) >> 2 * level;
    }

    int (*probeAll_)(const Entries& entries, std::span<const Probe> probes, int* owners, int* ids);
    Array<Item> items_;
    Array<int> bucketOf_;  ///< By item.
    Array<int> starts_;    ///< By bucket: its first entry.
    // By entry.
    Array<float> rows_;
    Array<int> ids_;
    Array<int> itemOf_;
    unsigned usedLevels_ = 0;
    std::array<Level, kLevels> levels_{};
};

}  // namespace riposte::detail
