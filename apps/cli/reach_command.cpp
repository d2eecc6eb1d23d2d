#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/tool_commands.h"
#include "import/import.h"
#include "review/reach.h"
#include "review/subject.h"

namespace riposte::cli {

int reachCommand(const ReachCommandOptions& options) {
    const Result<review::Subject> subject = review::loadSubject(options.file, import::withImport());
    if (!subject) return complain(subject.status().message);
    const Result<review::Matchup> matchup = review::completeMatchup(
        subject->library, {options.action, options.rig, options.weapon, options.target});
    if (!matchup) return complain(fmt::format("{}: {}", options.file, matchup.status().message));

    ProgressLine progress;
    const Result<review::ReachMap> map = review::mapReach(
        subject->library, *matchup,
        {.cell = options.cell, .onProgress = [&](double done) { progress.show(done); }});
    progress.clear();
    if (!map) return complain(fmt::format("{}: {}", options.file, map.status().message));
    for (const std::string& warning : map->warnings)
        complain(fmt::format("{}: warning: {}", options.file, warning));
    fmt::print("{}", options.json ? review::jsonOf(*map) + '\n' : review::svgOf(*map));
    return kPassed;
}

}  // namespace riposte::cli
