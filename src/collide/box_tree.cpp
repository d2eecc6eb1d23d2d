#include "collide/box_tree.h"

namespace riposte::detail {

void BoxTree::build() {
    nodes_.clear();
    if (!leaves_.empty() && nodes_.reserveMore(2 * leaves_.size())) {
        addNodes(leaves_.begin(), leaves_.end());
    }
}

// NOLINTNEXTLINE(misc-no-recursion): it halves its range, so it goes 30 deep at most.
void BoxTree::addNodes(Leaf* first, Leaf* last) {
    Box box;
    Box centres;
    for (const Leaf* leaf = first; leaf != last; ++leaf) {
        box.add(leaf->box);
        centres.add(leaf->box.centre());
    }
    const int index = nodes_.size();
    nodes_.push({box, 0, first->id});
    if (last - first > 1) {
        const Vec3 size = centres.hi - centres.lo;
        const float longest = largestMagnitude(size);
        float Vec3::*axis = &Vec3::z;
        if (size.y == longest) axis = &Vec3::y;
        if (size.x == longest) axis = &Vec3::x;
        // With no ties, every standard library makes the same two halves.
        Leaf* middle = first + (last - first) / 2;
        std::nth_element(first, middle, last, [axis](const Leaf& a, const Leaf& b) {
            return std::pair(a.box.centre().*axis, a.id) < std::pair(b.box.centre().*axis, b.id);
        });
        addNodes(first, middle);
        addNodes(middle, last);
    }
    nodes_[index].after = nodes_.size();
}

}  // namespace riposte::detail
