#pragma once

#include <stdexcept>
#include <vector>

#include "riposte/world.h"
#include "support/must.h"

namespace riposte::support {

inline std::vector<std::byte> snapshotOf(const World& world) {
    std::vector<std::byte> bytes(world.snapshotSize());
    if (must(world.save(bytes)) != bytes.size()) throw std::runtime_error("save used another size");
    return bytes;
}

}  // namespace riposte::support
