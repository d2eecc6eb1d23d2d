#include "fuzz/session.h"

#include "combat/api/calls.h"
#include "combat/snapshot/wire.h"
#include "fuzz/invariants.h"
#include "snapshot/brawl.h"

namespace riposte::fuzz {
namespace {

constexpr double kSessionFrame = 1.0 / 30;
constexpr int kMostFrames = 90;
constexpr int kFramesToSettle = 6;

void corruptDatagram(net::Bytes& datagram, Choices& choose) {
    constexpr std::size_t kChecksumBytes = 4;
    datagram.resize(datagram.size() - kChecksumBytes);
    flipBits(datagram, choose);
    const auto sum = static_cast<std::uint32_t>(detail::snapshot::checksumOf(datagram));
    datagram.resize(datagram.size() + kChecksumBytes);
    detail::snapshot::store(&datagram[datagram.size() - kChecksumBytes], sum);
}

/// One way through the relay.
struct Lane {
    net::Channel& in;
    net::Channel& out;
    const Tampering::Alter& alter;
    int count = 0;

    std::vector<net::Bytes> carry(std::span<const Datagram> datagrams, ClientId client, double now,
                                  const net::Codec& codec, Choices& choose) {
        std::vector<net::Bytes> messages;
        for (const Datagram& datagram : datagrams) {
            if (datagram.client == client) in.receive(now, datagram.bytes, messages);
        }
        for (net::Bytes& message : messages) {
            if (alter) alter(message, count++, codec);
            out.send(message);
        }
        std::vector<net::Bytes> onward;
        out.flush(now, onward);
        if (choose.oneIn(16)) onward.clear();
        if (alter && !onward.empty() && choose.oneIn(64)) corruptDatagram(onward[0], choose);
        return onward;
    }
};

PlayerDef playerAt(const char* key, double z, double yaw) {
    return {.actor = {.key = key,
                      .rig = "rotor",
                      .at = {0, 0, z},
                      .yaw = yaw,
                      .weapons = {{"right", "sword"}},
                      .health = 60,
                      .stamina = 50,
                      .tags = {"Target.Fighter"}},
            .actions = {"lunge", "roll", "parry", "grab", "block"}};
}

Status request(Client& client, Choices& choose) {
    const char* input = choose.among({"light", "heavy", "guard"});
    switch (choose.below(24)) {
        case 1:
        case 2: return client.press(input);
        case 3: return client.release(input);
        case 4:
        case 5: return client.start(choose.among({"lunge", "roll", "parry", "grab", "block"}));
        case 6: return client.setVelocity(choose.vector(3));
        case 7: return client.aim(choose.number(-180, 180), 10);
        case 8: return client.jump(choose.single(1, 6));
        case 9: return client.lock("foes");
        case 10: return client.lock(anyQuery(choose));
        case 11: return client.switchTarget(Side::left);
        case 12: return choose.oneIn(2) ? client.unlock() : client.nextLockPoint();
        default: return {};
    }
}

/// What the game around a server does.
Status meddle(World& world, Choices& choose) {
    const std::vector<ActorId> actors = world.actors();
    const ActorId actor = actors.empty() ? ActorId() : choose.of(actors);
    switch (choose.below(48)) {
        case 1: return world.hurt(actor, 40);
        case 2: return world.revive(actor, 30);
        case 3: return world.teleport(actor, choose.place());
        case 4: return world.equip(actor, "right", choose.among({"maul", ""}));
        case 5: return world.addTag(actor, "Host.Stunned");
        case 6: return world.remove(actor);
        case 7: return world.spawn({.key = "post", .rig = "post", .at = choose.place()}).status();
        case 8: return world.addPiece({.at = choose.place(), .mesh = "ramp"}).status();
        case 9: return world.removePiece({1});
        default: return {};
    }
}

void stepClient(Client& client) {
    accepted(client.step(kSessionFrame));
    for (const NetEvent& news : client.events()) checkEvent(news.event);
    for (const LungeComparison& lunge : client.lunges())
        require(!lunge.describe().empty(), "a lunge can be described");
    for (const Notice& notice : client.notices())
        require(notice.kind == Notice::Kind::joined || !notice.message.empty(),
                "a notice says why");
    if (client.state() != Client::State::playing) return;
    checkWorld(client.world());
    std::array<Transform, 4> pose;
    for (const ActorId actor : client.world().actors()) {
        const Result<Sighting> seen = client.see(actor);
        if (!accepted(seen.status())) continue;
        require(allFinite(seen->at) && std::isfinite(seen->yaw + seen->clipTime),
                "a sighting is finite");
        accepted(client.world().readPose(actor, seen->time, pose));
    }
}

}  // namespace

bool playSession(Choices& choose, const Tampering& tampering) {
    const Library& library = brawl::library();
    World world = brawl::newWorld(
        {.settings = WorldSettings{.beat = 30, .parryGrace = choose.oneIn(2) ? 0.1 : 0}});
    must(world.addPiece({.at = {1.3, 1, 0}, .size = {0.1F, 2, 3}, .surface = "stone"}));
    Server server = must(Server::create(world, {.snapshotRate = 15, .rewind = !choose.oneIn(4)}));
    const ClientId relayedId = must(server.connect(playerAt("relayed", 0, 0)));
    const ClientId honestId = must(server.connect(playerAt("honest", 1.2, 180)));
    Client relayed = must(Client::create(library, {.debugLunges = true}));
    Client honest = must(Client::create(library));

    const net::Codec codec(*detail::Backstage::of(world).catalog);
    net::Channel toClient({1 << 20, 2, true}, 0);
    net::Channel toServer({1 << 20, 2, true}, 0);
    Lane up{toClient, toServer, tampering.up};
    Lane down{toServer, toClient, tampering.down};
    bool played = false;
    for (int frame = 0, idle = 0; frame < kMostFrames && idle < kFramesToSettle; ++frame) {
        idle += choose.spent() || relayed.state() == Client::State::closed ? 1 : 0;
        for (Client* client : {&relayed, &honest}) {
            accepted(request(*client, choose));
            stepClient(*client);
        }
        played |= relayed.state() == Client::State::playing;
        require(honest.state() != Client::State::closed, "an honest client stays connected",
                honest.notices().empty() ? "" : honest.notices().back().message);
        for (const Datagram& datagram : honest.outgoing()) server.receive(honestId, datagram.bytes);
        for (const net::Bytes& bytes : up.carry(relayed.outgoing(), {}, world.now(), codec, choose))
            server.receive(relayedId, bytes);

        accepted(meddle(world, choose));
        must(server.step(kSessionFrame));
        checkWorld(world);
        for (const Datagram& datagram : server.outgoing()) {
            require(datagram.bytes.size() <= kLargestDatagram, "a datagram fits");
            if (datagram.client == honestId) honest.receive(datagram.bytes);
        }
        for (const net::Bytes& bytes :
             down.carry(server.outgoing(), relayedId, world.now(), codec, choose))
            relayed.receive(bytes);
    }
    checkedCopy(world, library);
    return played;
}

void flipBits(net::Bytes& bytes, Choices& choose) {
    if (choose.oneIn(8)) bytes.resize(choose.below(bytes.size() + 8), std::byte{0xff});
    if (bytes.empty()) return;
    do {
        std::byte& byte = choose.of(bytes);
        byte ^= static_cast<std::byte>(choose.oneIn(4) ? choose.byte() : 1 << choose.upTo(7));
    } while (choose.oneIn(3));
}

std::string anyWord(Choices& choose) {
    if (choose.oneIn(32)) return std::string(choose.below(300), 'x');
    return choose.among({"light", "heavy", "lunge", "slash", "foes", "Target", "pawn", "right",
                         "sword", "low", "ramp", "State.Dead", "LIGHT", "", "a..b", "\xff\n"});
}

ActorId anyHandle(Choices& choose) {
    if (!choose.oneIn(4)) return {static_cast<std::uint32_t>(choose.upTo(2)), 1};
    return {static_cast<std::uint32_t>(choose.whole(32)),
            static_cast<std::uint32_t>(choose.whole(32))};
}

TargetingDef anyQuery(Choices& choose) {
    return {.shape = {static_cast<ShapeKind>(choose.upTo(3)),
                      choose.single(0.1, 1),
                      choose.single(1, 2),
                      {choose.single(0.1, 2), 1, 1},
                      {choose.single(-1, 1), 0, 0, choose.single(-1, 1)}},
            .range = choose.single(0, 9),
            .tag = choose.oneIn(8) ? anyWord(choose) : "Target",
            .layers = {choose.oneIn(8) ? anyWord(choose) : "pawn"},
            .angleWeight = choose.single(0, 1),
            .loseRange = choose.single(0, 9),
            .loseHidden = choose.number(0, 1)};
}

}  // namespace riposte::fuzz
