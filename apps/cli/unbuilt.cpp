// Lets the program link while a command is still being written.
#include "cli/output.h"
#include "cli/tool_commands.h"

namespace riposte::cli {

[[gnu::weak]] int inspectCommand(const InspectOptions&) { return complain("not built yet"); }
[[gnu::weak]] int initCommand(const std::string&) { return complain("not built yet"); }
[[gnu::weak]] int checkCommand(const std::string&, bool) { return complain("not built yet"); }
[[gnu::weak]] int reachCommand(const ReachCommandOptions&) { return complain("not built yet"); }
[[gnu::weak]] int studioCommand(const StudioOptions&) { return complain("not built yet"); }

}  // namespace riposte::cli
