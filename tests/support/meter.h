#pragma once

#include <cstdlib>

#include "riposte/host.h"

namespace riposte::support {

/// Counts what a world takes.
struct Meter : Allocator {
    void* allocate(std::size_t bytes) override {
        ++allocations;
        held += bytes;
        return std::malloc(bytes);
    }
    void release(void* block, std::size_t bytes) override {
        held -= bytes;
        std::free(block);
    }

    long allocations = 0;
    std::size_t held = 0;
};

}  // namespace riposte::support
