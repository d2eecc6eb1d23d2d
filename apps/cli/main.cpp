// The arguments of `riposte`. docs/command-line.md describes them.
#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>

#include "cli/commands.h"
#include "cli/network_commands.h"
#include "cli/output.h"
#include "cli/tool_commands.h"
#include "scenes/thread_pool.h"

namespace riposte::cli {
namespace {

using scenes::kFastestHz;
using scenes::kSlowestHz;

constexpr int kMostThreads = 256;

struct Arguments {
    Options options;
    int threads = 1;
    std::string scene;
    std::vector<std::string> paths;
    ServeOptions serve;
    BotsOptions bots;
    InspectOptions inspect;
    ReachCommandOptions reach;
    StudioOptions studio;
};

/// CLI11 would read an unset shell variable as 0.
std::string given(const std::string& value) { return value.empty() ? "its value is empty" : ""; }

/// Those that change no result.
void addReplayOptions(CLI::App& command, Arguments& arguments) {
    scenes::RunOptions& run = arguments.options.run;
    command.add_flag("--json", arguments.options.json, "Print one JSON object a line");
    command.add_flag("--explain", run.explain, "Say why each swing hit or missed those near it");
    command.add_option("--threads", arguments.threads, "Threads that share a step (default 1)")
        ->check(given)
        ->type_name("N");
    command.add_option("--simd", run.simd, "One of the paths that --version names")
        ->check(given)
        ->type_name("NAME");
}

void addRunOptions(CLI::App& command, Arguments& arguments, const char* hzHelp) {
    scenes::RunOptions& run = arguments.options.run;
    command
        .add_option_function<double>(
            "--hz", [&](double hz) { run.hz = hz; }, hzHelp)
        ->check(given)
        ->type_name("N");
    command
        .add_option_function<double>(
            "--beat", [&](double beat) { run.beat = beat; },
            "Beats a second, in place of the file's; 0: one a step")
        ->check(given)
        ->type_name("N");
    command.add_flag("--host-poses", run.hostPoses,
                     "Feed poses in once a step, as an engine would");
    addReplayOptions(command, arguments);
}

template <class Value>
void addValue(CLI::App& command, const char* name, const char* kind, Value& value,
              const char* help) {
    command.add_option(name, value, help)->check(given)->type_name(kind);
}

CLI::App* addServe(CLI::App& app, ServeOptions& options) {
    CLI::App& serve = *app.add_subcommand("serve", "Run a dedicated server over UDP");
    addValue(serve, "scene", "FILE", options.scene, "A scene file (default: the built-in arena)");
    addValue(serve, "--listen", "HOST:PORT", options.listen,
             "Default 127.0.0.1:7777; port 0 picks a free one");
    addValue(serve, "--password-file", "FILE", options.passwordFile,
             "Holds the password; needed for any address but loopback");
    addValue(serve, "--max-clients", "N", options.maxClients, "Default 256");
    serve.add_flag("--no-rewind", options.noRewind, "Judge every swing against the present");
    serve.add_flag("--json", options.json, "Print one JSON object a line");
    return &serve;
}

CLI::App* addBots(CLI::App& app, BotsOptions& options) {
    CLI::App& bots = *app.add_subcommand("bots", "Fight over a network, and count confirmed hits");
    addValue(bots, "scene", "FILE", options.scene, "A scene file (default: the built-in arena)");
    addValue(bots, "--count", "N", options.count, "How many bots (default 16)");
    addValue(bots, "--seconds", "S", options.seconds, "How long they fight (default 30)");
    addValue(bots, "--connect", "HOST:PORT", options.connect, "Play on this server, over UDP");
    addValue(bots, "--password-file", "FILE", options.passwordFile, "Holds the server's password");
    addValue(bots, "--net", "LINK", options.net,
             "Simulate a link, in ms and % (default rtt=150,jitter=20,loss=5,seed=1)");
    bots.add_flag("--no-rewind", options.noRewind, "Judge every swing against the present");
    bots.add_option("--debug-lunge", options.lungeDrawing,
                    "Log both sides' version of each lunge; with a file, draw them too")
        ->expected(0, 1)
        ->type_name("[FILE.svg]");
    bots.add_flag("--json", options.json, "Print one JSON object a line");
    return &bots;
}

void addOperand(CLI::App& command, const char* name, const char* kind, std::string& value,
                const char* help) {
    command.add_option(name, value, help)->required()->check(given)->type_name(kind);
}

CLI::App* addInspect(CLI::App& app, InspectOptions& options) {
    CLI::App& inspect =
        *app.add_subcommand("inspect", "List a model's bones and clips, or measure a swing");
    addOperand(inspect, "model", "MODEL", options.model, "A glTF, GLB, FBX or BVH file");
    addValue(inspect, "--clip", "NAME", options.clip, "Measure this clip");
    addValue(inspect, "--bone", "NAME", options.bone, "At this bone");
    addValue(inspect, "--offset", "X,Y,Z", options.offset,
             "At this point on it, such as a blade's tip");
    inspect.add_flag("--json", options.json, "Print JSON");
    return &inspect;
}

CLI::App* addReach(CLI::App& app, ReachCommandOptions& options) {
    CLI::App& reach = *app.add_subcommand("reach", "Print a map of where an action hits, as SVG");
    addOperand(reach, "file", "FILE", options.file, "A combat file or scene");
    addOperand(reach, "action", "ACTION", options.action, "One of its actions");
    addValue(reach, "--rig", "NAME", options.rig, "The attacker's");
    addValue(reach, "--weapon", "NAME", options.weapon, "What it holds");
    addValue(reach, "--target", "NAME", options.target, "The target's rig");
    addValue(reach, "--cell", "METRES", options.cell, "Between targets (default 0.05)");
    reach.add_flag("--json", options.json, "Print JSON");
    return &reach;
}

CLI::App* addStudio(CLI::App& app, StudioOptions& options) {
    CLI::App& studio =
        *app.add_subcommand("studio", "Serve the editor to a browser on this machine");
    addOperand(studio, "file", "FILE", options.file, "A combat file or scene");
    addValue(studio, "--port", "N", options.port, "Default: any that is free");
    return &studio;
}

/// Asks the core, so that a bad beat is reported once, and as the option's fault.
Status checkBeat(double beat) {
    CombatDef def;
    def.world.beat = beat;
    return Library::build(std::move(def)).status();
}

/// What is wrong with the options, or nothing.
std::string settle(Arguments& arguments) {
    scenes::RunOptions& run = arguments.options.run;
    if (run.hz && !(*run.hz >= kSlowestHz && *run.hz <= kFastestHz)) {
        return fmt::format("--hz must be from {} to {}, not {}", kSlowestHz, kFastestHz, *run.hz);
    }
    if (const Status beat = run.beat ? checkBeat(*run.beat) : Status(); !beat) {
        return "--beat: " + beat.message;
    }
    if (arguments.threads < 1 || arguments.threads > kMostThreads) {
        return fmt::format("--threads must be from 1 to {}, not {}", kMostThreads,
                           arguments.threads);
    }
    if (!arguments.options.html.empty() && (run.beat || run.hostPoses))
        return "--html shows the scene as its file has it, so it takes no --beat or --host-poses";
    if (run.simd.empty()) return "";
    const std::vector<std::string_view> paths = simdPaths();
    const Result<std::string> path = resolveName("path", run.simd, paths);
    if (!path) {
        return fmt::format("--simd: {} (this CPU runs: {})", path.status().message,
                           fmt::join(paths, " "));
    }
    run.simd = *path;
    return "";
}

/// CLI11's words, unless the command itself is misspelt or a number has a comma.
std::string causeOf(const CLI::ParseError& error, const CLI::App& app) {
    const std::vector<std::string> strays = app.remaining();
    if (app.get_subcommands().empty() && !strays.empty() && !strays[0].starts_with('-')) {
        std::vector<std::string_view> commands;
        for (const CLI::App* command : app.get_subcommands({}))
            commands.emplace_back(command->get_name());
        const Result<std::string> meant = resolveName("command", strays[0], commands);
        if (!meant) return meant.status().message;
    }
    const std::string cause = error.what();
    const bool comma =
        error.get_name() == "ConversionError" && cause.find(',') != std::string::npos;
    return cause + (comma ? "; if that is a decimal comma, write a point" : "; see riposte --help");
}

int dispatch(int argc, char** argv) {
    Arguments arguments;
    CLI::App app("Runs, tests, tunes and serves melee combat.", "riposte");
    app.set_version_flag(
        "--version", fmt::format("riposte {}\nsimd: {}", version(), fmt::join(simdPaths(), " ")));
    app.require_subcommand(0, 1);
    app.ignore_case();

    CLI::App* run = app.add_subcommand("run", "Play a scene and print its events");
    run->add_option("scene", arguments.scene, "A scene file")->required()->type_name("FILE");
    addRunOptions(*run, arguments, "Steps a second (default 60)");
    run->add_option("--record", arguments.options.record, "Save the run, for riposte replay")
        ->check(given)
        ->type_name("FILE");

    addValue(*run, "--html", "FILE", arguments.options.html, "Save a page that plays the fight");

    CLI::App* replay = app.add_subcommand("replay", "Play a recording, and check its hash");
    replay->add_option("recording", arguments.scene, "A file from riposte run --record")
        ->required()
        ->type_name("FILE");
    addReplayOptions(*replay, arguments);

    CLI::App* test = app.add_subcommand("test", "Check scenes' expectations at several step sizes");
    test->add_option("paths", arguments.paths, "Scene files, or folders of them")
        ->required()
        ->type_name("FILE|FOLDER");
    addRunOptions(*test, arguments, "This rate alone, in place of 10, 60, 144 and uneven steps");

    const CLI::App* inspect = addInspect(app, arguments.inspect);
    CLI::App* init = app.add_subcommand("init", "Print a combat file for a character");
    addOperand(*init, "model", "MODEL", arguments.scene, "A glTF, GLB, FBX or BVH file");
    CLI::App* check = app.add_subcommand("check", "Find mistakes that load but play wrong");
    addOperand(*check, "file", "FILE", arguments.scene, "A combat file or scene");
    check->add_flag("--json", arguments.options.json, "Print one JSON object a line");
    const CLI::App* reach = addReach(app, arguments.reach);
    const CLI::App* studio = addStudio(app, arguments.studio);
    const CLI::App* serve = addServe(app, arguments.serve);
    const CLI::App* bots = addBots(app, arguments.bots);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        return complain("riposte: " + causeOf(error, app));
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return kBadInput;
    }
    if (*inspect) return inspectCommand(arguments.inspect);
    if (*init) return initCommand(arguments.scene);
    if (*check) return checkCommand(arguments.scene, arguments.options.json);
    if (*reach) return reachCommand(arguments.reach);
    if (*studio) return studioCommand(arguments.studio);
    if (*serve) return serveCommand(arguments.serve);
    if (*bots) {
        arguments.bots.debugLunge = bots->count("--debug-lunge") > 0;
        return botsCommand(arguments.bots);
    }
    if (const std::string fault = settle(arguments); !fault.empty())
        return complain("riposte: " + fault);

    scenes::ThreadPool pool(arguments.threads);
    if (arguments.threads > 1) arguments.options.run.jobs = &pool;
    if (*replay) return replayCommand(arguments.scene, arguments.options);
    return *run ? runCommand(arguments.scene, arguments.options)
                : testCommand(arguments.paths, arguments.options);
}

}  // namespace
}  // namespace riposte::cli

int main(int argc, char** argv) {
    try {
        const int status = riposte::cli::dispatch(argc, argv);
        if (std::fflush(stdout) == 0) return status;
        return riposte::cli::complain("riposte: cannot write to standard output");
    } catch (const std::exception& error) {
        return riposte::cli::complain(std::string("riposte: ") + error.what());
    }
}
