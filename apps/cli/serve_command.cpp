#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <thread>
#include <utility>

#include "bots/match.h"
#include "cli/arena.h"
#include "cli/commands.h"
#include "cli/network_commands.h"
#include "cli/output.h"
#include "cli/server_log.h"
#include "udp/listener.h"

namespace riposte::cli {
namespace {

using udp::Clock;

// The socket is read between beats too, so that a burst does not overflow its buffer.
constexpr std::chrono::milliseconds kLongestSleep{6};
// Time lost beyond this is not made up for.
constexpr std::chrono::seconds kLongestCatchUp{1};
constexpr std::chrono::seconds kLongestFarewell{1};

volatile std::sig_atomic_t stopRequested = 0;

void catchSignals() {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { stopRequested = 1; });
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN);
#endif
}

class DedicatedServer final : public udp::Venue {
public:
    DedicatedServer(bots::Match& match, udp::Listener& listener, ServerLog& log, double beatRate)
        : match_(match), listener_(listener), log_(log), beat_(1 / beatRate) {}

    Status runUntilSignal() {
        const auto beat = std::chrono::round<Clock::duration>(std::chrono::duration<double>(beat_));
        Clock::time_point due = Clock::now();
        while (stopRequested == 0) {
            listener_.poll(*this);
            if (const Clock::time_point now = Clock::now(); now >= due) {
                if (Status stepped = step(); !stepped) return stepped;
                log_.countStep(Clock::now() - now);
                log_.figuresIfDue(guests_.size(), listener_.traffic());
                due = std::max(due + beat, now - kLongestCatchUp);
            }
            std::this_thread::sleep_until(std::min(due, Clock::now() + kLongestSleep));
        }
        return {};
    }

    Status sayFarewell() {
        dropReason_ = udp::Reason::stopping;
        for (const auto& [client, guest] : guests_) {
            match_.server().disconnect(client, udp::explain(dropReason_));
        }
        Status stepped = step();
        listener_.stop();
        const Clock::time_point deadline = Clock::now() + kLongestFarewell;
        while (listener_.hasPeers() && Clock::now() < deadline) {
            std::this_thread::sleep_for(kLongestSleep);
            listener_.poll(*this);
        }
        return stepped;
    }

    ClientId admit(const udp::Address& from) override {
        const Result<ClientId> client = match_.admit();
        if (client) {
            guests_[*client] = {.address = from};
            return *client;
        }
        admissionFault_ = client.status().message;
        return {};
    }

    void receive(ClientId client, udp::Bytes datagram) override {
        match_.server().receive(client, datagram);
    }

    void lose(ClientId client, udp::Reason reason) override {
        guests_[client].lostFor = reason;
        match_.server().disconnect(client, udp::explain(reason));
    }

    void noteRefusal(const udp::Address& from, udp::Reason reason) override {
        const std::string fault = std::exchange(admissionFault_, {});
        log_.connection("refused", 0, from, udp::nameOf(reason),
                        fault.empty() ? udp::explain(reason) : fault);
    }

private:
    struct Guest {
        udp::Address address;
        std::optional<udp::Reason> lostFor;
    };

    Status step() {
        Status stepped = match_.step(beat_);
        listener_.send(match_.server().outgoing());
        for (const Notice& notice : match_.server().notices()) heed(notice);
        return stepped;
    }

    void heed(const Notice& notice) {
        const Guest& guest = guests_[notice.client];
        const auto log = [&](std::string_view event, std::string_view cause,
                             std::string_view message) {
            log_.connection(event, notice.client.serial, guest.address, cause, message);
        };
        if (notice.kind == Notice::Kind::joined) return log("joined", "", notice.message);
        if (notice.kind == Notice::Kind::refused) {
            return log("refused", nameOf(notice.cause), notice.message);
        }
        if (guest.lostFor && notice.cause == Cause::closed) {
            log("dropped", udp::nameOf(*guest.lostFor), udp::explain(*guest.lostFor));
        } else {
            log("dropped", nameOf(notice.cause), notice.message);
        }
        listener_.close(notice.client, dropReason_);
        guests_.erase(notice.client);
    }

    bots::Match& match_;
    udp::Listener& listener_;
    ServerLog& log_;
    double beat_;  ///< Seconds.
    std::map<ClientId, Guest> guests_;
    udp::Reason dropReason_ = udp::Reason::dropped;
    std::string admissionFault_;  ///< From a failed admit() to the refusal that follows it.
};

}  // namespace

int serveCommand(const ServeOptions& options) {
    if (options.maxClients < 1 || options.maxClients > kMostPlayers) {
        return complain(fmt::format("riposte: --max-clients must be from 1 to {}, not {}",
                                    kMostPlayers, options.maxClients));
    }
    const Result<udp::Address> address = udp::resolveAddress(options.listen);
    if (!address) return complain("riposte: --listen: " + address.status().message);
    std::optional<udp::Password> password;
    if (!options.passwordFile.empty()) {
        Result<udp::Password> read = udp::Password::read(options.passwordFile);
        if (!read) return complain(read.status().message);
        password = std::move(*read);
    }
    const Result<Scene> scene = loadSceneOrArena(options.scene);
    if (!scene) return complain(scene.status().message);
    Result<bots::Match> match = bots::Match::create(
        *scene, {.rewind = !options.noRewind, .maxClients = options.maxClients});
    if (!match) return complain(match.status().message);

    catchSignals();
    Result<udp::Listener> listener =
        udp::Listener::open(*address, std::move(password), options.maxClients);
    if (!listener) return complain("riposte: " + listener.status().message);
    ServerLog log(options.json);
    log.listening(listener->address(), !options.passwordFile.empty());

    DedicatedServer server(*match, *listener, log, scene->library.def().world.beat);
    const Status ran = server.runUntilSignal();
    const Status ended = server.sayFarewell();
    log.stopped();
    if (ran && ended) return kPassed;
    complain("riposte: " + (ran ? ended : ran).message);
    return kConnectionFailed;
}

}  // namespace riposte::cli
