// Where the containers of a running world get their room.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>

#include "riposte/host.h"

namespace riposte::detail {

class Memory;

/// It stands just before a ThinList's items.
struct ListHead {
    Memory* memory;
    int size = 0;
    int capacity = 0;
};

/// The host's allocator. It remembers a failure, so that a long job need only ask once at its end.
class Memory {
public:
    /// Only blocks whose sizes are multiples of this are kept for reuse.
    static constexpr std::size_t kGrain = 16;

    Memory() = default;
    /// None: malloc.
    explicit Memory(Allocator* from) : allocator(from) {}
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;
    ~Memory();

    /// It uses a spare of that size before it asks the host. So there are never more blocks of a
    /// size than were once in use together, however each is got and given up.
    void* allocate(std::size_t bytes) {
        grew = true;
        return borrow(bytes);
    }
    void release(void* block, std::size_t bytes) const {
        if (!allocator) {
            std::free(block);
        } else if (block) {
            allocator->release(block, bytes);
        }
    }

    /// As those two, but a small block that comes back is kept for the next who needs its size. So
    /// a crowd holds only what its busiest moment took, and the last one back is still in the
    /// cache.
    void* borrow(std::size_t bytes);
    void giveBack(void* block, std::size_t bytes);
    [[nodiscard]] bool hasSpare(std::size_t bytes) const {
        return isKept(bytes) && spares_[bytes / kGrain];
    }

    Allocator* allocator = nullptr;
    bool failed = false;
    bool grew = false;       ///< For its owner to clear.
    ListHead noItems{this};  ///< Of every list that has no block. It is never written.

private:
    static constexpr std::size_t kLargestKept = 8192;

    static bool isKept(std::size_t bytes) { return bytes <= kLargestKept && bytes % kGrain == 0; }

    void* askHost(std::size_t bytes);

    struct Spare {
        Spare* next;
    };

    std::array<Spare*, kLargestKept / kGrain + 1> spares_{};  ///< By size in grains.
};

}  // namespace riposte::detail
