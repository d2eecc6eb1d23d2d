#include <fmt/core.h>

#include <cmath>
#include <fstream>

#include "cli/arena.h"
#include "cli/commands.h"
#include "cli/link_option.h"
#include "cli/lunge_drawing.h"
#include "cli/network_commands.h"
#include "cli/output.h"
#include "cli/remote_bots.h"

namespace riposte::cli {
namespace {

constexpr double kLongestTrial = 86'400;  // Seconds.

/// The server of --connect.
struct Remote {
    udp::Address address;
    std::optional<udp::Password> password;
};

/// What is wrong with the options, or nothing.
std::string faultOf(const BotsOptions& options) {
    if (options.count < 1 || options.count > kMostPlayers) {
        return fmt::format("--count must be from 1 to {}, not {}", kMostPlayers, options.count);
    }
    if (!(options.seconds > 0 && options.seconds <= kLongestTrial)) {
        return fmt::format("--seconds must be above 0 and at most {}, not {}", kLongestTrial,
                           options.seconds);
    }
    if (options.connect.empty()) {
        if (!options.passwordFile.empty()) return "--password-file needs --connect";
    } else if (!options.net.empty()) {
        return "--net simulates a link, so it cannot go with --connect";
    } else if (options.noRewind) {
        return "with --connect the server decides: give --no-rewind to riposte serve";
    }
    // Or `--debug-lunge scene.toml` would write over the scene.
    if (!options.lungeDrawing.empty() && !options.lungeDrawing.ends_with(".svg")) {
        return fmt::format("--debug-lunge draws to a FILE.svg, not \"{}\"; a scene goes before it",
                           options.lungeDrawing);
    }
    return "";
}

Result<Remote> remoteOf(const BotsOptions& options) {
    const auto refuse = [](const std::string& why) {
        return Status{ErrorCode::invalidArgument, "riposte: --connect: " + why};
    };
    const Result<udp::Address> address = udp::resolveAddress(options.connect);
    if (!address) return refuse(address.status().message);
    if (address->port == 0) return refuse("no server is on port 0");
    if (options.passwordFile.empty()) return Remote{*address};
    Result<udp::Password> password = udp::Password::read(options.passwordFile);
    if (!password) return password.status();
    return Remote{*address, std::move(*password)};
}

FieldValue targetOf(const std::optional<LungeComparison::Version>& side) {
    if (!side) return {};
    return side->target;
}

FieldValue endOf(const std::optional<LungeComparison::Version>& side) {
    if (!side) return {};
    return std::vector{side->to.x, side->to.y, side->to.z};
}

void printLunge(int bot, const LungeComparison& lunge, bool json) {
    if (!json) return fmt::print("bot {}: {}\n", bot, scenes::printable(lunge.describe()));
    const scenes::Record record{{{"event", std::string("lunge")},
                                 {"bot", static_cast<double>(bot)},
                                 {"client_target", targetOf(lunge.client)},
                                 {"client_to", endOf(lunge.client)},
                                 {"server_target", targetOf(lunge.server)},
                                 {"server_to", endOf(lunge.server)},
                                 {"message", lunge.describe()}}};
    fmt::print("{}\n", jsonOf(record));
}

void printOutcome(const bots::Outcome& outcome, bool json) {
    const bots::Tally& hits = outcome.tally;
    const auto share = [](long part, long whole) {
        return fmt::format("{:.1f}%", 100 * static_cast<double>(part) / static_cast<double>(whole));
    };
    if (!json && hits.confirmed > 0) {
        fmt::print("{} of {} predicted hits were confirmed, and {} of those not overtaken.\n",
                   share(hits.confirmed, hits.predicted), hits.predicted,
                   share(hits.confirmed, hits.predicted - hits.overtaken));
        fmt::print("{} of the server's hits were not predicted.\n",
                   share(hits.unpredicted, hits.confirmed + hits.unpredicted));
    }
    fmt::print(R"({{"event":"summary","predicted":{},"confirmed":{},"rejected":{},)"
               R"("overtaken":{},"unpredicted":{},"bytes_down_per_s":{}}})"
               "\n",
               hits.predicted, hits.confirmed, hits.rejected, hits.overtaken, hits.unpredicted,
               std::lround(outcome.bytesDownPerSecond));
}

}  // namespace

int botsCommand(const BotsOptions& options) {
    if (const std::string fault = faultOf(options); !fault.empty()) {
        return complain("riposte: " + fault);
    }
    const Result<bots::LinkDef> link = parseLink(options.net);
    if (!link) return complain("riposte: --net: " + link.status().message);
    const bool isRemote = !options.connect.empty();
    Result<Remote> remote = isRemote ? remoteOf(options) : Remote();
    if (!remote) return complain(remote.status().message);
    const Result<Scene> scene = loadSceneOrArena(options.scene);
    if (!scene) return complain(scene.status().message);
    const bool draws = !options.lungeDrawing.empty();
    const std::string cannotDraw = options.lungeDrawing + ": cannot write the file";
    if (draws && !std::ofstream(options.lungeDrawing, std::ios::app)) return complain(cannotDraw);

    ProgressLine progress;
    LungeDrawing drawing;
    bots::Trial trial{.count = options.count,
                      .seconds = options.seconds,
                      .link = *link,
                      .rewind = !options.noRewind};
    trial.onProgress = [&](double done) { progress.show(done); };
    if (options.debugLunge) {
        trial.onLunge = [&](int bot, const LungeComparison& lunge) {
            progress.clear();
            printLunge(bot, lunge, options.json);
            if (draws) drawing.add(bot, lunge);
        };
    }
    udp::Password* password = remote->password ? &*remote->password : nullptr;
    const Result<bots::Outcome> outcome =
        isRemote ? playRemotely(scene->library, trial, remote->address, password)
                 : bots::simulate(*scene, trial);
    progress.clear();

    const bool drawn = !draws || (std::ofstream(options.lungeDrawing) << drawing.svg()).flush();
    if (!outcome && !isRemote) return complain(outcome.status().message);
    if (!outcome) {
        complain(fmt::format("riposte: {}: {}", remote->address.text(), outcome.status().message));
        return kConnectionFailed;
    }
    printOutcome(*outcome, options.json);
    return drawn ? kPassed : complain(cannotDraw);
}

}  // namespace riposte::cli
