#include "collide/grid.h"

namespace riposte::detail {

void Grid::build() {
    const int bits = static_cast<int>(std::bit_width(static_cast<unsigned>(added_.size()) | 1U));
    hashShift_ = 64 - bits;
    usedLevels_ = 0;
    widest_.fill(0);
    filed_.clear();
    if (!starts_.assign((1 << bits) + 1, 0) || !filed_.extend(added_.size())) return;

    for (Entry& entry : added_) {
        const Item& item = entry.item;
        int level = 0;
        while (level + 1 < kLevels && 2 * item.bounds.radius > cellWidth(level)) ++level;
        usedLevels_ |= 1U << level;
        widest_[level] = std::max(widest_[level], item.bounds.radius);
        entry.cell = keyOf(cellOf(item.at.x, level), cellOf(item.at.z, level), level);
        ++starts_[bucketOf(entry.cell)];
    }
    // A counting sort: each bucket's end, then filled backwards down to its start.
    for (int i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    for (const Entry& entry : added_) filed_[--starts_[bucketOf(entry.cell)]] = entry;
}

}  // namespace riposte::detail
