// How calls report failure. Nothing in Riposte throws.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace riposte {

enum class ErrorCode {
    none,
    invalidArgument,  ///< A value is NaN, out of range or malformed.
    unknownName,      ///< No rig, weapon, action, row, bone or the like has that name.
    staleHandle,      ///< What the handle named is gone, or never was.
    limit,            ///< A stated limit was reached, or a buffer is too small.
    outOfMemory,
    badFile,  ///< A file or snapshot cannot be read.
};

/// Success, or what went wrong. A call that fails changes nothing unless it says otherwise.
struct Status {
    ErrorCode code = ErrorCode::none;
    std::string message;
    /// For a fault in a definition, the keys that lead to it as a file spells them, with list
    /// indices from 0: {"action", "slash", "windows", "0", "to"}.
    std::vector<std::string> field;

    [[nodiscard]] bool ok() const { return code == ErrorCode::none; }
    explicit operator bool() const { return ok(); }
};

/// A value, or the Status that says why there is none.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Status failure) : status_(std::move(failure)) {}

    [[nodiscard]] bool ok() const { return value_.has_value(); }
    explicit operator bool() const { return ok(); }
    [[nodiscard]] const Status& status() const { return status_; }

    /// These require ok().
    T& operator*() & { return *value_; }
    const T& operator*() const& { return *value_; }
    T operator*() && { return std::move(*value_); }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }

private:
    std::optional<T> value_;
    Status status_;
};

}  // namespace riposte
