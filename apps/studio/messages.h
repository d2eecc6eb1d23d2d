// The JSON of page/src/api.ts, to and from the program's types.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "film/film.h"
#include "studio/workspace.h"

namespace riposte::studio {

struct EditRequest {
    std::vector<Edit> edits;
    std::string gesture;
    std::optional<std::uint64_t> reloads;
};

struct PlayRequest {
    review::Matchup matchup;
    film::Spot dummy;
    double cell = review::ReachOptions().cell;  ///< Of a reach map.
};

Result<EditRequest> readEditRequest(std::string_view json);
Result<PlayRequest> readPlayRequest(std::string_view json);
/// Whether to overwrite.
Result<bool> readSaveRequest(std::string_view json);

std::string stateJson(const Workspace& workspace);
std::string errorJson(const std::string& message);

}  // namespace riposte::studio
