// A running `riposte serve`, and honest players who fight on it.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <deque>
#include <random>
#include <thread>
#include <utility>

#include "bots/bots.h"
#include "cli/program.h"
#include "riposte/scene.h"
#include "serve/peers.h"
#include "udp/connection.h"

namespace riposte::test {

inline const std::string kPassword = "correct horse";

class Served : public Program {
protected:
    struct Player {
        udp::Connection connection;
        bots::Bot bot;
        Status status;
    };

    void TearDown() override {
        if (server_ > 0) stop(SIGKILL);
        Program::TearDown();
    }

    void serve(const std::string& options = "") {
        write("log", "");
        const std::string command = "cd '" + folder().string() +
                                    "' && exec '" RIPOSTE_PROGRAM
                                    "' serve --json --listen 127.0.0.1:0 " +
                                    options + " >log 2>&1";
        server_ = fork();
        if (server_ == 0) {
            execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
            _exit(127);
        }
        ASSERT_TRUE(logs("\n"));
        const std::string line = log();
        const std::size_t start = line.find("127.0.0.1:");
        ASSERT_TRUE(has(line, R"("event":"listening","address":"127.0.0.1:)"));
        address = *udp::resolveAddress(line.substr(start, line.find('"', start) - start));
    }

    void startFight(const std::string& options = "") {
        ASSERT_NO_FATAL_FAILURE(serve(options));
        for (std::uint32_t seed = 0; seed < kPlayers; ++seed) {
            Result<udp::Connection> connection = udp::Connection::open(
                address, password ? &*password : nullptr, *Client::create(arena.library));
            players.push_back(
                {std::move(*connection), bots::Bot(seed, bots::Repertoire(arena.library))});
        }
        ASSERT_TRUE(eventually([&] {
            return std::ranges::all_of(players, [](Player& p) { return p.connection.isPlaying(); });
        }));
    }

    void startFightWithPassword() {
        write("secret", kPassword);
        password = *udp::Password::read((folder() / "secret").string());
        startFight("--password-file secret");
    }

    /// Plays until it holds. The limit is only there to end a test that has failed.
    testing::AssertionResult eventually(const std::function<bool()>& holds) {
        const auto limit = udp::Clock::now() + std::chrono::seconds(60);
        while (!holds()) {
            if (udp::Clock::now() > limit) return testing::AssertionFailure() << log();
            playFrame();
        }
        return testing::AssertionSuccess();
    }

    void playFrame() {
        std::this_thread::sleep_until(lastFrame_ + std::chrono::milliseconds(16));
        const auto before = std::exchange(lastFrame_, udp::Clock::now());
        const double seconds = std::chrono::duration<double>(lastFrame_ - before).count();
        for (auto& [connection, bot, status] : players) {
            if (!status) continue;
            if (connection.isPlaying()) bot.think(connection.client(), seconds, false);
            status = connection.step(seconds);
            bot.watch(connection.client());
        }
        for (Stranger& stranger : strangers_) stranger.poll();
    }

    /// The server confirms another hit, and no player has been dropped.
    testing::AssertionResult fightGoesOn() {
        const auto confirmed = [&] {
            long sum = 0;
            for (const Player& player : players) sum += player.bot.tally().confirmed;
            return sum;
        };
        const long before = confirmed();
        const testing::AssertionResult hit = eventually([&] { return confirmed() > before; });
        for (const Player& player : players) {
            if (!player.status) return testing::AssertionFailure() << player.status.message;
        }
        return hit;
    }

    Stranger& arrive(std::uint32_t protocol = udp::kProtocol) {
        return strangers_.emplace_back(address, protocol);
    }

    Stranger& greeted() {
        Stranger& stranger = arrive();
        EXPECT_TRUE(eventually([&] { return !stranger.heard.empty(); }));
        return stranger;
    }

    /// On a server without a password.
    Stranger& admitted() {
        Stranger& stranger = greeted();
        stranger.say(udp::Channel::handshake, udp::bytesOf(udp::kOpen));
        EXPECT_TRUE(eventually([&] { return stranger.heard.size() == 2; }));
        return stranger;
    }

    /// The stranger is told the reason, and the log has it too.
    testing::AssertionResult isRefused(const Stranger& stranger, udp::Reason reason) {
        if (auto ended = eventually([&] { return stranger.ended.has_value(); }); !ended) {
            return ended;
        }
        if (stranger.ended != reason) {
            return testing::AssertionFailure() << udp::nameOf(*stranger.ended);
        }
        return logsCause(stranger, udp::nameOf(reason));
    }

    testing::AssertionResult logsCause(const Stranger& stranger, std::string_view cause) {
        return logs(stranger.address() + R"(","cause":")" + std::string(cause));
    }

    testing::AssertionResult logs(const std::string& part) {
        return eventually([&] { return log().find(part) != std::string::npos; });
    }

    std::string log() { return *readFile(folder() / "log"); }

    /// The exit status, or -1.
    int stop(int signal) {
        int status = 0;
        kill(server_, signal);
        waitpid(std::exchange(server_, 0), &status, 0);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    Buffer noise(std::size_t size) {
        Buffer bytes(size);
        for (std::byte& byte : bytes) byte = static_cast<std::byte>(random_());
        return bytes;
    }

    static constexpr std::uint32_t kPlayers = 6;
    Scene arena = *loadScene(RIPOSTE_SOURCE_DIR "/demo/arena.toml");
    udp::Address address;
    std::optional<udp::Password> password;
    std::vector<Player> players;

private:
    pid_t server_ = 0;
    std::deque<Stranger> strangers_;
    udp::Clock::time_point lastFrame_ = udp::Clock::now();
    std::mt19937 random_{1};
};

}  // namespace riposte::test
