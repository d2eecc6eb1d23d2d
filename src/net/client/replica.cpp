#include "net/client/replica.h"

#include "combat/api/calls.h"
#include "net/own_state.h"
#include "net/wire/delta.h"

namespace riposte::net {

using namespace detail;

namespace {

/// A level of a million pieces fits.
constexpr std::size_t kLongestUpdate = 64 << 20;
constexpr std::size_t kMostWaiting = 4096;
/// Seconds of the others' past that are kept for drawing.
constexpr double kDrawnHistory = 0.5;
/// A correction of the own actor's place fades by half in this many seconds, unless it is over
/// this many metres, which is a teleport.
constexpr float kCorrectionHalfLife = 0.06F;
constexpr float kLargestCorrection = 3;

Fault malformed(const std::string& what) { return {Cause::malformed, what + " is malformed"}; }

}  // namespace

Replica::Replica(const Library& library, const ClientDef& def, World empty)
    : world(std::move(empty)),
      library_(library),
      def_(def),
      sim_(&Backstage::of(world)),
      codec_(*sim_->catalog),
      channel_({kLongestUpdate, kCopiesUp, true}, 0) {
    channel_.send(codec_.write(Hello{library.fingerprint()}));
}

void Replica::receive(std::span<const std::byte> datagram) {
    // One that is too long is kept just long enough to be refused.
    const auto kept = datagram.first(std::min(datagram.size(), kLargestDatagram + 1));
    if (inbox_.size() < kMostWaiting) inbox_.emplace_back(kept.begin(), kept.end());
}

void Replica::end(Fault why) {
    if (!ending_) ending_ = std::move(why);
}

ActorId Replica::actor() const {
    return state == Client::State::playing && world.contains(welcome_.actor) ? welcome_.actor
                                                                             : ActorId();
}

Fault Replica::join(const Bytes& message) {
    std::optional<WorldSettings> settings;
    if (codec_.read(message, welcome_)) settings = loadSettings(*sim_, welcome_.settings);
    if (!settings || settings->beat < 5 || !welcome_.actor)
        return malformed("the server's welcome");
    settings->apply.health = false;
    grace_ = std::exchange(settings->parryGrace, 0);
    Result<World> made = World::create(library_, {.settings = settings, .history = kDrawnHistory});
    if (!made) return {Cause::closed, made.status().message};
    world = std::move(*made);
    sim_ = &Backstage::of(world);
    sim_->rewindFrom = 0;
    pacer_ = Pacer(toSeconds(welcome_.interval));
    return {};
}

void Replica::hear(const KeptEvent& event) {
    ledger_.hear(event);
    if (event.actor == welcome_.actor) {
        ledger_.settle(event);
    } else if (event.target == welcome_.actor) {
        // With the knockback that it brings, and not when the blow is drawn.
        ledger_.postings.push_back({Standing::reported, 0, false, event});
    } else {
        undrawn_.push_back(event);
    }
}

Fault Replica::update(const Bytes& message) {
    Update update;
    Frame frame;
    if (!codec_.read(message, update) || !codec_.read(update.frame, frame) ||
        !predictor_.forget(update.obeyed) || !puppets_.apply(world, frame, welcome_.actor))
        return malformed("a snapshot");
    std::optional<Bytes> bytes = withDelta(ownState_, update.ownState);
    if (!bytes) return malformed("the player's state");
    ownState_ = std::move(*bytes);
    std::optional<Actor> own;
    if (puppets_.find(welcome_.actor)) {
        own = loadActor(*sim_, ownState_);
        if (!own) return malformed("the player's state");
        if (!welcome_.rewinds) {
            // A prediction is of what the player sees, whatever the server will go by.
            own->fighter.viewDelay = std::min(toTicks(predictor_.obeyedDelay()), sim_->maxRewind());
            for (Swing& swing : own->fighter.swings) swing.viewDelay = own->fighter.viewDelay;
        }
    }
    Puppets::seatOwn(*sim_, welcome_.actor, std::move(own));

    auto next = update.events.begin();
    for (std::size_t i = 0; i <= frame.events.size(); ++i) {
        for (; next != update.events.end() && (next->first <= i || i == frame.events.size());
             ++next)
            hear(next->second);
        if (i < frame.events.size()) hear(frame.events[i]);
    }
    for (const Fault& refusal : update.refusals)
        notices.push_back({Notice::Kind::refused,
                           {},
                           refusal.cause,
                           "the server says " + inQuotes(refusal.message)});
    ledger_.allowFor(toSeconds(predictor_.oldestTime()), world.now());
    if (const Actor* actor = sim_->find(welcome_.actor)) {
        ledger_.expire(world.now(), actor->fighter, world.state(welcome_.actor)->action, grace_);
    } else {
        ledger_.rejectAll(world.now());
    }
    ledger_.beginReplay();
    if (std::exchange(state, Client::State::playing) == Client::State::joining)
        notices.push_back({Notice::Kind::joined});
    return {};
}

void Replica::listen(double seconds) {
    // They came at some time in the step. A frame that hangs must not pass for a slow network.
    const double arrival = clock_ - std::max(seconds - kSlowestFrame, 0.0);
    std::vector<Bytes> messages;
    for (const Bytes& datagram : inbox_) {
        Fault fault = ending_ ? Fault() : channel_.receive(arrival, datagram, messages);
        for (const Bytes& message : messages) {
            if (!ending_) end(welcome_.actor ? update(message) : join(message));
        }
        messages.clear();
        end(std::move(fault));
    }
    inbox_.clear();
    if (channel_.silence(arrival) > def_.timeout)
        end({Cause::timeout, "no answer for " + numberText(def_.timeout) + " s"});
}

Status Replica::step(double seconds) {
    if (Checker check; !check.range("dt", seconds, 0, kLongestStep)) return check.status();
    outgoing.clear();
    notices.clear();
    datagrams_.clear();
    clock_ += seconds;
    Status status;
    if (state != Client::State::closed) {
        const Ticks before = sim_->time;
        const Actor* own = sim_->find(actor());
        const bool swinging = own && !own->fighter.swings.empty();
        const std::optional<Position> expected =
            own ? std::optional(own->timeline.positionAt(before)) : std::nullopt;
        listen(seconds);
        if (state == Client::State::playing && !ending_) {
            pacer_.advance(clock_, seconds, channel_, swinging);
            status = predict(before, expected);
            correction_ =
                correction_ * std::exp2(static_cast<float>(-seconds) / kCorrectionHalfLife);
        }
        speak();
    }
    post();
    return status;
}

Status Replica::predict(Ticks before, std::optional<Position> expected) {
    const Ticks until = std::clamp(toTicks(std::min(pacer_.now(), kLongestTime)), sim_->time,
                                   std::max(puppets_.time() + toTicks(kLongestLead), sim_->time));
    Status status = predictor_.run(world, welcome_.actor, until, ledger_);
    const Actor* own = sim_->find(welcome_.actor);
    if (own && expected && before <= sim_->time && before >= puppets_.time()) {
        correction_ = correction_ + (*expected - own->timeline.positionAt(before));
        if (length(correction_) > kLargestCorrection) correction_ = {};
    }
    if (own && std::exchange(statedDelay_, pacer_.delay()) != pacer_.delay())
        predictor_.add(
            {.kind = Command::Kind::viewDelay, .time = sim_->now, .amount = statedDelay_});
    return status;
}

void Replica::speak() {
    if (ending_) {
        state = Client::State::closed;
        ledger_.rejectAll(world.now());
        notices.push_back({Notice::Kind::dropped, {}, ending_.cause, ending_.message});
        Channel::sayFarewell({ending_.cause}, datagrams_);
    } else {
        constexpr std::size_t kMostAtOnce = 16;
        const std::vector<Command> commands = predictor_.take();
        for (std::span rest(commands); !rest.empty();) {
            const auto some = rest.first(std::min(rest.size(), kMostAtOnce));
            channel_.send(codec_.write(Orders{welcome_.actor, {some.begin(), some.end()}}));
            rest = rest.subspan(some.size());
        }
        channel_.flush(clock_, datagrams_);
    }
    for (const Bytes& datagram : datagrams_) outgoing.push_back({{}, datagram});
}

void Replica::post() {
    postings_ = std::exchange(ledger_.postings, {});
    for (; !undrawn_.empty() && (ending_ || undrawn_.front().t <= drawnTime());
         undrawn_.pop_front())
        postings_.push_back({Standing::reported, 0, false, undrawn_.front()});
    events.clear();
    lunges.clear();
    for (const Ledger::Posting& posting : postings_) {
        const Event& event = posting.event;
        events.push_back({posting.standing, posting.prediction, posting.overtaken, event});
        if (def_.debugLunges && event.kind == EventKind::lunge && event.actor == welcome_.actor &&
            posting.standing != Standing::predicted)
            lunges.push_back(compareLunges(posting, sim_->settings.braking));
    }
}

Status Replica::command(Command command) {
    if (!actor())
        return {ErrorCode::staleHandle,
                "the client has no actor: it is joining, closed, or was removed"};
    if (Status status = validate(*sim_, command); !status) return status;
    // A stick pushed into its corner is no fault.
    if (const float speed = length(level(command.velocity)); speed > welcome_.rights.maxSpeed)
        command.velocity = command.velocity * (welcome_.rights.maxSpeed / speed);
    if (Fault fault = vet(*sim_, welcome_.rights, *sim_->find(welcome_.actor), command))
        return {ErrorCode::limit, std::move(fault.message)};
    if (command.queries() && !queries_.spend(clock_))
        return {ErrorCode::limit, queries_.excess("queries").message};
    if (!command.steers() && !requests_.spend(clock_))
        return {ErrorCode::limit, requests_.excess("requests").message};
    command.time = sim_->now;
    predictor_.add(std::move(command));
    return {};
}

double Replica::drawnTime() const { return world.now() - statedDelay_; }

Result<Sighting> Replica::see(ActorId id) const {
    const Actor* actor = sim_->find(id);
    const Entry* entry = puppets_.find(id);
    if (!actor || !entry || ending_) return staleActor();
    const Timeline& timeline = actor->timeline;
    // The own actor is drawn a beat back, since its present beat has yet to run.
    const Ticks wanted =
        actor->remote ? toTicks(drawnTime()) : sim_->now - toTicks(1 / sim_->settings.beat);
    const Ticks time = std::max({wanted, timeline.travels[0].since, timeline.looks[0].since});
    const Look& look = timeline.lookAt(time);
    const Clip* clip = actor->rig().clips[look.playing.clip].source;
    return Sighting{.time = toSeconds(time),
                    .at = timeline.positionAt(time) + (actor->remote ? Vec3{} : correction_),
                    .yaw = wrapDegrees(timeline.yawAt(look, time)),
                    .pitch = look.pitch,
                    .clip = clip ? clip->name : std::string_view(),
                    .clipTime = toSeconds(clipTimeOf(actor->rig(), look.playing, time)),
                    .action = actor->remote ? entry->action : world.state(id)->action};
}

LinkStats Replica::stats() const {
    LinkStats stats = channel_.stats;
    stats.viewDelay = statedDelay_;
    return stats;
}

}  // namespace riposte::net
