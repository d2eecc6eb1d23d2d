// Where in a set of combat files a key was written.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "riposte/load.h"

namespace riposte::review {

struct Place {
    std::string file;
    int line = 0;  ///< 0: not known.
};

/// Keeps the text of the files that are loaded through it.
class Places {
public:
    /// Reads from disk. It must not outlive this.
    LoadOptions reader();

    /// The line of the last of `keys` that some file has, given at least its first two, such as
    /// "action" and a name. List indices count from 0.
    [[nodiscard]] std::optional<Place> find(std::span<const std::string> keys) const;

private:
    std::map<std::string, std::string> texts_;
};

}  // namespace riposte::review
