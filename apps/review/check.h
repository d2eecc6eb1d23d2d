// Mistakes that load but play wrong, found by playing each action in a real World.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "review/places.h"
#include "riposte/actor.h"
#include "riposte/library.h"

namespace riposte::review {

struct Finding {
    enum class Kind { windUp, still, recovery, neverWins, reachesNobody, lacks };

    Kind kind = Kind::windUp;
    std::string action;
    int window = 0;       ///< In the action's list.
    std::string weapon;   ///< Empty: none is held.
    std::string problem;  ///< A sentence.
    std::string advice;   ///< Another.
    /// Where to change it, as in Status::field. Empty: at the window.
    std::vector<std::string> keys = {};
};

struct Review {
    std::vector<Finding> findings;     ///< By action, then window.
    std::vector<std::string> skipped;  ///< Why an action could not be played.
};

/// `cast` is a scene's actors, who show which rigs hold which weapons.
Review check(const Library& library, std::span<const ActorDef> cast = {},
             const std::function<void(double done)>& onProgress = {});

/// The keys that lead to what should change.
std::vector<std::string> keysOf(const Finding& finding);

/// One line of JSON.
std::string jsonOf(const Finding& finding, const Place& place);

}  // namespace riposte::review
