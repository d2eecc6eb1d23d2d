#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/tool_commands.h"
#include "import/import.h"
#include "review/check.h"
#include "review/subject.h"

namespace riposte::cli {
namespace {

void print(const review::Finding& finding, const review::Place& place) {
    const std::string where =
        place.line > 0 ? fmt::format("{}:{}:", place.file, place.line) : place.file + ":";
    fmt::print("{} {} {}\n", tinted(scenes::printable(where), Tint::yellow),
               scenes::printable(finding.problem),
               tinted(scenes::printable(finding.advice), Tint::cyan));
}

}  // namespace

int checkCommand(const std::string& file, bool json) {
    review::Places places;
    const Result<review::Subject> subject =
        review::loadSubject(file, import::withImport(places.reader()));
    if (!subject) return complain(subject.status().message);
    if (subject->library.def().actions.empty()) {
        return complain(file + ": there is no action to check");
    }

    ProgressLine progress;
    const review::Review review =
        review::check(subject->library, subject->cast, [&](double done) { progress.show(done); });
    progress.clear();
    for (const std::string& reason : review.skipped)
        complain(fmt::format("{}: warning: not checked: {}", file, reason));
    for (const review::Finding& finding : review.findings) {
        const review::Place place = places.find(keysOf(finding)).value_or(review::Place{file});
        if (json) {
            fmt::print("{}\n", review::jsonOf(finding, place));
        } else {
            print(finding, place);
        }
    }
    const std::size_t found = review.findings.size();
    const std::size_t actions = subject->library.def().actions.size() - review.skipped.size();
    if (!json) {
        fmt::print("{} finding{} in {} action{}.\n", found == 0 ? "No" : std::to_string(found),
                   found == 1 ? "" : "s", actions, actions == 1 ? "" : "s");
    }
    return found == 0 ? kPassed : kExpectationFailed;
}

}  // namespace riposte::cli
