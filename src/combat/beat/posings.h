// Jobs for the kernel that poses a host's bones, sorted by chain so that they fill vectors.
#pragma once

#include "collide/slabs.h"
#include "motion/kernels.h"

namespace riposte::detail {

class Posings {
public:
    /// The jobs of one chain and layout.
    struct List {
        explicit List(Memory& memory) : poses(memory), owners(memory) {}
        void add(PosePair between, int owner) {
            // The kernel asks for each later vector while it poses the one before.
            if (poses.size() < kMostLanes) {
                prefetch(between.from, chain->poseBytes(format.layout));
                prefetch(between.to, chain->poseBytes(format.layout));
            }
            poses.push(between);
            owners.push(owner);
        }
        const Chain* chain = nullptr;
        PoseFormat format;
        Array<PosePair> poses;
        Array<int> owners;
    };
    /// One vector of them, posed.
    struct Batch {
        const Chain& chain;
        std::span<const int> owners;
        const float* points;  ///< The kernel's rows.
        float* spare;         ///< Room for kBowRows rows for each of Chain::groupPoints.
    };

    Posings(Memory& memory, int lanes)
        : memory_(&memory), lanes_(lanes), lists_(memory), points_(memory), spare_(memory) {}

    /// It lasts until the next call. Null without memory.
    List* listOf(const Chain& chain, PoseFormat format) {
        List* list = findIf(lists_, [&](const List& l) {
            return (l.chain == &chain && l.format.layout == format.layout) || l.chain == nullptr;
        });
        if (!list) {
            if (!lists_.push(List(*memory_))) return nullptr;
            list = &lists_.back();
        }
        list->chain = &chain;
        list->format = format;
        return list;
    }

    void matchRoom(const Posings& other) {
        matchRooms(*this, other, &Posings::lists_, &Posings::points_, &Posings::spare_);
        for (int i = 0; i < other.lists_.size(); ++i) {
            if (i == lists_.size() && !lists_.push(List(*memory_))) return;
            matchRooms(lists_[i], other.lists_[i], &List::poses, &List::owners);
        }
    }

    [[nodiscard]] bool empty() const { return lists_.empty() || !lists_[0].chain; }

    /// Calls use(batch) for all the jobs, and forgets them.
    template <class Use>
    void run(PoseKernel pose, Use use) {
        for (List& list : lists_) {
            if (const Chain* chain = std::exchange(list.chain, nullptr))
                runList(*chain, list, pose, use);
            list.poses.clear();
            list.owners.clear();
        }
    }

private:
    template <class Use>
    void runList(const Chain& chain, const List& list, PoseKernel pose, Use& use) {
        const auto lanes = static_cast<std::size_t>(lanes_);
        const std::span<const PosePair> poses = list.poses.span();
        static_assert(kBowRows >= kChordRows && kBowRows >= kCapsuleRows);
        float* points = alignedRows(points_, chain.points.size() * kBowRows, lanes_);
        float* spare = alignedRows(spare_, chain.groupPoints.size() * kBowRows, lanes_);
        for (std::size_t first = 0; first < poses.size() && !memory_->failed; first += lanes) {
            const std::size_t left = poses.size() - first;
            pose(chain, list.format, poses.subspan(first, std::min(left, 2 * lanes)), points);
            use(Batch{chain, list.owners.span().subspan(first, std::min(left, lanes)), points,
                      spare});
        }
    }

    Memory* memory_;
    int lanes_;
    Array<List> lists_;
    Array<float> points_;
    Array<float> spare_;
};

}  // namespace riposte::detail
