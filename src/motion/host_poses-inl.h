// Kernels for a host's poses: checking them, and bounding the way from one to the next without
// fitting curves to it. They bound the second derivative as fit_paths-inl.h does the fourth.
#if defined(RIPOSTE_HOST_POSES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_HOST_POSES_INL_H
#undef RIPOSTE_HOST_POSES_INL_H
#else
#define RIPOSTE_HOST_POSES_INL_H
#endif

#include "motion/bone_lanes-inl.h"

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

/// These two need unit quaternions.
HWY_INLINE V3 rotate(V4 q, V3 v) {
    const V3 half = cross(firstThree(q), v);
    const V3 twice = half + half;
    return v + twice * q.w + cross(firstThree(q), twice);
}
HWY_INLINE V4 multiply(V4 a, V4 b) {
    const V3 v = firstThree(b) * a.w + firstThree(a) * b.w + cross(firstThree(a), firstThree(b));
    return {v.x, v.y, v.z, a.w * b.w - dot(firstThree(a), firstThree(b))};
}

/// At least the angle in radians between two rotations whose squared lengths are within `off` of 1:
/// twice asin(s) is at most 2s + (pi - 2)s³.
HWY_INLINE F turnBetween(V4 a, V4 b, F off) {
    const F along = dot(a, b);
    const F sinSquared = most(all(1 + kUnitSlack) + all(2.1F) * off - along * along, all(0));
    return root(sinSquared) * (all(2) + all(1.1416F) * sinSquared);
}

/// Poses a chain of unscaled bones at the later of two poses, or at both, in the poses' own units.
template <int kPoses>
class ChordPoser {
public:
    struct Bone {
        V4 rotation[kPoses];  ///< The later pose's first.
        V3 origin[kPoses];
        F rate;
        F second;  ///< Bounds the second derivative of `origin` on the way between the poses.
    };

    HWY_INLINE explicit ChordPoser(const JobLanes<PosePair>& jobs)
        : poses_{jobs.each([](const PosePair& j) { return j.to; }),
                 jobs.each([](const PosePair& j) { return j.from; })} {}

    HWY_INLINE const Bone& pose(const Chain::Link& link) {
        const int at = link.bone * kTransformFloats;
        Bone& bone = slots_[link.slot];
        if (!link.turns) {
            place(link, {loadTranslation(poses_[0], at), loadTranslation(poses_[1], at)}, bone);
            return bone;
        }
        const V8 later = gather8(poses_[0], at), earlier = gather8(poses_[1], at);
        place(link, {firstThree(later.second), firstThree(earlier.second)}, bone);
        const V4 turn[2] = {later.first, earlier.first};
        F off = all(kUnitSlack);
        if constexpr (kPoses == 2) {
            off = hn::Abs(dot(turn[0], turn[0]) - all(1)) + hn::Abs(dot(turn[1], turn[1]) - all(1));
            offUnit_ = offUnit_ + off;
        }
        if (link.parentSlot == kNone) {
            for (int i = 0; i < kPoses; ++i) bone.rotation[i] = turn[i];
            bone.rate = turnBetween(turn[0], turn[1], off);
        } else {
            const Bone& parent = slots_[link.parentSlot];
            for (int i = 0; i < kPoses; ++i)
                bone.rotation[i] = multiply(parent.rotation[i], turn[i]);
            bone.rate = parent.rate + turnBetween(turn[0], turn[1], off);
        }
        return bone;
    }

    /// With both poses: the sum so far of how far squared lengths of quaternions are from 1.
    HWY_INLINE F offUnit() const { return offUnit_; }

private:
    HWY_INLINE void place(const Chain::Link& link, const V3 (&shift)[2], Bone& bone) const {
        if (link.parentSlot == kNone) {
            for (int i = 0; i < kPoses; ++i) bone.origin[i] = shift[i];
            bone.second = all(0);
            return;
        }
        const Bone& parent = slots_[link.parentSlot];
        for (int i = 0; i < kPoses; ++i)
            bone.origin[i] = parent.origin[i] + rotate(parent.rotation[i], shift[i]);
        const V3 change = shift[0] - shift[1];
        const F slide = hn::Abs(change.x) + hn::Abs(change.y) + hn::Abs(change.z);
        bone.second = parent.second +
                      parent.rate * (parent.rate * (length(shift[0]) + slide) + slide + slide);
    }

