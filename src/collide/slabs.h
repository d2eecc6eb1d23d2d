// A quick test that can only say no: whether capsules may enter a box that lies along a swing.
#pragma once

#include <array>
#include <cstdint>

#include "math/simd.h"
#include "math/vector.h"

namespace riposte::detail {

/// The space between three pairs of planes.
struct Slabs {
    struct Slab {
        Vec3 normal;   ///< Unit length, and at right angles to the other two.
        float middle;  ///< Along it.
        float half;
    };
    std::array<Slab, 3> slabs;
    float spare = 0;  ///< So that it is read four floats at a time.

    /// Wraps a box around points.
    class Fitter;
};

class Slabs::Fitter {
public:
    /// The first axis is `along`, and the second as near to `across` as can be.
    Fitter(Vec3 along, Vec3 across) {
        const Vec3 u = unitOr(along, unitOr(across, {1, 0, 0}));
        Vec3 w = cross(u, across);
        if (dot(w, w) < 1e-6F) w = cross(u, std::fabs(u.y) < 0.7F ? Vec3{0, 1, 0} : Vec3{1, 0, 0});
        const Vec3 v = unitOr(cross(w, u), {});
        axes_ = {u, v, cross(u, v)};
    }
    void add(Vec3 point, float pad) {
        const Vec3 local{dot(point, axes_[0]), dot(point, axes_[1]), dot(point, axes_[2])};
        box_.add(Box{local, local}.grown(pad));
    }
    [[nodiscard]] Slabs result() const {
        const Vec3 middle = box_.centre();
        const Vec3 half = box_.hi - middle;
        return {{{{axes_[0], middle.x, half.x},
                  {axes_[1], middle.y, half.y},
                  {axes_[2], middle.z, half.z}}}};
    }

private:
    std::array<Vec3, 3> axes_;
    Box box_;
};

/// Capsules as rows of floats: x, y and z of one end, of the other, and the radius.
inline constexpr int kCapsuleRows = 7;

/// How an upright body stands and moves over a stretch of time. It is read four floats at a time.
struct Stance {
    Vec3 velocity;
    float slack = 0;   ///< Metres by which it may be off that straight line.
    float yaw = 0;     ///< Radians, within a few turns of 0.
    float spread = 0;  ///< Radians by which it may be off that.
    float scale = 1;
    float radius = 0;  ///< Metres from its upright axis that hold its capsules.
    Box box;           ///< Holds them too, in its own frame and before its scale.
};

/// A box in a body's frame.
struct CarriedBox {
    const Slabs* box;
    const Stance* stance;
};

/// A Box, as a kernel writes it.
struct Extent {
    Box box;
    std::array<float, 2> spare;
};

/// A box along the world's axes, and a body that it may enter.
struct BoxAndBody {
    Vec3 offset;  ///< From the box's origin to the body, half way through the stretch.
    int owner;    ///< The caller's own.
    const Slabs* box;
    const Stance* stance;
};

/// Each writes whole vectors, so its results need room for kMostLanes more than were asked for.
/// `halfSeconds` is half of the stretch of time.
struct SlabKernels {
    /// A box for each lane, around that lane of `count` bows, whose rows are one vector long. It
    /// lies along the line from the first bow to the last.
    void (*fitBoxes)(const float* bows, int count, Slabs* boxes);
    /// What each box can fill as its body moves: along the world's axes, from where the body is
    /// half way through the stretch.
    void (*carry)(const CarriedBox* boxes, int count, float halfSeconds, Slabs* carried,
                  Extent* extents);
    /// Lists the pairs whose box may enter Stance::box, with what each of those can fill in its
    /// body's frame, and returns how many they are.
    int (*approach)(const BoxAndBody* pairs, int count, float halfSeconds, Slabs* seen,
                    int* entering);
    /// One box against `count` capsules, whose rows are `stride` floats long, a multiple of
    /// kMostLanes. Returns a bit for each that may enter it.
    std::uint64_t (*oneBox)(const Slabs& box, const float* capsules, int stride, int count);
    /// A box for each lane, against that lane of `count` capsules, whose rows are one vector long.
    /// Returns a bit for each lane that any may enter.
    std::uint64_t (*manyBoxes)(const Slabs* const* boxes, int lanes, const float* capsules,
                               int count, std::uint64_t* entering);
};

SlabKernels slabKernels(Simd path);

}  // namespace riposte::detail
