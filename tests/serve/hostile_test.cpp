// What a server does with peers that break the rules, while others fight.
#include "serve/served.h"
#include "udp/listener.h"
#include "udp/sieve.h"

namespace riposte::test {
namespace {

using udp::Channel;
using udp::Reason;

TEST_F(Served, RefusesAReplayedHandshake) {
    ASSERT_NO_FATAL_FAILURE(startFightWithPassword());
    Stranger& first = greeted();
    const udp::Proof proof = *password->prove(first.challenge());
    first.say(Channel::handshake, udp::bytesOf(proof));
    ASSERT_TRUE(eventually([&] { return first.heard.size() == 2; }));

    Stranger& second = greeted();
    EXPECT_NE(second.challenge().nonce, first.challenge().nonce);
    second.say(Channel::handshake, udp::bytesOf(proof));
    EXPECT_TRUE(isRefused(second, Reason::wrongPassword));
    EXPECT_TRUE(fightGoesOn());
}

TEST_F(Served, LimitsGuessesEvenOnConnectionsOpenedBeforehand) {
    ASSERT_NO_FATAL_FAILURE(startFightWithPassword());
    std::vector<Stranger*> guessers(std::size_t{2} * udp::Attempts::kBurst);
    for (Stranger*& guesser : guessers) guesser = &arrive();
    for (Stranger* guesser : guessers) {
        ASSERT_TRUE(eventually([&] { return !guesser->heard.empty(); }));
    }
    for (Stranger* guesser : guessers) guesser->say(Channel::handshake, noise(sizeof(udp::Proof)));
    EXPECT_TRUE(isRefused(*guessers.front(), Reason::wrongPassword));
    EXPECT_TRUE(isRefused(*guessers.back(), Reason::tooManyAttempts));
    EXPECT_TRUE(fightGoesOn());
}

TEST_F(Served, RefusesBrokenHandshakes) {
    ASSERT_NO_FATAL_FAILURE(startFightWithPassword());
    EXPECT_TRUE(isRefused(arrive(udp::kProtocol + 1), Reason::version));
    for (const std::size_t size : {0, 1, 31, 33, 1300}) {
        Stranger& stranger = greeted();
        stranger.say(Channel::handshake, Buffer(size, std::byte{udp::kOpen}));
        EXPECT_TRUE(isRefused(stranger, Reason::malformed)) << size;
    }
    Stranger& hasty = greeted();
    hasty.say(Channel::game, noise(sizeof(udp::Proof)));
    EXPECT_TRUE(isRefused(hasty, Reason::malformed));
    EXPECT_TRUE(fightGoesOn());
    EXPECT_FALSE(has(log(), R"("client":)" + std::to_string(kPlayers + 1)));
}

TEST_F(Served, RefusesASilentPeer) {
    ASSERT_NO_FATAL_FAILURE(startFight());
    EXPECT_TRUE(isRefused(greeted(), Reason::timeout));
    EXPECT_TRUE(logs(R"("event":"figures","players":6,"cpu":)"));
    EXPECT_TRUE(fightGoesOn());
}

TEST_F(Served, DropsThoseWhoSendBadDatagrams) {
    ASSERT_NO_FATAL_FAILURE(startFight());
    Stranger& oversized = admitted();
    oversized.say(Channel::game, noise(kLargestDatagram + 1));
    EXPECT_TRUE(logsCause(oversized, "too_large"));

    Client client = *Client::create(arena.library);
    while (client.outgoing().empty()) ASSERT_TRUE(client.step(1.0 / 60));
    const udp::Bytes hello = client.outgoing().front().bytes;
    Stranger& truncated = admitted();
    truncated.say(Channel::game, hello.first(hello.size() / 2));

    Stranger& random = admitted();
    for (std::size_t size = 0; size < 200; size += 10) random.say(Channel::game, noise(size));

    for (const Stranger* stranger : {&oversized, &truncated, &random}) {
        ASSERT_TRUE(eventually([&] { return stranger->ended.has_value(); }));
        EXPECT_EQ(stranger->ended, Reason::dropped);
    }
    EXPECT_TRUE(logsCause(truncated, "malformed"));
    EXPECT_TRUE(fightGoesOn());
}

TEST_F(Served, IgnoresRawBytes) {
    ASSERT_NO_FATAL_FAILURE(startFight());
    const RawSocket socket;
    for (const std::size_t size : {0, 1, 2, 1400, 4096, 4097, 9000}) {
        socket.send(address, noise(size));
    }
    for (Buffer cut = connectPacket(1); !cut.empty(); cut.pop_back()) socket.send(address, cut);
    for (int frame = 0; frame < 20; ++frame) {
        for (std::size_t size = 0; size < 500; ++size) socket.send(address, noise(size));
        playFrame();
    }
    admitted();
    EXPECT_TRUE(fightGoesOn());
}

TEST_F(Served, DropsAPlayerWhoFloods) {
    ASSERT_NO_FATAL_FAILURE(startFight());
    Client client = *Client::create(arena.library);
    while (client.outgoing().empty()) ASSERT_TRUE(client.step(1.0 / 60));
    Stranger& flooder = admitted();
    EXPECT_TRUE(eventually([&] {
        for (int i = 0; i < 200; ++i) flooder.say(Channel::game, client.outgoing().front().bytes);
        return flooder.ended.has_value();
    }));
    EXPECT_TRUE(logsCause(flooder, "flood"));
    EXPECT_TRUE(fightGoesOn());
}

TEST_F(Served, MakesRoomInAFloodOfHandshakes) {
    ASSERT_NO_FATAL_FAILURE(startFight("--max-clients 8"));
    Stranger& oldest = greeted();
    const RawSocket socket;
    for (std::uint32_t id = 1; id < 10 * udp::Listener::kMostPending; ++id) {
        socket.send(address, connectPacket(id));
        if (id % 32 == 0) playFrame();
    }
    EXPECT_TRUE(isRefused(oldest, Reason::busy));
    admitted();
    EXPECT_TRUE(fightGoesOn());
}

TEST(Sieve, StopsWhatEnetWouldHoldBack) {
    const auto reliable = [](std::uint16_t number) {
        return packetOf(ENetProtocolSendReliable{
            .header = {ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 0, ENET_HOST_TO_NET_16(number)}});
    };
    EXPECT_TRUE(udp::passesSieve(connectPacket(1)));
    EXPECT_TRUE(udp::passesSieve(reliable(1)));
    EXPECT_FALSE(udp::passesSieve(reliable(3)));
    EXPECT_FALSE(udp::passesSieve(
        packetOf(ENetProtocolSendFragment{.header = {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT}})));
    EXPECT_FALSE(udp::passesSieve(
        packetOf(ENetProtocolSendUnreliable{.header = {ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE}})));
    EXPECT_FALSE(udp::passesSieve(packetOf(ENetProtocolSendUnsequenced{
        .header = {ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED}, .dataLength = 1})));
}

TEST(Attempts, ForgivesWithTimeAndKeepsAddressesApart) {
    udp::Attempts attempts;
    const udp::Clock::time_point now;
    for (int i = 0; i < udp::Attempts::kBurst; ++i) {
        EXPECT_TRUE(attempts.allows(1, now));
        attempts.noteFailure(1, now);
    }
    EXPECT_TRUE(attempts.allows(2, now));
    for (std::uint32_t host = 2; host < udp::Attempts::kMostAddresses + 9; ++host) {
        attempts.noteFailure(host, now);
    }
    EXPECT_FALSE(attempts.allows(1, now));
    EXPECT_TRUE(attempts.allows(1, now + udp::Attempts::kPenalty));
}

}  // namespace
}  // namespace riposte::test
