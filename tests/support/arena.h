// A World for tests. A call that should have worked fails the test, and events outlive their step.
#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "riposte/world.h"
#include "support/must.h"
#include "support/near.h"
#include "support/rotor.h"
#include "support/snapshot_of.h"

namespace riposte::support {

/// A rotor with a sword.
inline ActorDef swordsman(const std::string& key, Position at = {}) {
    return {.key = key, .rig = "rotor", .at = at, .weapons = {{"right", "sword"}}, .health = 100};
}

/// A post 1.2 m from the origin, at this bearing from +Z towards +X.
inline ActorDef postAt(const std::string& key, double bearing) {
    const double radians = bearing * std::numbers::pi / 180;
    return {.key = key,
            .rig = "post",
            .at = {1.2 * std::sin(radians), 0, 1.2 * std::cos(radians)},
            .health = 100};
}

/// Of a whole pose, the bones that lendPoses takes.
inline std::vector<Transform> neededPart(const World& world, ActorId actor,
                                         const std::vector<Transform>& pose) {
    std::vector<Transform> part;
    for (const int bone : must(world.neededBones(actor))) part.push_back(pose[bone]);
    return part;
}

inline CombatDef rotorKitAtBeat(double beat) {
    CombatDef kit = rotorKit();
    kit.world.beat = beat;
    return kit;
}

class Arena {
public:
    explicit Arena(const CombatDef& kit = rotorKit(), const WorldDef& def = {})
        : world_(must(World::create(must(Library::build(kit)), def))) {}

    World& operator*() { return world_; }
    World* operator->() { return &world_; }

    ActorId spawn(const ActorDef& def) { return must(world_.spawn(def)); }

    void step(double seconds) {
        must(world_.step(seconds));
        for (Event event : world_.events()) {
            for (std::string_view* text :
                 {&event.actorKey, &event.targetKey, &event.action, &event.weapon, &event.slot,
                  &event.hitboxes, &event.profile, &event.damageRow, &event.hurtbox, &event.bone,
                  &event.surface, &event.shake, &event.message}) {
                *text = texts_.emplace_back(*text);
            }
            event.data = {};
            events_.push_back(event);
        }
    }

    /// Steps at 60 Hz.
    void run(double seconds) {
        for (long frame = std::lround(seconds * 60); frame > 0; --frame) step(1.0 / 60);
    }

    /// Every event so far, without its `data`.
    [[nodiscard]] const std::vector<Event>& events() const { return events_; }

    [[nodiscard]] std::vector<Event> events(EventKind kind) const {
        std::vector<Event> matching = events_;
        std::erase_if(matching, [&](const Event& event) { return event.kind != kind; });
        return matching;
    }

    /// Ends the test unless there has been exactly one event of this kind.
    [[nodiscard]] Event only(EventKind kind) const {
        const std::vector<Event> matching = events(kind);
        if (matching.size() == 1) return matching[0];
        throw std::runtime_error(std::to_string(matching.size()) + " events of the kind " +
                                 std::string(nameOf(kind)) + ", not one");
    }

private:
    World world_;
    std::vector<Event> events_;
    std::deque<std::string> texts_;
};

}  // namespace riposte::support
