#include "collide/grid.h"

namespace riposte::detail {

void Grid::build() {
    const int count = items_.size();
    const int bits = static_cast<int>(std::bit_width(static_cast<unsigned>(count) | kRowMask)) + 1;
    hashShift_ = 64 - bits;
    usedLevels_ = 0;
    widest_.fill(0);
    keys_.clear();
    entries_.clear();
    Key* keys = keys_.extend(count);
    if (!keys || !starts_.assign((1 << bits) + 1, 0) || !entries_.extend(count)) return;

    int* starts = starts_.data();
    for (int i = 0; i < count; ++i) {
        const Item& item = items_[i];
        const int level = levelOf(item);
        usedLevels_ |= 1U << level;
        widest_[level] = std::max(widest_[level], item.bounds.radius);
        const std::uint32_t x = cellOf(item.at.x, level);
        const std::uint64_t row = rowOf(x, cellOf(item.at.z, level), level);
        keys[i] = {row, bucketOf(row, x)};
        ++starts[keys[i].bucket];
    }
    // A counting sort: each bucket's end, then filled backwards down to its start.
    int sum = 0;
    for (int& start : starts_) start = sum += start;
    for (int i = 0; i < count; ++i) {
        const Item& item = items_[i];
        const float radius = item.bounds.radius + roundingAt(item.at);
        entries_[--starts[keys[i].bucket]] = {keys[i].row, static_cast<float>(item.at.x),
                                              static_cast<float>(item.at.z), radius * radius, i};
    }
}

}  // namespace riposte::detail
