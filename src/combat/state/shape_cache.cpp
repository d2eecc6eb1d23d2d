#include "combat/state/shape_cache.h"

namespace riposte::detail {

int ShapeCache::known(const ShapeKey& key) const {
    const ShapeKey* found = std::ranges::find(keys_, key);
    return found == keys_.end() ? kNone : static_cast<int>(found - keys_.begin());
}

int ShapeCache::find(const ShapeKey& key, const Catalog& catalog, const NameTable& names,
                     std::span<const Profile> profiles) {
    if (const int index = known(key); index != kNone) return index;
    const Holder holder{catalog.rigs[key.rig],
                        key.weapon == kNone ? nullptr : &catalog.weapons[key.weapon],
                        names[key.slot]};
    ShapeSet set(*memory_);
    if (key.profile != kNone) {
        buildTrace(holder, profiles[key.profile], names, set);
    } else {
        buildHitboxes(holder, *catalog.weapons[key.weapon].hitboxes[key.row].def, key.fromEye, set);
    }
    if (memory_->failed || !keys_.reserveMore(1) || !sets_.push(std::move(set))) return kNone;
    keys_.push(key);
    return keys_.size() - 1;
}

bool ShapeCache::startsWith(const ShapeCache& other) const {
    if (other.keys_.size() > keys_.size()) return false;
    for (int i = 0; i < other.keys_.size(); ++i) {
        const Chain& ours = sets_[i].chain;
        const Chain& theirs = other.sets_[i].chain;
        if (keys_[i] != other.keys_[i] || !std::ranges::equal(ours.points, theirs.points) ||
            !std::ranges::equal(ours.groups, theirs.groups) ||
            !std::ranges::equal(ours.groupPoints, theirs.groupPoints))
            return false;
    }
    return true;
}

}  // namespace riposte::detail
