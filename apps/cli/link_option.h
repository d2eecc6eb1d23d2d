// The value of --net.
#pragma once

#include <string_view>

#include "bots/simulation.h"

namespace riposte::cli {

/// From "rtt=150,jitter=20,loss=5,seed=1", in ms, ms and percent. What is left out is as there.
Result<bots::LinkDef> parseLink(std::string_view text);

}  // namespace riposte::cli
