#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "review/check.h"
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

std::string jsonOf(const Finding& finding, const Place& place) {
    constexpr std::array kKinds = {"wind_up",    "still",          "recovery",
                                   "never_wins", "reaches_nobody", "lacks"};
    return lineOf({{"finding", kKinds.at(static_cast<std::size_t>(finding.kind))},
                   {"file", place.file},
                   {"line", place.line > 0 ? Json(place.line) : Json()},
                   {"action", finding.action},
                   {"window", finding.window},
                   {"weapon", finding.weapon},
                   {"problem", finding.problem},
                   {"advice", finding.advice}});
}

}  // namespace riposte::review
