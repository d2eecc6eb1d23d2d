// A world for tests of the rules, which keeps every event.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "riposte/riposte.h"
#include "support/near.h"

namespace riposte::support {

inline constexpr double kBeat = 1.0 / 60;

/// The combat data of a file, by its path from the project's root.
CombatDef loaded(const std::string& path);
/// tests/scenes/kit.toml, which describes its rigs and clips, with `toml` added.
CombatDef kit(const std::string& toml = "");

/// An Event's fields that outlast the step.
struct Kept : Event {
    std::string line;  ///< "ended slash parried": its kind, action, shake, target and reason.
    std::string text;  ///< Its message.
    std::string part;  ///< Its hurtbox.
};

class Fight : public World {
public:
    explicit Fight(const CombatDef& def, const WorldDef& world = {});

    /// A walking actor, unless `def` says kinematic. A rotor holds the sword, unless it holds
    /// something else.
    ActorId add(ActorDef def);
    /// A box from one corner to the other.
    PieceId addBox(Position low, Position high);
    /// Steps, 60 times a second, until now() is `time`.
    void runTo(double time);

    [[nodiscard]] ActorState of(ActorId actor) const;
    [[nodiscard]] Position at(ActorId actor) const { return of(actor).at; }
    [[nodiscard]] std::vector<Kept> all(EventKind kind) const;
    /// The one event whose line is this. Any other number of them fails the test.
    [[nodiscard]] Kept only(const std::string& line) const;
    /// The lines of an actor's events, with ", " between them.
    [[nodiscard]] std::string story(ActorId actor) const;

private:
    std::vector<Kept> log_;
};

}  // namespace riposte::support
