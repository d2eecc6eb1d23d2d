#pragma once

#include <bit>
#include <cstdint>

#include "math/array.h"
#include "math/vector.h"

namespace riposte::detail {

/// The broad phase: upright cylinders in a hashed grid over the ground, rebuilt for each beat in
/// linear time. Each is filed once, by its centre, in the finest of several grids whose cells are
/// at least as wide as it is, so neither giants nor empty kilometres cost the others anything.
class Grid {
public:
    struct Item {
        Position at;
        Cylinder bounds;
        int id;
    };

    explicit Grid(Memory& memory) : added_(memory), filed_(memory), starts_(memory) {}

    void clear() { added_.clear(); }
    void add(const Item& item) { added_.push({item, 0}); }
    void build();

    /// Calls visit(item) for each that overlaps `box`, which is relative to `origin`. The order
    /// depends on the order of adding.
    template <class Visit>
    void query(Position origin, const Box& box, Visit visit) const {
        for (unsigned levels = usedLevels_; levels != 0; levels &= levels - 1) {
            const int level = std::countr_zero(levels);
            const float reach = widest_[level];
            const std::int64_t x0 = cellOf(origin.x + (box.lo.x - reach), level);
            const std::int64_t x1 = cellOf(origin.x + (box.hi.x + reach), level);
            const std::int64_t z0 = cellOf(origin.z + (box.lo.z - reach), level);
            const std::int64_t z1 = cellOf(origin.z + (box.hi.z + reach), level);
            if (static_cast<double>(x1 - x0 + 1) * static_cast<double>(z1 - z0 + 1) >
                filed_.size()) {
                for (const Entry& entry : filed_) {
                    if (levelOf(entry.cell) == level && overlaps(entry.item, origin, box))
                        visit(entry.item);
                }
                continue;
            }
            for (std::int64_t z = z0; z <= z1; ++z) {
                for (std::int64_t x = x0; x <= x1; ++x) {
                    const std::uint64_t cell = keyOf(x, z, level);
                    const int bucket = bucketOf(cell);
                    for (int i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
                        const Entry& entry = filed_[i];
                        if (entry.cell == cell && overlaps(entry.item, origin, box))
                            visit(entry.item);
                    }
                }
            }
        }
    }

    static bool overlaps(const Item& item, Position origin, const Box& box) {
        const Vec3 at = item.at - origin;
        const float x = std::max({box.lo.x - at.x, at.x - box.hi.x, 0.0F});
        const float z = std::max({box.lo.z - at.z, at.z - box.hi.z, 0.0F});
        return std::max({x * x + z * z - item.bounds.radius * item.bounds.radius,
                         at.y + item.bounds.bottom - box.hi.y,
                         box.lo.y - at.y - item.bounds.top}) <= 0;
    }

private:
    /// Cells are 4 m wide at level 0, and four times wider at each level above.
    static constexpr int kLevels = 8;
    static constexpr int kCellBits = 30;

    struct Entry {
        Item item;
        std::uint64_t cell;
    };

    static float cellWidth(int level) { return static_cast<float>(4 << 2 * level); }
    /// Counted from an edge beyond any position, so that truncation rounds down.
    static std::int64_t cellOf(double metres, int level) {
        constexpr double kEdge = 1 << (kCellBits - 1);
        const double cell = metres * (1 / cellWidth(level)) + kEdge;
        return static_cast<std::int64_t>(cell > 0 ? std::min(cell, 2 * kEdge - 1) : 0);
    }
    static std::uint64_t keyOf(std::int64_t x, std::int64_t z, int level) {
        return static_cast<std::uint64_t>((std::int64_t{level} << kCellBits | z) << kCellBits | x);
    }
    static int levelOf(std::uint64_t cell) { return static_cast<int>(cell >> 2 * kCellBits); }
    [[nodiscard]] int bucketOf(std::uint64_t cell) const {
        return static_cast<int>(cell * 0x9e3779b97f4a7c15 >> hashShift_);
    }

    Array<Entry> added_;
    Array<Entry> filed_;  ///< By bucket.
    Array<int> starts_;
    int hashShift_ = 0;
    unsigned usedLevels_ = 0;
    std::array<float, kLevels> widest_{};  ///< The largest radius at each level.
};

}  // namespace riposte::detail
