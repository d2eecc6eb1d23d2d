// Adding a host's frame to a timeline: what place, setPose and lendPoses share.
#pragma once

#include "combat/state/timeline.h"
#include "math/trig.h"

namespace riposte::detail {

/// It may not be older than the last.
inline void addPlacement(Array<Travel>& travels, Ticks horizon, Ticks since, Position at,
                         double yaw, bool cut) {
    if (const Ticks needed = std::min(horizon, since - 1);
        travels.size() == 2 && travels[1].since <= needed) {
        travels[0] = travels[1];
        travels.pop();
    } else {
        travels.erase(0, keyIndexAt(travels, needed));
    }
    if (since == travels.back().since) {
        // After a cut it arrives where it was last placed, and jumps from there.
        cut |= travels.back().jump;
    } else if (!travels.extend(1)) {
        return;
    }
    yaw = wrapDegrees(yaw);
    travels.back() = {.since = since, .origin = at, .yaw = yaw, .jump = cut};
    if (travels.size() == 1 || cut) return;
    travels[travels.size() - 2].headFor(since, at, yaw);
}

/// The spare key after the last, for a pose at `since`. Null without memory.
inline PoseKey* sparePoseKey(Timeline& timeline, Ticks horizon, Ticks since, bool cut) {
    PoseKey* keys = timeline.poseKeys.data();
    if (timeline.poseCount == 2 && keys[1].since <= std::min(horizon, since - 1)) {
        const int slot = keys[0].slot;
        keys[0] = keys[1];
        keys[1].slot = slot;
        timeline.poseCount = 1;
    } else if (timeline.poseCount > 0) {
        const int old = std::max(keyIndexAt(keys, timeline.poseCount, std::min(horizon, since - 1)),
                                 timeline.firstKeptPose(horizon));
        if (old == 1) {  // As it nearly always is, and std::rotate is slow at.
            const PoseKey spent = keys[0];
            *std::copy(keys + 1, keys + timeline.poseCount, keys) = spent;
        } else {
            std::rotate(keys, keys + old, keys + timeline.poseCount);
        }
        timeline.poseCount -= old;
    }
    if (timeline.poseCount == timeline.poseKeys.size()) {
        if (!timeline.poseKeys.reserveMore(timeline.poseKeys.empty() ? 2 : 1)) return nullptr;
        timeline.poseKeys.push({.slot = timeline.poseKeys.size()});
    }
    PoseKey& key = timeline.poseKeys[timeline.poseCount];
    key = {.since = since, .slot = key.slot, .cut = cut};
    return &key;
}

/// Makes the spare key the last.
inline void keepPoseKey(Timeline& timeline, PoseKey& key) {
    PoseKey* last = timeline.poseCount > 0 ? &key - 1 : nullptr;
    // A cut at the last pose's own time comes after it: the bones arrive there, and then jump.
    if (last && last->since == key.since && (last->cut || !key.cut)) {
        key.cut |= last->cut;
        std::swap(key, *last);
    } else {
        ++timeline.poseCount;
    }
}

}  // namespace riposte::detail
