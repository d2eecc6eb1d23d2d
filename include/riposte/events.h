// What a step reports. docs/command-line.md lists the fields that each kind fills.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "riposte/handles.h"
#include "riposte/math.h"

namespace riposte {

enum class EventKind {
    started,
    ended,
    refused,
    hit,
    blocked,
    parried,
    dodged,
    clash,
    rebound,
    spark,
    died,
    lunge,
    targetStarted,
    targetStopped,
    targetFailed,
    shake,
    warning,
};

/// Why an action ended or was refused, or why a lock stopped or failed.
enum class Reason {
    none,
    finished,
    cancelled,
    interrupted,
    hit,
    rebound,
    parried,
    clash,
    died,
    dead,
    blocked,
    cooldown,
    busy,
    stamina,
    invalid,
    released,
    switched,
    removed,
    range,
    hidden,
};

/// The spelling in files and JSON: "target_started", "finished".
std::string_view nameOf(EventKind kind);
std::string_view nameOf(Reason reason);

/// One of the game's own values.
struct DataEntry {
    std::string_view key;
    std::variant<double, bool, std::string_view> value;
};

/// Its text and data last until the world's next step. Its actors may have been removed since.
struct Event {
    EventKind kind = EventKind::warning;
    Reason reason = Reason::none;
    double t = 0;  ///< World seconds.

    ActorId actor;   ///< The one who acted; for `died`, the dead one.
    ActorId target;  ///< For `died`, the killer.
    std::string_view actorKey;
    std::string_view targetKey;
    std::string_view action;

    std::uint32_t swing = 0;  ///< Counts the actor's swings from 1.
    int group = 0;
    int rank = 0;
    bool final = false;
    bool backstab = false;
    std::string_view weapon;
    std::string_view slot;
    std::string_view hitboxes;
    std::string_view profile;
    std::string_view damageRow;
    std::string_view hurtbox;
    std::string_view bone;
    std::string_view surface;  ///< Of the level, for `rebound` and `spark`.

    Position point;  ///< On the hurtbox or the level.
    Vec3 normal;     ///< Out of it.
    Vec3 velocity;   ///< Of the hitbox there, m/s.
    double damage = 0;
    Vec3 launch;                      ///< Knockback and lift, m/s.
    double hitStop = 0;               ///< Seconds.
    double held = 0;                  ///< Seconds that the action has looped.
    std::span<const DataEntry> data;  ///< Sorted by key.

    float speed = 0;  ///< Of a lunge, m/s.
    Vec3 direction;
    std::string_view shake;
    std::string_view message;
};

}  // namespace riposte
