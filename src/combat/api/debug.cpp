#include "combat/api/calls.h"

namespace riposte {

void World::setDebugDraw(bool /*on*/) {}
std::span<const DebugShape> World::debugShapes() const { return {}; }
void World::setExplain(bool /*on*/) {}
std::span<const Explanation> World::explanations() const { return {}; }
std::string_view nameOf(Outcome /*outcome*/) { return {}; }

}  // namespace riposte
