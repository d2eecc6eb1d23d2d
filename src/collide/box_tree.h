#pragma once

#include <bit>

#include "math/array.h"
#include "math/vector.h"

namespace riposte::detail {

/// A bounding-volume tree over things that stand still. Its nodes are wide, since a query's cost
/// is mostly a wait for memory and a wrong guess at a branch on each level.
class BoxTree {
public:
    struct Leaf {
        Box box;
        int id;  ///< Not negative.
    };

    explicit BoxTree(Memory& memory) : leaves_(memory), nodes_(memory) {}

    void clear() {
        leaves_.clear();
        nodes_.clear();
        bounds_ = {};
    }
    void add(const Leaf& leaf) { leaves_.push(leaf); }
    void build();

    [[nodiscard]] Box bounds() const { return bounds_; }

    /// Calls visit(id) for each leaf whose box, times `scale`, overlaps `reach` and passes
    /// `reaches`, as do the boxes above it. Their order is the same for every query.
    template <class Test, class Visit>
    void query(const Box& reach, Vec3 scale, Test reaches, Visit visit) const {
        // A tree of 2^30 leaves has ten levels.
        std::array<int, 10 * kWidth> waiting;
        int* end = waiting.data();
        if (!nodes_.empty()) *end++ = ~0;
        while (end != waiting.data()) {
            const int child = *--end;
            if (child >= 0) {
                visit(child);
                continue;
            }
            const Node& node = nodes_[~child];
            for (unsigned near = node.overlapping(reach, scale); near != 0; near &= near - 1) {
                const int i = std::countr_zero(near);
                if (reaches(node.box(i, scale))) *end++ = node.children[i];
            }
        }
    }

private:
    static constexpr int kHalvings = 3;
    static constexpr int kWidth = 1 << kHalvings;

    struct Node {
        using Row = std::array<float, kWidth>;

        [[nodiscard]] Box box(int i, Vec3 scale) const {
            return {{lowX[i] * scale.x, lowY[i] * scale.y, lowZ[i] * scale.z},
                    {highX[i] * scale.x, highY[i] * scale.y, highZ[i] * scale.z}};
        }
        /// A bit for each child.
        [[nodiscard]] unsigned overlapping(const Box& reach, Vec3 scale) const;

        Row lowX, lowY, lowZ, highX, highY, highZ;
        /// The last comes first. A leaf's id, or the complement of a node's index.
        std::array<int, kWidth> children;
        int count;
    };

    int addNode(std::span<Leaf> leaves, int halvings);
    void addChildren(int node, std::span<Leaf> leaves, int halvings);

    Array<Leaf> leaves_;
    Array<Node> nodes_;
    Box bounds_;
};

}  // namespace riposte::detail
