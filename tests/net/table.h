// A server and its clients in simulated time, with all that each has heard.
#pragma once

#include <algorithm>
#include <functional>

#include "bots/link.h"
#include "net/kept_event.h"
#include "riposte/net.h"
#include "support/arena.h"

namespace riposte::support {

inline constexpr double kFrame = 1.0 / 60;
inline constexpr bots::LinkDef kSlowLink{.roundTrip = 0.15};
inline constexpr bots::LinkDef kBadLink{0.15, 0.02, 0.05};

/// The rotor's kit, with a moveset, a lunge, a parry, a shove and a lock.
inline CombatDef duelKit() {
    CombatDef kit = rotorKit();
    kit.world.maxRewind = 0.5;
    kit.actions["slash"].tags = {"Busy.Slashing"};
    kit.actions["slash"].blockedBy = {"Stunned"};
    kit.actions["leap"] = {
        .clip = "sweep", .lunge = true, .windows = {{.from = 0.3, .hitboxes = "slash"}}};
    kit.actions["shove"] = {.clip = "sweep",
                            .windows = {{.to = 0.2, .hitboxes = "slash", .damage = "shove"}}};
    kit.actions["parry"] = {.duration = 0.3, .windows = {{.kind = WindowKind::parry}}};
    kit.actions["dear"] = {.duration = 0.1, .cost = 60};
    kit.actions["slow"] = {.duration = 0.1, .cooldown = 5};
    WeaponDef& sword = kit.weapons["sword"];
    sword.damage["shove"] = {.amount = 1, .knockback = 12};
    sword.moveset["default"] = {
        {"light", "slash"}, {"heavy", "leap"}, {"guard", "parry"}, {"push", "shove"}};
    kit.targeting["foes"] = {.shape = {.radius = 1}, .range = 10, .tag = "Foe"};
    return kit;
}

struct Heard {
    Standing standing;
    std::uint64_t prediction;
    bool overtaken;
    net::KeptEvent event;
};

struct Seat {
    ClientId id;
    Client client;
    bots::Link up, down;
    std::vector<Heard> heard;
    std::vector<Notice> notices;
    std::vector<LungeComparison> lunges;
    double hangsUntil = 0;
    int framesOwed = 0;

    Client* operator->() { return &client; }
    [[nodiscard]] ActorState self() const { return must(client.world().state(client.actor())); }
    [[nodiscard]] std::vector<Heard> all(EventKind kind, Standing standing) const {
        std::vector<Heard> some = heard;
        std::erase_if(
            some, [&](const Heard& h) { return h.event.kind != kind || h.standing != standing; });
        return some;
    }
    [[nodiscard]] Heard only(EventKind kind, Standing standing) const {
        const std::vector<Heard> some = all(kind, standing);
        if (some.size() == 1) return some[0];
        throw std::runtime_error(std::to_string(some.size()) + " such events of the kind " +
                                 std::string(nameOf(kind)));
    }
};

class Table {
public:
    explicit Table(const CombatDef& kit = duelKit(), const ServerDef& def = {})
        : library(must(Library::build(kit))),
          world(must(World::create(library))),
          server(must(Server::create(world, def))) {}

    Seat& join(const PlayerDef& player, bots::LinkDef link = kSlowLink) {
        return join(player, link, library);
    }
    Seat& join(const PlayerDef& player, bots::LinkDef link, const Library& clientLibrary) {
        link.seed = 2 * static_cast<std::uint32_t>(seats.size());
        bots::LinkDef back = link;
        ++back.seed;
        seats.push_back({must(server.connect(player)),
                         must(Client::create(clientLibrary, {.debugLunges = true})),
                         bots::Link(link), bots::Link(back)});
        return seats.back();
    }

    void run(double seconds, const std::function<void()>& eachFrame = {}) {
        for (long frame = std::lround(seconds / kFrame); frame > 0; --frame) {
            if (eachFrame) eachFrame();
            step();
        }
    }

    [[nodiscard]] ActorState state(const Seat& seat) const {
        return must(world.state(server.actorOf(seat.id)));
    }
    [[nodiscard]] std::vector<net::KeptEvent> all(EventKind kind) const {
        std::vector<net::KeptEvent> some = events;
        std::erase_if(some, [&](const Event& event) { return event.kind != kind; });
        return some;
    }
    [[nodiscard]] std::vector<Notice> all(Notice::Kind kind) const {
        std::vector<Notice> some = notices;
        std::erase_if(some, [&](const Notice& notice) { return notice.kind != kind; });
        return some;
    }

    Library library;
    World world;
    Server server;
    std::deque<Seat> seats;
    std::vector<net::KeptEvent> events;
    std::vector<Notice> notices;
    /// Gets the datagrams for clients that have no seat.
    std::function<void(const Datagram&)> elsewhere = [](const Datagram&) {};

private:
    void step() {
        const double now = world.now() + kFrame;
        for (Seat& seat : seats)
            seat.up.deliver(now, [&](auto& bytes) { server.receive(seat.id, bytes); });
        must(server.step(kFrame));
        for (const Event& event : world.events()) events.emplace_back(event);
        notices.insert(notices.end(), server.notices().begin(), server.notices().end());
        for (const Datagram& datagram : server.outgoing()) {
            const auto seat = std::ranges::find(seats, datagram.client, &Seat::id);
            seat == seats.end() ? elsewhere(datagram) : seat->down.send(now, datagram.bytes);
        }
        for (Seat& seat : seats) {
            seat.down.deliver(now, [&](auto& bytes) { seat->receive(bytes); });
            ++seat.framesOwed;
            if (now < seat.hangsUntil) continue;
            must(seat->step(kFrame * std::exchange(seat.framesOwed, 0)));
            for (const Datagram& datagram : seat->outgoing()) seat.up.send(now, datagram.bytes);
            for (const NetEvent& news : seat->events())
                seat.heard.push_back(
                    {news.standing, news.prediction, news.overtaken, net::KeptEvent(news.event)});
            seat.notices.insert(seat.notices.end(), seat->notices().begin(), seat->notices().end());
            seat.lunges.insert(seat.lunges.end(), seat->lunges().begin(), seat->lunges().end());
        }
    }
};

inline PlayerDef player(const std::string& key, Position at = {}, double yaw = 0) {
    PlayerDef def{.actor = swordsman(key, at), .actions = {"dear", "slow"}};
    def.actor.yaw = yaw;
    def.actor.stamina = 100;
    def.actor.tags = {"Foe"};
    return def;
}

}  // namespace riposte::support
