// A client that speaks the protocol and lies, and a server that does, each against the real thing.
#include "combat/state/simulation.h"
#include "net/table.h"
#include "net/wire/messages.h"

namespace riposte::support {
namespace {

using net::Bytes;
using net::Command;
using Kind = Command::Kind;

constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

/// Afterwards the honest player must still be able to hit its post.
class Hostile : public testing::Test {
protected:
    void SetUp() override {
        must(table.world.spawn(postAt("post", 0)));
        table.elsewhere = [this](const Datagram& datagram) {
            std::vector<Bytes> ignored;
            channel.receive(table.world.now(), datagram.bytes, ignored);
        };
        channel.send(codec.write(net::Hello{table.library.fingerprint()}));
        run(1);
        actor = table.server.actorOf(id);
        ASSERT_TRUE(actor);
        table.notices.clear();
    }

    void TearDown() override {
        const std::size_t before = honest.all(EventKind::hit, Standing::confirmed).size();
        must(honest->press("light"));
        run(1);
        EXPECT_EQ(honest.all(EventKind::hit, Standing::confirmed).size(), before + 1);
    }

    void run(double seconds) {
        table.run(seconds, [this] {
            std::vector<Bytes> datagrams;
            channel.flush(table.world.now(), datagrams);
            for (const Bytes& datagram : datagrams) table.server.receive(id, datagram);
        });
    }
    void order(std::vector<Command> commands, ActorId whose = {}) {
        channel.send(codec.write(net::Orders{whose ? whose : actor, std::move(commands)}));
    }
    /// The one notice that the server gives from now on, as "cause: message".
    std::string verdict(Notice::Kind kind = Notice::Kind::refused) {
        run(0.2);
        const std::vector<Notice> notices = table.all(kind);
        table.notices.clear();
        EXPECT_EQ(table.world.contains(actor), kind == Notice::Kind::refused);
        if (notices.size() != 1 || notices[0].client != id)
            return std::to_string(notices.size()) + " notices";
        return std::string(nameOf(notices[0].cause)).append(": ").append(notices[0].message);
    }
    std::string verdictOn(const Command& command) {
        order({command});
        return verdict();
    }
    Bytes soundDatagram() {
        order({{.kind = Kind::unlock}});
        std::vector<Bytes> datagrams;
        channel.flush(table.world.now() + 1, datagrams);
        return datagrams.at(0);
    }

