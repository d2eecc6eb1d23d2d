// The two things that a game asks of its physics engine to find melee hits.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "math/vector.h"

namespace riposte::bench {

/// A capsule that moves by `travel` without turning.
struct MovingCapsule {
    Vec3 a;
    Vec3 b;
    float radius = 0;
    Vec3 travel;
};

struct CastHit {
    float fraction = 1;  ///< Of the travel.
    Vec3 point;
    Vec3 normal;
};

class Physics {
public:
    virtual ~Physics() = default;
    /// Once a step. Bodies keep their size, and only those in `moved` have a new place.
    virtual void moveBodies(std::span<const Box> bodies, std::span<const int> moved) = 0;
    /// Appends the bodies that overlap `box`.
    virtual void findBodies(const Box& box, std::vector<int>& found) = 0;
    /// Whether they touch before `hit.fraction`, at the start included. If so, it writes `hit`.
    virtual bool cast(const MovingCapsule& blade, const MovingCapsule& limb, CastHit& hit) = 0;
};

using MakePhysics = std::unique_ptr<Physics> (*)(std::span<const Box> bodies);

std::unique_ptr<Physics> makeBullet(std::span<const Box> bodies);
/// Defined only where RIPOSTE_HAS_JOLT is 1.
std::unique_ptr<Physics> makeJolt(std::span<const Box> bodies);

}  // namespace riposte::bench
