#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "review/reach.h"

namespace riposte::review {
namespace {

using Json = nlohmann::ordered_json;

Json orNull(std::optional<double> number) { return number ? Json(*number) : Json(); }

/// A model's names need not be UTF-8.
std::string lineOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string jsonOf(const ReachMap& map) {
    Json winners = Json::array();
    for (const ReachMap::Winner& winner : map.winners) {
        winners.push_back({{"window", winner.window},
                           {"hitboxes", winner.hitboxes},
                           {"rank", winner.rank},
                           {"group", winner.group},
                           {"color", fmt::format("#{:06x}", winner.color)}});
    }
    return lineOf({{"matchup",
                    {{"action", map.matchup.action},
                     {"rig", map.matchup.rig},
                     {"weapon", map.matchup.weapon},
                     {"targetRig", map.matchup.targetRig}}},
                   {"cell", map.cell},
                   {"left", map.left},
                   {"back", map.back},
                   {"columns", map.columns},
                   {"rows", map.rows},
                   {"winners", winners},
                   {"cells", map.cells},
                   {"nearest", orNull(map.nearest)},
                   {"furthest", orNull(map.furthest)},
                   {"fps", map.fps},
                   {"start_up", map.startUp},
                   {"active", map.active},
                   {"recovery", map.recovery}});
}

}  // namespace riposte::review
