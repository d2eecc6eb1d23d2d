// `riposte serve` and `riposte bots`, as a user runs them.
#include "serve/served.h"

namespace riposte::test {
namespace {

using NetworkCommands = Program;

long summaryField(const Output& output, const std::string& name) {
    const std::string key = '"' + name + "\":";
    return std::stol(output.out.substr(output.out.rfind(key) + key.size()));
}

void expectSettledSummary(const Output& output) {
    ASSERT_TRUE(passes(output));
    std::string line = R"({"event":"summary")";
    for (const std::string name :
         {"predicted", "confirmed", "rejected", "overtaken", "unpredicted", "bytes_down_per_s"}) {
        line += ",\"" + name + "\":" + std::to_string(summaryField(output, name));
    }
    EXPECT_TRUE(output.out.ends_with(line + "}\n")) << output.out;
    EXPECT_EQ(summaryField(output, "predicted"),
              summaryField(output, "confirmed") + summaryField(output, "rejected"));
    EXPECT_GT(summaryField(output, "bytes_down_per_s"), 0);
}

TEST_F(Served, LetsBotsJoinAndLeaveWithoutAPassword) {
    ASSERT_NO_FATAL_FAILURE(serve());
    expectSettledSummary(
        riposte("bots --count 4 --seconds 0.5 --json --connect " + address.text()));
    EXPECT_TRUE(logs(R"("event":"joined","client":4,)"));
    EXPECT_TRUE(logs(R"("event":"dropped","client":4,)"));
    EXPECT_FALSE(has(log(), R"("event":"refused")"));
    EXPECT_EQ(stop(SIGINT), 0);
}

TEST_F(Served, LetsInOnlyThoseWithThePassword) {
    ASSERT_NO_FATAL_FAILURE(startFightWithPassword());
    const std::string bots = "bots --count 1 --seconds 0.1 --connect " + address.text();
    write("notepad", "\xef\xbb\xbf" + kPassword + "\r\n");
    EXPECT_TRUE(passes(riposte(bots + " --password-file notepad")));
    playFrame();

    write("wrong", kPassword + "!");
    for (const auto& [options, cause] : {std::pair(" --password-file wrong", "wrong_password"),
                                         std::pair("", "password_needed")}) {
        const Output output = riposte(bots + options);
        EXPECT_EQ(output.status, 1);
        EXPECT_TRUE(has(output.err, cause));
        EXPECT_TRUE(logs(cause));
        playFrame();
    }
    EXPECT_TRUE(fightGoesOn());
    EXPECT_FALSE(has(log(), kPassword));
}

TEST_F(Served, RefusesOneTooMany) {
    ASSERT_NO_FATAL_FAILURE(startFight("--max-clients " + std::to_string(kPlayers)));
    Stranger& late = greeted();
    late.say(udp::Channel::handshake, udp::bytesOf(udp::kOpen));
    EXPECT_TRUE(isRefused(late, udp::Reason::full));
    EXPECT_TRUE(fightGoesOn());
}

TEST_F(Served, RefusesOtherCombatData) {
    ASSERT_NO_FATAL_FAILURE(serve());
    const Output output = riposte("bots --count 1 --connect " + address.text(), kDuel);
    EXPECT_EQ(output.status, 1);
    EXPECT_TRUE(has(output.err, "library"));
    EXPECT_TRUE(logs(R"("cause":"library")"));
}

TEST_F(Served, TellsThePlayersWhenItStops) {
    ASSERT_NO_FATAL_FAILURE(startFight());
    EXPECT_EQ(stop(SIGTERM), 0);
    EXPECT_TRUE(has(log(), R"("event":"stopped")"));
    for (const Player& player : players) {
        ASSERT_TRUE(eventually([&] { return !player.status.ok(); }));
        EXPECT_TRUE(has(player.status.message, "the server is stopping"));
    }
}

TEST_F(NetworkCommands, ServeNeedsAPasswordBeyondLoopback) {
    // The port is taken, so a server that tried to bind first would say that instead.
    const RawSocket taken;
    const Output open = riposte("serve --listen 0.0.0.0:" + taken.port());
    EXPECT_EQ(open.status, 2);
    EXPECT_TRUE(has(open.err, "needs --password-file"));

    const Output loopback = riposte("serve --listen 127.0.0.1:" + taken.port());
    EXPECT_EQ(loopback.status, 2);
    EXPECT_TRUE(has(loopback.err, "cannot listen on 127.0.0.1:" + taken.port()));
}

TEST_F(NetworkCommands, BotsSimulateTheSameFightAnywhere) {
    const std::string bots = "bots --count 4 --seconds 8 --json";
    const Output plain = riposte(bots);
    expectSettledSummary(plain);
    EXPECT_GT(summaryField(plain, "confirmed"), 0);
    EXPECT_EQ(plain.err, "");
    EXPECT_EQ(riposte(bots + " --net rtt=150,jitter=20,loss=5,seed=1").out, plain.out);
    EXPECT_NE(riposte(bots + " --net seed=2").out, plain.out);
}

TEST_F(NetworkCommands, BotsLogAndDrawLunges) {
    EXPECT_TRUE(has(riposte("bots --count 4 --seconds 8 --debug-lunge").out, ": client: at "));
    const Output output = riposte("bots --count 4 --seconds 8 --debug-lunge l.svg --json");
    expectSettledSummary(output);
    EXPECT_TRUE(has(output.out, R"({"event":"lunge","bot":)"));
    EXPECT_TRUE(has(*readFile(folder() / "l.svg"), "<circle"));
}

TEST_F(NetworkCommands, NameWhatIsWrongWithAnOption) {
    const RawSocket taken;
    const std::string own = "127.0.0.1:" + taken.port();
    const std::string serve = "serve --listen " + own;
    write("empty", "\xef\xbb\xbf\n");
    write("deserted.toml", "duration = 1\n");
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"serve --listen 7777", "is not HOST:PORT"},
        {"serve --listen 127.0.0.1:65536", "needs a port"},
        {serve + " --max-clients 0", "--max-clients must be"},
        {serve + " --password-file empty", "empty: the password is empty"},
        {serve + " --password-file missing", "missing: "},
        {serve + " --password-file ''", "its value is empty"},
        {serve + " missing.toml", "missing.toml"},
        {serve + " deserted.toml", "deserted.toml: there is no actor"},
        {"bots deserted.toml", "deserted.toml: there is no actor"},
        {"bots --count 0", "--count must be"},
        {"bots --seconds nan", "--seconds must be"},
        {"bots --net ping=1", "\"ping=1\" is not"},
        {"bots --net rtt=nan", "rtt must be"},
        {"bots --net loss=100", "loss must be"},
        {"bots --net seed=1.5", "seed must be"},
        {"bots --net rtt=1,rtt=2", "twice"},
        {"bots --net rtt=1 --connect " + own, "cannot go with --connect"},
        {"bots --no-rewind --connect " + own, "the server decides"},
        {"bots --password-file empty", "needs --connect"},
        {"bots --debug-lunge kit.toml", "FILE.svg"},
        {"bots --debug-lunge missing/l.svg", "cannot write"},
    };
    for (const auto& [arguments, message] : cases) {
        const Output output = riposte(arguments);
        EXPECT_EQ(output.status, 2) << arguments;
        EXPECT_TRUE(has(output.err, message));
    }
}

}  // namespace
}  // namespace riposte::test
