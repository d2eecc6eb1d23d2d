// `riposte studio`
#include <pthread.h>

#include <csignal>
#include <cstdio>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/tool_commands.h"
#include "studio/page.h"
#include "studio/server.h"

namespace riposte::cli {
namespace {

/// Threads inherit the mask, so these reach only sigwait, and never cut a save short.
sigset_t holdStopSignals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    return signals;
}

}  // namespace

int studioCommand(const StudioOptions& options) {
    ProgressLine progress;
    progress.show(0);
    Result<studio::Workspace> workspace = studio::Workspace::open(options.file);
    progress.clear();
    if (!workspace) return complain(workspace.status().message);
    if (studio::page().empty()) {
        return complain(
            "riposte: this build had no Node, so it lacks Studio's page; "
            "install Node and npm, and build again");
    }
    std::signal(SIGPIPE, SIG_IGN);
    const sigset_t signals = holdStopSignals();
    studio::Api api(std::move(*workspace));
    auto server = studio::Server::start(api, studio::page(), options.port);
    if (!server) return complain("riposte: " + server.status().message);
    std::printf("http://127.0.0.1:%d/#%s\n", (*server)->port(), (*server)->token().c_str());
    std::fflush(stdout);

    int signal = 0;
    sigwait(&signals, &signal);
    server->reset();
    for (const std::string& path : api.unsaved()) {
        std::fprintf(stderr, "riposte: the edits to %s were not saved\n", path.c_str());
    }
    return kPassed;
}

}  // namespace riposte::cli
