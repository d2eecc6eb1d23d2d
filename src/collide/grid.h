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

    Grid(Memory& memory, Simd simd) : items_(memory), footprints_(memory, simd), finds_(memory) {}

    void clear() { items_.clear(); }
    void add(const Item& item) { items_.push(item); }
    void build() {
        Footprints::Plan plan;
        if (!footprints_.begin(items_.size(), items_.empty() ? Position{} : items_[0].at, plan))
            return;
        for (int i = 0; i < items_.size(); ++i) plan.set(i, items_[i].at, items_[i].bounds.radius);
        footprints_.build();
    }

    /// Once it is built: calls visit(item) for each that overlaps `box`, which is relative to
    /// `origin`. The order depends on the order of adding.
    template <class Visit>
    void query(Position origin, const Box& box, Visit visit) const {
        footprints_.forEachNear(origin, box, [&](int index) {
            if (overlaps(items_[index], origin, box)) visit(items_[index]);
        });
    }

    /// As a query with the box around each item that passes `asks`, but quicker. It calls
    /// visit(item, found) with each other item found.
    template <class Asks, class Visit>
    void queryAround(Asks asks, Visit visit) {
        constexpr std::size_t kAtOnce = 64;
        static constexpr Footprints::Exceptions kNobody{-1, -1, -1, -1, -1, -1, -1, -1};
        std::array<const Item*, kAtOnce> askers;
        std::array<Footprints::Probe, kAtOnce> probes;
        for (const Item* next = items_.begin(); next != items_.end();) {
            std::size_t count = 0;
            for (; next != items_.end() && count < kAtOnce; ++next) {
                askers[count] = next;
                probes[count] = footprints_.probeOf(next->at, boxAround(next->bounds), kNobody);
                count += asks(*next) ? 1 : 0;
            }
            footprints_.search({probes.data(), count}, finds_);
            for (int i = 0; i < finds_.ids.size(); ++i) {
                const Item& item = *askers[finds_.probes[i]];
                const Item& found = items_[finds_.ids[i]];
                if (&found != &item && overlaps(found, item.at, boxAround(item.bounds)))
                    visit(item, found);
            }
        }
    }

    static Box boxAround(const Cylinder& bounds) {
        return {{-bounds.radius, bounds.bottom, -bounds.radius},
                {bounds.radius, bounds.top, bounds.radius}};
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
    Footprints::Finds finds_;
};

}  // namespace riposte::detail
