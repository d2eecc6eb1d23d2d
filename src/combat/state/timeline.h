// Where an actor and its bones are at any time in the present beat or the kept past. Sweeps,
// queries and rewind all ask here, whether the motion comes from clips or from the host.
#pragma once

#include "combat/catalog/catalog.h"
#include "combat/state/clock.h"
#include "math/prefetch.h"
#include "math/trig.h"
#include "motion/kernels.h"
#include "riposte/actor.h"

namespace riposte::detail {

/// The index in Rig::clips of the idle, which is the only clip that loops by itself.
inline constexpr int kIdleClip = 0;

struct Playback {
    int clip = kIdleClip;
    bool followsAim = false;
    Clock clock;
    friend bool operator==(const Playback&, const Playback&) = default;
};

struct Guard {
    double absorb = 0;
    float arc = 0;
    // Each actor has room for a dozen, so these two share a word.
    int shapes : 31 = kNone;  ///< In the world's ShapeCache, for a guard with capsules of its own.
    unsigned parries : 1 = 0;
    friend bool operator==(const Guard&, const Guard&) = default;
};

/// Guards that can be open at once; further ones wait their turn.
inline constexpr int kMostGuards = 4;

/// All that others can see of an actor but its position. It is made of clocks, so it changes only
/// when something happens.
struct Look {
    // What a contact reads comes first.
    std::uint64_t hurtboxesOff = 0;
    bool invulnerable = false;
    bool rootMotion = false;  ///< Whether `playing` moves the actor.
    SmallList<Guard, kMostGuards> guards;

    Playback playing;
    Playback fading;  ///< What `playing` blends in over, until `fade` reads `fadeLength`.
    Clock fade;
    Ticks fadeLength = 0;

    double yaw = 0;       ///< Of the body at `turnFrom`. It turns at `turnRate` until `turnUntil`.
    double turnRate = 0;  ///< Degrees a tick.
    Ticks turnFrom = 0;
    Ticks turnUntil = 0;
    double turnTo = 0;
    std::optional<double> aimYaw;  ///< None: wherever the body faces.
    double pitch = 0;

    std::uint32_t poseJumps = 0;  ///< Counts the times that the bones have jumped.
    std::uint32_t turnJumps = 0;  ///< And the yaw.

    [[nodiscard]] double yawAt(Ticks time) const {
        return yaw + turnRate * static_cast<double>(std::min(time, turnUntil) - turnFrom);
    }
    [[nodiscard]] bool blendsAt(Ticks time) const {
        return fadeLength > 0 && fade.at(time) < fadeLength;
    }
    /// Whether the bones are just where the playing clip puts them.
    [[nodiscard]] bool playsAsBakedAt(Ticks time) const {
        return !blendsAt(time) && !(playing.followsAim && pitch != 0);
    }
    /// Of `playing`.
    [[nodiscard]] double weightAt(Ticks time) const {
        return blendsAt(time) ? static_cast<double>(fade.at(time)) / static_cast<double>(fadeLength)
                              : 1;
    }
    friend bool operator==(const Look&, const Look&) = default;
};

struct LookKey {
    Ticks since;
    Look look;
};

/// The actor's position from `since` until the next Travel.
struct Travel {
    Ticks since = 0;
    Position origin;
    Vec3 velocity;
    Vec3 acceleration;
    double yaw = 0;      ///< Only of an actor that the host moves.
    double yawRate = 0;  ///< Degrees a tick.
    bool jump = false;   ///< A spawn, a teleport or a cut.

    [[nodiscard]] Position at(Ticks time) const {
        const double t = static_cast<double>(time - since) * (1 / kTicksPerSecond);
        const double half = t / 2;
        return {origin.x + (velocity.x + acceleration.x * half) * t,
                origin.y + (velocity.y + acceleration.y * half) * t,
                origin.z + (velocity.z + acceleration.z * half) * t};
    }
    /// From one of the host's placements to the next, which is some ticks later.
    class Pace {
    public:
        explicit Pace(Ticks ticks)
            : perTick_(1 / static_cast<double>(ticks)),
              perSecond_(static_cast<float>(kTicksPerSecond * perTick_)) {}
        [[nodiscard]] Vec3 velocity(Position from, Position to) const {
            return (to - from) * perSecond_;
        }
        [[nodiscard]] double yawRate(double from, double to) const {
            return wrapDegrees(to - from) * perTick_;
        }

