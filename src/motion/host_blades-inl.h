// Kernels for hitboxes between two of a host's poses. A blade bends too far from its chord for a
// margin all round it, so these pose it half way too, and follow the parabola through the three.
#if defined(RIPOSTE_HOST_BLADES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_HOST_BLADES_INL_H
#undef RIPOSTE_HOST_BLADES_INL_H
#else
#define RIPOSTE_HOST_BLADES_INL_H
#endif

#include "math/bow_lanes-inl.h"
#include "motion/chord_poser-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

/// A point leaves its parabola by at most this much of its third derivative: the largest
/// u(u - 1/2)(u - 1) / 6.
inline constexpr float kBowError = 0.00802F;

inline void findBows(const Chain& chain, PoseFormat format, std::span<const PosePair> jobs,
                     float* rows) {
    const int count = std::min(static_cast<int>(jobs.size()), kLanes);
    PoseFetcher fetcher(chain, format.layout, jobs.subspan(static_cast<std::size_t>(count)));
    int next = 0;
    for (; next < chain.framePointsEnd; ++next) {
        const V3 offset = all(chain.points[chain.pointOrder[next]].anchor.offset);
        storeBow({offset, offset, all(Vec3{}), all(0)}, rows, chain.pointOrder[next]);
    }
    ChordPoser<3> poser{JobLanes(jobs.data(), count), format.layout};
    for (const Chain::Link& link : chain.links) {
        fetcher.fetchForLink();
        const auto& bone = poser.pose(link);
        for (; next < link.pointsEnd; ++next) {
            const int point = chain.pointOrder[next];
            V3 at[3];
            const F third =
                poser.locate(bone, format.boneScale, chain.points[point].anchor.offset, at);
            storeBow({at[0], at[1], at[2] - (at[0] + at[1]) * all(0.5F),
                      third * all(kBowError) + slackOf(at[0], poser.offUnit())},
                     rows, point);
        }
    }
    for (; next < chain.pointOrder.size(); ++next) {
        const Chain::Point& point = chain.points[chain.pointOrder[next]];
        const BowLanes from = loadBow(rows, point.from), to = loadBow(rows, point.to);
        const V3 line = to.later - from.later;
        const F moves = length(to.earlier - from.earlier - line) + length(to.bend - from.bend) +
                        to.slack + from.slack;
        const Extension extension(line, moves, point.extra);
        storeBow({to.later + extension.offset, to.earlier + extension.offset, to.bend,
                  to.slack + extension.slack},
                 rows, chain.pointOrder[next]);
    }
}

inline void padBows(const Chain& chain, const float* bows, const float* from, const float* to,
                    float* padded) {
    const F first = hn::LoadU(Tag(), from), last = hn::LoadU(Tag(), to);
    for (const Chain::Group& group : chain.groups) {
        for (int member = group.first; member < group.first + group.count; ++member) {
            BowLanes bow = loadBow(bows, chain.groupPoints[member]).part(first, last);
            bow.slack = bow.slack + all(group.pad);
            storeBow(bow, padded, member);
        }
    }
}

inline void wrapBows(const Chain& chain, const float* bows, BowCapsule* capsules) {
    // It runs from the first point to the last, and is as thick as the others need.
    const BowLanes ends[2] = {loadBow(bows, chain.groupPoints[0]),
                              loadBow(bows, chain.groupPoints.back())};
    const BowLanes& a = ends[0];
    const BowLanes& b = ends[1];
    const V3 line = b.later - a.later;
    const F perLine = all(1) / (dot(line, line) + all(1e-12F));
    F slack = all(0);
    for (const Chain::Group& group : chain.groups) {
        for (int member = group.first; member < group.first + group.count; ++member) {
            const BowLanes bow = loadBow(bows, chain.groupPoints[member]);
            F stray = bow.slack + all(group.pad);
            if (member != 0 && member != chain.groupPoints.size() - 1) {
                const F along = clampUnit(dot(bow.later - a.later, line) * perLine);
                const V3 later = bow.later - a.later - line * along;
                const V3 earlier = bow.earlier - a.earlier - (b.earlier - a.earlier) * along;
                stray = stray + root(most(dot(later, later), dot(earlier, earlier))) +
                        length(bow.bend - a.bend - (b.bend - a.bend) * along);
            }
            // A NaN is kept.
            slack = most(slack, stray) + slack * all(0);
        }
    }
    constexpr int kStride = sizeof(BowCapsule) / sizeof(float);
    for (std::size_t end = 0; end < 2; ++end) {
        const auto& [later, earlier, bend, own] = ends[end];
        Bow& bow = (*capsules)[end];
        scatter4({later.x, later.y, later.z, slack}, &bow.later.x, kStride);
        scatter4({earlier.x, earlier.y, earlier.z, bend.x}, &bow.earlier.x, kStride);
        scatter4({bend.y, bend.z, all(0), all(0)}, &bow.bend.y, kStride);
    }
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