    F offUnit_ = all(0);
    Sources poses_[2];
    Bone slots_[kMatrixSlots];
};

/// A point leaves its chord by at most an eighth of its second derivative. The rest is for
/// quaternions that are a little off unit length: each bone adds that much of the reach so far.
HWY_INLINE F sagOf(F second, V3 point, F offUnit) {
    const F reach = hn::Abs(point.x) + hn::Abs(point.y) + hn::Abs(point.z) + all(1);
    return second * all(0.125F) + reach * (offUnit + offUnit + all(kUnitSlack));
}

inline void boundPoses(const Chain& chain, float boneScale, const PosePair* jobs, int count,
                       PoseBounds* bounds) {
    ChordPoser<1> poser{JobLanes(jobs, count)};
    F bottom = all(chain.frameBounds.bottom), top = all(chain.frameBounds.top);
    F radius = all(chain.frameBounds.radius);
    F second = all(0);
    for (const Chain::Link& link : chain.links) {
        const auto& bone = poser.pose(link);
        if (link.pad < 0) continue;
        const V3 p = bone.origin[0] * all(boneScale);
        radius = most(radius, root(p.x * p.x + p.z * p.z) + all(link.pad));
        bottom = least(bottom, p.y - all(link.pad));
        top = most(top, p.y + all(link.pad));
        second = most(second, bone.second);
    }
    float rows[4 * kLanes];
    store(V3{radius, bottom, top}, rows);
    const F offUnit = all(kUnitSlack * static_cast<float>(chain.links.size()));
    store(sagOf(second * all(boneScale), {radius, bottom, top}, offUnit), rows + 3 * kLanes);
    for (int i = 0; i < count; ++i)
        bounds[i] = {{rows[i], rows[kLanes + i], rows[2 * kLanes + i]}, rows[3 * kLanes + i]};
}

inline void findChords(const Chain& chain, float boneScale, std::span<const PosePair> jobs,
                       float* rows) {
    const int count = std::min(static_cast<int>(jobs.size()), kLanes);
    const std::span upcoming = jobs.subspan(static_cast<std::size_t>(count));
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
    ChordPoser<2> poser{JobLanes(jobs.data(), count)};
    std::size_t fetched = 0;
    for (const Chain::Link& link : chain.links) {
        // A line at a time, so that the waiting overlaps the arithmetic.
        for (;
             fetched < sizeof(Transform) * static_cast<std::size_t>(link.bone + 1) + kCacheLine / 2;
             fetched += kCacheLine) {
            for (const PosePair& job : upcoming) {
                prefetchLine(reinterpret_cast<const char*>(job.from) + fetched);
                prefetchLine(reinterpret_cast<const char*>(job.to) + fetched);
            }
        }
        const auto& bone = poser.pose(link);
        for (; next < link.pointsEnd; ++next) {
            const int point = chain.pointOrder[next];
            const Vec3 offset = chain.points[point].anchor.offset;
            V3 at[2] = {bone.origin[0] * all(boneScale), bone.origin[1] * all(boneScale)};
            F second = bone.second * all(boneScale);
            if (offset != Vec3{}) {
                for (int i = 0; i < 2; ++i) at[i] = at[i] + rotate(bone.rotation[i], all(offset));
                second = second + bone.rate * bone.rate * length(all(offset));
            }
            write(point, at[0], at[1], sagOf(second, at[0], poser.offUnit()), second * all(0.125F));
        }
    }
    for (; next < chain.pointOrder.size(); ++next) {
        // An extension is taken to keep its later direction, and its turning is added to its sag.
        const Chain::Point& point = chain.points[chain.pointOrder[next]];
        const float* from = rowsOf(point.from);
        const float* to = rowsOf(point.to);
        const V3 later = loadV3(to), earlier = loadV3(to + 3 * kLanes);
        const V3 line = later - loadV3(from);
        const F sag = hn::LoadU(Tag(), to + 6 * kLanes);
        const F moves = length(earlier - loadV3(from + 3 * kLanes) - line) + sag +
                        hn::LoadU(Tag(), from + 6 * kLanes);
        const F perLength = all(1) / most(length(line), all(1e-6F));
        const V3 extra = line * (perLength * all(point.extra));
        write(chain.pointOrder[next], later + extra, earlier + extra,
              sag + hn::Abs(all(2 * point.extra)) * least(moves * perLength, all(1)),
              hn::LoadU(Tag(), to + 7 * kLanes));
    }
}

