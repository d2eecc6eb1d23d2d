// For calls that should work.
#pragma once

#include <stdexcept>
#include <utility>

#include "riposte/result.h"

namespace riposte::support {

/// Ends the test if there is no value.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.status().message);
    return *std::move(result);
}

inline void must(const Status& status) {
    if (!status) throw std::runtime_error(status.message);
}

}  // namespace riposte::support
