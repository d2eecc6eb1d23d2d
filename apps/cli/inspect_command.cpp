#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/tool_commands.h"
#include "measure/reports.h"

namespace riposte::cli {
namespace {

constexpr double kFurthestOffset = 1000;  // m

/// "0,1.4,0", or "[0, 1.4, 0]" as a file has it.
std::optional<measure::Vector> parseOffset(std::string text) {
    std::erase_if(text, [](char c) { return c == '[' || c == ']'; });
    std::istringstream stream(text);
    measure::Vector offset(0);
    char first = 0, second = 0, more = 0;
    stream >> offset.x >> first >> offset.y >> second >> offset.z;
    if (!stream || first != ',' || second != ',' || stream >> more) return {};
    if (!(glm::length(offset) <= kFurthestOffset)) return {};
    return offset;
}

Result<std::string> inspect(const InspectOptions& options, const measure::SwingQuery& query,
                            ProgressLine& progress) {
    progress.show(0);
    const Result<measure::Character> character = measure::loadCharacter(options.model);
    if (!character) return character.status();
    progress.show(0.7);
    const measure::Anatomy anatomy = measure::findAnatomy(*character);
    if (query.clip.empty() && query.bone.empty()) {
        return options.json ? jsonOf(*character, anatomy) : textOf(*character, anatomy);
    }
    const Result<measure::Swing> swing = measureSwing(*character, anatomy, query);
    if (!swing)
        return Status{swing.status().code, options.model + ": " + swing.status().message, {}};
    return options.json ? jsonOf(*character, *swing) : textOf(*character, *swing);
}

}  // namespace

int inspectCommand(const InspectOptions& options) {
    measure::SwingQuery query{options.clip, options.bone};
    if (!options.offset.empty()) {
        if (options.bone.empty()) return complain("riposte: --offset needs --bone");
        query.offset = parseOffset(options.offset);
        if (!query.offset) {
            return complain(fmt::format(
                "riposte: --offset must be three numbers within {} m, such as 0,1.4,0, not \"{}\"",
                kFurthestOffset, options.offset));
        }
    }
    ProgressLine progress;
    const Result<std::string> report = inspect(options, query, progress);
    progress.clear();
    if (!report) return complain(report.status().message);
    fmt::print("{}", *report);
    return kPassed;
}

}  // namespace riposte::cli
