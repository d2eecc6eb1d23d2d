#pragma once

#include "riposte/library.h"

namespace riposte::fuzz {

/// Has a row of fighters play any library's actions on each other, and checks every step. Half
/// way, a restored copy joins in, and must end with the same hash.
void spar(const Library& library);

}  // namespace riposte::fuzz
