#pragma once

#include <string>

#include "riposte/result.h"

namespace riposte::scenes {

/// Writes the file whole or not at all. One that is there already is replaced only if it is empty
/// or `isOurs`; `kind` is what that means, such as "a recording".
Status saveFile(const std::string& path, const std::string& bytes, std::string_view kind,
                bool (*isOurs)(std::string_view old));

}  // namespace riposte::scenes
