#include "motion/kernels.h"

#include <cstring>

#include "math/simd_targets.h"

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/kernels.cpp"
#include <hwy/foreach_target.h>

#include "motion/fit_paths-inl.h"

HWY_BEFORE_NAMESPACE();
namespace riposte::detail::HWY_NAMESPACE {
namespace {

template <PathKind kKind>
HWY_NOINLINE void fitPathsOfKind(const Chain& chain, const PathJob* jobs, int count, float* rows) {
    PathFitter<kKind>(chain, jobs, count, rows).run();
}

void fitPaths(const Chain& chain, PathKind kind, const PathJob* jobs, int count, float* rows) {
    switch (kind) {
        case PathKind::rigid: fitPathsOfKind<PathKind::rigid>(chain, jobs, count, rows); break;
        case PathKind::scaled: fitPathsOfKind<PathKind::scaled>(chain, jobs, count, rows); break;
        case PathKind::general: fitPathsOfKind<PathKind::general>(chain, jobs, count, rows); break;
    }
}

/// A bone in the new pose, with the same kind of bounds as PathFitter keeps.
struct PosedBone {
    Matrix axes;
    V3 origin;
    F rate, growth;
    F second;  ///< Bounds the second derivative of `origin` since the previous pose.
};

template <bool kScaled>
HWY_INLINE void poseBone(const Chain::Link& link, const Sources& previous, const Sources& pose,
                         const PosedBone& parent, PosedBone& bone) {
    const int at = link.bone * kTransformFloats;
    const V3 was = loadTranslation(previous, at), shift = loadTranslation(pose, at);
    const F size = root(most(dot(was, was), dot(shift, shift)));
    bone.origin = parent.origin + parent.axes * shift;
    bone.second = parent.second +
                  parent.growth * parent.rate * (parent.rate * size + all(2) * length(shift - was));
    if (!link.turns) return;

    const V4 before = gather4(previous, at), turn = gather4(pose, at);
    const F along = dot(before, turn);
    const F sinSquared = all(1) - along * along / (dot(before, before) * dot(turn, turn));
    // Twice asin(s) is at most 2s + (pi - 2)s³.
    const F sine = root(most(sinSquared, all(0)));
    bone.rate = parent.rate + sine * (all(2) + all(1.1416F) * sinSquared);
    bone.axes = parent.axes * toMatrix(turn);
    bone.growth = parent.growth;
    if constexpr (kScaled) {
        const V3 oldScale = loadScale(previous, at), scale = loadScale(pose, at);
        const F largest = most(largestPart(oldScale), largestPart(scale));
        bone.axes = {bone.axes.x * scale.x, bone.axes.y * scale.y, bone.axes.z * scale.z};
        bone.rate = bone.rate + largestPart(scale - oldScale) / largest;
        bone.growth = bone.growth * largest;
    }
}

template <bool kScaled>
HWY_NOINLINE void boundPosesOfKind(const Chain& chain, float boneScale, const BoundsJob* jobs,
                                   int count) {
    const Sources previous = sourcesOf(jobs, count, [](const BoundsJob& j) { return j.previous; });
    const Sources pose = sourcesOf(jobs, count, [](const BoundsJob& j) { return j.pose; });
    const PosedBone model{
        {all(Vec3{boneScale, 0, 0}), all(Vec3{0, boneScale, 0}), all(Vec3{0, 0, boneScale})},
        all(Vec3{}),
        all(0),
        all(boneScale),
        all(0)};
    PosedBone slots[kMatrixSlots];
    F radius = all(chain.frameBounds.radius);
    F bottom = all(chain.frameBounds.bottom);
    F top = all(chain.frameBounds.top);
    F second = all(0);
    for (const Chain::Link& link : chain.links) {
        PosedBone& bone = slots[link.slot];
        poseBone<kScaled>(link, previous, pose,
                          link.parentSlot == kNone ? model : slots[link.parentSlot], bone);
        if (link.pad < 0) continue;
        const V3 p = bone.origin;
        radius = most(radius, root(p.x * p.x + p.z * p.z) + all(link.pad));
        bottom = least(bottom, p.y - all(link.pad));
        top = most(top, p.y + all(link.pad));
        second = most(second, bone.second);
    }
    float rows[4 * kLanes];
    store(V3{radius, bottom, top}, rows);
    store(second * all(0.125F), rows + 3 * kLanes);
    for (int i = 0; i < count; ++i) {
        *jobs[i].bounds = {rows[i], rows[kLanes + i], rows[2 * kLanes + i]};
        *jobs[i].sag = rows[3 * kLanes + i];
    }
}

void boundPoses(const Chain& chain, bool scaled, float boneScale, const BoundsJob* jobs,
                int count) {
    (scaled ? boundPosesOfKind<true> : boundPosesOfKind<false>)(chain, boneScale, jobs, count);
}

bool copyRigidPose(const Transform* bones, const int* which, int count, Transform* pose) {
    for (int i = 0; i < count; ++i) std::memcpy(pose + i, bones + which[i], sizeof(Transform));
    Mask sound = all(0) == all(0);
    for (int first = 0; first < count; first += kLanes) {
        const Sources from =
            sourcesOf(which + first, count - first, [bones](int bone) { return bones + bone; });
        const V4 q = gather4(from, 0);
        const V3 shift = loadTranslation(from, 0);
        const V3 growth = loadScale(from, 0) - all(Vec3{1, 1, 1});
        // Comparisons with NaN are false.
        sound = hn::And(hn::And(sound, hn::Abs(dot(q, q) - all(1)) < all(0.5F)),
                        hn::And(dot(shift, shift) < all(kLargestBoneValue * kLargestBoneValue),
                                dot(growth, growth) < all(1e-10F)));
    }
    return hn::AllTrue(Tag(), sound);
}

}  // namespace

MotionKernels motionKernelsHere() { return {kLanes, fitPaths, boundPoses, copyRigidPose}; }

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte::detail {

MotionKernels motionKernels(Simd path) {
    return RIPOSTE_SIMD_VERSIONS(motionKernelsHere)[static_cast<std::size_t>(path)]();
}

}  // namespace riposte::detail
#endif
