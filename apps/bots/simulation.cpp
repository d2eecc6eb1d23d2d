#include "bots/simulation.h"

#include "bots/match.h"

namespace riposte::bots {
namespace {

constexpr double kStep = 1.0 / 60;
/// Seconds for the last swing to end, besides those for its verdict to come.
constexpr double kRest = 2.5;
/// IPv4, UDP, and ENet's for one unsequenced packet.
constexpr std::size_t kHeaderBytes = 20 + 8 + 10;

struct Seat {
    ClientId id;
    Client client;
    Bot bot;
    Link up, down;
    /// Seconds after the server's step that its own comes, so that no two are in step.
    double phase;
};

Status play(Seat& seat, int index, double now, const Trial& trial) {
    seat.down.deliver(now, [&](auto& datagram) { seat.client.receive(datagram); });
    seat.bot.think(seat.client, kStep, now > trial.seconds);
    if (Status status = seat.client.step(kStep); !status) return status;
    seat.bot.watch(seat.client);
    for (const Datagram& datagram : seat.client.outgoing()) seat.up.send(now, datagram.bytes);
    for (const LungeComparison& lunge : seat.client.lunges()) trial.onLunge(index, lunge);
    for (const Notice& notice : seat.client.notices()) {
        if (notice.kind == Notice::Kind::dropped)
            return {ErrorCode::limit,
                    "bot " + std::to_string(index) + " was dropped: " + notice.message};
    }
    return {};
}

}  // namespace

Result<Outcome> simulate(const Scene& scene, const Trial& trial) {
    Result<Match> match = Match::create(scene, {.rewind = trial.rewind, .maxClients = trial.count});
    if (!match) return match.status();
    Dice dice(trial.link.seed);
    const auto seed = [&] { return static_cast<std::uint32_t>(dice.between(0, UINT32_MAX)); };
    const auto link = [&] {
        return Link({trial.link.roundTrip, trial.link.jitter, trial.link.loss, seed()});
    };
    std::vector<Seat> seats;
    for (int i = 0; i < trial.count; ++i) {
        const Result<ClientId> id = match->admit();
        Result<Client> client =
            Client::create(scene.library, {.debugLunges = trial.onLunge != nullptr});
        if (!id || !client) return id ? client.status() : id.status();
        seats.push_back({*id, std::move(*client), Bot(seed(), Repertoire(scene.library)), link(),
                         link(), dice.between(0, kStep)});
    }

    Server& server = match->server();
    const double end = trial.seconds + kRest + 2 * trial.link.roundTrip;
    std::size_t bytes = 0;
    for (long step = 1; static_cast<double>(step) * kStep < end; ++step) {
        const double now = static_cast<double>(step) * kStep;
        for (Seat& seat : seats)
            seat.up.deliver(now, [&](auto& datagram) { server.receive(seat.id, datagram); });
        if (Status status = match->step(kStep); !status) return status;
        for (const Datagram& datagram : server.outgoing()) {
            seats[datagram.client.serial - seats[0].id.serial].down.send(now, datagram.bytes);
            if (now <= trial.seconds) bytes += datagram.bytes.size() + kHeaderBytes;
        }
        for (int i = 0; i < trial.count; ++i) {
            if (Status status = play(seats[i], i, now + seats[i].phase, trial); !status)
                return status;
        }
        if (trial.onProgress) trial.onProgress(now / end);
    }
    Outcome outcome{.bytesDownPerSecond = static_cast<double>(bytes) / trial.seconds / trial.count};
    for (const Seat& seat : seats) outcome.tally += seat.bot.tally();
    return outcome;
}

}  // namespace riposte::bots
