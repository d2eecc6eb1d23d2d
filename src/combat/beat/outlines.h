// Where a clip's shapes can be during any one beat, worked out once.
#pragma once

#include "collide/slabs.h"
#include "combat/catalog/catalog.h"
#include "math/chord.h"
#include "motion/clip_curves.h"

namespace riposte::detail {

struct Simulation;

/// Entry k holds the shapes from clip time k strides on, for a stride and 1/60 s more; so at the
/// usual beat and rate, one entry answers for a whole beat. All is at an actor scale of 1.
class Outline {
public:
    /// Of hitboxes, a box and a moving capsule around them all; of hurtboxes, a thick capsule for
    /// each.
    Outline(Memory& memory, Simd simd, const Rig& rig, int clip, const ShapeSet& set);

    /// Calls visit(entry) for enough entries to cover the clip from `from` to `to`. False,
    /// without a call, if that would be too many to be worth it.
    template <class Visit>
    [[nodiscard]] bool cover(Ticks from, Ticks to, Visit visit) const {
        if (entries_ == 0 || to - from > kMostCovered * kBeat) return false;
        for (Ticks time = from;;) {
            const auto [at, entry] = find(time);
            visit(entry);
            time += entry * stride_ + stride_ + kBeat - at;
            if (time >= to) return true;
        }
    }

    /// The hitboxes' capsule from one time on, for as long as it is asked for.
    struct Stroke {
        const BowCapsule* bows = nullptr;  ///< Null, unless one entry covers that.
        double from = 0;                   ///< How far along the bows it begins.
        double perTick = 0;                ///< Of the clip.
    };
    [[nodiscard]] Stroke strokeOver(Ticks from, Ticks to) const {
        if (entries_ == 0 || from < 0) return {};
        const auto [at, entry] = find(from);
        const Ticks into = at - entry * stride_;
        if (into + (to - from) > stride_ + kBeat) return {};
        const double perTick = 1 / static_cast<double>(stride_ + kBeat);
        return {&bows_[entry], static_cast<double>(into) * perTick, perTick};
    }

    [[nodiscard]] const Slabs& box(int entry) const { return boxes_[entry]; }
    [[nodiscard]] const float* capsules(int entry) const {
        return capsules_ + entry * kCapsuleRows * rowLength_;
    }
    [[nodiscard]] int capsuleCount() const { return capsuleCount_; }
    [[nodiscard]] const ClipCurves& curves() const { return curves_; }
    static int rowLengthFor(int capsules) {
        return (capsules + kMostLanes - 1) / kMostLanes * kMostLanes;
    }

private:
    static constexpr Ticks kBeat = 11'760'000;
    static constexpr int kMostCovered = 8;

    /// Where a clock's reading is in the clip, and the last entry that begins by then.
    [[nodiscard]] std::pair<Ticks, int> find(Ticks time) const {
        const Ticks at = loops_ ? time % length_ : std::min(time, length_);
        return {at, static_cast<int>(static_cast<double>(at) * perStride_)};
    }

    Ticks stride_;
    double perStride_;
    Ticks length_;
    bool loops_;
    int entries_ = 0;
    int rowLength_ = 0;
    int capsuleCount_;
    Array<Slabs> boxes_;
    Array<BowCapsule> bows_;
    Array<float> floats_;
    float* capsules_ = nullptr;  ///< In floats_.
    ClipCurves curves_;
};

/// Outlines are made as they are first wanted: a library has many more than a fight uses.
class OutlineCache {
public:
    OutlineCache(Memory& memory, Simd simd)
        : memory_(&memory), simd_(simd), outlines_(memory), firstOf_(memory), byClip_(memory) {}

    /// `shapes` is an index in the ShapeCache, or kNone for the rig's hurtboxes. It lasts until
    /// the next is added, though its entries stay where they are.
    [[nodiscard]] const Outline* find(int rig, int clip, int shapes) const {
        const int list = listOf(rig, shapes);
        const int first = list < firstOf_.size() ? firstOf_[list] : kNone;
        const int known = first == kNone ? kNone : byClip_[first + clip];
        return known == kNone ? nullptr : &outlines_[known];
    }
    /// Null without memory.
    const Outline* add(const Simulation& sim, int rigIndex, int clip, int shapes);
    /// For when the ShapeCache has been replaced.
    void clear();

private:
    static int listOf(int rig, int shapes) { return shapes == kNone ? 2 * rig : 2 * shapes + 1; }

    Memory* memory_;
    Simd simd_;
    Array<Outline> outlines_;
    Array<int> firstOf_;  ///< In byClip_, for each rig's hurtboxes and each set of hitboxes.
    Array<int> byClip_;
};

/// One worker's way to the cache, which it may only read while others are at work.
class OutlineFinder {
public:
    explicit OutlineFinder(OutlineCache& cache) : cache_(&cache) {}

    const Outline* find(const Simulation& sim, int rig, int clip, int shapes) {
        if (const Outline* known = cache_->find(rig, clip, shapes)) return known;
        if (alone) return cache_->add(sim, rig, clip, shapes);
        missed = true;
        return nullptr;
    }

    bool alone = true;
    bool missed = false;  ///< Then its work must be done again, once it is alone.

private:
    OutlineCache* cache_;
};

}  // namespace riposte::detail
