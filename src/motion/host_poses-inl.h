// Kernels for a host's poses: checking them, and bounding the hurtboxes' way from one to the next.
#if defined(RIPOSTE_HOST_POSES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_HOST_POSES_INL_H
#undef RIPOSTE_HOST_POSES_INL_H
#else
#define RIPOSTE_HOST_POSES_INL_H
#endif

#include "motion/chord_poser-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {

/// Whether `kLanes` neighbouring bones are sound, with a unit rotation and a scale of 1.
HWY_INLINE Mask arePlain(const Sources& bones) {
    const V4 q = gather4(bones, 0);
    const V3 shift = loadTranslation(bones, 0);
    const V3 growth = loadScale(bones, 0) - all(Vec3{1, 1, 1});
    // Comparisons with NaN are false.
    return hn::And(
        hn::And(hn::Abs(dot(q, q) - all(1)) < all(kUnitSlack), dot(growth, growth) < all(1e-10F)),
        dot(shift, shift) < all(kLargestBoneValue * kLargestBoneValue));
}

inline bool isPlainPose(const Transform* bones, int count) {
    if (count < kLanes) {
        return count == 0 ||
               hn::AllTrue(Tag(), arePlain(sourcesOf(bones, count,
                                                     [](const Transform& bone) { return &bone; })));
    }
    Mask plain = all(0) < all(1);
    for (int next = 0; next < count; next += kLanes) {
        // The last vector overlaps the one before.
        const Transform* first = bones + (next + kLanes <= count ? next : count - kLanes);
        Sources from;
        for (int lane = 0; lane < kLanes; ++lane) from.at[lane] = &first[lane].rotation.x;
        plain = hn::And(plain, arePlain(from));
    }
    return hn::AllTrue(Tag(), plain);
}

inline bool isSoundPose(const Transform* bones, int count) {
    const float* floats = &bones->rotation.x;
    const int size = count * kTransformFloats;
    if (size < kLanes)
        return std::all_of(floats, floats + size,
                           [](float x) { return within(x, kLargestBoneValue); });
    const auto soundAt = [=](int first) HWY_ATTR {
        return hn::Abs(hn::LoadU(Tag(), floats + first)) <= all(kLargestBoneValue);
    };
    Mask sound = soundAt(size - kLanes);
    for (int first = 0; first < size - kLanes; first += kLanes)
        sound = hn::And(sound, soundAt(first));
    return hn::AllTrue(Tag(), sound);
}

/// A point leaves its chord by at most an eighth of its second derivative.
HWY_INLINE F sagOf(F second, V3 point, F offUnit) {
    return second * all(0.125F) + slackOf(point, offUnit);
}

inline void boundPoses(const Chain& chain, PoseFormat format, const PosePair* jobs, int count,
                       PoseBounds* bounds) {
    ChordPoser<1> poser{JobLanes(jobs, count), format.layout};
    F bottom = all(chain.frameBounds.bottom), top = all(chain.frameBounds.top);
    F radius = all(chain.frameBounds.radius);
    F second = all(0);
    for (const Chain::Link& link : chain.links) {
        const auto& bone = poser.pose(link);
        if (link.pad < 0) continue;
        const V3 p = bone.origin[0] * all(format.boneScale);
        radius = most(radius, root(p.x * p.x + p.z * p.z) + all(link.pad));
        bottom = least(bottom, p.y - all(link.pad));
        top = most(top, p.y + all(link.pad));
        second = most(second, bone.derivative);
    }
    float rows[4 * kLanes];
    store(V3{radius, bottom, top}, rows);
    const F offUnit = all(kUnitSlack * static_cast<float>(chain.links.size()));
    store(sagOf(second * all(format.boneScale), {radius, bottom, top}, offUnit), rows + 3 * kLanes);
    for (int i = 0; i < count; ++i)
        bounds[i] = {{rows[i], rows[kLanes + i], rows[2 * kLanes + i]}, rows[3 * kLanes + i]};
}

