// Each side's version of a lunge, to log and to draw.
#include "net/client/replica.h"

namespace riposte {

using namespace detail;

namespace {

LungeComparison::Version versionOf(const Event& event, float braking) {
    const float slide = event.speed * event.speed / (2 * braking);
    return {event.t,
            event.point,
            event.point + event.direction * slide,
            {event.target, event.speed, event.direction},
            std::string(event.targetKey)};
}

std::string thousandths(double value) { return numberText(std::round(value * 1000) / 1000 + 0.0); }

std::string describe(const std::optional<LungeComparison::Version>& version) {
    if (!version) return "no lunge";
    const auto place = [](Position at) {
        return std::string("(") + thousandths(at.x) + ", " + thousandths(at.z) + ")";
    };
    return "at " + thousandths(version->t) + " s towards " +
           (version->target.empty() ? "nobody" : inQuotes(version->target)) + ", " +
           thousandths(version->lunge.speed) + " m/s, " + place(version->from) + " to " +
           place(version->to);
}

}  // namespace

LungeComparison net::compareLunges(const Ledger::Posting& posting, float braking) {
    LungeComparison both;
    (posting.standing == Standing::rejected ? both.client : both.server) =
        versionOf(posting.event, braking);
    if (posting.predicted) both.client = versionOf(*posting.predicted, braking);
    return both;
}

std::string LungeComparison::describe() const {
    std::string line =
        "client: " + riposte::describe(client) + "; server: " + riposte::describe(server);
    if (client && server)
        line += "; ends " + thousandths(length(client->to - server->to)) + " m apart";
    return line;
}

std::vector<DebugShape> LungeComparison::shapes() const {
    constexpr double kSecondsShown = 2;
    std::vector<DebugShape> drawn;
    const auto draw = [&](const std::optional<Version>& version, std::uint32_t color, float ball) {
        if (!version) return;
        drawn.push_back({DebugRole::trail,
                         {},
                         version->from,
                         version->to,
                         0,
                         color,
                         version->t,
                         kSecondsShown});
        drawn.push_back({DebugRole::contact,
                         {},
                         version->to,
                         version->to,
                         ball,
                         color,
                         version->t,
                         kSecondsShown});
    };
    // Of two sizes, so that both show where they agree.
    draw(server, 0xff9020, 0.12F);
    draw(client, 0x20d0ff, 0.07F);
    return drawn;
}

}  // namespace riposte
