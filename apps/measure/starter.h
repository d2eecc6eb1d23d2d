// A first file for a character: its combat data, and a scene in which it lands a hit.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "riposte/load.h"

namespace riposte::measure {

struct Starter {
    std::string text;                ///< TOML, to be saved in the current folder.
    std::vector<std::string> notes;  ///< What its user should know, a sentence each.
};

/// The text has been loaded, and its scene played, before it is returned.
Result<Starter> makeStarter(const std::string& modelPath, const LoadOptions& source = {},
                            const std::function<void(double done)>& onProgress = {});

}  // namespace riposte::measure
