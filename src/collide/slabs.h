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

    [[nodiscard]] Box bounds() const {
        Vec3 centre;
        Vec3 size;
        for (const auto& [n, middle, half] : slabs) {
            centre = centre + n * middle;
            size = size + Vec3{std::fabs(n.x), std::fabs(n.y), std::fabs(n.z)} * half;
        }
        return {centre - size, centre + size};
    }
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

struct SlabKernels {
    /// One box against `count` capsules, whose rows are `stride` floats long, a multiple of
    /// kMostLanes. Returns a bit for each that may enter it.
    std::uint64_t (*oneBox)(const Slabs& box, const float* capsules, int stride, int count);
    /// A box for each lane, against that lane of `count` capsules, whose rows are one vector long.
    void (*manyBoxes)(const Slabs* boxes, int lanes, const float* capsules, int count,
                      std::uint64_t* entering);
};

SlabKernels slabKernels(Simd path);

}  // namespace riposte::detail
