#include "net/server/session.h"

#include "net/own_state.h"
#include "net/timing.h"
#include "net/wire/delta.h"

namespace riposte::net {

using namespace detail;

namespace {

constexpr std::size_t kLongestOrders = 16'384;
/// Seconds for which a claimed lunge target waits for its lunge.
constexpr double kClaimLasts = 0.5;
/// Seconds for which a silent client's actor walks on.
constexpr double kWalksUnheard = 0.5;

}  // namespace

Session::Session(Venue& venue, ClientId id, PlayerDef player)
    : venue_(venue),
      id_(id),
      player_(std::move(player)),
      channel_({kLongestOrders, kCopiesDown, false}, venue.world.now()),
      connectedAt_(venue.world.now()) {}

void Session::end(Fault why) {
    if (ending_ || !why) return;
    ending_ = std::move(why);
    venue_.world.remove(actor_);
}

void Session::refuse(Fault why) {
    if (ending_) return;
    venue_.notices.push_back({Notice::Kind::refused, id_, why.cause, why.message});
    update_.refusals.push_back(std::move(why));
    if (!refusals_.spend(venue_.world.now())) end(refusals_.excess("refused requests"));
}

Fault Session::greet(const Bytes& message) {
    Hello hello;
    if (!venue_.codec.read(message, hello)) return {Cause::malformed, "a greeting is malformed"};
    if (hello.fingerprint != venue_.sim.catalog->fingerprint)
        return {Cause::library, "the client's combat data or models differ from the server's"};
    ActorDef def = player_.actor;
    def.movement = Movement::walking;
    const Result<ActorId> spawned = venue_.world.spawn(def);
    if (!spawned)
        return {Cause::closed, "the player cannot be spawned: " + spawned.status().message};
    actor_ = *spawned;
    venue_.sim.find(actor_)->claimedTarget = ActorId();
    venue_.notices.push_back({Notice::Kind::joined, id_, Cause::none, "as " + inQuotes(def.key)});
    return {};
}

Fault Session::queue(const Bytes& message) {
    Orders orders;
    if (!welcomed_ || !venue_.codec.read(message, orders))
        return {Cause::malformed, "a message is malformed"};
    if (!commandRate_.spend(venue_.world.now(), static_cast<double>(orders.commands.size())))
        return commandRate_.excess("commands");
    Fault fault;
    if (orders.actor != actor_) {
        fault = {Cause::notYours, "a client may command only its own actor"};
    } else if (!orders.commands.empty() &&
               orders.commands.back().time > venue_.sim.now + toTicks(2 * kLongestLead)) {
        fault = {Cause::tooEarly, "a command is for " +
                                      numberText(toSeconds(orders.commands.back().time)) +
                                      " s, and it is " + numberText(venue_.world.now()) + " s"};
    }
    for (Command& command : orders.commands) {
        // One that is refused keeps its place, so that both sides count alike.
        commands_.push_back(fault ? Command{.kind = Command::Kind::lungeAt} : std::move(command));
    }
    if (fault) refuse(std::move(fault));
    return {};
}

void Session::receive(std::span<const std::byte> datagram) {
    const double now = venue_.world.now();
    if (!datagrams_.spend(now)) end(datagrams_.excess("datagrams"));
    if (ending_) return;
    std::vector<Bytes> messages;
    end(channel_.receive(now, datagram, messages));
    if (!bytes_.spend(now, static_cast<double>(datagram.size()))) end(bytes_.excess("bytes"));
    for (const Bytes& message : messages) {
        if (!ending_) end(actor_ ? queue(message) : greet(message));
    }
}

float Session::allowedDelay() const {
    if (!venue_.def.rewind) return 0;
    // For a slow frame, and for jitter that the two sides weigh differently.
    constexpr double kBenefitOfDoubt = 0.08;
    return static_cast<float>(channel_.slowRoundTrip() + kInputMargin + kSnapshotMargin +
                              toSeconds(venue_.interval) + kBenefitOfDoubt);
}

void Session::obey(Command& command, const Actor& actor) {
    if (command.queries() && !queries_.spend(venue_.world.now())) end(queries_.excess("queries"));
    if (ending_) return;
    if (Fault fault = vet(venue_.sim, player_, actor, command)) {
        refuse(std::move(fault));
        return;
    }
    if (command.kind == Command::Kind::velocity) velocity_ = command.velocity;
    if (command.kind == Command::Kind::lungeAt) claimedAt_ = venue_.sim.time;
    if (command.kind == Command::Kind::viewDelay)
        command.amount = std::min(statedDelay_ = command.amount, allowedDelay());
    if (const Status status = submit(venue_.world, actor_, command); !status)
        refuse({Cause::badValue, status.message});
}

void Session::obey(Ticks mark) {
    Simulation& sim = venue_.sim;
    Actor* actor = ending_ ? nullptr : sim.find(actor_);
    if (actor) {
        if (sim.time - claimedAt_ > toTicks(kClaimLasts)) actor->claimedTarget = ActorId();
        const bool silent = channel_.sinceHeard(venue_.world.now()) > kWalksUnheard;
        if (std::exchange(halted_, silent) != silent)
            venue_.world.setVelocity(actor_, silent ? Vec3{} : velocity_, toSeconds(sim.time));
        channel_.stats.viewDelay = toSeconds(actor->fighter.viewDelay);
        // The delay that was measured when the client last spoke may have fallen or risen since.
        const Ticks due =
            std::min(toTicks(std::min(statedDelay_, allowedDelay())), sim.maxRewind());
        if (due != actor->fighter.viewDelay)
            venue_.world.setViewDelay(actor_, toSeconds(due), toSeconds(sim.time));
    }
    for (; !commands_.empty() && commands_.front().time < mark; commands_.pop_front()) {
        ++update_.obeyed;
        if (actor) obey(commands_.front(), *actor);
    }
}

void Session::witness(const KeptEvent& event, std::size_t shared, bool isPrivate) {
    if (isPrivate) update_.events.emplace_back(shared, event);
    Actor* actor = venue_.sim.find(actor_);
    if (event.kind != EventKind::lunge || !actor) return;
    const ActorId claimed = std::exchange(actor->claimedTarget, ActorId()).value_or(ActorId());
    // An honest client may claim one who has just died or gone.
    if (const Actor* target = venue_.sim.find(claimed);
        target && !target->fighter.dead() && !event.target) {
        refuse({Cause::lungeTarget, "the lunge could not have found " + inQuotes(target->key()) +
                                        ", so it is the plain slide"});
    }
}

void Session::update(const Bytes& frame) {
    if (ending_ || !actor_) return;
    Simulation& sim = venue_.sim;
    Actor* actor = sim.find(actor_);
    if (!welcomed_ && actor && !venue_.reporter.lists(actor_)) return;
    if (!std::exchange(welcomed_, true)) {
        channel_.send(venue_.codec.write(
            Welcome{saveSettings(sim), venue_.interval, venue_.def.rewind, actor_, player_}));
        update_.frame = venue_.codec.write(venue_.reporter.introduction());
    } else {
        update_.frame = frame;
    }
    const Bytes state = actor ? saveActor(sim, *actor) : Bytes();
    update_.ownState = deltaOf(std::exchange(ownState_, state), state);
    channel_.send(venue_.codec.write(std::exchange(update_, {})));
}

bool Session::flush(std::vector<Bytes>& datagrams) {
    const double now = venue_.world.now();
    if (std::max(channel_.silence(now), actor_ ? 0 : now - connectedAt_) > venue_.def.timeout)
        end({Cause::timeout, "no answer for " + numberText(venue_.def.timeout) + " s"});
    if (!ending_) {
        channel_.flush(now, datagrams);
        return true;
    }
    Channel::sayFarewell(ending_, datagrams);
    venue_.notices.push_back({Notice::Kind::dropped, id_, ending_.cause, ending_.message});
    return false;
}

}  // namespace riposte::net
