// The host's callbacks as the core's interfaces.
#pragma once

#include <atomic>

#include "arguments.h"

namespace riposte::c {

// The core is built without exceptions, so none may pass through it. A callback that throws counts
// as having failed or found nothing, and the call around it then reports that.
struct Mishap {
    std::atomic<bool> threw;

    template <class Callback>
    void run(Callback callback) noexcept {
        try {
            callback();
        } catch (...) {
            threw = true;
        }
    }
};

class HostAllocator final : public Allocator {
public:
    /// Null is malloc.
    HostAllocator(const rp_allocator* host, Mishap& mishap);
    void* allocate(std::size_t bytes) override;
    void release(void* block, std::size_t bytes) override;

private:
    rp_allocator host_;
    Mishap& mishap_;
};

class HostJobs final : public JobSystem {
public:
    HostJobs(const rp_job_system& host, Mishap& mishap);
    [[nodiscard]] int threads() const override { return host_.threads; }
    void run(int count, Job job, void* context) override;

private:
    rp_job_system host_;
    Mishap& mishap_;
};

class HostPhysics final : public HostLevel {
public:
    HostPhysics(const rp_level& host, Mishap& mishap);
    std::optional<LevelHit> castRay(Position from, Position to) override;
    std::optional<LevelHit> castCapsule(Position a, Position b, float radius, Vec3 travel) override;

private:
    template <class Cast>
    std::optional<LevelHit> answer(Cast cast);

    rp_level host_;
    Mishap& mishap_;
};

}  // namespace riposte::c
