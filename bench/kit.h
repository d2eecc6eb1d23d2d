// The demo's fighter, with its names resolved into the numbers that every engine shares.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "riposte/library.h"

namespace riposte::bench {

inline constexpr int kStepsPerSecond = 60;
inline constexpr int kSubSteps = 8;

/// The script counts time in slices, each one sub-step long. Keys, windows and the starts of
/// actions thus fall anywhere in a step, but never inside one of a peer's straight casts.
inline constexpr int kSlicesPerSecond = kStepsPerSecond * kSubSteps;

inline double secondsOf(int slices) { return static_cast<double>(slices) / kSlicesPerSecond; }

/// Fixed in the frame of one bone.
struct Anchor {
    int bone = 0;
    Vec3 offset;
};

struct Capsule {
    Anchor a;
    Anchor b;
    float radius = 0;
};

/// The run, or an attack. Times are in slices from its start.
struct Move {
    std::string action;  ///< Empty for the run.
    const Clip* clip = nullptr;
    int length = 0;
    int opens = 0;
    int closes = 0;
    WindowDef window;  ///< As a host would open it.
    Capsule strike;
};

inline constexpr int kRun = 0;

/// Where a fighter is in its animation.
struct Playing {
    int move = kRun;
    int slice = 0;
    friend bool operator==(const Playing&, const Playing&) = default;
};

class Kit {
public:
    static constexpr const char* kRig = "fighter";
    static constexpr const char* kWeapon = "sword";

    explicit Kit(const std::string& path);

    [[nodiscard]] const Library& library() const { return library_; }
    [[nodiscard]] const Model& model() const { return *library_.def().rigs.at(kRig).model; }
    /// The run, then the attacks.
    [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
    [[nodiscard]] const std::vector<Capsule>& hurtboxes() const { return hurtboxes_; }
    /// What a host's animation system gives: each bone in its parent's space.
    [[nodiscard]] std::span<const Transform> pose(Playing playing) const {
        return poses_[playing.move][playing.slice];
    }

private:
    Library library_;
    std::vector<Move> moves_;
    std::vector<Capsule> hurtboxes_;
    std::vector<std::vector<std::vector<Transform>>> poses_;  ///< By move, slice and bone.
};

}  // namespace riposte::bench
