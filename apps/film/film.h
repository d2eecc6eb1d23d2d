// A fight as the real core played it, in a form that a page can only show.
#pragma once

#include <map>
#include <set>

#include "review/reach.h"
#include "riposte/scene.h"

namespace riposte::film {

/// The model file of each rig and weapon, by name, as a path that LoadOptions::read takes.
struct ModelFiles {
    std::map<std::string, std::string> rigs, weapons;
};

/// Where the dummy stands.
struct Spot {
    double x = 0, z = 1.2, yaw = 180;
};

// Each gives one line of JSON: `Film` in apps/studio/page/src/api.ts.

Result<std::string> filmScene(const Scene& scene, const ModelFiles& models,
                              const std::function<void(double done)>& onProgress = {});
/// One playing of an action at a dummy, among `level`.
Result<std::string> filmAction(const Library& library, std::span<const ScenePiece> level,
                               const ModelFiles& models, const review::Matchup& matchup,
                               const Spot& dummy);

/// The files of those that the scene's film shows.
std::set<std::string> modelsIn(const Scene& scene, const ModelFiles& models);
/// A `Showing` that can stand as the text of a script element. `models` has each GLB by its path.
std::string showingOf(const std::string& title, const std::string& film,
                      const std::map<std::string, std::string>& models);

}  // namespace riposte::film
