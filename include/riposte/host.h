// What a host may lend to a World. Each must outlive the worlds that use it.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "riposte/math.h"

namespace riposte {

/// Memory for a world. With a JobSystem it is called from the jobs too.
class Allocator {
public:
    virtual ~Allocator() = default;
    /// Aligned for any fundamental type. Null is a failure, which the world reports.
    virtual void* allocate(std::size_t bytes) = 0;
    virtual void release(void* block, std::size_t bytes) = 0;
};

/// Threads for a world's forecasts, walks and sweeps. They change no result.
class JobSystem {
public:
    using Job = void (*)(void* context, int index);
    virtual ~JobSystem() = default;
    /// How many jobs can usefully run at once.
    [[nodiscard]] virtual int threads() const = 0;
    /// Calls job(context, i) for each i below `count`, on any threads, and waits for them all.
    virtual void run(int count, Job job, void* context) = 0;
};

struct LevelHit {
    float fraction = 0;  ///< Of the cast, 0 to 1.
    Position point;      ///< On the level.
    Vec3 normal;         ///< Out of the level.
    /// Copied before the next cast.
    std::string_view surface;
};

/// The host's own physics as the level, called on the stepping thread. It should report the
/// first touch with walls and floors only, never with fighters.
class HostLevel {
public:
    virtual ~HostLevel() = default;
    virtual std::optional<LevelHit> castRay(Position from, Position to) = 0;
    /// Moves the capsule around `a`..`b` by `travel`, without turning it. `a` may equal `b`.
    virtual std::optional<LevelHit> castCapsule(Position a, Position b, float radius,
                                                Vec3 travel) = 0;
};

}  // namespace riposte
