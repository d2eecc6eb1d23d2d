// Plays a scene from start to end.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scenes/record.h"

namespace riposte::scenes {

inline constexpr double kSlowestHz = 0.1;
inline constexpr double kFastestHz = 100'000;

struct RunOptions {
    std::optional<double> hz = 60;  ///< Steps a second. None: uneven steps.
    std::optional<double> beat;     ///< None: the scene's.
    bool hostPoses = false;
    bool explain = false;
    std::string simd;           ///< Empty: the best.
    JobSystem* jobs = nullptr;  ///< None: one thread.
};

struct Run {
    /// The events in the order decided, any explanations, each actor's `state`, and `end`.
    std::vector<Record> records;
    std::uint64_t hash = 0;
};

Result<Run> runScene(const Scene& scene, const RunOptions& options = {});

/// Whether runs with these options must have one hash at every `hz`.
bool hashIsSteady(const Scene& scene, const RunOptions& options);

}  // namespace riposte::scenes
