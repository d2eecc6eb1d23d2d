// A Bow in each lane.
#if defined(RIPOSTE_BOW_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_BOW_LANES_INL_H
#undef RIPOSTE_BOW_LANES_INL_H
#else
#define RIPOSTE_BOW_LANES_INL_H
#endif

#include "math/chord.h"
#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

struct BowLanes {
    V3 later, earlier, bend;
    F slack;

    [[nodiscard]] HWY_INLINE V3 at(F u) const {
        return earlier + (later - earlier) * u + bend * (all(4) * u * (all(1) - u));
    }
    [[nodiscard]] HWY_INLINE BowLanes part(F from, F to) const {
        return {at(to), at(from), bend * ((to - from) * (to - from)), slack};
    }
};

/// These two take the bow's place among several, each of kBowRows rows.
HWY_INLINE BowLanes loadBow(const float* bows, int index) {
    const float* rows = bows + index * kBowRows * kLanes;
    return {loadV3(rows), loadV3(rows + 3 * kLanes), loadV3(rows + 6 * kLanes),
            hn::LoadU(Tag(), rows + 9 * kLanes)};
}
HWY_INLINE void storeBow(const BowLanes& bow, float* bows, int index) {
    float* rows = bows + index * kBowRows * kLanes;
    store(bow.later, rows);
    store(bow.earlier, rows + 3 * kLanes);
    store(bow.bend, rows + 6 * kLanes);
    store(bow.slack, rows + 9 * kLanes);
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
