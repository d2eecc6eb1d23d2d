// The class RiposteNative, which the addon's scripts call and a game does not.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "poser.h"
#include "riposte/world.h"
#include "value.h"

namespace riposte::godot {

class Arguments {
public:
    explicit Arguments(std::span<const void* const> values) : values_(values) {}
    /// Null past the last.
    const Value& operator[](std::size_t i) const {
        return i < values_.size() ? *static_cast<const Value*>(values_[i]) : missing_;
    }

private:
    std::span<const void* const> values_;
    Value missing_;
};

/// Godot's physics as the level, through internal/level.gd.
class ScriptLevel final : public HostLevel {
public:
    void use(const Value& script) { script_ = script; }
    std::optional<LevelHit> castRay(Position from, Position to) override;
    std::optional<LevelHit> castCapsule(Position a, Position b, float radius, Vec3 travel) override;

private:
    std::optional<LevelHit> hitOf(const Value& answer);

    Value script_;
    std::string surface_;
};

struct Actor {
    ActorId id;
    std::string kind;
    Poser poser;
    std::map<std::string, WindowId> windows;
    bool placed = false;
};

struct Fight {
    CombatDef file;
    std::map<std::string, Kind> kinds;
    std::map<std::pair<std::string, std::string>, Arc> arcs;  ///< By kind and clip.
    ScriptLevel level;
    std::optional<Library> library;
    std::optional<World> world;
    double epoch = 0;  ///< Seconds that earlier worlds ran for.
    std::map<std::string, Actor> actors;
    std::string error;  ///< Of the last call that failed.
};

/// A failure gives the script null, and leaves its message in Fight::error.
struct Method {
    const char* name;
    Result<Value> (*call)(Fight&, const Arguments&);
};

std::span<const Method> methods();

}  // namespace riposte::godot
