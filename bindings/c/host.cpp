#include "host.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace riposte::c {
namespace {

constexpr rp_allocator kMalloc{nullptr, [](void*, std::size_t bytes) { return std::malloc(bytes); },
                               [](void*, void* block, std::size_t) { std::free(block); }};

constexpr int kJobsInBatch = 64;

}  // namespace

HostAllocator::HostAllocator(const rp_allocator* host, Mishap& mishap)
    : host_(host ? *host : kMalloc), mishap_(mishap) {
    if (!host_.allocate || !host_.release) refuse("an allocator needs both allocate and release");
}

void* HostAllocator::allocate(std::size_t bytes) {
    void* block = nullptr;
    mishap_.run([&] { block = host_.allocate(host_.user, bytes); });
    return block;
}

void HostAllocator::release(void* block, std::size_t bytes) {
    mishap_.run([&] { host_.release(host_.user, block, bytes); });
}

HostJobs::HostJobs(const rp_job_system& host, Mishap& mishap) : host_(host), mishap_(mishap) {
    if (!host.run) refuse("a job system needs run");
    if (host.threads < 1)
        refuse("a job system's threads is " + std::to_string(host.threads) + "; the least is 1");
}

void HostJobs::run(int count, Job job, void* context) {
    // The core reads every job's results, so any that the host did not run is run here.
    struct Batch {
        Job job;
        void* context;
        int first;
        int count;
        std::array<std::atomic<bool>, kJobsInBatch> begun;
    };
    constexpr rp_job runOnce = [](void* pointer, std::int32_t index) {
        Batch& batch = *static_cast<Batch*>(pointer);
        if (index >= 0 && index < batch.count && !batch.begun[index].exchange(true))
            batch.job(batch.context, batch.first + index);
    };
    for (int first = 0; first < count; first += kJobsInBatch) {
        Batch batch{job, context, first, std::min(count - first, kJobsInBatch)};
        mishap_.run([&] { host_.run(host_.user, batch.count, runOnce, &batch); });
        for (int index = 0; index < batch.count; ++index) runOnce(&batch, index);
    }
}

HostPhysics::HostPhysics(const rp_level& host, Mishap& mishap) : host_(host), mishap_(mishap) {
    if (!host.cast_ray || !host.cast_capsule)
        refuse("a level needs both cast_ray and cast_capsule");
}

template <class Cast>
std::optional<LevelHit> HostPhysics::answer(Cast cast) {
    rp_level_hit hit{};
    bool touched = false;
    mishap_.run([&] { touched = cast(&hit) != 0; });
    if (!touched) return std::nullopt;
    return LevelHit{hit.fraction, twin(hit.point), twin(hit.normal),
                    hit.surface ? hit.surface : ""};
}

std::optional<LevelHit> HostPhysics::castRay(Position from, Position to) {
    const std::array ends{twin(from), twin(to)};
    return answer(
        [&](rp_level_hit* hit) { return host_.cast_ray(host_.user, &ends[0], &ends[1], hit); });
}

std::optional<LevelHit> HostPhysics::castCapsule(Position a, Position b, float radius,
                                                 Vec3 travel) {
    const std::array ends{twin(a), twin(b)};
    const rp_vec3 way = twin(travel);
    return answer([&](rp_level_hit* hit) {
        return host_.cast_capsule(host_.user, &ends[0], &ends[1], radius, &way, hit);
    });
}

}  // namespace riposte::c
