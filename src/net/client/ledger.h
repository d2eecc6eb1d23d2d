// The account of a client's predictions. The client runs the same stretch of time many times over,
// and the server once; the ledger tells which of all those events are one and the same.
#pragma once

#include "combat/state/fighter.h"
#include "net/wire/messages.h"

namespace riposte::net {

class Ledger {
public:
    struct Posting {
        Standing standing;
        std::uint64_t prediction;
        bool overtaken;
        KeptEvent event;
        std::optional<KeptEvent> predicted;  ///< What a `confirmed` one confirms.
    };

    /// The client has gone back to a snapshot, and will give its predictions again.
    void beginReplay();
    /// Returns whether it is a new one.
    bool predict(const Event& event);
    /// The server's event of the player's own actor.
    void settle(const KeptEvent& event);
    /// Any of the server's events, the own actor's too.
    void hear(const Event& event);
    /// At `time` the server had yet to get a command for `due`, so all from then on may be late.
    void allowFor(double due, double time);
    /// Rejects what the server, whose `fighter` this is at `time`, is too far past to do. It may
    /// hold a blow for `grace` seconds.
    void expire(double time, const detail::Fighter& fighter, std::string_view action, double grace);
    void rejectAll(double time);

    /// For the game, in order.
    std::vector<Posting> postings;

private:
    struct Prediction {
        std::uint64_t number;
        KeptEvent event;  ///< As it was first given.
        double t;         ///< As it last was, and the swing likewise.
        std::uint32_t swing;
        double late = 0;  ///< Seconds by which it may yet move.
        bool replayed = true;
        bool overtaken = false;
    };

    Prediction* match(const Event& event, bool ofServer);
    [[nodiscard]] bool endsSamePlaying(const Prediction& end, const Event& event) const;
    /// Those that gave the same contact another outcome.
    void rejectRivals(const Event& blow, bool ofServer);
    void reject(std::size_t index, double time);

    std::vector<Prediction> open_;
    std::uint64_t made_ = 0;
};

}  // namespace riposte::net
