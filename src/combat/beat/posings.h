// Jobs for the kernel that poses a host's bones, sorted by chain so that they fill vectors.
#pragma once

#include "collide/slabs.h"
#include "motion/kernels.h"

namespace riposte::detail {

class Posings {
public:
    /// The jobs of one chain.
    struct List {
        explicit List(Memory& memory) : poses(memory), owners(memory) {}
        void add(PosePair between, int owner) {
            // The kernel asks for each later vector while it poses the one before.
            if (poses.size() < kMostLanes) {
                prefetch(between.from, chain->poseBytes());
                prefetch(between.to, chain->poseBytes());
            }
            poses.push(between);
            owners.push(owner);
        }
        const Chain* chain = nullptr;
        float boneScale = 1;
        Array<PosePair> poses;
        Array<int> owners;
    };
    /// One vector of them, posed.
    struct Batch {
        const Chain& chain;
        std::span<const int> owners;
        const float* chords;
        float* capsules;  ///< Room for the rows of one for each of Chain::groupPoints.
    };

    Posings(Memory& memory, const MotionKernels& kernels)
        : memory_(&memory), kernels_(kernels), lists_(memory), chords_(memory), capsules_(memory) {}

    /// It lasts until the next call. Null without memory.
    List* listOf(const Chain& chain, float boneScale) {
        List* list =
            findIf(lists_, [&](const List& l) { return l.chain == &chain || l.chain == nullptr; });
        if (!list) {
            if (!lists_.push(List(*memory_))) return nullptr;
            list = &lists_.back();
        }
        list->chain = &chain;
        list->boneScale = boneScale;
        return list;
    }

    [[nodiscard]] bool empty() const { return lists_.empty() || !lists_[0].chain; }

    /// Calls use(batch) for all the jobs, and forgets them.
    template <class Use>
    void run(Use use) {
        for (List& list : lists_) {
            if (const Chain* chain = std::exchange(list.chain, nullptr)) runList(*chain, list, use);
            list.poses.clear();
            list.owners.clear();
        }
    }

private:
    template <class Use>
    void runList(const Chain& chain, const List& list, Use& use) {
        const auto lanes = static_cast<std::size_t>(kernels_.lanes);
        const std::span<const PosePair> poses = list.poses.span();
        float* chords = alignedRows(chords_, chain.points.size() * kChordRows, kernels_.lanes);
        float* capsules =
            alignedRows(capsules_, chain.groupPoints.size() * kCapsuleRows, kernels_.lanes);
        for (std::size_t first = 0; first < poses.size() && !memory_->failed; first += lanes) {
            const std::size_t left = poses.size() - first;
            kernels_.findChords(chain, list.boneScale,
                                poses.subspan(first, std::min(left, 2 * lanes)), chords);
            use(Batch{chain, list.owners.span().subspan(first, std::min(left, lanes)), chords,
                      capsules});
        }
    }

    Memory* memory_;
    MotionKernels kernels_;
    Array<List> lists_;
    Array<float> chords_;
    Array<float> capsules_;
};

}  // namespace riposte::detail
