// One random case: a single swing at some victims or at a piece of the level. It is plain data,
// which both the reference and a World are given.
#pragma once

#include <optional>
#include <vector>

#include "property/algebra.h"
#include "riposte/actor.h"
#include "riposte/definitions.h"

namespace riposte::property {

/// The name of the attacker's hitbox row, damage row and trace profile.
inline constexpr const char* kSwing = "swing";

template <class T>
struct Timed {
    double time = 0;
    T value{};
};

/// What an engine says of an actor at one of its frames.
struct HostFrame {
    double time = 0;
    Vector travel;  ///< From where the actor spawned.
    double yaw = 0;
    bool placeCut = false;
    std::vector<Transform> pose;  ///< In parent space. Empty: clips pose the actor.
    bool poseCut = false;
};

struct Fighter {
    ActorDef actor;
    RigDef rig;
    std::optional<Timed<ActionDef>> action;  ///< Its duration is always given, in seconds.

    std::optional<Timed<double>> newYaw;
    std::optional<Timed<double>> newPitch;
    std::optional<Timed<Vec3>> newVelocity;
    std::optional<Timed<Vector>> teleport;  ///< To this far from where it spawned.

    std::vector<HostFrame> frames;  ///< For Movement::host.
    Space poseSpace = Space::parent;
};

struct Fight {
    double beat = 60;
    double duration = 0;
    std::vector<double> frameTimes;  ///< Of the host, from 0 to `duration`. Empty: it has no part.
    bool lockstep = false;           ///< Each of those ends a step.
    bool lends = false;              ///< Its poses are lent, not copied.

    Fighter attacker;
    WeaponDef weapon;
    std::optional<ProfileDef> profile;    ///< None: the weapon's row strikes.
    std::optional<WindowDef> hostWindow;  ///< None: the window is the action's.
    double opens = 0;                     ///< World seconds.
    double closes = 0;                    ///< The same for a window of one instant.

    std::vector<Fighter> victims;
    std::optional<PieceDef> piece;  ///< In place of victims.
    MeshDef mesh;

    [[nodiscard]] std::size_t targets() const { return piece ? 1 : victims.size(); }
};

}  // namespace riposte::property
