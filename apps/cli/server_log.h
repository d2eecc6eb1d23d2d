// What `riposte serve` prints, as sentences or as JSON.
#pragma once

#include <ctime>
#include <map>

#include "scenes/record.h"
#include "udp/host.h"

namespace riposte::cli {

class ServerLog {
public:
    explicit ServerLog(bool json) : json_(json) {}

    void listening(const udp::Address& address, bool hasPassword);
    /// `event` is "joined", "refused" or "dropped". `client` is 0 before the handshake is passed.
    void connection(std::string_view event, std::uint32_t client, const udp::Address& address,
                    std::string_view cause, std::string_view message);
    void countStep(udp::Clock::duration took);
    void figuresIfDue(std::size_t players, const udp::Traffic& traffic);
    void stopped();

private:
    /// The time since the last line of figures.
    struct Period {
        udp::Clock::time_point start = udp::Clock::now();
        std::clock_t cpuAtStart = std::clock();
        udp::Traffic trafficAtStart;
        long steps = 0;
        double stepSeconds = 0;
        double longestStep = 0;
        long refusals = 0;
        long unlogged = 0;
        std::map<std::string, int, std::less<>> linesByCause;
    };

    void print(const scenes::Record& record, std::string_view sentence) const;

    bool json_;
    udp::Clock::time_point start_ = udp::Clock::now();
    Period period_;
};

}  // namespace riposte::cli