inline void findChords(const Chain& chain, PoseFormat format, std::span<const PosePair> jobs,
                       float* rows) {
    const int count = std::min(static_cast<int>(jobs.size()), kLanes);
    PoseFetcher fetcher(chain, format.layout, jobs.subspan(static_cast<std::size_t>(count)));
    const auto rowsOf = [rows](int point) { return rows + point * kChordRows * kLanes; };
    const auto write = [&](int point, V3 later, V3 earlier, F sag, F bulge) HWY_ATTR {
        store(later, rowsOf(point));
        store(earlier, rowsOf(point) + 3 * kLanes);
        store(sag, rowsOf(point) + 6 * kLanes);
        store(bulge, rowsOf(point) + 7 * kLanes);
    };
    int next = 0;
    for (; next < chain.framePointsEnd; ++next) {
        const V3 offset = all(chain.points[chain.pointOrder[next]].anchor.offset);
        write(chain.pointOrder[next], offset, offset, all(0), all(0));
    }
    ChordPoser<2> poser{JobLanes(jobs.data(), count), format.layout};
    for (const Chain::Link& link : chain.links) {
        fetcher.fetchForLink();
        const auto& bone = poser.pose(link);
        for (; next < link.pointsEnd; ++next) {
            const int point = chain.pointOrder[next];
            V3 at[2];
            const F second =
                poser.locate(bone, format.boneScale, chain.points[point].anchor.offset, at);
            write(point, at[0], at[1], sagOf(second, at[0], poser.offUnit()), second * all(0.125F));
        }
    }
    for (; next < chain.pointOrder.size(); ++next) {
        const Chain::Point& point = chain.points[chain.pointOrder[next]];
        const float* from = rowsOf(point.from);
        const float* to = rowsOf(point.to);
        const V3 later = loadV3(to), earlier = loadV3(to + 3 * kLanes);
        const V3 line = later - loadV3(from);
        const F sag = hn::LoadU(Tag(), to + 6 * kLanes);
        const F moves = length(earlier - loadV3(from + 3 * kLanes) - line) + sag +
                        hn::LoadU(Tag(), from + 6 * kLanes);
        const Extension extension(line, moves, point.extra);
        write(chain.pointOrder[next], later + extension.offset, earlier + extension.offset,
              sag + extension.slack, hn::LoadU(Tag(), to + 7 * kLanes));
    }
}

inline std::uint64_t findStrays(const Chain& chain, const float* chords, const Box* const* boxes,
                                int count, float slack) {
    V3 low = all(Box{}.lo), high = all(Box{}.hi);
    V3 sizes = all(Vec3{});
    for (const Chain::Group& group : chain.groups) {
        for (int i = 0; i < group.count; ++i) {
            const float* rows = chords + chain.groupPoints[group.first + i] * kChordRows * kLanes;
            const V3 pad = all(Vec3{group.pad, group.pad, group.pad});
            low = least(low, loadV3(rows) - pad);
            high = most(high, loadV3(rows) + pad);
            sizes = sizes + magnitudes(loadV3(rows + 3 * kLanes));
            sizes.x = sizes.x + hn::LoadU(Tag(), rows + 6 * kLanes);
        }
    }
    const Sources given = JobLanes(boxes, count).each([](const Box* box) { return box; });
    const V3 out = most(firstThree(gather4(given, 0)) - low, high - lastThree(gather4(given, 2)));
    // Comparisons with NaN are false.
    const Mask fits = hn::And(most(most(out.x, out.y), out.z) <= all(slack),
                              sizes.x + sizes.y + sizes.z <= all(kLargestBoneValue));
    return ~bitsOf(fits) & ((std::uint64_t{1} << count) - 1);
}

inline void thickenChords(const Chain& chain, const float* chords, float* capsules) {
    for (const Chain::Group& group : chain.groups) {
        F stray = all(group.count > 2 ? kInfinity : 0);
        for (int end = 0; end < 2; ++end) {
            const float* rows = chords + chain.groupPoints[group.first + end * (group.count - 1)] *
                                             kChordRows * kLanes;
            const V3 later = loadV3(rows);
            const V3 half = (loadV3(rows + 3 * kLanes) - later) * all(0.5F);
            store(later + half, capsules + 3 * end * kLanes);
            stray = most(stray, length(half) + hn::LoadU(Tag(), rows + 6 * kLanes));
        }
        store(stray + all(group.pad), capsules + 6 * kLanes);
        capsules += 7 * kLanes;
    }
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
