#pragma once

#include "collide/footprints.h"

namespace riposte::detail {

/// Upright cylinders, found by their footprints.
class Grid {
public:
    struct Item {
        Position at;
        Cylinder bounds;
        int id;
    };

    Grid(Memory& memory, Simd simd) : items_(memory), footprints_(memory, simd) {}

    void clear() { items_.clear(); }
    void add(const Item& item) { items_.push(item); }
    void build() {
        Footprints::Plan plan;
        if (!footprints_.begin(items_.size(), items_.empty() ? Position{} : items_[0].at, plan))
            return;
        for (int i = 0; i < items_.size(); ++i) plan.set(i, items_[i].at, items_[i].bounds.radius);
        footprints_.build();
    }
    [[nodiscard]] std::span<const Item> items() const { return items_.span(); }

    /// Once it is built: calls visit(item) for each that overlaps `box`, which is relative to
    /// `origin`. The order depends on the order of adding.
    template <class Visit>
    void query(Position origin, const Box& box, Visit visit) const {
        footprints_.forEachNear(origin, box, [&](int index) {
            if (overlaps(items_[index], origin, box)) visit(items_[index]);
        });
    }

    static bool overlaps(const Item& item, Position origin, const Box& box) {
        const Vec3 at = item.at - origin;
        const float dx = at.x - std::min(std::max(at.x, box.lo.x), box.hi.x);
        const float dz = at.z - std::min(std::max(at.z, box.lo.z), box.hi.z);
        return std::max({dx * dx + dz * dz - item.bounds.radius * item.bounds.radius,
                         at.y + item.bounds.bottom - box.hi.y,
                         box.lo.y - at.y - item.bounds.top}) <= 0;
    }

private:
    Array<Item> items_;
    Footprints footprints_;
};

}  // namespace riposte::detail
