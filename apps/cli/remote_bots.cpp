#include "cli/remote_bots.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "bots/bots.h"
#include "udp/connection.h"

namespace riposte::cli {
namespace {

using udp::Clock;

constexpr std::chrono::nanoseconds kFrame{1'000'000'000 / 60};
constexpr int kMostJoiningAtOnce = 16;  // Well under what a server lets wait.
// Seconds after the trial, for the last swings to end and be settled.
constexpr double kShortestRest = 1;
constexpr double kLongestRest = 5;

class Squad {
public:
    Squad(const Library& library, const bots::Trial& trial) : library_(library), trial_(trial) {}
    Squad(const Squad&) = delete;
    Squad& operator=(const Squad&) = delete;
    ~Squad() {
        for (Member& member : members_) member.connection.leave();
    }

    Status join(const udp::Address& server, udp::Password* password) {
        while (playing() < trial_.count) {
            while (size() < std::min(trial_.count, playing() + kMostJoiningAtOnce)) {
                if (Status added = add(server, password); !added) return added;
            }
            if (Status played = playFrame(true); !played) return played;
        }
        return {};
    }

    Result<bots::Outcome> fight() {
        const double start = elapsed_;
        const double bytesAtStart = bytesReceived();
        const auto isOver = [&](double t) {
            const bots::Tally hits = tally();
            const bool settled = hits.predicted == hits.confirmed + hits.rejected;
            return t >= trial_.seconds + (settled ? kShortestRest : kLongestRest);
        };
        double t = 0;
        for (; !isOver(t); t = elapsed_ - start) {
            if (trial_.onProgress) trial_.onProgress(std::min(t / trial_.seconds, 1.0));
            if (Status played = playFrame(t >= trial_.seconds); !played) return played;
        }
        return bots::Outcome{.tally = tally(),
                             .bytesDownPerSecond = (bytesReceived() - bytesAtStart) / size() / t};
    }

private:
    struct Member {
        udp::Connection connection;
        bots::Bot bot;
    };

    Status add(const udp::Address& server, udp::Password* password) {
        Result<Client> client =
            Client::create(library_, {.debugLunges = trial_.onLunge != nullptr});
        if (!client) return client.status();
        auto connection = udp::Connection::open(server, password, std::move(*client));
        if (!connection) return connection.status();
        const auto seed = static_cast<std::uint32_t>(size());
        members_.push_back({std::move(*connection), bots::Bot(seed, bots::Repertoire(library_))});
        return {};
    }

    Status playFrame(bool resting) {
        std::this_thread::sleep_until(lastFrame_ + kFrame);
        const Clock::time_point before = std::exchange(lastFrame_, Clock::now());
        const double seconds = std::chrono::duration<double>(lastFrame_ - before).count();
        elapsed_ += seconds;
        int number = 0;
        for (auto& [connection, bot] : members_) {
            if (connection.isPlaying()) bot.think(connection.client(), seconds, resting);
            if (const Status stepped = connection.step(seconds); !stepped) {
                return {stepped.code, fmt::format("bot {}: {}", number, stepped.message)};
            }
            bot.watch(connection.client());
            for (const LungeComparison& lunge : connection.client().lunges()) {
                trial_.onLunge(number, lunge);
            }
            ++number;
        }
        return {};
    }

    [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }

    [[nodiscard]] int playing() const {
        const auto isPlaying = [](const Member& member) { return member.connection.isPlaying(); };
        return static_cast<int>(std::ranges::count_if(members_, isPlaying));
    }

    [[nodiscard]] bots::Tally tally() const {
        bots::Tally sum{};
        for (const Member& member : members_) sum += member.bot.tally();
        return sum;
    }

    [[nodiscard]] double bytesReceived() const {
        std::uint64_t sum = 0;
        for (const Member& member : members_) sum += member.connection.traffic().received;
        return static_cast<double>(sum);
    }

    const Library& library_;
    const bots::Trial& trial_;
    std::vector<Member> members_;
    Clock::time_point lastFrame_ = Clock::now();
    double elapsed_ = 0;  ///< Seconds.
};

}  // namespace

Result<bots::Outcome> playRemotely(const Library& library, const bots::Trial& trial,
                                   const udp::Address& server, udp::Password* password) {
    Squad squad(library, trial);
    if (Status joined = squad.join(server, password); !joined) return joined;
    return squad.fight();
}

}  // namespace riposte::cli
