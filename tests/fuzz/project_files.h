// The repository's own files, which the seeds are made from.
#pragma once

#include <algorithm>
#include <filesystem>

#include "fuzz/invariants.h"
#include "fuzz/target.h"
#include "riposte/load.h"

namespace riposte::fuzz {

inline std::string projectFile(const std::string& path) {
    return must(readFile(RIPOSTE_SOURCE_DIR "/" + path));
}

/// All under `folder` that have this extension, in the order of their paths.
inline Inputs projectFiles(const std::string& folder, std::string_view extension) {
    Inputs files;
    std::error_code missing;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(RIPOSTE_SOURCE_DIR "/" + folder, missing)) {
        if (entry.is_regular_file() && entry.path().string().ends_with(extension))
            files.push_back(entry.path().generic_string());
    }
    std::sort(files.begin(), files.end());
    for (std::string& file : files) file = must(readFile(file));
    return files;
}

}  // namespace riposte::fuzz
