// The files that a combat file names, which a loaded Library no longer knows.
#pragma once

#include <string>
#include <vector>

#include "film/film.h"
#include "riposte/load.h"

namespace riposte::studio {

/// Each path is spelled as the loader gives it to LoadOptions::read.
struct NamedFiles {
    std::vector<std::string> documents;  ///< The TOML files, each after those that it includes.
    film::ModelFiles models;             ///< A weapon with no model has its base's.
};

/// `file` is one that loads.
Result<NamedFiles> filesNamedBy(const std::string& file, const LoadOptions& options);
Result<film::ModelFiles> modelFilesOf(const std::string& file, const LoadOptions& options);

}  // namespace riposte::studio