    private:
        double perTick_;
        float perSecond_;
    };
    /// Makes it go straight to the host's next placement.
    void headFor(Ticks time, Position to, double yawThen) {
        const Pace pace(time - since);
        velocity = pace.velocity(origin, to);
        yawRate = pace.yawRate(yaw, yawThen);
    }
    [[nodiscard]] double yawAt(Ticks time) const {
        return yaw + yawRate * static_cast<double>(time - since);
    }
    [[nodiscard]] Vec3 velocityAt(Ticks time) const {
        return velocity + acceleration * toShortSeconds(time - since);
    }
};

/// A pose from the host.
struct PoseKey {
    Ticks since = 0;
    const Transform* lent = nullptr;  ///< The host's own memory, which nobody has checked.
    int slot = 0;                     ///< Its place in Timeline::poses, unless it is lent.
    bool cut = false;
    bool scaled = false;
    bool bounded = false;  ///< Whether the next two are known yet.
    Cylinder bounds;       ///< Of the hurtboxes, at a scale of 1.
    float sag = 0;         ///< How far they can stray outside on the way from the previous pose.
};

/// What a span poses.
enum class Source {
    bones,
    eye,
    vettedBones,  ///< The caller knows that those which it will read are sound, lent or not.
};

/// The last key at or before `time`, or the first of all. Nearly every question is about the end.
template <class Key>
int keyIndexAt(const Key* keys, int count, Ticks time) {
    constexpr int kLeap = 4;
    int index = count - 1;
    while (index >= kLeap && keys[index - kLeap].since > time) index -= kLeap;
    while (index > 0 && keys[index].since > time) --index;
    return index;
}

template <class Key>
int keyIndexAt(const Array<Key>& keys, Ticks time) {
    return keyIndexAt(keys.data(), keys.size(), time);
}

/// When the next key begins, or kNever.
template <class Key>
Ticks endOfKey(const Array<Key>& keys, int index) {
    return index + 1 < keys.size() ? keys[index + 1].since : kNever;
}

/// Drops the keys from `time` on, and those that ended by `horizon`.
template <class Key>
void trimKeys(Array<Key>& keys, Ticks horizon, Ticks time) {
    while (!keys.empty() && keys.back().since >= time) keys.pop();
    if (!keys.empty()) keys.erase(0, keyIndexAt(keys, horizon));
}

/// A lent pose's scales count as 1, whatever they hold.
bool isSoundButForScale(std::span<const Transform> pose);

struct Timeline {
    // The keys that most beats need, where no past is kept.
    static constexpr int kUsualLooks = 2;
    static constexpr int usualTravels(Movement movement) {
        return movement == Movement::walking ? 3 : 2;
    }

    explicit Timeline(Memory& memory)
        : looks(memory), travels(memory), poseKeys(memory), poses(memory) {}

    const Rig* rig = nullptr;
    bool hostMoved = false;
    Layout layout = Layout::packed;  ///< Of all its poses: whole, once one is scaled or lent.
    int poseCount =
        0;  ///< The keys in poseKeys past this many are spare. Above 0: the host poses it.
    Array<LookKey> looks;   ///< Never empty.
    Array<Travel> travels;  ///< Never empty.
    Array<PoseKey> poseKeys;
    Array<float> poses;

    [[nodiscard]] const Look& lookAt(Ticks time) const {
        return looks[keyIndexAt(looks, time)].look;
    }
    [[nodiscard]] const Travel& travelAt(Ticks time) const {
        return travels[keyIndexAt(travels, time)];
    }
    [[nodiscard]] Position positionAt(Ticks time) const { return travelAt(time).at(time); }
    /// Of the body, given how the actor looks then.
    [[nodiscard]] double yawAt(const Look& look, Ticks time) const;
    [[nodiscard]] double yawAt(Ticks time) const { return yawAt(lookAt(time), time); }
    [[nodiscard]] double aimYawAt(const Look& look, Ticks time) const {
        return look.aimYaw ? *look.aimYaw : yawAt(look, time);
    }
    /// Or kNever.
    [[nodiscard]] Ticks nextLookAfter(Ticks time) const;

    /// All of the last look but its guards, which few have.
    void prefetchLook() const {
        const LookKey& key = looks.back();
        prefetch(&key, offsetof(LookKey, look.guards) + sizeof(int));
        prefetch(&key.look.playing, sizeof(Look) - offsetof(Look, playing));
    }
    /// What a span or a contact reads, if its look has not just changed.
    void prefetchPresent() const {
        prefetchEnd(travels, 2);
        if (poseCount > 0) prefetchEnd(poseKeys, 2);
        if (poseCount > 0 && hostMoved) {
            prefetch(&looks.back(), offsetof(LookKey, look.guards) + sizeof(int));
        } else {
            prefetchLook();
        }
    }

