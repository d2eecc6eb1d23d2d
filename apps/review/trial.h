// Playing an action at many targets at once, each met as if it stood alone.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "review/footprint.h"
#include "review/rehearsal.h"

namespace riposte::review {

class Trial {
public:
    static Result<Trial> prepare(Rehearsal rehearsal, std::string targetRig,
                                 std::optional<double> targetYaw);

    /// One swing's hit on one target.
    struct Hit {
        int spot = 0;
        int window = 0;  ///< Of Rehearsal::windows.
        double t = 0;
    };

    /// Every hit on a target at each of `spots`, in the order decided for that target.
    Result<std::vector<Hit>> play(std::span<const Position> spots,
                                  const std::function<void(double done)>& onProgress = {}) const;

    [[nodiscard]] const Rehearsal& rehearsal() const { return rehearsal_; }
    [[nodiscard]] const Footprint& footprint() const { return footprint_; }

private:
    Trial(Rehearsal rehearsal, Library library, Footprint footprint, std::string targetRig,
          std::optional<double> targetYaw);
    Status playBatch(std::span<const Position> spots, int first, std::vector<Hit>& hits) const;

    Rehearsal rehearsal_;
    Library library_;
    Footprint footprint_;
    std::string targetRig_;
    std::optional<double> targetYaw_;
};

}  // namespace riposte::review
