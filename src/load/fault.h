// Inside the loader bad input is thrown as a Fault. The public functions turn it into a Status.
#pragma once

#include <new>
#include <stdexcept>
#include <string>

#include "riposte/result.h"

namespace riposte::detail {

class Fault : public std::runtime_error {
public:
    explicit Fault(const std::string& message, ErrorCode code = ErrorCode::badFile)
        : std::runtime_error(message), code_(code) {}
    [[nodiscard]] ErrorCode code() const { return code_; }

private:
    ErrorCode code_;
};

/// Calls `work`, and puts `context` and a colon before the message of any Fault that it throws.
template <class Work>
decltype(auto) within(const std::string& context, Work work) {
    try {
        return work();
    } catch (const Fault& fault) {
        throw Fault(context + ": " + fault.what(), fault.code());
    }
}

template <class T, class Work>
Result<T> resultOf(Work work) {
    try {
        return work();
    } catch (const Fault& fault) {
        return Status{fault.code(), fault.what()};
    } catch (const std::bad_alloc&) {
        return Status{ErrorCode::outOfMemory, "out of memory"};
    }
}

}  // namespace riposte::detail
