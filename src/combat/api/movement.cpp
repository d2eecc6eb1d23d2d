// Where actors are and where they aim.
#include "combat/api/calls.h"
#include "combat/api/frames.h"

namespace riposte {

using namespace detail;

namespace {

[[gnu::noinline]] Status placementFault(const Actor& actor, double time, Position at, double yaw) {
    Checker check;
    check.require(actor.movement == Movement::host, {},
                  "place is for an actor with Movement::host; move this one with teleport");
    check.range("time", time, -kLongestTime, kLongestTime);
    check.vector("at", at, kFurthest);
    check.range("yaw", yaw, -kLargestAngle, kLargestAngle);
    check.fail("time", "time is " + numberText(time) + ", before the actor's last placement at " +
                           numberText(toSeconds(actor.timeline.travels.back().since)));
    return check.status();
}

}  // namespace

// Hot, since GCC takes all that follows so many checks to be rare, and compiles it for size.
[[gnu::hot]] Status World::place(ActorId actor, double time, Position at, double yaw, bool cut) {
    Actor* found = sim_->find(actor);
    if (!found) return staleActor();
    Array<Travel>& travels = found->timeline.travels;
    if (found->movement != Movement::host || !within(time, kLongestTime) ||
        !within(at, kFurthest) || !within(yaw, kLargestAngle) ||
        toTicks(time) < travels.back().since) {
        return placementFault(*found, time, at, yaw);
    }
    sim_->beat.glances[sim_->indexOf(*found)].until = Glance::kStale;
    sim_->beat.bodies.forget();
    addPlacement(travels, sim_->horizon(), toTicks(time), at, yaw, cut);
    return memoryStatus(*sim_);
}

Status World::teleport(ActorId actor, Position to, When when) {
    if (const Actor* found = sim_->find(actor); found && found->movement == Movement::host) {
        return place(actor, when.value_or(now()), to, found->timeline.travels.back().yaw, true);
    }
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        check.vector("teleport", to, kFurthest);
        return order::Teleport{to};
    });
}

Status World::setVelocity(ActorId actor, Vec3 velocity, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor& found) {
        check.vector("velocity", velocity, kFastest);
        check.require(found.movement != Movement::host, {},
                      "the host moves this actor; call place, or spawn it kinematic or walking");
        return order::SetVelocity{velocity};
    });
}

Status World::aim(ActorId actor, std::optional<double> yaw, std::optional<double> pitch,
                  When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        if (yaw && check.range("yaw", *yaw, -kLargestAngle, kLargestAngle)) yaw = wrapDegrees(*yaw);
        if (pitch) check.range("pitch", *pitch, -90, 90);
        return order::Aim{yaw, pitch};
    });
}

Status World::jump(ActorId actor, float speed, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor& found) {
        check.positive("speed", speed, kFastest);
        check.require(found.movement == Movement::walking, {}, "only a walking actor can jump");
        return order::Jump{speed};
    });
}

}  // namespace riposte
