#include "arguments.h"

#include <cmath>

namespace riposte::c {

void checkList(const void* items, std::size_t count, std::size_t most, const char* name) {
    if (count > most) {
        refuse(std::string(name) + " has a count of " + std::to_string(count) + "; the limit is " +
                   std::to_string(most),
               RP_ERROR_LIMIT);
    }
    if (!items && count > 0)
        refuse(std::string(name) + " is null, but has a count of " + std::to_string(count));
}

std::int32_t inRange(std::int32_t value, std::int32_t last, const char* name) {
    if (value >= 0 && value <= last) return value;
    refuse(std::string(name) + " is " + std::to_string(value) +
           (last < 0 ? ", but there are none" : "; it must be from 0 to " + std::to_string(last)));
}

double finite(double value, const char* name) {
    if (!std::isfinite(value)) refuse(std::string(name) + " is NaN or infinite");
    return value;
}

void checkSize(std::size_t size, std::size_t ours, std::size_t alignment, const char* name) {
    // No release's struct was that short, and a caller who left out a * would read past a list.
    const bool isOfPointer = size == sizeof(void*) && ours > size;
    if (size > 0 && size <= ours && size % alignment == 0 && !isOfPointer) return;
    const char* cause = "take it from sizeof, or from the struct's rp_default_ function";
    if (size > ours) cause = "it was never set, or the header is newer than the library";
    if (isOfPointer) cause = "that is the size of a pointer to it";
    refuse(std::string(name) + " is " + std::to_string(size) + ", but this release's struct has " +
           std::to_string(ours) + " bytes: " + cause);
}

}  // namespace riposte::c
