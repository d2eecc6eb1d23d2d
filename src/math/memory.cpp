#include "math/memory.h"

#include <new>

#include "math/prefetch.h"

// So that AddressSanitizer still catches the use of a block that has been given back.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size)
#define ASAN_UNPOISON_MEMORY_REGION(address, size)
#endif

namespace riposte::detail {

Memory::~Memory() {
    for (std::size_t grains = 0; grains < spares_.size(); ++grains) {
        while (spares_[grains]) release(borrow(grains * kGrain), grains * kGrain);
    }
}

void* Memory::askHost(std::size_t bytes) {
    void* block = allocator ? allocator->allocate(bytes) : std::malloc(bytes);
    if (!block) failed = true;
    grew = true;
    return block;
}

void* Memory::borrow(std::size_t bytes) {
    if (!hasSpare(bytes)) return askHost(bytes);
    Spare* spare = spares_[bytes / kGrain];
    ASAN_UNPOISON_MEMORY_REGION(spare, bytes);
    spares_[bytes / kGrain] = spare->next;
    if (spare->next) prefetch(spare->next, bytes);
    return spare;
}

void Memory::giveBack(void* block, std::size_t bytes) {
    if (!isKept(bytes)) {
        release(block, bytes);
        return;
    }
    spares_[bytes / kGrain] = new (block) Spare{spares_[bytes / kGrain]};
    ASAN_POISON_MEMORY_REGION(block, bytes);
}

}  // namespace riposte::detail
