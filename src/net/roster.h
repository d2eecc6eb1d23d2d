// Everyone in the fight, as the snapshots have told it. The server and every client keep the same
// one, and each writes its actors' past from it by the same code. So the server rewinds along just
// what the client drew.
#pragma once

#include "combat/state/simulation.h"
#include "net/wire/messages.h"

namespace riposte::net {

struct Entry {
    std::optional<Identity> identity;  ///< None: an empty slot.
    Sample sample;
    Sample step;         ///< From the sample before.
    bool jumped = true;  ///< To this sample.
    Vitals vitals;
    Outfit outfit;
    std::vector<std::string> tags;
    std::string action;
    Guise guise;

    /// What a Change must carry to bring it to `next`.
    [[nodiscard]] Sample surpriseOf(const Sample& next) const;
    /// From nothing to this.
    [[nodiscard]] Change introduction() const;
    /// False if no server could have sent it.
    bool apply(const Change& change, const detail::Catalog& catalog);
};

Sample sampleOf(Position at, double yaw, double pitch);
Position positionOf(const Sample& sample);

/// What an Entry said before its last Change.
struct Bygone {
    Ticks time;
    Sample sample;
    bool jumped;
    Guise guise;
};

/// Replaces the actor's timeline from `before` up to `time` with what the snapshots say, and all of
/// it for one that has entered. Keys from `time` on are dropped, for the caller to add.
void retell(detail::Simulation& sim, detail::Actor& actor, const Bygone& before,
            const Change& change, const Entry& after, Ticks time);

/// How an actor looks at its last sample.
detail::Look lookOf(detail::Simulation& sim, const Entry& entry);

}  // namespace riposte::net
