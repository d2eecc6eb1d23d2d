// A file under review: a scene, or only combat data.
#pragma once

#include <string>
#include <vector>

#include "riposte/actor.h"
#include "riposte/load.h"

namespace riposte::review {

struct Subject {
    Library library;
    std::vector<ActorDef> cast;  ///< A scene's actors.
};

/// Refuses a scene that `riposte run` would.
Result<Subject> loadSubject(const std::string& path, const LoadOptions& options = {});

}  // namespace riposte::review
