// How a call fails. Checks throw a Refusal, and `guarded` turns whatever is thrown into a code.
#pragma once

#include <riposte.h>

#include <string>
#include <type_traits>

#include "riposte/result.h"

namespace riposte::c {

struct Refusal {
    rp_result code;
    std::string message;
};

[[noreturn]] void refuse(std::string message, rp_result code = RP_ERROR_INVALID_ARGUMENT);

/// These leave the message for rp_last_error.
rp_result report(const Status& status) noexcept;
rp_result reportWhatWasThrown() noexcept;

/// Runs the body of an API function, which returns a Status or nothing.
template <class Body>
rp_result guarded(Body body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return RP_OK;
        } else {
            return report(body());
        }
    } catch (...) {
        return reportWhatWasThrown();
    }
}

/// In quotes, with what a terminal would obey escaped.
std::string inQuotes(std::string_view text);

}  // namespace riposte::c
