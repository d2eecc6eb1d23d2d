// What the broad phase and the screen need of an actor, in one dense table. It is worked out from
// the timeline and kept until that changes, so an actor that only runs on is not looked at.
#pragma once

#include "collide/slabs.h"
#include "combat/state/actor.h"
#include "math/trig.h"

namespace riposte::detail {

struct Simulation;

/// Where an actor's bones come from for all of a beat.
enum class Limbs : std::uint8_t {
    absent,  ///< The slot has no actor.
    clip,    ///< One clip, as it was baked.
    poses,   ///< One pair of the host's poses.
    varied,  ///< Anything else: ask the timeline.
};

/// An actor that no forecast, mover or call has touched since it was taken is still as this says.
struct Glance {
    static constexpr Ticks kStale = -1;

    Ticks until = kStale;  ///< It serves beats that end by then.
    Ticks anchor = 0;
    Position origin;  ///< At `anchor`. It goes on at Stance::velocity.
    Cylinder bounds;  ///< Around that line, of all that a strike can meet.
    Limbs limbs = Limbs::varied;
    bool guarded = false;        ///< A guard has capsules of its own, which Stance::box leaves out.
    bool promised = false;       ///< Stance::box is the host's word.
    bool posedAtAnchor = false;  ///< The host's last pose but one is of that time.
    Stance stance;
    int rig = 0;
    int clip = 0;
    std::uint32_t generation = 0;   ///< Of the actor that it was taken of.
    Layout layout = Layout::whole;  ///< Of all the host's poses.
    Ticks posedUntil = kNever;      ///< The time of the host's last pose.
    PosePair poses{};
    Clock clock;

    /// `degrees` is how far the yaw may be off.
    void face(double yaw, double degrees) {
        stance.yaw = static_cast<float>(yaw * kRadiansPerDegree);
        stance.spread = static_cast<float>(degrees * kRadiansPerDegree);
    }
    /// For a host's actor that goes from one placement and pose to the next, which is at `time`.
    void moveOn(Ticks since, PosePair between, Ticks time) {
        until = posedUntil = time;
        anchor = since;
        poses = between;
    }
    /// Comes after moveOn.
    void turnAs(const Travel& travel) {
        const double halfTurn = travel.yawRate * static_cast<double>(until - anchor) / 2;
        face(travel.yaw + halfTurn, std::fabs(halfTurn));
    }
    /// Whether `poses` are of just these two times.
    [[nodiscard]] bool isPosedAt(Ticks from, Ticks to) const {
        return limbs == Limbs::poses && posedAtAnchor && anchor == from && posedUntil == to;
    }
    /// Around where it is half way through a stretch of time.
    [[nodiscard]] Cylinder boundsOver(float halfSeconds) const {
        return bounds.drifting(stance.velocity * halfSeconds, 0);
    }
    [[nodiscard]] Position at(Ticks time) const {
        const double seconds = static_cast<double>(time - anchor) * (1 / kTicksPerSecond);
        const Vec3 v = stance.velocity;
        return {origin.x + v.x * seconds, origin.y + v.y * seconds, origin.z + v.z * seconds};
    }
};

/// Whether the handle's slot is no other actor's, mostly with no look at the Actor.
bool holdsItsSlot(const Simulation& sim, ActorId id);

/// Takes one over any stretch of the kept past or the running beat, in which it fills `shape`.
void describe(const Actor& actor, Cylinder shape, Ticks from, Ticks to, Glance& glance);

/// Takes a new one of each of these, for the running beat.
void takeGlances(Simulation& sim, std::span<const int> slots);

/// The short way, for an actor that the host has just placed and lent a pose within `box`.
void takeLentGlance(const Simulation& sim, const Actor& actor, const Box& box, Glance& glance);

}  // namespace riposte::detail