inline void padChords(const Chain& chain, const float* chords, float* capsules) {
    for (const Chain::Group& group : chain.groups) {
        for (int i = 0; i < group.count; ++i, capsules += 7 * kLanes) {
            const float* rows = chords + chain.groupPoints[group.first + i] * kChordRows * kLanes;
            store(loadV3(rows), capsules);
            store(loadV3(rows + 3 * kLanes), capsules + 3 * kLanes);
            store(hn::LoadU(Tag(), rows + 6 * kLanes) + all(group.pad), capsules + 6 * kLanes);
        }
    }
}

inline void wrapChords(const Chain& chain, const float* chords, ChordCapsule* capsules) {
    const auto rowsOf = [&](int member) {
        return chords + chain.groupPoints[member] * kChordRows * kLanes;
    };
    const auto bulgeOf = [](const float* rows)
                             HWY_ATTR { return hn::LoadU(Tag(), rows + 7 * kLanes); };
    // It runs from the first point to the last, and is as thick as the others need.
    const float* ends[2] = {rowsOf(0), rowsOf(chain.groupPoints.size() - 1)};
    const V3 later = loadV3(ends[0]), earlier = loadV3(ends[0] + 3 * kLanes);
    const V3 laterLine = loadV3(ends[1]) - later;
    const V3 earlierLine = loadV3(ends[1] + 3 * kLanes) - earlier;
    const F perLine = all(1) / (dot(laterLine, laterLine) + all(1e-12F));
    F slack = all(0);
    for (const Chain::Group& group : chain.groups) {
        for (int i = 0; i < group.count; ++i) {
            const float* rows = rowsOf(group.first + i);
            const F along = clampUnit(dot(loadV3(rows) - later, laterLine) * perLine);
            const V3 laterOff = loadV3(rows) - later - laterLine * along;
            const V3 earlierOff = loadV3(rows + 3 * kLanes) - earlier - earlierLine * along;
            const F bulge = bulgeOf(ends[0]) + (bulgeOf(ends[1]) - bulgeOf(ends[0])) * along;
            const F stray = hn::LoadU(Tag(), rows + 6 * kLanes) - least(bulge, bulgeOf(rows)) +
                            root(most(dot(laterOff, laterOff), dot(earlierOff, earlierOff)));
            // A NaN is kept.
            slack = most(slack, stray + all(group.pad)) + slack * all(0);
        }
    }
    constexpr int kStride = sizeof(ChordCapsule) / sizeof(float);
    for (std::size_t end = 0; end < 2; ++end) {
        const V3 to = loadV3(ends[end]), from = loadV3(ends[end] + 3 * kLanes);
        scatter4({to.x, to.y, to.z, slack}, &(*capsules)[end].later.x, kStride);
        scatter4({from.x, from.y, from.z, bulgeOf(ends[end])}, &(*capsules)[end].earlier.x,
                 kStride);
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
