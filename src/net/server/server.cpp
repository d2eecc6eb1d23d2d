#include "net/server/session.h"

namespace riposte {
namespace net {

using namespace detail;

namespace {

/// What only the acting player hears of.
bool isPrivate(EventKind kind) {
    return kind == EventKind::refused || kind == EventKind::shake || kind == EventKind::warning ||
           kind == EventKind::targetStarted || kind == EventKind::targetStopped ||
           kind == EventKind::targetFailed;
}

}  // namespace

class Authority {
public:
    Authority(World& world, const ServerDef& def, Ticks interval)
        : venue{world, Backstage::of(world), def, interval, Codec(*Backstage::of(world).catalog)} {
        // A snapshot is made from the past since the last.
        venue.sim.history = std::max(venue.sim.history, 2 * interval);
    }
    Authority(const Authority&) = delete;
    Authority& operator=(const Authority&) = delete;
    ~Authority() {
        for (auto& [id, session] : sessions) session.end({Cause::closed});
    }

    Status step(double seconds) {
        Simulation& sim = venue.sim;
        if (Checker check; !check.range("dt", seconds, 0, kLongestStep)) return check.status();
        const Ticks beat = toTicks(1 / sim.settings.beat);
        if (const Ticks mark = (sim.now + toTicks(seconds)) / beat * beat; mark > sim.time) {
            for (auto& [id, session] : sessions) session.obey(mark);
        }
        Status stepped = venue.world.step(seconds);
        for (const Event& event : venue.world.events()) witness(event);
        if (stepped && sim.time >= nextSnapshot_) publish();
        flush();
        return stepped;
    }

    Venue venue;
    std::map<ClientId, Session> sessions;
    std::uint32_t connections = 0;
    std::vector<Datagram> outgoing;
    std::vector<Notice> notices;

private:
    void witness(const Event& event) {
        if (sessions.empty()) return;
        KeptEvent kept(event);
        if (const Actor* actor = venue.sim.find(event.actor);
            actor && (event.kind == EventKind::lunge || event.kind == EventKind::died))
            kept.point = actor->timeline.positionAt(toTicks(event.t));
        for (auto& [id, session] : sessions) {
            if (session.actor() == event.actor)
                session.witness(kept, events_.size(), isPrivate(event.kind));
        }
        if (!isPrivate(event.kind)) events_.push_back(std::move(kept));
    }

    void publish() {
        nextSnapshot_ = venue.sim.time + venue.interval;
        Frame frame = venue.reporter.report(venue.sim);
        frame.events = std::exchange(events_, {});
        for (KeptEvent& event : frame.events) {
            if (venue.reporter.lists(event.actor)) event.actorKey = {};
            if (venue.reporter.lists(event.target)) event.targetKey = {};
        }
        const Bytes bytes = venue.codec.write(frame);
        for (auto& [id, session] : sessions) session.update(bytes);
    }

    void flush() {
        datagrams_.clear();
        outgoing.clear();
        for (auto at = sessions.begin(); at != sessions.end();) {
            const bool goesOn = at->second.flush(datagrams_);
            while (outgoing.size() < datagrams_.size())
                outgoing.push_back({at->first, datagrams_[outgoing.size()]});
            at = goesOn ? std::next(at) : sessions.erase(at);
        }
        notices = std::exchange(venue.notices, {});
    }

    Ticks nextSnapshot_ = 0;
    std::vector<KeptEvent> events_;  ///< Since the last snapshot.
    std::vector<Bytes> datagrams_;
};

}  // namespace net

using namespace detail;

std::string_view nameOf(Cause cause) {
    constexpr std::array<std::string_view, 15> kNames{
        "none",      "closed",    "timeout",     "version",   "library",
        "malformed", "too_large", "flood",       "not_yours", "bad_value",
        "too_fast",  "too_early", "not_allowed", "limits",    "lunge_target"};
    const auto index = static_cast<std::size_t>(cause);
    return index < kNames.size() ? kNames[index] : "";
}

Result<Server> Server::create(World& world, const ServerDef& def) {
    const double beat = Backstage::of(world).settings.beat;
    Checker check;
    check.require(beat >= 5, "beat",
                  "a server needs a fixed beat of 5 or more, so that clients can predict it");
    check.range("snapshotRate", def.snapshotRate, 5, 120);
    check.positive("timeout", def.timeout, kLongestAction);
    check.range("maxClients", def.maxClients, 1, 1e6);
    if (!check.ok()) return check.status();
    const Ticks interval = std::max(std::llround(beat / def.snapshotRate), 1LL) * toTicks(1 / beat);
    return Server(std::make_unique<net::Authority>(world, def, interval));
}

Server::Server(std::unique_ptr<net::Authority> authority) : authority_(std::move(authority)) {}
Server::Server(Server&& other) noexcept = default;
Server& Server::operator=(Server&& other) noexcept = default;
Server::~Server() = default;

Result<ClientId> Server::connect(const PlayerDef& player) {
    net::Venue& venue = authority_->venue;
    Checker check;
    check.range("maxSpeed", player.maxSpeed, 0, kFastest);
    check.range("maxJump", player.maxJump, 0, kFastest);
    check.lookUp("rig", "rig", venue.sim.catalog->rigs, player.actor.rig);
    for (const std::string& action : player.actions)
        check.lookUp("actions", "action", venue.sim.catalog->actions, action);
    if (std::ssize(authority_->sessions) >= venue.def.maxClients ||
        authority_->connections == UINT32_MAX) {
        check.fail(
            {}, "the server is full: it takes " + std::to_string(venue.def.maxClients) + " clients",
            ErrorCode::limit);
    }
    if (!check.ok()) return check.status();
    const ClientId id{++authority_->connections};
    authority_->sessions.try_emplace(id, venue, id, player);
    return id;
}

void Server::disconnect(ClientId client, std::string_view why) {
    if (const auto found = authority_->sessions.find(client); found != authority_->sessions.end())
        found->second.end({Cause::closed, std::string(why.empty() ? "closed by the server" : why)});
}

void Server::receive(ClientId client, std::span<const std::byte> datagram) {
    if (const auto found = authority_->sessions.find(client); found != authority_->sessions.end())
        found->second.receive(datagram);
}

Status Server::step(double seconds) { return authority_->step(seconds); }

std::span<const Datagram> Server::outgoing() const { return authority_->outgoing; }

std::span<const Notice> Server::notices() const { return authority_->notices; }

ActorId Server::actorOf(ClientId client) const {
    const auto found = authority_->sessions.find(client);
    return found == authority_->sessions.end() ? ActorId() : found->second.actor();
}

Result<LinkStats> Server::stats(ClientId client) const {
    const auto found = authority_->sessions.find(client);
    if (found != authority_->sessions.end()) return found->second.stats();
    return Status{ErrorCode::staleHandle, "the client is gone, or never was"};
}

}  // namespace riposte
