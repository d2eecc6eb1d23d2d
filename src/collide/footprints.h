#pragma once

#include <bit>
#include <cstdint>

#include "math/array.h"
#include "math/simd.h"
#include "math/vector.h"

namespace riposte::detail {

/// The broad phase: circles on the ground plan, numbered from 0, in a grid that is rebuilt in
/// linear time. Each is filed once, by its centre, in the finest of several grids whose cells are
/// as wide as its radius. A grid's rows are wound round a table about as long as it has circles, so
/// neither giants nor empty kilometres cost the others anything.
class Footprints {
public:
    /// Where the circles are written.
    class Plan {
    public:
        void set(int id, const Position& centre, float radius) const {
            x_[id] = static_cast<float>(centre.x - base_.x);
            z_[id] = static_cast<float>(centre.z - base_.z);
            radius_[id] = radius;
        }
        void leaveOut(int id) const { set(id, base_, -1); }

    private:
        friend Footprints;
        Position base_;
        float* x_ = nullptr;
        float* z_ = nullptr;
        float* radius_ = nullptr;
    };
    /// Circles that are not wanted. A place that is spare holds a negative number.
    using Exceptions = std::array<int, 8>;
    /// A box's own footprint, in floats from the base. It is read four floats at a time.
    struct Probe {
        float lowX, lowZ, highX, highZ;
        const Exceptions* but;
    };
    /// The circle `ids[i]` is near the probe numbered `probes[i]`. They are in the probes' order.
    struct Finds {
        explicit Finds(Memory& memory) : probes(memory), ids(memory) {}
        Array<int> probes;
        Array<int> ids;
    };

    Footprints(Memory& memory, Simd simd);

    /// Forgets all circles. Each of `count` must then be set or left out, and last comes `build`.
    /// They are quickest to find near `base`. False without memory.
    [[nodiscard]] bool begin(int count, Position base, Plan& plan);
    void build();

    /// Calls visit(id), once each, for at least those that `box` overlaps, which is relative to
    /// `origin`. The order depends on the ids.
    template <class Visit>
    void forEachNear(const Position& origin, const Box& box, Visit visit) const {
        for (unsigned used = usedLevels_; used != 0; used &= used - 1) {
            const int level = std::countr_zero(used);
            forEachRun(levels_[level], cellsNear(origin, box, level), [&](int first, int end) {
                for (int i = first; i < end; ++i) visit(ids_[i]);
            });
        }
    }
    [[nodiscard]] Probe probeOf(const Position& origin, const Box& box,
                                const Exceptions& but) const {
        const double x = origin.x - base_.x, z = origin.z - base_.z;
        return {static_cast<float>(x + box.lo.x), static_cast<float>(z + box.lo.z),
                static_cast<float>(x + box.hi.x), static_cast<float>(z + box.hi.z), &but};
    }
    /// For many boxes at once. They are tried a little generously.
    void search(std::span<const Probe> probes, Finds& finds) const;

    // The rest is for the kernels.

    /// Cells are 2 m along X at level 0, and four times that at each level above. They are twice
    /// as long along Z, so that most boxes lie in two rows.
    static constexpr int kLevels = 8;
    /// Cells are counted from an edge beyond any position, so that truncation rounds down.
    static constexpr int kEdge = 1 << 30;
    static constexpr float kLargestCell = 1e9F;

    struct Level {
        int count = 0;
        float widest = 0;  ///< The largest radius.
        int firstBucket = 0;
        std::uint32_t buckets = 0;    ///< A power of two.
        std::uint32_t rowStride = 0;  ///< Odd, so that a column of cells uses every bucket.

        /// Whether no two cells share a bucket, in a block that has this many after its first.
        [[nodiscard]] bool holdsApart(std::uint32_t moreColumns, std::uint32_t moreRows) const {
            return moreColumns < rowStride && (moreRows + std::uint64_t{1}) * rowStride <= buckets;
        }
        [[nodiscard]] int bucketOf(std::uint32_t x, std::uint32_t z) const {
            return firstBucket + static_cast<int>((z * rowStride + x) & (buckets - 1));
        }
    };
    /// Circles in floats from the base. Each row has kMostLanes to spare.
    struct Rows {
        const float* x;
        const float* z;
        const float* radius;
    };
    /// All that a search reads.
    struct Files {
        Rows entries;
        const int* ids;
        const int* starts;
        const Level* levels;
        unsigned usedLevels;
    };
    /// Where a search writes, and how far it has come.
    struct Progress {
        int* probes;
        int* ids;
        int found = 0;
        int nextProbe = 0;
    };
    struct Kernels {
        /// Fills in the count and the widest of a level's circles.
        void (*measure)(const Rows& circles, int count, int index, Level& level);
        /// Writes the buckets of a level's circles.
        void (*file)(const Rows& circles, int count, int index, const Level& level, int* buckets);
        /// It begins no probe once it has found over `enough`. It writes up to a vector too many.
        void (*search)(const Files& files, std::span<const Probe> probes, int enough,
                       Progress& progress);
    };

private:
    /// Both ends are included.
    struct Cells {
        std::uint32_t x0, x1, z0, z1;
    };

    /// Those that hold the centres of all the level's circles that may overlap the box.
    [[nodiscard]] Cells cellsNear(const Position& origin, const Box& box, int level) const {
        constexpr float kSlack = 1e-4F;  // Metres, for the rounding in cellOf.
        const double reach = levels_[level].widest * 1.0001F + kSlack;
        const double x = origin.x - base_.x, z = origin.z - base_.z;
        return {cellOf(x + (box.lo.x - reach), level), cellOf(x + (box.hi.x + reach), level),
                cellOf(z + (box.lo.z - reach), level) / 2,
                cellOf(z + (box.hi.z + reach), level) / 2};
    }

    /// Calls visit(first, end) for runs of entries that hold all that is in the cells, each once.
    template <class Visit>
    void forEachRun(const Level& level, const Cells& cells, Visit visit) const {
        const auto [x0, x1, z0, z1] = cells;
        const int* starts = starts_.data();
        const int* table = starts + level.firstBucket;
        if (!level.holdsApart(x1 - x0, z1 - z0)) {
            visit(table[0], table[level.buckets]);
            return;
        }
        for (std::uint32_t z = z0; z <= z1; ++z) {
            const int first = level.bucketOf(x0, z);
            const int last = level.bucketOf(x1, z);
            if (last < first) visit(starts[first], table[level.buckets]);
            visit(last < first ? table[0] : starts[first], starts[last + 1]);
        }
    }

    /// Rounded to a float first, as the circles were, which keeps their order.
    static std::uint32_t cellOf(double metres, int level) {
        const float cells =
            std::min(std::max(-kLargestCell, static_cast<float>(metres) * 0.5F), kLargestCell);
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(double{cells} + kEdge)) >>
               2 * level;
    }
    [[nodiscard]] Rows rowsOf(const Array<float>& floats) const {
        const int padded = count_ + kMostLanes;
        return {floats.data(), floats.data() + padded, floats.data() + 2 * padded};
    }

    Kernels kernels_;
    Position base_;
    int count_ = 0;
    // By id.
    Array<float> circles_;
    Array<int> buckets_;
    Array<int> starts_;  ///< By bucket: its first entry.
    // By entry.
    Array<float> entries_;
    Array<int> ids_;
    unsigned usedLevels_ = 0;
    std::array<Level, kLevels> levels_{};
};

}  // namespace riposte::detail
