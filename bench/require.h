// A benchmark whose calls fail measures nothing, so any failure ends the run.
#pragma once

#include <stdexcept>
#include <utility>

#include "riposte/result.h"

namespace riposte::bench {

inline void require(const Status& status) {
    if (!status) throw std::runtime_error(status.message);
}

template <class T>
T require(Result<T> result) {
    require(result.status());
    return *std::move(result);
}

}  // namespace riposte::bench
