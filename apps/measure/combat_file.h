// What was measured of a character, as the text of a combat file.
#pragma once

#include <string>
#include <vector>

#include "measure/attacks.h"

namespace riposte::measure {

struct CombatFile {
    /// How a scene may use one of its actions.
    struct Action {
        std::string name;
        std::string weapons;  ///< The keys of an actor that hold what it needs, each after ", ".
        Attack attack;        ///< With no blows if it has no clip.
    };

    std::string text;
    std::string rig;
    double bodyRadius = 0;
    std::vector<Action> actions;  ///< At least one.
};

CombatFile writeCombatFile(const std::string& modelPath, const Character& character,
                           const Anatomy& anatomy, const Repertoire& repertoire);

}  // namespace riposte::measure
