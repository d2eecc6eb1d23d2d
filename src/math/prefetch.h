// Asking for memory before it is read. Between two steps the rest of a game's frame drives a world
// out of the cache, and waiting for each line in turn costs more than all the arithmetic.
#pragma once

#include "math/array.h"
#include "math/thin_list.h"

namespace riposte::detail {

inline constexpr std::size_t kCacheLine = 64;

inline void prefetchLine([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    // GCC takes a function that only prefetches for one with no effect, and drops calls to it.
    __asm__ volatile("");
#endif
}

inline void prefetch(const void* start, std::size_t bytes) {
    const char* first = static_cast<const char*>(start);
    for (std::size_t at = 0; at < bytes; at += kCacheLine) prefetchLine(first + at);
    if (bytes > 0) prefetchLine(first + bytes - 1);
}

/// For each of a row of items in turn: the next one's turn brings this one's last line.
template <class T>
void prefetchRun(const T& item) {
    for (std::size_t at = 0; at < sizeof(T); at += kCacheLine)
        prefetchLine(reinterpret_cast<const char*>(&item) + at);
}

/// The last `count` items, which are the ones in use.
template <class T>
void prefetchEnd(const Array<T>& items, int count) {
    const int first = std::max(items.size() - count, 0);
    prefetch(items.data() + first, sizeof(T) * static_cast<std::size_t>(items.size() - first));
}

template <class T>
void prefetchFirst(const ThinList<T>& items, std::size_t count) {
    prefetch(items.block(), sizeof(ListHead) + sizeof(T) * count);
}

/// Where the next item will go. A write that must wait for its line holds up those after it.
template <class T>
void prefetchRoom(const Array<T>& items) {
    prefetch(items.end(), items.room() > 0 ? sizeof(T) : 0);
}

/// Calls act(i) for each i below `count`. Some turns before, it calls askNear(i), and as many
/// before that askFar(i), which asks for what askNear reads.
template <class Far, class Near, class Act>
void forEachAhead(int count, int turns, Far askFar, Near askNear, Act act) {
    for (int i = -2 * turns; i < count; ++i) {
        if (i + 2 * turns < count) askFar(i + 2 * turns);
        if (i + turns >= 0 && i + turns < count) askNear(i + turns);
        if (i >= 0) act(i);
    }
}

/// With fewer jobs than this a step is so short that it may well be in the cache.
inline constexpr int kWorthPrefetching = 8;

/// A kernel is kilobytes of straight code, which a CPU fetches by itself several times slower.
/// `kilobytes` is about its size for AVX-512, as `nm -S` gives it. A wrong one costs only time.
template <class Kernel>
void prefetchKernel(Kernel* kernel, std::size_t kilobytes) {
    prefetch(reinterpret_cast<const void*>(kernel), kilobytes * 1024);
}

}  // namespace riposte::detail
