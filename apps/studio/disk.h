// Noticing that a file has changed, and replacing one with no moment at which it is half written.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "riposte/result.h"

namespace riposte::studio {

/// Differs once a file has been written, replaced or removed.
using Stamp = std::array<std::int64_t, 3>;
Stamp stampOf(const std::string& path);

/// A temporary file beside the one that it will replace, removed unless it does.
class Replacement {
public:
    /// Of the file that readFile would read: through symbolic links, and in the disk's letter case.
    explicit Replacement(const std::string& path);
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement();

    /// Writes and syncs it, with the permissions of the old file, which must allow writing.
    Status prepare(std::string_view bytes);
    Status commit();

private:
    std::string target_;
    std::string temporary_;
};

}  // namespace riposte::studio