    Table table;
    Seat& honest = table.join(player("honest"));
    ClientId id = must(table.server.connect(player("rogue", {10, 0, 0})));
    ActorId actor;
    net::Codec codec{*detail::Backstage::of(table.world).catalog};
    net::Channel channel{{1 << 20, 1, true}, 0};
};

TEST_F(Hostile, ForgedActor) {
    order({{.kind = Kind::velocity, .velocity = {5, 0, 0}}}, honest->actor());
    EXPECT_EQ(verdict(), "not_yours: a client may command only its own actor");
    EXPECT_EQ(table.state(honest).at.x, 0);
    EXPECT_EQ(must(table.world.state(actor)).at.x, 10);
}

TEST_F(Hostile, NaNAnywhere) {
    const TargetingDef query{.shape = {.radius = kNaN}, .tag = "Foe"};
    for (const Command& command :
         std::vector<Command>{{.kind = Kind::velocity, .velocity = {0, kNaN, 0}},
                              {.kind = Kind::aim, .yaw = kNaN},
                              {.kind = Kind::aim, .pitch = kNaN},
                              {.kind = Kind::viewDelay, .amount = kNaN},
                              {.kind = Kind::jump, .amount = kNaN},
                              {.kind = Kind::lock, .name = "foes", .end = Position{kNaN, 0, 0}},
                              {.kind = Kind::lock, .query = query}}) {
        const std::string said = verdictOn(command);
        EXPECT_TRUE(said.starts_with("bad_value: ") && said.find("nan") != std::string::npos)
            << said;
    }
    EXPECT_TRUE(isNear(must(table.world.state(actor)).at, {10, 0, 0}, 1e-9));
}

TEST_F(Hostile, AServersEventWithANaNCannotBeRead) {
    const auto isRead = [&](Vec3 direction, double datum) {
        const std::array data{DataEntry{"heat", datum}};
        net::Frame frame;
        frame.events.emplace_back(
            Event{.kind = EventKind::lunge, .swing = 1, .data = data, .direction = direction});
        net::Frame read;
        return codec.read(codec.write(frame), read);
    };
    EXPECT_TRUE(isRead({0, 0, -1}, -1e300));
    EXPECT_FALSE(isRead({0, INFINITY, 0}, 1));
    EXPECT_FALSE(isRead({kNaN, 0, 0}, 1));
    EXPECT_FALSE(isRead({0, 0, 1}, kNaN));
}

TEST_F(Hostile, Speed) {
    EXPECT_EQ(verdictOn({.kind = Kind::velocity, .velocity = {30, 0, 40}}),
              "too_fast: the speed is 50, over the player's 8");
    EXPECT_EQ(verdictOn({.kind = Kind::jump, .amount = 9}),
              "too_fast: the jump's speed is 9, over the player's 8");
    EXPECT_TRUE(isNear(must(table.world.state(actor)).at, {10, 0, 0}, 1e-9));
}

TEST_F(Hostile, ActionsThatAreNotItsOwn) {
    EXPECT_EQ(verdictOn({.kind = Kind::start, .name = "hold"}),
              "not_allowed: the player may not start \"hold\"");
    EXPECT_TRUE(verdictOn({.kind = Kind::press, .name = "x\ny"})
                    .starts_with("bad_value: unknown input \"x\\u000ay\""));
    EXPECT_TRUE(
        verdictOn({.kind = Kind::unlock, .time = detail::toTicks(100)}).starts_with("too_early: "));
    EXPECT_TRUE(table.all(EventKind::started).empty());
}

TEST_F(Hostile, QueriesOutsideTheLimits) {
    const auto query = [](float radius, float range, const char* tag = "Foe") {
        return Command{
            .kind = Kind::lock,
            .query = TargetingDef{.shape = {.radius = radius}, .range = range, .tag = tag}};
    };
    EXPECT_EQ(verdictOn(query(6, 1)), "limits: the query's size is 6, over max_size 5");
    EXPECT_EQ(verdictOn(query(0.001F, 1)),
              "limits: the query's size is 0.001, under min_size 0.01");
    EXPECT_EQ(verdictOn(query(1, 51)), "limits: the query's length is 51, over max_distance 50");
    EXPECT_EQ(verdictOn(query(1, 1, "New")), "bad_value: nobody has ever held the tag \"New\"");
    EXPECT_EQ(verdictOn({.kind = Kind::lock, .name = "foes", .start = Position{0, 1.6F, 0}}),
              "limits: the distance from the eye to the query's start is 10, over max_origin 3");
    EXPECT_EQ(verdictOn({.kind = Kind::lock, .name = "foes", .end = Position{-90, 1.6F, 0}}),
              "limits: the query's length is 100, over max_distance 50");
    EXPECT_FALSE(must(table.world.state(actor)).lockTarget);

    Command blind = query(1, 20);
    blind.query = TargetingDef{.shape = {.radius = 1}, .tag = "Foe", .sight = false};
    EXPECT_TRUE(verdictOn(blind).starts_with("not_allowed: "));

    Command fair = query(1, 20);
    fair.end = Position{0, 1.6, 0};
    order({fair});
    run(0.2);
    EXPECT_EQ(must(table.world.state(actor)).lockTarget, honest->actor());
}

TEST_F(Hostile, AnImplausibleOrMissingLungeTargetGivesThePlainSlide) {
    order({{.kind = Kind::lungeAt, .target = honest->actor()},
           {.kind = Kind::press, .name = "heavy"}});
    EXPECT_TRUE(verdict().starts_with("lunge_target: "));
    run(1);
    ActorDef ahead = postAt("ahead", 0);
    ahead.at = {10, 0, 4};
    must(table.world.spawn(ahead));
    order({{.kind = Kind::press, .name = "heavy"}});
    run(1);
    const auto lunges = table.all(EventKind::lunge);
    ASSERT_EQ(lunges.size(), 2);
    for (const Event& lunge : lunges) {
        EXPECT_FALSE(lunge.target);
        EXPECT_EQ(lunge.speed, 6);
    }
}

TEST_F(Hostile, AViewOlderThanItsDelayIsCapped) {
    order({{.kind = Kind::viewDelay, .amount = 0.5F}});
    run(0.2);
    // No round trip, 50 ms for a snapshot, and margins of 40, 25 and 80 ms.
    EXPECT_NEAR(must(table.server.stats(id)).viewDelay, 0.195, 1e-6);
}

TEST_F(Hostile, FloodOfDatagrams) {
    const Bytes datagram = soundDatagram();
    for (int i = 0; i < 1000; ++i) table.server.receive(id, datagram);
    EXPECT_EQ(verdict(Notice::Kind::dropped), "flood: over 300 datagrams a second");
}

TEST_F(Hostile, FloodOfCommands) {
    order(std::vector<Command>(2000, {.kind = Kind::unlock}));
    EXPECT_EQ(verdict(Notice::Kind::dropped), "flood: over 600 commands a second");
}

TEST_F(Hostile, FloodOfQueries) {
    order(std::vector<Command>(100, {.kind = Kind::lock, .name = "foes"}));
    EXPECT_EQ(verdict(Notice::Kind::dropped), "flood: over 30 queries a second");
}

TEST_F(Hostile, FloodOfRefusals) {
    order(std::vector<Command>(100, {.kind = Kind::jump, .amount = 99}));
    EXPECT_EQ(verdict(Notice::Kind::dropped), "flood: over 20 refused requests a second");
}

TEST_F(Hostile, OversizedDatagram) {
    table.server.receive(id, Bytes(1201));
    EXPECT_EQ(verdict(Notice::Kind::dropped), "too_large: a datagram has 1201 bytes, over 1200");
}

TEST_F(Hostile, OversizedMessage) {
    channel.send(Bytes(20'000));
    EXPECT_EQ(verdict(Notice::Kind::dropped), "too_large: a message is over 16384 bytes");
}

TEST_F(Hostile, TruncatedDatagram) {
    Bytes datagram = soundDatagram();
    datagram.pop_back();
    table.server.receive(id, datagram);
    EXPECT_EQ(verdict(Notice::Kind::dropped),
              "malformed: a datagram is truncated, damaged or not Riposte's");
}

TEST_F(Hostile, TruncatedMessage) {
    Bytes message = codec.write(net::Orders{actor, {{.kind = Kind::aim, .yaw = 0.3F}}});
    message.resize(message.size() - 2);
    channel.send(message);
    EXPECT_EQ(verdict(Notice::Kind::dropped), "malformed: a message is malformed");
}

TEST_F(Hostile, RandomBytesAsDatagramsAndAsMessages) {
    bots::Dice dice(1);
    const auto noise = [&] {
        Bytes bytes(static_cast<std::size_t>(dice.between(0, 60)));
        for (std::byte& byte : bytes) byte = static_cast<std::byte>(dice.between(0, 256));
        return bytes;
    };
    for (int i = 0; i < 200; ++i)
        table.server.receive(must(table.server.connect(player("noise"))), noise());
    for (int i = 0; i < 20; ++i) channel.send(noise());
    run(0.2);
    const std::vector<Notice> dropped = table.all(Notice::Kind::dropped);
    EXPECT_EQ(std::ranges::count(dropped, Cause::malformed, &Notice::cause), 201);
}

/// Stands between a real server and a client, and flips bits in the messages that go down.
Client::State withDamagedSnapshots(std::uint32_t seed) {
    Table table;
    Seat& other = table.join(player("other", {0, 0, 1.2}, 180), {});
    const ClientId id = must(table.server.connect(player("a")));
    Client client = must(Client::create(table.library));
    net::Channel toServer({1 << 20, 1, true}, 0), toClient({1 << 20, 1, true}, 0);
    bots::Dice dice(seed);
    const auto relay = [&](net::Channel& from, net::Channel& to,
                           std::span<const std::byte> datagram) {
        std::vector<Bytes> messages;
        from.receive(table.world.now(), datagram, messages);
        for (Bytes& message : messages) {
            if (&to == &toClient && dice.chance(0.15)) {
                const double bit = dice.between(0, 8 * static_cast<double>(message.size()));
                message[static_cast<std::size_t>(bit) / 8] ^= std::byte{1}
                                                              << (static_cast<int>(bit) % 8);
            }
            to.send(message);
        }
    };
    table.elsewhere = [&](const Datagram& datagram) { relay(toServer, toClient, datagram.bytes); };
    table.run(1.5, [&] {
        for (Client* one : {&client, &other.client}) {
            if (dice.chance(0.05)) one->press(dice.chance(0.5) ? "light" : "heavy");
        }
        std::vector<Bytes> up, down;
        toServer.flush(table.world.now(), up);
        toClient.flush(table.world.now(), down);
        for (const Bytes& datagram : up) table.server.receive(id, datagram);
        for (const Bytes& datagram : down) client.receive(datagram);
        must(client.step(kFrame));
        for (const ActorId actor : client.world().actors()) {
            if (client.see(actor)) must(client.world().state(actor));
        }
        for (const Datagram& datagram : client.outgoing())
            relay(toClient, toServer, datagram.bytes);
    });
    return client.state();
}

TEST(HostileServer, DamagedSnapshotsCloseTheClientOrDoNoHarm) {
    int closed = 0;
    for (std::uint32_t seed = 0; seed < 400; ++seed)
        closed += withDamagedSnapshots(seed) == Client::State::closed ? 1 : 0;
    EXPECT_GT(closed, 200);
}

}  // namespace
}  // namespace riposte::support
