// Gives a World one actor's poses: the Skeleton3D's at each tick, and the Animation's in between.
//
// A world turns each bone evenly from one pose to the next, which is what an Animation does from
// one key to the next. So a pose at every key that a tick passes over is the animator's own arc.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kinds.h"
#include "riposte/world.h"

namespace riposte::godot {

/// An Animation, on the bones of one kind.
struct Arc {
    Model model;              ///< With that one clip.
    std::vector<float> keys;  ///< Every channel's times, rising.
    double loop = 0;          ///< The length of one pass in seconds; 0 if it does not loop.
};

/// From internal/clip.gd's description.
Result<Arc> makeArc(const Model& rig, const Kind& kind, const Value& description);

/// What the animation did over one tick.
struct Playback {
    const Arc* arc = nullptr;
    double from = 0;  ///< Seconds into it. Either may be outside a looping one.
    double to = 0;
    bool begins = false;  ///< Something else was playing before `from`.
};

class Poser {
public:
    /// `needed` lists the bones that shapes depend on; no other is read.
    Poser(const Model& rig, const Kind& kind, std::span<const int> needed, const Value& skeleton);

    /// Reads the skeleton as it stands. A freed one leaves the last pose.
    void capture();
    void setMounts(const std::vector<Value>& transforms);
    /// Poses the actor from now() to `seconds` later, ending as captured.
    Status give(World& world, ActorId actor, double seconds, const Playback& playback, bool cut);

private:
    struct Link {
        std::int64_t inSkeleton;
        int inModel;
    };

    [[nodiscard]] bool showsUnblended(const Arc& arc) const;
    Status giveArc(World& world, ActorId actor, double seconds, const Playback& playback);

    std::uint64_t skeleton_ = 0;
    std::vector<Link> links_;
    std::vector<int> mounts_;
    std::vector<Transform> captured_;
    std::vector<Transform> last_;  ///< Empty until the first is given.
    std::vector<Transform> atFrom_, atTo_, atKey_, between_;
};

}  // namespace riposte::godot
