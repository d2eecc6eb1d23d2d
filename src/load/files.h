// Paths, and the one place where the loader gets a file's bytes.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "riposte/load.h"

namespace riposte::detail {

class Files {
public:
    explicit Files(const LoadOptions& options) : options_(options) {}

    /// The path of the file that `from` calls `name`. With `from` empty, `name` made tidy.
    [[nodiscard]] std::string resolve(const std::string& from, std::string name) const;
    /// Equal for two resolved paths to one file.
    [[nodiscard]] std::string identity(const std::string& path) const;
    /// Throws a Fault that says why not, without the path.
    const std::string& read(const std::string& path);

private:
    [[nodiscard]] bool onDisk() const { return !options_.read || options_.readsDisk; }

    const LoadOptions& options_;
    std::map<std::string, std::string> contents_;
};

/// The file's name up to its first dot: "wall" for "dungeon/wall.gltf.glb".
std::string stemOf(std::string_view path);

/// With control characters escaped, for a message.
std::string printable(std::string_view text);

}  // namespace riposte::detail
