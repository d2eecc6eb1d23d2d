#include "collide/box_tree.h"

namespace riposte::detail {
namespace {

using Leaves = std::span<BoxTree::Leaf>;

Box boxAround(Leaves leaves) {
    Box box;
    for (const BoxTree::Leaf& leaf : leaves) box.add(leaf.box);
    return box;
}

/// Across the longest side of the box around their centres.
std::pair<Leaves, Leaves> halve(Leaves leaves) {
    Box centres;
    for (const BoxTree::Leaf& leaf : leaves) centres.add(leaf.box.centre());
    const Vec3 size = centres.hi - centres.lo;
    const float longest = largestMagnitude(size);
    float Vec3::*axis = &Vec3::z;
    if (size.y == longest) axis = &Vec3::y;
    if (size.x == longest) axis = &Vec3::x;
    // With no ties, every standard library makes the same two halves.
    const Leaves first = leaves.first(leaves.size() / 2);
    std::ranges::nth_element(
        leaves, leaves.begin() + std::ssize(first), {},
        [axis](const BoxTree::Leaf& leaf) { return std::pair(leaf.box.centre().*axis, leaf.id); });
    return {first, leaves.subspan(first.size())};
}

}  // namespace

unsigned BoxTree::Node::overlapping(const Box& reach, Vec3 scale) const {
    // Written so that compilers make vectors of it.
    static constexpr std::array<unsigned, kWidth> kBits{1, 2, 4, 8, 16, 32, 64, 128};
    unsigned bits = 0;
#pragma GCC unroll 1
    for (int i = 0; i < kWidth; ++i) {
        const auto is = [](bool test) { return test ? ~0U : 0U; };
        bits |= kBits[i] & is(lowX[i] * scale.x <= reach.hi.x) &
                is(highX[i] * scale.x >= reach.lo.x) & is(lowY[i] * scale.y <= reach.hi.y) &
                is(highY[i] * scale.y >= reach.lo.y) & is(lowZ[i] * scale.z <= reach.hi.z) &
                is(highZ[i] * scale.z >= reach.lo.z);
    }
    return bits & ((1U << count) - 1);
}

void BoxTree::build() {
    nodes_.clear();
    const Leaves leaves(leaves_.begin(), leaves_.end());
    bounds_ = boxAround(leaves);
    if (leaves.empty()) return;
    // The root takes the odd halvings, so that the many nodes at the bottom are over half full.
    const auto depth =
        static_cast<int>(std::bit_width(std::max(leaves.size(), std::size_t{2}) - 1));
    const int halvings = (depth - 1) % kHalvings + 1;
    int nodes = 1;
    for (int above = halvings; above < depth; above += kHalvings) nodes += 1 << above;
    if (nodes_.reserveMore(nodes)) addNode(leaves, halvings);
}

// NOLINTBEGIN(misc-no-recursion): they halve their range, so they go 30 deep at most.
int BoxTree::addNode(Leaves leaves, int halvings) {
    const int index = nodes_.size();
    nodes_.push({});
    addChildren(index, leaves, halvings);
    return index;
}

void BoxTree::addChildren(int node, Leaves leaves, int halvings) {
    if (halvings > 0 && leaves.size() > 1) {
        const auto [first, second] = halve(leaves);
        addChildren(node, second, halvings - 1);
        addChildren(node, first, halvings - 1);
        return;
    }
    const int child = leaves.size() == 1 ? leaves[0].id : ~addNode(leaves, kHalvings);
    const auto [low, high] = boxAround(leaves);
    Node& parent = nodes_[node];
    const int i = parent.count++;
    parent.children[i] = child;
    parent.lowX[i] = low.x;
    parent.lowY[i] = low.y;
    parent.lowZ[i] = low.z;
    parent.highX[i] = high.x;
    parent.highY[i] = high.y;
    parent.highZ[i] = high.z;
}
// NOLINTEND(misc-no-recursion)

}  // namespace riposte::detail
