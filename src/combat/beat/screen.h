// Most blades touch nobody in a given beat. The screen shows that cheaply, with no curves: it puts
// a box along each swing, and a thick capsule around each limb. Only what it cannot rule out goes
// on to the Sweeper, so it saves time and changes no result.
#pragma once

#include "combat/beat/outlines.h"
#include "combat/beat/plan.h"
#include "motion/kernels.h"

namespace riposte::detail {

struct Simulation;

class Screen {
public:
    Screen(Memory& memory, Simd simd);

    /// Adds an ask for each strike and target that may touch, and for each strike that it cannot
    /// judge.
    void run(Simulation& sim, Array<Ask>& asks);

    OutlineCache outlines;

private:
    /// How an actor faces over a stretch: within `spread` radians of one yaw.
    struct Facing {
        float sin, cos, spread;
    };
    /// A box that holds a strike's hitboxes over part of its time: in its actor's frame, and
    /// after findSuspects in the world's, from Strike::origin.
    struct Sweep {
        int strike;
        Slabs box;
    };
    /// A strike's or a pair's turn at the kernel that poses a host's bones.
    struct Job {
        const Chain* chain;
        float boneScale;
        int owner;  ///< A Sweep, or a Suspect.
        PosePair poses;
        Slabs box;  ///< For a pair: the sweep, in the target's frame.
    };
    /// An actor whose bounds a strike's sweeps enter.
    struct Suspect {
        std::span<const Sweep> sweeps;
        int target;
        float radius;
        std::uint64_t parts;  ///< The hurtboxes that have not been ruled out.
    };

    static Facing facingOf(const Timeline& timeline, Ticks from, Ticks to);
    [[nodiscard]] bool boxStrike(int index);
    void boxHostStrikes();
    void findSuspects(std::span<Sweep> sweeps);
    void trySuspect(int index);
    /// The sweep's `box` is in the target's frame.
    void tryLimbs(const Actor& target, const Strike& strike, const Slabs& box, int suspect);
    void tryHostLimbs();
    /// Poses the jobs a vector at a time, and calls use(jobs, count) with their chords ready.
    template <class Use>
    void poseJobs(Use use);

    Simulation* sim_ = nullptr;
    MotionKernels motion_;
    SlabKernels slabs_;
    Array<Sweep> sweeps_;
    Array<Job> jobs_;
    Array<Suspect> suspects_;
    Array<float> chords_;
    Array<float> capsules_;
};

}  // namespace riposte::detail
