#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/tool_commands.h"
#include "measure/starter.h"

namespace riposte::cli {

int initCommand(const std::string& model) {
    ProgressLine progress;
    const Result<measure::Starter> starter =
        measure::makeStarter(model, {}, [&](double done) { progress.show(done); });
    progress.clear();
    if (!starter) return complain(starter.status().message);
    fmt::print("{}", starter->text);
    for (const std::string& note : starter->notes) complain("riposte: note: " + note);
    return kPassed;
}

}  // namespace riposte::cli
