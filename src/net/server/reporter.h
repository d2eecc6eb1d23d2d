// Makes the server's snapshots, and rewrites its actors' past to be what they say.
#pragma once

#include "net/roster.h"

namespace riposte::net {

class Reporter {
public:
    /// What has changed since the last. It has no events yet.
    Frame report(detail::Simulation& sim);
    /// The last report, for one who has seen none before it.
    [[nodiscard]] Frame introduction() const;
    [[nodiscard]] bool lists(ActorId actor) const;
    [[nodiscard]] Ticks time() const { return time_; }

private:
    /// An actor as it truly was at the last report.
    struct Truth {
        Position at;
        detail::Look look;
    };

    Change observe(detail::Simulation& sim, const detail::Actor& actor);
    void reportLevel(const detail::Simulation& sim, Frame& frame);

    Ticks time_ = -1;
    std::vector<Entry> roster_;
    std::vector<Truth> truths_;
    std::map<std::uint32_t, PieceDef> pieces_;
    /// It changes whenever the level does.
    std::tuple<std::uint32_t, int, Ticks> levelStamp_;
};

}  // namespace riposte::net
