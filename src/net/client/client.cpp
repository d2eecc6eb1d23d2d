#include "net/client/replica.h"

namespace riposte {

using net::Command;
using Kind = Command::Kind;

namespace {

Command lockWith(const QueryOptions& options) {
    return {.kind = Kind::lock,
            .start = options.start,
            .end = options.end,
            .ignore = {options.ignore.begin(), options.ignore.end()}};
}

}  // namespace

Result<Client> Client::create(const Library& library, const ClientDef& def) {
    if (detail::Checker check; !check.positive("timeout", def.timeout, detail::kLongestAction))
        return check.status();
    Result<World> world = World::create(library);
    if (!world) return world.status();
    return Client(std::make_unique<net::Replica>(library, def, std::move(*world)));
}

Client::Client(std::unique_ptr<net::Replica> replica) : replica_(std::move(replica)) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

void Client::receive(std::span<const std::byte> datagram) {
    if (state() != State::closed) replica_->receive(datagram);
}

Status Client::step(double seconds) { return replica_->step(seconds); }
void Client::disconnect() { replica_->end({Cause::closed, "closed by the client"}); }

std::span<const Datagram> Client::outgoing() const { return replica_->outgoing; }
std::span<const Notice> Client::notices() const { return replica_->notices; }
std::span<const NetEvent> Client::events() const { return replica_->events; }
std::span<const LungeComparison> Client::lunges() const { return replica_->lunges; }

Client::State Client::state() const { return replica_->state; }
LinkStats Client::stats() const { return replica_->stats(); }
ActorId Client::actor() const { return replica_->actor(); }
const World& Client::world() const { return replica_->world; }
Result<Sighting> Client::see(ActorId actor) const { return replica_->see(actor); }

Status Client::setVelocity(Vec3 velocity) {
    return replica_->command({.kind = Kind::velocity, .velocity = velocity});
}

Status Client::aim(double yaw, double pitch) {
    if (detail::Checker check;
        !check.range("yaw", yaw, -detail::kLargestAngle, detail::kLargestAngle) ||
        !check.range("pitch", pitch, -90, 90))
        return check.status();
    return replica_->command({.kind = Kind::aim,
                              .yaw = static_cast<float>(detail::wrapDegrees(yaw)),
                              .pitch = static_cast<float>(pitch)});
}

Status Client::jump(float speed) {
    return replica_->command({.kind = Kind::jump, .amount = speed});
}

Status Client::press(std::string_view input) {
    return replica_->command({.kind = Kind::press, .name = std::string(input)});
}

Status Client::release(std::string_view input) {
    return replica_->command({.kind = Kind::release, .name = std::string(input)});
}

Status Client::start(std::string_view action) {
    return replica_->command({.kind = Kind::start, .name = std::string(action)});
}

Status Client::lock(std::string_view targeting, const QueryOptions& options) {
    Command command = lockWith(options);
    command.name = targeting;
    return replica_->command(std::move(command));
}

Status Client::lock(const TargetingDef& def, const QueryOptions& options) {
    Command command = lockWith(options);
    command.query = def;
    return replica_->command(std::move(command));
}

Status Client::switchTarget(Side side) {
    return replica_->command({.kind = Kind::switchTarget, .side = side});
}

Status Client::nextLockPoint() { return replica_->command({.kind = Kind::nextLockPoint}); }
Status Client::unlock() { return replica_->command({.kind = Kind::unlock}); }

}  // namespace riposte
