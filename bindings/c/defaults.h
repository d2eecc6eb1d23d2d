// Definitions that begin with their size: their defaults, and reading one of an earlier release.
#pragma once

#include <cstring>

#include "arguments.h"

namespace riposte::c {

/// The name and defaults of each type of definition.
template <class Def>
struct Described {
    const char* sizeName;  ///< For messages: "rp_actor_def.struct_size".
    Def defaults;
};

template <class Def>
const Described<Def>& described();

/// The caller's fields, and the defaults for those that its release did not have.
template <class Def>
Def complete(const Def* given) {
    Def def = described<Def>().defaults;
    std::size_t size = 0;
    std::memcpy(&size, given, sizeof size);
    checkSize(size, sizeof(Def), alignof(Def), described<Def>().sizeName);
    std::memcpy(&def, given, size);
    return def;
}

template <class Def>
Def requiredDef(const Def* given, const char* name) {
    return complete(&required(given, name));
}

template <class Def>
Def optionalDef(const Def* given) {
    return given ? complete(given) : described<Def>().defaults;
}

/// Visits each of an array of definitions, which are as far apart as the first is long.
template <class Def, class Visit>
void forEachDef(const Def* defs, std::size_t count, const char* name, Visit visit) {
    checkList(defs, count, kLongestList, name);
    const auto* bytes = reinterpret_cast<const std::byte*>(defs);
    std::size_t stride = 0;
    for (std::size_t i = 0; i < count; ++i) {
        std::size_t size = 0;
        std::memcpy(&size, bytes + i * stride, sizeof size);
        if (i > 0 && size != stride)
            refuse(std::string(name) + "[" + std::to_string(i) + "] has another struct_size than " +
                   name + "[0]");
        stride = size;
        visit(complete(reinterpret_cast<const Def*>(bytes + i * stride)));
    }
}

rp_world_settings settingsOf(const WorldSettings& settings);

}  // namespace riposte::c
