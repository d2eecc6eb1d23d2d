#pragma once

#include "math/array.h"
#include "math/vector.h"

namespace riposte::detail {

/// A bounding-volume tree over things that stand still.
class BoxTree {
public:
    struct Leaf {
        Box box;
        int id;
    };

    explicit BoxTree(Memory& memory) : leaves_(memory), nodes_(memory) {}

    void clear() {
        leaves_.clear();
        nodes_.clear();
    }
    void add(const Leaf& leaf) { leaves_.push(leaf); }
    void build();

    [[nodiscard]] Box bounds() const { return nodes_.empty() ? Box{} : nodes_[0].box; }

    /// Calls visit(id) for each leaf whose box passes `reaches`, as do all the boxes above it.
    template <class Test, class Visit>
    void query(Test reaches, Visit visit) const {
        for (int i = 0; i < nodes_.size();) {
            const Node& node = nodes_[i];
            if (!reaches(node.box)) {
                i = node.after;
                continue;
            }
            if (node.after == ++i) visit(node.id);
        }
    }

private:
    /// Depth first, so that a query needs no stack.
    struct Node {
        Box box;
        int after;  ///< The first node that is not below this one.
        int id;     ///< Of a leaf.
    };

    void addNodes(Leaf* first, Leaf* last);

    Array<Leaf> leaves_;
    Array<Node> nodes_;
};

}  // namespace riposte::detail
