#pragma once

#include <bit>
#include <cstdint>

#include "math/array.h"
#include "math/vector.h"

namespace riposte::detail {

/// The broad phase: upright cylinders in a hashed grid over the ground, rebuilt for each beat in
/// linear time. Each is filed once, by its centre, in the finest of several grids whose cells are
/// as wide as its radius, so neither giants nor empty kilometres cost the others anything.
class Grid {
public:
    struct Item {
        Position at;
        Cylinder bounds;
        int id;
    };

    explicit Grid(Memory& memory)
        : items_(memory), keys_(memory), entries_(memory), starts_(memory) {}

    void clear() { items_.clear(); }
    void add(const Item& item) { items_.push(item); }
    void build();

    /// Calls visit(item) for each that overlaps `box`, which is relative to `origin`. The order
    /// depends on the order of adding.
    template <class Visit>
    void query(Position origin, const Box& box, Visit visit) const {
        const Box rough = box.moved(origin - Position{}).grown(roundingAt(origin));
        constexpr int kFoundAtOnce = 32;
        std::array<int, kFoundAtOnce> found;
        int count = 0;
        const auto visitFound = [&] {
            for (int i = 0; i < count; ++i) {
                if (overlaps(items_[found[i]], origin, box)) visit(items_[found[i]]);
            }
            count = 0;
        };
        for (unsigned levels = usedLevels_; levels != 0; levels &= levels - 1) {
            const int level = std::countr_zero(levels);
            const float reach = widest_[level];
            const std::uint32_t x0 = cellOf(origin.x + (box.lo.x - reach), level);
            const std::uint32_t x1 = cellOf(origin.x + (box.hi.x + reach), level);
            const std::uint32_t z0 = cellOf(origin.z + (box.lo.z - reach), level);
            const std::uint32_t z1 = cellOf(origin.z + (box.hi.z + reach), level);
            if (std::uint64_t{x1 - x0 + 1} * (z1 - z0 + 1) >
                static_cast<std::uint64_t>(entries_.size())) {
                for (const Item& item : items_) {
                    if (levelOf(item) == level && overlaps(item, origin, box)) visit(item);
                }
                continue;
            }
            for (std::uint32_t z = z0; z <= z1; ++z) {
                for (std::uint32_t x = x0; x <= x1; x = (x | kRowMask) + 1) {
                    const std::uint64_t row = rowOf(x, z, level);
                    const int first = bucketOf(row, x);
                    const int last = bucketOf(row, std::min(x1, x | kRowMask));
                    // Without a branch for each entry, since none could be predicted.
                    for (int i = starts_[first], end = starts_[last + 1]; i < end; ++i) {
                        found[count] = entries_[i].item;
                        count += entries_[i].mayOverlap(row, rough) ? 1 : 0;
                        if (count == kFoundAtOnce) visitFound();
                    }
                }
            }
        }
        visitFound();
    }

    static bool overlaps(const Item& item, Position origin, const Box& box) {
        const Vec3 at = item.at - origin;
        return std::max({squaredDistance(at.x, at.z, box) - item.bounds.radius * item.bounds.radius,
                         at.y + item.bounds.bottom - box.hi.y,
                         box.lo.y - at.y - item.bounds.top}) <= 0;
    }

private:
    /// Cells are 2 m wide at level 0, and four times wider at each level above.
    static constexpr int kLevels = 8;
    static constexpr int kCellBits = 30;
    /// Sixteen cells along X make a row, whose buckets are neighbours, so a query reads few runs.
    static constexpr std::uint32_t kRowMask = 15;

    /// An item in floats, widened by their rounding, for a first look.
    struct Entry {
        std::uint64_t row;
        float x, z, squaredRadius;
        int item;

        [[nodiscard]] bool mayOverlap(std::uint64_t wanted, const Box& box) const {
            return (squaredDistance(x, z, box) <= squaredRadius) & (row == wanted);
        }
    };
    struct Key {
        std::uint64_t row;
        int bucket;
    };

    static float squaredDistance(float x, float z, const Box& box) {
        const float dx = x - std::min(std::max(x, box.lo.x), box.hi.x);
        const float dz = z - std::min(std::max(z, box.lo.z), box.hi.z);
        return dx * dx + dz * dz;
    }
    static float roundingAt(Position at) {
        return static_cast<float>(std::fabs(at.x) + std::fabs(at.z)) * 4e-7F + 1e-4F;
    }
    static float cellWidth(int level) { return static_cast<float>(2 << 2 * level); }
    static int levelOf(const Item& item) {
        int level = 0;
        while (item.bounds.radius > cellWidth(level) && level + 1 < kLevels) ++level;
        return level;
    }
    /// Counted from an edge beyond any position, so that truncation rounds down.
    static std::uint32_t cellOf(double metres, int level) {
        constexpr double kEdge = 1 << (kCellBits - 1);
        const double cell = std::min(std::max(0.0, metres * 0.5 + kEdge), 2 * kEdge - 1);
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(cell)) >> 2 * level;
    }
    static std::uint64_t rowOf(std::uint32_t x, std::uint32_t z, int level) {
        return (static_cast<std::uint64_t>(level) << kCellBits | z) << kCellBits | (x & ~kRowMask);
    }
    [[nodiscard]] int bucketOf(std::uint64_t row, std::uint32_t x) const {
        return static_cast<int>(
            (row * 0x9e3779b97f4a7c15 >> hashShift_ & ~std::uint64_t{kRowMask}) | (x & kRowMask));
    }

    Array<Item> items_;
    Array<Key> keys_;       ///< One for each item.
    Array<Entry> entries_;  ///< By bucket.
    Array<int> starts_;
    int hashShift_ = 0;
    unsigned usedLevels_ = 0;
    std::array<float, kLevels> widest_{};  ///< The largest radius at each level.
};

}  // namespace riposte::detail
