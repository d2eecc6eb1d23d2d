// The SIMD kernels that pose bones. One call serves up to `lanes` jobs that share a Chain.
#pragma once

#include "math/chord.h"
#include "math/curve.h"
#include "math/prefetch.h"
#include "math/simd.h"
#include "motion/chain.h"

namespace riposte::detail {

/// One piece of a span. Pairs of numbers are at the piece's start and end.
struct PathJob {
    const void* from;
    const void* to;
    const void* blendFrom;
    const void* blendTo;
    const CubicControls* cubic;
    const CubicControls* blendCubic;
    Layout layout;  ///< The same for all the jobs of a call.
    /// Read four at a time.
    struct Numbers {
        float u0, u1, blendU0, blendU1;
        float weight0, weight1, yaw0, yaw1;  ///< Angles are in radians.
        float pitch0, pitch1, boneScale, actorScale;
        Vec3 travel;  ///< The actor moves by travel s + travelBend s².
        float hasCubic;
        Vec3 travelBend;
        float blendHasCubic;
    } numbers;
};

/// Each is the cheapest kernel that can do its jobs.
enum class PathKind { rigid, scaled, general };

/// The path kernel writes rows of `lanes` floats, in this order.
struct PathRows {
    static constexpr int kError = 0;   ///< Metres: no point strays further from its curve.
    static constexpr int kBounds = 1;  ///< A Box around all the padded groups.
    static constexpr int kBoxRows = 6;
    static constexpr int kCurveRows = 12;  ///< Of a PackedCurve.
    static constexpr int ofGroup(int group) { return kBounds + kBoxRows * (1 + group); }
    static int ofPoint(const Chain& chain, int point) {
        return ofGroup(chain.groups.size()) + kCurveRows * point;
    }
    static int count(const Chain& chain) { return ofPoint(chain, chain.points.size()); }
};

/// One capsule of a piece whose curves were fitted beforehand.
struct ReplayJob {
    const Curve* ends;  ///< Two.
    /// Read four at a time.
    struct Numbers {
        float from, size;  ///< The stretch of the curves to take.
        float yaw, scale;
        Vec3 travel;  ///< As in a PathJob.
        float pad = 0;
        Vec3 travelBend;
        float spare = 0;
    } numbers;
};

/// For each vector of ReplayJobs: a PackedCurve for each end, and a Box around them, padded.
struct ReplayRows {
    static constexpr int kBounds = 2 * PathRows::kCurveRows;
    static constexpr int kCount = kBounds + PathRows::kBoxRows;
};

/// Two poses of a host's, with unit rotations and no scale. Results are at an actor scale of 1.
struct PosePair {
    const void* from;
    const void* to;
};

/// What all the poses of one call share.
struct PoseFormat {
    float boneScale = 1;  ///< Metres to a unit of theirs.
    Layout layout = Layout::whole;
};

struct PoseBounds {
    Cylinder bounds;  ///< Of the padded groups at `to`.
    float sag;        ///< How far a bone can leave the straight line on its way from `from`.
};

/// A point's rows from findChords: where it is at `to`, where at `from`, the most that it can stray
/// from the line between those, and how much of that is a Chord's bulge.
inline constexpr int kChordRows = 8;

/// From one lane of a point's rows, which are `lanes` floats long.
inline Chord chordAt(const float* rows, int lanes, float pad) {
    const auto row = [=](int index) { return rows[index * lanes]; };
    return {{row(0), row(1), row(2)}, row(6) - row(7) + pad, {row(3), row(4), row(5)}, row(7)};
}

/// Writes rows for each point of the chain, for a vector of the jobs. Any after those are brought
/// into the cache. Their rotations need only be near unit length, and their scales are not read.
using PoseKernel = void (*)(const Chain& chain, PoseFormat format, std::span<const PosePair> jobs,
                            float* rows);

struct MotionKernels {
    int lanes;
    void (*fitPaths)(const Chain& chain, PathKind kind, const PathJob* jobs, int count,
                     float* rows);
    /// What fitPaths calls for PathKind::rigid.
    void (*fitRigidPaths)(const Chain& chain, const PathJob* jobs, int count, float* rows);
    /// For any number of jobs.
    void (*placeCurves)(const ReplayJob* jobs, int count, float* rows);
    /// Whether every bone has a unit rotation, a sound translation and a scale of 1.
    bool (*isPlainPose)(const Transform* bones, int count);
    /// Whether no number in it is NaN or past kLargestBoneValue.
    bool (*isSoundPose)(const Transform* bones, int count);
    void (*boundPoses)(const Chain& chain, PoseFormat format, const PosePair* jobs, int count,
                       PoseBounds* bounds);
    PoseKernel findBows;
    /// For each of Chain::groupPoints, its padded bow over a part of its way. `from` and `to` are
    /// a row each, from 0 to 1.
    void (*padBows)(const Chain& chain, const float* bows, const float* from, const float* to,
                    float* padded);
    /// For each lane, one capsule that holds all the padded groups at every instant.
    void (*wrapBows)(const Chain& chain, const float* bows, BowCapsule* capsules);
    PoseKernel findChords;
    /// A bit for each of `count` lanes whose padded groups leave its box at `to` by over `slack`,
    /// or have a number that is NaN or huge.
    std::uint64_t (*findStrays)(const Chain& chain, const float* chords, const Box* const* boxes,
                                int count, float slack);
    /// For each group, a capsule that stands still and holds it all the way, as collide/slabs.h
    /// lays capsules out. A group that is no capsule gets an infinite one.
    void (*thickenChords)(const Chain& chain, const float* chords, float* capsules);
};

MotionKernels motionKernels(Simd path);

/// How far from 1 the squared length of a unit quaternion may be.
inline constexpr float kUnitSlack = 4e-6F;

/// The largest translation or scale of a host's bone.
inline constexpr float kLargestBoneValue = 1e6F;

}  // namespace riposte::detail
