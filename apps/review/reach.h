// Where an action hits, found by playing it in a real World.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "riposte/library.h"

namespace riposte::review {

/// One attacker, at the origin with yaw 0, and one kind of target.
struct Matchup {
    std::string action;
    std::string rig;
    std::string weapon;  ///< Held in each slot that the action's damage windows name. May be empty.
    std::string targetRig;
};

/// Fills what `wanted` leaves empty, but for the action, with the likeliest in the library, and
/// spells each name as the library does. A name that it lacks is an error.
Result<Matchup> completeMatchup(const Library& library, Matchup wanted);

struct ReachOptions {
    double cell = 0.05;               ///< Metres.
    std::optional<double> targetYaw;  ///< None: each target faces the attacker's start.
    std::function<void(double done)> onProgress;
};

struct ReachMap {
    /// What can win.
    struct Winner {
        int window = 0;  ///< In the action's list.
        std::string hitboxes;
        int rank = 0;
        int group = 0;
        std::uint32_t color = 0;  ///< hitboxColor.
    };

    Matchup matchup;
    double cell = 0;
    double left = 0, back = 0;  ///< The x and z of the first cell's centre.
    int columns = 0, rows = 0;  ///< Along +X and +Z.
    std::vector<Winner> winners;
    std::vector<int> cells;  ///< Row after row: the first hit's winner, or -1.
    /// Metres between the two positions, over the cells that are hit. None if no cell is.
    std::optional<double> nearest, furthest;
    double fps = 60;
    double startUp = 0, active = 0, recovery = 0;  ///< Frames as they pass, so `rate` counts.
    double attackerRadius = 0, targetRadius = 0;   ///< Of their bodies.
    std::vector<std::string> warnings;             ///< The World's, such as of a missing row.
};

/// The attacker makes its root motion but no lunge. Each target idles, and is met as if alone.
Result<ReachMap> mapReach(const Library& library, const Matchup& matchup,
                          const ReachOptions& options = {});

/// One line of JSON: `Reach` in apps/studio/page/src/api.ts.
std::string jsonOf(const ReachMap& map);

/// A whole SVG document.
std::string svgOf(const ReachMap& map);

}  // namespace riposte::review
