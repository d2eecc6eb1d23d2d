// Seeing what the world did: shapes to draw, and why a swing missed.
#pragma once

#include <cstdint>
#include <string_view>

#include "riposte/handles.h"
#include "riposte/math.h"

namespace riposte {

enum class DebugRole { hitbox, hurtbox, guard, trail, contact, cast };

/// A capsule around `a`..`b`. With radius 0 it is a line; boxes come as their edges.
struct DebugShape {
    DebugRole role = DebugRole::hitbox;
    ActorId actor;
    Position a;
    Position b;
    float radius = 0;
    std::uint32_t color = 0;  ///< 0xRRGGBB.
    double t = 0;             ///< The world time that it shows.
    double seconds = 0;       ///< How long from `t` the world lists it. 0: until the next beat.
};

/// A hitbox's colour: hue by rank, shade by group.
std::uint32_t hitboxColor(int rank, int group);

enum class Outcome {
    landed,      ///< It gave a hit, blocked or parried event.
    missed,      ///< The shapes never touched; `gap` says by how much.
    windowShut,  ///< They touched while the window was not open.
    alreadyHit,  ///< They touched again after the swing had hit this target.
    outranked,   ///< Another contact won the tie.
    wall,        ///< The level lay between the attacker and the contact.
    dodged,
    tooSlow,     ///< Below the profile's `min_speed`.
    notNearest,  ///< A view hitbox met another actor first.
    filtered,    ///< By layer, team, ignore list, death, or a hurtbox that is switched off.
    cutShort,    ///< A parry, or another target under `first_hit_only`, came first.
};

/// "window_shut", "already_hit".
std::string_view nameOf(Outcome outcome);

/// One thing that happened between a swing and an actor who came within a metre of it.
struct Explanation {
    ActorId actor;
    ActorId target;
    std::string_view actorKey;
    std::string_view targetKey;
    std::string_view action;
    std::uint32_t swing = 0;  ///< 0: the action ended before the window opened.
    Outcome outcome = Outcome::missed;
    /// Which filter it was, or why the action ended early. docs/debugging.md lists the words.
    std::string_view cause;
    double t = 0;   ///< Of the closest approach, or of the first contact with this outcome.
    float gap = 0;  ///< Metres between the surfaces; 0 where they touched.
    std::string_view hitboxes;  ///< The row or profile.
    int shape = 0;              ///< Its place in the row, from 0.
    std::string_view hurtbox;
    Position point;        ///< On the hurtbox.
    Position hitboxPoint;  ///< On the hitbox, `gap` away.

    // On the action's clock, which is how its file counts. All 0 for a window of the host's.
    double actionTime = 0;  ///< Seconds at `t`.
    double frame = 0;       ///< The same in frames at the action's `fps`.
    double windowFrom = 0;  ///< Seconds.
    double windowTo = 0;
};

}  // namespace riposte
