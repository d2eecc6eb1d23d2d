// A world with a swordsman `a` at the origin, and a record of all its events.
#pragma once

#include <stdexcept>
#include <string>

#include "riposte/world.h"
#include "support/near.h"
#include "support/rotor.h"

namespace riposte::hits {

using namespace support;  // NOLINT(google-build-using-namespace)

inline constexpr double kDegree = std::numbers::pi / 180;
/// Radians a second in the rotor's `sweep`.
inline constexpr double kSweepRate = 900 * kDegree;

/// On the ground, at a bearing from +Z towards +X.
inline Position around(double bearing, double distance) {
    return {distance * std::sin(bearing * kDegree), 0, distance * std::cos(bearing * kDegree)};
}

/// These end the test where a call fails.
inline void must(const Status& status) {
    if (!status) throw std::runtime_error(status.message);
}
template <class T>
T must(Result<T> result) {
    must(result.status());
    return std::move(*result);
}

/// An event that owns its text.
struct Seen {
    EventKind kind;
    Reason reason;
    double t, damage;
    std::uint32_t swing;
    int group, rank;
    std::string target, weapon, slot, profile, hurtbox, surface, message;
    Position point;
    Vec3 normal, velocity;
    Data data;
};

/// The rotor's kit, and `wave`: the sweep with no window.
inline CombatDef kitAt(double beat) {
    CombatDef kit = rotorKit();
    kit.world.beat = beat;
    kit.actions["wave"].clip = "sweep";
    return kit;
}

struct Arena {
    explicit Arena(const CombatDef& kit, const WorldDef& def = {})
        : world(must(World::create(must(Library::build(kit)), def))),
          a(must(world.spawn({.key = "a", .rig = "rotor", .weapons = {{"right", "sword"}}}))) {}
    Arena(const Library& library, const ActorDef& attacker)
        : world(must(World::create(library))), a(must(world.spawn(attacker))) {}

    ActorId add(const std::string& key, const std::string& rig, Position at) {
        return must(world.spawn({.key = key, .rig = rig, .at = at}));
    }

    void step(double seconds) {
        must(world.step(seconds));
        record();
    }

    /// In one step, with a short last beat.
    void runTo(double time) {
        step(time - world.now());
        must(world.flush());
        record();
    }

    [[nodiscard]] std::vector<Seen> all(EventKind kind = EventKind::hit) const {
        std::vector<Seen> found;
        for (const Seen& seen : log) {
            if (seen.kind == kind) found.push_back(seen);
        }
        return found;
    }

    [[nodiscard]] Seen only(EventKind kind = EventKind::hit) const {
        const std::vector<Seen> found = all(kind);
        if (found.size() == 1) return found[0];
        throw std::runtime_error(std::to_string(found.size()) + " events of kind " +
                                 std::string(nameOf(kind)) + ", not 1");
    }

    /// Who was hit, in order: "b c".
    [[nodiscard]] std::string victims() const {
        std::string keys;
        for (const Seen& hit : all()) keys += (keys.empty() ? "" : " ") + hit.target;
        return keys;
    }

    World world;
    ActorId a;
    std::vector<Seen> log;

private:
    void record() {
        using Text = std::string;
        for (const Event& e : world.events()) {
            Data data;
            for (const auto& [key, value] : e.data) {
                auto& own = data[Text(key)];
                if (const auto* number = std::get_if<double>(&value)) own = *number;
                if (const auto* flag = std::get_if<bool>(&value)) own = *flag;
                if (const auto* text = std::get_if<std::string_view>(&value)) own = Text(*text);
            }
            log.push_back({e.kind, e.reason, e.t, e.damage, e.swing, e.group, e.rank,
                           Text(e.targetKey), Text(e.weapon), Text(e.slot), Text(e.profile),
                           Text(e.hurtbox), Text(e.surface), Text(e.message), e.point, e.normal,
                           e.velocity, data});
        }
    }
};

/// For tests whose answer may not depend on the beat, which is their parameter.
class AtAnyBeat : public testing::TestWithParam<int> {
protected:
    CombatDef kit = kitAt(GetParam());
};

inline auto beats() { return testing::Values(0, 3, 60); }

}  // namespace riposte::hits
