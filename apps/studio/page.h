#pragma once

#include <string_view>

namespace riposte::studio {

/// Studio's page, as one file of HTML. Empty in a build without Node.
std::string_view page();

}  // namespace riposte::studio