    /// A guess, which is right where there has been a key for each beat since `time`.
    void prefetchAt(Ticks time, Ticks now) const {
        constexpr Ticks kUsualBeat = 11'760'000;
        const auto back = static_cast<int>((now - time) / kUsualBeat) + 2;
        prefetch(&travels[std::max(travels.size() - back, 0)], 2 * sizeof(Travel));
        prefetchLook();
    }

    /// Only for code that NaN cannot harm.
    [[nodiscard]] const void* givenPose(const PoseKey& key) const {
        if (key.lent) return key.lent;
        return &poses[key.slot * poseFloats()];
    }
    /// The rest pose stands in for a lent one that is not sound.
    [[nodiscard]] const void* poseOf(const PoseKey& key) const {
        const bool sound = !key.lent || rig->isSoundPose(key.lent, rig->skeleton.size()) ||
                           isSoundButForScale({key.lent, rig->restPose.size()});
        return sound ? givenPose(key) : rig->restPose.data();
    }
    /// Its own place in `poses`, or null without memory. This may move the others.
    float* roomFor(const PoseKey& key) {
        const int end = (key.slot + 1) * poseFloats();
        return end <= poses.size() || poses.resize(end) ? &poses[end - poseFloats()] : nullptr;
    }
    /// Makes the layout whole. False, with nothing changed, without memory.
    bool unpack();
    /// `from` is its poseOf. False without memory: the rest pose then stands in.
    bool copyLentPose(PoseKey& key, const void* from);
    /// The keys before this one were lent, and their memory is the host's again.
    [[nodiscard]] int firstKeptPose(Ticks horizon) const {
        int first = poseCount > 0 ? keyIndexAt(poseKeys.data(), poseCount, horizon) : 0;
        while (first > 0 && !poseKeys[first - 1].lent) --first;
        return first;
    }
    [[nodiscard]] Ticks lastPoseTime() const {
        return poseCount > 0 ? poseKeys[poseCount - 1].since : -kNever;
    }
    [[nodiscard]] bool hasUnboundedPose() const {
        return poseCount > 0 && !poseKeys[poseCount - 1].bounded;
    }

    /// From `time` to the next key, input or jump, which may be kNever.
    [[nodiscard]] Span spanAt(Source source, Ticks time) const;

    /// The time at which the actor is met at `time` by someone whose view is `delay` old: never
    /// before `oldest`, nor before its last teleport.
    [[nodiscard]] Ticks seenAt(Ticks time, Ticks delay, Ticks oldest) const;
    /// The motion seen from `time` on, with the times of the one who sees it.
    [[nodiscard]] Span seenSpanAt(Source source, Ticks time, Ticks delay, Ticks oldest) const;

    /// The first time after `time` at which the bones jump, or kNever.
    [[nodiscard]] Ticks nextPoseJump(Ticks time, Ticks until) const;
    /// The last jump of any kind in (from, to], or else `from`.
    [[nodiscard]] Ticks lastJump(Ticks from, Ticks to) const;

private:
    /// The one more may be read past a packed pose, and gives a bare body's pose an address.
    [[nodiscard]] int poseFloats(Layout as) const {
        return rig->skeleton.size() * floatsOf(as) + 1;
    }
    [[nodiscard]] int poseFloats() const { return poseFloats(layout); }
};

/// Calls visit(look, from, to) for each look over a stretch, until one returns false.
template <class Visit>
bool forEachLook(const Timeline& timeline, Ticks from, Ticks to, Visit visit) {
    const Array<LookKey>& looks = timeline.looks;
    for (int i = keyIndexAt(looks, from); from < to; ++i) {
        const Ticks end = std::min(to, endOfKey(looks, i));
        if (!visit(looks[i].look, from, end)) return false;
        from = end;
    }
    return true;
}

/// More poses than this in a beat are cheaper to sweep than to screen one by one.
inline constexpr int kMostIntervals = 4;

/// Calls visit with each pair of poses that the host's bones move between. False, and it stops,
/// where they are scaled or too many.
template <class Visit>
bool forEachInterval(const Timeline& timeline, Ticks from, Ticks to, Visit visit) {
    const PoseKey* keys = timeline.poseKeys.data();
    int i = keyIndexAt(keys, timeline.poseCount, from);
    for (const int most = i + kMostIntervals; i < most; ++i) {
        const bool isLast = i + 1 == timeline.poseCount;
        const PoseKey& next = isLast || keys[i + 1].cut ? keys[i] : keys[i + 1];
        if (keys[i].scaled || next.scaled) return false;
        visit(PosePair{timeline.givenPose(keys[i]), timeline.givenPose(next)});
        if (isLast || keys[i + 1].since >= to) return true;
    }
    return false;
}

/// Where a playback is in its clip.
Ticks clipTimeOf(const Rig& rig, const Playback& playback, Ticks time);

}  // namespace riposte::detail
