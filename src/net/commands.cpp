#include "net/commands.h"

#include "combat/api/calls.h"

namespace riposte::net {

using namespace detail;
using Kind = Command::Kind;

namespace {

void checkLock(Checker& check, const Simulation& sim, const Command& command) {
    if (command.query) {
        // A table of its own, so that a query that is refused leaves no name behind.
        Memory memory;
        NameTable names(memory);
        compileTargeting(check, names, *command.query);
    } else {
        check.lookUp("lock", "targeting", sim.catalog->targeting, command.name);
    }
    if (command.start) check.vector("start", *command.start, kFurthest);
    if (command.end) check.vector("end", *command.end, kFurthest);
    ignoreListOf(check, command.ignore);
}

}  // namespace

Status validate(const Simulation& sim, const Command& command) {
    Checker check;
    switch (command.kind) {
        case Kind::velocity: check.vector("velocity", command.velocity, kFastest); break;
        case Kind::aim:
            check.range("yaw", command.yaw, -kLargestAngle, kLargestAngle);
            check.range("pitch", command.pitch, -90, 90);
            break;
        case Kind::viewDelay: check.range("view_delay", command.amount, 0, kLongestTime); break;
        case Kind::jump: check.positive("speed", command.amount, kFastest); break;
        case Kind::press:
        case Kind::release: knownName(check, sim, NameKind::input, "input", command.name); break;
        case Kind::start:
            check.lookUp("start", "action", sim.catalog->actions, command.name);
            break;
        case Kind::lock: checkLock(check, sim, command); break;
        case Kind::switchTarget: check.keyword("side", command.side, Side::right); break;
        case Kind::lungeAt:
        case Kind::nextLockPoint:
        case Kind::unlock: break;
    }
    return check.status();
}

Status submit(World& world, ActorId actor, const Command& command) {
    const double when = toSeconds(command.time);
    const QueryOptions options{command.start, command.end, command.ignore};
    switch (command.kind) {
        case Kind::velocity: return world.setVelocity(actor, command.velocity, when);
        case Kind::aim: return world.aim(actor, command.yaw, command.pitch, when);
        case Kind::viewDelay: return world.setViewDelay(actor, command.amount, when);
        case Kind::jump: return world.jump(actor, command.amount, when);
        case Kind::press: return world.press(actor, command.name, when);
        case Kind::release: return world.release(actor, command.name, when);
        case Kind::start: return world.start(actor, command.name, when);
        case Kind::lock:
            return command.query ? world.lock(actor, *command.query, when, options)
                                 : world.lock(actor, command.name, when, options);
        case Kind::switchTarget: return world.switchTarget(actor, command.side, when);
        case Kind::nextLockPoint: return world.nextLockPoint(actor, when);
        case Kind::unlock: return world.unlock(actor, when);
        case Kind::lungeAt: break;
    }
    Actor* found = Backstage::of(world).find(actor);
    if (!found) return staleActor();
    found->claimedTarget = command.target;
    return {};
}

}  // namespace riposte::net
