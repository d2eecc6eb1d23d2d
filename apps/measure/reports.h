// What `riposte inspect` prints: text for a person, or one line of JSON.
#pragma once

#include <string>

#include "measure/swing.h"

namespace riposte::measure {

std::string textOf(const Character& character, const Anatomy& anatomy);
std::string jsonOf(const Character& character, const Anatomy& anatomy);

std::string textOf(const Character& character, const Swing& swing);
std::string jsonOf(const Character& character, const Swing& swing);

}  // namespace riposte::measure
