// The actions that a weapon leads to.
#pragma once

#include <map>
#include <string>

#include "riposte/definitions.h"

namespace riposte::review {

/// Each action in the moveset of `weapon` or its bases, or that follows from one by `next` or
/// `on_hit`, with the way there: `"light", then "light"`. Names are spelt as the library does.
std::map<std::string, std::string> movesOf(const CombatDef& def, const std::string& weapon);

}  // namespace riposte::review
