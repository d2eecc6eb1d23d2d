// Edits by path, to the text of a TOML file and its includes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "riposte/result.h"
#include "studio/edit.h"

namespace riposte::studio {

/// The bytes of `files` after the edits. Only what an edit names changes, in the file that has it.
/// A value that is set to what it is in `saved` takes its spelling from there, such as 0.50.
Result<std::vector<std::string>> edited(std::span<const std::string> files,
                                        std::span<const Edit> edits,
                                        std::span<const std::string> saved = {});

}  // namespace riposte::studio
