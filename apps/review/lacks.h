// What an attacker lacks for an action's windows, in a World's own words.
#pragma once

#include <string>
#include <vector>

#include "riposte/actor.h"
#include "riposte/library.h"

namespace riposte::review {

struct Lack {
    int window = 0;    ///< In the action's list.
    std::string what;  ///< Follows "the actor lacks": `bone or socket "tip"`.
};

/// Opens each window that needs a row or profile, and gives the first lack of each. `action` is
/// spelt as the library does.
Result<std::vector<Lack>> findLacks(const Library& library, const std::string& action,
                                    ActorDef attacker);

}  // namespace riposte::review
