#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "cli/commands.h"
#include "cli/output.h"

#ifndef _WIN32
#include <unistd.h>
#endif

namespace riposte::cli {
namespace {

bool showsColor() {
#ifdef _WIN32
    return false;
#else
    const char* noColor = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return isatty(STDOUT_FILENO) != 0 && (noColor == nullptr || *noColor == '\0') &&
           terminal != nullptr && std::string_view(terminal) != "dumb";
#endif
}

bool showsProgress() {
#ifdef _WIN32
    return false;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

}  // namespace

std::string tinted(std::string_view text, Tint tint) {
    constexpr std::array kCodes = {0, 2, 31, 32, 33, 36};
    static const bool kShown = showsColor();
    if (tint == Tint::none || !kShown) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<std::size_t>(tint)], text);
}

int complain(std::string_view message) {
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", scenes::printable(message));
    return kBadInput;
}

void warnOfLateLines(const Scene& scene) {
    for (const Command& command : scene.script) {
        if (command.t < scene.duration) continue;
        complain(
            fmt::format("{}: warning: the scene ends at {}, so this line and any later ones do "
                        "not happen",
                        command.origin.at("t"), scene.duration));
        return;
    }
}

void ProgressLine::show(double done) {
    static const bool kShown = showsProgress();
    const int percent = static_cast<int>(100 * done);
    if (!kShown || percent == percent_) return;
    percent_ = percent;
    fmt::print(stderr, "\r{:3}%", percent);
}

void ProgressLine::clear() {
    if (percent_ >= 0) fmt::print(stderr, "\r    \r");
    percent_ = -1;
}

}  // namespace riposte::cli
