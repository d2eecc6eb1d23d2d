// Walls and floors: boxes and triangle meshes, placed as pieces.
#pragma once

#include <string_view>

#include "collide/box_tree.h"
#include "collide/hull.h"
#include "math/ticks.h"
#include "riposte/definitions.h"

namespace riposte::detail {

/// A MeshDef, which must outlive it, with its tree.
struct Mesh {
    Mesh(Memory& memory, const MeshDef& source);
    const MeshDef* def;
    BoxTree tree;
};

struct LevelPiece {
    std::uint32_t serial = 0;
    const Mesh* mesh = nullptr;  ///< Null: a solid box.
    Position at;
    double yaw = 0;
    Vec3 scale;  ///< A box's full size.
    std::string_view surface;
    Ticks from = 0;  ///< It stands from this time, up to `until`.
    Ticks until = kNever;
    Vec3 xAxis;  ///< Level::rebuild works it out from `yaw`.
};

/// Which surfaces a sweep counts.
struct SurfaceFilter {
    /// Only faces whose normal's vertical part is at most this.
    float steepness = 1;
    /// Only their parts above this height, which is relative to the sweep's origin.
    float above = -kInfinity;
    /// Only those that the shape is moving into. For shapes that do not turn.
    bool approaching = false;

    [[nodiscard]] bool choosesFaces() const { return steepness < 1 || above > -kInfinity; }
};

struct LevelTouch {
    float s;
    Position point;
    Vec3 normal;
    std::string_view surface;  ///< A host's lasts only until the next query.
};

class Level {
public:
    Level(Memory& memory, HostLevel* host) : pieces(memory), host_(host), tree_(memory) {}

    [[nodiscard]] bool empty() const { return pieces.empty() && !host_; }
    /// Call it after changing `pieces`, before the next query.
    void rebuild();
    /// When a piece next comes or goes, or kNever.
    [[nodiscard]] Ticks nextChangeAfter(Ticks time) const;

    [[nodiscard]] std::optional<LevelTouch> castRay(Position from, Position to, Ticks time) const;
    /// `shape` is relative to `origin`.
    [[nodiscard]] std::optional<LevelTouch> sweep(const MovingHull& shape, Position origin,
                                                  Ticks time, SurfaceFilter filter = {}) const;

    Array<LevelPiece> pieces;

private:
    HostLevel* host_;
    BoxTree tree_;
};

/// The host's straight casts of a capsule, in steps short enough to follow its arc.
std::optional<LevelTouch> sweepHostLevel(HostLevel& host, const MovingHull& capsule,
                                         Position origin, SurfaceFilter filter);
std::optional<LevelTouch> castHostRay(HostLevel& host, Position from, Position to);

}  // namespace riposte::detail
