// A Film before it is JSON. apps/studio/page/src/api.ts describes the fields.
#pragma once

#include "film/film.h"
#include "scenes/record.h"

namespace riposte::film {

struct HeldWeapon {
    std::string model;
    int bone = 0;
    SocketDef grip;
    float scale = 1;
    int from = 0, to = 0;  ///< Frames.
};

struct Performer {
    ActorId id;
    const ActorDef* def = nullptr;
    const RigDef* rig = nullptr;
    std::string model;
    std::vector<std::array<float, 5>> places;  ///< By frame: x, y, z, yaw and health.
    std::vector<Transform> poses;              ///< Frame after frame, every bone.
    std::vector<HeldWeapon> weapons;
};

struct Rung {
    Position a, b;
    double t = 0;
};

struct Ribbon {
    ActorId actor;
    std::uint32_t color = 0;
    std::vector<Rung> rungs;
};

struct Rehearsal {
    review::Matchup matchup;
    double duration = 0;
    double rate = 1;
    std::vector<float> clock, speed;
};

struct Reel {
    double rate = 60;
    int frames = 0;
    std::vector<Performer> performers;
    std::vector<float> level;
    std::vector<float> shapes;
    std::vector<Ribbon> ribbons;
    std::vector<scenes::Record> events;
    std::vector<scenes::Record> explanations;
    std::optional<Rehearsal> action;
};

// camera.cpp

/// Steps the world through the reel's frames, and fills in what each shows. The performers are
/// cast already, and the world keeps a frame or more of history. It ends at `duration`.
Status shoot(World& world, double duration, Reel& reel,
             const std::function<void(double done)>& onProgress = {});

// ribbons.cpp

/// Adds the surfaces between the two ends of each capsule's trail.
void weave(std::span<const DebugShape> trails, std::vector<Ribbon>& ribbons);

// set.cpp

/// Nine floats for each triangle.
std::vector<float> trianglesOf(const CombatDef& def, std::span<const ScenePiece> level);
/// With the weapons that it starts with, and any that `script` gives it.
Performer cast(const CombatDef& def, const ActorDef& actor, std::span<const Command> script,
               const ModelFiles& models, const Reel& reel);

// json.cpp

std::string base64Of(std::string_view bytes);
std::string jsonOf(const Reel& reel);

}  // namespace riposte::film
