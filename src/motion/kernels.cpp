#include "motion/kernels.h"

#include "math/simd_targets.h"

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/kernels.cpp"
#include <hwy/foreach_target.h>

#include "motion/fit_paths-inl.h"
#include "motion/host_blades-inl.h"
#include "motion/host_poses-inl.h"
#include "motion/place_curves-inl.h"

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

}  // namespace

MotionKernels motionKernelsHere() {
    return {kLanes,       fitPaths,    fitPathsOfKind<PathKind::rigid>,
            placeCurves,  isPlainPose, isSoundPose,
            boundPoses,   findBows,    padBows,
            wrapBows,     findChords,  findStrays,
            thickenChords};
}

}  // namespace riposte::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte::detail {

MotionKernels motionKernels(Simd path) {
    return RIPOSTE_SIMD_VERSIONS(motionKernelsHere)[static_cast<std::size_t>(path)]();
}

}  // namespace riposte::detail
#endif
