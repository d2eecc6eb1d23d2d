#pragma once

#include "combat/catalog/catalog.h"

namespace riposte::detail {

/// Says which hitboxes, on whom. Either `row` or `profile` is set.
struct ShapeKey {
    int rig = kNone;
    int weapon = kNone;
    NameId slot = kNone;
    int row = kNone;
    int profile = kNone;
    bool fromEye = false;
    friend bool operator==(const ShapeKey&, const ShapeKey&) = default;
};

/// Hitboxes made ready for the kernels when they are first used, since a library has far more
/// combinations of rig, weapon, slot and row than a fight does.
class ShapeCache {
public:
    explicit ShapeCache(Memory& memory) : memory_(&memory), keys_(memory), sets_(memory) {}

    /// kNone without memory. It may move the sets, so no sweep may be running.
    int find(const ShapeKey& key, const Catalog& catalog, const NameTable& names,
             std::span<const Profile> profiles);
    /// kNone, unless it has been found before.
    [[nodiscard]] int known(const ShapeKey& key) const;

    /// Whether each of the other's sets is here too, with the same index and the same shapes.
    [[nodiscard]] bool startsWith(const ShapeCache& other) const;

    const ShapeSet& operator[](int index) const { return sets_[index]; }
    [[nodiscard]] std::span<const ShapeKey> keys() const { return keys_.span(); }

private:
    Memory* memory_;
    Array<ShapeKey> keys_;
    Array<ShapeSet> sets_;
};

}  // namespace riposte::detail
